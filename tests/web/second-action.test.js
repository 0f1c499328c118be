// What people do next: keys and pastes go where they look, and what they save opens as it was.
import assert from "node:assert/strict";
import { CLASSIC, onPage } from "./browser.js";
import { linkTo } from "./levels.js";

const TWO_MAPS = { grid: "S.M\n##G\n\nGMM\n##S", legend: "M=-2" };

onPage("typing goes to the chosen cell after any button", `#grid=${CLASSIC}`, async (user) => {
  const { page, click, keys, text } = user;
  await click(0, 1);
  await page.click("#remove-row");
  await keys("5", "Enter");
  assert.equal(await text(), "[[-5,5,1],[10,30,-5]]");
  for (const button of ["#zoom-in", "[data-tool=edit]", "#show-needs", "#undo"]) {
    await page.click(button);
    assert.ok(await page.isVisible("#board:focus"), button);
  }
  await click(0, 0);
  await page.press("#remove-col", "Enter");
  await keys("8", "Enter");
  assert.equal(await text(), "[[8,1],[30,-5]]");
  await page.click("#copy");
  await keys("2", "Enter");
  assert.equal(await text(), "[[8,1],[2,-5]]");
});

onPage(
  "pasted cells are read with the level's settings",
  linkTo({ grid: "-1,50;2,00\n-3,25;-9", scale: "100", wall: "-9999" }),
  async ({ click, paste, says, text }) => {
    await click(0, 0);
    await paste("-4,00");
    assert.equal(await text(), "-4;2,00\n-3,25;-9");
    await paste("-0,5\t-9999\n");
    assert.equal(await text(), "-0,5;-9999\n-3,25;-9");
    await paste("many");
    await says("story", "“many” is not cells of this grid");
  },
);

onPage("Ctrl+Z in a blank of the legend stays in that blank", "", async (user) => {
  const { page, keys, paste, text } = user;
  const map = "#####\n#SMk#\n#..G#\n#####";
  await paste(map);
  await page.fill("[data-symbol=M]", "-6 key");
  await page.focus("[data-symbol=k]");
  await keys("Control+z");
  assert.equal(await text(), map);
  await page.fill("[data-symbol=M]", "-6 key");
  await page.click("#undo");
  await page.click("#redo");
  assert.equal(await page.inputValue("[data-symbol=M]"), "-6 key");
});

onPage("the second of several maps is saved as itself", linkTo(TWO_MAPS), async (user) => {
  const { page, click, open, save, says } = user;
  await page.selectOption("#which", "1");
  await page.click("[data-tool=to]");
  await click(0, 1);
  await page.fill("#cap", "20");
  await says("answer", /: 5$/);
  const saved = await save("level");
  await page.selectOption("#example", "The classic");
  await open("saved.level", saved);
  await says("answer", /: 5$/);
  await says("in-force", "cap 20");
  assert.equal(await page.inputValue("#route"), "UL");
});

for (const ending of ["csv", "json"])
  onPage(`a scaled grid opens the same from ${ending}`, "#grid=-1,-2&scale=10", async (user) => {
    await user.says("answer", /: 31$/);
    await user.open(`saved.${ending}`, await user.save(ending));
    await user.says("notice", `saved.${ending} is open`);
    await user.says("answer", /: 31$/);
  });

onPage("an end that was placed stays with its map", linkTo(TWO_MAPS), async (user) => {
  const { page, click, paste, says } = user;
  for (const next of [() => page.selectOption("#which", "1"), () => paste("SMM\n##G")]) {
    await page.click("[data-tool=from]");
    await click(0, 1);
    await says("in-force", "start 0,1");
    await user.keys("Escape");
    await next();
    await says("answer", /: 5$/);
    assert.equal(await page.inputValue("#from"), "");
  }
});

onPage("the user's legend outlasts a level file", linkTo(TWO_MAPS), async (user) => {
  const { page, open, says } = user;
  const level = (lines) => Buffer.from(`dungeon level 2\n${lines}`);
  await open("bare.level", level("cap 9\nmap\nSMG"));
  await says("answer", /: 3$/);
  await open("own.level", level("legend !=-4\nmap\nS!G"));
  await says("answer", /: 5$/);
  assert.equal(await page.inputValue("#legend"), "M=-2");
  await open("other.level", level("legend M=-7\nmap\nSMG"));
  await says("answer", /: 8$/);
  await says("notice", "Your legend is set aside until the next map");
  await open("next.txt", Buffer.from("SMMMM\n####G"));
  await says("answer", /: 9$/);
});
