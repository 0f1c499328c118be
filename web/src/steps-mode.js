// Steps through a method, forwards and back.
import { element, field } from "./dom.js";
import { Refusal, explain } from "./library.js";
import { nameOf, needText, placesOf, routeScene } from "./moves.js";
import { labeller, neighbours, reasonFor } from "./reasons.js";

const SHOWN_SLOTS = 12;

/**
 * The queue or the row after a step, around the slot that it wrote.
 * @param {Step[]} steps
 * @param {number} taken
 * @param {Rules} rules
 */
function memoryAfter(steps, taken, { from, to }) {
  const step = steps[taken - 1];
  if (step?.slot === undefined) return undefined;
  const slots = Array(Math.abs(to.col - from.col) + 1).fill("∞");
  for (const { slot = 0, need } of steps.slice(Math.max(taken - slots.length, 0), taken))
    slots[slot] = needText(need);
  slots[step.slot] = `${needText(step.down)} → ${needText(step.need)}`;
  const first = Math.max(Math.min(step.slot - SHOWN_SLOTS / 2, slots.length - SHOWN_SLOTS), 0);
  return slots
    .map((text, i) => ({
      text,
      role: i === step.slot ? "written" : i === step.right_slot ? "read" : "",
    }))
    .slice(first, first + SHOWN_SLOTS);
}

/**
 * @param {Step} step
 * @param {Explanation} work
 */
function forwardStory(step, { dropped }) {
  const ways = [step.from_side, step.from_above].flatMap((way) =>
    way ? [`one has needed ${way.need}, with a sum of ${way.sum}`] : [],
  );
  const kept =
    ways.length > 1
      ? `Two ways in: ${ways.join("; ")}. It keeps the one with ${step.kept?.need}.`
      : ways.length
        ? `The only way in has needed ${step.kept?.need}.`
        : "There is no way in.";
  const mistake =
    dropped && nameOf(dropped) === nameOf(step)
      ? " This is the mistake: the way that it drops has more health in hand, and the cells ahead call for that."
      : "";
  return `Cell ${nameOf(step)}. ${kept}${mistake}`;
}

/**
 * @param {string} method
 * @param {Explanation} work
 */
function conclusion(method, { health, forward_health, dropped }) {
  if (method !== "forward")
    return health === null ? " So there is no way through." : ` So the answer is ${health}.`;
  return dropped
    ? ` Forwards gives ${needText(forward_health)}, but the answer is ${health}: it dropped the needed way at ${nameOf(dropped)}.`
    : " Forwards happens to be right here. Try the example “Forwards fails”.";
}

/**
 * @param {() => void} redraw
 * @returns {Mode}
 */
export function stepsMode(redraw) {
  /** @type {Puzzle} */
  let puzzle;
  /** @type {Explanation | Refusal} */
  let work;
  /** @type {ReturnType<typeof labeller>} */
  let labels;
  let timer = 0;
  const position = field("position");
  const method = () => field("method").value;

  function stop() {
    clearInterval(timer);
    timer = 0;
    element("run").textContent = "Play";
  }

  /** @param {number} count */
  function advance(count) {
    position.valueAsNumber += count;
    if (position.value === position.max) stop();
    redraw();
  }

  /** @param {Puzzle} next */
  function reset(next) {
    puzzle = next;
    stop();
    try {
      work = explain(puzzle.grid, puzzle.rules, method());
      labels = labeller(work.steps, (step) =>
        needText(method() === "forward" ? (step.kept?.need ?? null) : step.need),
      );
    } catch (failure) {
      if (!(failure instanceof Refusal)) throw failure;
      work = failure;
    }
    Object.assign(position, { max: work instanceof Refusal ? 0 : work.steps.length, value: 0 });
  }

  element("back").addEventListener("click", () => advance(-1));
  element("next").addEventListener("click", () => advance(1));
  position.addEventListener("input", redraw);
  field("method").addEventListener("change", () => {
    reset(puzzle);
    redraw();
  });
  element("run").addEventListener("click", () => {
    if (timer) return stop();
    const total = Number(position.max);
    if (position.value === position.max) position.value = "0";
    element("run").textContent = "Pause";
    timer = window.setInterval(
      () => advance(Math.ceil(total / 400)),
      Math.min(Math.max(20000 / total, 50), 1200),
    );
    advance(1);
  });

  return {
    reset,
    leave: stop,
    key(key) {
      const count = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (count) advance(count);
      return Boolean(count);
    },
    scene() {
      if (work instanceof Refusal) return { story: `Brute force stops here: ${work.message}.` };
      const { rules } = puzzle;
      const taken = position.valueAsNumber;
      const step = work.steps[taken - 1];
      const forward = method() === "forward";
      const last = taken === work.steps.length;
      const [head, tail] = [
        `Step ${taken} of ${work.steps.length}. `,
        last ? conclusion(method(), work) : "",
      ];
      if (method() === "brute") {
        if (!step)
          return {
            story: "Brute force walks every route, and keeps the one that needs least. Press Next.",
          };
        const verdict =
          step.need === null
            ? "cannot be survived"
            : `dips to ${step.lowest}, so it needs ${step.need}`;
        return {
          story: `${head}Route ${step.route} ${verdict}.${tail}`,
          route: placesOf(rules.from, step.route),
        };
      }
      const base = {
        label: labels(taken),
        showsTruth: forward,
        caption: forward
          ? "What the kept way has needed so far"
          : "Each cell's value, and its need",
      };
      if (!step)
        return {
          ...base,
          story: forward
            ? "Going forwards, each cell keeps the way in that has needed least so far. Press Next."
            : "A cell's need is the least health on entering it that still reaches the goal. Start at the goal: press Next.",
        };
      return {
        ...base,
        ...(last && !forward ? routeScene(work.best) : {}),
        story: head + (forward ? forwardStory(step, work) : reasonFor(step, rules)) + tail,
        focus: last && work.dropped ? work.dropped : step,
        read: last ? [] : neighbours(step, rules, forward ? -1 : 1),
        memory: memoryAfter(work.steps, taken, rules),
      };
    },
  };
}
