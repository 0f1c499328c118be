// Draws the part of the grid that is in view. A canvas stays quick where an element per cell would not.
// The library draws all but the cells' labels and what a scene points at, as in the command's pictures.
import { colour, element, freshCanvas, roomFor } from "../dom.js";
import { WALL, boardStrokes } from "../library.js";
import { needText } from "../places.js";
import { puzzle } from "../state/puzzle.js";
import { symbolsOf } from "../symbols.js";
import { paint } from "./strokes.js";
import { LABELLED, LETTERED, MARGIN, NUMBERED, view } from "./viewport.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const OVERHANG = 12; // of frames and badges, past the cells

/** @type {(start: number, length: number, side: number, count: number, stride?: number) => number[]} */
function indexesInView(start, length, side, count, stride = 1) {
  const indexes = [];
  const first = Math.max(Math.floor(start / side / stride), 0) * stride;
  for (let i = first; i < count && i * side < start + length; i += stride) indexes.push(i);
  return indexes;
}

/** @type {(pen: Pen, grid: Grid, labels: Scene["labels"], symbols?: string[]) => void} */
function drawLabels(pen, { rows, cols, cells }, labels, symbols) {
  const { side, x, y, width, height } = view();
  const [ink, paper, large] = [colour("ink"), colour("paper"), Math.max(side * 0.34, 12)];
  const family = symbols ? 'ui-monospace, "DejaVu Sans Mono", monospace' : "system-ui, sans-serif";
  for (const row of indexesInView(y, height, side, rows)) {
    for (const col of indexesInView(x, width, side, cols)) {
      /** @type {(text: string, down: number, size: number, isBold: boolean) => void} */
      const write = (text, down, size, isBold) => {
        const fitted = Math.floor(Math.min(size, (1.35 * side) / Math.max([...text].length, 1)));
        pen.font = `${isBold ? 700 : 400} ${fitted}px ${family}`;
        pen.fillText(text, (col + 0.5) * side, (row + down) * side, side);
      };
      const [i, cell] = [row * cols + col, cells[row * cols + col]];
      pen.fillStyle = cell === WALL ? `${paper}66` : ink;
      if (symbols) {
        const size = Math.max(side * 0.42, Math.min(side * 0.8, 13));
        write(symbols[i], 0.54, size, cell !== WALL && cell !== 0);
      } else if (labels && cell !== WALL) {
        write(cell > 0 ? `+${cell}` : String(cell), 0.27, Math.max(side * 0.2, 10), false);
        write(needText(labels[i]), 0.6, large, true);
      } else if (cell !== WALL) write(String(cell), 0.5, large, false);
    }
  }
}

/** @type {(pen: Pen, route: (Place & Partial<Stop>)[], side: number, isDashed: boolean) => void} Off centre, to keep clear of numbers. */
function drawSideLine(pen, route, side, isDashed) {
  pen.beginPath();
  /** @type {(row: number, col: number) => [number, number]} */
  const pointAt = (row, col) => [(col + 0.17) * side, (row + 0.83) * side];
  for (const { row, col, portal } of route) {
    pen.lineTo(...(portal ? pointAt(...portal) : pointAt(row, col)));
    if (portal) pen.moveTo(...pointAt(row, col));
  }
  pen.setLineDash(isDashed ? [7, 6] : []);
  Object.assign(pen, { strokeStyle: colour(isDashed ? "read" : "ink"), lineWidth: 3.5 }).stroke();
  pen.setLineDash([]);
}

/** @type {(pen: Pen, scene: Scene, side: number) => void} What a scene points at. */
function drawPointers(pen, scene, side) {
  /** @type {(place: Place, dashes: number[]) => void} */
  const frame = ({ row, col }, dashes) => {
    const inset = side >= LABELLED ? 3.5 : -1;
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: colour("read"), lineWidth: 3, lineCap: "butt" });
    pen.strokeRect(col * side + inset, row * side + inset, side - 2 * inset, side - 2 * inset);
  };
  scene.reads?.forEach((place) => frame(place, [6, 4]));
  if (scene.focus) frame(scene.focus, []);
  pen.setLineDash([]);
}

