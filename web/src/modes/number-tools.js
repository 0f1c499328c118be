// How a grid of numbers is edited on the board.
import { Refusal, WALL, attempt, read } from "../library.js";
import { cellAt, cellText, nameOf, quoted } from "../places.js";
import { resize, setCells, setWalls } from "../state/edits.js";
import { state } from "../state/store.js";

/** @param {string} text The cell that the library takes it for, if it takes it for just one. */
function parse(text) {
  const reading = attempt(() => read(new TextEncoder().encode(`[[${text}]]`), {}));
  const isOne =
    !(reading instanceof Refusal) && !/[,[\]]/.test(text) && reading.grids[0].cells.length === 1;
  return isOne ? reading.grids[0].cells[0] : undefined;
}

/** @type {Tools} Whatever is a cell can be written, so only typing meets a complaint. */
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
      return `${quoted(text)} is not a cell, so ${nameOf(place)} is unchanged. Type a whole number within ±2147483647, with no commas, or X for a wall.${state.level.settings.scale ? " Type it as the board shows cells, after scaling." : ""}`;
    setCells(puzzle, [{ ...place, cell }]);
    return "";
  },
  actionOf(puzzle, key) {
    if (/^[-+.\d]$/.test(key)) return "type";
    if (!/^([ xX#]|Delete|Backspace)$/.test(key)) return undefined;
    return (place) => {
      if (key.length > 1) setCells(puzzle, [{ ...place, cell: 0 }]);
      else setWalls(puzzle, [place], cellAt(puzzle.grid, place) !== WALL);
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
