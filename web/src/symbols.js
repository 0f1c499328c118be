// A map's symbols, and what the library took each for. In a table of tiles they are numbers.
import { WALL } from "./library.js";

/** @typedef {{symbol: string, cell: number, meaning: string, count: number}} Entry */

/** @type {<T>(work: (reading: Reading) => T) => (reading: Reading) => T} */
function oncePerReading(work) {
  const results = new WeakMap();
  return (reading) => {
    if (!results.has(reading)) results.set(reading, work(reading));
    return results.get(reading);
  };
}

/** One for each cell. There are none unless it is a map, and the place of each is known. */
export const symbolsOf = oncePerReading(({ map, spans, bytes }) => {
  if (map?.characters) return Array.from(map.characters, (code) => String.fromCodePoint(code));
  if (!map || !spans) return [];
  const decoder = new TextDecoder();
  return Array.from({ length: spans.length / 2 }, (_, i) =>
    decoder.decode(bytes.subarray(spans[2 * i], spans[2 * i + 1])),
  );
});

/** Each symbol that is on the map, the most frequent first. */
export const entriesOf = oncePerReading((reading) => {
  const [{ map, grids }, symbols] = [reading, symbolsOf(reading)];
  const [{ cols, cells }] = grids;
  /** @type {(ends: Place[] | undefined, i: number) => boolean} */
  const isAmong = (ends = [], i) => ends.some(({ row, col }) => row * cols + col === i);
  /** @param {number} i */
  function meaningAt(i) {
    if (cells[i] === WALL) return "wall";
    if (isAmong(map?.starts, i)) return "start";
    if (isAmong(map?.goals, i)) return "goal";
    return `${cells[i] > 0 ? "+" : ""}${cells[i]}${map?.again?.[i] ? " again" : ""}`;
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
 * @param {Reading} reading
 */
export function groundOf(reading) {
  const plain = entriesOf(reading)
    .filter(({ meaning }) => /^[-0]/.test(meaning))
    .map(({ symbol }) => symbol);
  return plain.includes(".") ? "." : (plain.find((symbol) => symbol !== " ") ?? plain[0] ?? ".");
}

/** @type {(puzzle: Puzzle, place: Place) => string | undefined} */
export const symbolAt = ({ reading, grid }, { row, col }) =>
  symbolsOf(reading)[row * grid.cols + col];

/** @param {string} symbol As a legend spells it. */
export const symbolName = (symbol) => ({ " ": "space", "\t": "tab" })[symbol] ?? symbol;
