// A short pass in Firefox, over WebDriver BiDi.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { thicket } from "./levels.js";
import { PAGE, findProgram, root } from "./paths.js";

test("Firefox solves, edits, paints, undoes, reloads, quizzes and searches", async (context) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr"),
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  const says = (id, words) =>
    page.waitForFunction(
      (id, words) => document.getElementById(id).textContent.includes(words),
      {},
      id,
      words,
    );
  const text = () => page.$eval("#text", (box) => box.value);
  await page.setViewport({ width: 1150, height: 900 });
  await page.goto(`${PAGE}#grid=%23%20mine%0A-2,-3,3%0A-5,-10,1%0A10,30,-5`);
  await says("answer", ": 7");

  await page.focus("#board");
  await page.keyboard.type("-1\n");
  await says("answer", ": 6");
  await page.click("[data-tool=walls]");
  const { x, y } = await (await page.$("#board")).boundingBox();
  await page.mouse.move(x + 70, y + 150);
  await page.mouse.down();
  await page.mouse.move(x + 250, y + 150);
  await page.mouse.up();
  await says("answer", "Impossible");
  await page.screenshot({ path: root("build/firefox.png") });
  await page.keyboard.down("Control");
  await page.keyboard.press("z");
  await page.keyboard.up("Control");
  await page.reload();
  await says("answer", ": 6");
  assert.equal(await text(), "# mine\n-1,-3,3\n-5,-10,1\n10,30,-5");

  await page.click("[data-mode=quiz]");
  await page.keyboard.type("6\n");
  await says("verdict", "Right.");

  await page.goto("about:blank");
  await page.goto(`${PAGE}#grid=${thicket(20, 1)}&directions=4`);
  await says("answer", "Not proved");
  await page.click("#search-more");
  await says("answer", "Least starting health: 66");
  assert.deepEqual(trouble, []);
});
