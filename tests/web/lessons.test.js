// Steps, the quiz and the walk. Screenshots of every mode go to build/screenshots.
import assert from "node:assert/strict";
import { CLASSIC, PHONE, onPage } from "./browser.js";

onPage(
  "each method steps both ways, and ends on the winner",
  "#mode=steps",
  async ({ page, says, shoot }) => {
    for (const method of ["recurrence", "brute", "memo", "table", "bisect", "row", "queue"]) {
      await page.selectOption("#method", method);
      await says("answer", "Step by step");
      await page.press("#position", "End");
      await says("story", "So the answer is 7");
      assert.equal(await page.inputValue("#route"), "RRDD");
      await page.click("#back");
    }
    await page.click("#back");
    await says("story", /Step 8 of 9. It reads the newest, slot 0 .* He takes the smaller, 2/);
    await says("story", "The slots now hold 2, 5, 6.");
    await page.selectOption("#example", "Forwards fails");
    await page.press("#position", "End");
    await says("story", "Going forwards gives 5, by DRRD. But the answer is 3");
    await says("key-other", "the route that it ends up with");
    await shoot("forward");
  },
);

onPage("the quiz goes on after a look at another tab", "#grid=[[2,-3]]", async ({ page, says }) => {
  await page.click("text=Quiz");
  await says("answer", "Find each need");
  await page.keyboard.type("-2\n");
  await says("verdict", "Not -2.");
  await says("story", "Mind the sign");
  await page.keyboard.type("4\n");
  await page.click("text=Steps");
  await page.click("text=Quiz");
  await says("score", "Question 2 of 2");
  await page.keyboard.type("2.0\n");
  await says("story", "“2.0” is not a need");
  await page.keyboard.type("2\n");
  await says("score", "1 of 2");
  await says("answer", /: 2$/);
  await page.click("#another");
  await says("score", "Question 1 of 4");
});

onPage(
  "the Undo that another grid promises works after a wrong guess, and after answers",
  "#grid=[[-3]]&mode=quiz",
  async ({ page, says, text }) => {
    for (const answers of [0, 1]) {
      await page.click("#reveal");
      await page.click("#another");
      await page.keyboard.type("999\n");
      if (answers) await page.click("#reveal");
      await says("notice", "Undo brings back what was here");
      for (let i = 0; i <= answers; i++) await page.click("#undo");
      assert.equal(await text(), "[[-3]]");
      await page.click("#again");
    }
  },
);

onPage("the lessons name the technique, and give its cost", "#mode=steps", async (user) => {
  await user.says("intro", /dynamic programming.*subproblem/);
  await user.page.selectOption("#method", "row");
  await user.page.press("#position", "End");
  await user.says("story", "O(mn) time, which here is 9 steps, and O(n) memory, which here is 3");
  await user.page.selectOption("#method", "forward");
  await user.says("intro", "Minimum Path Sum");
});

onPage("the quiz knows a need above the cap", "", async ({ page, says }) => {
  await page.selectOption("#example", "Walls and a cap");
  await page.click("text=Quiz");
  for (let i = 0; i < 5; i++) await page.click("#reveal");
  await says("question", "Cell 4,1");
  await page.fill("#guess", "34");
  await page.keyboard.type("\n");
  await says("story", "Your sum is right, but he can never hold more than the cap, 25");
  await page.keyboard.type("x\n");
  await says("verdict", "Right.");
});

