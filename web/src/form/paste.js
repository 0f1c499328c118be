// Decides what pasted text is: a new level, some cells, or a piece of the text that is being typed.
import { element } from "../dom.js";
import { openInput } from "../state/opening.js";
import { state, update } from "../state/store.js";

const box = /** @type {HTMLTextAreaElement} */ (element("text"));
const INSERTED =
  "The pasted text was put in at the cursor. Several lines, or rows in brackets, would replace the level.";

/** @param {string} text Several lines, or brackets within brackets. */
const hasRows = (text) => /\S\s*\n\s*\S|[[{(][^\]})]*[[{(]/.test(text);

/** Whether nothing of the user's own is in the box, besides what is selected. */
function isBoxFree() {
  const { value, selectionStart: start, selectionEnd: end } = box;
  return Boolean(state.level.example) || !(value.slice(0, start) + value.slice(end)).trim();
}

/** @param {() => Mode | undefined} mode */
export function listenForPaste(mode) {
  box.addEventListener("input", (event) => {
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste")
      update({ notice: INSERTED });
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
    const target = document.activeElement;
    const isOnBoard =
      target?.id === "board" || (target?.id === "cell" && /\S[\s,;.]+\S/.test(text));
    if (!text.trim()) return;
    if (isOnBoard && mode()?.paste?.(text)) return event.preventDefault();
    if (target === box ? !hasRows(text) && !isBoxFree() : target?.matches("input, textarea"))
      return;
    event.preventDefault();
    openInput({ text }, "The pasted text");
  });
}
