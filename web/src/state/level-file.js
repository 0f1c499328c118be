// Writes a level as a level file, which keeps its legend and rules. The library reads those.
import { levelFile, lists } from "../library.js";

/** @param {string} text Where its line `map` begins, or -1 if it is no level file. */
const endOfHead = (text) =>
  /^\s*dungeon\s+level\b/i.test(text) ? text.search(/^[ \t]*map\b/im) : -1;

/** @param {string} text */
export const isLevelFile = (text) => endOfHead(text) >= 0;

/** @param {string} line The id of the field that it stands for. */
const idOf = (line) => line.trim().split(/\s/)[0].toLowerCase().replace(/^no-/, "");

/**
 * The user's own text is kept, with a line for each field, unless it is not just this one grid.
 * @type {(level: Level, puzzle: Puzzle) => string}
 */
export function levelFileOf({ text, file, settings }, { reading }) {
  if (file || reading.grids.length > 1) return levelFile();
  const whole = isLevelFile(text) ? text : `dungeon level 2\nmap\n${text}`;
  const head = whole.slice(0, endOfHead(whole)).split("\n").slice(0, -1);
  const filled = Object.keys(lists.settings).filter((id) => settings[id]?.trim());
  const kept = head.filter((line) => idOf(line) === "legend" || !filled.includes(idOf(line)));
  const added = filled
    .flatMap((id) => settings[id].split("\n").map((value) => `${id} ${value.trim()}`))
    .filter((line) => line !== "legend " && !kept.includes(line));
  return [...kept, ...added, whole.slice(endOfHead(whole)).replace(/\n?$/, "\n")].join("\n");
}
