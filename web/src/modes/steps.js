// Steps through a lesson, forwards and back. Step 0 is its idea, and the last is its conclusion.
import { element, field, make, onClick, setText, setValue } from "../dom.js";
import { Refusal, attempt, lessonScene, lists } from "../library.js";
import { state, update } from "../state/store.js";

const position = field("position");
/** The timer, while the steps play by themselves. */
let playing = 0;

const lastStep = () => Number(position.max);

function stop() {
  clearInterval(playing);
  playing = 0;
  setText("run", "Play");
}

/** @param {number} count */
const advance = (count) => update({ step: Math.min(Math.max(state.step + count, 0), lastStep()) });

function play() {
  const { level, method } = state;
  const tick = () => {
    if (state.mode === "steps" && state.level === level && state.method === method)
      advance(Math.ceil(lastStep() / 400));
    else stop();
  };
  playing = window.setInterval(tick, Math.min(Math.max(40000 / lastStep(), 80), 2500));
  setText("run", "Pause");
  update({ step: state.step < lastStep() ? state.step + 1 : 1 });
}

onClick("back", () => advance(-1));
onClick("next", () => advance(1));
onClick("run", () => (playing ? stop() : play()));
position.addEventListener("input", () => update({ step: position.valueAsNumber }));
field("method").addEventListener("change", () =>
  update({ method: field("method").value, step: 0 }),
);

/** @type {Mode} */
export const stepsMode = {
  title: "Step by step",
  teaches: true,
  show() {
    const { method, step } = state;
    if (!element("method").children.length)
      element("method").append(
        ...lists.lessons.map((value, i) => make("option", lists.titles[i], { value })),
      );
    setValue("method", method);
    const scene = attempt(() => lessonScene(method, step));
    const count = scene instanceof Refusal ? -1 : (scene.count ?? 0);
    Object.assign(position, { max: count + 1, value: step });
    if (step > count) stop();
    if (scene instanceof Refusal) return { text: [`This lesson stops here: ${scene.message}.`] };
    if (step > count) return scene;
    return {
      ...scene,
      text: [
        step ? `Step ${step} of ${count}. ${scene.text}` : "Read the idea below, then press Next.",
      ],
    };
  },
  key(key) {
    const count = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (count) advance(count);
    return Boolean(count);
  },
};
