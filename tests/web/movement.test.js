// Free movement: its controls, its route and stages, the walk, and what it has no meaning for.
import assert from "node:assert/strict";
import { CLASSIC, PHONE, onPage } from "./browser.js";
import { linkTo } from "./levels.js";

const DETOUR = "[[0,-2,9],[-1,X,X],[-9,0,0]]";

/** How many lines, which are darker than any cell, cross a row at a distance given in cells. */
const linesAcross = (page, row, col) =>
  page.$eval(
    "#canvas",
    (canvas, [row, col]) => {
      const side = Number(canvas.closest("#board").dataset.side);
      const { data } = canvas
        .getContext("2d")
        .getImageData(34 + col * side, 22 + row * side, 1, side);
      const isInked = (y) => y >= 0 && Math.min(...data.slice(4 * y, 4 * y + 3)) < 60;
      return [...Array(side).keys()].filter((y) => isInked(y) && !isInked(y - 1)).length;
    },
    [row, col],
  );

onPage(
  "each rule gives its answer, and the link keeps it",
  `#grid=${DETOUR}`,
  async ({ page, says }) => {
    await says("answer", /: 11$/);
    assert.ok(!(await page.isVisible("#tour")));
    await page.selectOption("#repeat", "all");
    await says("message", "has no meaning while he moves only towards the goal");
    await page.selectOption("#directions", "4");
    for (const [repeat, health] of Object.entries({ all: 3, none: 4, losses: 6 })) {
      await page.selectOption("#repeat", repeat);
      await says("answer", new RegExp(`: ${health}$`));
    }
    await page.waitForURL(/repeat=losses&directions=4&v=2$/);
    const link = page.url();
    await page.goto("about:blank");
    await page.goto(link);
    await says("answer", /: 6$/);
    await says("task", "a loss strikes every time");
  },
);

onPage(
  "a link with no new rule stays as it is",
  `#grid=${CLASSIC}&from=2,%202&to=0,0`,
  async ({ page, says }) => {
    await says("task", "moving left or up");
    await page.fill("#floor", "2");
    await page.waitForURL(/\]\]&from=2,%202&to=0,0&floor=2&v=2$/);
    await page.click("text=Walk it");
    assert.deepEqual(
      await page.locator("[data-panel=play] [value]:visible").allTextContents(),
      [..."→↓←↑"].map((arrow) => `${arrow}\ufe0e`),
    );
  },
);

onPage(
  "a bad rule in a link is named",
  `#grid=${CLASSIC}&directions=6&repeat=often`,
  async ({ page, says }) => {
    await says("message", "must be one of: 2, 4, 8");
    await page.selectOption("#directions", "4");
    await says("message", "must be one of: none, losses, all");
    await page.selectOption("#repeat", "none");
    await page.fill("#to", "0,1 2");
    await says("message", "but must be ROW,COL");
    await page.fill("#to", "0,1 7,7");
    await says("message", "7,7");
  },
);

onPage(
  "a sealed grid offers the rule that opens it",
  "#grid=[[0,X,0],[0,0,0]]&to=0,2",
  async ({ page, says }) => {
    await says("story", "moves only right; Directions “4” lifts that rule");
    await page.click("#story >> text=Directions “4”");
    await says("answer", /: 1$/);
    assert.equal(await page.inputValue("#route"), "DRRU");
    assert.ok(!(await page.isVisible("#story button")));
  },
);

onPage(
  "several ends are typed or placed, and move with their cells",
  "#grid=[[-9,-1,-5],[-3,-7,-2]]&directions=4",
  async ({ page, click, says }) => {
    await page.fill("#from", "0,0 1, 0");
    await says("answer", /: 13$/);
    await page.click("[data-tool=to]");
    await page.keyboard.down("Shift");
    await click(0, 1);
    await page.keyboard.up("Shift");
    await says("answer", /: 11$/);
    assert.equal(await page.inputValue("#to"), "1,2 0,1");
    await page.selectOption("#directions", "2");
    await says("message", "There are 2 starts, but with 2 directions there can be only one");
    await page.selectOption("#directions", "4");
    await page.click("[data-tool=edit]");
    await click(0, 0);
    await page.click("#add-row");
    assert.deepEqual(
      [await page.inputValue("#from"), await page.inputValue("#to")],
      ["0,0 2,0", "2,2 0,1"],
    );
  },
);

