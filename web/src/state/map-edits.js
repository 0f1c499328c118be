// Changes that are made on the board, to a map. They go by symbol, and never touch the legend. A
// map is never written out afresh: an edit that its text cannot hold is not made.
import { Refusal } from "../library.js";
import { groundOf, symbolAt, symbolName, symbolsOf } from "../symbols.js";
import { readingOf } from "./puzzle.js";
import { resizedCells, resizedSettings } from "./resizing.js";
import { GridText } from "./splices.js";
import { changeLevel, state } from "./store.js";

const MISFIT = "The board cannot make that change to this map, so it is as it was. Edit its text.";

/** @typedef {{rows: number, cols: number, cells: string[]}} Symbols */

/** @type {(reading: Reading | Refusal, old: Reading, wanted: Symbols) => boolean} */
function isReadAs(reading, old, { rows, cols, cells }) {
  if (reading instanceof Refusal || !reading.map?.characters !== !old.map?.characters) return false;
  const [[grid], symbols] = [reading.grids, symbolsOf(reading)];
  return grid.rows === rows && grid.cols === cols && cells.every((cell, i) => cell === symbols[i]);
}

/**
 * Each of these returns a complaint, which is empty if the change was made.
 * @type {(puzzle: Puzzle, places: Place[], symbol: string, gesture?: object) => string}
 */
export function setSymbols(puzzle, places, symbol, gesture) {
  const { reading, grid } = puzzle;
  const real = places.filter((place) => symbolAt(puzzle, place) !== symbol);
  if (!real.length) return "";
  const text = GridText.of(puzzle)?.withSymbol(real, symbol);
  if (text === undefined) return MISFIT;
  const cells = [...symbolsOf(reading)];
  for (const { row, col } of real) cells[row * grid.cols + col] = symbol;
  const next = readingOf({ ...state.level, text });
  if (next instanceof Refusal && !symbolsOf(reading).includes(symbol))
    return `“${symbolName(symbol)}” is no symbol of the legend, so the map is as it was. Give it a meaning there first.`;
  if (!isReadAs(next, reading, { ...grid, cells })) return MISFIT;
  changeLevel({ text }, { gesture });
  return "";
}

/** @type {(text: string, size: Symbols) => string} A MovingAI header tells the size. */
const withHeader = (text, { rows, cols }) =>
  text.replace(/^\s*type\s[^]*?^\s*map\b/im, (header) =>
    header.replace(/(height\s+)\d+/i, `$1${rows}`).replace(/(width\s+)\d+/i, `$1${cols}`),
  );

/** @type {(puzzle: Puzzle, resizing: Resizing) => string} New cells are the map's ground. */
export function resizeMap(puzzle, resizing) {
  const { reading, grid } = puzzle;
  const padded = readingOf({ ...state.level, text: GridText.of(puzzle)?.padded() ?? "" });
  if (!reading.spans || padded instanceof Refusal) return MISFIT;
  const wanted = resizedCells(grid, symbolsOf(reading), resizing, groundOf(reading));
  const settings = resizedSettings(puzzle, state.level.settings, resizing);
  const texts = GridText.of({ ...puzzle, reading: padded })?.resized(resizing, groundOf(reading));
  for (const body of texts ?? []) {
    const text = withHeader(body, wanted);
    if (!isReadAs(readingOf({ ...state.level, text }), reading, wanted)) continue;
    changeLevel({ text, settings });
    return "";
  }
  return MISFIT;
}
