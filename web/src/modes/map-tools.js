// How a map is edited on the board: by its symbols, or its tile numbers.
import { element, field, make } from "../dom.js";
import { WALL } from "../library.js";
import { quoted } from "../places.js";
import { resizeMap, setSymbols } from "../state/map-edits.js";
import { entriesOf, groundOf, symbolAt, symbolName } from "../symbols.js";

/** @type {Grid | undefined} */
let listed;

/** @param {Grid} grid Each of its symbols is a brush. At first the brush is a wall. */
export function showBrushes(grid) {
  if (grid === listed) return;
  listed = grid;
  const entries = [...entriesOf(grid)].sort((a, b) =>
    a.symbol.localeCompare(b.symbol, "en", { numeric: true }),
  );
  const kept =
    entries.find(({ symbol }) => symbol === field("brush").value) ??
    entries.find(({ cell }) => cell === WALL);
  element("brush").hidden = !entries.length;
  element("brush").replaceChildren(
    ...entries.map(({ symbol, meaning }) =>
      make("option", `${symbolName(symbol)} (${meaning})`, {
        value: symbol,
        selected: symbol === kept?.symbol,
      }),
    ),
  );
}

/** @type {Tools} */
export const mapTools = {
  hint({ grid: { map, source } }, isPainting) {
    if (!source) return "The board cannot edit this map, as it is not plain text.";
    if (isPainting) return "Drag over cells to paint them with the chosen symbol.";
    return `Choose a cell and type its ${map?.isDrawn ? "symbol" : "tile number"}. Delete clears it, and the arrow keys move on.`;
  },
  describe(puzzle, place) {
    const entry = entriesOf(puzzle.grid).find((it) => it.symbol === symbolAt(puzzle.grid, place));
    if (!entry) return "is chosen";
    return `is ${puzzle.grid.map?.isDrawn ? "" : "tile "}${quoted(symbolName(entry.symbol))}: ${entry.meaning}`;
  },
  textAt: (puzzle, place) => symbolName(symbolAt(puzzle.grid, place) ?? ""),
  put(puzzle, place, text) {
    // The mark that may follow an emoji only chooses its look.
    const symbol =
      [" ", "\t"].find((blank) => symbolName(blank) === text) ?? text.replace("\ufe0f", "");
    if (puzzle.grid.map?.isDrawn && [...symbol].length > 1)
      return `${quoted(text)} is not one symbol, so the map is as it was. The legend gives each its value.`;
    return setSymbols(puzzle, [place], symbol);
  },
  actionOf(puzzle, key) {
    if (key === "Delete" || key === "Backspace")
      return (place) => setSymbols(puzzle, [place], groundOf(puzzle.grid));
    if (!puzzle.grid.map?.isDrawn) return /^[-\d]$/.test(key) ? "type" : undefined;
    return [...key].length === 1 ? (place) => setSymbols(puzzle, [place], key) : undefined;
  },
  brush() {
    const [symbol, gesture] = [field("brush").value, {}];
    return (puzzle, places) => setSymbols(puzzle, places, symbol, gesture);
  },
  resize: resizeMap,
};
