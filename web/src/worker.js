// Runs one long search away from the page, in a copy of the library of its own.
import { findings, load, pose, solve } from "./library.js";

/** @param {SearchNews} news */
const tell = (news) => postMessage(news);

/** @param {MessageEvent<{packed: string, problem: Problem, effort: number}>} event */
onmessage = async ({ data: { packed, problem, effort } }) => {
  let told = -1;
  /** @param {number} done */
  function onProgress(done) {
    if (Math.abs(done - told) >= 0.01) tell({ done: (told = done) });
  }
  try {
    await load(packed);
    pose(problem);
    solve(effort, onProgress);
    tell({ found: findings() });
  } catch (failure) {
    tell({ failure: failure instanceof Error ? failure.message : String(failure) });
  }
};
