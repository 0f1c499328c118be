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

/** One for each cell. There are none unless it is a map, and the place of each is known. */
export const symbolsOf = oncePerGrid(({ map, source }) => {
  if (map?.isDrawn)
    return Array.from(map.kindOf, (kind) => String.fromCodePoint(map.kinds[kind].symbol));
  if (!map || !source) return [];
  const [decoder, { bytes, spans }] = [new TextDecoder(), source];
  return Array.from({ length: spans.length / 2 }, (_, i) =>
    decoder.decode(bytes.subarray(spans[2 * i], spans[2 * i + 1])),
  );
});

/** @param {Omit<LegendEntry, "symbol">} entry As a legend spells it. */
export function meaningOf({ cell, isStart, isGoal, parts }) {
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
  /** @param {number} i */
  const meaningAt = (i) =>
    meaningOf({
      cell: cells[i],
      isStart: starts.has(symbols[i]),
      isGoal: goals.has(symbols[i]),
      parts: map?.kinds[map.kindOf[i]].parts ?? "",
    });
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  symbols.forEach((symbol, i) => {
    const entry = entries.get(symbol) ?? {
      symbol,
      cell: cells[i],
      meaning: meaningAt(i),
      count: 0,
    };
    entry.count++;
    entries.set(symbol, entry);
  });
  return [...entries.values()].sort((a, b) => b.count - a.count);
});

/** @type {(grid: Grid, place: Place) => string | undefined} */
export const symbolAt = (grid, { row, col }) => symbolsOf(grid)[row * grid.cols + col];

/** @param {string} symbol As a legend spells it. */
export const symbolName = (symbol) => ({ " ": "space", "\t": "tab" })[symbol] ?? symbol;
