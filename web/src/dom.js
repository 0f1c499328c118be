// Small helpers for the document. Text only ever goes in as textContent or value.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * An input, a select, a text area or a button.
 * @param {string} id
 */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @type {(tag: string, content: string | (string | Node)[], properties?: object) => HTMLElement} */
export function make(tag, content, properties) {
  const made = document.createElement(tag);
  made.append(...[content].flat());
  return Object.assign(made, properties);
}

/**
 * If they are like the old ones, those stay, with the focus and what is selected.
 * @type {(id: string, children: Node[]) => boolean} Whether they were new.
 */
export function setChildren(id, children) {
  const old = element(id).childNodes;
  const areNew =
    old.length !== children.length || children.some((it, i) => !it.isEqualNode(old[i]));
  if (areNew) element(id).replaceChildren(...children);
  return areNew;
}

/** @type {(id: string, text: string) => void} A screen reader is not told the same twice. */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @type {(id: string, value: string) => void} The caret stays if nothing changes. */
export function setValue(id, value) {
  if (field(id).value !== value) field(id).value = value;
}

/** @type {(id: string, action: () => void) => void} */
export const onClick = (id, action) => element(id).addEventListener("click", () => action());

/** @type {(id: string, action: () => void) => void} The page handles the form itself. */
export const onSubmit = (id, action) =>
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });

/** @param {string} selector */
export const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {"form" | "board"} part On a phone those share one place, and a tab chooses. */
export const bringToFront = (part) => (all("main")[0].dataset.shows = part);

/** @param {string} name A colour of the current theme, as #rrggbb. */
export const colour = (name) =>
  getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

/**
 * Sizes and clears a canvas, sharp on any screen.
 * @param {string} id
 * @param {number} width
 * @param {number} height
 */
export function freshCanvas(id, width, height) {
  const canvas = /** @type {HTMLCanvasElement} */ (element(id));
  const density = Math.ceil(devicePixelRatio);
  Object.assign(canvas, { width: width * density, height: height * density });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(density, density);
  return Object.assign(pen, {
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
    lineCap: "round",
  });
}

/** @param {string} id The width that its parent has for it. */
export const roomFor = (id) => Math.max(element(id).parentElement?.clientWidth ?? 0, 100);
