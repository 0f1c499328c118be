// The answer and its route, with the grid open to editing.
import { bringIntoView } from "../board/viewport.js";
import { all, element, field, onClick, setText } from "../dom.js";
import { mapTools, showBrushes } from "../edit/maps.js";
import { numberTools } from "../edit/numbers.js";
import { Refusal, answerScene, attempt, lists } from "../library.js";
import { after, isIn, moveOfKey, nameOf } from "../places.js";
import { puzzle } from "../state/puzzle.js";
import { changeSettings, state, update } from "../state/store.js";
import { cellEditor } from "./cell-editor.js";

/** @type {Record<string, string>} */
const END_HINTS = {
  from: "Choose the cell where the knight starts.",
  to: "Choose the cell that he must reach.",
};

const NO_MORE_CELLS = "There are no more cells that way. Choose one to go on typing.";

/** @type {[id: string, axis: "row" | "col", change: 1 | -1][]} */
const RESIZERS = [
  ["add-row", "row", 1],
  ["remove-row", "row", -1],
  ["add-col", "col", 1],
  ["remove-col", "col", -1],
];

/** @type {Place | undefined} */
let cursor;
let [tool, complaint, shownText] = ["edit", "", ""];

export const hasChosenCell = () => Boolean(cursor);

/** @param {Place} place */
function choose(place) {
  if (isIn(puzzle.grid, place)) [cursor, complaint] = [place, ""];
  update();
}

/** @type {(place: Place, grid: Grid) => Place} Past the end of a row is the next row, and so on. */
function wrapped({ row, col }, { rows, cols }) {
  if (col < 0 || col >= cols) return { row: row + Math.sign(col), col: (col + cols) % cols };
  if (row < 0 || row >= rows) return { row: (row + rows) % rows, col: col + Math.sign(row) };
  return { row, col };
}

/** @type {(key: string, wraps?: boolean) => boolean} */
function moveBy(key, wraps) {
  const move = moveOfKey(key);
  if (!move) return false;
  const next = after(cursor ?? { row: 0, col: 0 }, move);
  const place = wraps ? wrapped(next, puzzle.grid) : next;
  if (wraps && !isIn(puzzle.grid, place)) complain(NO_MORE_CELLS);
  else choose(place);
  if (cursor) bringIntoView(cursor);
  return true;
}

const tools = () => (puzzle.grid.map ? mapTools : numberTools);

/** @param {string} words */
function complain(words) {
  if (words === complaint) return;
  complaint = words;
  update();
}

/** @type {(change: () => void) => boolean} Whether it was made. If not, the user is told why. */
function edit(change) {
  const result = attempt(change);
  complain(result instanceof Refusal ? result.message : "");
  return !(result instanceof Refusal);
}

const editor = cellEditor({
  put: (place, text) => edit(() => tools().put(place, text)),
  move: moveBy,
  cancel: () => complain(""),
});

/** @param {string} name */
function takeTool(name) {
  tool = name;
  update();
}

/** @type {(place: Place, keepsOthers: boolean) => void} Among others, an end is added or taken away. */
function placeEnd(place, keepsOthers) {
  const [id, name] = [tool, nameOf(place)];
  const old = keepsOthers ? puzzle.outcome[id === "from" ? "starts" : "goals"].map(nameOf) : [];
  const names = old.includes(name) ? old.filter((other) => other !== name) : [...old, name];
  if (!keepsOthers) tool = "edit";
  changeSettings({ [id]: names.join(" ") || name });
}

for (const button of all("[data-tool]"))
  button.addEventListener("click", () => takeTool(button.dataset.tool ?? ""));
for (const [id, axis, change] of RESIZERS) {
  element(id).ariaLabel = element(id).title;
  onClick(id, () => {
    const { rows, cols } = puzzle.grid;
    const at = (cursor ?? { row: rows - 1, col: cols - 1 })[axis];
    edit(() => tools().resize({ axis, at, change }));
  });
}
onClick("soft-lock", () => update({ showsSoftLock: !state.showsSoftLock }));
field("show-needs").addEventListener("change", () => update());
field("brush").addEventListener("change", () => takeTool("walls"));

