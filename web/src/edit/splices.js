// Ways to make an edit in the user's own text, touching nothing else. None is sure to work in every
// form, so the library must read each result before it is taken.
import { Refusal } from "../library.js";
import { readingOf } from "../state/puzzle.js";

/**
 * The text with those cells written anew. Where a map's line is short, spaces lead up to them.
 * @type {(grid: Grid, changes: Change<string>[]) => string | undefined}
 */
export function withCells({ cols, spans, piece }, changes) {
  if (!spans) return undefined;
  const written = new Map(changes.map(({ row, col, cell }) => [row * cols + col, cell]));
  // The loop comes to the cells that it adds, too.
  for (const i of written.keys())
    if (i % cols && spans[2 * i - 2] === spans[2 * i - 1] && !written.has(i - 1))
      written.set(i - 1, " ");
  let [text, done] = ["", 0];
  for (const [i, cell] of [...written].sort(([a], [b]) => spans[2 * a] - spans[2 * b] || a - b))
    [text, done] = [text + piece(done, spans[2 * i]) + cell, spans[2 * i + 1]];
  return text + piece(done);
}

/**
 * Texts with other rows in this grid's place, laid out in the same way. There is none if anything
 * but punctuation stands between the rows, such as a comment or a row's name.
 * @type {(grid: Grid, lines: string[][]) => Iterable<string>}
 */
export function* withRows({ rows, cols, spans, piece }, lines) {
  if (!spans) return;
  const textBefore = (/** @type {number} */ i) => piece(spans[2 * i - 1], spans[2 * i]);
  const gaps = Array.from({ length: rows - 1 }, (_, row) => textBefore((row + 1) * cols));
  const withoutCall = (/** @type {string} */ gap) => gap.replace(/(new\s+)?[\w.!]+(?=[[({])/g, "");
  if (gaps.some((gap) => /[\p{L}\p{N}#%/]/u.test(withoutCall(gap)))) return;
  const [head, tail] = [piece(0, spans[0]), piece(spans[spans.length - 1])];
  for (const gap of gaps.length ? [gaps[0]] : ["],\n [", "},\n {", "\n"])
    for (const separator of cols > 1 ? [textBefore(1)] : [",", " ", ""])
      yield head + lines.map((line) => line.join(separator)).join(gap) + tail;
}

/** @type {(a: unknown, b: unknown) => boolean} Of lists, however deep. */
const isSame = (a, b) =>
  Array.isArray(a) && Array.isArray(b)
    ? a.length === b.length && a.every((item, i) => isSame(item, b[i]))
    : a === b;

/** @type {<T>(level: Level, wanted: T[], contentOf: (grid: Grid) => T) => boolean} One for each grid. */
export function readsAs(level, wanted, contentOf) {
  const reading = readingOf(level);
  return !(reading instanceof Refusal) && isSame(reading.grids.map(contentOf), wanted);
}
