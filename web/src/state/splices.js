// Ways to make an edit in the user's own text, touching nothing else. None is sure to work in every
// form, so the library must read each result before it is taken.
import { WALL } from "../library.js";

/** @typedef {[start: number, end: number, text: string]} Splice In bytes. */

/** The text of one grid, cell by cell. */
export class GridText {
  /** @type {(grid: Grid) => GridText | undefined} */
  static of(grid) {
    return grid.source && new GridText(grid.source.bytes, grid.source.spans, grid);
  }

  /**
   * @param {Uint8Array} bytes
   * @param {Uint32Array} spans
   * @param {Grid} grid
   */
  constructor(bytes, spans, { rows, cols }) {
    this.rows = rows;
    this.cols = cols;
    /** @type {(row: number, col: number) => number} */
    this.start = (row, col) => spans[2 * (row * cols + col)];
    /** @type {(row: number, col: number) => number} */
    this.end = (row, col) => spans[2 * (row * cols + col) + 1];
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    /** @type {(start: number, end?: number) => string} */
    this.piece = (start, end) => decoder.decode(bytes.subarray(start, end));
  }

  /** @param {Splice[]} splices */
  apply(splices) {
    let [text, done] = ["", 0];
    for (const [start, end, middle] of splices.sort((a, b) => a[0] - b[0]))
      [text, done] = [text + this.piece(done, start) + middle, end];
    return text + this.piece(done);
  }

  /** What may stand between two cells of a row. */
  separators() {
    return this.cols > 1 ? [this.piece(this.end(0, 0), this.start(0, 1)), ","] : [",", " ", ""];
  }

  /**
   * @param {(Place & {cell: number})[]} changes
   * @param {Level["settings"]} settings
   */
  *withCells(changes, { scale, wall }) {
    const walls = /\bnull\b/.test(this.piece(0)) ? ["null", "X"] : ["X", "null"];
    // The level's own wall value comes first, so that the game can still load the file.
    const words = wall ? [wall.trim().split(/\s+/)[0], ...walls] : walls;
    const ways = [".", ","].flatMap((mark) => words.map((word) => [word, mark]));
    for (const [word, mark] of ways)
      yield this.apply(
        changes.map(({ row, col, cell }) => [
          this.start(row, col),
          this.end(row, col),
          cell === WALL ? word : String(cell / (Number(scale) || 1)).replace(".", mark),
        ]),
      );
  }

  /**
   * Where a map's line is short, spaces lead up to the new symbol.
   * @type {(places: Place[], symbol: string) => string}
   */
  withSymbol(places, symbol) {
    const chosen = new Set(places.map(({ row, col }) => row * this.cols + col));
    /** @type {Map<number, number>} */
    const lastOfRow = new Map();
    for (const { row, col } of places) lastOfRow.set(row, Math.max(lastOfRow.get(row) ?? 0, col));
    /** @type {Splice[]} */
    const splices = [];
    for (const [row, last] of lastOfRow) {
      for (let col = 0; col <= last; col++) {
        const [start, end] = [this.start(row, col), this.end(row, col)];
        if (chosen.has(row * this.cols + col)) splices.push([start, end, symbol]);
        else if (start === end) splices.push([start, end, " "]);
      }
    }
    return this.apply(splices);
  }

  /** With spaces that make a map's short lines as long as the others. */
  padded() {
    const lastCells = Array.from({ length: this.rows }, (_, row) => ({ row, col: this.cols - 1 }));
    return this.withSymbol(
      lastCells.filter(({ row, col }) => this.start(row, col) === this.end(row, col)),
      " ",
    );
  }

  /** @param {(row: number) => Splice} splice */
  inEveryRow(splice) {
    return this.apply(Array.from({ length: this.rows }, (_, row) => splice(row)));
  }

  /** @type {(resizing: Resizing, filler: string) => Iterable<string>} */
  resized({ axis, at, change }, filler) {
    if (axis === "row") return change > 0 ? this.withRow(at, filler) : this.withoutRow(at);
    return change > 0 ? this.withColumn(at, filler) : this.withoutColumn(at);
  }

  /** @type {(col: number, filler: string) => Iterable<string>} A column goes after it. */
  *withColumn(col, filler) {
    for (const separator of this.separators())
      yield this.inEveryRow((row) => [this.end(row, col), this.end(row, col), separator + filler]);
  }

  /** @param {number} col */
  *withoutColumn(col) {
    yield this.inEveryRow((row) =>
      col
        ? [this.end(row, col - 1), this.end(row, col), ""]
        : [this.start(row, 0), this.start(row, 1), ""],
    );
  }

  /** @param {number} row What stands between it and the next, if that holds no remark. */
  plainGap(row) {
    if (row < 0 || row + 1 >= this.rows) return undefined;
    const gap = this.piece(this.end(row, this.cols - 1), this.start(row + 1, 0));
    const bare = gap.replace(/[\w.!]+(?=[[({])/g, ""); // without a name such as intArrayOf
    return /[\p{L}\p{N}#%/]/u.test(bare) ? undefined : gap;
  }

  /** @type {(row: number, filler: string) => Iterable<string>} A row goes after it. */
  *withRow(row, filler) {
    const end = this.end(row, this.cols - 1);
    const cells = Array(this.cols).fill(filler).join(this.separators()[0]);
    for (const gap of [this.plainGap(row), this.plainGap(row - 1), "],\n [", "},\n {", "\n"])
      if (gap) yield this.apply([[end, end, gap + cells]]);
  }

  /** @param {number} row */
  *withoutRow(row) {
    const [start, end] = [this.start(row, 0), this.end(row, this.cols - 1)];
    if (this.plainGap(row)) yield this.apply([[start, this.start(row + 1, 0), ""]]);
    if (this.plainGap(row - 1)) yield this.apply([[this.end(row - 1, this.cols - 1), end, ""]]);
    yield (
      this.piece(0, start).replace(/[[{(]\s*$/, "") + this.piece(end).replace(/^\s*[\]})],?/, "")
    );
  }
}
