// Makes grids, and writes them as text.
import { cellText } from "./places.js";

/** @type {(rows: number, cols: number, cell: (row: number, col: number) => number) => Cells} */
export const makeGrid = (rows, cols, cell) => ({
  rows,
  cols,
  cells: Int32Array.from({ length: rows * cols }, (_, i) => cell(Math.floor(i / cols), i % cols)),
});

/** @type {(grid: Cells) => string[]} Each with commas between its cells, and X for a wall. */
export const rowTexts = ({ rows, cols, cells }) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from(cells.subarray(row * cols, (row + 1) * cols), cellText).join(","),
  );

/** @param {Cells} grid */
export const gridText = (grid) => `[[${rowTexts(grid).join("],\n [")}]]`;

/** @type {(a: Cells, b: Cells) => boolean} */
export const isSameGrid = (a, b) =>
  a.rows === b.rows && a.cols === b.cols && a.cells.every((cell, i) => cell === b.cells[i]);
