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
  const stream = new Blob([fromBase64(packed)])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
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
  const reply = text.startsWith("<") ? text : JSON.parse(text);
  if (reply?.message) throw new Refusal(reply);
  return reply;
}

/** @type {(bytes: Uint8Array) => string | null} Null if they are not text. */
export const decode = (bytes) => call("web_decode", bytes, bytes.length);

/**
 * @param {Uint8Array} bytes
 * @param {Record<string, string>} settings
 * @returns {Reading}
 */
export function read(bytes, settings) {
  const words = ["format", "scale", "wall", "legend"].map((id) => settings[id]?.trim() ?? "");
  const choices = ["header", "index", "decimal"].map((id) => Number(settings[id] ?? 0));
  /** @type {ReadReply} */
  const reply = call("web_read", bytes, bytes.length, ...words, ...choices);
  const heap = module.HEAPU8.buffer;
  const legend = reply.legend && {
    ...reply.legend,
    bytes: new Uint8Array(heap, reply.legend.at, reply.legend.size).slice(),
  };
  let before = 0;
  const grids = reply.grids.map(({ rows, cols, starts, goals, kindOf }) => {
    const [first, count] = [before, rows * cols];
    before += count;
    return {
      rows,
      cols,
      cells: new Int32Array(heap, reply.cells + 4 * first, count).slice(),
      ends: { starts, goals },
      map: legend && {
        legend,
        kindOf: new Uint16Array(heap, kindOf, count).slice(),
        isDrawn: legend.kinds[0].symbol > 0,
      },
      source: reply.spans
        ? { bytes, spans: new Uint32Array(heap, reply.spans + 8 * first, 2 * count).slice() }
        : undefined,
    };
  });
  return { grids, notes: reply.notes, rules: reply.rules };
}

/**
 * @param {Problem} problem
 * @param {number} effort The most states that a search tries. With 0 the problem is only checked.
 * @param {(done: number) => void} [onProgress] It is never let go of, so it is for a worker.
 * @returns {Outcome}
 */
export function solve({ grid, rules }, effort, onProgress) {
  const { floor, cap, directions, repeat, step, starts, goals } = rules;
  const { kindOf = 0, legend } = grid.map ?? {};
  call(
    "web_set_level",
    grid.cells,
    grid.rows,
    grid.cols,
    kindOf,
    legend?.bytes ?? 0,
    legend?.kinds.length ?? 0,
    legend?.keyNames.join("\n") ?? "",
  );
  return call(
    "web_solve",
    Float64Array.of(floor, cap, directions, lists.repeats.indexOf(repeat), step, effort),
    Uint32Array.from([...starts, ...goals].flatMap(({ row, col }) => [row, col])),
    starts.length,
    goals.length,
    onProgress ? module.addFunction((done) => (onProgress(done), 0), "idi") : 0,
  );
}

// The rest are about the grid that was last solved. NaN is a number that is not given.

/** @type {(effort: number) => Findings} For another copy of the library to adopt. */
export function findings(effort) {
  const { at, size, moves, softLockMoves } = call("web_findings");
  return { result: module.HEAPU8.slice(at, at + size), moves, softLockMoves, effort };
}

/** @type {(found: Findings) => Outcome} */
export const adopt = ({ result, moves, softLockMoves, effort }) =>
  call("web_adopt", result, moves, softLockMoves, effort);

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

/** @param {Drawing} drawing */
function chooseDrawing({ walk, hidesAnswer }) {
  const { row = 0, col = 0 } = walk?.stops[0] ?? {};
  call("web_choose_drawing", walk?.route ?? 0, row, col, walk?.start ?? 0, hidesAnswer);
}

/**
 * What is marked on the cells: the strokes under their labels, and those over them.
 * @type {(drawing: Drawing, board: {side: number, isLabelled: boolean, hasSymbols: boolean}) => Stroke[][]}
 */
export function markStrokes(drawing, { side, isLabelled, hasSymbols }) {
  chooseDrawing(drawing);
  return call("web_marks", side, isLabelled, hasSymbols, drawing.stage ?? 0);
}

/** @type {(drawing: Drawing, width: number, height: number) => Stroke[]} */
export function chartStrokes(drawing, width, height) {
  chooseDrawing(drawing);
  return call("web_chart", width, height, drawing.stage ?? 0);
}

/** @type {(needs: boolean, hidesAnswer: boolean) => string} As SVG. */
export const picture = (needs, hidesAnswer) => call("web_picture", needs, hidesAnswer);
