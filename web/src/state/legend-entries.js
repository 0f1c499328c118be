// The symbols that can be put on a map: those that it has, and the others of its legend.
import { WALL } from "../library.js";
import { entriesOf, meaningOf } from "../symbols.js";

/** @type {(grid: Grid) => import("../symbols.js").Entry[]} Those on the map come first. */
export function allEntriesOf(grid) {
  const present = entriesOf(grid);
  const absent = new Map(grid.map?.entries.map((entry) => [entry.symbol, entry]));
  for (const { symbol } of present) absent.delete(symbol);
  return [
    ...present,
    ...[...absent.values()].map((entry) => ({ ...entry, meaning: meaningOf(entry), count: 0 })),
  ];
}

/**
 * What an emptied cell may become, the best first: the map's own dot, a symbol that means 0, or a
 * loss that most of the map is made of. A space cannot stand everywhere, so there may be several.
 * @type {(grid: Grid) => string[]}
 */
export function groundsOf(grid) {
  const entries = allEntriesOf(grid);
  const open = grid.cells.filter((cell) => cell !== WALL).length;
  const plain = entries.filter(({ meaning }) => /^(0|-\d+)(:again)?$/.test(meaning));
  return [
    ...plain.filter(({ symbol, count }) => symbol === "." && count),
    ...plain.filter(({ cell }) => cell === 0),
    ...plain.filter(({ count }) => 2 * count > open),
  ].map(({ symbol }) => symbol);
}
