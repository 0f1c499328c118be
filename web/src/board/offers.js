// Offers a longer search, where the answer falls short.
import { element, onClick, setText } from "../dom.js";
import { lists } from "../library.js";
import { isSearching, search, startSearch, stopSearch, watchProgress } from "../state/search.js";
import { update } from "../state/store.js";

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
export function showOffers(puzzle, scene) {
  const { outcome, effort } = puzzle;
  element("search").hidden = outcome.isSettled || !scene.headline;
  element("search-more").hidden = effort >= lists.fullEffort || (!effort && isSearching());
  element("search-done").hidden = !isSearching();
  setText("search-more", isSearching() ? "Stop" : "Search further");
  setText("search-note", searchNote(puzzle));
}

export function listenToOffers() {
  watchProgress((value) => Object.assign(element("search-done"), { value }));
  onClick("search-more", () => {
    if (isSearching()) stopSearch();
    else startSearch(lists.fullEffort);
    update();
  });
}
