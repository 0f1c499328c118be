// A map's legend, and a field for each symbol that it lacks.
import { all, element, make, onClick, onSubmit } from "../dom.js";
import { Refusal, attempt, read } from "../library.js";
import { isLevelFile } from "../state/level-file.js";
import { changeSettings, state } from "../state/store.js";
import { addToLegend, capitalised, nodesOf } from "./messages.js";

const MEANINGS = "wall 0 start goal key door lock required portal landing".split(" ");

/** @type {string | undefined} */
let shownLegend;
/** @type {Record<string, HTMLElement>} By symbol. They are kept, so that what was typed outlasts an Undo. */
const blanks = Object.create(null);

/** @param {string} symbol */
function makeBlank(symbol) {
  const input = make("input", "", { placeholder: "?", autocomplete: "off", autocapitalize: "off" });
  input.setAttribute("list", "meanings");
  input.dataset.symbol = symbol;
  return make("label", [make("code", symbol), " = ", input], { className: "group" });
}

/** @param {string} text The library takes letters for a map only when it is told to. */
const isInLetters = (text) => text.replace(/\P{L}/gu, "").length > text.replace(/\D/g, "").length;

/** @type {(level: Level, reading: Reading | Refusal) => void} */
export function showLegendPanel({ text, settings }, reading) {
  const isRefused = reading instanceof Refusal;
  const symbols = isRefused ? reading.lacking : [];
  const isMap = isRefused
    ? symbols.length || settings.legend?.trim() || settings.format === "map"
    : reading.grids[0].map;
  element("unknown").hidden = !symbols.length;
  element("fault").hidden = symbols.length > 0;
  element("bad-meaning").replaceChildren();
  element("blanks").replaceChildren(...symbols.map((it) => (blanks[it] ??= makeBlank(it))));
  if (settings.legend && settings.legend !== shownLegend)
    element("map-panel").setAttribute("open", "");
  shownLegend = settings.legend;
  element("as-tiles").hidden = Boolean(isMap) || isRefused;
  element("as-map").hidden =
    Boolean(isMap) || !isRefused || !isInLetters(text) || isLevelFile(text);
}

/** @param {HTMLInputElement} input A blank holds one meaning, so spaces may stand between its parts. */
const entryOf = ({ dataset, value }) => `${dataset.symbol}=${value.trim().replace(/[\s:]+/g, ":")}`;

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

for (const id of ["as-map", "as-tiles"]) onClick(id, () => changeSettings({ format: "map" }));
onSubmit("unknown", takeBlanks);
element("meanings").append(...MEANINGS.map((meaning) => make("option", meaning)));
