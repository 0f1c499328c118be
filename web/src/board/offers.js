// What can be done about an answer that falls short: change the rule that is in the way, or search
// further.
import { element, field, make, onClick, setText } from "../dom.js";
import { controlFor, remediesIn } from "../form/messages.js";
import { lists } from "../library.js";
import { search, startSearch, stopSearch } from "../state/search.js";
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

const showProgress = () => Object.assign(element("search-done"), { value: search?.done ?? 0 });

/** @type {(puzzle: Puzzle, scene: Scene) => void} */
function showSearch({ outcome, effort }, scene) {
  const [isRunning, isSpent] = [Boolean(search?.worker), effort >= lists.fullEffort];
  const states = `${lists.fullEffort.toLocaleString("en")} states`;
  element("search").hidden = outcome.isSettled || !(scene.headline || isRunning);
  element("search-done").hidden = !isRunning;
  field("search-more").hidden = isSpent;
  setText("search-more", isRunning ? "Stop" : "Search further");
  showProgress();
  if (search?.failure) setText("search-note", `The search failed: ${search.failure}.`);
  else if (isSpent)
    setText("search-note", `The page stops at ${states}. The command goes on with --effort.`);
  else setText("search-note", `${isRunning ? "Trying" : "It tries"} up to ${states}.`);
}

/** @type {(puzzle: Puzzle, scene: Scene) => void} */
export function showOffers(puzzle, scene) {
  showRemedies(scene);
  showSearch(puzzle, scene);
}

export function listenToOffers() {
  onClick("search-more", () => {
    if (!search?.worker) return startSearch(showProgress);
    stopSearch();
    update();
  });
}
