// The fields for the settings, and the line under the answer that names those that are unusual.
import { element, field, make, onClick, setText, setValue } from "../dom.js";
import { Refusal, lists } from "../library.js";
import { changeLevel, changeSettings, state } from "../state/store.js";
import { controlFor } from "./messages.js";

const LONGEST_VALUE = 16; // characters

/** @type {Level["settings"]} */
const USUAL_RULES = { floor: "1", cap: "none", repeat: "none", step: "0" };

/** The settings that have a field. A link or a level file may give the others. */
const FIELD_IDS = Object.keys(lists.settings).filter((id) => document.getElementById(id));

/** @type {(id: string, value: string) => string} */
function nameOf(id, value) {
  const short = value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;
  if (id === "legend") return "a legend";
  if (id === "directions") return `${short} directions`;
  return `${controlFor(id)?.label.toLowerCase() ?? id} ${short}`;
}

/** @type {(level: Level, reading: Reading | Refusal) => void} An empty field shows what stands. */
export function showFields({ settings }, reading) {
  const { file = {}, directions = "2", grids = [] } = reading instanceof Refusal ? {} : reading;
  /** @type {Level["settings"]} */
  const standing = { ...USUAL_RULES, ...file, directions };
  for (const id of FIELD_IDS) {
    const isMenu = id === "directions" || id === "repeat";
    setValue(id, settings[id] || (isMenu ? standing[id] : ""));
    if (id in USUAL_RULES && !isMenu) field(id).placeholder = standing[id];
  }
  showUnusual(settings, standing, { ...USUAL_RULES, directions: grids[0]?.map ? "4" : "2" });
}

/** @type {(...settings: Level["settings"][]) => void} */
function showUnusual(settings, standing, usual) {
  /** @type {string[][]} */
  const [typed, filed] = [[], []];
  for (const id of Object.keys(lists.settings)) {
    const [own, given] = [settings[id]?.trim(), standing[id]];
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

for (const id of ["repeat", "format", "decimal", "header", "index"]) {
  const { isForReading, choices = ["yes", "no"] } = lists.settings[id];
  if (isForReading) element(id).append(make("option", "guess", { value: "" }));
  element(id).append(
    ...choices.filter((name) => name !== "auto").map((name) => make("option", name)),
  );
}
for (const id of FIELD_IDS)
  element(id).addEventListener("input", () => changeSettings({ [id]: field(id).value }, id));
onClick("reset", () => changeLevel({ settings: { which: state.level.settings.which ?? "" } }));
