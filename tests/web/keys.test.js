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
const [RED, BLUE, REACHED] = [
  [0xc8, 0x1e, 0x2a],
  [0x1f, 0x5f, 0xd0],
  [0xcf, 0xe9, 0xc8],
];

onPage("the legend's form takes keys and doors", linkTo({ grid: "S.MDG\n#k###" }), async (user) => {
  const { page, says } = user;
  for (const [symbol, meaning] of Object.entries({ M: "-3", D: "door-red", k: "key-red" }))
    await page.fill(`#blanks [data-symbol="${symbol}"]`, meaning);
  await page.keyboard.press("Enter");
  await page.click("#message >> text=Directions “4”");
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
    await page.waitForURL(/#grid=\[\[0,0,0,0\]\]&step=2&directions=4$/);
  },
);

onPage(
  "a key and its door have one colour, and a locked level shows how far he gets",
  levelOf("Sr.R.B.G", "r=key-red R=door-red B=door-blue"),
  async ({ page, says }) => {
    await says("story", "stopped by the door at 0,5, for which he has no blue key");
    await says("key-alert", "he has no key for it");
    await says("key-reach", "he can reach it");
    const has = async (col, colour) => (await pixelsOf(page, [0, col], colour)) > 20;
    assert.deepEqual(
      [await has(1, RED), await has(3, RED), await has(5, RED), await has(5, BLUE)],
      [true, true, false, true],
    );
    assert.deepEqual([await has(4, REACHED), await has(6, REACHED)], [true, false]);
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
    assert.ok((await pixelsOf(page, [0, 0], REACHED)) > 20);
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
  "the example with keys, in the dark",
  "",
  async ({ page, says, shoot }) => {
    await page.selectOption("#example", "Keys and doors");
    await says("symbols", "M -14 key-gold");
    await page.click("#soft-lock");
    await shoot("dark-soft-lock");
  },
  { ...LAPTOP, colorScheme: "dark" },
);
