// Puts another level in the place of the one that is there.
import { Refusal } from "../library.js";
import { splitLevelFile } from "./level-file.js";
import { readingOf } from "./puzzle.js";
import { NO_PROGRESS, commit, state } from "./store.js";

/**
 * @param {Level} level
 * @param {string} name As a sentence begins.
 * @param {Partial<State>} [rest]
 */
export function openLevel(level, name, rest) {
  const outcome = readingOf(level) instanceof Refusal ? "could not be read" : "is open";
  commit({
    ...state,
    ...NO_PROGRESS,
    ...rest,
    level: { ...level, settings: { ...level.settings, which: "" } }, // from its first grid
    origin: Math.random(),
    notice: `${name} ${outcome}. Undo brings back what was here.`,
  });
}

/**
 * The user's own settings stay, so that one legend serves many maps. A level file brings its own.
 * @type {(content: Pick<Level, "text" | "file">, name: string) => void}
 */
export function openInput(content, name) {
  const { example, settings } = state.level;
  openLevel(
    { ...content, settings: example || splitLevelFile(content.text) ? {} : settings },
    name,
  );
}

/** @type {(text: string, rules: Rules) => void} For a lesson: only the floor and the cap stay. */
export function openUnderSameLimits(text, { floor, cap }) {
  const settings = {
    floor: floor === 1 ? "" : String(floor),
    cap: cap < Infinity ? String(cap) : "",
  };
  openLevel({ text, settings }, "A new grid");
}
