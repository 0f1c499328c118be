// Draws the part of the grid that is in view. A canvas stays quick where an element per cell would not.
import { colour, freshCanvas } from "../dom.js";
import { WALL } from "../library.js";
import { needText } from "../places.js";
import { symbolsOf } from "../symbols.js";
import { drawLanes, drawLoopCounts, drawStageEnds, drawUsedUp } from "./lanes.js";
import { LETTERED, MARGIN, NUMBERED, view } from "./viewport.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const CORNERED = 16; // the least side of a cell whose symbol shows beside a badge

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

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

/** @type {(pen: Pen, grid: Grid, labels: Scene["labels"]) => void} */
function drawNumbers(pen, { rows, cols, cells }, labels) {
  const { side, x, y, width, height } = view();
  /** @type {(text: string, col: number, row: number, size: number, weight: number) => void} */
  const write = (text, col, row, size, weight) => {
    pen.font = `${weight} ${Math.floor(Math.min(size, (1.35 * side) / Math.max(text.length, 1)))}px system-ui, sans-serif`;
    pen.fillText(text, col * side, row * side);
  };
  const large = Math.max(side * 0.34, 12);
  Object.assign(pen, { fillStyle: colour("ink"), strokeStyle: colour("paper"), lineWidth: 2 });
  for (const row of indexesInView(y, height, side, rows)) {
    for (const col of indexesInView(x, width, side, cols)) {
      const cell = cells[row * cols + col];
      pen.strokeRect(col * side, row * side, side, side);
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

/**
 * Between numbers it is a frame on each cell, and an arrowhead on the edge by which that is left.
 * @type {(pen: Pen, route: Place[], side: number) => void}
 */
function drawRoute(pen, route, side) {
  const framed = side >= NUMBERED;
  pen.beginPath();
  for (const { row, col } of route) {
    if (framed) pen.rect(col * side, row * side, side, side);
    else pen.lineTo((col + 0.5) * side, (row + 0.5) * side);
  }
  if (!framed) Object.assign(pen, { strokeStyle: colour("paper"), lineWidth: 5 }).stroke();
  Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: Math.max(side / 24, 2) }).stroke();
  pen.beginPath();
  for (let i = 1; framed && i < route.length; i++) {
    const [from, to] = [route[i - 1], route[i]];
    const [x, y] = [((from.col + to.col + 1) * side) / 2, ((from.row + to.row + 1) * side) / 2];
    const [dx, dy] = [(to.col - from.col) * side * 0.12, (to.row - from.row) * side * 0.12];
    pen.moveTo(x - dy, y + dx);
    pen.lineTo(x + dx, y + dy);
    pen.lineTo(x + dy, y - dx);
  }
  Object.assign(pen, { fillStyle: colour("ink") }).fill();
}

/** @type {(pen: Pen, route: Place[], side: number) => void} Off centre, to keep clear of numbers. */
function drawOtherRoute(pen, route, side) {
  pen.beginPath();
  for (const { row, col } of route) pen.lineTo((col + 0.17) * side, (row + 0.83) * side);
  pen.setLineDash([7, 6]);
  Object.assign(pen, { strokeStyle: colour("read"), lineWidth: 3.5 }).stroke();
  pen.setLineDash([]);
}

/** @type {(pen: Pen, x: number, y: number, radius: number, letter: string) => void} */
export function drawBadge(pen, x, y, radius, letter) {
  const isAlert = !"SG".includes(letter);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: colour(isAlert ? "alert" : "ink") }).fill();
  Object.assign(pen, { font: `700 ${1.45 * radius}px system-ui, sans-serif`, textAlign: "center" });
  Object.assign(pen, { fillStyle: isAlert ? "#16181c" : colour("paper") }).fillText(
    letter,
    x,
    y + 0.5,
  );
}

/** @param {Scene} scene The cell at which a route ends badly. */
export const deathOf = ({ cut, yours }) => cut ?? yours?.stops[yours.death ?? -1];

/** @type {(pen: Pen, ends: Ends, scene: Scene, side: number) => void} */
function drawMarks(pen, { starts, goals }, scene, side) {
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

  // Each has its own corner of its cell. Where a cell is too small for that, it is on the centre.
  const radius = side >= CORNERED ? Math.min(Math.max(side * 0.14, 5), 10) : 7;
  const near = numbered ? radius + side / 24 + 0.5 : side >= CORNERED ? 2 : side / 2;
  /** @type {(place: Place | undefined, x: number, y: number, letter: string) => void} */
  const badge = (place, x, y, letter) =>
    place && drawBadge(pen, place.col * side + x, place.row * side + y, radius, letter);
  badge(scene.best?.stops[scene.best.tightest ?? -1], side - near, near, "!");
  for (const start of starts) badge(start, near, near, "S");
  for (const goal of goals) badge(goal, side - near, side - near, "G");
  badge(deathOf(scene), side - near, near, "×");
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

/** @type {(puzzle: Puzzle, scene: Scene) => void} */
export function drawBoard({ grid, rules, outcome, reading }, scene) {
  const { side, x, y, width, height } = view();
  const pen = freshCanvas("canvas", width, height);
  const overhang = side >= NUMBERED ? 3 : 7; // of frames and badges
  drawHeadings(pen, grid);
  pen.rect(MARGIN.left - overhang, MARGIN.top - overhang, width, height);
  pen.clip();
  pen.translate(MARGIN.left - x, MARGIN.top - y);
  Object.assign(pen, { imageSmoothingEnabled: false, textAlign: "center" });
  pen.drawImage(shades(grid), 0, 0, Math.max(grid.cols * side, 4), Math.max(grid.rows * side, 4));
  const roams = rules.directions > 2;
  const stops = scene.best?.stops ?? scene.trail ?? scene.yours?.stops ?? [];
  if (roams) drawUsedUp(pen, (scene.yours ?? scene.best)?.stops ?? []);
  if (reading.map?.characters && !scene.labels) {
    if (side >= LETTERED) drawSymbols(pen, grid, symbolsOf(reading));
  } else if (side >= NUMBERED) drawNumbers(pen, grid, scene.labels);
  // Too small for frames, the classic route would run through the symbols.
  if (roams || (reading.map?.characters && side < NUMBERED)) drawLanes(pen, stops, scene.picked);
  else drawRoute(pen, stops, side);
  if (scene.best) drawOtherRoute(pen, (scene.rival ?? scene.yours)?.stops ?? [], side);
  if (scene.best) drawLoopCounts(pen, scene.best, grid);
  drawStageEnds(pen, scene);
  drawMarks(pen, outcome, scene, side);
}
