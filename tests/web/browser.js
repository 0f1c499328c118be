// Opens the built page from disk in Chromium, and does what a user does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { PAGE, QUIET_FLAGS, findProgram, root } from "./paths.js";
import { whyOutOfSight } from "./sight.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };
export const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };
export const CLASSIC = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";

const browser = await chromium.launch({
  executablePath: findProgram("CHROMIUM", "chromium"),
  args: QUIET_FLAGS,
});
after(() => browser.close());

/** @param {import("playwright-core").Page} page */
function userOf(page) {
  /** The middle of a cell, on the screen. */
  const at = (row, col) =>
    page.$eval(
      "#board",
      (board, [row, col]) => {
        const [{ left, top }, side] = [board.getBoundingClientRect(), Number(board.dataset.side)];
        return {
          x: left + 34 + (col + 0.5) * side - board.scrollLeft,
          y: top + 22 + (row + 0.5) * side - board.scrollTop,
        };
      },
      [row, col],
    );
  return {
    page,
    at,
    async says(id, words) {
      await page
        .locator(`#${id}`, { hasText: words })
        .waitFor()
        .catch(async () => {
          assert.fail(
            `#${id} should show ${words}, but holds: ${await page.textContent(`#${id}`)}`,
          );
        });
    },
    /** Fails unless all of each element can be seen without scrolling. */
    async sees(...selectors) {
      for (const selector of selectors)
        assert.equal(await page.evaluate(whyOutOfSight, selector), "", selector);
    },
    /** On a phone the form is behind a tab. */
    async toForm() {
      if (await page.isVisible("#show-form")) await page.click("#show-form");
    },
    async save(ending) {
      await page.$eval("[data-save]", (button) => (button.closest("details").open = true));
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.click(`[data-save=${ending}]`),
      ]);
      return readFileSync(await download.path());
    },
    /** The texts that a canvas is given while something is done. */
    async textsDrawn(id, action) {
      await page.$eval(id, (canvas) => {
        const pen = canvas.getContext("2d");
        canvas.texts = [];
        pen.fillText = (text, ...place) => {
          canvas.texts.push(`${pen.font.startsWith("bold") ? "bold " : ""}${text}`);
          Object.getPrototypeOf(pen).fillText.call(pen, text, ...place);
        };
      });
      await action();
      return page.$eval(id, (canvas) => canvas.texts);
    },
    /** What the key under the board names. */
    key: () => page.getAttribute("#key", "aria-label"),
    text: () => page.inputValue("#text"),
    shoot: (file) => page.screenshot({ path: root(`build/screenshots/${file}.png`) }),
    async click(row, col, options) {
      const { x, y } = await at(row, col);
      await page.mouse.click(x, y, options);
    },
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async paste(text) {
      await page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await page.keyboard.press("Control+v");
    },
    open: (name, buffer) =>
      page.setInputFiles("#file", { name, buffer, mimeType: "application/octet-stream" }),
    /** Each frame is where the fingers are. They lift after the last. */
    async touch(...frames) {
      const session = await page.context().newCDPSession(page);
      for (const [i, touchPoints] of [...frames, []].entries()) {
        const type = !i ? "touchStart" : touchPoints.length ? "touchMove" : "touchEnd";
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    },
  };
}

/**
 * A test that also fails on any error in the page, or any request that leaves it.
 * @param {string} name
 * @param {string} hash
 * @param {(user: ReturnType<typeof userOf>) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export function onPage(name, hash, body, options = {}) {
  test(name, async (context) => {
    const page = await browser.newPage({
      viewport: { width: 1150, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.after(() => page.close());
    page.setDefaultTimeout(Number(process.env.PAGE_TIMEOUT ?? 15000));
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.stack));
    page.on(
      "request",
      (request) => /^(file|data|blob):/.test(request.url()) || trouble.push(request.url()),
    );
    await page.goto(PAGE + hash);
    await page.waitForSelector("#answer:not(:empty)");
    await body(userOf(page)).finally(() => assert.deepEqual(trouble, []));
  });
}
