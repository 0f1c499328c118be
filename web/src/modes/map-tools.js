// How a map is edited on the board: by its symbols, or its tile numbers.
import { element, field, make } from "../dom.js";
import { rowsIn } from "../grids.js";
import { WALL } from "../library.js";
import { cellText, laidOut, quoted } from "../places.js";
import { allEntriesOf } from "../state/legend-entries.js";
import { clearSymbol, resizeMap, setSymbols } from "../state/map-edits.js";
import { entriesOf, symbolAt, symbolName } from "../symbols.js";

/** @type {Grid | undefined} */
let listed;

/** @param {Grid} grid Each symbol of its legend is a brush. At first the brush is a wall. */
export function showBrushes(grid) {
  if (grid === listed) return;
  listed = grid;
  const entries = allEntriesOf(grid).sort((a, b) =>
    a.symbol.localeCompare(b.symbol, "en", { numeric: true }),
  );
  const kept =
    entries.find(({ symbol }) => symbol === field("brush").value) ??
    entriesOf(grid).find(({ cell }) => cell === WALL) ??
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
    return setSymbols(puzzle, [{ ...place, symbol }]);
  },
  paste(puzzle, corner, text) {
    const lines = text.replaceAll("\ufe0f", "").replace(/\n+$/, "").split("\n");
    const rows = puzzle.grid.map?.isDrawn
      ? lines.map((line) => [...line])
      : rowsIn(text)?.map((row) => row.map(cellText));
    if (!rows) return "What was pasted is not tile numbers, so the map is as it was.";
    const laid = laidOut(puzzle.grid, corner, rows);
    if (typeof laid === "string") return laid;
    return setSymbols(
      puzzle,
      laid.map(({ row, col, thing }) => ({ row, col, symbol: thing })),
    );
  },
  actionOf(puzzle, key) {
    if (key === "Delete" || key === "Backspace") return (place) => clearSymbol(puzzle, place);
    if (!puzzle.grid.map?.isDrawn) return /^[-\d]$/.test(key) ? "type" : undefined;
    return [...key].length === 1
      ? (place) => setSymbols(puzzle, [{ ...place, symbol: key }])
      : undefined;
  },
  brush() {
    const [symbol, gesture] = [field("brush").value, {}];
    return (puzzle, places) =>
      setSymbols(
        puzzle,
        places.map((place) => ({ ...place, symbol })),
        gesture,
      );
  },
  resize: resizeMap,
};
