// A search that would take too long for the page itself. It runs in a worker.
import { element } from "../dom.js";
import { Refusal } from "../library.js";
import { keepFindings, puzzleOf } from "./puzzle.js";
import { state, update } from "./store.js";

const FIRST_EFFORT = 200000; // states, for a level that the page has not searched at all
const PAUSE = 80; // ms before a worker is made, so that a drag does not make one for each cell

/**
 * The one that is running, or has failed.
 * @type {{level: Level, effort: number, timer?: number, worker?: Worker, failure?: string} | undefined}
 */
export let search;
/** @type {string | undefined} */
let script;
/** @type {(done: number) => void} */
let onProgress;

export const isSearching = () => Boolean(search && !search.failure);

/** @param {typeof onProgress} listener It is told the share of the effort that is spent. */
export const watchProgress = (listener) => (onProgress = listener);

export function stopSearch() {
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

/** @param {Findings} found */
function take(found) {
  keepFindings(state.level, found);
  update({ stage: undefined });
}

/** @param {number} effort */
export function startSearch(effort) {
  const [{ level }, puzzle] = [state, puzzleOf(state.level)];
  if (puzzle instanceof Refusal) return;
  /** @type {NonNullable<typeof search>} */
  const mine = { level, effort };
  /** @param {SearchNews} news */
  function hear(news) {
    if (search !== mine) return;
    if ("done" in news) return onProgress(news.done);
    stopSearch();
    if ("found" in news) return take(news.found);
    search = { level, effort, failure: news.failure };
    update();
  }
  stopSearch();
  search = mine;
  onProgress(0);
  mine.timer = window.setTimeout(() => {
    mine.worker = makeWorker();
    mine.worker.onmessage = ({ data }) => hear(data);
    mine.worker.onerror = () => hear({ failure: "the browser would not run it" });
    mine.worker.postMessage({
      packed: element("packed").textContent,
      problem: puzzle.problem,
      effort,
    });
  }, PAUSE);
}

/** @param {Puzzle | Refusal} puzzle A search ends with its level, and begins if none was made. */
export function keepSearchInStep(puzzle) {
  if (search?.level !== state.level) stopSearch();
  if (!search && !(puzzle instanceof Refusal) && !puzzle.effort)
    startSearch(Math.min(FIRST_EFFORT, puzzle.rules.effort));
}
