// What a mouse, a pen or a finger does on the board: a tap, a stroke, a pan or a pinch.
import { element, onClick } from "../dom.js";
import { placesBetween } from "../places.js";
import { isInView, placeAt, zoom } from "./viewport.js";

const WOBBLE = 5; // pixels that a click may move
const SLOP = 12; // and that a finger may, before it paints: a second one may be on its way
const ZOOM_STEP = 1.6;

const [box, canvas] = [element("board"), element("canvas")];

/** @param {() => Mode | undefined} mode */
export function listenToPresses(mode) {
  /** @type {{from: PointerEvent, last: PointerEvent, paint?: (places: Place[]) => void, hasPainted?: boolean} | undefined} */
  let press;
  let [isTap, touch] = [false, false];

  canvas.addEventListener("pointerdown", (event) => {
    [press, isTap, touch] = [undefined, false, event.pointerType === "touch"];
    if (event.button !== 0 || event.ctrlKey || !event.isPrimary) return;
    press = { from: event, last: event, paint: mode()?.stroke?.(placeAt(event)) };
    isTap = !press.paint;
    canvas.setPointerCapture(event.pointerId);
    if (!touch) paintFirstCell();
  });
  function paintFirstCell() {
    if (press && !press.hasPainted) press.paint?.([placeAt(press.from)].filter(isInView));
    if (press) press.hasPainted = true;
  }
  document.addEventListener("pointerdown", ({ isPrimary }) => isPrimary || (press = undefined));
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.from.pointerId) return;
    const { from, last, paint, hasPainted } = press;
    const distance = Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY);
    if (paint) {
      if (!hasPainted && distance < SLOP) return;
      paintFirstCell();
      // A fast drag arrives as a few points, some of them merged into one event.
      const places = [last, ...(event.getCoalescedEvents?.() ?? []), event].map(placeAt);
      paint(
        places
          .slice(1)
          .flatMap((place, i) => placesBetween(places[i], place))
          .filter(isInView),
      );
    } else if (!touch) {
      if (isTap && distance < WOBBLE) return;
      isTap = false;
      box.scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
    }
    press.last = event;
  });
  canvas.addEventListener("pointerup", paintFirstCell);
  for (const type of ["pointerup", "pointercancel"])
    canvas.addEventListener(type, () => (press = undefined));
  // A swipe scrolls, and ends in no click.
  canvas.addEventListener("click", (event) => {
    if (isTap && isInView(placeAt(event)))
      mode()?.tap?.(placeAt(event), { touch, twice: event.detail > 1, shift: event.shiftKey });
  });
}

/** @param {() => void} redraw */
export function listenForZoom(redraw) {
  /** @type {typeof zoom} */
  const zoomBy = (factor, point) => {
    zoom(factor, point);
    redraw();
  };
  onClick("zoom-in", () => zoomBy(ZOOM_STEP));
  onClick("zoom-out", () => zoomBy(1 / ZOOM_STEP));
  onClick("zoom-fit", () => zoomBy(0));
  box.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(ZOOM_STEP ** Math.max(Math.min(-event.deltaY / 50, 1), -1), event);
    },
    { passive: false },
  );

  let spread = 0;
  /** @param {TouchEvent} event */
  function pinch(event) {
    const [a, b] = event.touches;
    const before = event.type === "touchmove" ? spread : 0;
    spread = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
    if (!before || !spread) return;
    if (event.cancelable) event.preventDefault();
    zoomBy(spread / before, {
      clientX: (a.clientX + b.clientX) / 2,
      clientY: (a.clientY + b.clientY) / 2,
    });
  }
  box.addEventListener("touchstart", pinch, { passive: true });
  box.addEventListener("touchmove", pinch, { passive: false });
}
