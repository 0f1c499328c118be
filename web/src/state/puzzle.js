// From a level to its grids, its rules and its answer, or to a refusal.
import {
  Refusal,
  WALL,
  adopt,
  answerScene,
  attempt,
  fromBase64,
  lists,
  pose,
  read,
  solve,
} from "../library.js";
import { wholeNumber } from "../places.js";

const MOST_BYTES = 4 << 20;
const QUICK_EFFORT = 20000; // states: few enough to try after every key
const QUICK_CELLS = 1600; // that are not walls

/** @param {number} size */
export function checkSize(size) {
  if (size > MOST_BYTES)
    throw new Refusal(
      "the page takes up to 4 MiB; the command has no such limit: dungeon show FILE -o route.png",
    );
}

/** @type {(settings: Level["settings"], isForReading: boolean) => Level["settings"]} Or else the rules. */
export const partOf = (settings, isForReading) =>
  Object.fromEntries(
    Object.entries(settings).filter(
      ([id, value]) => value.trim() && lists.settings[id]?.isForReading === isForReading,
    ),
  );

/** @type {() => Level["settings"]} Those of the fields, or else of the level file. */
export const inForce = () => ({
  ...puzzle.reading.file,
  ...partOf(puzzle.problem.settings, true),
  ...partOf(puzzle.problem.settings, false),
});

/** @param {Level} level */
export function bytesOf({ text, file }) {
  if (!file) return new TextEncoder().encode(text);
  try {
    return fromBase64(file.base64);
  } catch {
    throw new Refusal("the file in this link is damaged");
  }
}

/** @type {{inputs: unknown[], result: Reading | Refusal} | undefined} */
let lastRead;

/** @param {Level} level */
export function readingOf(level) {
  const settings = partOf(level.settings, true);
  const inputs = [level.text, level.file, JSON.stringify(settings)];
  if (!lastRead?.inputs.every((input, i) => input === inputs[i])) {
    const result = attempt(() => {
      const bytes = bytesOf(level);
      checkSize(bytes.length);
      return read(bytes, settings);
    });
    lastRead = { inputs, result };
  }
  return lastRead.result;
}

/**
 * Before its first state a search studies the whole level, which on a large one takes a second or
 * two whatever the effort. So that is left to the worker.
 * @type {(grid: Grid, outcome: Outcome) => boolean}
 */
const isSlowToStart = ({ cells, map }, { directions }) =>
  directions > 2 &&
  (cells.some((cell) => cell > 0) ||
    Boolean(map?.kinds.some(({ parts }) => !/^(again)?$/.test(parts)))) &&
  cells.filter((cell) => cell !== WALL).length > QUICK_CELLS;

/** @type {WeakMap<Level, {bytes: Uint8Array, effort: number}>} What longer searches found, which Undo must not lose. */
const searched = new WeakMap();

/** @type {(reading: Reading, level: Level) => Problem} */
function problemOf({ grids }, level) {
  const which = Math.max(wholeNumber(level.settings.which ?? "") || 0, 0);
  return {
    bytes: bytesOf(level),
    settings: level.settings,
    which: Math.min(which, grids.length - 1),
  };
}

/** @type {(reading: Reading, level: Level) => Puzzle} */
function solveQuickly(reading, level) {
  const problem = problemOf(reading, level);
  const [posed, grid, found] = [pose(problem), reading.grids[problem.which], searched.get(level)];
  const quickEffort = isSlowToStart(grid, posed) ? 0 : Math.min(QUICK_EFFORT, posed.fullEffort);
  const effort = found?.effort ?? quickEffort;
  const outcome = found ? adopt(found.bytes) : effort ? solve(effort) : posed;
  const scene = answerScene(false);
  const answer = effort ? scene : { question: scene.question, headline: "No answer yet" };
  return { problem, grid, reading, which: problem.which, outcome, effort, answer };
}

/** @type {Puzzle} The one on the board. While its level is refused, there is no board. */
export let puzzle;

/** @type {{level: Level, result: Puzzle | Refusal} | undefined} */
let lastPosed;

/** @param {Level} level It becomes the one that the library's scenes are about. */
export function puzzleOf(level) {
  if (lastPosed?.level !== level) {
    const reading = readingOf(level);
    const result =
      reading instanceof Refusal ? reading : attempt(() => solveQuickly(reading, level));
    lastPosed = { level, result };
    if (!(result instanceof Refusal)) puzzle = result;
  }
  return lastPosed.result;
}

/** @type {(level: Level) => Outcome | Refusal} Of any level, without solving it. */
export function outcomeOf(level) {
  const reading = readingOf(level);
  lastPosed = undefined;
  return reading instanceof Refusal ? reading : attempt(() => pose(problemOf(reading, level)));
}

/** @type {(level: Level, bytes: Uint8Array, effort: number) => void} */
export function keepFindings(level, bytes, effort) {
  searched.set(level, { bytes, effort });
  lastPosed = undefined;
}
