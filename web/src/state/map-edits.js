// Changes that are made on the board, to a map. They go by symbol, and never touch the legend. A
// map is never written out afresh: an edit that its text cannot hold is not made.
import { Refusal, WALL } from "../library.js";
import { cellAt, nameOf, quoted } from "../places.js";
import { symbolAt, symbolName, symbolsOf } from "../symbols.js";
import { coveredAt, covering, resizedCovered } from "./covered.js";
import { allEntriesOf, groundsOf } from "./legend-entries.js";
import { outcomeOf, readingOf } from "./puzzle.js";
import { resizedCells, resizedSettings } from "./resizing.js";
import { GridText } from "./splices.js";
import { changeLevel, state } from "./store.js";

const MISFIT = "The board cannot make that change to this map, so it is as it was. Edit its text.";
const NO_GROUND =
  "The legend has no plain ground, so the map is as it was. Give a symbol the meaning 0.";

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

/** @type {{level: Level, changes: (Place & {symbol: string})[]} | undefined} Half of a change to portals. */
let waiting;

/** @type {(grid: Grid, symbol: string | undefined) => boolean} */
const isPassage = (grid, symbol) =>
  allEntriesOf(grid).some((it) => it.symbol === symbol && /^(portal|landing)/.test(it.meaning));

/**
 * Each of these returns a complaint, which is empty if the change was made.
 * @type {(puzzle: Puzzle, changes: (Place & {symbol: string})[], gesture?: object) => string}
 */
export function setSymbols(puzzle, changes, gesture) {
  const { grid } = puzzle;
  const fresh = changes.filter((change) => symbolAt(grid, change) !== change.symbol);
  if (!fresh.length) return "";
  const takesPair = fresh.some(
    (change) => isPassage(grid, change.symbol) || isPassage(grid, symbolAt(grid, change)),
  );
  const earlier = takesPair && waiting?.level === state.level ? waiting.changes : [];
  const real = [...new Map([...earlier, ...fresh].map((it) => [nameOf(it), it])).values()];
  const text = GridText.of(grid)?.withSymbols(real);
  if (text === undefined) return MISFIT;
  const cells = [...symbolsOf(grid)];
  for (const { row, col, symbol } of real) cells[row * grid.cols + col] = symbol;
  const next = gridIn(text, puzzle);
  if (next instanceof Refusal) {
    const known = allEntriesOf(grid).map(({ symbol }) => symbol);
    const stranger = real.find(({ symbol }) => !known.includes(symbol))?.symbol;
    if (stranger === undefined) return MISFIT;
    return `${quoted(symbolName(stranger))} is no symbol of the legend, so the map is as it was. Give it a meaning there first.`;
  }
  if (!next || !isReadAs(next, grid, { ...grid, cells })) return MISFIT;
  const outcome = takesPair && outcomeOf({ ...state.level, text });
  if (outcome instanceof Refusal) {
    waiting = { level: state.level, changes: fresh };
    return `The change at ${nameOf(fresh[0])} waits for a second one. Alone, it would mean that ${outcome.message}.`;
  }
  const walls = real.filter(
    (place) => cellAt(next, place) === WALL && cellAt(grid, place) !== WALL,
  );
  const covered = covering(puzzle, walls, (place) => symbolAt(grid, place) ?? "");
  changeLevel({ text, covered }, { gesture });
  return "";
}

/** @type {(puzzle: Puzzle, place: Place) => string} A wall leaves what it covered, and all else ground. */
export function clearSymbol(puzzle, place) {
  const under = cellAt(puzzle.grid, place) === WALL ? coveredAt(puzzle, place) : undefined;
  const grounds = groundsOf(puzzle.grid);
  const symbols = typeof under === "string" ? [under, ...grounds] : grounds;
  if (!symbols.length) return NO_GROUND;
  for (const symbol of symbols) {
    const complaint = setSymbols(puzzle, [{ ...place, symbol }]);
    if (complaint !== MISFIT) return complaint;
  }
  return MISFIT;
}

/** @type {(text: string, size: Symbols) => string} A MovingAI header tells the size. */
const withHeader = (text, { rows, cols }) =>
  text.replace(/^\s*type\s[^]*?^\s*map\b/im, (header) =>
    header.replace(/(height\s+)\d+/i, `$1${rows}`).replace(/(width\s+)\d+/i, `$1${cols}`),
  );

/** @type {(puzzle: Puzzle, resizing: Resizing) => string} New cells are the map's ground. */
export function resizeMap(puzzle, resizing) {
  const { grid } = puzzle;
  const own = GridText.of(grid);
  const grounds = resizing.change > 0 ? groundsOf(grid) : [""];
  if (!grounds.length) return NO_GROUND;
  if (!own) return MISFIT;
  for (const ground of grounds) {
    const wanted = resizedCells(grid, symbolsOf(grid), resizing, ground);
    for (const body of own.withGrid(resizedCells(grid, own.tokens(), resizing, ground))) {
      const text = withHeader(body, wanted);
      if (!isReadAs(gridIn(text, puzzle), grid, wanted)) continue;
      const settings = resizedSettings(puzzle, resizing);
      changeLevel({ text, settings, covered: resizedCovered(puzzle, resizing) });
      return "";
    }
  }
  return MISFIT;
}
