// Keys, doors, locks, required cells and the cost of a step; and why a level fails.
import assert from "node:assert/strict";
import { LAPTOP, onPage } from "./browser.js";
import { linkTo } from "./levels.js";

const levelOf = (grid, legend, more) => linkTo({ grid, legend, directions: "4", ...more });

/** How many of a cell's pixels are near a colour. */
const pixelsOf = (page, [row, col], colour) =>
  page.$eval(
    "#canvas",
    (canvas, [row, col, colour]) => {
      const side = Number(canvas.closest("#board").dataset.side);
      const { data } = canvas
        .getContext("2d")
        .getImageData(34 + col * side, 22 + row * side, side, side);
      let count = 0;
      for (let i = 0; i < data.length; i += 4)
        count += colour.every((part, k) => Math.abs(data[i + k] - part) < 12);
      return count;
    },
    [row, col, colour],
  );
const [RED, BLUE, FADED] = [
  [0xc8, 0x1e, 0x2a],
  [0x1f, 0x5f, 0xd0],
  [0xb9, 0xbd, 0xc4],
];
const isFaded = async (page, col, row = 0) => (await pixelsOf(page, [row, col], FADED)) > 400;

onPage("the legend's form takes keys and doors", linkTo({ grid: "S.MDG\n#k###" }), async (user) => {
  const { page, says } = user;
  for (const [symbol, meaning] of Object.entries({ M: "-3", D: "door-red", k: "key-red" }))
    await page.fill(`#blanks [data-symbol="${symbol}"]`, meaning);
  await page.keyboard.press("Enter");
  await page.fill("#to", "0,4");
  await says("answer", /: 4$/);
  await says("stages", "take the red key");
});

