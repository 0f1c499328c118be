// The symbols that can be put on a map: those that it has, and the others of its legend.
import { Refusal, WALL, attempt, read } from "../library.js";
import { entriesOf, symbolsOf } from "../symbols.js";
import { valuesInFile } from "./level-file.js";

/** @typedef {import("../symbols.js").Entry} Entry */

const MOST_NAMES = 200;
const USUAL_SYMBOLS = [".", "#", "S", "G"];

/** @param {string} entry The symbol or tile that it is about; of a range, the first. */
function symbolIn(entry) {
  const name = entry.slice(0, entry.indexOf("=", 1)).replace(/^(-?\d+)\.\..*/, "$1");
  const code = /^U\+([\da-f]{4,5})$/i.exec(name)?.[1];
  return code ? String.fromCodePoint(parseInt(code, 16)) : name.replace(/^space$/, " ");
}

/** @type {{key: string, entries: Entry[]} | undefined} */
let last;

/**
 * The library says what each means, by reading a small map that is drawn with it alone.
 * @type {(isDrawn: boolean, level: Level) => Entry[]}
 */
function legendEntries(isDrawn, { text, settings }) {
  const legend = [...valuesInFile(text, "legend"), settings.legend ?? ""].join("\n");
  const scale = settings.scale || (valuesInFile(text, "scale")[0]?.split(/\s/)[0] ?? "");
  const key = JSON.stringify([isDrawn, legend, scale]);
  if (last?.key === key) return last.entries;
  const named = legend
    .split(/\s+/)
    .filter((word) => word.includes("=", 1))
    .map(symbolIn);
  const symbols = [...new Set([...named, ...(isDrawn ? USUAL_SYMBOLS : [])])].slice(0, MOST_NAMES);
  const entries = symbols.flatMap((symbol) => {
    const sample = new TextEncoder().encode(isDrawn ? `.${symbol}#` : `[[${symbol}]]`);
    const reading = attempt(() => read(sample, { legend, scale, format: "map" }));
    const grid = reading instanceof Refusal ? undefined : reading.grids[0];
    if (!grid || grid.map?.isDrawn !== isDrawn || grid.cols !== (isDrawn ? 3 : 1)) return [];
    return entriesOf(grid).filter((entry) => entry.symbol === symbolsOf(grid)[isDrawn ? 1 : 0]);
  });
  last = { key, entries };
  return entries;
}

/** @type {(grid: Grid, level: Level) => Entry[]} Those on the map come first. */
export function allEntriesOf(grid, level) {
  if (!grid.map) return [];
  const present = entriesOf(grid);
  const absent = legendEntries(grid.map.isDrawn, level).filter(
    ({ symbol }) => !present.some((entry) => entry.symbol === symbol),
  );
  return [...present, ...absent.map((entry) => ({ ...entry, count: 0 }))];
}

/**
 * What an emptied cell may become, the best first: the map's own dot, a symbol that means 0, or a
 * loss that most of the map is made of. A space cannot stand everywhere, so there may be several.
 * @type {(grid: Grid, level: Level) => string[]}
 */
export function groundsOf(grid, level) {
  const entries = allEntriesOf(grid, level);
  const open = grid.cells.filter((cell) => cell !== WALL).length;
  const plain = entries.filter(({ meaning }) => /^(0|-\d+)( again)?$/.test(meaning));
  return [
    ...plain.filter(({ symbol, count }) => symbol === "." && count),
    ...plain.filter(({ cell }) => cell === 0),
    ...plain.filter(({ count }) => 2 * count > open),
  ].map(({ symbol }) => symbol);
}