onPage(
  "the way there and the way back have a lane each",
  `#grid=${DETOUR}&directions=4`,
  async ({ page, key }) => {
    assert.equal(await page.inputValue("#route"), "RRLLDDRR");
    const lanes = (row) => linesAcross(page, row, 1.78);
    assert.deepEqual([await lanes(0), await lanes(2)], [2, 1]);
    assert.match(await key(), /used up/);
    assert.equal(
      await page.getAttribute("#curve", "aria-label"),
      "Health along the route: 4, 4, 2, 11, 11, 11, 10, 1, 1, 1",
    );

    assert.equal(await page.locator("#stages button").count(), 2);
    await page.click("#stages >> text=1. Walk RR. Pay 2 for the loss at 0,1");
    assert.equal(await lanes(2), 0); // faded
    await page.click("#stages [aria-pressed=true]");
    assert.equal(await lanes(2), 1);
  },
);

onPage(
  "a loop has its count, and the last stage has no number",
  "#grid=[[0,1,X],[0,-20,0]]&directions=4&repeat=all",
  async ({ page, shoot, textsDrawn }) => {
    const marks = async (id, button) => {
      const texts = await textsDrawn(id, () => page.click(button));
      return [...new Set(texts.filter((text) => /^bold ×?\d/.test(text)))];
    };
    assert.equal(await page.inputValue("#route"), "R(LR)*19DR");
    assert.equal(await page.locator("#stages button").count(), 2);
    await shoot("loop-count");
    const last = "#stages li:last-child button";
    assert.deepEqual(await marks("#canvas", last), ["bold ×19", "bold 1"]);
    assert.deepEqual(await marks("#curve", last), ["bold 1"]);
    assert.deepEqual(await marks("#canvas", "text=Walk it"), []);
    assert.deepEqual(await marks("#canvas", "#show-best"), ["bold ×19", "bold 1"]);
  },
);

onPage(
  "a loop of a billion rounds is told in a line",
  "#grid=[[0,1,X],[0,-2000000000,0]]&directions=4&repeat=all",
  async ({ page, says, shoot }) => {
    await says("answer", /: 1$/);
    assert.match(await page.inputValue("#route"), /^\w*\(\w\w\)\*\d{10}\w+$/);
    await says("stages", "Go round the loop");
    await shoot("loop");
  },
);

onPage(
  "the lessons and the quiz say why not, with a way back",
  `#grid=${DETOUR}&directions=8`,
  async ({ page, keys, says, shoot }) => {
    for (const [tab, control] of Object.entries({ Steps: "#next", Quiz: "#guess" })) {
      await page.click(`text=${tab}`);
      await says("story", "never coming back to a cell, so they take Directions “2”");
      assert.ok(!(await page.isVisible(control)));
      await shoot("refused");
      await page.click("#story >> text=Directions “2”");
      assert.ok(await page.isVisible(control));
      await keys("Control+z");
      assert.equal(await page.inputValue("#directions"), "8");
    }
  },
);

onPage(
  "needs are refused where cells are used up, but a picture is saved",
  `#grid=${DETOUR}&directions=4`,
  async ({ page, says, save }) => {
    await page.check("#show-needs");
    await says("story", "no table of needs when cells are used up");
    await says("answer", /: 4$/);
    assert.match(String(await save("svg")), /Least starting health: 4/);
    await page.click("#story >> text=Repeat “all”");
    await says("answer", /: 3$/);
    assert.notEqual(await page.textContent("#caption"), "");
  },
);

onPage(
  "the knight comes back over a cell that is used up",
  `#grid=${DETOUR}&directions=4&mode=play`,
  async ({ page, keys, says, key }) => {
    assert.ok(!(await page.isVisible("#diagonals")) && !/used up/.test(await key()));
    await page.fill("#purse", "4");
    await page.focus("#board");
    await keys("ArrowRight", "d", "ArrowLeft");
    await says("story", "Cell 0,1: it is used up, so his health stays 11");
    assert.ok(/used up/.test(await key()) && !(await page.isVisible("#tour")));
    await keys("a", "s", "2", "6", "ArrowRight");
    await says("story", "This route needs 4, and no route needs less");
  },
);

