// A map's legend, and a field for each symbol that it lacks.
import { all, element, make, onClick } from "../dom.js";
import { Refusal, attempt, read } from "../library.js";
import { remediesIn } from "../remedies.js";
import { splitLevelFile } from "../state/level-file.js";
import { changeSettings, state } from "../state/store.js";
import { addToLegend, capitalised, hasBlanks, nodesOf } from "./messages.js";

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

/** @param {string} text The library takes letters for a map only when it is told to. */
const isInLetters = (text) => text.replace(/\P{L}/gu, "").length > text.replace(/\D/g, "").length;

/** @type {(level: Level, reading: Reading | Refusal) => void} */
export function showLegendPanel({ text, settings }, reading) {
  const isRefused = reading instanceof Refusal;
  const symbols = isRefused ? symbolsLacking(reading.message) : [];
  const isMap = isRefused
    ? symbols.length || settings.legend?.trim() || settings.format === "map"
    : reading.grids[0].map;
  element("unknown").hidden = !symbols.length;
  element("bad-meaning").replaceChildren();
  if (symbols.join(" ") !== shownSymbols)
    element("blanks").replaceChildren(...symbols.map(blankFor));
  if (settings.legend && settings.legend !== shownLegend)
    element("map-panel").setAttribute("open", "");
  [shownLegend, shownSymbols] = [settings.legend, symbols.join(" ")];
  element("as-tiles").hidden = Boolean(isMap) || isRefused;
  element("as-map").hidden =
    Boolean(isMap) || !isRefused || !isInLetters(text) || Boolean(splitLevelFile(text));
}

/** @param {HTMLInputElement} input */
const entryOf = ({ dataset, value }) => `${dataset.symbol}=${value.trim()}`;

/** @param {HTMLInputElement} input Why the library does not take its meaning, if it does not. */
function faultIn(input) {
  const settings = { legend: `other=0 ${entryOf(input)}`, scale: state.level.settings.scale ?? "" };
  const reading = attempt(() => read(new TextEncoder().encode("[[0]]"), settings));
  return reading instanceof Refusal ? reading.message : undefined;
}

/** A symbol whose field is left empty is asked for again. A bad meaning leaves the form as it is. */
function takeBlanks() {
  const inputs = /** @type {HTMLInputElement[]} */ (all("#blanks input"));
  const filled = inputs.filter(({ value }) => value.trim());
  const bad = filled.find(faultIn);
  for (const input of inputs) input.ariaInvalid = String(input === bad);
  if (bad) {
    element("bad-meaning").replaceChildren(...nodesOf(capitalised(faultIn(bad) ?? "")));
    element("bad-meaning").scrollIntoView({ block: "nearest" });
    return bad.focus();
  }
  if (filled.length) addToLegend(filled.map(entryOf).join(" "));
  all("#blanks input")[0]?.focus();
}

export function listenToLegendPanel() {
  for (const id of ["as-map", "as-tiles"]) onClick(id, () => changeSettings({ format: "map" }));
  element("unknown").addEventListener("submit", (event) => {
    event.preventDefault();
    takeBlanks();
  });
}
