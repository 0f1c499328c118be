// What walls were painted over, which comes back when they are taken away.
import { nameOf } from "../places.js";
import { state } from "./store.js";

/** @type {(which: number, place: Place) => string} */
const keyOf = (which, place) => `${which}:${nameOf(place)}`;

/** @type {(puzzle: Puzzle, place: Place) => number | string | undefined} */
export const coveredAt = ({ which }, place) => state.level.covered?.[keyOf(which, place)];

/** @type {(puzzle: Puzzle, places: Place[], under: (place: Place) => number | string) => Level["covered"]} */
export const covering = ({ which }, places, under) => ({
  ...state.level.covered,
  ...Object.fromEntries(places.map((place) => [keyOf(which, place), under(place)])),
});

/** @type {(puzzle: Puzzle, resizing: Resizing) => Level["covered"]} It moves with its walls. */
export function resizedCovered(puzzle, { axis, at, change }) {
  /** @type {Level["covered"]} */
  const covered = {};
  for (const [key, cell] of Object.entries(state.level.covered ?? {})) {
    const [which, row, col] = key.split(/[:,]/).map(Number);
    const place = { row, col };
    const moved = { ...place, [axis]: place[axis] + (place[axis] > at ? change : 0) };
    if (which !== puzzle.which) covered[key] = cell;
    else if (change > 0 || place[axis] !== at) covered[keyOf(which, moved)] = cell;
  }
  return covered;
}
