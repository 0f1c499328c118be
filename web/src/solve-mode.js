// The answer and its route, with the grid open to editing.
import { element, field } from "./dom.js";
import { Refusal, read } from "./library.js";
import { after, moveOfKey, nameOf, needText, routeScene } from "./moves.js";

/**
 * @param {() => void} redraw
 * @param {(grid: Grid) => void} replaceGrid
 * @returns {Mode}
 */
export function solveMode(redraw, replaceGrid) {
  /** @type {Puzzle} */
  let puzzle;
  let cursor = { row: 0, col: 0 };
  let [chosen, paintsWalls, complaint] = [false, true, ""];
  /** @type {Map<string, number>} What walls were painted over. */
  const covered = new Map();
  const value = () => puzzle.grid[cursor.row][cursor.col];

  /** @param {Place} place */
  function moveTo(place) {
    if (puzzle.grid[place.row]?.[place.col] === undefined) return false;
    [cursor, complaint] = [place, ""];
    element("cell-name").textContent = `Cell ${nameOf(cursor)}`;
    if (document.activeElement !== field("cell")) field("cell").value = String(value() ?? "X");
    return true;
  }

  /** @param {Value} cell */
  function put(cell) {
    const old = value();
    if (old !== null) covered.set(nameOf(cursor), old);
    puzzle.grid[cursor.row][cursor.col] = cell;
    if (cell === old) redraw();
    else replaceGrid(puzzle.grid);
  }

  /** @param {boolean} wall */
  const paint = (wall) => put(wall ? null : (value() ?? covered.get(nameOf(cursor)) ?? 0));

  field("cell").addEventListener("input", () => {
    try {
      const [[cells]] = read(
        new TextEncoder().encode(`[[${field("cell").value}]]`),
        () => "",
      ).grids;
      complaint = cells.length > 1 ? "A cell holds one number." : "";
      if (!complaint) return put(cells[0]);
    } catch (failure) {
      if (!(failure instanceof Refusal)) throw failure;
      complaint = "A cell is a whole number within ±2147483647, or X for a wall.";
    }
    redraw();
  });
  field("cell").addEventListener(
    "keydown",
    ({ key }) => ["Enter", "Escape"].includes(key) && element("board").focus(),
  );
  field("show-needs").addEventListener("change", redraw);
  field("paint").addEventListener("change", () =>
    element("board").classList.toggle("painting", field("paint").checked),
  );

  return {
    reset(next) {
      puzzle = next;
      if (!moveTo(cursor)) moveTo({ row: 0, col: 0 });
    },
    scene() {
      const { table, best } = puzzle.solved;
      const needs = field("show-needs").checked || !best;
      const here = `Cell ${nameOf(cursor)} ${value() === null ? "is a wall" : `holds ${value()} and needs ${needText(table[cursor.row][cursor.col])}`}. `;
      return {
        ...routeScene(best),
        story:
          complaint ||
          `${chosen ? here : ""}Click a cell or use the arrow keys, then type its value. X or Space makes a wall.`,
        caption: needs ? "Each cell's value, and its need; ∞ where the goal cannot be reached" : "",
        label: needs ? (row, col) => needText(table[row][col]) : undefined,
        focus: chosen ? cursor : undefined,
      };
    },
    key(key) {
      const move = moveOfKey(key);
      chosen = true;
      if (move) {
        moveTo(after(cursor, move));
        redraw();
      } else if (/^[ xX#]$/.test(key)) {
        paint(value() !== null);
      } else if (/^([-\d]|Enter)$/.test(key)) {
        field("cell").focus();
        field("cell").select();
        return key === "Enter"; // any other goes on, into the field
      }
      return Boolean(move) || /^[ xX#]$/.test(key);
    },
    point(place, dragging) {
      const painting = field("paint").checked;
      if (!dragging) element("board").focus({ preventScroll: true });
      if ((dragging && !painting) || !moveTo(place)) return;
      chosen = true;
      if (!dragging) paintsWalls = value() !== null;
      if (painting) paint(paintsWalls);
      else redraw();
    },
  };
}
