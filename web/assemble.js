// Puts the style, the scripts and the library into the page. It runs in the build directory, and
// takes the folder of sources and the file to write.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";

const [source, page] = process.argv.slice(2);
/** @param {string} path */
const textOf = (path) => readFileSync(path, "utf8");

const packed = gzipSync(readFileSync("library.wasm"), { level: 9 }).toString("base64");
const scripts = [
  `<script id="packed" type="text/plain">${packed}</script>`,
  `<script id="library">${textOf("library.js")}</script>`,
  `<script id="worker" type="text/plain">${textOf("worker.js")}</script>`,
  `<script>${textOf("main.js")}</script>`,
];
mkdirSync(dirname(page), { recursive: true });
writeFileSync(
  page,
  textOf(`${source}/index.html`)
    .replace("<!-- style -->", () => `<style>${textOf(`${source}/style.css`)}</style>`)
    .replace("<!-- scripts -->", () => scripts.join("")),
);
