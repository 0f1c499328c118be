// What can be done about an answer that falls short: change the rule that is in the way, or search
// further.
import { element, make, onClick, setText } from "../dom.js";
import { controlFor, remediesIn } from "../form/messages.js";
import { lists } from "../library.js";
import { isSearching, search, startSearch, stopSearch, watchProgress } from "../state/search.js";
import { changeSettings, update } from "../state/store.js";

/** @param {Scene} scene */
function showRemedies({ obstacle = "", refusal = "" }) {
  const buttons = remediesIn(`${obstacle} ${refusal}`).map(({ id, value }) =>
    make("button", `Set ${controlFor(id)?.label} to ${value}`, {
      onclick: () => changeSettings({ [id]: value }),
    }),
  );
  if (element("remedies").textContent !== buttons.map((button) => button.textContent).join(""))
    element("remedies").replaceChildren(...buttons);
}

/** @param {number} effort */
const statesText = (effort) => `${effort.toLocaleString("en")} states`;

/** @param {Puzzle} puzzle */
function searchNote({ effort }) {
  if (search?.failure) return `The search failed: ${search.failure}.`;
  if (search) return `Trying up to ${statesText(search.effort)}…`;
  return effort < lists.fullEffort
    ? `That tries up to ${statesText(lists.fullEffort)}, and may take a while.`
    : `The page stops at ${statesText(effort)}. The command goes on, with --effort.`;
}

/** @type {(puzzle: Puzzle, scene: Scene) => void} The first search is short, and has no button. */
function showSearch(puzzle, scene) {
  const { outcome, effort } = puzzle;
  element("search").hidden = outcome.isSettled || !scene.headline;
  element("search-more").hidden = effort >= lists.fullEffort || (!effort && isSearching());
  element("search-done").hidden = !isSearching();
  setText("search-more", isSearching() ? "Stop" : "Search further");
  setText("search-note", searchNote(puzzle));
}

/** @type {(puzzle: Puzzle, scene: Scene) => void} */
export function showOffers(puzzle, scene) {
  showRemedies(scene);
  showSearch(puzzle, scene);
}

export function listenToOffers() {
  watchProgress((value) => Object.assign(element("search-done"), { value }));
  onClick("search-more", () => {
    if (isSearching()) stopSearch();
    else startSearch(lists.fullEffort);
    update();
  });
}
