// Draws the grid. A canvas stays quick at sizes where an element per cell would not.
import { colour, element, freshCanvas, roomFor } from "./dom.js";

const MARGIN = 8;
const NUMBERED = 24; // the least side of a cell that has room for its number

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/**
 * One pixel per cell.
 * @param {Grid} grid
 */
function shades(grid) {
  const [loss, zero, gain, wall] = ["loss", "zero", "gain", "wall"].map((name) =>
    channels(colour(name)),
  );
  const cells = grid.flat();
  const far = cells.reduce(
    (/** @type {number} */ most, cell) => Math.max(most, Math.abs(cell ?? 0)),
    1,
  );
  const image = new ImageData(grid[0].length, grid.length);
  cells.forEach((cell, i) => {
    const share = cell === null ? 1 : (Math.abs(cell) / far) ** 0.7;
    const end = cell === null ? wall : cell < 0 ? loss : gain;
    for (let k = 0; k < 3; k++) image.data[4 * i + k] = zero[k] + (end[k] - zero[k]) * share;
    image.data[4 * i + 3] = 255;
  });
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Grid} grid
 * @param {number} side
 * @param {Scene["label"]} label
 */
function drawNumbers(pen, grid, side, label) {
  const [ink, paper] = [colour("ink"), colour("paper")];
  /** @type {(text: string, x: number, y: number, size: number, weight: number) => void} */
  const write = (text, x, y, size, weight) => {
    pen.font = `${weight} ${Math.floor(Math.min(size, (1.35 * side) / text.length))}px system-ui, sans-serif`;
    pen.fillText(text, x, y);
  };
  Object.assign(pen, { fillStyle: ink, strokeStyle: paper, lineWidth: 2 });
  grid.forEach((cells, row) =>
    cells.forEach((cell, col) => {
      const [x, y] = [(col + 0.5) * side, (row + 0.5) * side];
      pen.strokeRect(col * side, row * side, side, side);
      if (cell === null) return;
      if (!label) return write(String(cell), x, y, Math.max(side * 0.34, 12), 400);
      write(
        cell > 0 ? `+${cell}` : String(cell),
        x,
        y - side * 0.27,
        Math.max(side * 0.19, 9),
        400,
      );
      write(label(row, col) || " ", x, y + side * 0.1, Math.max(side * 0.34, 12), 700);
    }),
  );
}

/**
 * Between numbers it is a frame on each cell, and an arrowhead on the edge by which that is left.
 * @param {CanvasRenderingContext2D} pen
 * @param {Place[]} route
 * @param {number} side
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
    const [dx, dy] = [(to.col - from.col) * side * 0.13, (to.row - from.row) * side * 0.13];
    pen.moveTo(x - dy, y - dx);
    pen.lineTo(x + dx, y + dy);
    pen.lineTo(x + dy, y + dx);
  }
  Object.assign(pen, { fillStyle: colour("ink") }).fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {string} letter
 */
export function drawBadge(pen, x, y, letter) {
  pen.beginPath();
  pen.arc(x, y, 8, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: colour(letter === "!" ? "alert" : "ink") }).fill();
  Object.assign(pen, { font: "700 11px system-ui, sans-serif", textAlign: "center" });
  Object.assign(pen, { fillStyle: letter === "!" ? "#16181c" : colour("paper") }).fillText(
    letter,
    x,
    y + 0.5,
  );
}

/**
 * @param {string} id
 * @param {Puzzle} puzzle
 * @param {Partial<Scene>} scene
 */
export function drawBoard(id, { grid, rules }, scene) {
  const [rows, cols] = [grid.length, grid[0].length];
  const fit = Math.min((roomFor(id) - 2 * MARGIN) / cols, 600 / rows, 92);
  const side = fit > 4 ? Math.floor(fit) : fit;
  const [width, height] = [Math.max(cols * side, 4), Math.max(rows * side, 4)];
  const pen = freshCanvas(id, Math.floor(width) + 2 * MARGIN, Math.floor(height) + 2 * MARGIN);
  element(id).dataset.side = String(side);
  pen.translate(MARGIN, MARGIN);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(shades(grid), 0, 0, width, height);
  if (side >= NUMBERED) drawNumbers(pen, grid, side, scene.label);
  drawRoute(pen, scene.route ?? [], side);

  /** @type {(place: Place, name: string, dashes: number[]) => void} */
  const frame = ({ row, col }, name, dashes) => {
    const inset = side >= NUMBERED ? 4 : -2;
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: colour(name), lineWidth: 3, lineCap: "butt" });
    pen.strokeRect(col * side + inset, row * side + inset, side - 2 * inset, side - 2 * inset);
  };
  scene.read?.forEach((place) => frame(place, "read", [6, 4]));
  if (scene.focus) frame(scene.focus, "read", []);
  drawBadge(pen, rules.from.col * side + 1, rules.from.row * side + 1, "S");
  drawBadge(pen, (rules.to.col + 1) * side - 1, (rules.to.row + 1) * side - 1, "G");
  if (scene.tightest)
    drawBadge(pen, (scene.tightest.col + 1) * side - 1, scene.tightest.row * side + 1, "!");
}

/** @param {PointerEvent} event On the main board. */
export function placeOf(event) {
  const side = Number(element("board").dataset.side);
  return {
    row: Math.floor((event.offsetY - MARGIN) / side),
    col: Math.floor((event.offsetX - MARGIN) / side),
  };
}
