// Rows of cells, and their text.
import { Refusal, attempt, read } from "./library.js";
import { cellText } from "./places.js";

/** @type {<T>(rows: number, cols: number, cell: (row: number, col: number) => T) => T[][]} */
export const makeRows = (rows, cols, cell) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => cell(row, col)),
  );

/** @type {<T>(grid: Grid, cells: ArrayLike<T>) => T[][]} In the shape of that grid. */
export const rowsOf = ({ rows, cols }, cells) =>
  makeRows(rows, cols, (row, col) => cells[row * cols + col]);

/** @param {Grid} grid */
export const numbersOf = (grid) => rowsOf(grid, grid.cells);

/**
 * The rows of cells that the library takes a text for, if it does.
 * @param {string} text
 * @param {Level["settings"]} [settings] How to read its numbers.
 */
export function rowsIn(text, settings) {
  const format = /[[{]/.test(text) ? "literal" : "table";
  const all = { ...settings, format, header: "no", index: "no" };
  const reading = attempt(() => read(new TextEncoder().encode(text), all));
  return reading instanceof Refusal ? undefined : numbersOf(reading.grids[0]);
}

/** @param {number[]} row With commas between its cells, and X for a wall. */
export const rowText = (row) => row.map(cellText).join(",");

/** @param {number[][]} rows */
export const gridText = (rows) => `[[${rows.map(rowText).join("],\n [")}]]`;
