// The buttons under the story: a scene's own, and a longer search where the answer falls short.
import { element, make, onClick, setText } from "../dom.js";
import { isSearching, search, startSearch, stopSearch, watchProgress } from "../state/search.js";
import { update } from "../state/store.js";

/** @type {Offer[]} */
let offered = [];
let fullEffort = 0;

/** @param {Offer[]} offers A button stays while its offer does, and so keeps the focus. */
function showButtons(offers) {
  const isSame = String(offers.map(({ id }) => id)) === String(offered.map(({ id }) => id));
  offered = offers;
  if (!isSame)
    element("offers").replaceChildren(
      ...offers.map(({ id }, i) => make("button", "", { id, onclick: () => offered[i].take() })),
    );
  for (const { id, label } of offers) setText(id, label);
}

/** @param {Puzzle} puzzle */
function searchNote({ effort, rules }) {
  if (search?.failure) return `The search failed: ${search.failure}.`;
  if (search) return "Searching…";
  return effort < rules.effort
    ? "That may take a while."
    : "The page searches no longer than this. The command can, with --effort.";
}

/** @type {(puzzle: Puzzle, scene: Scene) => void} The first search is short, and has no button. */
export function showOffers(puzzle, scene) {
  const { outcome, effort, rules } = puzzle;
  fullEffort = rules.effort;
  showButtons(scene.offers ?? []);
  element("search").hidden = outcome.isSettled || !scene.headline;
  element("search-more").hidden = effort >= fullEffort || (!effort && isSearching());
  element("search-done").hidden = !isSearching();
  setText("search-more", isSearching() ? "Stop" : "Search longer");
  setText("search-note", searchNote(puzzle));
}

export function listenToOffers() {
  watchProgress((value) => Object.assign(element("search-done"), { value }));
  onClick("search-more", () => {
    if (isSearching()) stopSearch();
    else startSearch(fullEffort);
    update();
  });
}
