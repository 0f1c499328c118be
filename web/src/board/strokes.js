// Paints what the library has drawn, in the colours of the page's theme.
import { colour } from "../dom.js";

/** @type {(hex: string) => number[]} */
export const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** Gives the theme's colour for each of the library's. Those are for white paper. */
function palette() {
  const isDark = channels(colour("paper"))[0] < 128;
  /** @type {Record<string, string>} */
  const known = {};
  /** @param {string} hex */
  const fitted = (hex) => (isDark ? `rgb(${channels(hex).map((part) => 128 + part / 2)})` : hex);
  return (/** @type {string} */ name) =>
    (known[name] ??= name.startsWith("#") ? fitted(name) : colour(name));
}

/** @type {(pen: CanvasRenderingContext2D, strokes: Stroke[]) => void} */
export function paint(pen, strokes) {
  const themed = palette();
  strokes.forEach((stroke, i) => {
    const [[x, y], second] = stroke.points;
    // The alert's yellow is the same in both themes, so what is written on it must be too.
    const isOnAlert = "text" in stroke && strokes[i - 1]?.colour === "alert";
    pen.fillStyle = pen.strokeStyle = themed(isOnAlert ? "on-alert" : stroke.colour);
    pen.beginPath();
    if ("text" in stroke) {
      pen.font = `${stroke.bold ? 700 : 400} ${stroke.size}px system-ui, sans-serif`;
      pen.textAlign = stroke.align;
      pen.fillText(stroke.text, x, y + 0.5);
    } else if (!("width" in stroke)) {
      pen.fillRect(x, y, second[0] - x, second[1] - y);
    } else if (second) {
      for (const point of stroke.points) pen.lineTo(...point);
      Object.assign(pen, { lineWidth: stroke.width }).stroke();
    } else {
      pen.arc(x, y, stroke.width / 2, 0, 2 * Math.PI);
      pen.fill();
    }
  });
  pen.textAlign = "center";
}
