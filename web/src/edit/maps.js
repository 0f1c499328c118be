// How a map is edited on the board: by its symbols or its tile numbers, and never in the legend. A
// map is never written out afresh: an edit that its text cannot hold is not made.
import { element, field, make, setChildren, setValue } from "../dom.js";
import { rowsIn, rowsOf } from "../grids.js";
import { Refusal, WALL } from "../library.js";
import { cellAt, cellText, nameOf, quoted } from "../places.js";
import { outcomeOf, puzzle, readingOf } from "../state/puzzle.js";
import { changeLevel, state } from "../state/store.js";
import { allEntriesOf, entriesOf, symbolAt, symbolName, symbolsOf, tokensOf } from "../symbols.js";
import {
  changedGrids,
  covering,
  laidOut,
  resizedLevel,
  resizedRows,
  underWall,
} from "./changes.js";
import { readsAs, withCells, withRows } from "./splices.js";

const MISFIT = "The board cannot make that change to this map, so it is as it was. Edit its text.";
const NO_GROUND =
  "The legend has no plain ground, so the map is as it was. Give a symbol the meaning 0.";

/** @param {Grid} grid */
const symbolRows = (grid) => rowsOf(grid, symbolsOf(grid));

/** @type {(text: string, wanted: string[][][]) => boolean} A drawing must stay one. */
const holds = (text, wanted) =>
  readsAs({ ...state.level, text }, wanted, (grid) =>
    grid.isDrawn === puzzle.grid.isDrawn ? symbolRows(grid) : [],
  );

/**
 * What an emptied cell may become, the best first: the map's own dot, a symbol that means 0, or a
 * loss that most of the map is made of. A space cannot stand everywhere, so there may be several.
 * @type {(grid: Grid) => string[]}
 */
function groundsOf(grid) {
  const entries = allEntriesOf(grid);
  const open = grid.cells.filter((cell) => cell !== WALL).length;
  const plain = entries.filter(({ meaning }) => /^(0|-\d+)(:again)?$/.test(meaning));
  return [
    ...plain.filter(({ symbol, count }) => symbol === "." && count),
    ...plain.filter(({ cell }) => cell === 0),
    ...plain.filter(({ count }) => 2 * count > open),
  ].map(({ symbol }) => symbol);
}

/** @type {{level: Level, changes: Change<string>[]} | undefined} Half of a change to portals. */
let waiting;

/** @type {(changes: Change<string>[], gesture?: object) => void} */
function setSymbols(changes, gesture) {
  const { grid } = puzzle;
  const fresh = changes.filter((change) => symbolAt(grid, change) !== change.cell);
  if (!fresh.length) return;
  const entries = new Map(allEntriesOf(grid).map((entry) => [entry.symbol, entry]));
  const isPassage = (symbol = "") => /^(portal|landing)/.test(entries.get(symbol)?.meaning ?? "");
  const takesPair = fresh.some((it) => isPassage(it.cell) || isPassage(symbolAt(grid, it)));
  const earlier = takesPair && waiting?.level === state.level ? waiting.changes : [];
  const real = [...new Map([...earlier, ...fresh].map((it) => [nameOf(it), it])).values()];
  const text = withCells(grid, real);
  if (text === undefined) throw new Refusal(MISFIT);
  const next = readingOf({ ...state.level, text });
  const stranger = real.find(({ cell }) => !entries.has(cell));
  if (next instanceof Refusal && stranger)
    throw new Refusal(
      `${quoted(symbolName(stranger.cell))} is no symbol of the legend, so the map is as it was. Give it a meaning there first.`,
    );
  if (next instanceof Refusal || !holds(text, changedGrids(symbolRows, real)))
    throw new Refusal(MISFIT);
  const outcome = takesPair && outcomeOf({ ...state.level, text });
  if (outcome instanceof Refusal) {
    waiting = { level: state.level, changes: fresh };
    throw new Refusal(
      `The change at ${nameOf(fresh[0])} waits for a second one. Alone, it would mean that ${outcome.message}.`,
    );
  }
  const walls = real.filter(
    (it) => cellAt(next.grids[puzzle.which], it) === WALL && cellAt(grid, it) !== WALL,
  );
  const underWalls = covering(walls, (place) => symbolAt(grid, place) ?? "");
  changeLevel({ text, underWalls }, { gesture });
}

