// The C library, compiled to WebAssembly. All reading, solving and teaching happens there.
import { symbolsLacking } from "./remedies.js";

/** A wall, among a grid's cells. */
export const WALL = -(2 ** 31);

/** @type {Awaited<ReturnType<typeof loadLibrary>>} */
let module;

/** @type {Lists} */
export let lists;

/** @param {string} base64 */
export const fromBase64 = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

/** @param {string} packed The WebAssembly, as gzip in base64. */
export async function load(packed) {
  // WebKit lets no worker of a local file read a Blob.
  const stream = new Response(fromBase64(packed)).body?.pipeThrough(
    new DecompressionStream("gzip"),
  );
  module = await loadLibrary({ wasmBinary: await new Response(stream).arrayBuffer() });
  lists = call("lists");
}

/** Something that the user can put right. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {FaultPlace} [place]
   */
  constructor(message, place = {}) {
    super(message);
    this.place = place;
    /** If a map was refused for want of a legend, the symbols that have no meaning. */
    this.lacking = symbolsLacking(message);
  }
}

/**
 * The result of some work, or its refusal.
 * @template T
 * @param {() => T} work
 * @returns {T | Refusal}
 */
export function attempt(work) {
  try {
    return work();
  } catch (failure) {
    if (failure instanceof Refusal) return failure;
    throw failure;
  }
}

/** @typedef {number | boolean | string | Uint8Array} Argument */

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Makes one of the calls that web/bridge.h describes. Bytes and strings are copied to the library's heap for it.
 * @type {(name: string, ...values: Argument[]) => Uint8Array}
 */
function callForBytes(name, ...values) {
  /** @type {number[]} */
  const held = [];
  const numbers = values.map((value) => {
    if (typeof value === "number" || typeof value === "boolean") return Number(value);
    const bytes = typeof value === "string" ? new TextEncoder().encode(value + "\0") : value;
    const pointer = module._malloc(bytes.length + 1);
    module.HEAPU8.set(bytes, pointer);
    held.push(pointer);
    return pointer;
  });
  module._web_begin_reply();
  const status = module[`_web_${name}`](...numbers);
  const span = module._web_end_reply(status);
  const reply = module.HEAPU8.slice(...new Uint32Array(module.HEAPU8.buffer, span, 2));
  held.forEach((pointer) => module._free(pointer));
  if (!status) return reply;
  const { message, ...place } = JSON.parse(decoder.decode(reply));
  throw new Refusal(message, place);
}

/** @type {(name: string, ...values: Argument[]) => string} */
const callForText = (name, ...values) => decoder.decode(callForBytes(name, ...values));

/** @type {(name: string, ...values: Argument[]) => any} */
const call = (name, ...values) => JSON.parse(callForText(name, ...values));

/** @type {(bytes: Uint8Array) => string} Refuses if they are not text. */
export const decode = (bytes) => callForText("decode", bytes, bytes.length);

/** @param {Level["settings"]} settings As the library takes them: only those that are filled in. */
const fieldsOf = (settings) =>
  Object.keys(lists.settings)
    .filter((id) => settings[id]?.trim())
    .map((id) => `${id}\0${settings[id].replaceAll("\0", "\ufffd")}\0`)
    .join("");

/** @type {(bytes: Uint8Array, settings: Level["settings"]) => Reading} */
export function read(bytes, settings) {
  const { cells, spans, grids, kinds, entries, ...rest } = call(
    "read",
    bytes,
    bytes.length,
    fieldsOf(settings),
  );
  const heap = module.HEAPU8.buffer;
  let before = 0;
  /** @type {(grid: Ends & {rows: number, cols: number, kindOf: number}) => Grid} From addresses in the heap. */
  function copied({ rows, cols, starts, goals, kindOf }) {
    const [first, count] = [before, rows * cols];
    before += count;
    return {
      rows,
      cols,
      cells: new Int32Array(heap, cells + 4 * first, count).slice(),
      ends: { starts, goals },
      map: kindOf
        ? { kinds, entries, kindOf: new Uint16Array(heap, kindOf, count).slice() }
        : undefined,
      isDrawn: Boolean(kindOf && kinds[0].symbol),
      spans: spans ? new Uint32Array(heap, spans + 8 * first, 2 * count).slice() : undefined,
      piece: (start, end) => decoder.decode(bytes.subarray(start, end)),
    };
  }
  return { ...rest, grids: grids.map(copied) };
}

/** @type {(problem: Problem) => Outcome} It only checks the problem. */
export const pose = ({ bytes, settings, which }) =>
  call("pose", bytes, bytes.length, fieldsOf(settings), which);

// The rest are about the problem that was last posed. NaN is a number that is not given.

/**
 * @param {number} effort The most states that a search tries.
 * @param {(done: number) => void} [onProgress] It is never let go of, so it is for a worker.
 * @returns {Outcome}
 */
export function solve(effort, onProgress) {
  const progress = onProgress ? module.addFunction((done) => (onProgress(done), 0), "idi") : 0;
  return call("solve", effort, progress);
}

/** @type {() => string} With a legend of the library's making, and no comments. */
export const levelFile = () => callForText("level_file");

/** @type {() => Uint8Array} What was found, for another copy of the library to adopt. */
export const findings = () => callForBytes("findings");

/** @type {(found: Uint8Array) => Outcome} */
export const adopt = (found) => call("adopt", found);

/** @type {(needs: boolean) => Scene} */
export const answerScene = (needs) => call("answer", needs);

/** @type {() => unknown} Refuses if the rules have no lessons, and so no quiz. */
export const checkForLessons = () => callForText("check_for_lessons");

/** @type {(method: string, taken: number) => Scene} */
export const lessonScene = (method, taken) => call("lesson", lists.lessons.indexOf(method), taken);

/** @type {(answered: number, guess: number) => Scene} */
export const quizScene = (answered, guess) => call("quiz", answered, guess);

/** @type {(start: number, moves: string[], health: number, reveal: boolean) => Scene} */
export const walkScene = (start, moves, health, reveal) =>
  call("walk", start, moves.join(""), health, reveal);

/**
 * The strokes under the cells' labels, those over them, and those of the key and of the chart.
 * @type {(drawing: Drawing, side: number, isLabelled: boolean, hasSymbols: boolean, width: number) => Stroke[][]}
 */
export function boardStrokes({ walk, hidesAnswer, stage = 0 }, ...board) {
  const { row = 0, col = 0 } = walk?.stops[0] ?? {};
  return call("board", walk?.route ?? 0, row, col, walk?.start ?? 0, hidesAnswer, stage, ...board);
}

/** @type {(needs: boolean, hidesAnswer: boolean) => string} As SVG. */
export const picture = (needs, hidesAnswer) => callForText("picture", needs, hidesAnswer);
