// A level is one thing: its rules are in view, it is saved whole, and nothing changes it unasked.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { CLASSIC, onPage } from "./browser.js";
import { linkTo } from "./levels.js";
import { root } from "./paths.js";

const KEEP =
  "dungeon level 1\n# The keep\ndirections 4\ncap 40\nlegend M=-8 !=5\nmap\nS.!\n.##\nM.G\n";

onPage(
  "rules that outlast their grid are beside the answer, and one press clears them",
  `#grid=${CLASSIC}&cap=9&to=0,1`,
  async ({ page, open, says }) => {
    await says("in-force", "With goal 0,1, cap 9.");
    await open("second.csv", Buffer.from("-1,20\n-30,-9"));
    await says("answer", /Impossible/);
    await says("in-force", "With cap 9.");
    await page.click("#reset");
    await says("answer", /: 2$/);
    assert.ok(!(await page.isVisible("#reset")));
  },
);

onPage(
  "a level file brings its own rules, opened or pasted",
  `#grid=${CLASSIC}&floor=9`,
  async ({ page, keys, open, paste, says }) => {
    await open("keep.level", Buffer.from(KEEP));
    await says("in-force", /^From the file: cap 40.$/);
    await says("answer", /: 4$/);
    await page.fill("#floor", "9");
    await says("in-force", "With floor 9.");
    await page.click("#text");
    await keys("Control+a");
    await paste(KEEP);
    await says("answer", /: 4$/);
  },
);

for (const [name, fields] of Object.entries({
  "a map": {
    grid: "S.M\n#~.\nG..",
    legend: "# mine\nM=-8\n\n~=-2:again",
    directions: "8",
    step: "1",
    floor: "0",
    cap: "30",
    from: "0,1 0,0",
    repeat: "losses",
  },
  "a table": {
    grid: "1;2\n-0,5;-9\n-1,5;-2",
    scale: "10",
    wall: "-9",
    header: "yes",
    index: "no",
    decimal: "comma",
    format: "table",
    to: "1,1",
  },
  "a level file with fields over it": { grid: KEEP, cap: "12", floor: "2", legend: "M=-6" },
  "a file that is not text": {
    grid: "",
    scale: "2",
    file: "a.npy",
    bytes: readFileSync(root("tests/cases/npy-int64.npy"), "base64"),
  },
}))
  onPage(`${name} is saved with its rules, and opens the same`, linkTo(fields), async (user) => {
    const { page, open, save, says } = user;
    const seen = () =>
      Promise.all(["#answer", "#task", "#symbols"].map((id) => page.textContent(id)));
    await says("answer", /: \d+$/);
    const [before, route, saved] = [
      await seen(),
      await page.inputValue("#route"),
      await save("level"),
    ];
    await page.selectOption("#example", "Walls and a cap");
    await open("saved.level", saved);
    await says("notice", "saved.level is open");
    assert.deepEqual([await seen(), await page.inputValue("#route")], [before, route]);
    const [download, again] = await Promise.all([page.waitForEvent("download"), save("level")]);
    assert.equal(String(again), String(saved));
    assert.equal(download.suggestedFilename(), "saved.level");
  });

onPage(
  "a level file's rules outlast an edit that its text cannot hold",
  linkTo({ grid: "dungeon level 1\nfloor 5\nto 0,1\nmap\n2 3\n-1 -2 -3\n-4 -5 -6" }),
  async ({ page, says }) => {
    await page.click("#remove-col");
    await says("notice", "written out in brackets");
    await says("answer", /: 8$/);
  },
);

onPage("an open cell does not write into the next file", `#grid=${CLASSIC}`, async (user) => {
  await user.click(0, 0);
  await user.keys("9", "9");
  await user.open("next.csv", Buffer.from("-1,-2"));
  await user.says("answer", /: 4$/);
  assert.ok(!(await user.page.isVisible("#cell")));
  await user.keys("Enter", "Escape");
  assert.equal(await user.text(), "-1,-2");
});

onPage("a file that is refused is not called open", "", async ({ open, says }) => {
  await open("typo.csv", Buffer.from("1,2\n3,4o"));
  await says("notice", /^typo.csv could not be read/);
});

onPage(
  "a paste of rows replaces the level, and any other is put in at the cursor",
  "",
  async (user) => {
    const { page, keys, paste, says, text } = user;
    await page.click("#text");
    for (const grid of ["[[-1,-2]]", "g = {{-5}};", "-1,-2\n-3,-4\n", "S.\n.G", "1,2\n3,4"]) {
      await keys("Control+End", "7");
      await paste(grid);
      await says("notice", "The pasted text is open");
      assert.equal(await text(), grid);
    }
    await keys("Control+End", "Enter");
    await paste("5,6");
    await says("notice", "The pasted text was put in at the cursor");
    assert.equal(await text(), "1,2\n3,4\n5,6");
  },
);

