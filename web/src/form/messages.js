// Shows a message, with a button for each remedy that it names.
import { bringToFront, make } from "../dom.js";
import { hasBlanks, piecesOf } from "../remedies.js";
import { changeSettings, state, update } from "../state/store.js";

/** @param {string} option Its field has that id. */
export function controlFor(option) {
  const control = document.getElementById(option);
  const label = control?.closest(".fields label")?.firstChild?.textContent?.trim();
  return control && label ? { control, label } : undefined;
}

/** @param {string} entries They go on a line of their own, since the last one may be a comment. */
export function addToLegend(entries) {
  changeSettings({ legend: `${state.level.settings.legend?.trim() ?? ""}\n${entries}`.trim() });
}

/** @param {Remedy} remedy With a value the button sets that, and otherwise it leads to the field. */
function buttonFor(remedy) {
  const { option, value } = remedy;
  const found = controlFor(option);
  if (!found) return option;
  if (hasBlanks(remedy)) return make("code", value);
  const { control, label } = found;
  function onclick() {
    control.closest("details")?.setAttribute("open", "");
    if (value)
      return option === "legend" ? addToLegend(value) : changeSettings({ [option]: value });
    bringToFront("form");
    update();
    control.focus();
  }
  return make("button", value ? `${label} “${value}”` : label, { className: "remedy", onclick });
}

/** @param {string} message */
export const nodesOf = (message) =>
  piecesOf(message).map((piece) => (typeof piece === "string" ? piece : buttonFor(piece)));

/** @param {string} message As a sentence begins. */
export const capitalised = (message) => message[0].toUpperCase() + message.slice(1);