onPage(
  "the player chooses among the starts, and is not put on the best",
  linkTo({
    grid: "[[X,-5,-1],[-3,-9,0],[0,0,0]]",
    from: "0,0 0,1 2,0",
    directions: "4",
    mode: "play",
  }),
  async ({ page, click, keys, says, shoot }) => {
    await says("story", "Cell 0,1:");
    assert.deepEqual(await page.locator("#entrance option").allTextContents(), ["0,1", "2,0"]);
    await click(2, 0);
    await says("story", "Cell 2,0:");
    assert.equal(await page.inputValue("#entrance"), "2,0");
    await click(2, 1);
    await click(0, 1);
    await says("story", "Cell 2,1:");
    await page.selectOption("#entrance", "0,1");
    await page.focus("#board");
    await keys("d", "s", "s");
    await says("story", "This route needs 7. The best route, RR from 2,0, needs 1.");
    await shoot("starts");
    await page.fill("#from", "1,0");
    await says("story", "Cell 1,0:");
    assert.ok(!(await page.isVisible("#entrance")));
  },
);

onPage(
  "diagonals are taken by key, button and tap, and undone one at a time",
  linkTo({ grid: "[[0,0,0,0],[0,-1,0,X],[0,0,-2,0],[0,0,0,0]]", directions: "8", mode: "play" }),
  async ({ page, click, keys, says }) => {
    await page.focus("#board");
    await keys("c");
    await says("story", "Cell 1,1:");
    await page.click("[aria-label=Down-right]");
    await says("story", "Cell 2,2:");
    await click(3, 1);
    await says("story", "Cell 3,1:");
    await keys("Home", "9", "PageUp");
    await says("story", "Cell 0,2:");
    assert.equal(await page.getAttribute("[aria-label=Down-right]", "aria-disabled"), "true");
    await keys("Backspace");
    await says("story", "Cell 1,1: it is used up");
    await keys("Control+z");
    await says("story", "Cell 2,0:");
    await page.click("#undo");
    await says("story", "Cell 3,1:");
    await page.click("#redo");
    await says("story", "Cell 2,0:");
    await keys("ArrowUp");
    assert.ok(await page.isDisabled("#redo"));
  },
);

onPage(
  "a pinch with Paint on only zooms, and one finger paints",
  "#grid=[[0,0,0,0],[0,0,0,0],[0,0,0,0]]",
  async ({ page, at, text, touch }) => {
    const [before, side] = [await text(), () => page.getAttribute("#board", "data-side")];
    const finger = async (id, row, col, dx = 0) => {
      const { x, y } = await at(row, col);
      return { id, x: x + dx, y };
    };
    await page.tap("[data-tool=walls]");
    const fitted = Number(await side());
    const [first, second] = [await finger(0, 1, 1, 4), await finger(1, 1, 2)];
    await touch(
      [await finger(0, 1, 1)],
      [first],
      [first, second],
      [await finger(0, 1, 1, -20), await finger(1, 1, 2, 20)],
      [await finger(0, 1, 0), await finger(1, 1, 3)],
    );
    assert.ok(Number(await side()) > fitted);
    assert.equal(await text(), before);
    await page.tap("#zoom-fit");
    await touch([await finger(0, 0, 3)]);
    await touch([await finger(0, 1, 0)], [await finger(0, 1, 1)], [await finger(0, 1, 2)]);
    assert.equal(await text(), "[[0,0,0,X],[X,X,X,0],[0,0,0,0]]");
  },
  PHONE,
);

for (const colorScheme of ["light", "dark"]) {
  for (const [width, options] of Object.entries({ wide: {}, narrow: PHONE })) {
    onPage(
      `the drawn dungeon does not scroll sideways: ${width}, ${colorScheme}`,
      "",
      async ({ page, keys, says, shoot, toForm }) => {
        const check = async (name) => {
          assert.ok(
            await page.evaluate(() => document.documentElement.scrollWidth <= screen.width),
          );
          await shoot(`${width}-${colorScheme}-dungeon-${name}`);
        };
        await toForm();
        await page.selectOption("#example", "A drawn dungeon");
        await says("answer", /: 8$/);
        await check("solve");
        await page.click("#stages li:nth-child(2) button");
        await check("stage");
        await toForm();
        await page.selectOption("#directions", "2");
        await says("answer", /: 26$/);
        await check("classic");
        await page.selectOption("#directions", "8");
        await page.click("text=Walk it");
        await keys(..."ssddddaa");
        await says("story", "Cell 3,3: it is used up");
        await check("play");
        await toForm();
        await page.fill("#legend", "@=start");
        await check("unknown");
      },
      { ...options, colorScheme },
    );
  }
}
