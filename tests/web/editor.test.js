// Making a level, by keyboard, mouse and touch.
import assert from "node:assert/strict";
import { CLASSIC, PHONE, onPage } from "./browser.js";

const zeros = (rows, cols) => `#grid=${JSON.stringify(Array(rows).fill(Array(cols).fill(0)))}`;
const sideOf = async (page) => Number(await page.getAttribute("#board", "data-side"));

onPage(
  "a level is made from a blank grid, and saved",
  "",
  async ({ page, click, keys, says, text, save }) => {
    await page.click("text=New blank grid");
    await page.fill("#rows", "2");
    await page.fill("#cols", "3");
    await page.click("text=Make it");
    await click(0, 0);
    await keys(
      "1",
      "ArrowRight",
      "2",
      "Tab",
      "-",
      "4",
      "5",
      "Enter",
      "x",
      "ArrowLeft",
      "9",
      "Escape",
    );
    assert.equal(await text(), "[[1,2,-45],\n [0,0,X]]");
    await page.click("[data-tool=to]");
    await click(0, 2);
    await page.click("[data-tool=from]");
    await click(1, 1);
    await says("answer", /: 44$/);
    await click(0, 0);
    await page.click("#remove-col");
    await page.click("#add-row");
    assert.equal(await text(), "[[2,-45],\n [0,0],\n [0,X]]");
    assert.deepEqual(
      [await page.inputValue("#from"), await page.inputValue("#to")],
      ["2,0", "0,1"],
    );
    await page.click("#remove-row");
    await keys("Control+z");
    assert.equal(String(await save("csv")), "2,-45\n0,0\n0,X\n");
    assert.deepEqual(JSON.parse(String(await save("json"))), [
      [2, -45],
      [0, 0],
      [0, null],
    ]);
    assert.match(String(await save("svg")), /Least starting health: 44/);
    const png = await save("png");
    assert.deepEqual([String(png.subarray(1, 4)), png.readUInt32BE(16)], ["PNG", 1280]);
    await page.check("#no-answer");
    assert.doesNotMatch(String(await save("svg")), />44<|: 44/);
  },
);

onPage(
  "1.5 and 1,000 are refused",
  `#grid=${CLASSIC}`,
  async ({ page, click, keys, says, text }) => {
    for (const bad of ["1.5", "1,000"]) {
      await page.click("text=Solve");
      await click(0, 0);
      await page.keyboard.type(`${bad}\n`);
      await says("story", `“${bad}” is not a cell`);
      await click(1, 1);
      await says("story", `“${bad}” is not a cell`);
      await keys("ArrowUp");
      assert.equal(await text(), CLASSIC);
      await page.click("text=Walk it");
      await page.fill("#purse", bad);
      await says("story", `a whole number with no commas, not “${bad}”`);
    }
  },
);

onPage(
  "a fast drag leaves no gaps, and the board stays",
  zeros(6, 12),
  async ({ page, at, click, keys, says, text }) => {
    await page.click("text=Paint walls");
    await click(1, 1, { button: "right" });
    assert.doesNotMatch(await text(), /X/);
    const [from, to] = [await at(3, 0), await at(3, 11)];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
    await says("answer", "Impossible");
    assert.deepEqual(await at(3, 0), from);
    await page.mouse.up();
    assert.deepEqual((await text()).match(/\[[^[]*X[^\]]*\]/g), [`[${Array(12).fill("X")}]`]);
    await keys("Control+z");
    assert.doesNotMatch(await text(), /X/);
  },
  { viewport: { width: 1150, height: 760 } },
);

onPage(
  "a finger paints a row, and the board stays",
  zeros(5, 8),
  async ({ page, at, touch, says, text }) => {
    await page.tap("text=Paint walls");
    const from = await at(2, 0);
    await touch([from], [await at(2, 1)], [await at(2, 7)]);
    await says("answer", "Impossible");
    assert.deepEqual((await text()).match(/\[[^[]*X[^\]]*\]/g), [`[${Array(8).fill("X")}]`]);
    assert.deepEqual(await at(2, 0), from);
  },
  PHONE,
);

