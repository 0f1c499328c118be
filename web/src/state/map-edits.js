// Changes that are made on the board, to a map. They go by symbol, and never touch the legend. A
// map is never written out afresh: an edit that its text cannot hold is not made.
import { Refusal } from "../library.js";
import { quoted } from "../places.js";
import { groundOf, symbolAt, symbolName, symbolsOf } from "../symbols.js";
import { readingOf } from "./puzzle.js";
import { resizedCells, resizedSettings } from "./resizing.js";
import { GridText } from "./splices.js";
import { changeLevel, state } from "./store.js";

const MISFIT = "The board cannot make that change to this map, so it is as it was. Edit its text.";

/** @typedef {{rows: number, cols: number, cells: string[]}} Symbols */

/** @type {(text: string, puzzle: Puzzle) => Grid | Refusal | undefined} Its grid, in another text. */
function gridIn(text, { reading, which }) {
  const next = readingOf({ ...state.level, text });
  if (next instanceof Refusal) return next;
  return next.grids.length === reading.grids.length ? next.grids[which] : undefined;
}

/** @type {(grid: Grid | Refusal | undefined, old: Grid, wanted: Symbols) => boolean} */
function isReadAs(grid, old, { rows, cols, cells }) {
  if (!grid || grid instanceof Refusal || grid.map?.isDrawn !== old.map?.isDrawn) return false;
  const symbols = symbolsOf(grid);
  return grid.rows === rows && grid.cols === cols && cells.every((cell, i) => cell === symbols[i]);
}

/**
 * Each of these returns a complaint, which is empty if the change was made.
 * @type {(puzzle: Puzzle, places: Place[], symbol: string, gesture?: object) => string}
 */
export function setSymbols(puzzle, places, symbol, gesture) {
  const { grid } = puzzle;
  const real = places.filter((place) => symbolAt(grid, place) !== symbol);
  if (!real.length) return "";
  const text = GridText.of(grid)?.withSymbol(real, symbol);
  if (text === undefined) return MISFIT;
  const cells = [...symbolsOf(grid)];
  for (const { row, col } of real) cells[row * grid.cols + col] = symbol;
  const next = gridIn(text, puzzle);
  if (next instanceof Refusal && !symbolsOf(grid).includes(symbol))
    return `${quoted(symbolName(symbol))} is no symbol of the legend, so the map is as it was. Give it a meaning there first.`;
  if (!isReadAs(next, grid, { ...grid, cells })) return MISFIT;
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
  const { grid } = puzzle;
  const padded = gridIn(GridText.of(grid)?.padded() ?? "", puzzle);
  if (!padded || padded instanceof Refusal) return MISFIT;
  const wanted = resizedCells(grid, symbolsOf(grid), resizing, groundOf(grid));
  const settings = resizedSettings(puzzle, state.level.settings, resizing);
  const texts = GridText.of(padded)?.resized(resizing, groundOf(grid));
  for (const body of texts ?? []) {
    const text = withHeader(body, wanted);
    if (!isReadAs(gridIn(text, puzzle), grid, wanted)) continue;
    changeLevel({ text, settings });
    return "";
  }
  return MISFIT;
}
