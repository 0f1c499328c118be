// A pass in WebKit, and its limit on changes of the history.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { linkTo, thicket } from "./levels.js";
import { PAGE } from "./paths.js";
import { whyOutOfSight } from "./sight.js";
import { launchWebKit, until } from "./webkit.js";

const [ENTER, TAB, RIGHT] = ["\ue007", "\ue004", "\ue014"];

const { ask, close } = await launchWebKit();
after(close);

const run = (work, ...args) =>
  ask("/execute/sync", { script: `return (${work})(...arguments)`, args });
const find = async (value) =>
  Object.values(await ask("/element", { using: "css selector", value }))[0];
const click = async (selector) => ask(`/element/${await find(selector)}/click`, {});
const says = (id, words) =>
  until(
    async () => (await run((id) => document.getElementById(id).textContent, id)).includes(words),
    `${words} in #${id}`,
  );

async function type(keys) {
  const actions = [...keys].flatMap((value) =>
    ["keyDown", "keyUp"].map((type) => ({ type, value })),
  );
  await ask("/actions", { actions: [{ type: "key", id: "keys", actions }] });
}

/** A test that also fails on any error in the page. */
function inWebKit(name, hash, body) {
  test(`in WebKit, ${name}`, async () => {
    await ask("/url", { url: "about:blank" });
    await ask("/url", { url: PAGE + hash });
    await until(() => run(() => document.getElementById("answer").textContent), "an answer");
    await run(() => {
      globalThis.trouble = [];
      addEventListener("error", ({ message }) => globalThis.trouble.push(message));
    });
    await body();
    assert.deepEqual(await run(() => globalThis.trouble), []);
  });
}

inWebKit("a grid is edited, undone, quizzed and walked, all in sight", "", async () => {
  const bars = await run(() => outerHeight - innerHeight);
  await ask("/window/rect", { width: 1366, height: 650 + bars });
  await run(() => document.getElementById("board").focus());
  await type(`-1${TAB}0${ENTER}`);
  await says("answer", ": 3");
  await click("#undo");
  await says("answer", ": 6");
  await click("[data-mode=quiz]");
  await type(`6${ENTER}`);
  await says("verdict", "Right.");
  for (const selector of ["#answer", "#verdict", "#story", "#lens"])
    assert.equal(await run(whyOutOfSight, selector), "", selector);
  await click("[data-mode=play]");
  await type(RIGHT);
  await says("story", "Cell 0,1: 9 - 3 = 6");
});

inWebKit("a worker searches", linkTo({ grid: thicket(20, 1), directions: "4" }), async () => {
  await says("answer", "Not proved");
  await click("#search-more");
  await says("answer", "Least starting health: 66");
});

inWebKit("a gzip file of two members is dropped on the page", "", async () => {
  const bytes = [...gzipSync("-1,-2\n"), ...gzipSync("-3,-4\n")];
  await run((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], "two.gz"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, bytes);
  await says("answer", ": 8");
});

inWebKit("more than 100 levels in a row all show, and the address catches up", "", async () => {
  const answers = await run(() =>
    Array.from({ length: 120 }, (_, i) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", `0,-${i}`);
      document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      return document.getElementById("answer").textContent;
    }),
  );
  assert.deepEqual(
    answers,
    answers.map((_, i) => `Least starting health: ${i + 1}`),
  );
  await until(async () => (await ask("/url")).endsWith("#grid=0,-119&v=2"), "the address");
});
