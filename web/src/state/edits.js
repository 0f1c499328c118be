// Changes that are made on the board, to a grid of numbers. Each ends as a change of the level's text.
import { gridText, isSameGrid } from "../grids.js";
import { Refusal, WALL } from "../library.js";
import { cellAt } from "../places.js";
import { coveredAt, covering, resizedCovered } from "./covered.js";
import { partOf, readingOf } from "./puzzle.js";
import { resizedCells, resizedSettings } from "./resizing.js";
import { GridText } from "./splices.js";
import { changeLevel, state } from "./store.js";

const REWRITTEN =
  "That change does not fit the way the grid was written, so it is now written out in brackets. Undo brings back the original.";

/** @type {(level: Level, grids: Cells[]) => boolean} */
function readsAs(level, grids) {
  const reading = readingOf(level);
  return (
    !(reading instanceof Refusal) &&
    reading.grids.length === grids.length &&
    reading.grids.every((grid, i) => isSameGrid(grid, grids[i]))
  );
}

/**
 * The last resort: every grid in brackets, under the old text's comments if those do no harm.
 * @type {(grids: Cells[], settings: Level["settings"]) => Level}
 */
function rewritten(grids, settings) {
  const bare = {
    text: grids.map(gridText).join("\n\n"),
    file: undefined,
    settings: { ...partOf(settings, false), which: settings.which ?? "" },
  };
  const comments = state.level.text.match(/(#|\/\/) .*\p{L}{2}.*/gu) ?? [];
  const commented = { ...bare, text: [...comments, bare.text].join("\n") };
  return readsAs(commented, grids) ? commented : bare;
}

/**
 * Takes the first text that the library reads as the wanted grid, with the others unchanged.
 * @param {Puzzle} puzzle
 * @param {Cells} wanted
 * @param {Iterable<string> | undefined} texts
 * @param {Partial<Level>} patch
 * @param {object} [gesture]
 */
function replaceGrid(puzzle, wanted, texts, patch, gesture) {
  const grids = puzzle.reading.grids.map((grid, i) => (i === puzzle.which ? wanted : grid));
  const level = { ...state.level, ...patch };
  for (const text of texts ?? [])
    if (readsAs({ ...level, text }, grids)) return changeLevel({ ...patch, text }, { gesture });
  // A level file's first lines go too, so what they said moves to the fields.
  const settings = {
    ...inForce(puzzle),
    ...partOf(level.settings, false),
    which: String(puzzle.which || ""),
  };
  const notice = REWRITTEN + (inForce(puzzle).scale ? " Its cells are the scaled ones." : "");
  changeLevel({ ...patch, ...rewritten(grids, settings) }, { gesture, notice });
}

/** @type {(puzzle: Puzzle) => Level["settings"]} Those of the fields, or else of the level file. */
export const inForce = ({ reading, problem: { settings } }) => ({
  ...reading.file,
  ...partOf(settings, true),
  ...partOf(settings, false),
});

/** @type {(puzzle: Puzzle, changes: (Place & {cell: number})[]) => Iterable<string>} */
function* textsWithCells(puzzle, changes) {
  const [text, { scale, wall }] = [GridText.of(puzzle.grid), inForce(puzzle)];
  if (!text) return;
  const mark = puzzle.reading.decimal === "comma" ? "," : ".";
  const walls = /\bnull\b/.test(text.piece(0)) ? ["null", "X"] : ["X", "null"];
  // The level's own wall value comes first, so that the game can still load the file.
  for (const word of wall ? [wall.trim().split(/\s+/)[0], ...walls] : walls) {
    /** @param {number} cell */
    const written = (cell) => String(cell / (Number(scale) || 1)).replace(".", mark);
    yield text.withSymbols(
      changes.map((it) => ({ ...it, symbol: it.cell === WALL ? word : written(it.cell) })),
    );
  }
}

/** @type {(puzzle: Puzzle, changes: (Place & {cell: number})[], gesture?: object) => void} */
export function setCells(puzzle, changes, gesture) {
  const { grid } = puzzle;
  const real = changes.filter((change) => change.cell !== cellAt(grid, change));
  if (!real.length) return;
  const cells = grid.cells.slice();
  for (const { row, col, cell } of real) cells[row * grid.cols + col] = cell;
  const walls = real.filter(({ cell }) => cell === WALL);
  const covered = covering(puzzle, walls, (place) => cellAt(grid, place));
  replaceGrid(puzzle, { ...grid, cells }, textsWithCells(puzzle, real), { covered }, gesture);
}

/**
 * A wall that is taken away leaves what it covered, or 0.
 * @type {(puzzle: Puzzle, places: Place[], wall: boolean, gesture?: object) => void}
 */
export function setWalls(puzzle, places, wall, gesture) {
  const changes = places
    .filter((place) => wall !== (cellAt(puzzle.grid, place) === WALL))
    .map((place) => ({
      ...place,
      cell: wall ? WALL : Number(coveredAt(puzzle, place)) || 0,
    }));
  setCells(puzzle, changes, gesture);
}

/** @type {(puzzle: Puzzle, resizing: Resizing) => void} New cells are zeros. */
export function resize(puzzle, resizing) {
  const { rows, cols, cells } = resizedCells(puzzle.grid, puzzle.grid.cells, resizing, 0);
  const wanted = { rows, cols, cells: Int32Array.from(cells) };
  const settings = resizedSettings(puzzle, resizing);
  const text = GridText.of(puzzle.grid);
  // A note may be on a line that was skipped, such as a header, which would no longer fit.
  const mayHaveHeader =
    resizing.axis === "col" && (puzzle.reading.notes.length || inForce(puzzle).header === "yes");
  const texts = mayHaveHeader
    ? []
    : text?.withGrid(resizedCells(puzzle.grid, text.tokens(), resizing, "0"));
  const covered = resizedCovered(puzzle, resizing);
  replaceGrid(puzzle, wanted, texts, { settings, covered });
}
