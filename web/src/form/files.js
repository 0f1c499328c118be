// Opens a file that is chosen or dropped.
import { element, field, onClick } from "../dom.js";
import { Refusal, attempt, decode } from "../library.js";
import { checkSize } from "../state/puzzle.js";
import { openInput } from "../state/opening.js";
import { update } from "../state/store.js";
import { gunzip, isGzip } from "./gzip.js";

/** @param {Blob} file */
async function unpack(file) {
  checkSize(file.size);
  const content = await file.arrayBuffer().catch(() => {
    throw new Refusal("it cannot be read");
  });
  const bytes = new Uint8Array(content);
  return isGzip(bytes) ? gunzip(bytes) : bytes;
}

/**
 * Text goes into the box, so that a fault can be shown there. Any other file is kept as it is, so
 * that it is read again when a setting changes.
 * @param {File | undefined} file
 */
async function open(file) {
  if (!file) return;
  const { name } = file;
  try {
    const bytes = await unpack(file);
    const [text, stem] = [attempt(() => decode(bytes)), name.replace(/(\.[^.]*)?(\.gz)?$/, "")];
    const base64 = () => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    if (text instanceof Refusal)
      openInput({ text: "", file: { name, base64: base64() }, stem }, name);
    else openInput({ text: text.replace(/\r\n?/g, "\n"), stem }, name);
  } catch (failure) {
    if (!(failure instanceof Refusal)) throw failure;
    update({ notice: `${name} was not opened: ${failure.message}. The grid is as it was.` });
  }
  field("file").value = "";
}

onClick("open", () => field("file").click());
element("file").addEventListener("change", () => open(field("file").files?.[0]));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (event.dataTransfer?.files.length) event.preventDefault();
  open(event.dataTransfer?.files[0]);
});
