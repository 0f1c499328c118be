// Notes on settings and marks that do not count. Like the library's, they name controls by flags.
import { lists } from "../library.js";
import { nameOf } from "../places.js";

const ENDS = /** @type {const} */ ([
  { id: "from", kind: "starts", name: "start" },
  { id: "to", kind: "goals", name: "goal" },
]);

/** @type {(puzzle: Puzzle, settings: Level["settings"]) => string[]} */
export function notesOnRules({ map, rules, outcome }, settings) {
  const notes = [];
  for (const { id, kind, name } of ENDS) {
    const [isGiven, taken] = [Boolean(settings[id]?.trim()), nameOf(outcome[kind][0])];
    if (map && !map[kind].length && !isGiven)
      notes.push(`the map marks no ${name}, so it is ${taken}; --${id} names another`);
    if (map?.[kind].length && isGiven)
      notes.push(`--${id} is filled in, so a ${name} that the map marks does not count`);
    if (outcome[kind].length < rules[kind].length)
      notes.push(
        `of ${rules[kind].length} ${kind} only the last, ${taken}, counts; with --directions 4 all do`,
      );
  }
  if (rules.directions === 2 && rules.repeat !== lists.repeats[0])
    notes.push("--repeat has no effect until he can come back to a cell, as with --directions 4");
  return notes;
}
