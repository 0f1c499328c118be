// What is the same in edits of numbers and of maps: where the cells go, and what moves with them.
import { Refusal } from "../library.js";
import { isIn, nameOf } from "../places.js";
import { puzzle } from "../state/puzzle.js";
import { state } from "../state/store.js";

/** @type {<T>(corner: Place, rows: T[][]) => Change<T>[]} Refuses if they do not fit. */
export function laidOut(corner, rows) {
  const laid = rows.flatMap((cells, r) =>
    cells.map((cell, c) => ({ row: corner.row + r, col: corner.col + c, cell })),
  );
  if (laid.every((place) => isIn(puzzle.grid, place))) return laid;
  throw new Refusal(
    `What was pasted does not fit from cell ${nameOf(corner)} on, so nothing has changed. To open it as a new level, press Escape and paste again.`,
  );
}

/** @type {<T>(rowsOf: (grid: Grid) => T[][], changes: Change<T>[]) => T[][][]} Every grid. */
export function changedGrids(rowsOf, changes) {
  const grids = puzzle.reading.grids.map(rowsOf);
  for (const { row, col, cell } of changes) grids[puzzle.which][row][col] = cell;
  return grids;
}

/** @type {(place: Place) => number | string | undefined} */
export const underWall = ({ row, col }) =>
  state.level.underWalls?.find(
    (it) => it.which === puzzle.which && it.row === row && it.col === col,
  )?.cell;

/** @type {(walls: Place[], cellAt: (place: Place) => number | string) => Level["underWalls"]} */
export const covering = (walls, cellAt) => [
  ...walls.map((place) => ({ ...place, which: puzzle.which, cell: cellAt(place) })),
  ...(state.level.underWalls ?? []),
];

/** @type {<T>(rows: T[][], resizing: Resizing, filler: T) => T[][]} */
export function resizedRows(rows, { axis, at, change }, filler) {
  /** @type {<U>(list: U[], added: U) => U[]} */
  const resized = (list, added) =>
    change > 0
      ? [...list.slice(0, at + 1), added, ...list.slice(at + 1)]
      : list.filter((_, i) => i !== at);
  if (axis === "col") return rows.map((row) => resized(row, filler));
  return resized(rows, Array(rows[0].length).fill(filler));
}

/**
 * Ends that were placed move with their cells, and so does what lies under walls.
 * @type {(resizing: Resizing) => Partial<Level>}
 */
export function resizedLevel({ axis, at, change }) {
  const { grid, outcome, reading, which } = puzzle;
  const { settings, underWalls = [] } = state.level;
  const last = grid[`${axis}s`] + change - 1;
  /** @type {<T extends Place>(place: T) => T} */
  const moved = (place) => ({
    ...place,
    [axis]: Math.min(place[axis] + (place[axis] > at ? change : 0), last),
  });
  /** @param {string} id */
  const isPlaced = (id) => Boolean(settings[id]?.trim() || reading.file[id]);
  return {
    settings: {
      ...settings,
      ...(isPlaced("from") && { from: outcome.starts.map(moved).map(nameOf).join(" ") }),
      ...(isPlaced("to") && { to: outcome.goals.map(moved).map(nameOf).join(" ") || "none" }),
    },
    underWalls: underWalls
      .filter((it) => it.which !== which || change > 0 || it[axis] !== at)
      .map((it) => (it.which === which ? moved(it) : it)),
  };
}
