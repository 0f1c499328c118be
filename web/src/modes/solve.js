// The answer and its route, with the grid open to editing.
import { bringIntoView } from "../board/viewport.js";
import { all, element, field, onClick } from "../dom.js";
import { Refusal, answerScene, attempt, lists } from "../library.js";
import { after, isIn, moveOfKey, nameOf } from "../places.js";
import { changeSettings, state, update } from "../state/store.js";
import { cellEditor } from "./cell-editor.js";
import { mapTools, showBrushes } from "./map-tools.js";
import { numberTools } from "./number-tools.js";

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

/** @type {Puzzle} */
let puzzle;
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

const editor = cellEditor({
  put(place, text) {
    complain("");
    return isIn(puzzle.grid, place) ? tools().put(puzzle, place, text) : "";
  },
  move: moveBy,
  complain,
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
for (const [id, axis, change] of RESIZERS)
  onClick(id, () => {
    const { rows, cols } = puzzle.grid;
    const at = (cursor ?? { row: rows - 1, col: cols - 1 })[axis];
    complain(tools().resize(puzzle, { axis, at, change }));
  });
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
  if (!END_HINTS[tool]) return tools().hint(puzzle, tool === "walls");
  return END_HINTS[tool] + (puzzle.rules.directions > 2 ? " With Shift, the others stay." : "");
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
  const { showsSoftLock } = state;
  const label = showsSoftLock ? "Show the answer" : "Show the soft lock";
  const offers = [
    { id: "soft-lock", label, take: () => update({ showsSoftLock: !showsSoftLock }) },
  ];
  const instead = {
    stuck: soft_lock.walk,
    stages: undefined,
    conclusion: undefined,
    picked: undefined,
  };
  return showsSoftLock ? { offers, ...instead } : { offers };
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
    const [before, place] = [state.level, nameOf(cursor)];
    const refusal = tools().paste(puzzle, cursor, text);
    complain(refusal);
    const done = state.level === before ? "The cells hold that already" : "The cells were pasted";
    if (!refusal)
      update({
        notice:
          `${done}, from ${place} on. ${state.level === before ? "" : (state.notice ?? "")}`.trim(),
      });
    return true;
  },
  show(next) {
    if (state.level.text !== shownText) [complaint, shownText] = ["", state.level.text];
    puzzle = next;
    if (cursor && !isIn(puzzle.grid, cursor)) cursor = undefined;
    showControls();
    const here = cursor ? `Cell ${nameOf(cursor)} ${tools().describe(puzzle, cursor)}. ` : "";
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
    const action = key === "Enter" || key === "F2" ? "open" : tools().actionOf(puzzle, key);
    if (!action) return false;
    if (action === "type" && complaint === NO_MORE_CELLS) return true;
    choose(place);
    bringIntoView(place);
    if (END_HINTS[tool]) placeEnd(place, false);
    else if (action === "open") editor.open(place, tools().textAt(puzzle, place), false);
    else if (action === "type") editor.open(place, key, true);
    else complain(action(place));
    return true;
  },
  tap(place, { touch, twice, shift }) {
    if (!isIn(puzzle.grid, place)) return;
    if (END_HINTS[tool]) return placeEnd(place, shift);
    // A complaint from the cell that this tap has closed stays to be read.
    if (complaint === NO_MORE_CELLS) complaint = "";
    cursor = place;
    update();
    if (touch || twice) editor.open(place, tools().textAt(puzzle, place), false);
  },
  stroke(first) {
    if (tool !== "walls" || !isIn(puzzle.grid, first)) return undefined;
    const paint = tools().brush(puzzle, first);
    return (places) => {
      const distinct = new Map(places.map((place) => [nameOf(place), place]));
      const inside = [...distinct.values()].filter((place) => isIn(puzzle.grid, place));
      if (inside.length) complain(paint(puzzle, inside));
    };
  },
};
