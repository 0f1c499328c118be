// Notes on settings and marks that do not count.
import { lists } from "../library.js";
import { nameOf } from "../places.js";
import { remedy } from "../remedies.js";

const ENDS = /** @type {const} */ ([
  { id: "from", kind: "starts", name: "start" },
  { id: "to", kind: "goals", name: "goal" },
]);

/** @type {(puzzle: Puzzle, settings: Level["settings"]) => string[]} */
export function notesOnRules({ grid: { map, ends }, rules, outcome }, settings) {
  const notes = [];
  for (const { id, kind, name } of ENDS) {
    if (!outcome[kind].length) continue;
    const [isGiven, taken] = [Boolean(settings[id]?.trim()), nameOf(outcome[kind][0])];
    if (map && !ends[kind].length && !isGiven)
      notes.push(`the map marks no ${name}, so it is ${taken}; ${remedy(id)} names another`);
    if (map && ends[kind].length && isGiven)
      notes.push(`${remedy(id)} is filled in, so a ${name} that the map marks does not count`);
    if (outcome[kind].length < rules[kind].length)
      notes.push(
        `of ${rules[kind].length} ${kind} only the last, ${taken}, counts; with ${remedy("directions", "4")} all do`,
      );
  }
  if (rules.directions === 2 && rules.repeat !== lists.repeats[0])
    notes.push(
      `${remedy("repeat")} has no effect until he can come back to a cell, as with ${remedy("directions", "4")}`,
    );
  return notes;
}
