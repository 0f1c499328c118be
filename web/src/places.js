// Places, moves and numbers, as the user names them.
import { WALL, lists } from "./library.js";

/** @param {string} key */
export const moveOfKey = (key) =>
  Object.entries(lists.moves).find(([, { word }]) => key.toLowerCase() === `arrow${word}`)?.[0];

/** @type {(place: Place, move: string) => Place} */
export const after = ({ row, col }, move) => ({
  row: row + lists.moves[move].row,
  col: col + lists.moves[move].col,
});

/** @type {(grid: Grid, place: Place) => boolean} */
export const isIn = ({ rows, cols }, { row, col }) =>
  row >= 0 && row < rows && col >= 0 && col < cols;

/** @type {(grid: Grid, place: Place) => number} */
export const cellAt = ({ cols, cells }, { row, col }) => cells[row * cols + col];

/** @param {Place} place */
export const nameOf = ({ row, col }) => `${row},${col}`;

/** @param {number} cell */
export const cellText = (cell) => (cell === WALL ? "X" : String(cell));

/** @param {string} text A user's own, for a message. No control character in it can pass for a remedy. */
export const quoted = (text) => `“${text.replace(/\p{Cc}/gu, "\ufffd")}”`;

/** @param {Value | ""} need */
export const needText = (need) => (need === null ? "∞" : String(need));

/** @param {string} text NaN unless it is plainly a whole number. */
export function wholeNumber(text) {
  const plain = text.trim().replace("−", "-");
  return /^[-+]?\d{1,15}$/.test(plain) ? Number(plain) : NaN;
}

/**
 * The cells after `from` on a straight line to `to`, each beside the one before.
 * @param {Place} from
 * @param {Place} to
 */
export function placesBetween(from, to) {
  const [rows, cols] = [Math.abs(to.row - from.row), Math.abs(to.col - from.col)];
  const places = [];
  for (let r = 0, c = 0; r < rows || c < cols;) {
    if ((2 * c + 1) * rows < (2 * r + 1) * cols) c++;
    else r++;
    places.push({
      row: from.row + r * Math.sign(to.row - from.row),
      col: from.col + c * Math.sign(to.col - from.col),
    });
  }
  return places;
}
