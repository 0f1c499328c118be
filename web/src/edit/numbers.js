// How a grid of numbers is edited on the board. Each edit ends as a change of the level's text.
import { gridText, numbersOf, rowsIn, rowsOf } from "../grids.js";
import { Refusal, WALL } from "../library.js";
import { cellAt, cellText, nameOf, quoted } from "../places.js";
import { inForce, partOf, puzzle } from "../state/puzzle.js";
import { changeLevel, state } from "../state/store.js";
import { tokensOf } from "../symbols.js";
import {
  changedGrids,
  covering,
  laidOut,
  resizedLevel,
  resizedRows,
  underWall,
} from "./changes.js";
import { readsAs, withCells, withRows } from "./splices.js";

const LONGEST_QUOTE = 40; // characters
const REWRITTEN =
  "That change does not fit the way the grid was written, so it is now written out in brackets. Undo brings back the original.";

/**
 * Takes the first text that the library reads as the wanted grids. The last resort is every grid in
 * brackets, under the old text's comments if those do no harm.
 * @type {(grids: number[][][], texts: Iterable<string>, patch: Partial<Level>, gesture?: object) => void}
 */
function replaceGrids(grids, texts, patch, gesture) {
  const level = { ...state.level, ...patch };
  for (const text of texts)
    if (readsAs({ ...level, text }, grids, numbersOf))
      return changeLevel({ ...patch, text }, { gesture });
  // A level file's first lines go too, so what they said moves to the fields.
  const rules = { ...partOf(puzzle.reading.file, false), ...partOf(level.settings, false) };
  const settings = { ...rules, which: String(puzzle.which || "") };
  const bare = { ...patch, text: grids.map(gridText).join("\n\n"), file: undefined, settings };
  const comments = level.text.match(/(#|\/\/) .*\p{L}{2}.*/gu) ?? [];
  const commented = { ...bare, text: [...comments, bare.text].join("\n") };
  const notice = REWRITTEN + (inForce().scale ? " Its cells are the scaled ones." : "");
  changeLevel(readsAs(commented, grids, numbersOf) ? commented : bare, { gesture, notice });
}

/** @type {(changes: Change<number>[]) => Iterable<string>} */
function* textsWithCells(changes) {
  const { scale, wall } = inForce();
  const mark = puzzle.reading.decimal === "comma" ? "," : ".";
  const walls = /\bnull\b/.test(state.level.text) ? ["null", "X"] : ["X", "null"];
  // The level's own wall value comes first, so that the game can still load the file.
  for (const word of wall ? [wall.trim().split(/\s+/)[0], ...walls] : walls) {
    /** @param {number} cell */
    const written = (cell) =>
      cell === WALL ? word : String(cell / (Number(scale) || 1)).replace(".", mark);
    const tokens = changes.map((it) => ({ ...it, cell: written(it.cell) }));
    const text = withCells(puzzle.grid, tokens);
    if (text) yield text;
  }
}

/** @type {(changes: Change<number>[], gesture?: object) => void} */
export function setCells(changes, gesture) {
  const real = changes.filter((change) => change.cell !== cellAt(puzzle.grid, change));
  if (!real.length) return;
  const walls = real.filter(({ cell }) => cell === WALL);
  const underWalls = covering(walls, (place) => cellAt(puzzle.grid, place));
  const grids = changedGrids(numbersOf, real);
  replaceGrids(grids, textsWithCells(real), { underWalls }, gesture);
}

/**
 * A wall that is taken away leaves what it covered, or 0.
 * @type {(places: Place[], wall: boolean, gesture?: object) => void}
 */
function setWalls(places, wall, gesture) {
  const changes = places
    .filter((place) => wall !== (cellAt(puzzle.grid, place) === WALL))
    .map((place) => ({ ...place, cell: wall ? WALL : Number(underWall(place)) || 0 }));
  setCells(changes, gesture);
}

/** @type {Tools} Whatever is a cell can be written, so only text is ever refused. */
export const numberTools = {
  hint: (isPainting) =>
    isPainting
      ? "Drag over cells to paint walls. A drag that begins on a wall removes them."
      : "Choose a cell and type its value. X or Space makes a wall, and the arrow keys move on.",
  describe: (place) =>
    cellAt(puzzle.grid, place) === WALL ? "is a wall" : `holds ${cellAt(puzzle.grid, place)}`,
  textAt: (place) => cellText(cellAt(puzzle.grid, place)),
  put(place, text) {
    const cells = /[,[\]]/.test(text) ? undefined : rowsIn(`[[${text}]]`)?.flat();
    if (cells?.length !== 1)
      throw new Refusal(
        `${quoted(text)} is not a cell, so ${nameOf(place)} is unchanged. Type a whole number within ±2147483647, with no commas, or X for a wall.${inForce().scale ? " Type it as the board shows cells, after scaling." : ""}`,
      );
    setCells([{ ...place, cell: cells[0] }]);
  },
  paste(corner, text) {
    const { scale = "", wall = "" } = inForce();
    const rows = rowsIn(text, { scale, wall, decimal: puzzle.reading.decimal });
    const start = quoted(text.trim().slice(0, LONGEST_QUOTE));
    if (!rows) throw new Refusal(`${start} is not cells of this grid, so nothing has changed.`);
    setCells(laidOut(corner, rows));
  },
  actionOf(key) {
    if (/^[-+.\d]$/.test(key)) return "type";
    if (!/^([ xX#]|Delete|Backspace)$/.test(key)) return undefined;
    return (place) => {
      const isWall = cellAt(puzzle.grid, place) === WALL;
      if (key.length > 1 && !isWall) setCells([{ ...place, cell: 0 }]);
      else setWalls([place], !isWall);
    };
  },
  brush(first) {
    const [wall, gesture] = [cellAt(puzzle.grid, first) !== WALL, {}];
    return (places) => setWalls(places, wall, gesture);
  },
  resize(resizing) {
    const { grid, reading, which } = puzzle;
    const grids = reading.grids.map(numbersOf);
    grids[which] = resizedRows(grids[which], resizing, 0);
    // A note may be on a line that was skipped, such as a header, which would no longer fit.
    const mayHaveHeader =
      resizing.axis === "col" && (reading.notes.length || inForce().header === "yes");
    const lines = resizedRows(rowsOf(grid, tokensOf(grid)), resizing, "0");
    replaceGrids(grids, mayHaveHeader ? [] : withRows(grid, lines), resizedLevel(resizing));
  },
};
