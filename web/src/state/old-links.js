// A link from before release 2.0 gives the answer that it gave, though some defaults have changed.
import { gridText, numbersOf } from "../grids.js";
import { Refusal, attempt, read } from "../library.js";
import { isLevelFile } from "./level-file.js";
import { bytesOf, outcomeOf, readingOf } from "./puzzle.js";

/** @type {Record<string, Record<string, string>>} Such a link gave these choices by number. */
const CHOICES = {
  header: { 1: "yes", 2: "no" },
  index: { 1: "yes", 2: "no" },
  decimal: { 1: "comma", 2: "point" },
};

/** @param {Level} level All that its answer rests on, or nothing if it is refused. */
function essenceOf(level) {
  const [outcome, reading] = [outcomeOf(level), readingOf(level)];
  if (outcome instanceof Refusal || reading instanceof Refusal) return undefined;
  const grids = reading.grids.map(({ cols, cells, ends }) => [cols, [...cells], ends]);
  return JSON.stringify([
    grids,
    outcome.starts,
    outcome.goals,
    outcome.directions,
    outcome.fullEffort,
  ]);
}

/** @type {(level: Level) => Level} A level file of version 1 is read with the old defaults. */
function asVersion1(level) {
  const tiles = level.file && attempt(() => read(bytesOf(level), {}));
  const text =
    !tiles || tiles instanceof Refusal
      ? level.text
      : tiles.grids.map(numbersOf).map(gridText).join("\n");
  return { text: `dungeon level 1\nmap\n${text}`, settings: level.settings };
}

/** @type {(stored: Level) => Level} It changes no more than it must. */
export function migrated(stored) {
  const settings = Object.fromEntries(
    Object.entries(stored.settings).map(([id, value]) => [id, CHOICES[id]?.[value] ?? value]),
  );
  const level = { ...stored, settings };
  const faithful = asVersion1(level);
  const wanted = isLevelFile(level.text) ? undefined : essenceOf(faithful);
  if (!wanted) return level;
  const withDirections = { ...level, settings: { directions: "2", ...settings } };
  return [level, withDirections].find((it) => essenceOf(it) === wanted) ?? faithful;
}
