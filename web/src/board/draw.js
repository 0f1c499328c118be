// Draws the part of the grid that is in view. A canvas stays quick where an element per cell would not.
// The library draws the route, the marks on cells and the chart, as in the command's pictures.
import { colour, element, freshCanvas, roomFor } from "../dom.js";
import { WALL, chartStrokes, markStrokes } from "../library.js";
import { needText } from "../places.js";
import { symbolsOf } from "../symbols.js";
import { channels, paint } from "./strokes.js";
import { LETTERED, MARGIN, NUMBERED, view } from "./viewport.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const CHART_HEIGHT = 190;
const OVERHANG = 12; // of frames and badges, past the cells

/** @type {{grid: Grid, theme: string, canvas: HTMLCanvasElement} | undefined} */
let shaded;

/** @param {Grid} grid One pixel per cell. */
function shades(grid) {
  if (shaded?.grid === grid && shaded.theme === colour("zero")) return shaded.canvas;
  const [loss, zero, gain, wall] = ["loss", "zero", "gain", "wall"].map((name) =>
    channels(colour(name)),
  );
  const far = grid.cells.reduce(
    (most, cell) => (cell === WALL ? most : Math.max(most, Math.abs(cell))),
    1,
  );
  const image = new ImageData(grid.cols, grid.rows);
  const { data } = image;
  grid.cells.forEach((cell, i) => {
    const share = cell === WALL ? 1 : (Math.abs(cell) / far) ** 0.7;
    const end = cell === WALL ? wall : cell < 0 ? loss : gain;
    for (let k = 0; k < 3; k++) data[4 * i + k] = zero[k] + (end[k] - zero[k]) * share;
    data[4 * i + 3] = 255;
  });
  const canvas = Object.assign(document.createElement("canvas"), {
    width: grid.cols,
    height: grid.rows,
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  shaded = { grid, theme: colour("zero"), canvas };
  return canvas;
}

/** @type {(start: number, length: number, side: number, count: number, stride?: number) => number[]} */
function indexesInView(start, length, side, count, stride = 1) {
  const indexes = [];
  const first = Math.max(Math.floor(start / side / stride), 0) * stride;
  for (let i = first; i < count && i * side < start + length; i += stride) indexes.push(i);
  return indexes;
}

/** @type {(pen: Pen, grid: Grid) => void} */
function drawGridLines(pen, { rows, cols }) {
  const { side, x, y, width, height } = view();
  pen.fillStyle = colour("paper");
  for (const row of indexesInView(y, height, side, rows)) pen.fillRect(x, row * side - 1, width, 2);
  for (const col of indexesInView(x, width, side, cols)) pen.fillRect(col * side - 1, y, 2, height);
}

/** @type {(pen: Pen, grid: Grid, labels: Scene["labels"]) => void} */
function drawNumbers(pen, { rows, cols, cells }, labels) {
  const { side, x, y, width, height } = view();
  /** @type {(text: string, col: number, row: number, size: number, weight: number) => void} */
  const write = (text, col, row, size, weight) => {
    pen.font = `${weight} ${Math.floor(Math.min(size, (1.35 * side) / Math.max(text.length, 1)))}px system-ui, sans-serif`;
    pen.fillText(text, col * side, row * side);
  };
  const large = Math.max(side * 0.34, 12);
  pen.fillStyle = colour("ink");
  for (const row of indexesInView(y, height, side, rows)) {
    for (const col of indexesInView(x, width, side, cols)) {
      const cell = cells[row * cols + col];
      if (cell === WALL) continue;
      if (labels) {
        write(
          cell > 0 ? `+${cell}` : String(cell),
          col + 0.5,
          row + 0.27,
          Math.max(side * 0.2, 10),
          400,
        );
        write(needText(labels[row * cols + col]), col + 0.5, row + 0.6, large, 700);
      } else write(String(cell), col + 0.5, row + 0.5, large, 400);
    }
  }
}

/** @type {(pen: Pen, grid: Grid, symbols: string[]) => void} */
function drawSymbols(pen, { rows, cols, cells }, symbols) {
  const { side, x, y, width, height } = view();
  const [ink, paper] = [colour("ink"), colour("paper")];
  const size = Math.round(Math.max(side * 0.42, Math.min(side * 0.8, 13)));
  for (const row of indexesInView(y, height, side, rows)) {
    for (const col of indexesInView(x, width, side, cols)) {
      const [cell, symbol] = [cells[row * cols + col], symbols[row * cols + col]];
      const stands = cell !== WALL && cell !== 0;
      pen.font = `${stands ? 700 : 400} ${size}px ui-monospace, "DejaVu Sans Mono", monospace`;
      pen.fillStyle = cell === WALL ? `${paper}66` : ink;
      pen.fillText(symbol, (col + 0.5) * side, (row + 0.54) * side, side);
    }
  }
}

/** @type {(pen: Pen, route: Place[], side: number, isDashed: boolean) => void} Off centre, to keep clear of numbers. */
function drawSideLine(pen, route, side, isDashed) {
  pen.beginPath();
  for (const { row, col } of route) pen.lineTo((col + 0.17) * side, (row + 0.83) * side);
  pen.setLineDash(isDashed ? [7, 6] : []);
  Object.assign(pen, { strokeStyle: colour(isDashed ? "read" : "ink"), lineWidth: 3.5 }).stroke();
  pen.setLineDash([]);
}

/** @param {Scene} scene The cell at which a route ends badly. */
export const deathOf = ({ cut, yours }) => cut ?? yours?.stops[yours.death ?? -1];

/** @type {(pen: Pen, scene: Scene, side: number) => void} What a scene points at. */
function drawPointers(pen, scene, side) {
  const numbered = side >= NUMBERED;
  /** @type {(place: Place, dashes: number[]) => void} */
  const frame = ({ row, col }, dashes) => {
    const inset = numbered ? 3.5 : -2;
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: colour("read"), lineWidth: 3, lineCap: "butt" });
    pen.strokeRect(col * side + inset, row * side + inset, side - 2 * inset, side - 2 * inset);
  };
  scene.reads?.forEach((place) => frame(place, [6, 4]));
  if (scene.focus) frame(scene.focus, []);
  pen.setLineDash([]);
  const death = deathOf(scene);
  if (!death) return;
  const radius = Math.min(Math.max(side * 0.14, 7), 10);
  const inset = numbered ? radius + 3 : side / 2;
  /** @type {Stroke["points"]} */
  const points = [[(death.col + 1) * side - inset, death.row * side + inset]];
  paint(pen, [
    { colour: "alert", points, width: 2 * radius },
    { colour: "ink", points, text: "×", size: 1.45 * radius, bold: true, align: "center" },
  ]);
}

