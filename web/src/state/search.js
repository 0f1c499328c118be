// A longer search for the level in force. It runs in a worker, so the page stays in use.
import { element } from "../dom.js";
import { Refusal, lists } from "../library.js";
import { keepFindings, puzzleOf } from "./puzzle.js";
import { state, update } from "./store.js";

/** @type {{level: Level, worker?: Worker, done: number, failure?: string} | undefined} The one that is running, or has failed. */
export let search;
/** @type {string | undefined} */
let script;

export function stopSearch() {
  search?.worker?.terminate();
  search = undefined;
}

/** A search does not outlast its level. */
export function dropStaleSearch() {
  if (search?.level !== state.level) stopSearch();
}

/** The page is one file, so the worker's script is put together from two of its elements. */
function makeWorker() {
  const pieces = ["library", "worker"].map((id) => `${element(id).textContent}\n`);
  script ??= URL.createObjectURL(new Blob(pieces, { type: "text/javascript" }));
  return new Worker(script);
}

/** @type {(found: Findings, before: Puzzle) => void} A walk begins where the best route does. */
function take(found, before) {
  keepFindings(state.level, found);
  const after = puzzleOf(state.level);
  const [was, is] = [before, after].map((puzzle) =>
    puzzle instanceof Refusal ? undefined : puzzle.answer.best?.stops[0],
  );
  const hasMoved =
    before.outcome.starts.length > 1 && (was?.row !== is?.row || was?.col !== is?.col);
  update({
    stage: undefined,
    walk: hasMoved ? { ...state.walk, moves: [], undone: [] } : state.walk,
  });
}

/** @param {() => void} onProgress */
export function startSearch(onProgress) {
  const [{ level }, puzzle] = [state, puzzleOf(state.level)];
  if (puzzle instanceof Refusal) return;
  stopSearch();
  const worker = makeWorker();
  /** @param {SearchNews} news */
  function hear(news) {
    if (search?.worker !== worker) return;
    if ("done" in news) {
      search.done = news.done;
      return onProgress();
    }
    stopSearch();
    if ("found" in news) return take(news.found, /** @type {Puzzle} */ (puzzle));
    search = { level, done: 0, failure: news.failure };
    update();
  }
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => hear({ failure: "the browser would not run it" });
  const { grid, map, rules } = puzzle;
  worker.postMessage({ problem: { grid, map, rules }, effort: lists.fullEffort });
  search = { level, worker, done: 0 };
  update();
}