onPage("a paste onto a cell fills cells from there", `#grid=${CLASSIC}`, async (user) => {
  const { click, keys, paste, says, text } = user;
  await click(1, 1);
  await paste("1\t2\n3\tX\n");
  assert.equal(await text(), "[[-2,-3,3],[-5,1,2],[10,3,X]]");
  await says("notice", "The cells were pasted, from 1,1 on.");
  await paste("-7\n");
  await paste("1,2,3");
  await says("story", "does not fit from cell 1,1");
  assert.equal(await text(), "[[-2,-3,3],[-5,-7,2],[10,3,X]]");
  await keys("Escape");
  await paste("S..\n..G");
  await click(0, 1);
  await paste("##\n");
  assert.equal(await text(), "S##\n..G");
});

onPage(
  "Delete and a new row or column give ground where that is a space",
  linkTo({ grid: "#####\n#SMM#\n# MG#\n#####", legend: "M=-5" }),
  async ({ page, click, keys, text }) => {
    await click(1, 2);
    await keys("Delete");
    await page.click("#add-col");
    assert.equal(await text(), "### ##\n#S  M#\n# M G#\n### ##");
    await page.click("#add-row"); // as a line of spaces would end the map
    assert.equal(await text(), "### ##\n#S  M#\n......\n# M G#\n### ##");
  },
);

onPage(
  "Delete and a new row give ground among tiles that are mostly monsters",
  linkTo({ grid: "7,5,5\n5,5,8\n1,5,5", legend: "7=start 8=goal 5=-5 1=0" }),
  async ({ page, click, keys, text }) => {
    await click(0, 1);
    await keys("Delete");
    await page.click("#add-row");
    assert.equal(await text(), "7,1,5\n1,1,1\n5,5,8\n1,5,5");
  },
);

onPage(
  "Tab and Enter go round the edge, and stop at the end",
  "#grid=[[0,0],[0,0]]",
  async (user) => {
    await user.click(0, 0);
    await user.keys("1", "Tab", "2", "Tab", "3", "Tab", "4", "Tab", "5");
    await user.says("story", "There are no more cells that way");
    assert.equal(await user.text(), "[[1,2],[3,4]]");
    await user.click(0, 0);
    await user.page.keyboard.type("5\n6\n7\n8\n9");
    assert.equal(await user.text(), "[[5,7],[6,8]]");
  },
);

onPage("a wall that is removed leaves what it covered", `#grid=${CLASSIC}`, async (user) => {
  const { page, click, keys, text } = user;
  await click(1, 1);
  await keys("x");
  await page.focus("#text");
  await keys("Control+End", "Space");
  await click(1, 1);
  await keys("Delete");
  assert.equal(await text(), `${CLASSIC} `);
  await page.selectOption("#example", "A drawn dungeon");
  const map = await text();
  await click(3, 3);
  await keys("#");
  assert.notEqual(await text(), map);
  await keys("Delete");
  assert.equal(await text(), map);
});

onPage("resizing keeps a grid's layout, or else rewrites it", "", async ({ page, click, text }) => {
  for (const [before, button, after] of [
    [
      "{ intArrayOf(1, 2), intArrayOf(3, 4) }",
      "add-row",
      "{ intArrayOf(1, 2), intArrayOf(0, 0), intArrayOf(3, 4) }",
    ],
    ["new int[][]{new int[]{1,2}, new int[]{3,4}}", "remove-row", "new int[][]{new int[]{3,4}}"],
    ["west,east\n1,2\n3,4", "add-row", "west,east\n1,2\n0,0\n3,4"],
    ["west,east\n1,2\n3,4", "add-col", "[[1,0,2],\n [3,0,4]]"],
    [",a,b\ntop,1,2\nlow,3,4", "remove-row", "[[3,4]]"],
  ]) {
    await page.fill("#text", before);
    await click(0, 0);
    await page.click(`#${button}`);
    assert.equal(await text(), after);
  }
});

onPage("Undo after Back leaves that entry of the history", "#grid=[[-1]]", async (user) => {
  const { page, keys, open, says } = user;
  await open("second.csv", Buffer.from("-4,0"));
  await says("answer", /: 5$/);
  await page.goBack();
  await says("answer", /: 2$/);
  await keys("Control+z");
  await page.waitForURL(/grid=-4,0/);
  await page.goBack();
  await says("answer", /: 2$/);
});

onPage("Undo in Quiz or Walk it keeps the grid", "", async ({ page, keys, says, text }) => {
  await page.fill("#text", "[[2,-3]]");
  await page.click("[data-mode=quiz]");
  await page.keyboard.type("4\n");
  await page.click("#undo");
  await says("score", "Question 1 of 2");
  await keys("Control+z");
  await page.click("[data-mode=play]");
  await keys("ArrowRight", "Control+z", "Control+z");
  await says("story", "Cell 0,0:");
  assert.deepEqual([await text(), await page.isDisabled("#undo")], ["[[2,-3]]", true]);
  await page.click("[data-mode=solve]");
  await page.click("#undo");
  await says("answer", /: 7$/);
});

onPage("a level that is too long for a link says so", "", async ({ page, open, says }) => {
  await open("long.txt", Buffer.from(`[[-1,${" ".repeat(340000)}-2]]`));
  await says("answer", /: 4$/);
  await says("notice", "too long for a link");
  await page.fill("#floor", "2");
  await says("notice", /^This level is too long for a link/);
});
