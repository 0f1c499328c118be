// Puts another level in the place of the one that is there.
import { Refusal } from "../library.js";
import { entriesOf } from "../symbols.js";
import { isLevelFile } from "./level-file.js";
import { partOf, readingOf } from "./puzzle.js";
import { NO_PROGRESS, commit, state } from "./store.js";

/** @param {Level} level */
const isRefused = (level) => readingOf(level) instanceof Refusal;

/**
 * @param {Level} level
 * @param {string} name As a sentence begins.
 * @param {Partial<State>} [rest]
 */
export function openLevel(level, name, rest) {
  const reading = readingOf(level);
  const isOpen = !(reading instanceof Refusal) || reading.lacking.length;
  const aside = level.spareLegend ? " Your legend is set aside until the next map." : "";
  commit({
    ...state,
    ...NO_PROGRESS,
    ...rest,
    level,
    origin: Math.random(),
    notice: `${name} ${isOpen ? "is open" : "could not be read"}.${aside} Undo brings back what was here.`,
  });
}

/** @param {Level} level What the symbols of its grids mean, or nothing if it is refused. */
function meaningsIn(level) {
  const reading = readingOf(level);
  return reading instanceof Refusal ? undefined : JSON.stringify(reading.grids.map(entriesOf));
}

/** @type {(content: Omit<Level, "settings">, legend: string) => Level} The user's legend may add to it, but not change it. */
function levelFileWith(content, legend) {
  const alone = { ...content, settings: {} };
  const both = { ...content, settings: { legend } };
  const own = meaningsIn(alone);
  return !own || own === meaningsIn(both) ? both : { ...alone, spareLegend: legend };
}

/**
 * The user's rules, legend and wall value stay, so that they serve many grids. The ends belonged to
 * the last grid, and so did the ways of reading it, unless the next cannot be read without them.
 * A level file brings its own rules.
 * @type {(content: Omit<Level, "settings">, name: string) => void}
 */
export function openInput(content, name) {
  const { example, spareLegend = "" } = state.level;
  const old = example ? {} : state.level.settings;
  const legend = old.legend || spareLegend;
  if (isLevelFile(content.text)) return openLevel(levelFileWith(content, legend), name);
  const rules = { ...partOf(old, false), from: "", to: "", name: "", legend };
  const scale = legend ? (old.scale ?? "") : ""; // which is for the legend's values
  const plain = { ...content, settings: { ...rules, wall: old.wall ?? "", scale } };
  const asBefore = { ...content, settings: { ...partOf(old, true), ...rules } };
  openLevel(isRefused(plain) && !isRefused(asBefore) ? asBefore : plain, name);
}

/** @param {string} text For a lesson: only the floor and the cap stay. */
export function openUnderSameLimits(text) {
  const reading = readingOf(state.level);
  const file = reading instanceof Refusal ? {} : reading.file;
  const { floor = "", cap = "" } = { ...file, ...partOf(state.level.settings, false) };
  openLevel({ text, settings: { floor, cap } }, "A new grid");
}
