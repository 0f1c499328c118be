// Maps: reading them through a legend, and editing them by symbol.
import assert from "node:assert/strict";
import { CLASSIC, onPage } from "./browser.js";
import { linkTo } from "./levels.js";

const ROOM = "#####\n#S.M#\n#.#.#\n#~.G#\n#####";
const LEGEND = "M=-8 ~=-2:again !=5";
const room = linkTo({ grid: ROOM, legend: LEGEND });
const blank = (symbol) => `#blanks [data-symbol="${symbol}"]`;

onPage("a pasted map asks for what its legend lacks", "", async ({ page, paste, says, text }) => {
  await paste(ROOM);
  await says("answer", "This map needs a legend");
  await says("notice", "The pasted text is open");
  assert.deepEqual(
    [await page.isVisible("#message"), await page.getAttribute("#text", "aria-invalid")],
    [false, "false"],
  );
  const suggested = await page.locator("#meanings option").allTextContents();
  assert.deepEqual(suggested.slice(-2), ["portal", "landing"]);
  await page.fill(blank("M"), "-8");
  await page.keyboard.press("Enter");
  await says("blanks", /^~ = $/);
  await page.keyboard.type("-2 again\n");
  await says("answer", /: 3$/);
  await says("symbols", "~ -2:again");
  assert.deepEqual([await text(), await page.inputValue("#legend")], [ROOM, "M=-8\n~=-2:again"]);
  assert.ok(!(await page.isVisible("#unknown")));
  await page.waitForURL(/legend=M%3D-8%0A~%3D-2%3Aagain/);
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await says("answer", /: 3$/);
  await page.fill("#legend", "M=much ~=0");
  await says("message", "`M=much` needs a meaning");
});

onPage(
  "odd symbols stay text",
  linkTo({ grid: "S<&'\n=`>G", format: "map" }),
  async ({ page, says }) => {
    const symbols = ["<", "&", "U+0027", "=", "`", ">"];
    assert.deepEqual(await page.locator("#blanks code").allTextContents(), symbols);
    for (const symbol of symbols) await page.fill(blank(symbol), "-1");
    await page.click("text=Add to the legend");
    await says("answer", /: 4$/);
    await says("symbols", "< -1& -1' -1");
  },
);

onPage("a legend that is left on shows, and resets", room, async ({ page, says }) => {
  await page.fill("#text", CLASSIC);
  await says("in-force", "With a legend.");
  await page.click("#reset");
  await says("answer", /: 7$/);
});

onPage("a map's ends count unless others are given", room, async ({ page, says, text }) => {
  await page.fill("#from", "1,3");
  await says("notes", "Start is filled in, so a start that the map marks does not count");
  await says("answer", /: 9$/);
  await page.fill("#text", (await text()).replace("G", "."));
  await says("notes", "The map marks no goal, so it is the last cell, 4,4; Goal names another");
});

