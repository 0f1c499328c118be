// Opens a file that is chosen or dropped.
import { element, field, onClick } from "../dom.js";
import { Refusal, decode } from "../library.js";
import { checkSize } from "../state/puzzle.js";
import { openInput } from "../state/opening.js";
import { state, update } from "../state/store.js";
import { gunzip, isGzip } from "./gzip.js";

/** @type {Map<number, string>} The name of each file that was opened, by its level's origin. */
const stems = new Map();

/** What to call the level in a file's name. */
export const stemOfLevel = () => stems.get(state.origin) || "dungeon";

/** @param {Blob} file */
async function unpack(file) {
  checkSize(file.size);
  const content = await file.arrayBuffer().catch(() => {
    throw new Refusal({ message: "it cannot be read" });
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
    const text = decode(bytes)?.replace(/\r\n?/g, "\n");
    const base64 = () => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const content = text === undefined ? { text: "", file: { name, base64: base64() } } : { text };
    openInput(content, name);
    stems.set(state.origin, name.replace(/(\.[^.]*)?(\.gz)?$/, ""));
  } catch (failure) {
    if (!(failure instanceof Refusal)) throw failure;
    update({ notice: `${name} was not opened: ${failure.message}. The grid is as it was.` });
  }
  field("file").value = "";
}

export function listenForFiles() {
  onClick("open", () => field("file").click());
  element("file").addEventListener("change", () => open(field("file").files?.[0]));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
}