onPage(
  "the walk keeps the answer until a win, or until asked",
  "",
  async ({ page, keys, says }) => {
    await page.click("text=Walk it");
    assert.doesNotMatch(await page.innerText("#output"), /\b7\b/);
    assert.equal(await page.inputValue("#purse"), "");
    await page.fill("#purse", "6");
    await page.focus("#board");
    await keys("ArrowDown");
    await says("story", "dies at cell 1,0: 4 - 5 = -1");
    assert.doesNotMatch(await page.innerText("#output"), /\b7\b|Best route/);
    await page.click("#show-best");
    await says("story", "The best route, RRDD, needs 7");
    await page.click("#restart");
    await says("answer", "Find a way through");
    await page.fill("#purse", "8");
    await page.focus("#board");
    await keys("ArrowDown", "ArrowUp", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight");
    await says("story", "This route needs 8. The best route, RRDD, needs 7");
  },
);

onPage(
  "a lucky forward pass offers a change, and a grid, on which it fails",
  `#grid=${CLASSIC}&mode=steps&method=forward`,
  async ({ page, keys, says, text }) => {
    await page.fill("#position", "5");
    await says(
      "story",
      "from above, the sum is -5 - 10 = -15; its lowest so far is -15, so the price is 1 + 15 = 16",
    );
    await page.press("#position", "End");
    await says("story", "change cell 2,2 from -5 to -69, cell 2,0 from 10 to 42 and cell 1,0");
    await page.click("#make-edit");
    assert.equal(await text(), "[[-2,-3,3],[-21,-10,1],[42,30,-69]]");
    await says("story", /Going forwards gives 55, by \w+. But the answer is 24/);
    await keys("Control+z");
    assert.equal(await text(), CLASSIC);
    await page.fill("#floor", "5");
    await page.fill("#cap", "7");
    await page.press("#position", "End");
    await page.click("#open-example");
    await says("story", "Going forwards gives no way. But the answer is 7");
    await says("in-force", "With floor 5, cap 7.");
  },
);

onPage("Play leaves time to read, and Back pauses it", "#mode=steps", async ({ page, says }) => {
  const step = async () => Number(await page.inputValue("#position"));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3600000);
  await page.click("#run");
  const words = (await page.textContent("#story")).split(" ").length;
  await page.clock.runFor(words * 250); // at 240 words a minute
  assert.equal(await step(), 1);
  await page.clock.runFor(words * 100);
  assert.equal(await step(), 2);
  await page.click("#back");
  await page.clock.runFor(600000);
  assert.deepEqual([await step(), await page.textContent("#run")], [1, "Play"]);
  await page.click("#run");
  await page.clock.runFor(600000);
  await says("story", "So the answer is 7");
  await says("run", "Play");
});

onPage(
  "a double click answers once, and the focus stays in the field",
  "#grid=[[1,2,-3]]&mode=quiz",
  async ({ page, says, text }) => {
    await page.fill("#guess", "4");
    await page.dblclick("#check");
    await page.waitForSelector("#guess:focus");
    await page.dblclick("#reveal");
    await says("score", "Question 3 of 3");
    await page.keyboard.type("1");
    await page.dblclick("#check");
    await says("score", "2 of 3 at the first try");
    assert.equal(await text(), "[[1,2,-3]]");
  },
);

onPage(
  "brute force tries a blocked route once",
  "#grid=[[0,X,0],[0,0,0],[0,0,0]]&mode=steps&method=brute",
  async ({ page, says }) => {
    await page.click("#next");
    await says("story", "Step 1 of 4. Route R has the running sums 0, X");
    await page.click("#next");
    await says("story", "Step 2 of 4. Route DRRD");
    await page.press("#position", "End");
    await says("story", "4 routes (1 cut short)");
  },
);

onPage(
  "the walk shows a knight and says how to move him, from any field",
  `#grid=${CLASSIC}`,
  async ({ page, keys, says, textsDrawn }) => {
    assert.ok((await textsDrawn("#canvas", () => page.click("[data-mode=play]"))).includes("♞"));
    await says("story", "press the arrows, or tap a cell");
    await page.fill("#purse", "9");
    await keys("ArrowRight");
    await says("story", "Cell 0,1: 7 - 3 = 4");
    await keys("ArrowUp");
    await says("story", /leaves the grid.*Cell 0,1/);
    await page.fill("#cap", "9");
    await keys("ArrowDown", "ArrowRight");
    await says("story", "No health within the cap survives that, so try another way.");
    await page.fill("#cap", "2");
    await says("story", "No health within the cap survives this start.");
    await page.fill("#cap", "3");
    await page.fill("#purse", "2");
    await says("story", "Start with more health.");
    await page.dispatchEvent("#directions", "pointerdown");
    await page.selectOption("#directions", "4");
    await page.waitForSelector("#board:focus");
  },
);

for (const colorScheme of ["light", "dark"]) {
  for (const [width, options] of Object.entries({ wide: {}, narrow: PHONE })) {
    onPage(
      `no mode scrolls sideways: ${width}, ${colorScheme}`,
      "",
      async ({ page, keys, shoot, toForm }) => {
        const check = async (name) => {
          assert.ok(
            await page.evaluate(() => document.documentElement.scrollWidth <= screen.width),
          );
          await shoot(`${width}-${colorScheme}-${name}`);
        };
        await toForm();
        await page.selectOption("#example", "Walls and a cap");
        await check("solve");
        await page.click("text=Quiz");
        await page.keyboard.type("8\n1\n3\n");
        await check("quiz");
        await page.click("text=Walk it");
        await keys("ArrowRight", "ArrowRight", "ArrowDown");
        await check("play");
        await page.click("text=Steps");
        for (const method of ["queue", "brute", "memo", "bisect", "forward"]) {
          await page.selectOption("#method", method);
          await page.fill("#position", { brute: "5", bisect: "2", forward: "36" }[method] ?? "17");
          await check(method);
        }
      },
      { ...options, colorScheme },
    );
  }
}
