// A map's legend, and a field for each symbol that it lacks.
import { all, element, make, onClick } from "../dom.js";
import { Refusal } from "../library.js";
import { remediesIn } from "../remedies.js";
import { changeSettings } from "../state/store.js";
import { addToLegend, hasBlanks } from "./messages.js";

/** @type {string | undefined} */
let shownLegend;
let shownSymbols = "";

/** @param {string} message */
function symbolsLacking(message) {
  const entries = remediesIn(message).find(hasBlanks)?.value.split(" ") ?? [];
  return entries.map((entry) => entry.slice(0, -"=?".length));
}

/** @param {string} symbol */
function blankFor(symbol) {
  const label = make("label", "");
  const input = make("input", "", { placeholder: "?", autocomplete: "off", autocapitalize: "off" });
  input.setAttribute("list", "meanings");
  input.dataset.symbol = symbol;
  label.append(make("code", symbol), " = ", input);
  return label;
}

/** @type {(level: Level, reading: Reading | Refusal) => void} */
export function showLegendPanel({ settings }, reading) {
  const symbols = reading instanceof Refusal ? symbolsLacking(reading.message) : [];
  element("unknown").hidden = !symbols.length;
  if (symbols.join(" ") !== shownSymbols)
    element("blanks").replaceChildren(...symbols.map(blankFor));
  if (settings.legend && settings.legend !== shownLegend)
    element("map-panel").setAttribute("open", "");
  [shownLegend, shownSymbols] = [settings.legend, symbols.join(" ")];
  element("as-map").hidden = Boolean(
    reading instanceof Refusal ? symbols.length || settings.legend?.trim() : reading.grids[0].map,
  );
}

/** A symbol whose field is left empty is asked for again. */
function takeBlanks() {
  const inputs = /** @type {HTMLInputElement[]} */ (all("#blanks input"));
  const entries = inputs
    .filter(({ value }) => value.trim())
    .map(({ dataset, value }) => `${dataset.symbol}=${value.trim()}`);
  if (!entries.length) return inputs[0]?.focus();
  addToLegend(entries.join(" "));
  all("#blanks input")[0]?.focus();
}

export function listenToLegendPanel() {
  onClick("as-map", () => changeSettings({ format: "map" }));
  element("unknown").addEventListener("submit", (event) => {
    event.preventDefault();
    takeBlanks();
  });
}
