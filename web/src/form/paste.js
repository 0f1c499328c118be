// Decides what pasted text is: a new level, some cells, or a piece of the text that is being typed.
import { element } from "../dom.js";
import { Refusal } from "../library.js";
import { openInput } from "../state/opening.js";
import { readingOf } from "../state/puzzle.js";
import { state } from "../state/store.js";

const box = /** @type {HTMLTextAreaElement} */ (element("text"));
/** Whether a key has changed the text since the box was entered, or a level was pasted. */
let isTyping = false;

/** @param {string} text */
function gridsIn(text) {
  const reading = readingOf({ text, settings: state.level.settings });
  return reading instanceof Refusal ? [] : reading.grids;
}

/** @param {string} text Several rows do, and so does one that is a whole grid by itself. */
function replacesText(text) {
  const { value, selectionStart: start, selectionEnd: end } = box;
  if (state.level.example || !(value.slice(0, start) + value.slice(end)).trim()) return true;
  if (isTyping || start !== end) return false;
  if (/\S\s*\n\s*\S/.test(text) || gridsIn(text)[0]?.rows > 1) return true;
  const count = gridsIn(value).length;
  const after = gridsIn(value.slice(0, start) + text + value.slice(end)).length;
  return count > 0 && (after > count || (!after && /^\s*\[\s*\[/.test(text)));
}

/** @param {() => Mode} mode */
export function listenForPaste(mode) {
  box.addEventListener("focus", () => (isTyping = false));
  box.addEventListener("input", (event) => {
    isTyping ||= /** @type {InputEvent} */ (event).inputType !== "insertFromPaste";
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
    const target = document.activeElement;
    const hasCells = /\S[\s,;]+\S|^\s*\[/.test(text);
    const isOnBoard = target?.id === "board" || (target?.id === "cell" && hasCells);
    if (isOnBoard && text.trim() && mode().paste?.(text)) return event.preventDefault();
    if (!hasCells || (target === box ? !replacesText(text) : target?.matches("input, textarea")))
      return;
    event.preventDefault();
    isTyping = false;
    openInput({ text }, "The pasted text");
  });
}
