// The C library, compiled to WebAssembly. All reading, solving and teaching happens there.

/** A wall, among a grid's cells. */
export const WALL = -(2 ** 31);

/** @type {Awaited<ReturnType<typeof loadLibrary>>} */
let module;

/** @type {Lists} */
export let lists;

export async function load() {
  module = await loadLibrary();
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
  /** @type {{cells: number, spans: number, shapes: number[][], notes: string[], map?: Ends & {again: number, characters: number}}} */
  const { cells, spans, shapes, notes, map } = call(
    "web_read",
    bytes,
    bytes.length,
    ...words,
    ...choices,
  );
  const heap = module.HEAPU8.buffer;
  let count = 0;
  const grids = shapes.map(([rows, cols]) => {
    const first = cells + 4 * count;
    count += rows * cols;
    return { rows, cols, cells: new Int32Array(heap, first, rows * cols).slice() };
  });
  return {
    grids,
    notes,
    bytes,
    spans: spans ? new Uint32Array(heap, spans, 2 * count).slice() : undefined,
    map: map && {
      ...map,
      again: map.again ? new Uint8Array(heap, map.again, count).slice() : undefined,
      characters: map.characters ? new Uint32Array(heap, map.characters, count).slice() : undefined,
    },
  };
}

/**
 * @param {Problem} problem
 * @param {number} effort The most states that a search tries. With 0 the problem is only checked.
 * @param {(done: number) => void} [onProgress] It is never let go of, so it is for a worker.
 * @returns {Outcome}
 */
export function solve({ grid, map, rules }, effort, onProgress) {
  const { floor, cap, directions, repeat, starts, goals } = rules;
  call("web_set_level", grid.cells, grid.rows, grid.cols, map?.again ?? 0, map?.characters ?? 0);
  return call(
    "web_solve",
    Float64Array.of(floor, cap, directions, lists.repeats.indexOf(repeat), effort),
    Uint32Array.from([...starts, ...goals].flatMap(({ row, col }) => [row, col])),
    starts.length,
    goals.length,
    onProgress ? module.addFunction((done) => (onProgress(done), 0), "idi") : 0,
  );
}

// The rest are about the grid that was last solved. NaN is a number that is not given.

/** @type {(effort: number) => Findings} For another copy of the library to adopt. */
export function findings(effort) {
  const { at, size, moves } = call("web_findings");
  return { result: module.HEAPU8.slice(at, at + size), moves, effort };
}

/** @type {(found: Findings) => Outcome} */
export const adopt = ({ result, moves, effort }) => call("web_adopt", result, moves, effort);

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

/** @type {(needs: boolean, hidesAnswer: boolean) => string} As SVG. */
export const picture = (needs, hidesAnswer) => call("web_picture", needs, hidesAnswer);
