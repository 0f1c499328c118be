// Draws the health along a route.
import { drawBadge } from "./draw.js";
import { drawTag, numberedOf } from "./lanes.js";
import { colour, element, freshCanvas, roomFor } from "../dom.js";

const [TOP, BOTTOM, HEIGHT] = [26, 136, 150];

/**
 * Where the rounds of a long loop are left out, the line is dotted.
 * @type {(pen: CanvasRenderingContext2D, stops: Stop[], points: number[][]) => void}
 */
function drawCurve(pen, stops, points) {
  for (const isDotted of [true, false]) {
    pen.beginPath();
    points.forEach(([x, y], i) => {
      const skips = (stops[i - 1]?.move ?? 0) > (stops[i - 2]?.move ?? 0) + 1;
      pen[skips === isDotted ? "lineTo" : "moveTo"](x, y);
    });
    pen.setLineDash(isDotted ? [1, 6] : []);
    Object.assign(pen, { strokeStyle: colour("accent"), lineWidth: 2.5 }).stroke();
  }
}

/** @type {(pen: CanvasRenderingContext2D, stages: Stage[], x: (i: number) => number) => void} */
function drawStageTags(pen, stages, x) {
  let taken = -Infinity;
  for (const { stage, last } of numberedOf(stages)) {
    if (x(last + 1) - taken < 22) continue;
    taken = x(last + 1);
    drawTag(pen, taken, BOTTOM + 17, String(stage));
  }
}

/**
 * @param {Walk} walk
 * @param {Rules} rules
 * @param {Pick<Scene, "stages" | "picked">} tour
 */
export function drawChart({ start, stops, tightest }, { floor, cap }, { stages = [], picked }) {
  const healths = [start, ...stops.map((stop) => stop.health)];
  const width = roomFor("curve");
  const pen = freshCanvas("curve", width, HEIGHT + (stages.length > 1 ? 14 : 0));
  const low = healths.reduce((a, b) => Math.min(a, b), floor);
  const high = healths.reduce((a, b) => Math.max(a, b), floor);
  const points = Math.max(stops.length, 4);
  const levels = new Map([
    [high, `${high === cap ? "cap " : ""}${high}`],
    [floor, `floor ${floor}`],
  ]);
  pen.font = "12px system-ui, sans-serif";
  const left = 8 + Math.max(...[...levels.values()].map((name) => pen.measureText(name).width));
  /** @param {number} i */
  const x = (i) => left + 14 + ((width - left - 30) * i) / points;
  /** @param {number} health */
  const y = (health) => BOTTOM - ((BOTTOM - TOP) * (health - low)) / Math.max(high - low, 1);

  if (picked)
    Object.assign(pen, { fillStyle: `${colour("read")}30` }).fillRect(
      x(picked.first),
      0,
      x(picked.last + 1) - x(picked.first),
      BOTTOM,
    );
  for (const [level, name] of levels) {
    Object.assign(pen, { fillStyle: colour("rule") }).fillRect(left, y(level), width, 1);
    Object.assign(pen, { fillStyle: colour("muted"), textAlign: "right" }).fillText(
      name,
      left - 6,
      y(level),
    );
  }
  drawCurve(
    pen,
    stops,
    healths.map((health, i) => [x(i), y(health)]),
  );
  Object.assign(pen, { fillStyle: colour("ink"), textAlign: "center" });
  if (x(1) - x(0) > pen.measureText(String(high)).width + 6) {
    healths.forEach((health, i) => {
      pen.fillRect(x(i) - 2.5, y(health) - 2.5, 5, 5);
      pen.fillText(String(health), x(i), y(health) - 16);
    });
  }
  drawStageTags(pen, stages, x);
  if (tightest !== null) drawBadge(pen, x(tightest + 1), y(healths[tightest + 1]), 8, "!");
  element("curve").ariaLabel = `Health along the route: ${healths.slice(0, 40).join(", ")}`;
}
