// Shows a message, with a button for each remedy that it names.
import { make } from "../dom.js";
import { piecesOf } from "../remedies.js";
import { changeSettings, state } from "../state/store.js";

/** @param {string} option Its field has that id. */
export function controlFor(option) {
  const control = document.getElementById(option);
  const label = control?.closest(".fields label")?.firstChild?.textContent?.trim();
  if (!control || !label) return undefined;
  const choices = control instanceof HTMLSelectElement ? [...control.options] : [];
  return { control, label, choices };
}

/** @param {string} entries They go on a line of their own, since the last one may be a comment. */
export function addToLegend(entries) {
  changeSettings({ legend: `${state.level.settings.legend?.trim() ?? ""}\n${entries}`.trim() });
}

/** @param {Remedy} remedy Whether it is a legend with blanks to fill in, such as M=? !=?. */
export const hasBlanks = ({ option, value }) => option === "legend" && value.endsWith("=?");

/** @param {Remedy} remedy With a value the button sets that, and otherwise it leads to the field. */
function buttonFor(remedy) {
  const { option, value } = remedy;
  const found = controlFor(option);
  if (!found) return option;
  if (hasBlanks(remedy)) return make("code", value);
  const { control, label, choices } = found;
  function onclick() {
    const setting = choices.find(({ text }) => text === value)?.value ?? value;
    control.closest("details")?.setAttribute("open", "");
    if (!value) control.focus();
    else if (option === "legend") addToLegend(value);
    else changeSettings({ [option]: setting });
  }
  return make("button", value ? `${label} “${value}”` : label, { className: "remedy", onclick });
}

/** @param {string} message */
export const nodesOf = (message) =>
  piecesOf(message).map((piece) => (typeof piece === "string" ? piece : buttonFor(piece)));

/** @type {(tag: string, message: string, properties?: object) => HTMLElement} */
export function makeMessage(tag, message, properties) {
  const holder = make(tag, "", properties);
  holder.append(...nodesOf(message));
  return holder;
}

/** @param {string} message As a sentence begins. */
export const capitalised = (message) => message[0].toUpperCase() + message.slice(1);
