// A search that would take too long for the page itself, with its button. It runs in a worker.
import { element, onClick, setText } from "../dom.js";
import { keepFindings, puzzle } from "../state/puzzle.js";
import { state, update } from "../state/store.js";

const FIRST_EFFORT = 200000; // states, for a level that the page has not searched at all
const PAUSE = 80; // ms before a worker is made, so that a drag does not make one for each cell

/** @type {{level: Level, timer?: number, worker?: Worker, failure?: string} | undefined} Running, or failed. */
let search;
/** @type {string | undefined} */
let script;

const isSearching = () => Boolean(search && !search.failure);

/** @param {number} value The share of the effort that is spent. */
const showProgress = (value) => Object.assign(element("search-done"), { value });

function stopSearch() {
  clearTimeout(search?.timer);
  search?.worker?.terminate();
  search = undefined;
}

/** The page is one file, so the worker's script is put together from two of its elements. */
function makeWorker() {
  const pieces = ["library", "worker"].map((id) => `${element(id).textContent}\n`);
  script ??= URL.createObjectURL(new Blob(pieces, { type: "text/javascript" }));
  return new Worker(script);
}

/** @type {(effort: number) => void} */
function startSearch(effort) {
  const { problem } = puzzle;
  /** @type {NonNullable<typeof search>} */
  const mine = { level: state.level };
  /** @param {SearchNews} news */
  function hear(news) {
    if (search !== mine) return;
    if ("done" in news) return showProgress(news.done);
    stopSearch();
    if ("found" in news) keepFindings(mine.level, news.found, effort);
    else search = { level: mine.level, failure: news.failure };
    update({ stage: undefined });
  }
  search = mine;
  showProgress(0);
  mine.timer = window.setTimeout(() => {
    mine.worker = makeWorker();
    mine.worker.onmessage = ({ data }) => hear(data);
    mine.worker.onerror = () => hear({ failure: "the browser would not run it" });
    mine.worker.postMessage({ packed: element("packed").textContent, problem, effort });
  }, PAUSE);
}

/** @param {boolean} isRefused A search ends with its level, and begins if none was made. */
export function keepSearchInStep(isRefused) {
  if (search?.level !== state.level) stopSearch();
  if (!search && !isRefused && !puzzle.effort)
    startSearch(Math.min(FIRST_EFFORT, puzzle.outcome.fullEffort));
}

function searchNote() {
  if (search?.failure) return `The search failed: ${search.failure}.`;
  if (search) return "Searching…";
  return puzzle.effort < puzzle.outcome.fullEffort
    ? "That may take a while."
    : "The page searches no longer than this. The command can, with --effort.";
}

/** @type {(scene: Scene) => void} The first search is short, and has no button. */
export function showSearch(scene) {
  const { outcome, effort } = puzzle;
  element("search").hidden = outcome.isSettled || !scene.headline;
  element("search-more").hidden = effort >= outcome.fullEffort || (!effort && isSearching());
  element("search-done").hidden = !isSearching();
  setText("search-more", isSearching() ? "Stop" : "Search longer");
  setText("search-note", searchNote());
}

onClick("search-more", () => {
  if (isSearching()) stopSearch();
  else startSearch(puzzle.outcome.fullEffort);
  update();
});