/** @type {(place: Place) => void} A wall leaves what it covered, and all else ground. */
function clearSymbol(place) {
  const under = cellAt(puzzle.grid, place) === WALL ? underWall(place) : undefined;
  const grounds = groundsOf(puzzle.grid);
  const symbols = typeof under === "string" ? [under, ...grounds] : grounds;
  for (const cell of symbols) {
    try {
      return setSymbols([{ ...place, cell }]);
    } catch (failure) {
      if (!(failure instanceof Refusal) || failure.message !== MISFIT) throw failure;
    }
  }
  throw new Refusal(symbols.length ? MISFIT : NO_GROUND);
}

/** @type {(text: string, rows: string[][]) => string} A MovingAI header tells the size. */
const withHeader = (text, rows) =>
  text.replace(/^\s*type\s[^]*?^\s*map\b/im, (header) =>
    header
      .replace(/(height\s+)\d+/i, `$1${rows.length}`)
      .replace(/(width\s+)\d+/i, `$1${rows[0].length}`),
  );

/** @type {Tools["resize"]} New cells are the map's ground. */
function resize(resizing) {
  const { grid, reading, which } = puzzle;
  const grounds = resizing.change > 0 ? groundsOf(grid) : [""];
  const grids = reading.grids.map(symbolRows);
  for (const ground of grounds) {
    grids[which] = resizedRows(symbolRows(grid), resizing, ground);
    const lines = resizedRows(rowsOf(grid, tokensOf(grid)), resizing, ground);
    for (const body of withRows(grid, lines)) {
      const text = withHeader(body, lines);
      if (holds(text, grids)) return changeLevel({ text, ...resizedLevel(resizing) });
    }
  }
  throw new Refusal(grounds.length ? MISFIT : NO_GROUND);
}

/** @param {Grid} grid Each symbol of its legend is a brush. At first the brush is a wall. */
export function showBrushes(grid) {
  const entries = allEntriesOf(grid);
  const kept =
    entries.find(({ symbol }) => symbol === field("brush").value) ??
    entries.find(({ cell }) => cell === WALL);
  const options = entries
    .sort((a, b) => a.symbol.localeCompare(b.symbol, "en", { numeric: true }))
    .map(({ symbol, meaning }) =>
      make("option", `${symbolName(symbol)} (${meaning})`, { value: symbol }),
    );
  element("brush").hidden = !entries.length;
  if (setChildren("brush", options) && kept) setValue("brush", kept.symbol);
}

/** @type {Tools} */
export const mapTools = {
  hint(isPainting) {
    const { isDrawn, spans } = puzzle.grid;
    if (!spans) return "The board cannot edit this map, as it is not plain text.";
    if (isPainting) return "Drag over cells to paint them with the chosen symbol.";
    return `Choose a cell and type its ${isDrawn ? "symbol" : "tile number"}. Delete clears it, and the arrow keys move on.`;
  },
  describe(place) {
    const entry = entriesOf(puzzle.grid).find((it) => it.symbol === symbolAt(puzzle.grid, place));
    if (!entry) return "is chosen";
    return `is ${puzzle.grid.isDrawn ? "" : "tile "}${quoted(symbolName(entry.symbol))}: ${entry.meaning}`;
  },
  textAt: (place) => symbolName(symbolAt(puzzle.grid, place) ?? ""),
  put(place, text) {
    // The mark that may follow an emoji only chooses its look.
    const cell =
      [" ", "\t"].find((blank) => symbolName(blank) === text) ?? text.replace("\ufe0f", "");
    if (puzzle.grid.isDrawn && [...cell].length > 1)
      throw new Refusal(
        `${quoted(text)} is not one symbol, so the map is as it was. The legend gives each its value.`,
      );
    setSymbols([{ ...place, cell }]);
  },
  paste(corner, text) {
    const lines = text.replaceAll("\ufe0f", "").replace(/\n+$/, "").split("\n");
    const rows = puzzle.grid.isDrawn
      ? lines.map((line) => [...line])
      : rowsIn(text)?.map((row) => row.map(cellText));
    if (!rows) throw new Refusal("What was pasted is not tile numbers, so the map is as it was.");
    setSymbols(laidOut(corner, rows));
  },
  actionOf(key) {
    if (key === "Delete" || key === "Backspace") return (place) => clearSymbol(place);
    if (!puzzle.grid.isDrawn) return /^[-\d]$/.test(key) ? "type" : undefined;
    if ([...key].length === 1) return (place) => setSymbols([{ ...place, cell: key }]);
  },
  brush() {
    const [cell, gesture] = [field("brush").value, {}];
    return (places) => {
      const changes = places.map((place) => ({ ...place, cell }));
      setSymbols(changes, gesture);
    };
  },
  resize,
};
