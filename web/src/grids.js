// Makes grids, and turns them into text and back.
import { Refusal, attempt, read } from "./library.js";
import { cellText } from "./places.js";

/** @type {(rows: number, cols: number, cell: (row: number, col: number) => number) => Cells} */
export const makeGrid = (rows, cols, cell) => ({
  rows,
  cols,
  cells: Int32Array.from({ length: rows * cols }, (_, i) => cell(Math.floor(i / cols), i % cols)),
});

/** @type {(grid: Cells) => number[][]} */
export const rowsOf = ({ rows, cols, cells }) =>
  Array.from({ length: rows }, (_, row) => [...cells.subarray(row * cols, (row + 1) * cols)]);

/** @type {(grid: Cells) => string[]} Each with commas between its cells, and X for a wall. */
export const rowTexts = (grid) => rowsOf(grid).map((row) => row.map(cellText).join(","));

/**
 * The rows of cells that the library takes a text for, if it does.
 * @param {string} text
 * @param {Level["settings"]} [settings] How to read its numbers.
 */
export function rowsIn(text, settings) {
  const format = /[[{]/.test(text) ? "literal" : "table";
  const all = { ...settings, format, header: "no", index: "no" };
  const reading = attempt(() => read(new TextEncoder().encode(text), all));
  return reading instanceof Refusal ? undefined : rowsOf(reading.grids[0]);
}

/** @param {Cells} grid */
export const gridText = (grid) => `[[${rowTexts(grid).join("],\n [")}]]`;

/** @type {(a: Cells, b: Cells) => boolean} */
export const isSameGrid = (a, b) =>
  a.rows === b.rows && a.cols === b.cols && a.cells.every((cell, i) => cell === b.cells[i]);
