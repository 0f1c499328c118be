// Says beside the answer which rules and ways of reading are not the usual ones.
import { element, onClick, setText } from "../dom.js";
import { Refusal, lists } from "../library.js";
import { changeLevel, state } from "../state/store.js";
import { controlFor } from "./messages.js";

const LONGEST_VALUE = 16; // characters

/** @type {Level["settings"]} */
export const USUAL_RULES = { floor: "1", cap: "none", repeat: "none", step: "0" };

/** @type {(id: string, value: string) => string} */
function nameOf(id, value) {
  const short = value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;
  if (id === "legend") return "a legend";
  if (id === "directions") return `${short} directions`;
  return `${controlFor(id)?.label.toLowerCase() ?? id} ${short}`;
}

/** @type {(level: Level, reading: Reading | Refusal) => void} */
export function showInForce({ settings }, reading) {
  const { file = {}, directions = "", grids = [] } = reading instanceof Refusal ? {} : reading;
  /** @type {Level["settings"][]} */
  const [usual, standing] = [
    { ...USUAL_RULES, directions: grids[0]?.map ? "4" : "2" },
    { ...file, directions },
  ];
  /** @type {{typed: string[], filed: string[]}} */
  const { typed, filed } = { typed: [], filed: [] };
  for (const id of Object.keys(lists.settings)) {
    const [own, given] = [settings[id]?.trim(), standing[id] ?? usual[id]];
    if (own && own !== given) typed.push(nameOf(id, own));
    else if (given && given !== usual[id] && id !== "legend") filed.push(nameOf(id, given));
  }
  const parts = [
    ...(filed.length ? [`From the file: ${filed.join(", ")}.`] : []),
    ...(typed.length ? [`With ${typed.join(", ")}.`] : []),
  ];
  setText("in-force", parts.join(" ") || "The usual rules.");
  element("in-force").className = parts.length ? "unusual" : "aside";
  element("reset").hidden = !typed.length;
}

export function listenToInForce() {
  onClick("reset", () => changeLevel({ settings: { which: state.level.settings.which ?? "" } }));
}
