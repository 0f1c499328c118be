// Puts a scene on the screen.
import { all, element, field, make, onClick, setChildren, setText, setValue } from "../dom.js";
import { capitalised, nodesOf } from "../form/messages.js";
import { puzzle } from "../state/puzzle.js";
import { state } from "../state/store.js";
import { entriesOf, symbolName } from "../symbols.js";
import { drawBoard } from "./draw.js";
import { showSearch } from "./search.js";
import { showStages } from "./stages.js";
import { bringIntoView, layOut } from "./viewport.js";

const MOST_SYMBOLS = 60; // in the key

/** @type {{scene: Scene, state: State, width: number} | undefined} */
let shown;

/** @type {(id: string, texts: string[]) => boolean} Whether they were new. */
function setParagraphs(id, texts) {
  /** @param {string} text */
  const paragraphOf = (text) =>
    make("p", nodesOf(text), { className: text.startsWith(" ") ? "formula" : "" });
  return setChildren(id, texts.map(paragraphOf));
}

/** @param {Grid} grid What each symbol of a map was taken for. */
function showSymbols(grid) {
  const items = entriesOf(grid)
    .slice(0, MOST_SYMBOLS)
    .map(({ symbol, meaning }) => make("span", [make("code", symbolName(symbol)), ` ${meaning}`]));
  setChildren("symbols", items);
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

/** @type {(scene: Scene, title: string, follows: boolean) => void} A mode that follows keeps its focus in close view. */
export function showScene(scene, title, follows) {
  const { best, focus, picked, intro = [] } = scene;
  const before = shown?.scene;
  // Otherwise the user has only zoomed, and the view is theirs.
  const isNew = state !== shown?.state || innerWidth !== shown.width;
  showSymbols(puzzle.grid);
  shown = { scene, state, width: innerWidth };
  layOut(puzzle.grid, { labels: Boolean(scene.labels), closeUp: follows && Boolean(focus) });
  if (follows && focus && isNew) bringIntoView(focus);
  if (best && picked && picked.stage !== before?.picked?.stage)
    for (const stop of [picked.last, picked.first - 1]) bringIntoView(best.stops[stop]);
  drawBoard(scene);
  showKey(scene);
  setText("answer", scene.headline ?? title);
  setText("caption", scene.caption ?? "");
  if (setParagraphs("story", storyOf(scene))) element("words").scrollTop = 0;
  element("offers").hidden = !scene.offers?.some(Boolean);
  for (const button of all("#offers button")) button.hidden = !scene.offers?.includes(button.id);
  showSearch(scene);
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

element("board").addEventListener("scroll", () => shown && drawBoard(shown.scene));
onClick("copy", () => {
  field("route").select(); // so that Ctrl+C works where the clipboard is forbidden
  navigator.clipboard?.writeText(field("route").value).catch(() => {});
});
