// An answer that is not proved, and the searches that run in a worker.
import assert from "node:assert/strict";
import { PHONE, onPage } from "./browser.js";
import { thicket } from "./levels.js";

const opening = (side, seed) => `#grid=${thicket(side, seed)}&directions=4`;
const PATIENCE = 120000; // ms

/** Starts a search, and gives its worker once that has told of some progress. */
async function beginSearch(page) {
  const [worker] = await Promise.all([
    page.waitForEvent("worker"),
    page.click("text=Search longer"),
  ]);
  await page.waitForFunction(() => document.querySelector("#search-done").value > 0);
  return worker;
}

onPage(
  "bounds are no answer, until a further search proves one",
  opening(20, 1),
  async ({ page, keys, says, shoot }) => {
    page.setDefaultTimeout(PATIENCE);
    await says("answer", /^Not proved: \d+ to \d+$/);
    await says("story", /and \d+ is enough. A longer search may settle it/);
    assert.doesNotMatch(await page.innerText("main"), /effort|states/);
    await says("route-name", "Best so far");
    await shoot("unproved");
    await page.click("text=Search longer");
    await says("answer", "Least starting health: 66");
    await says("route-name", "Best route");
    assert.ok(!(await page.isVisible("#search")));

    await page.fill("#floor", "2");
    await says("answer", "Not proved");
    await keys("Control+z");
    await says("answer", "Least starting health: 66");
    await page.click("text=Walk it");
    await page.click("#show-best");
    await says("story", /The best route, .* needs 66\./);
  },
);

onPage(
  "a search ends at Stop, or with its level",
  opening(40, 6),
  async ({ page, says, shoot, toForm }) => {
    const bounds = await page.textContent("#answer");
    for (const end of [
      () => page.click("#search-more:text('Stop')"),
      async () => {
        await toForm();
        await page.fill("#cap", "999");
        await page.click("[data-mode=solve]");
      },
    ]) {
      const worker = await beginSearch(page);
      assert.equal(await page.textContent("#answer"), bounds);
      await Promise.all([new Promise((done) => worker.on("close", done)), end()]);
      await says("search-more", "Search longer");
      assert.ok(!(await page.isVisible("#search-done")));
    }
    await beginSearch(page);
    await shoot("searching");
  },
  { ...PHONE, colorScheme: "dark" },
);

onPage(
  "a large level is searched by the worker from the first",
  `#grid=${thicket(45, 7)}`,
  async ({ page, says }) => {
    page.setDefaultTimeout(PATIENCE);
    const atOnce = await page.$eval("#directions", (select) => {
      select.value = "4";
      select.dispatchEvent(new Event("input"));
      return document.querySelector("#answer").textContent;
    });
    assert.equal(atOnce, "No answer yet");
    await says("answer", "Least starting health: 29");
    assert.ok(await page.isVisible("#stages"));
  },
);

onPage(
  "a worker that fails is reported, and the bounds stay",
  opening(40, 6),
  async ({ page, says }) => {
    await page.$eval("#worker", (script) => (script.textContent = "not a script"));
    await page.click("text=Search longer");
    await says("search-note", "The search failed");
    await says("answer", "Not proved");
  },
);
