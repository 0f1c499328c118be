// How a grid of numbers is edited on the board.
import { rowsIn } from "../grids.js";
import { WALL } from "../library.js";
import { cellAt, cellText, laidOut, nameOf, quoted } from "../places.js";
import { inForce, resize, setCells, setWalls } from "../state/edits.js";

const LONGEST_QUOTE = 40; // characters

/** @param {string} text The cell that the library takes it for, if it takes it for just one. */
function parse(text) {
  const cells = /[,[\]]/.test(text) ? undefined : rowsIn(`[[${text}]]`)?.flat();
  return cells?.length === 1 ? cells[0] : undefined;
}

/** @type {Tools} Whatever is a cell can be written, so only text meets a complaint. */
export const numberTools = {
  hint: (_, isPainting) =>
    isPainting
      ? "Drag over cells to paint walls. A drag that begins on a wall removes them."
      : "Choose a cell and type its value. X or Space makes a wall, and the arrow keys move on.",
  describe: ({ grid }, place) =>
    cellAt(grid, place) === WALL ? "is a wall" : `holds ${cellAt(grid, place)}`,
  textAt: ({ grid }, place) => cellText(cellAt(grid, place)),
  put(puzzle, place, text) {
    const cell = parse(text);
    if (cell === undefined)
      return `${quoted(text)} is not a cell, so ${nameOf(place)} is unchanged. Type a whole number within ±2147483647, with no commas, or X for a wall.${inForce(puzzle).scale ? " Type it as the board shows cells, after scaling." : ""}`;
    setCells(puzzle, [{ ...place, cell }]);
    return "";
  },
  paste(puzzle, corner, text) {
    const { scale = "", wall = "" } = inForce(puzzle);
    const rows = rowsIn(text, { scale, wall, decimal: puzzle.reading.decimal });
    if (!rows)
      return `${quoted(text.trim().slice(0, LONGEST_QUOTE))} is not cells of this grid, so nothing has changed.`;
    const laid = laidOut(puzzle.grid, corner, rows);
    if (typeof laid === "string") return laid;
    setCells(
      puzzle,
      laid.map(({ row, col, thing }) => ({ row, col, cell: thing })),
    );
    return "";
  },
  actionOf(puzzle, key) {
    if (/^[-+.\d]$/.test(key)) return "type";
    if (!/^([ xX#]|Delete|Backspace)$/.test(key)) return undefined;
    return (place) => {
      const isWall = cellAt(puzzle.grid, place) === WALL;
      if (key.length > 1 && !isWall) setCells(puzzle, [{ ...place, cell: 0 }]);
      else setWalls(puzzle, [place], !isWall);
      return "";
    };
  },
  brush({ grid }, first) {
    const [wall, gesture] = [cellAt(grid, first) !== WALL, {}];
    return (puzzle, places) => {
      setWalls(puzzle, places, wall, gesture);
      return "";
    };
  },
  resize(puzzle, resizing) {
    resize(puzzle, resizing);
    return "";
  },
};
