// Where the grid lies on the screen. The board is a box that scrolls over the whole grid, and its
// canvas is only as large as the part in view.
import { element } from "../dom.js";

/** Room for the numbers of the rows and columns, and after the last cell. */
export const MARGIN = { left: 34, top: 22, end: 12 };
/** The least side of a cell that has room for its value, and for a label too. */
export const NUMBERED = 28;
export const LABELLED = 40;
/** The same for a drawn map's symbol. */
export const LETTERED = 12;
const LARGEST = { fitted: 84, zoomed: 160 };
const MOST_TO_READ = 40; // rows or columns: a larger grid opens as an overview

const box = element("board");
let shape = { rows: 0, cols: 0 };
let [side, fit] = [1, 1];
/** @type {number | undefined} The side that the user has chosen. */
let chosen;

/** @type {(grid: Grid, needs: {labels: boolean, closeUp: boolean}) => void} */
export function layOut({ rows, cols, isDrawn }, { labels, closeUp }) {
  const height = parseFloat(getComputedStyle(box).maxHeight);
  if (Math.abs(rows - shape.rows) + Math.abs(cols - shape.cols) > 1) chosen = undefined;
  shape = { rows, cols };
  fit = Math.min(
    (box.offsetWidth - MARGIN.left - MARGIN.end) / cols,
    (height - MARGIN.top - MARGIN.end) / rows,
    LARGEST.fitted,
  );
  fit = Math.max(fit, 0.001); // a hidden board has no width
  fit = fit > 8 ? Math.floor(fit) : fit;
  const readable = closeUp || Math.max(rows, cols) <= MOST_TO_READ;
  const least = labels ? LABELLED : isDrawn && !closeUp ? LETTERED : NUMBERED;
  setSide(chosen ?? Math.max(fit, readable ? least : 0));
}

/** @param {number} length */
function setSide(length) {
  side = length;
  box.dataset.side = String(side);
  Object.assign(element("extent").style, {
    width: `${Math.floor(MARGIN.left + Math.max(shape.cols * side, 4) + MARGIN.end)}px`,
    height: `${Math.floor(MARGIN.top + Math.max(shape.rows * side, 4) + MARGIN.end)}px`,
  });
}

/** What is in view, in pixels of the grid. */
export const view = () => ({
  side,
  x: box.scrollLeft,
  y: box.scrollTop,
  width: Math.min(box.clientWidth, element("extent").offsetWidth),
  height: Math.min(box.clientHeight, element("extent").offsetHeight),
});

/** @param {Place} place Its corner, within the extent. */
export const cornerOf = ({ row, col }) => ({
  x: MARGIN.left + col * side,
  y: MARGIN.top + row * side,
});

/** @param {{clientX: number, clientY: number}} point The place may be off the grid, or out of view. */
export function placeAt({ clientX, clientY }) {
  const { left, top } = box.getBoundingClientRect();
  const [x, y] = [clientX - left - MARGIN.left, clientY - top - MARGIN.top];
  return {
    row: Math.floor((y + box.scrollTop) / side),
    col: Math.floor((x + box.scrollLeft) / side),
  };
}

/** @param {Place} place Whether any of it can be seen. */
export function isInView({ row, col }) {
  /** @type {(index: number, scroll: number, room: number) => boolean} */
  const shows = (index, scroll, room) =>
    (index + 1) * side > scroll && index * side < scroll + room;
  return (
    shows(col, box.scrollLeft, box.clientWidth - MARGIN.left) &&
    shows(row, box.scrollTop, box.clientHeight - MARGIN.top)
  );
}

/**
 * @param {number} factor 0 fits the whole grid.
 * @param {{clientX: number, clientY: number}} [point] It stays over its cell. By default, the middle.
 */
export function zoom(factor, point) {
  const { left, top, width, height } = box.getBoundingClientRect();
  const x = (point ? point.clientX - left : width / 2) - MARGIN.left;
  const y = (point ? point.clientY - top : height / 2) - MARGIN.top;
  const [col, row] = [(box.scrollLeft + x) / side, (box.scrollTop + y) / side];
  chosen = Math.min(Math.max(side * factor, fit), LARGEST.zoomed);
  setSide(chosen);
  box.scrollTo(col * side - x, row * side - y);
}

/** Lets the page choose the size of a cell again. */
export const forgetZoom = () => (chosen = undefined);

/** @param {Place} place Scrolls no further than it takes to see it and its neighbours. */
export function bringIntoView({ row, col }) {
  /** @type {(scroll: number, index: number, room: number) => number} */
  const near = (scroll, index, room) => {
    const spare = Math.min(side, Math.max(room - side, 0) / 2);
    return Math.min(Math.max(scroll, (index + 1) * side + spare - room), index * side - spare);
  };
  box.scrollTo(
    near(box.scrollLeft, col, box.clientWidth - MARGIN.left),
    near(box.scrollTop, row, box.clientHeight - MARGIN.top),
  );
}
