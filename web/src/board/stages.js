// Lists the stages of the best route. Pressing one picks it out on the board and in the chart.
import { all, element, make } from "../dom.js";
import { state, update } from "../state/store.js";

/** @type {Stage[] | undefined} */
let listed;

/** @param {number} stage */
const pick = (stage) => update({ stage: stage === state.stage ? undefined : stage });

/** @type {(stage: Stage, before: number) => HTMLElement[]} */
function itemsOf({ stage, text }, before) {
  const item = make("li", [
    make("button", `${stage}. ${text}`, { value: stage, onclick: () => pick(stage) }),
  ]);
  return stage > before + 1 ? [make("li", `… ${stage - before - 1} more`), item] : [item];
}

/** @param {Scene} scene */
export function showStages({ stages, picked }) {
  element("tour").hidden = !stages?.length;
  if (stages && stages !== listed)
    element("stages").replaceChildren(
      ...stages.flatMap((stage, i) => itemsOf(stage, stages[i - 1]?.stage ?? 0)),
    );
  listed = stages;
  for (const button of /** @type {HTMLButtonElement[]} */ (all("#stages button")))
    button.ariaPressed = String(Number(button.value) === picked?.stage);
}