/** @type {(pen: Pen, knight: Place, side: number) => void} A chess knight, on a disc. */
function drawKnight(pen, { row, col }, side) {
  const radius = Math.max(side * 0.26, 9);
  /** @type {Stroke["points"]} He stands aside, so that the cell can still be read. */
  const points = [[(col + 0.24) * side, (row + 0.74) * side]];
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

/** @type {(puzzle: Puzzle, scene: Scene) => Drawing} */
function drawingOf({ answer }, { best, yours, obstacle, picked, stuck, reach }) {
  if (stuck) return { walk: stuck, hidesAnswer: false };
  if (best && best.route !== answer.best?.route) return { walk: best, hidesAnswer: false };
  if (best || (obstacle && !yours)) return { hidesAnswer: false, stage: picked?.stage };
  return { walk: yours, hidesAnswer: !reach };
}

/** @type {{scene: Scene, side: number, layers: Stroke[][]} | undefined} So that a scroll only paints. */
let marked;

/** @type {(puzzle: Puzzle, scene: Scene) => void} */
export function drawBoard(puzzle, scene) {
  const [{ grid }, { side, x, y, width, height }] = [puzzle, view()];
  const hasSymbols = Boolean(grid.map?.isDrawn) && !scene.labels;
  const isLabelled = side >= (hasSymbols ? LETTERED : NUMBERED);
  if (marked?.scene !== scene || marked.side !== side) {
    const layers = markStrokes(drawingOf(puzzle, scene), { side, isLabelled, hasSymbols });
    marked = { scene, side, layers };
  }
  const pen = freshCanvas("canvas", width, height);
  drawHeadings(pen, grid);
  const [left, top] = [x, y].map((scrolled) => (scrolled ? 3 : OVERHANG));
  pen.rect(MARGIN.left - left, MARGIN.top - top, width, height);
  pen.clip();
  pen.translate(MARGIN.left - x, MARGIN.top - y);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(shades(grid), 0, 0, Math.max(grid.cols * side, 4), Math.max(grid.rows * side, 4));
  if (isLabelled && !hasSymbols) drawGridLines(pen, grid);
  paint(pen, marked.layers[0]);
  if (isLabelled && hasSymbols) drawSymbols(pen, grid, symbolsOf(grid));
  else if (isLabelled) drawNumbers(pen, grid, scene.labels);
  if (scene.best) drawSideLine(pen, (scene.rival ?? scene.yours)?.stops ?? [], side, true);
  else drawSideLine(pen, scene.trail ?? [], side, false);
  paint(pen, marked.layers[1]);
  drawPointers(pen, scene, side);
  if (scene.knight) drawKnight(pen, scene.knight, side);
}

/** @type {(puzzle: Puzzle, scene: Scene) => void} Of the user's own route, or else of the best. */
export function drawChart(puzzle, scene) {
  const walk = scene.yours ?? scene.stuck ?? scene.best;
  element("chart").hidden = !walk;
  if (!walk) return;
  const drawing = scene.yours ? { walk, hidesAnswer: false } : drawingOf(puzzle, scene);
  const width = roomFor("curve");
  paint(freshCanvas("curve", width, CHART_HEIGHT), chartStrokes(drawing, width, CHART_HEIGHT));
  const healths = [walk.start, ...walk.stops.slice(0, 39).map((stop) => stop.health)];
  element("curve").ariaLabel = `Health along the route: ${healths.join(", ")}`;
}
