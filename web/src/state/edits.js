// Changes that are made on the board, to a grid of numbers. Each ends as a change of the level's text.
import { gridText, isSameGrid } from "../grids.js";
import { Refusal, WALL } from "../library.js";
import { cellAt, nameOf } from "../places.js";
import { READING, readingOf } from "./puzzle.js";
import { resizedCells, resizedSettings } from "./resizing.js";
import { GridText } from "./splices.js";
import { changeLevel, state } from "./store.js";

const REWRITTEN =
  "That change does not fit the way the grid was written, so it is now written out in brackets. Undo brings back the original.";

/** @type {(level: Level, grids: Cells[]) => boolean} */
function readsAs(level, grids) {
  const reading = readingOf(level);
  return (
    !(reading instanceof Refusal) &&
    reading.grids.length === grids.length &&
    reading.grids.every((grid, i) => isSameGrid(grid, grids[i]))
  );
}

/**
 * The last resort: every grid in brackets, under the old text's comments if those do no harm.
 * @type {(grids: Cells[], settings: Level["settings"]) => Level}
 */
function rewritten(grids, settings) {
  const kept = Object.entries(settings).filter(([id, value]) => value && !READING.includes(id));
  const bare = {
    text: grids.map(gridText).join("\n\n"),
    file: undefined,
    settings: Object.fromEntries(kept),
  };
  const comments = state.level.text.match(/(#|\/\/) .*\p{L}{2}.*/gu) ?? [];
  const commented = { ...bare, text: [...comments, bare.text].join("\n") };
  return readsAs(commented, grids) ? commented : bare;
}

/**
 * Takes the first text that the library reads as the wanted grid, with the others unchanged.
 * @param {Puzzle} puzzle
 * @param {Cells} wanted
 * @param {Iterable<string> | undefined} texts
 * @param {Partial<Level>} patch
 * @param {object} [gesture]
 */
function replaceGrid(puzzle, wanted, texts, patch, gesture) {
  const grids = puzzle.reading.grids.map((grid, i) => (i === puzzle.which ? wanted : grid));
  const level = { ...state.level, ...patch };
  for (const text of texts ?? [])
    if (readsAs({ ...level, text }, grids)) return changeLevel({ ...patch, text }, { gesture });
  const filled = Object.entries(level.settings).filter(([, value]) => value);
  changeLevel(
    { ...patch, ...rewritten(grids, { ...puzzle.reading.rules, ...Object.fromEntries(filled) }) },
    {
      gesture,
      notice: REWRITTEN + (level.settings.scale ? " Its cells are the scaled ones." : ""),
    },
  );
}

/** @type {(puzzle: Puzzle, place: Place) => string} */
const coverKey = ({ which }, place) => `${which}:${nameOf(place)}`;

/** @type {(puzzle: Puzzle, changes: (Place & {cell: number})[], gesture?: object) => void} */
export function setCells(puzzle, changes, gesture) {
  const { grid } = puzzle;
  const real = changes.filter((change) => change.cell !== cellAt(grid, change));
  const [cells, covered] = [grid.cells.slice(), { ...state.level.covered }];
  if (!real.length) return;
  for (const change of real) {
    if (change.cell === WALL) covered[coverKey(puzzle, change)] = cellAt(grid, change);
    cells[change.row * grid.cols + change.col] = change.cell;
  }
  const texts = GridText.of(grid)?.withCells(real, state.level.settings);
  replaceGrid(puzzle, { ...grid, cells }, texts, { covered }, gesture);
}

/**
 * A wall that is taken away leaves what it covered, or 0.
 * @type {(puzzle: Puzzle, places: Place[], wall: boolean, gesture?: object) => void}
 */
export function setWalls(puzzle, places, wall, gesture) {
  const changes = places
    .filter((place) => wall !== (cellAt(puzzle.grid, place) === WALL))
    .map((place) => ({
      ...place,
      cell: wall ? WALL : (state.level.covered?.[coverKey(puzzle, place)] ?? 0),
    }));
  setCells(puzzle, changes, gesture);
}

/** @type {(puzzle: Puzzle, resizing: Resizing) => void} New cells are zeros. */
export function resize(puzzle, resizing) {
  const { axis, at, change } = resizing;
  const { rows, cols, cells } = resizedCells(puzzle.grid, puzzle.grid.cells, resizing, 0);
  const wanted = { rows, cols, cells: Int32Array.from(cells) };
  const settings = resizedSettings(puzzle, state.level.settings, resizing);
  const texts = GridText.of(puzzle.grid)?.resized(resizing, "0");
  /** @type {Record<string, number>} What walls cover moves with them. */
  const covered = {};
  for (const [key, cell] of Object.entries(state.level.covered ?? {})) {
    const [which, row, col] = key.split(/[:,]/).map(Number);
    const place = { row, col };
    if (which !== puzzle.which) covered[key] = cell;
    else if (change > 0 || place[axis] !== at)
      covered[
        coverKey(puzzle, { ...place, [axis]: place[axis] + (place[axis] > at ? change : 0) })
      ] = cell;
  }
  replaceGrid(puzzle, wanted, texts, { settings, covered });
}