function showControls() {
  const { rows, cols } = puzzle.grid;
  for (const button of all("[data-tool]"))
    button.ariaPressed = String(button.dataset.tool === tool);
  for (const [id, axis, change] of RESIZERS) {
    const cells = axis === "row" ? (rows + change) * cols : rows * (cols + change);
    field(id).disabled = cells < 1 || cells > lists.mostCells;
  }
  all("[data-tool=walls]")[0].textContent = puzzle.grid.map ? "Paint" : "Paint walls";
  showBrushes(puzzle.grid);
  element("board").dataset.using = tool;
  queueMicrotask(editor.align); // once the board is laid out
}

function hint() {
  if (!END_HINTS[tool]) return tools().hint(tool === "walls");
  return END_HINTS[tool] + (puzzle.outcome.directions > 2 ? " With Shift, the others stay." : "");
}

/** @returns {Scene} */
function answer() {
  const wantsNeeds = field("show-needs").checked && puzzle.effort > 0;
  const scene = wantsNeeds ? attempt(() => answerScene(true)) : puzzle.answer;
  return scene instanceof Refusal ? { ...puzzle.answer, refusal: scene.message } : scene;
}

/** @type {(scene: Scene) => Scene} The walk that leads to it can take the best route's place. */
function softLockIn({ soft_lock }) {
  if (!soft_lock?.walk) return {};
  const offers = ["soft-lock"];
  setText("soft-lock", state.showsSoftLock ? "Show the answer" : "Show the soft lock");
  if (!state.showsSoftLock) return { offers };
  return { offers, stuck: soft_lock.walk, stages: [], conclusion: [], picked: undefined };
}

function forget() {
  [cursor, tool, complaint] = [undefined, "edit", ""];
}

/** @type {Mode} */
export const solveMode = {
  title: "",
  home: "board",
  forget,
  paste(text) {
    if (!cursor) return false;
    editor.close();
    const [before, place] = [state.level, cursor];
    if (!edit(() => tools().paste(place, text))) return true;
    const [from, isSame] = [`from ${nameOf(place)} on.`, state.level === before];
    const pasted = `The cells were pasted, ${from} ${state.notice ?? ""}`.trim();
    update({ notice: isSame ? `The cells hold that already, ${from}` : pasted });
    return true;
  },
  show() {
    if (state.level.text !== shownText) [complaint, shownText] = ["", state.level.text];
    if (cursor && !isIn(puzzle.grid, cursor)) cursor = undefined;
    showControls();
    const here = cursor ? `Cell ${nameOf(cursor)} ${tools().describe(cursor)}. ` : "";
    const scene = answer();
    const picked = scene.stages?.find(({ stage }) => stage === state.stage);
    return {
      ...scene,
      picked,
      ...softLockIn(scene),
      focus: cursor,
      complaint,
      text: complaint ? [] : [here + hint()],
    };
  },
  key(key) {
    const place = cursor ?? { row: 0, col: 0 };
    if (moveBy(key)) return true;
    if (key === "Escape") {
      forget();
      update();
      return true;
    }
    const action = key === "Enter" || key === "F2" ? "open" : tools().actionOf(key);
    if (!action) return false;
    if (action === "type" && complaint === NO_MORE_CELLS) return true;
    choose(place);
    bringIntoView(place);
    if (END_HINTS[tool]) placeEnd(place, false);
    else if (action === "open") editor.open(place, tools().textAt(place), false);
    else if (action === "type") editor.open(place, key, true);
    else edit(() => action(place));
    return true;
  },
  tap(place, { touch, twice, shift }) {
    if (!isIn(puzzle.grid, place)) return;
    if (END_HINTS[tool]) return placeEnd(place, shift);
    // A complaint from the cell that this tap has closed stays to be read.
    if (complaint === NO_MORE_CELLS) complaint = "";
    cursor = place;
    update();
    if (touch || twice) editor.open(place, tools().textAt(place), false);
  },
  stroke(first) {
    if (tool !== "walls" || !isIn(puzzle.grid, first)) return undefined;
    const paint = tools().brush(first);
    return (places) => {
      const distinct = new Map(places.map((place) => [nameOf(place), place]));
      const inside = [...distinct.values()].filter((place) => isIn(puzzle.grid, place));
      if (inside.length) edit(() => paint(inside));
    };
  },
};
