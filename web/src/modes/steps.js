// Steps through a lesson, forwards and back. Step 0 is its idea, and the last is its conclusion.
import { element, field, make, onClick, setText, setValue } from "../dom.js";
import { setCells } from "../edit/numbers.js";
import { Refusal, attempt, lessonScene, lists } from "../library.js";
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

lists.lessons.forEach((value, i) =>
  element("method").append(make("option", lists.titles[i], { value })),
);
onClick("back", () => goTo(state.step - 1));
onClick("next", () => goTo(state.step + 1));
onClick("run", () => (playing ? stop() : playFrom(state.step < lastStep() ? state.step + 1 : 1)));
position.addEventListener("input", () => goTo(position.valueAsNumber));
field("method").addEventListener("change", () => {
  stop();
  update({ method: field("method").value, step: 0 });
});

// The last step offers ways to see the method fail, if it did not.
onClick("make-edit", () => {
  setCells(lessonScene(state.method, state.step).edit ?? []);
  goTo(lastStep());
});
onClick("open-example", () => {
  openUnderSameLimits(lessonScene(state.method, state.step).example ?? "");
  goTo(lastStep());
});

/** @type {Mode} */
export const stepsMode = {
  title: "Step by step",
  teaches: true,
  forget: stop,
  show() {
    const { method, step } = state;
    setValue("method", method);
    const scene = attempt(() => lessonScene(method, step));
    const count = scene instanceof Refusal ? -1 : (scene.count ?? 0);
    Object.assign(position, { max: count + 1, value: step });
    if (scene instanceof Refusal) return { text: [`This lesson stops here: ${scene.message}.`] };
    const offers = [scene.edit?.length ? "make-edit" : "", scene.example ? "open-example" : ""];
    if (step > count) return { ...scene, offers };
    const told = `Step ${step} of ${count}. ${scene.text}`;
    return { ...scene, text: [step ? told : "Read the idea below, then press Next."] };
  },
  key(key) {
    const count = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (count) goTo(state.step + count);
    return Boolean(count);
  },
};