onPage(
  "a tap edits a cell",
  `#grid=${CLASSIC}`,
  async ({ page, at, text }) => {
    const { x, y } = await at(1, 1);
    await page.touchscreen.tap(x, y);
    await page.waitForSelector("#cell:focus");
    await page.keyboard.type("42\n");
    assert.equal(await text(), CLASSIC.replace("-10", "42"));
  },
  PHONE,
);

onPage(
  "a swipe scrolls and a tap moves the knight",
  `${zeros(30, 3)}&mode=play`,
  async ({ page, at, touch, says }) => {
    const start = await at(1, 0);
    await touch(...[0, 20, 40, 60, 60, 60].map((up) => [{ x: start.x, y: start.y - up }]));
    await page.waitForFunction(() => document.querySelector("#board").scrollTop > 0);
    await says("story", "Cell 0,0:");
    await page.reload();
    await says("story", "Cell 0,0:");
    await page.$eval("#board", (board) => board.scrollTo(0, 0));
    const { x, y } = await at(0, 1);
    await page.touchscreen.tap(x, y);
    await says("story", "Cell 0,1:");
  },
  PHONE,
);

onPage(
  "a phone has numbers on a wide grid, and pinches",
  `${zeros(4, 30)}&mode=quiz`,
  async ({ page, at, touch }) => {
    const [side, asked] = [await sideOf(page), await at(3, 29)];
    assert.ok(side >= 40 && asked.x > 34 && asked.x < 360);
    const { x, y } = await at(2, 26);
    await touch(
      ...[20, 40, 60, 80].map((apart) => [
        { x: x - apart, y, id: 0 },
        { x: x + apart, y, id: 1 },
      ]),
    );
    await page.waitForFunction(
      (before) => Number(document.querySelector("#board").dataset.side) > before,
      side,
    );
  },
  PHONE,
);

onPage(
  "200 x 200 is zoomed, panned, edited and copied",
  "",
  async ({ page, at, click, says, shoot }) => {
    await page.selectOption("#example", "Hills, 200 × 200");
    await shoot("large");
    await page.click("#copy");
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^[RD]{398}$/);
    for (let i = 0; i < 6; i++) await page.click("#zoom-in");
    assert.ok((await sideOf(page)) >= 28);
    const { x, y, width, height } = await page.locator("#board").boundingBox();
    const before = await at(100, 100);
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 - 90, y + height / 2, { steps: 3 });
    await page.mouse.up();
    assert.ok(Math.abs(before.x - 90 - (await at(100, 100)).x) < 2);
    await click(100, 100);
    await says("story", "Cell 100,100 holds");
    await shoot("zoomed");
    await page.click("text=Paint walls");
    const inside = await at(100, 100);
    await page.mouse.move(inside.x, inside.y);
    await page.mouse.down();
    await page.mouse.move(inside.x, y - 100); // off the board, over rows that are out of view
    await page.mouse.up();
    await page.focus("#text");
    const walls = (await page.inputValue("#text")).match(/X/g).length;
    assert.equal(walls, Math.ceil((inside.y - y - 22) / (await sideOf(page)) + 0.5));
    await page.click("[data-tool=edit]");
    await page.click("#zoom-fit");
    await click(0, 0);
    await page.keyboard.type("-1000000\n");
    await says("answer", /: 100\d{4}$/);
  },
);

onPage(
  "an edit keeps the level's decimal mark and wall value, and a wall keeps what it covers",
  `#grid=${encodeURIComponent("-1,5;2;3\n2;-4;-9999")}&scale=10&wall=-9999`,
  async ({ page, click, keys, text }) => {
    await click(0, 1);
    await keys("-", "3", "Enter");
    await click(1, 1);
    await keys("x");
    assert.equal(await text(), "-1,5;-0,3;3\n2;-9999;-9999");
    await click(0, 0);
    await page.click("#add-row");
    await click(2, 1);
    await keys("x");
    assert.equal(await text(), "-1,5;-0,3;3\n0;0;0\n2;-4;-9999");
  },
);
