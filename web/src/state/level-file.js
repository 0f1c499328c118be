// Writes a level as a level file, which keeps its legend and rules. The library reads those.
import { gridText } from "../grids.js";
import { fromBase64, read } from "../library.js";
import { nameOf } from "../places.js";

const FIRST_LINE = "dungeon level 1";

/** @param {string} text Its lines above `map`, and all from there on; or nothing if it is no level file. */
export function splitLevelFile(text) {
  const at = /^\s*dungeon\s+level\b/i.test(text) ? text.search(/^[ \t]*map\b/im) : -1;
  return at < 0
    ? undefined
    : { head: text.slice(0, at).split("\n").slice(0, -1), body: text.slice(at) };
}

/** @param {string} line The id of the field that it stands for. */
const idOf = (line) => line.trim().split(/\s/)[0].toLowerCase().replace(/^no-/, "");

/** @type {(text: string, id: string) => string[]} What a level file gives for one setting, as typed. */
export const valuesInFile = (text, id) =>
  (splitLevelFile(text)?.head ?? [])
    .filter((line) => idOf(line) === id)
    .map((line) => line.trim().replace(/^\S+\s*/, ""));

/** @type {(id: string, value: string, rules: Rules) => string[]} */
function linesFor(id, value, rules) {
  if (id === "legend") return value.split("\n").map((line) => line.trim() && `legend ${line}`);
  if (id === "from" || id === "to")
    return rules[id === "from" ? "starts" : "goals"].map((end) => `${id} ${nameOf(end)}`);
  if (id === "header" || id === "index") return [value === "1" ? id : `no-${id}`];
  if (id === "decimal") return [`decimal ${value === "1" ? "comma" : "point"}`];
  return [`${id} ${value}`];
}

/** @type {(level: Level) => Level} A file that is not text becomes its cells, or its tiles. */
function asText(level) {
  if (!level.file) return level;
  const { legend = "", scale = "", wall = "", format = "" } = level.settings;
  const isMap = Boolean(legend.trim()) || format === "map";
  const { grids } = read(fromBase64(level.file.base64), isMap ? { wall } : { wall, scale });
  const used = isMap ? { format: "map", scale } : { format: "", scale: "" };
  return {
    text: grids.map(gridText).join("\n\n"),
    settings: { ...level.settings, ...used, wall: "" },
  };
}

/**
 * Of a text that is a level file already, only the lines that a field overrules are changed.
 * @type {(level: Level, rules: Rules) => string}
 */
export function levelFileOf(level, rules) {
  const { text, settings } = asText(level);
  const filled = Object.entries({ ...settings, which: "" })
    .map(([id, value]) => [id, value.trim()])
    .filter(([, value]) => value);
  const { head, body } = splitLevelFile(text) ?? { head: [FIRST_LINE], body: `map\n${text}` };
  const kept = head.filter((line) => !filled.some(([id]) => id !== "legend" && id === idOf(line)));
  const added = filled.flatMap(([id, value]) => linesFor(id, value, rules));
  return [...kept, ...added, body.replace(/\n?$/, "\n")].join("\n");
}
