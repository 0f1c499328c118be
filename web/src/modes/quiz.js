// The user predicts each need in turn.
import { element, field, onClick, onSubmit, setText } from "../dom.js";
import { gridText, makeRows } from "../grids.js";
import { quizScene } from "../library.js";
import { nameOf, quoted, wholeNumber } from "../places.js";
import { openUnderSameLimits } from "../state/opening.js";
import { puzzle } from "../state/puzzle.js";
import { state, update } from "../state/store.js";

const LARGEST_ROUND = 4; // rows and columns of a new grid

/** @param {string} [text] Infinity is no way, and NaN no answer. */
const guessOf = (text = "") =>
  /^(x|∞|inf\w*|none|no way)$/i.test(text) ? Infinity : wholeNumber(text);

/** Whether a question is left. */
let isAsking = false;

/** @param {boolean} isRight */
function moveOn(isRight) {
  const { firstTries, missed } = state.quiz;
  field("guess").value = "";
  update({
    quiz: { firstTries: [...firstTries, isRight && !missed], verdict: isRight ? "Right." : "" },
  });
}

/** @param {string} text */
function check(text) {
  const { quiz } = state;
  if (Number.isNaN(guessOf(text)))
    update({ quiz: { ...quiz, wrongGuess: text, verdict: "That is not a need." } });
  else if (quizScene(quiz.firstTries.length, guessOf(text)).is_wrong)
    update({ quiz: { ...quiz, wrongGuess: text, missed: true, verdict: `Not ${text}.` } });
  else moveOn(true);
}

function returnToField() {
  field("guess").focus();
  field("guess").select();
}

onSubmit("ask", () => {
  const text = field("guess").value.trim();
  if (text && isAsking) check(text);
  returnToField();
});
element("reveal").addEventListener("click", ({ detail }) => {
  if (isAsking && detail < 2) moveOn(false);
  returnToField();
});

// These two are away from Check, where a second click would take one.
onClick("again", () => {
  update({ quiz: { firstTries: [] } });
  returnToField();
});
onClick("another", () => {
  const [rows, cols] = [puzzle.grid.rows, puzzle.grid.cols].map((side) =>
    Math.min(Math.max(side, 2), LARGEST_ROUND),
  );
  openUnderSameLimits(gridText(makeRows(rows, cols, () => Math.floor(Math.random() * 16) - 9)));
  returnToField();
});

/** @type {Mode} */
export const quizMode = {
  title: "Find each need",
  teaches: true,
  home: "guess",
  show() {
    const { firstTries, wrongGuess, verdict = "" } = state.quiz;
    const [guess, score] = [guessOf(wrongGuess), firstTries.filter(Boolean).length];
    const scene = quizScene(firstTries.length, guess);
    const { count = 0, focus } = scene;
    isAsking = Boolean(focus);
    field("guess").readOnly = !isAsking;
    for (const id of ["check", "reveal"]) element(id).ariaDisabled = String(!isAsking);
    setText("question", focus ? `Cell ${nameOf(focus)} needs` : "All done");
    setText("verdict", verdict);
    setText(
      "score",
      focus
        ? `Question ${firstTries.length + 1} of ${count}`
        : `${score} of ${count} at the first try`,
    );
    if (wrongGuess && Number.isNaN(guess))
      scene.text = [`${quoted(wrongGuess)} is not a need. Type a whole number, or X for no way.`];
    return { ...scene, offers: isAsking ? [] : ["another", "again"] };
  },
  travel(where) {
    const { firstTries } = state.quiz;
    if (where === "future" || !firstTries.length) return undefined;
    return () =>
      update({ quiz: { firstTries: firstTries.slice(0, -1), missed: !firstTries.at(-1) } });
  },
};
