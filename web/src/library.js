// The C library, compiled to WebAssembly. All reading, solving and teaching happens there.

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
  lists = call("web_lists");
}

/** Something that the user can put right. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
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

/**
 * Typed arrays and strings are copied to the library's heap for the length of the call.
 * @param {string} name
 * @param {(number | boolean | string | ArrayBufferView)[]} values
 */
function call(name, ...values) {
  /** @type {number[]} */
  const held = [];
  const numbers = values.map((value) => {
    if (typeof value === "number" || typeof value === "boolean") return Number(value);
    const view = typeof value === "string" ? new TextEncoder().encode(value + "\0") : value;
    const pointer = module._malloc(view.byteLength + 1);
    module.HEAPU8.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), pointer);
    held.push(pointer);
    return pointer;
  });
  const types = numbers.map(() => "number");
  const text = module.ccall(name, "string", types, numbers);
  held.forEach((pointer) => module._free(pointer));
  const reply = /^(<|dungeon)/.test(text) ? text : JSON.parse(text);
  if (reply?.message) throw new Refusal(reply);
  return reply;
}

/** @type {(bytes: Uint8Array) => string | null} Null if they are not text. */
export const decode = (bytes) => call("web_decode", bytes, bytes.length);

/** @param {Level["settings"]} settings As the library takes them: only those that are filled in. */
const fieldsOf = (settings) =>
  Object.keys(lists.settings)
    .filter((id) => settings[id]?.trim())
    .map((id) => `${id}\0${settings[id].replaceAll("\0", "\ufffd")}\0`)
    .join("");

/** @type {(bytes: Uint8Array, settings: Level["settings"]) => Reading} */
export function read(bytes, settings) {
  /** @type {ReadReply} */
  const { cells, spans, grids, kinds, entries, ...rest } = call(
    "web_read",
    bytes,
    bytes.length,
    fieldsOf(settings),
  );
  const heap = module.HEAPU8.buffer;
  let before = 0;
  /** @type {(grid: ReadReply["grids"][0]) => Grid} */
  function copied({ rows, cols, starts, goals, kindOf }) {
    const [first, count] = [before, rows * cols];
    before += count;
    return {
      rows,
      cols,
      cells: new Int32Array(heap, cells + 4 * first, count).slice(),
      ends: { starts, goals },
      map: kindOf
        ? {
            kinds,
            entries,
            kindOf: new Uint16Array(heap, kindOf, count).slice(),
            isDrawn: kinds[0].symbol > 0,
          }
        : undefined,
      source: spans
        ? { bytes, spans: new Uint32Array(heap, spans + 8 * first, 2 * count).slice() }
        : undefined,
    };
  }
  return { ...rest, grids: grids.map(copied) };
}

/** @type {(problem: Problem) => Outcome} It only checks the problem. */
export const pose = ({ bytes, settings, which }) =>
  call("web_pose", bytes, bytes.length, fieldsOf(settings), which);

// The rest are about the problem that was last posed. NaN is a number that is not given.

/**
 * @param {number} effort The most states that a search tries.
 * @param {(done: number) => void} [onProgress] It is never let go of, so it is for a worker.
 * @returns {Outcome}
 */
export function solve(effort, onProgress) {
  const progress = onProgress ? module.addFunction((done) => (onProgress(done), 0), "idi") : 0;
  return call("web_solve", effort, progress);
}

/** @type {() => string} With a legend of the library's making, and no comments. */
export const levelFile = () => call("web_level_file");

/** @type {(effort: number) => Findings} For another copy of the library to adopt. */
export function findings(effort) {
  const { at, size, ...routes } = call("web_findings");
  return { result: module.HEAPU8.slice(at, at + size), ...routes, effort };
}

/** @type {(found: Findings) => Outcome} */
export function adopt({ result, moves, softLockMoves, attempt }) {
  const { row = 0, col = 0 } = attempt ?? {};
  return call("web_adopt", result, moves, softLockMoves, attempt?.moves ?? 0, row, col);
}

/** @type {(needs: boolean) => Scene} */
export const answerScene = (needs) => call("web_answer", needs);

/** @type {() => void} Refuses if the rules have no lessons, and so no quiz. */
export const checkForLessons = () => call("web_check_for_lessons");

/** @type {(method: string, taken: number) => Scene} */
export const lessonScene = (method, taken) =>
  call("web_lesson", lists.lessons.indexOf(method), taken);

/** @type {(answered: number, guess: number) => Scene} */
export const quizScene = (answered, guess) => call("web_quiz", answered, guess);

/** @type {(start: number, moves: string[], health: number, reveal: boolean) => Scene} */
export const walkScene = (start, moves, health, reveal) =>
  call("web_walk", start, moves.join(""), health, reveal);

/**
 * The strokes under the cells' labels, those over them, and those of the key and of the chart.
 * @type {(drawing: Drawing, side: number, isLabelled: boolean, hasSymbols: boolean, width: number) => Stroke[][]}
 */
export function boardStrokes({ walk, hidesAnswer, stage = 0 }, ...board) {
  const { row = 0, col = 0 } = walk?.stops[0] ?? {};
  return call(
    "web_board",
    walk?.route ?? 0,
    row,
    col,
    walk?.start ?? 0,
    hidesAnswer,
    stage,
    ...board,
  );
}

/** @type {(needs: boolean, hidesAnswer: boolean) => string} As SVG. */
export const picture = (needs, hidesAnswer) => call("web_picture", needs, hidesAnswer);
