// Draws a route under free movement. It may cross itself and come back, so like traffic it keeps to
// the right of each cell's middle, and a later pass the same way takes a lane further out.
import { colour } from "../dom.js";
import { nameOf } from "../places.js";
import { LETTERED, NUMBERED, view } from "./viewport.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {lane: number}} Heading A move's unit vector, and its offset to the right. */
/** @typedef {{heading: Heading, points: Point[]}} Line A move, with the corner at its end. */

const LANES = [0.27, 0.37, 0.46]; // from the middle, in cells

/** @type {(stops: Place[], side: number) => Heading[]} One for each move. */
function headingsOf(stops, side) {
  /** @type {Map<string, number>} */
  const passes = new Map();
  return stops.slice(1).map((to, i) => {
    const [x, y] = [to.col - stops[i].col, to.row - stops[i].row];
    const key = `${nameOf(to)} ${x} ${y}`;
    const earlier = passes.get(key) ?? 0;
    passes.set(key, earlier + 1);
    const [length, lane] = [Math.hypot(x, y), LANES[Math.min(earlier, LANES.length - 1)]];
    return { x: x / length, y: y / length, lane: lane * Math.max(side, 7) };
  });
}

/** @type {(middle: Point, heading: Heading, ahead?: number) => Point} */
const inLane = (middle, { x, y, lane }, ahead = 0) => ({
  x: middle.x - y * lane + x * ahead,
  y: middle.y + x * lane + y * ahead,
});

/** @type {(middle: Point, into: Heading, out: Heading) => Point[]} How two moves are joined. */
function cornerPoints(middle, into, out) {
  const [sine, cosine] = [into.x * out.y - into.y * out.x, into.x * out.x + into.y * out.y];
  if (cosine > 0.9 && into.lane === out.lane) return [inLane(middle, into)];
  if (cosine > 0.9) return [inLane(middle, into, -into.lane), inLane(middle, out, out.lane)];
  // To turn back, or sharply left, he goes round the middle.
  if (cosine < -0.5 && sine < 0.1)
    return [inLane(middle, into, into.lane), inLane(middle, out, -into.lane)];
  const ahead = (into.lane * cosine - out.lane) / sine; // where the two lanes meet
  return [inLane(middle, into, Math.max(ahead, -1.5 * into.lane))];
}

/** @type {{stops: Place[], side: number, lines: Line[]} | undefined} */
let laid;

/** @type {(stops: Place[], side: number) => Line[]} */
function linesOf(stops, side) {
  if (laid?.stops === stops && laid.side === side) return laid.lines;
  const headings = headingsOf(stops, side);
  const corners = stops.map(({ row, col }, i) => {
    const middle = { x: (col + 0.5) * side, y: (row + 0.5) * side };
    const [into, out] = [headings[i - 1], headings[i]];
    return into && out ? cornerPoints(middle, into, out) : [inLane(middle, into ?? out)];
  });
  const lines = headings.map((heading, i) => ({
    heading,
    points: [...corners[i].slice(-1), ...corners[i + 1]],
  }));
  laid = { stops, side, lines };
  return lines;
}

/** @type {(pen: Pen, lines: Line[], strokeStyle: string, lineWidth: number) => void} */
function strokeLines(pen, lines, strokeStyle, lineWidth) {
  pen.beginPath();
  for (const { points } of lines) {
    pen.moveTo(points[0].x, points[0].y);
    for (const { x, y } of points.slice(1)) pen.lineTo(x, y);
  }
  Object.assign(pen, { strokeStyle, lineWidth }).stroke();
}

/** @type {(pen: Pen, line: Line, size: number) => void} Halfway along it. */
function addArrowhead(pen, { heading, points: [from, to] }, size) {
  const [dx, dy] = [heading.x * size, heading.y * size];
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  pen.moveTo(x + dx, y + dy);
  pen.lineTo(x - dx - dy * 0.85, y - dy + dx * 0.85);
  pen.lineTo(x - dx + dy * 0.85, y - dy - dx * 0.85);
}

/** @type {(pen: Pen, lines: Line[], ink: string) => void} */
function drawLines(pen, lines, ink) {
  const { side, x, y, width, height } = view();
  const thickness = Math.min(Math.max(side / 16, 1.5), 3);
  /** @param {Line} line */
  const shows = ({ points: [point] }) =>
    Math.abs(point.x - x - width / 2) < width / 2 + 2 * side &&
    Math.abs(point.y - y - height / 2) < height / 2 + 2 * side;
  const [inView, stride] = [lines.filter(shows), Math.ceil(NUMBERED / side)];
  strokeLines(pen, inView, `${colour("paper")}b0`, thickness + 2);
  strokeLines(pen, inView, ink, thickness);
  pen.beginPath();
  lines.forEach((line, i) => {
    if (i % stride === 0 && shows(line)) addArrowhead(pen, line, thickness + 2);
  });
  Object.assign(pen, { fillStyle: ink }).fill();
}

