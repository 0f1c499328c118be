// Puts a scene on the screen.
import { element, field, make, onClick, setText, setValue } from "../dom.js";
import { capitalised, makeMessage } from "../form/messages.js";
import { state } from "../state/store.js";
import { entriesOf, symbolName } from "../symbols.js";
import { drawBoard } from "./draw.js";
import { listenToOffers, showOffers } from "./offers.js";
import { showStages } from "./stages.js";
import { bringIntoView, layOut } from "./viewport.js";

const MOST_SYMBOLS = 60; // in the key

/** @type {{puzzle: Puzzle, scene: Scene, state: State, width: number} | undefined} */
let shown;

/** @type {(id: string, paragraphs: string[]) => void} */
function setParagraphs(id, paragraphs) {
  if (element(id).dataset.says === paragraphs.join("")) return;
  element(id).dataset.says = paragraphs.join("");
  if (id === "story") element("words").scrollTop = 0;
  element(id).replaceChildren(
    ...paragraphs.map((text) =>
      makeMessage("p", text, { className: text.startsWith(" ") ? "formula" : "" }),
    ),
  );
}

/** @param {Grid} grid What each symbol of a map was taken for. */
function showSymbols(grid) {
  if (grid === shown?.puzzle.grid) return;
  const items = entriesOf(grid)
    .slice(0, MOST_SYMBOLS)
    .map(({ symbol, meaning }) => {
      const item = make("span", ` ${meaning}`);
      item.prepend(make("code", symbolName(symbol)));
      return item;
    });
  element("symbols").replaceChildren(...items);
}

/** @param {Scene} scene The part of the key for what the page itself draws. */
function showKey({ best, rival, yours, reads }) {
  const other = best && (rival ? "the route that it ends up with" : yours && "your route");
  element("key-reads").hidden = !reads?.length;
  element("key-other").hidden = !other;
  setText("other-name", other || "");
}

/** @param {Scene} scene */
function showRoute({ best, stuck, obstacle }) {
  const { route = "" } = stuck ?? best ?? {};
  element("route-line").hidden = !route;
  setText("route-name", stuck ? "Soft lock" : obstacle ? "Best so far" : "Best route");
  setValue("route", route);
  field("route").style.height = `${Math.min(Math.ceil(route.length / 18), 5) * 1.3 + 0.8}rem`;
}

/** @param {Scene} scene */
function storyOf({ complaint, obstacle, attempt, soft_lock, refusal, text = [] }) {
  return [
    ...(complaint ? [complaint] : []),
    ...(obstacle && !text.join().includes(obstacle) ? [obstacle] : []),
    ...(attempt ? [attempt] : []),
    ...(soft_lock ? [soft_lock.text] : []),
    ...(refusal ? [`${capitalised(refusal)}.`] : []),
    ...text,
  ];
}

/**
 * @param {Puzzle} puzzle
 * @param {Scene} scene
 * @param {{title: string, follows: boolean}} mode One that follows keeps its focus in close view.
 */
export function showScene(puzzle, scene, { title, follows }) {
  const { best, focus, picked, intro = [] } = scene;
  const before = shown?.scene;
  // Otherwise the user has only zoomed, and the view is theirs.
  const isNew = state !== shown?.state || innerWidth !== shown.width;
  showSymbols(puzzle.grid);
  shown = { puzzle, scene, state, width: innerWidth };
  layOut(puzzle.grid, {
    labels: Boolean(scene.labels),
    closeUp: follows && Boolean(focus),
    isDrawn: Boolean(puzzle.grid.map?.isDrawn),
  });
  if (follows && focus && isNew) bringIntoView(focus);
  if (best && picked && picked.stage !== before?.picked?.stage)
    for (const stop of [picked.last, picked.first - 1]) bringIntoView(best.stops[stop]);
  drawBoard(puzzle, scene);
  showKey(scene);
  setText("answer", scene.headline ?? title);
  setText("caption", scene.caption ?? "");
  setParagraphs("story", storyOf(scene));
  showOffers(puzzle, scene);
  showStages(scene);
  setParagraphs("conclusion", scene.conclusion ?? []);
  setParagraphs("intro", intro);
  element("idea").hidden = !intro.length;
  showRoute(scene);
}

/** @param {string} headline */
export function showNoScene(headline) {
  shown = undefined;
  setText("answer", headline);
}

export function listenToOutput() {
  listenToOffers();
  element("board").addEventListener("scroll", () => shown && drawBoard(shown.puzzle, shown.scene));
  onClick("copy", () => {
    field("route").select(); // so that Ctrl+C works where the clipboard is forbidden
    navigator.clipboard?.writeText(field("route").value).catch(() => {});
  });
}
