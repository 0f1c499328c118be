// Paints what the library has drawn, in the colours of the page's theme.
import { colour } from "../dom.js";

/** @type {(hex: string) => number[]} */
export const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** Gives the theme's colour for each of the library's. Those are for white paper. */
function palette() {
  const isDark = channels(colour("paper"))[0] < 128;
  /** @type {Record<string, string>} */
  const known = {};
  /** @param {string} hex On dark paper a line turns light, and a pale tint dark. */
  function fitted(hex) {
    const isTint = Math.min(...channels(hex)) > 180;
    const turned = channels(hex).map((part) => (isTint ? 1.4 * part - 232 : 100 + 0.6 * part));
    return isDark ? `rgb(${turned})` : hex;
  }
  return (/** @type {string} */ name) =>
    (known[name] ??= name.startsWith("#") ? fitted(name) : colour(name));
}

const ZERO_SHADE = 20; // as in src/draw/draw.h

/** @type {WeakMap<Stroke, HTMLCanvasElement>} So that a scroll does not make them again. */
const images = new WeakMap();

/** @param {Stroke & {shades: string, cols: number}} stroke A pixel for each of its shades. */
function imageOf(stroke) {
  const [loss, zero, gain, wall, faded] = ["loss", "zero", "gain", "wall", "faded"].map((name) =>
    channels(colour(name)),
  );
  const scale = Array.from({ length: 2 * ZERO_SHADE + 1 }, (_, shade) => {
    const [end, share] = [shade < ZERO_SHADE ? loss : gain, Math.abs(shade / ZERO_SHADE - 1)];
    return zero.map((part, k) => part + (end[k] - part) * share);
  });
  const pixels = [...scale, wall, faded].map((parts) => [...parts, 255]);
  const [{ shades, cols: width }, height] = [stroke, stroke.shades.length / stroke.cols];
  const image = new ImageData(width, height);
  for (let i = 0; i < shades.length; i++) image.data.set(pixels[shades.charCodeAt(i) - 48], 4 * i);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  images.set(stroke, canvas);
  return canvas;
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
    } else if ("shades" in stroke) {
      const [width, height] = [second[0] - x, second[1] - y].map((length) => Math.max(length, 4));
      pen.imageSmoothingEnabled = false;
      pen.drawImage(images.get(stroke) ?? imageOf(stroke), x, y, width, height);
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