/** @type {(pen: Pen, stops: Place[], picked?: Stage) => void} Beside a picked stage, the rest fades. */
export function drawLanes(pen, stops, picked) {
  if (stops.length < 2) return;
  const lines = linesOf(stops, view().side);
  pen.globalAlpha = picked ? 0.25 : 1;
  drawLines(pen, lines, colour("ink"));
  pen.globalAlpha = 1;
  if (picked) drawLines(pen, lines.slice(picked.first - 1, picked.last), colour("read"));
}

/** @type {(pen: Pen, stops: Stop[]) => void} Each such cell is paled and hatched. */
export function drawUsedUp(pen, stops) {
  const { side } = view();
  const used = stops.filter((stop) => stop.uses_up);
  pen.fillStyle = `${colour("zero")}70`;
  pen.beginPath();
  for (const { row, col } of used) {
    const [x, y] = [col * side, row * side];
    pen.fillRect(x, y, side, side);
    for (let i = 1; side >= LETTERED && i < 8; i++) {
      const [along, past] = [Math.min(i / 4, 1) * side, Math.max(i / 4 - 1, 0) * side];
      pen.moveTo(x + along, y + past);
      pen.lineTo(x + past, y + along);
    }
  }
  Object.assign(pen, { strokeStyle: `${colour("muted")}80`, lineWidth: 1 }).stroke();
}

/** @type {(pen: Pen, x: number, y: number, text: string) => void} A stage's number. */
export function drawTag(pen, x, y, text) {
  Object.assign(pen, { font: "700 11px system-ui, sans-serif", textAlign: "center" });
  const width = Math.max(pen.measureText(text).width + 4, 14);
  Object.assign(pen, { fillStyle: colour("read") }).fillRect(x - width / 2, y - 7, width, 14);
  Object.assign(pen, { fillStyle: colour("paper") }).fillText(text, x, y + 0.5);
}

/** @type {(stages: Stage[]) => Stage[]} The last gets no number, since the goal marks its end. */
export const numberedOf = (stages) => stages.slice(0, -1);

/** @type {(pen: Pen, scene: Scene) => void} One that would cover another is left out. */
export function drawStageEnds(pen, { best, stages = [], picked }) {
  if (!best) return;
  const numbered = numberedOf(stages);
  const { side } = view();
  const inset = side >= NUMBERED ? Math.min(side / 3 - 6, 8) : side / 2 - 11; // clear of the cell's own text
  /** @type {Point[]} */
  const taken = [];
  for (const { stage, last } of [
    ...numbered.filter(({ stage }) => stage === picked?.stage),
    ...numbered,
  ]) {
    const { row, col } = best.stops[last];
    const [x, y] = [Math.max(col * side + inset, 5), Math.max(row * side + inset, 5)];
    if (taken.some((other) => Math.hypot(other.x - x, other.y - y) < 18)) continue;
    taken.push({ x, y });
    drawTag(pen, x, y, String(stage));
  }
}

/** @type {(pen: Pen, walk: Walk, grid: Grid) => void} Each is on a slip of paper by its first move. */
export function drawLoopCounts(pen, { stops, loops = [] }, { rows, cols }) {
  const { side } = view();
  Object.assign(pen, { font: "700 11px system-ui, sans-serif", textAlign: "center", lineWidth: 1 });
  for (const { first, rounds } of loops) {
    const [from, to, text] = [stops[first - 1], stops[first], `×${rounds}`];
    const width = pen.measureText(text).width + 6;
    const middle = ((from.col + to.col + 1) * side) / 2;
    const x = Math.max(Math.min(middle, cols * side - width / 2), width / 2);
    // It is on the edge between two rows, clear of the numbers. It would hide small cells there.
    const [top, bottom] = [Math.min(from.row, to.row), Math.max(from.row, to.row) + 1];
    const beside = top * side >= 16 ? top * side - 8 : bottom * side + 8;
    const y = Math.min(side >= NUMBERED ? (top + 1) * side : beside, rows * side - 5);
    Object.assign(pen, { fillStyle: colour("paper") }).fillRect(x - width / 2, y - 7, width, 14);
    Object.assign(pen, { strokeStyle: colour("ink") }).strokeRect(x - width / 2, y - 7, width, 14);
    Object.assign(pen, { fillStyle: colour("ink") }).fillText(text, x, y + 0.5);
  }
}
