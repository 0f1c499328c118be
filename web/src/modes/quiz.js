// The user predicts each need in turn.
import { element, field, onClick, setText } from "../dom.js";
import { gridText, makeGrid } from "../grids.js";
import { quizScene } from "../library.js";
import { nameOf, quoted, wholeNumber } from "../places.js";
import { NO_PROGRESS, openLevel, state, update } from "../state/store.js";

const LARGEST_ROUND = 4; // rows and columns of a new grid

/** @type {Puzzle} */
let puzzle;

/** @param {string} [text] Infinity is no way, and NaN no answer. */
const guessOf = (text = "") =>
  /^(x|∞|inf\w*|none|no way)$/i.test(text) ? Infinity : wholeNumber(text);

/** @param {boolean} isRight */
function moveOn(isRight) {
  const { answered, score, missed } = state.quiz;
  field("guess").value = "";
  update({
    quiz: {
      answered: answered + 1,
      score: score + Number(isRight && !missed),
      verdict: isRight ? "Right." : "",
    },
  });
}

element("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = field("guess").value.trim();
  if (!text) return;
  field("guess").select();
  if (Number.isNaN(guessOf(text)))
    update({
      quiz: {
        ...state.quiz,
        wrongGuess: text,
        verdict: `${quoted(text)} is not a need. Type a whole number, or X for no way.`,
      },
    });
  else if (quizScene(state.quiz.answered, guessOf(text)).mistake)
    update({ quiz: { ...state.quiz, wrongGuess: text, missed: true, verdict: `Not ${text}.` } });
  else moveOn(true);
});
onClick("reveal", () => moveOn(false));
onClick("again", () => {
  update({ quiz: NO_PROGRESS.quiz });
  field("guess").focus();
});
onClick("another", () => {
  const [rows, cols] = [puzzle.grid.rows, puzzle.grid.cols].map((side) =>
    Math.min(Math.max(side, 2), LARGEST_ROUND),
  );
  const { floor = "", cap = "" } = state.level.settings;
  const grid = makeGrid(rows, cols, () => Math.floor(Math.random() * 16) - 9);
  openLevel({ text: gridText(grid), settings: { floor, cap } }, "A new grid is open for the quiz.");
  field("guess").focus();
});

/** @type {Mode} */
export const quizMode = {
  title: "Find each need",
  teaches: true,
  show(next) {
    puzzle = next;
    const { answered, score, wrongGuess, verdict } = state.quiz;
    const guess = guessOf(wrongGuess);
    const scene = quizScene(answered, guess);
    const { count = 0, focus, text = [] } = scene;
    [element("ask").hidden, element("round").hidden] = [!focus, Boolean(focus)];
    setText("question", focus ? `Cell ${nameOf(focus)} needs` : "");
    Object.assign(element("progress"), { max: count || 1, value: answered });
    setText(
      "score",
      focus
        ? `Question ${answered + 1} of ${count}; ${score} right at the first try`
        : `You had ${score} of ${count} at the first try.`,
    );
    const [first = "", ...rest] = wrongGuess && Number.isNaN(guess) ? [] : text;
    return { ...scene, text: [`${verdict ?? ""} ${first}`.trim(), ...rest] };
  },
};
