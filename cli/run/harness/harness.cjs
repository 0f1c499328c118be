// Serves a solution. The arguments are its file, the directory that it came from, the function's
// name, a letter for each of its parameters, and its class or nothing.
const fs = require("fs");
const { createRequire } = require("module");
const vm = require("vm");

const [path, home, NAME, order, className] = process.argv.slice(2);
const ownRequire = createRequire(home + "solution.js");
const grids = fs.openSync(String(process.env.DUNGEON_GRIDS), fs.constants.O_RDONLY);
const replies = fs.openSync(String(process.env.DUNGEON_REPLIES), fs.constants.O_WRONLY);

/** What the judge has as globals, by package. An empty list means the package itself, as `_`. */
const LIBRARIES = {
  lodash: [],
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
};

/**
 * From beside the user's file, or from where npm and Debian install for everyone.
 * @param {string} name
 */
function tryRequire(name) {
  const shared = [
    `${process.execPath}/../../lib/node_modules/`,
    `${process.env.APPDATA}/npm/node_modules/`,
    "/opt/homebrew/lib/node_modules/",
    "/usr/local/lib/node_modules/",
    "/usr/share/nodejs/",
  ];
  for (const prefix of ["", ...shared]) {
    try {
      return ownRequire((prefix && require("path").resolve(prefix, name)) || name);
    } catch {
      continue;
    }
  }
  return undefined;
}

/** @param {string} name */
function giveUp(name) {
  const remedy = name.startsWith(".")
    ? "put that file beside it"
    : `\`npm install ${name}\` beside it brings that${name === "lodash" ? ", as does Debian's node-lodash" : ""}`;
  fs.writeSync(replies, `?it uses ${name}, which is not installed; ${remedy}\n`);
  process.exit(1);
}

let loading = true;

/**
 * What is missing may be needed only by the file's own tests, so it counts once the solution calls it.
 * @param {string} name
 * @returns {any}
 */
function requireOrStandIn(name) {
  const use = () => (loading ? standIn : giveUp(name));
  /** @type {any} */
  const standIn = new Proxy(function () {}, {
    get: (_, key) => (typeof key === "symbol" ? undefined : standIn),
    apply: use,
    construct: use,
  });
  return tryRequire(name) ?? standIn;
}

for (const [name, members] of Object.entries(LIBRARIES)) {
  const library = requireOrStandIn(name);
  const globals = members.map((member) => [member, library[member]]);
  Object.assign(globalThis, members.length ? Object.fromEntries(globals) : { _: library });
}

/**
 * Turns a module into a script, line for line.
 * @param {string} source
 */
function asScript(source) {
  return source
    .replace(/^#!.*/, "")
    .replace(/^([ \t]*)export\s+default\s+(?!function\s+\w|class\s+\w)/gm, "$1module.exports = ")
    .replace(/^([ \t]*)export\s*\{.*/gm, "")
    .replace(/^([ \t]*)export\s+(default\s+)?/gm, "$1")
    .replace(
      /^import\s+(?:\*\s+as\s+)?(.+?)\s+from\s+(['"].+?['"])/gm,
      (_, names, from) => `try { var ${names.replace(/ as /g, ": ")} = require(${from}) } catch {}`,
    );
}

/**
 * Runs the file. What it defined before its own tests threw or exited is still there to be found.
 * @returns {(...values: unknown[]) => unknown}
 */
function load() {
  const source = asScript(fs.readFileSync(path, "utf8"));
  const classes = [...source.matchAll(/\bclass\s+(\w+)/g)].map((match) => match[1]);
  const module = { exports: /** @type {any} */ ({}), look: (/** @type {string} */ name) => name };
  const peephole = "module.look = (name) => { try { return eval(name) } catch {} };";
  const run = vm.compileFunction(peephole + source, ["module", "exports", "require"], {
    filename: path,
  });
  const exit = process.exit;
  let thrown;
  process.exit = () => {
    throw new Error("process.exit was called");
  };
  try {
    run(module, module.exports, requireOrStandIn);
  } catch (failure) {
    thrown = failure;
  }
  process.exit = exit;
  loading = false;

  /** @type {any[]} */
  const found = [...[NAME, className || "Solution", ...classes].map(module.look), module.exports];
  if (typeof found[0] === "function" && !className) return found[0];
  for (const owner of found) {
    if (owner?.prototype?.[NAME]) return (...values) => new owner()[NAME](...values);
    if (owner?.[NAME]) return (...values) => owner[NAME](...values);
  }
  if (module.exports.name === NAME) return module.exports;
  throw thrown ?? `there is no function ${NAME}`;
}

function serve() {
  // Node would queue what it writes to a pipe until its event loop runs, which here it never does.
  for (const stream of /** @type {any[]} */ ([process.stdout, process.stderr]))
    stream._handle?.setBlocking(true);
  const solve = load();
  const buffer = Buffer.alloc(1 << 16);
  fs.writeSync(replies, "ready\n");
  for (let rest = "", count; (count = fs.readSync(grids, buffer));) {
    const lines = (rest + buffer.toString("latin1", 0, count)).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const [rows, cols, , grid] = JSON.parse(line);
      const values = [...order].map((kind) => ({ r: rows, c: cols })[kind] ?? grid);
      const start = process.hrtime.bigint();
      const answer = solve(...values);
      const nanoseconds = process.hrtime.bigint() - start;
      const text = typeof answer === "string" ? JSON.stringify(answer) : String(answer);
      fs.writeSync(replies, `${text.slice(0, 100).replace(/\s/g, " ")}\t${nanoseconds}\n`);
    }
  }
}

try {
  serve();
} catch (failure) {
  const lines = String(failure instanceof Error ? failure.stack : failure).split("\n");
  const theirs = lines.filter((line) => !/^\s+at /.test(line) || line.includes(path));
  fs.writeSync(2, theirs.join("\n").replace(/module\.look = .*? \};/, "") + "\n");
  process.exit(1);
}
