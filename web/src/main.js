// Shows the state whenever it changes, and hands what the user does to the mode in force.
import { listenToOutput, showNoScene, showScene } from "./board/output.js";
import { listenToBoard } from "./board/pointer.js";
import { forgetZoom } from "./board/viewport.js";
import { all, element, field, onClick, setText } from "./dom.js";
import { listenToForm, showForm } from "./form/form.js";
import { listenForPaste } from "./form/paste.js";
import { bringToFront, isFormInFront } from "./form/tab.js";
import { Refusal, attempt, checkForLessons, load } from "./library.js";
import { playMode } from "./modes/play.js";
import { quizMode } from "./modes/quiz.js";
import { hasChosenCell, solveMode } from "./modes/solve.js";
import { stepsMode } from "./modes/steps.js";
import { symbolsLacking } from "./remedies.js";
import { followAddress, remember } from "./state/address.js";
import { puzzleOf } from "./state/puzzle.js";
import { keepSearchInStep } from "./state/search.js";
import { begin, canTravel, isLevelLatest, state, travel, update } from "./state/store.js";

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
  const isForm = isFormInFront();
  element("show-form").ariaPressed = String(isForm);
  for (const tab of all("[data-mode]"))
    tab.ariaPressed = String(!isForm && tab.dataset.mode === state.mode);
  field("undo").disabled = !stepOfHistory("past");
  field("redo").disabled = !stepOfHistory("future");
}

function show() {
  const [puzzle, mode] = [puzzleOf(state.level), modes[state.mode]];
  const refusal = refusalOf(mode, puzzle);
  if (state.origin !== shown?.origin) {
    forgetZoom();
    for (const each of Object.values(modes)) each.forget?.();
  }
  showTabs(puzzle);
  if (state.level !== shown?.level || state.notice !== shown?.notice) showForm(puzzle);
  shown = state;
  for (const panel of all("[data-panel]"))
    panel.hidden = panel.dataset.panel !== state.mode || Boolean(refusal);
  all("main")[0].dataset.wordy = String(mode !== solveMode);
  delete element("board").dataset.using;
  element("output").hidden = puzzle instanceof Refusal;
  keepSearchInStep(puzzle);
  if (puzzle instanceof Refusal)
    return showNoScene(
      symbolsLacking(puzzle.message).length ? "This map needs a legend" : "No answer yet",
    );
  setText("task", puzzle.answer.question?.[0] ?? "");
  showScene(puzzle, refusal ? { refusal: refusal.message } : mode.show(puzzle), {
    title: refusal ? "Not under these rules" : mode.title,
    follows: mode !== solveMode,
  });
}

/** Gives the focus to the control that the mode is used with, if it has one. */
function goHome() {
  const { home } = activeMode();
  if (home) element(home).focus({ preventScroll: true });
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
  if (!isForMode(target, event.key) || !activeMode().key?.(event.key)) return;
  event.preventDefault();
  const hasOpenedField = document.activeElement !== target;
  if (!hasOpenedField && (target.matches("input") || state.mode === "solve")) goHome();
}

/** A menu or a button that was used with the pointer hands the keys back to the mode. */
function listenToControls() {
  let isByPointer = false;
  document.addEventListener("pointerdown", () => (isByPointer = true));
  document.addEventListener("keydown", () => (isByPointer = false));
  for (const menu of all("select")) menu.addEventListener("change", () => isByPointer && goHome());
  document.addEventListener("click", () => {
    if (isByPointer && document.activeElement?.matches("button, [type=checkbox]")) goHome();
  });
}

function listenToPage() {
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
  listenToControls();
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
  begin(followAddress(), () => {
    remember(state);
    show();
  });
  listenToForm();
  listenForPaste(activeMode);
  listenToOutput();
  listenToBoard(activeMode, show);
  listenToPage();
  show();
});
