// From a level to its grids, its rules and its answer, or to a refusal.
import {
  Refusal,
  WALL,
  adopt,
  answerScene,
  attempt,
  fromBase64,
  lists,
  read,
  solve,
} from "../library.js";
import { wholeNumber } from "../places.js";
import { remedy } from "../remedies.js";

export const RULES = ["floor", "cap", "from", "to", "directions", "repeat"];
export const READING = ["wall", "scale", "format", "decimal", "header", "index", "legend"];
const MOST_BYTES = 4 << 20;
const QUICK_EFFORT = 20000; // states: few enough to try after every key
const QUICK_CELLS = 1600; // that are not walls

/** @param {number} size */
export function checkSize(size) {
  if (size > MOST_BYTES)
    throw new Refusal({
      message:
        "the page takes up to 4 MiB; the command has no such limit: dungeon show FILE -o route.png",
    });
}

/** @param {Level} level */
function bytesOf({ text, file }) {
  if (!file) return new TextEncoder().encode(text);
  try {
    return fromBase64(file.base64);
  } catch {
    throw new Refusal({ message: "the file in this link is damaged" });
  }
}

/** @type {{inputs: unknown[], result: Reading | Refusal} | undefined} */
let lastRead;

/** @param {Level} level */
export function readingOf(level) {
  const inputs = [level.text, level.file, ...READING.map((id) => level.settings[id] ?? "")];
  if (!lastRead?.inputs.every((input, i) => input === inputs[i])) {
    const result = attempt(() => {
      const bytes = bytesOf(level);
      checkSize(bytes.length);
      return read(bytes, level.settings);
    });
    lastRead = { inputs, result };
  }
  return lastRead.result;
}

/** @type {(text: string, id: string) => number} */
function integer(text, id) {
  const number = wholeNumber(text);
  if (Number.isNaN(number))
    throw new Refusal({ message: `${remedy(id)} must be a whole number of up to 15 digits` });
  return number;
}

/** @type {(text: string | undefined, id: string, otherwise: Place[]) => Place[]} */
function places(text, id, otherwise) {
  if (!text?.trim()) return otherwise;
  const words = text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ ?, ?/g, ",")
    .split(/ ?; ?| /);
  return words.map((word) => {
    const match = /^(\d{1,9}),(\d{1,9})$/.exec(word);
    if (!match)
      throw new Refusal({
        message: `${remedy(id)} must be a row and a column, counted from 0, such as 2,1; put a space between several`,
      });
    return { row: Number(match[1]), col: Number(match[2]) };
  });
}

/** @type {(text: string, id: string, choices: string[]) => string} */
function choice(text, id, choices) {
  if (!choices.includes(text))
    throw new Refusal({ message: `${remedy(id)} must be one of ${choices.join(", ")}` });
  return text;
}

/** @type {Level["settings"]} */
const USUAL_RULES = { floor: "1", cap: "", directions: "2", repeat: "none", step: "0" };

/** @type {(reading: Reading | Refusal) => Level["settings"]} Those that an empty field leaves. */
export const standingRules = (reading) => ({
  ...USUAL_RULES,
  ...(reading instanceof Refusal ? {} : reading.rules),
});

/** @type {(grid: Grid, reading: Reading, settings: Level["settings"]) => Rules} */
function rulesOf({ ends }, reading, settings) {
  /** @param {string} id */
  const rule = (id) => settings[id]?.trim() || standingRules(reading)[id];
  return {
    floor: integer(rule("floor"), "floor"),
    cap: rule("cap") ? integer(rule("cap"), "cap") : Infinity,
    directions: Number(choice(rule("directions"), "directions", lists.directions)),
    repeat: choice(rule("repeat"), "repeat", lists.repeats),
    step: integer(rule("step"), "step"),
    starts: places(settings.from, "from", ends.starts),
    goals: places(settings.to, "to", ends.goals),
  };
}

/**
 * Before its first state a search studies the whole level, which on a large one takes a second or
 * two whatever the effort. So that is left to the worker.
 * @param {Problem} problem
 */
const isSlowToStart = ({ grid: { cells }, rules }) =>
  rules.directions > 2 &&
  cells.some((cell) => cell > 0) &&
  cells.filter((cell) => cell !== WALL).length > QUICK_CELLS;

/** @type {WeakMap<Level, Findings>} What longer searches found, which Undo must not lose. */
const searched = new WeakMap();

/** @type {(reading: Reading, level: Level) => Puzzle} */
function pose(reading, level) {
  const { grids } = reading;
  const which = Math.min(
    Math.max(wholeNumber(level.settings.which ?? "") || 0, 0),
    grids.length - 1,
  );
  const problem = { grid: grids[which], rules: rulesOf(grids[which], reading, level.settings) };
  const found = searched.get(level);
  const quickEffort = found || isSlowToStart(problem) ? 0 : QUICK_EFFORT;
  const quick = solve(problem, quickEffort);
  const [outcome, effort] = found ? [adopt(found), found.effort] : [quick, quickEffort];
  const scene = answerScene(false);
  const answer = effort ? scene : { question: scene.question, headline: "No answer yet" };
  return { ...problem, reading, which, outcome, effort, answer };
}

/** @type {{level: Level, result: Puzzle | Refusal} | undefined} */
let lastPosed;

/** @param {Level} level It becomes the one that the library's scenes are about. */
export function puzzleOf(level) {
  if (lastPosed?.level !== level) {
    const reading = readingOf(level);
    const result = reading instanceof Refusal ? reading : attempt(() => pose(reading, level));
    lastPosed = { level, result };
  }
  return lastPosed.result;
}

/** @type {(level: Level, found: Findings) => void} */
export function keepFindings(level, found) {
  searched.set(level, found);
  lastPosed = undefined;
}
