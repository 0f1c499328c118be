// Steps through a lesson, forwards and back. Step 0 is its idea, and the last is its conclusion.
import { element, field, make, onClick, setText, setValue } from "../dom.js";
import { Refusal, attempt, lessonScene, lists } from "../library.js";
import { setCells } from "../state/edits.js";
import { openUnderSameLimits } from "../state/opening.js";
import { state, update } from "../state/store.js";

const READING_PACE = 330; // ms for each word of a step

const position = field("position");
/** The timer, while the steps play by themselves. */
let playing = 0;

const lastStep = () => Number(position.max);

function stop() {
  clearTimeout(playing);
  playing = 0;
  setText("run", "Play");
}

/** @param {number} step The user's own choice of one pauses the playing. */
function goTo(step) {
  stop();
  update({ step: Math.min(Math.max(step, 0), lastStep()) });
}

/** @param {number} step */
function playFrom(step) {
  const { level, method } = state;
  goTo(step);
  if (step >= lastStep()) return;
  const words = element("story").textContent.split(" ").length;
  playing = window.setTimeout(() => {
    if (state.mode === "steps" && state.level === level && state.method === method)
      playFrom(step + 1);
    else stop();
  }, words * READING_PACE);
  setText("run", "Pause");
}

onClick("back", () => goTo(state.step - 1));
onClick("next", () => goTo(state.step + 1));
onClick("run", () => (playing ? stop() : playFrom(state.step < lastStep() ? state.step + 1 : 1)));
position.addEventListener("input", () => goTo(position.valueAsNumber));
field("method").addEventListener("change", () => {
  stop();
  update({ method: field("method").value, step: 0 });
});

/** @type {(puzzle: Puzzle, scene: Scene) => Offer[]} Ways to see the method fail, if it did not. */
function offersIn(puzzle, { edit, example }) {
  /** @type {(id: string, label: string, change: () => void) => Offer} */
  const offer = (id, label, change) => ({ id, label, take: () => (change(), goTo(lastStep())) });
  return [
    ...(edit?.length ? [offer("make-edit", "Make that change", () => setCells(puzzle, edit))] : []),
    ...(example
      ? [offer("open-example", "Open that grid", () => openUnderSameLimits(example))]
      : []),
  ];
}

/** @type {Mode} */
export const stepsMode = {
  title: "Step by step",
  teaches: true,
  forget: stop,
  show(puzzle) {
    const { method, step } = state;
    if (!element("method").children.length)
      element("method").append(
        ...lists.lessons.map((value, i) => make("option", lists.titles[i], { value })),
      );
    setValue("method", method);
    const scene = attempt(() => lessonScene(method, step));
    const count = scene instanceof Refusal ? -1 : (scene.count ?? 0);
    Object.assign(position, { max: count + 1, value: step });
    if (scene instanceof Refusal) return { text: [`This lesson stops here: ${scene.message}.`] };
    if (step > count) return { ...scene, offers: offersIn(puzzle, scene) };
    return {
      ...scene,
      text: [
        step ? `Step ${step} of ${count}. ${scene.text}` : "Read the idea below, then press Next.",
      ],
    };
  },
  key(key) {
    const count = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (count) goTo(state.step + count);
    return Boolean(count);
  },
};
