// Ways to make an edit in the user's own text, touching nothing else. None is sure to work in every
// form, so the library must read each result before it is taken.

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

  /** @param {(Place & {symbol: string})[]} changes Where a map's line is short, spaces lead up to them. */
  withSymbols(changes) {
    const chosen = new Map(changes.map(({ row, col, symbol }) => [row * this.cols + col, symbol]));
    /** @type {Map<number, number>} */
    const lastOfRow = new Map();
    for (const { row, col } of changes) lastOfRow.set(row, Math.max(lastOfRow.get(row) ?? 0, col));
    /** @type {Splice[]} */
    const splices = [];
    for (const [row, last] of lastOfRow) {
      for (let col = 0; col <= last; col++) {
        const [start, end] = [this.start(row, col), this.end(row, col)];
        const symbol = chosen.get(row * this.cols + col) ?? (start === end ? " " : undefined);
        if (symbol !== undefined) splices.push([start, end, symbol]);
      }
    }
    return this.apply(splices);
  }

  /** Each cell as it is written. */
  tokens() {
    return Array.from({ length: this.rows * this.cols }, (_, i) => {
      const [row, col] = [Math.floor(i / this.cols), i % this.cols];
      return this.piece(this.start(row, col), this.end(row, col)) || " ";
    });
  }

  /**
   * The text with another grid in this one's place, laid out in the same way. There is none if
   * anything but punctuation stands between the rows, such as a comment or a row's name.
   * @param {{rows: number, cols: number, cells: string[]}} grid
   */
  *withGrid({ rows, cols, cells }) {
    const last = this.cols - 1;
    const gaps = Array.from({ length: this.rows - 1 }, (_, row) =>
      this.piece(this.end(row, last), this.start(row + 1, 0)),
    );
    const withoutCall = (/** @type {string} */ gap) =>
      gap.replace(/(new\s+)?[\w.!]+(?=[[({])/g, "");
    if (gaps.some((gap) => /[\p{L}\p{N}#%/]/u.test(withoutCall(gap)))) return;
    const separators = last ? [this.piece(this.end(0, 0), this.start(0, 1))] : [",", " ", ""];
    for (const gap of gaps.length ? [gaps[0]] : ["],\n [", "},\n {", "\n"]) {
      for (const separator of separators) {
        const lines = Array.from({ length: rows }, (_, row) =>
          cells.slice(row * cols, (row + 1) * cols).join(separator),
        );
        yield this.apply([[this.start(0, 0), this.end(this.rows - 1, last), lines.join(gap)]]);
      }
    }
  }
}
