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
    return Array.from(map.kindOf, (kind) => String.fromCodePoint(map.legend.kinds[kind].symbol));
  if (!map || !source) return [];
  const [decoder, { bytes, spans }] = [new TextDecoder(), source];
  return Array.from({ length: spans.length / 2 }, (_, i) =>
    decoder.decode(bytes.subarray(spans[2 * i], spans[2 * i + 1])),
  );
});

/** Each symbol that is on the map, the most frequent first. */
export const entriesOf = oncePerGrid((grid) => {
  const [{ map, ends, cols, cells }, symbols] = [grid, symbolsOf(grid)];
  /** @type {(places: Place[], i: number) => boolean} */
  const isAmong = (places, i) => places.some(({ row, col }) => row * cols + col === i);
  /** @param {number} i */
  function meaningAt(i) {
    if (cells[i] === WALL) return "wall";
    const parts = [
      ...(isAmong(ends.starts, i) ? ["start"] : []),
      ...(isAmong(ends.goals, i) ? ["goal"] : []),
      ...(map?.legend.kinds[map.kindOf[i]].parts ?? []),
    ];
    if (cells[i] || !parts.length) parts.unshift(`${cells[i] > 0 ? "+" : ""}${cells[i]}`);
    return parts.join(" ");
  }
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

/**
 * What an emptied cell becomes: a dot, or else the commonest symbol that is no wall, end or gain. A
 * space is the last choice, as it may be what lies outside the walls.
 * @param {Grid} grid
 */
export function groundOf(grid) {
  const plain = entriesOf(grid)
    .filter(({ meaning }) => /^[-0]/.test(meaning))
    .map(({ symbol }) => symbol);
  return plain.includes(".") ? "." : (plain.find((symbol) => symbol !== " ") ?? plain[0] ?? ".");
}

/** @type {(grid: Grid, place: Place) => string | undefined} */
export const symbolAt = (grid, { row, col }) => symbolsOf(grid)[row * grid.cols + col];

/** @param {string} symbol As a legend spells it. */
export const symbolName = (symbol) => ({ " ": "space", "\t": "tab" })[symbol] ?? symbol;