onPage(
  "a step has its field, and its place in a link",
  "#grid=[[0,0,0,0]]",
  async ({ page, says }) => {
    await page.fill("#step", "2");
    await page.click("#message >> text=Directions “4”");
    await says("answer", /: 7$/);
    await says("in-force", "With 4 directions, step 2.");
    await page.waitForURL(/#grid=\[\[0,0,0,0\]\]&step=2&directions=4&v=2$/);
  },
);

onPage(
  "a key and its door have one colour, and a locked level shows how far he gets",
  levelOf("Sr.R.B.G", "r=key-red R=door-red B=door-blue"),
  async ({ page, says, key }) => {
    await says("story", "stopped by the door at 0,5, for which he has no blue key");
    assert.equal(
      await key(),
      "Key: door, key, start, goal, he lacks a key for it, out of his reach",
    );
    const has = async (col, colour) => (await pixelsOf(page, [0, col], colour)) > 20;
    assert.deepEqual(
      [await has(1, RED), await has(3, RED), await has(5, RED), await has(5, BLUE)],
      [true, true, false, true],
    );
    assert.deepEqual([await isFaded(page, 4), await isFaded(page, 6)], [false, true]);
  },
);

onPage(
  "under a cap that is too low, his best attempt is drawn to where it dies",
  levelOf("S.M.M.G", "M=-6", { cap: "10" }),
  async ({ page, says, textsDrawn }) => {
    await says("story", "His best attempt with 10 health dies at 0,4, where he is 3 short.");
    assert.ok((await textsDrawn("#canvas", () => page.click("#zoom-fit"))).includes("bold !"));
  },
);

onPage(
  "a soft lock is told and drawn, until another key mends it",
  levelOf(".DSkD.G", "k=key D=door"),
  async ({ page, click, keys, says }) => {
    await says("story", "There is a soft lock");
    await page.click("#soft-lock");
    await says("route-name", "Soft lock");
    assert.equal(await page.inputValue("#route"), "RLL");
    assert.deepEqual([await isFaded(page, 0), await isFaded(page, 5)], [false, true]);
    await click(0, 0);
    await keys("k");
    await says("story", "There is no soft lock");
    assert.deepEqual(
      [await page.inputValue("#route"), await page.isVisible("#soft-lock")],
      ["RRRR", false],
    );
  },
);

onPage(
  "the worker hands over a soft lock and an attempt",
  levelOf(
    `${`${".".repeat(44)}\n`.repeat(40)}${"#".repeat(44)}\n.DSkDMG${"#".repeat(37)}`,
    "k=key D=door M=-9",
    { cap: "5" },
  ),
  async ({ page, says }) => {
    page.setDefaultTimeout(120000);
    await says("story", "dies at 41,5, where he is 5 short");
    await page.click("#soft-lock");
    assert.equal(await page.inputValue("#route"), "RLL");
  },
);

onPage(
  "the walk tells what he holds and has left, and what a door asks for",
  levelOf("rSR$b", "r=key-red R=door-red b=key-blue:required $=required", {
    mode: "play",
    step: "1",
  }),
  async ({ page, keys, says }) => {
    await page.focus("#board");
    await keys("d");
    await says("story", /the door at 0,2, for which he has no red key.*Keys held: none/);
    await keys("a");
    await says("story", /the step makes 10 - 1 = 9.*You take the red key. Keys held: red key ×1/);
    await keys(..."ddd");
    await says("story", "Keys held: none. Required cells left: 1.");
    await keys("d");
    await says("answer", /: 6$/);
  },
);

onPage(
  "he is not stuck where he must pass the goal and come back",
  levelOf("#S.k.D.G.$#", "k=key D=door $=required", { mode: "play" }),
  async ({ page, keys, says, key }) => {
    await page.focus("#board");
    for (const move of "dddddddda") {
      await says("story", "Which way now?");
      assert.doesNotMatch(await key(), /out of his reach/);
      await keys(move);
    }
    await keys("a");
    await says("story", "He has won.");
  },
);

onPage(
  "a soft lock that he walks into is put into words, until he takes it back",
  levelOf(".DSkD.G", "k=key D=door", { mode: "play" }),
  async ({ page, keys, says }) => {
    await page.focus("#board");
    await keys(..."daa");
    await says("story", /This is a soft lock. He is stopped by the door at 0,4/);
    assert.ok(await isFaded(page, 5));
    await keys("Backspace");
    await says("story", "Which way now?");
    assert.ok(!(await isFaded(page, 5)));
  },
);

onPage(
  "all that he can reach is what any use of his one key reaches",
  levelOf(".DSkD.D.G", "k=key D=door"),
  async ({ page }) => {
    const faded = await Promise.all([0, 5, 7].map((col) => isFaded(page, col)));
    assert.deepEqual(faded, [false, false, true]);
  },
);

onPage(
  "a key that he has taken loses its icon, and a wide door opens whole",
  levelOf("Sr.\n#RR\n..G", "r=key-red R=door-red:wide", { mode: "play" }),
  async ({ page, keys, shoot }) => {
    const cells = [
      [0, 1],
      [1, 1],
      [1, 2],
    ];
    const red = () => Promise.all(cells.map(async (at) => (await pixelsOf(page, at, RED)) > 20));
    await page.focus("#board");
    assert.deepEqual(await red(), [true, true, true]);
    await keys("d", "d");
    assert.deepEqual(await red(), [false, true, true]);
    await keys("s");
    assert.deepEqual(await red(), [false, false, false]);
    await shoot("wide-door");
    await keys("Backspace");
    assert.deepEqual(await red(), [false, true, true]);
  },
);

onPage(
  "portals and one-way cells are walked, and a refused move says why",
  levelOf("S.O#O.>.G", "O=portal-blue >=leave-R", { mode: "play" }),
  async ({ page, click, keys, says, key, shoot }) => {
    assert.match(await key(), /portal, one way/);
    await click(0, 1);
    await click(0, 2);
    await says("story", /Cell 0,4:.*You jump from the portal at 0,2/);
    await keys(..."dda");
    await says("story", "leaves the one-way cell at 0,6, which he may leave only by R");
    await shoot("portal");
    await page.click("#show-best");
    assert.equal(await pixelsOf(page, [0, 3], [0x7a, 0x3f, 0xc4]), 0); // his line, over the wall
    await keys(..."dd");
    await says("story", "He has won.");
  },
);

onPage(
  "portals are painted and cleared in pairs, and one-way cells singly",
  levelOf("S..#...G", "O=portal <=leave-L"),
  async ({ page, click, keys, says, text }) => {
    await page.selectOption("#brush", "O");
    await click(0, 2);
    await says("story", "The change at 0,2 waits for a second one");
    await click(0, 4);
    assert.equal(await text(), "S.O#O..G");
    assert.equal(await page.inputValue("#route"), "RRRRR");
    await page.selectOption("#brush", "<");
    await click(0, 6);
    await says("story", "one-way cells");
    await page.click("[data-tool=edit]");
    for (const col of [2, 4]) {
      await click(0, col);
      await keys("Delete");
    }
    assert.equal(await text(), "S..#..<G");
  },
);

onPage(
  "the example with keys, in the dark",
  "",
  async ({ page, says, shoot }) => {
    await page.selectOption("#example", "Keys and doors");
    await says("symbols", "M -14:key-gold");
    await page.click("#soft-lock");
    await shoot("dark-soft-lock");
  },
  { ...LAPTOP, colorScheme: "dark" },
);