/** @type {(pen: Pen, knight: Place, side: number) => void} A chess knight, on a disc. */
function drawKnight(pen, { row, col }, side) {
  const radius = Math.min(Math.max(side * 0.2, 8), 16);
  /** @type {Stroke["points"]} He stands below the label, so that all of it can be read. */
  const points = [[col * side + Math.min(radius, side / 2), (row + 0.67) * side + radius]];
  paint(pen, [
    { colour: "paper", points, width: 2 * radius + 3 },
    { colour: "read", points, width: 2 * radius },
    { colour: "paper", points, text: "♞", size: 1.6 * radius, bold: false, align: "center" },
  ]);
}

/** @type {(pen: Pen, grid: Grid) => void} Every row and column, or every so many that there is room. */
function drawHeadings(pen, { rows, cols }) {
  const { side, x, y, width, height } = view();
  const stride = [1, 2, 5, 10, 20, 50, 100, 500, 2000].find((n) => n * side >= NUMBERED) ?? 10000;
  Object.assign(pen, {
    fillStyle: colour("muted"),
    font: "11px system-ui, sans-serif",
    textAlign: "center",
  });
  for (const col of indexesInView(x, width, side, cols, stride))
    if ((col + 0.5) * side >= x) pen.fillText(String(col), MARGIN.left + (col + 0.5) * side - x, 8);
  pen.textAlign = "right";
  for (const row of indexesInView(y, height, side, rows, stride))
    if ((row + 0.5) * side >= y)
      pen.fillText(String(row), MARGIN.left - 9, MARGIN.top + (row + 0.5) * side - y, 25);
}

/** @type {(scene: Scene) => Drawing} */
function drawingOf({ best, yours, obstacle, picked, stuck, has_failed }) {
  if (stuck) return { walk: stuck, hidesAnswer: false };
  if (best && best.route !== puzzle.answer.best?.route) return { walk: best, hidesAnswer: false };
  if (best || (obstacle && !yours)) return { hidesAnswer: false, stage: picked?.stage };
  return { walk: yours, hidesAnswer: !has_failed };
}

/** @type {(id: string, strokes: Stroke[], label: string) => void} Under the words, as high as it takes. */
function drawFigure(id, strokes, label) {
  const height = Math.max(0, ...strokes.map(({ points }) => points[0][1] + 14));
  paint(freshCanvas(id, roomFor(id), height), strokes);
  Object.assign(element(id), { ariaLabel: label, hidden: !height });
}

/** @type {{scene: Scene, side: number, layers: Stroke[][]} | undefined} So that a scroll only paints. */
let marked;

/** @type {(scene: Scene) => void} */
export function drawBoard(scene) {
  const [{ grid }, { side, x, y, width, height }] = [puzzle, view()];
  const hasSymbols = grid.isDrawn && !scene.labels;
  const isLabelled = side >= (hasSymbols ? LETTERED : NUMBERED);
  if (marked?.scene !== scene || marked.side !== side) {
    const drawing = drawingOf(scene);
    const layers = boardStrokes(drawing, side, isLabelled, hasSymbols, roomFor("key"));
    const words = layers[2].flatMap((it) => ("text" in it && !it.bold ? [it.text] : []));
    const { start, stops = [] } = drawing.walk ?? scene.best ?? {};
    const healths = [start, ...stops.slice(0, 39).map((stop) => stop.health)];
    drawFigure("key", layers[2], `Key: ${words.join(", ")}`);
    drawFigure("curve", layers[3], `Health along the route: ${healths.join(", ")}`);
    marked = { scene, side, layers };
  }
  const pen = freshCanvas("canvas", width, height);
  drawHeadings(pen, grid);
  const [left, top] = [x, y].map((scrolled) => (scrolled ? 3 : OVERHANG));
  pen.rect(MARGIN.left - left, MARGIN.top - top, width, height);
  pen.clip();
  pen.translate(MARGIN.left - x, MARGIN.top - y);
  paint(pen, marked.layers[0]);
  if (isLabelled) drawLabels(pen, grid, scene.labels, hasSymbols ? symbolsOf(grid) : undefined);
  if (scene.best) drawSideLine(pen, (scene.rival ?? scene.yours)?.stops ?? [], side, true);
  else drawSideLine(pen, scene.trail ?? [], side, false);
  paint(pen, marked.layers[1]);
  drawPointers(pen, scene, side);
  if (scene.knight) drawKnight(pen, scene.knight, side);
}
