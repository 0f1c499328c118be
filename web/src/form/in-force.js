// Says beside the answer which rules and ways of reading are not the usual ones.
import { element, onClick, setText } from "../dom.js";
import { valuesInFile } from "../state/level-file.js";
import { READING, RULES, USUAL_RULES, standingRules } from "../state/puzzle.js";
import { changeLevel, state } from "../state/store.js";
import { controlFor } from "./messages.js";

const LONGEST_VALUE = 16; // characters

/** @type {(id: string, value: string) => string} */
function nameOf(id, value) {
  const { label = id, choices = [] } = controlFor(id) ?? {};
  const shown =
    id === "directions" ? value : (choices.find((it) => it.value === value)?.text ?? value);
  const short = shown.length > LONGEST_VALUE ? `${shown.slice(0, LONGEST_VALUE)}…` : shown;
  if (id === "legend") return "a legend";
  return id === "directions" ? `${short} directions` : `${label.toLowerCase()} ${short}`;
}

/** @type {(level: Level, reading: Reading | import("../library.js").Refusal) => void} */
export function showInForce({ text, settings }, reading) {
  const standing = standingRules(reading);
  /** @type {{typed: string[], filed: string[]}} */
  const { typed, filed } = { typed: [], filed: [] };
  for (const id of [...RULES, ...READING]) {
    const own = settings[id]?.trim();
    const given = standing[id] ?? valuesInFile(text, id).join(" ");
    if (own && own !== given) typed.push(nameOf(id, own));
    else if (given && given !== USUAL_RULES[id] && id !== "legend") filed.push(nameOf(id, given));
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