onPage(
  "a drawn map is edited by symbol",
  room,
  async ({ page, at, click, keys, says, text, save }) => {
    await click(1, 3);
    await says("story", "Cell 1,3 is “M”: -8");
    await keys("!");
    await says("answer", /: 1$/);
    await keys("Q");
    await says("story", "“Q” is no symbol of the legend");
    await keys("Enter", "-", "4", "Enter");
    await says("story", "“-4” is not one symbol");
    await keys("Escape", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft", "Delete");
    assert.equal(await text(), "#####\n#S.!#\n#.#.#\n#..G#\n#####");

    await page.selectOption("#brush", "!");
    const [from, to] = [await at(2, 1), await at(2, 3)];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
    await page.mouse.up();
    await page.click("#add-col");
    await page.click("#remove-row");
    assert.equal(await text(), "##.###\n#S..!#\n#!.!!#\n##.###");
    await keys("Control+z", "Control+z", "Control+z");
    assert.equal(await text(), "#####\n#S.!#\n#.#.#\n#..G#\n#####");
    assert.equal(await page.inputValue("#legend"), LEGEND);

    assert.equal(String(await save("txt")), await text());
  },
);

onPage(
  "short lines and wide characters keep their places",
  linkTo({ grid: "S.🐉.\n.\n❤️..G\n.", legend: "🐉=-5 ❤️=3 space=0" }),
  async ({ page, click, keys, text }) => {
    await click(1, 2);
    await keys("#");
    await click(2, 1);
    await keys("Enter");
    await page.fill("#cell", "❤️");
    await keys("Enter", "ArrowRight", "ArrowRight", "#");
    assert.equal(await text(), "S.🐉.\n.\u0020#\n❤️❤.G\n.  #");
    await page.click("#add-col");
    assert.equal(await text(), "S.🐉..\n. # .\n❤️❤.G.\n.  #.");
  },
);

onPage(
  "an edit that would misread the map is not made",
  linkTo({ grid: ".\nS.G", legend: "M=-1 space=0" }),
  async ({ click, keys, says, text }) => {
    await click(0, 0);
    await keys("Space"); // a blank first line is no row
    await says("story", "it is as it was. Edit its text.");
    assert.equal(await text(), ".\nS.G");
  },
);

onPage(
  "a MovingAI map opens, and its header follows an edit",
  "",
  async ({ page, open, click, keys, says, text }) => {
    await open(
      "small.map",
      Buffer.from("type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.T.\r\n...\r\n"),
    );
    await says("symbols", "T wall");
    await page.click("text=Legend of a map");
    await page.fill("#legend", ".=-1");
    await page.fill("#to", "0,2");
    await says("answer", /: 6$/);
    await click(1, 1);
    await keys("@");
    await says("answer", "Impossible");
    await page.click("#add-row");
    await says("answer", /: 8$/);
    assert.equal(await text(), "type octile\nheight 3\nwidth 3\nmap\n.T.\n.@.\n...\n");
  },
);

onPage(
  "a table of tiles is read and edited by tile number",
  "",
  async ({ page, open, click, keys, says, text }) => {
    await open("layer.csv", Buffer.from("7,-1,30\n12,-1,8\n"));
    await says("answer", /: 1$/);
    await page.click("text=Legend of a map");
    await page.click("#as-tiles");
    for (const [tile, meaning] of Object.entries({
      7: "start",
      "-1": "-1",
      30: "wall",
      12: "-5",
      8: "goal",
    }))
      await page.fill(blank(tile), meaning);
    await page.click("text=Add to the legend");
    await says("answer", /: 3$/);
    await click(0, 1);
    await says("story", "Cell 0,1 is tile “-1”: -1");
    await page.keyboard.type("99\n");
    await says("story", "“99” is no symbol of the legend");
    await keys("Escape");
    await page.keyboard.type("30\n");
    await says("answer", /: 7$/);
    await page.click("#add-col");
    await says("story", "The legend has no plain ground");
    await page.fill("#legend", `${await page.inputValue("#legend")} 4=0`);
    await page.click("#add-col");
    assert.equal(await text(), "7,30,4,30\n12,-1,4,8\n");
  },
);

onPage("a map has the same limit as a grid", "", async ({ open, says }) => {
  await open("wide.txt", Buffer.from(`${".".repeat(300)}\n`.repeat(300)));
  await says("message", /300x300.*65536 cells/);
});

onPage(
  "each of several maps has its own ends, and is edited alone",
  linkTo({ grid: "S.M\n##G\n\nGMM\n##S", legend: "M=-2" }),
  async ({ page, click, keys, says, text }) => {
    await says("answer", /: 3$/);
    await page.selectOption("#which", "1");
    await says("answer", /: 5$/);
    await click(0, 1);
    await keys(".");
    await says("answer", /: 3$/);
    assert.equal(await text(), "S.M\n##G\n\nG.M\n##S");
  },
);

onPage(
  "a level file brings its rules and its keys' names, and a field overrules it",
  linkTo({ grid: "dungeon level 1\ndirections 4\nstep 1\nlegend k=key-red D=door-red\nmap\nkSDG" }),
  async ({ page, click, keys, says }) => {
    await says("answer", /: 5$/);
    await says("symbols", "k key-red");
    assert.equal(await page.inputValue("#directions"), "4");
    await page.fill("#floor", "0");
    await says("answer", /: 4$/);
    await click(0, 0);
    await keys("#");
    await says("story", "the door at 0,2, for which he has no red key");
  },
);

onPage("a bad meaning keeps the form, and what was typed", linkTo({ grid: ROOM }), async (user) => {
  const { page, says } = user;
  await page.fill(blank("M"), "-8");
  await page.fill(blank("~"), "lava");
  await page.keyboard.press("Enter");
  await says("bad-meaning", "`~=lava` needs a meaning");
  assert.deepEqual(
    [await page.inputValue(blank("M")), await page.inputValue("#legend")],
    ["-8", ""],
  );
  await page.fill(`${blank("~")}:focus`, "-2");
  await page.keyboard.press("Enter");
  await says("answer", /: 3$/);
});

onPage("a map in letters gets the hint to read it as one", "", async ({ page, says }) => {
  await page.fill("#text", "1,2\n3,4o");
  await says("message", "Line 2");
  assert.ok(!(await page.isVisible("#as-map")));
  await page.fill("#text", "wwwww\nwAfew\nwwwww");
  await page.click("#as-map");
  assert.deepEqual(await page.locator("#blanks code").allTextContents(), ["w", "A", "f", "e"]);
});

onPage(
  "Paint offers every symbol of the legend",
  linkTo({
    grid: "dungeon level 1\nlegend !=5 # Q=1\nmap\nS..\n..G",
    legend: "k=key-red U+0027=-1 3..5=-2",
  }),
  async ({ page, click, text }) => {
    assert.deepEqual((await page.locator("#brush option").allTextContents()).sort(), [
      "! (+5)",
      "# (wall)",
      "' (-1)",
      ". (0)",
      "3 (-2)",
      "G (goal)",
      "S (start)",
      "X (wall)",
      "k (key-red)",
      "space (0)",
    ]);
    await page.selectOption("#brush", "!");
    await click(0, 1);
    assert.match(await text(), /\nS!\.\n/);
  },
);
