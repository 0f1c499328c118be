// A map's symbols, and what the library took each for. In a table of tiles they are numbers.
import { WALL } from "./library.js";

/** @typedef {{symbol: string, cell: number, meaning: string, count: number}} Entry */

/** @type {<T>(work: (grid: Grid) => T) => (grid: Grid) => T} */
function oncePerGrid(work) {
  const results = new WeakMap();
  return (grid) => {
    if (!results.has(grid)) results.set(grid, work(grid));
    return results.get(grid);
  };
}

/** @param {Grid} grid Each cell as it is written. One that a short line lacks is a space. */
export const tokensOf = ({ spans = new Uint32Array(), piece }) =>
  Array.from({ length: spans.length / 2 }, (_, i) => piece(spans[2 * i], spans[2 * i + 1]) || " ");

/** One for each cell. There are none unless it is a map, and the place of each is known. */
export const symbolsOf = oncePerGrid((grid) => {
  const { map, isDrawn } = grid;
  if (!map) return [];
  return isDrawn
    ? Array.from(map.kindOf, (kind) => String.fromCodePoint(map.kinds[kind].symbol))
    : tokensOf(grid);
});

/** @param {Omit<LegendEntry, "symbol">} entry As a legend spells it. */
function meaningOf({ cell, isStart, isGoal, parts }) {
  const rest = [isStart && "start", isGoal && "goal", parts].filter(Boolean);
  if (cell === WALL) return "wall";
  return (cell || !rest.length ? [`${cell > 0 ? "+" : ""}${cell}`, ...rest] : rest).join(":");
}

/** Each symbol that is on the map, the most frequent first. */
export const entriesOf = oncePerGrid((grid) => {
  const [{ map, ends, cols, cells }, symbols] = [grid, symbolsOf(grid)];
  /** @param {Place[]} places A level file may place an end on any cell, which marks no symbol. */
  function symbolsOnlyAt(places) {
    const indexes = new Set(places.map(({ row, col }) => row * cols + col));
    const elsewhere = new Set(symbols.filter((_, i) => !indexes.has(i)));
    return new Set([...indexes].map((i) => symbols[i]).filter((symbol) => !elsewhere.has(symbol)));
  }
  const [starts, goals] = [ends.starts, ends.goals].map(symbolsOnlyAt);
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  symbols.forEach((symbol, i) => {
    const known = entries.get(symbol);
    if (known) return known.count++;
    const [cell, parts] = [cells[i], map?.kinds[map.kindOf[i]].parts ?? ""];
    const meaning = meaningOf({
      cell,
      isStart: starts.has(symbol),
      isGoal: goals.has(symbol),
      parts,
    });
    entries.set(symbol, { symbol, cell, meaning, count: 1 });
  });
  return [...entries.values()].sort((a, b) => b.count - a.count);
});

/** @type {(grid: Grid) => Entry[]} Those on the map, and then the others of its legend. */
export function allEntriesOf(grid) {
  const present = entriesOf(grid);
  const absent = new Map(grid.map?.entries.map((entry) => [entry.symbol, entry]));
  for (const { symbol } of present) absent.delete(symbol);
  return [
    ...present,
    ...[...absent.values()].map((entry) => ({ ...entry, meaning: meaningOf(entry), count: 0 })),
  ];
}

/** @type {(grid: Grid, place: Place) => string | undefined} */
export const symbolAt = (grid, { row, col }) => symbolsOf(grid)[row * grid.cols + col];

/** @param {string} symbol As a legend spells it. */
export const symbolName = (symbol) => ({ " ": "space", "\t": "tab" })[symbol] ?? symbol;
