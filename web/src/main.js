// Shows the state whenever it changes, and hands what the user does to the mode in force.
import { listenToOutput, showNoScene, showScene } from "./board/output.js";
import { listenToBoard } from "./board/pointer.js";
import { forgetZoom } from "./board/viewport.js";
import { all, element, field, onClick, setText } from "./dom.js";
import { listenToForm, showForm } from "./form/form.js";
import { Refusal, attempt, checkForLessons, load } from "./library.js";
import { playMode } from "./modes/play.js";
import { quizMode } from "./modes/quiz.js";
import { solveMode } from "./modes/solve.js";
import { stepsMode } from "./modes/steps.js";
import { followAddress, remember } from "./state/address.js";
import { puzzleOf } from "./state/puzzle.js";
import { keepSearchInStep } from "./state/search.js";
import { begin, canTravel, state, travel, update } from "./state/store.js";

/** @type {Record<string, Mode>} */
const modes = { solve: solveMode, steps: stepsMode, quiz: quizMode, play: playMode };

/** @type {State | undefined} */
let shown;

/** @type {(mode: Mode, puzzle: Puzzle | Refusal) => Refusal | undefined} Why it cannot be used. */
function refusalOf(mode, puzzle) {
  const verdict = puzzle instanceof Refusal ? puzzle : mode.teaches && attempt(checkForLessons);
  return verdict instanceof Refusal ? verdict : undefined;
}

/** @returns {Mode} The one in force, or one that does nothing if that is refused. */
function activeMode() {
  const mode = modes[state.mode];
  return refusalOf(mode, puzzleOf(state.level)) ? { title: "", show: () => ({}) } : mode;
}

/** @param {"past" | "future"} where */
function undoOrRedo(where) {
  const own = modes[state.mode].travel?.(where);
  if (own) own();
  else travel(where);
}

function show() {
  const puzzle = puzzleOf(state.level);
  if (state.level !== shown?.level || state.notice !== shown?.notice) showForm(puzzle);
  shown = state;
  for (const tab of all("[data-mode]")) tab.ariaPressed = String(tab.dataset.mode === state.mode);
  const mode = modes[state.mode];
  const refusal = refusalOf(mode, puzzle);
  for (const panel of all("[data-panel]"))
    panel.hidden = panel.dataset.panel !== state.mode || Boolean(refusal);
  field("undo").disabled = !mode.travel?.("past") && !canTravel("past");
  field("redo").disabled = !mode.travel?.("future") && !canTravel("future");
  delete element("board").dataset.using;
  element("output").classList.toggle("stale", puzzle instanceof Refusal);
  keepSearchInStep(puzzle);
  if (puzzle instanceof Refusal) return showNoScene();
  setText("task", puzzle.answer.question ?? "");
  showScene(puzzle, refusal ? { refusal: refusal.message } : mode.show(puzzle), {
    title: refusal ? "Not under these rules" : mode.title,
    follows: mode !== solveMode,
  });
}

/**
 * Shows the state without moving the board under the pointer. Neither half of the page shrinks, as
 * that could pull the scroll position back, and what grows above the board is scrolled past.
 */
function showSteadily() {
  const isInForm = element("input").contains(document.activeElement);
  const holds = state.mode === shown?.mode && !isInForm;
  const top = () => element("output").getBoundingClientRect().top;
  const before = top();
  for (const half of [element("input"), element("output")])
    half.style.minHeight = holds ? `${half.getBoundingClientRect().height}px` : "";
  show();
  if (holds && top() !== before) scrollBy(0, top() - before);
}

/** @param {EventTarget | null} target A field that is no part of the level keeps its own undo. */
const undoesItself = (target) =>
  target instanceof HTMLInputElement &&
  target.matches("#cell, #guess, #purse, #blank *") &&
  target.value !== "";

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key?.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
    if (undoesItself(target)) return;
    event.preventDefault();
    return undoOrRedo(key === "z" && !event.shiftKey ? "past" : "future");
  }
  const isFree =
    target.id === "board" || (state.mode !== "solve" && !target.matches("input, select, textarea"));
  if (!isFree || event.ctrlKey || event.metaKey || event.altKey) return;
  if (activeMode().key?.(event.key)) event.preventDefault();
}

function listenToPage() {
  for (const tab of all("[data-mode]"))
    tab.addEventListener("click", () => {
      update({ mode: tab.dataset.mode });
      const id = { quiz: "guess", play: "board" }[state.mode];
      if (id) element(id).focus({ preventScroll: true });
    });
  onClick("undo", () => undoOrRedo("past"));
  onClick("redo", () => undoOrRedo("future"));
  document.addEventListener("keydown", onKey);
  // The browser's own Undo, from a menu, knows only its fields.
  document.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history") || undoesItself(event.target)) return;
    event.preventDefault();
    undoOrRedo(event.inputType === "historyUndo" ? "past" : "future");
  });
  addEventListener("resize", show);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", show);
}

load(element("packed").textContent).then(() => {
  begin(followAddress(), (isNewLevel) => {
    if (isNewLevel) forgetZoom();
    remember(state, isNewLevel);
    showSteadily();
  });
  listenToForm();
  listenToOutput();
  listenToBoard(activeMode, showSteadily);
  listenToPage();
  show();
  // On a phone the form fills the first screen, and a link to a lesson is about what is below it.
  const isHidden = element("output").getBoundingClientRect().top > innerHeight / 2;
  if (state.mode !== "solve" && isHidden) all("[data-mode]")[0].scrollIntoView();
});
