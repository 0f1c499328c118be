// Shows the state whenever it changes, and hands what the user does to the mode in force.
import { showNoScene, showScene } from "./board/output.js";
import { listenForZoom, listenToPresses } from "./board/pointer.js";
import { keepSearchInStep } from "./board/search.js";
import { forgetZoom } from "./board/viewport.js";
import { all, bringToFront, element, field, onClick, setText } from "./dom.js";
import { showForm } from "./form/form.js";
import { listenForPaste } from "./form/paste.js";
import { Refusal, attempt, checkForLessons } from "./library.js";
import { playMode } from "./modes/play.js";
import { quizMode } from "./modes/quiz.js";
import { hasChosenCell, solveMode } from "./modes/solve.js";
import { stepsMode } from "./modes/steps.js";
import { followAddress, remember } from "./state/address.js";
import { puzzleOf } from "./state/puzzle.js";
import { begin, canTravel, isLevelLatest, state, travel, update } from "./state/store.js";

/** @type {Record<string, Mode>} */
const modes = { solve: solveMode, steps: stepsMode, quiz: quizMode, play: playMode };

const [main] = all("main");
/** @type {State | undefined} */
let shown;
/** @type {Mode | undefined} The one in force, unless that or the level is refused. */
let active;

/**
 * Outside Solve, Undo takes back moves and answers. It changes the level there only if that was the
 * last thing that the user did, or while a notice offers to.
 * @param {"past" | "future"} where
 */
function stepOfHistory(where) {
  const isLevels = canTravel(where) && (state.mode === "solve" || isLevelLatest() || state.notice);
  return modes[state.mode].travel?.(where) ?? (isLevels ? () => travel(where) : undefined);
}

/** @param {"past" | "future"} where */
const undoOrRedo = (where) => stepOfHistory(where)?.();

/** @param {Puzzle | Refusal} puzzle */
function showTabs(puzzle) {
  if (state.origin !== shown?.origin) bringToFront("board");
  if (puzzle instanceof Refusal) bringToFront("form");
  const isForm = main.dataset.shows === "form" && element("show-form").offsetParent !== null;
  element("show-form").ariaPressed = String(isForm);
  for (const tab of all("[data-mode]"))
    tab.ariaPressed = String(!isForm && tab.dataset.mode === state.mode);
  field("undo").disabled = !stepOfHistory("past");
  field("redo").disabled = !stepOfHistory("future");
}

function show() {
  const [puzzle, mode] = [puzzleOf(state.level), modes[state.mode]];
  const refusal = puzzle instanceof Refusal ? puzzle : mode.teaches && attempt(checkForLessons);
  active = refusal instanceof Refusal ? undefined : mode;
  if (state.origin !== shown?.origin) {
    forgetZoom();
    for (const each of Object.values(modes)) each.forget?.();
  }
  showTabs(puzzle);
  if (state.level !== shown?.level || state.notice !== shown?.notice) showForm(puzzle);
  shown = state;
  for (const panel of all("[data-panel]"))
    panel.hidden = panel.dataset.panel !== state.mode || !active;
  main.dataset.wordy = String(mode !== solveMode);
  delete element("board").dataset.using;
  element("output").hidden = puzzle instanceof Refusal;
  keepSearchInStep(puzzle instanceof Refusal);
  if (puzzle instanceof Refusal)
    return showNoScene(puzzle.lacking.length ? "This map needs a legend" : "No answer yet");
  setText("task", puzzle.answer.question?.[0] ?? "");
  if (refusal instanceof Refusal)
    showScene({ refusal: refusal.message }, "Not under these rules", false);
  else showScene(mode.show(), mode.title, mode !== solveMode);
}

/** Gives the focus to the control that the mode is used with, if it has one. */
function goHome() {
  if (active?.home) element(active.home).focus({ preventScroll: true });
}

/** @type {(target: HTMLElement, key: string) => boolean} Whether a key there is not for the field. */
function isForMode(target, key) {
  if (target.id === "board") return true;
  const pressesButton = target.matches("button, summary") && (key === "Enter" || key === " ");
  if (state.mode === "solve")
    return (
      hasChosenCell() &&
      !pressesButton &&
      !target.matches("input, select, textarea:not([readonly])")
    );
  if (state.mode !== "play" || !(target instanceof HTMLInputElement))
    return !target.matches("input, select, textarea");
  const isAtEnd = target.selectionStart === target.value.length;
  return (
    /^Arrow(Up|Down)$/.test(key) ||
    (key === "ArrowRight" && isAtEnd) ||
    (key === "ArrowLeft" && target.id === "purse")
  );
}

/** @param {EventTarget | null} target A field that is no part of the level keeps its own undo. */
const undoesItself = (target) =>
  target instanceof HTMLInputElement &&
  (target.matches("#blank *, #blanks *") ||
    (target.matches("#cell, #guess, #purse") && target.value !== ""));

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key?.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
    if (undoesItself(target)) return;
    event.preventDefault();
    return undoOrRedo(key === "z" && !event.shiftKey ? "past" : "future");
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && target.matches("#purse, .fields input")) return goHome();
  if (!isForMode(target, event.key) || !active?.key?.(event.key)) return;
  event.preventDefault();
  const hasOpenedField = document.activeElement !== target;
  if (!hasOpenedField && (target.matches("input") || state.mode === "solve")) goHome();
}

// A menu or a button that was used with the pointer hands the keys back to the mode.
let isByPointer = false;
document.addEventListener("pointerdown", () => (isByPointer = true));
document.addEventListener("keydown", () => (isByPointer = false));
for (const menu of all("select")) menu.addEventListener("change", () => isByPointer && goHome());
document.addEventListener("click", () => {
  if (isByPointer && document.activeElement?.matches("button, [type=checkbox]")) goHome();
});

onClick("show-form", () => {
  bringToFront("form");
  show();
});
for (const tab of all("[data-mode]"))
  tab.addEventListener("click", () => {
    bringToFront("board");
    update({ mode: tab.dataset.mode, notice: undefined });
    goHome();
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
listenForPaste(() => active);
listenToPresses(() => active);
listenForZoom(show);

begin(followAddress(), () => {
  remember(state);
  show();
});
show();
