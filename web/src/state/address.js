// Keeps the state in the address, as #grid=[[…]]&cap=40, and across Back and a reload.
import { EXAMPLES } from "../examples.js";
import { lists } from "../library.js";
import { migrated } from "./old-links.js";
import { NO_PROGRESS, commit } from "./store.js";

const MODES = ["solve", "steps", "quiz", "play"];
const VERSION = "2"; // of links: those without one are older
const LONGEST = 1e6; // characters: Firefox takes no longer address
const PAUSE = 400; // ms: Safari lets the history change 100 times in 30 seconds

/** @type {(fields: Record<string, string>, example?: string) => State} */
export function stateOf(fields, example) {
  const ids = [...Object.keys(lists.settings), "which"].filter((id) => fields[id]);
  return {
    ...NO_PROGRESS,
    level: {
      text: fields.grid?.replace(/\r\n?/g, "\n") ?? "",
      file: fields.bytes ? { name: fields.file ?? "a file", base64: fields.bytes } : undefined,
      settings: Object.fromEntries(ids.map((id) => [id, fields[id]])),
      example,
    },
    origin: Math.random(),
    mode: MODES.includes(fields.mode) ? fields.mode : MODES[0],
    method: lists.lessons.includes(fields.method) ? fields.method : lists.lessons[0],
  };
}

/** Unlike in a query, + stays a plus. */
function readAddress() {
  const fields = Object.fromEntries(
    new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")),
  );
  const [[name, example]] = Object.entries(EXAMPLES);
  if (!("grid" in fields)) return stateOf({ ...example(), ...fields }, name);
  const state = stateOf(fields);
  return fields.v ? state : { ...state, level: migrated(state.level) };
}

/** @param {State} state */
function hashOf({ level: { text, file, settings }, mode, method }) {
  const fields = {
    grid: text,
    ...settings,
    mode: mode === MODES[0] ? "" : mode,
    method: mode === "steps" ? method : "",
    file: file?.name ?? "",
    bytes: file?.base64 ?? "",
    v: VERSION,
  };
  /** @param {string} value Half a character, which cannot be encoded, is mended first. */
  const encode = (value) =>
    encodeURIComponent(value.replace(/\p{Surrogate}/gu, "\ufffd"))
      .replaceAll("%5B", "[")
      .replaceAll("%5D", "]")
      .replaceAll("%2C", ",");
  return Object.entries(fields)
    .filter(([name, value]) => value || name === "grid")
    .map(([name, value]) => `${name}=${encode(value)}`)
    .join("&");
}

/** @param {State} state */
export const fitsInLink = (state) => hashOf(state).length < LONGEST;

/** @type {State} */
let latest;
/** @type {State} The one in the history's present entry. */
let written;
let timer = 0;

/** Another level never overwrites an entry, but gets its own. */
function flush() {
  const change = latest.origin === written.origin ? "replaceState" : "pushState";
  const hash = hashOf(latest);
  clearTimeout(timer);
  try {
    history[change](latest, "", hash.length < LONGEST ? `#${hash}` : "#grid=");
    written = latest;
  } catch {
    timer = window.setTimeout(flush, PAUSE); // the browser has had enough changes for now
  }
}

/** @param {State} state */
export function remember(state) {
  if (state === latest) return;
  const isAnother = state.origin !== latest.origin;
  if (isAnother && latest !== written) flush();
  latest = state;
  clearTimeout(timer);
  if (isAnother) flush();
  else timer = window.setTimeout(flush, PAUSE);
}

/** @type {<T>(use: (storage: Storage) => T) => T | undefined} It may be full, or forbidden. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** Gives the state to begin with, and follows the address from then on. */
export function followAddress() {
  addEventListener("popstate", (event) => {
    clearTimeout(timer);
    written = latest = event.state ?? readAddress();
    commit(latest);
  });
  // The address may be a moment behind when the page is left.
  addEventListener("pagehide", () =>
    withStorage((storage) => {
      storage.removeItem("dungeon");
      storage.setItem("dungeon", JSON.stringify(latest));
    }),
  );
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const left = visit?.type === "reload" && withStorage((storage) => JSON.parse(storage.dungeon));
  latest = left || history.state || readAddress();
  written = latest = { ...latest, notice: undefined }; // it may offer an Undo that is gone
  if (left) flush();
  return latest;
}
