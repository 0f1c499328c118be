// The page's state is one value. This file alone replaces it, and keeps the ones before it.

const MOST_UNDOS = 200;
const TYPING_PAUSE = 1000; // ms: keys that come sooner than this are undone together

/** @type {Progress} */
export const NO_PROGRESS = {
  step: 0,
  quiz: { firstTries: [] },
  walk: { health: "", moves: [] },
  stage: undefined,
  showsSoftLock: false,
};

/** @type {State} */
export let state;
/** @type {{past: State[], future: State[]}} */
const timeline = { past: [], future: [] };
/** @type {{gesture?: string | object, time: number, result?: State}} The last change of the level. */
let last = { time: 0 };
/** @type {() => void} */
let listener;

/** @type {(first: State, onChange: typeof listener) => void} */
export function begin(first, onChange) {
  [state, listener] = [first, onChange];
}

/** @param {Partial<State>} [patch] A change of mode or progress, which is no step to undo. */
export function update(patch) {
  state = { ...state, ...patch };
  listener();
}

/**
 * A step that can be undone.
 * @param {State} next
 * @param {string | object} [gesture] Changes in a row with one gesture are one step. It is the
 *   name of a field while it is typed in, or any object for a drag.
 */
export function commit(next, gesture) {
  const paused = typeof gesture === "string" && Date.now() - last.time > TYPING_PAUSE;
  if (!gesture || gesture !== last.gesture || paused)
    timeline.past = [...timeline.past.slice(1 - MOST_UNDOS), state];
  [timeline.future, last, state] = [[], { gesture, time: Date.now(), result: next }, next];
  listener();
}

/**
 * @param {Partial<Level>} patch
 * @param {{gesture?: string | object, notice?: string}} [how]
 */
export function changeLevel(patch, { gesture, notice } = {}) {
  const level = { ...state.level, example: undefined, ...patch };
  const goesOn = gesture && gesture === last.gesture;
  commit(
    { ...state, ...NO_PROGRESS, level, notice: notice ?? (goesOn ? state.notice : undefined) },
    gesture,
  );
}

/** @type {(patch: Record<string, string>, gesture?: string) => void} */
export const changeSettings = (patch, gesture) =>
  changeLevel({ settings: { ...state.level.settings, ...patch } }, { gesture });

/** Whether the user has changed no tab, given no answer and made no move since the level last changed. */
export const isLevelLatest = () =>
  /** @type {const} */ (["mode", "quiz", "walk"]).every(
    (part) => state[part] === last.result?.[part],
  );

/** @param {"past" | "future"} where */
export const canTravel = (where) => timeline[where].length > 0;

/** @param {"past" | "future"} where The first is undo, and the second redo. */
export function travel(where) {
  const next = timeline[where].pop();
  if (!next) return;
  timeline[where === "past" ? "future" : "past"].push(state);
  [state, last] = [next, { time: 0, result: next }];
  listener();
}
