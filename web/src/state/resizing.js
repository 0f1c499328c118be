// What becomes of the cells and the ends when a row or column is added or removed.
import { nameOf } from "../places.js";

/** @type {(grid: Grid, resizing: Resizing) => Place} The count of rows and of columns. */
function sizeAfter({ rows, cols }, { axis, change }) {
  const size = { row: rows, col: cols };
  size[axis] += change;
  return size;
}

/**
 * @template T
 * @param {Grid} grid
 * @param {ArrayLike<T>} old One for each cell of the grid.
 * @param {Resizing} resizing
 * @param {T} filler
 */
export function resizedCells(grid, old, resizing, filler) {
  const { axis, at, change } = resizing;
  const { row: rows, col: cols } = sizeAfter(grid, resizing);
  const cells = Array.from({ length: rows * cols }, (_, i) => {
    const source = { row: Math.floor(i / cols), col: i % cols };
    if (change > 0 && source[axis] === at + 1) return filler;
    if (source[axis] >= (change > 0 ? at + 1 : at)) source[axis] -= change;
    return old[source.row * grid.cols + source.col];
  });
  return { rows, cols, cells };
}

/**
 * Ends that were placed move with their cells.
 * @type {(puzzle: Puzzle, resizing: Resizing) => Level["settings"]}
 */
export function resizedSettings({ grid, outcome, reading, problem: { settings } }, resizing) {
  const { axis, at, change } = resizing;
  const last = sizeAfter(grid, resizing)[axis] - 1;
  /** @param {Place} end */
  const moved = (end) =>
    nameOf({ ...end, [axis]: Math.min(end[axis] + (end[axis] > at ? change : 0), last) });
  /** @param {string} id */
  const isPlaced = (id) => Boolean(settings[id]?.trim() || reading.file[id]);
  return {
    ...settings,
    ...(isPlaced("from") && { from: outcome.starts.map(moved).join(" ") }),
    ...(isPlaced("to") && { to: outcome.goals.map(moved).join(" ") || "none" }),
  };
}
