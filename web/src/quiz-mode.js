// The user predicts each need in turn.
import { element, field } from "./dom.js";
import { explain } from "./library.js";
import { nameOf, needText, routeScene } from "./moves.js";
import { labeller, neighbours, reasonFor } from "./reasons.js";

/**
 * @param {() => void} redraw
 * @returns {Mode}
 */
export function quizMode(redraw) {
  /** @type {Puzzle} */
  let puzzle;
  /** @type {Step[]} */
  let steps = [];
  /** @type {ReturnType<typeof labeller>} */
  let labels;
  let [taken, right, missed, feedback] = [0, 0, false, ""];

  /** @param {string} verdict */
  function moveOn(verdict) {
    feedback = `${verdict} ${reasonFor(steps[taken++], puzzle.rules)}`;
    missed = false;
    field("guess").value = "";
  }

  element("quiz").addEventListener("submit", (event) => {
    event.preventDefault();
    const guess = field("guess").value.trim().replace("−", "-");
    if (!guess || taken === steps.length) return;
    const { need } = steps[taken];
    if (need === null ? /^(x|∞|inf\w*|none)$/i.test(guess) : Number(guess) === need) {
      right += Number(!missed);
      moveOn("Right.");
    } else {
      missed = true;
      feedback = `Not ${guess}. Take the smaller of the next needs (past the goal, ${puzzle.rules.floor}), add a loss or subtract a gain, and stay at ${puzzle.rules.floor} or more. Type X if there is no way.`;
      field("guess").select();
    }
    redraw();
  });
  element("reveal").addEventListener("click", () => {
    if (taken < steps.length) moveOn("");
    redraw();
  });

  return {
    reset(next) {
      puzzle = next;
      steps = explain(puzzle.grid, puzzle.rules, "recurrence").steps.filter(
        (step) => step.cell !== null,
      );
      labels = labeller(steps, (step) => needText(step.need));
      [taken, right, missed] = [0, 0, false];
      feedback =
        "With how little health can the knight enter the marked cell, and still reach the goal?";
    },
    scene() {
      const step = steps[taken];
      const base = { label: labels(taken), caption: "Each cell's value, and its need" };
      element("question").textContent = step ? `Cell ${nameOf(step)} needs` : "Done";
      if (step)
        return {
          ...base,
          story: feedback,
          hidesAnswer: true,
          focus: step,
          read: neighbours(step, puzzle.rules),
        };
      return {
        ...base,
        ...routeScene(puzzle.solved.best),
        story: `${feedback} You had ${right} of ${steps.length} at the first try.`,
      };
    },
  };
}
