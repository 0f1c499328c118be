// The box that holds the level's text, and the fault that is found in that.
import { element, onClick, setText } from "../dom.js";
import { changeLevel, state } from "../state/store.js";
import { capitalised, nodesOf } from "./messages.js";

const LONG_TEXT = 20000; // characters: a browser takes more than a frame to lay out so many
const CATCH_UP = 120; // ms
const LINES = { least: 5, most: 10 };

const box = /** @type {HTMLTextAreaElement} */ (element("text"));
/** @type {import("../library.js").Refusal | undefined} */
let fault;
let isKeystroke = false;
let timer = 0;

/** Only what differs is replaced, so that the box keeps its place. */
function showText() {
  const [old, { text }] = [box.value, state.level];
  clearTimeout(timer);
  if (old === text) return;
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (tail < most - head && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  box.setRangeText(text.slice(head, text.length - tail), head, old.length - tail, "end");
}

/** Scrolls the box to the fault, and gives its index in the text. */
function scrollToFault() {
  const { line = 1, column = 1 } = fault?.place ?? {};
  const lines = box.value.split("\n", line);
  const before = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
  const ruler = element("ruler");
  ruler.textContent = before || " ";
  box.scrollLeft = ruler.offsetWidth - box.clientWidth / 2;
  box.scrollTop = (line - 0.5) * ruler.getBoundingClientRect().height - box.clientHeight / 2;
  ruler.textContent = "";
  return [...lines, before].join("\n").length;
}

/** @type {(level: Level, found: import("../library.js").Refusal | undefined) => void} */
export function showTextBox({ text, file }, found) {
  // A long text waits for the board, unless the user is in it or it has a fault to show.
  clearTimeout(timer);
  if (text.length < LONG_TEXT || found || document.activeElement === box) showText();
  else timer = window.setTimeout(showText, CATCH_UP);
  box.placeholder = file ? `${file.name} is not text, so it is not shown here.` : "";
  element("problem").hidden = !found;
  const isLocated = Boolean(found?.place.line && !found.lacking.length);
  box.ariaInvalid = String(isLocated);
  if (found === fault) return;
  fault = found;
  if (!fault) return;
  const [{ message }, { line, column, excerpt = "", caret = 0 }] = [fault, fault.place];
  element("message").replaceChildren(
    ...nodesOf(line ? `Line ${line}, column ${column}: ${message}` : capitalised(message)),
  );
  setText("excerpt", excerpt && `${excerpt}\n${" ".repeat(caret)}^`);
  const shown = element("excerpt");
  shown.scrollLeft = (shown.scrollWidth * caret) / (excerpt.length + 1) - shown.clientWidth / 2;
  element("locate").hidden = !isLocated;
  if (line && !isKeystroke) scrollToFault();
}

/** @param {Reading} reading A drawn map gets more lines, so that it can be seen. */
export function fitTextBox({ grids: [{ isDrawn }] }) {
  const lines = isDrawn ? state.level.text.split("\n", LINES.most).length + 1 : 0;
  box.rows = Math.min(Math.max(lines, LINES.least), LINES.most);
}

box.addEventListener("focus", showText);
box.addEventListener("input", (event) => {
  const kind = /** @type {InputEvent} */ (event).inputType ?? "";
  isKeystroke =
    /^(insert(Text|LineBreak|Composition)|deleteContent)/.test(kind) &&
    Math.abs(box.value.length - state.level.text.length) < 3;
  changeLevel(
    {
      text: box.value,
      file: undefined,
      underWalls: isKeystroke ? state.level.underWalls : undefined,
    },
    { gesture: isKeystroke ? "text" : undefined },
  );
  isKeystroke = false;
});
// The first click selects an example whole, so that whatever is entered takes its place.
let entering = false;
box.addEventListener("pointerdown", () => (entering = document.activeElement !== box));
box.addEventListener("click", () => {
  if (entering && state.level.example && box.selectionStart === box.selectionEnd) box.select();
});
onClick("locate", () => {
  box.focus();
  const start = scrollToFault();
  box.setSelectionRange(start, start + 1);
  scrollToFault();
});
