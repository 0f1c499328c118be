// The built page, opened from disk in Chromium. Screenshots go to build/screenshots.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const root = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const PAGE = new URL("../../build/web/index.html", import.meta.url).href;
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(() => browser.close());

function onPage(name, hash, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1150, height: 900 }, ...options });
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on(
      "request",
      (request) => /^(file|data|blob):/.test(request.url()) || trouble.push(request.url()),
    );
    await page.goto(PAGE + hash);
    await page.waitForSelector("#answer:not(:empty)");
    const says = (id, words) =>
      page.locator(`#${id}`, { hasText: words }).waitFor({ timeout: 10000 });
    const shoot = (file) =>
      page.screenshot({ path: root(`build/screenshots/${file}.png`), fullPage: true });
    await body(page, says, shoot);
    assert.deepEqual(trouble, []);
    await page.close();
  });
}

test("the page is under 500 KB", () => assert.ok(statSync(fileURLToPath(PAGE)).size < 500000));

onPage(
  "the address holds the grid and the rules",
  "#grid=[[-4,12,-30],[-9,-15,6]]&floor=0",
  async (page, says) => {
    await says("answer", /: 7$/);
    await page.fill("#cap", "9");
    await says("route", "the least that would do is 15");
    await page.waitForURL(/#grid=\[\[-4,12,-30\],\[-9,-15,6\]\]&floor=0&cap=9$/);
    await page.reload();
    await says("answer", "Impossible");
  },
);

onPage("pasted text and files are read by the library", "", async (page, says, shoot) => {
  await shoot("classic");
  await page.fill("#text", "Level 2\nA;B\n-1,0;2\n3;-4");
  await says("notes", "header");
  await says("answer", /: 3$/);
  for (const file of ["npy-int16-fortran.npy", "table-gzip.csv.gz", "table-utf16.txt"]) {
    await page.fill("#text", "[[0]]");
    await page.setInputFiles("#file", root(`tests/cases/${file}`));
    await says("answer", /: 16$/);
  }
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["[[-8]] [[-9]]"], "two.txt"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await says("answer", /: 9$/);
  await page.selectOption("#which", "1");
  await says("answer", /: 10$/);
});

onPage(
  "errors have a place, and markup stays text",
  "#grid=1,2%0A3,<img/src/onerror=alert(1)>&mode=constructor",
  async (page, says, shoot) => {
    await says("message", "Line 2, column 3: `<img");
    assert.equal(await page.locator("img").count(), 0);
    await page.click("#locate");
    assert.equal(await page.$eval("#text", (text) => text.selectionStart), 6);
    await shoot("error");
    await page.fill("#text", JSON.stringify(Array(300).fill(Array(300).fill(0))));
    await says("message", /65536 cells.*dungeon show/);
  },
);

onPage("cells are edited by keyboard and painted by mouse", "", async (page, says) => {
  await page.focus("#board");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("x");
  await says("route", "DDRR");
  await page.keyboard.press("x");
  await page.keyboard.type("-1\n");
  await says("answer", /: 5$/);
  await page.check("#paint");
  const { x, y } = await page.locator("#board").boundingBox();
  await page.mouse.move(x + 50, y + 140);
  await page.mouse.down();
  await page.mouse.move(x + 240, y + 140, { steps: 4 });
  await says("route", "Walls seal");
  assert.match(await page.inputValue("#text"), /\[X,X,X\]/);
});

onPage("each method steps both ways", "#mode=steps", async (page, says, shoot) => {
  for (const method of ["recurrence", "brute", "table", "row", "queue"]) {
    await page.selectOption("#method", method);
    await page.locator("#position").press("End");
    await says("story", "So the answer is 7");
    await page.click("#back");
  }
  await says(
    "story",
    "Step 8 of 9. Cell 0,1: going right takes 2 + 3 = 5, and going down takes 11 + 3 = 14",
  );
  assert.deepEqual(await page.locator("#memory li").allTextContents(), ["2", "11 → 5", "6"]);
  await shoot("queue");
  await page.click("#run");
  await says("story", "Step 9");
  await page.selectOption("#example", "Forwards fails");
  await page.locator("#position").press("End");
  await says("story", "Forwards gives 5, but the answer is 3: it dropped the needed way at 1,2");
  assert.ok(await page.isVisible("#true-board"));
  await shoot("forward");
});

onPage("the quiz keeps the answer until it is earned", "#grid=[[2,-3]]", async (page, says) => {
  await page.click("text=Quiz");
  await says("answer", "Find each need");
  await page.keyboard.type("3\n");
  await says("story", "Not 3");
  await page.keyboard.type("4\n2\n");
  await says("story", "1 of 2");
  await says("answer", /: 2$/);
});

onPage("the knight walks by arrow keys", "", async (page, says, shoot) => {
  await page.click("text=Walk it");
  await page.keyboard.press("ArrowDown");
  await says("story", "dies at 1,0. The best route, drawn here, needs 7");
  await page.fill("#purse", "8");
  await page.focus("#board");
  for (const key of ["Down", "Up", "Down", "Down", "Right", "Right"])
    await page.keyboard.press(`Arrow${key}`);
  await says("story", "with 36 left. Your route needs 8");
  await shoot("play");
});

onPage("200 x 200 follows an edit", "", async (page, says, shoot) => {
  await page.selectOption("#example", "Hills, 200 × 200");
  await shoot("large");
  await page.fill("#cell", "-1000000");
  await says("answer", /: 100\d{4}$/);
});

onPage(
  "a dark phone needs no sideways scrolling",
  "",
  async (page, says, shoot) => {
    await page.selectOption("#example", "Walls and a cap");
    await shoot("phone");
    for (const mode of ["steps", "quiz", "play", "solve"]) {
      await page.click(`[data-mode=${mode}]`);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);
