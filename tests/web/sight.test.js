// The answer, and the response to what the user has just done, can be seen without scrolling.
import assert from "node:assert/strict";
import { LAPTOP, SIDEWAYS, SMALL_PHONE, onPage } from "./browser.js";
import { linkTo, thicket } from "./levels.js";

/** Where on the screen each text of the board is next written, and how wide it is. */
async function textsPlaced(page, action) {
  await page.$eval("#canvas", (canvas) => {
    const pen = canvas.getContext("2d");
    canvas.placed = [];
    pen.fillText = (text, x, y, ...rest) => {
      const { e, f, a: density } = pen.getTransform();
      const { width } = pen.measureText(text);
      canvas.placed.push({ text, x: x + e / density, y: y + f / density, width });
      Object.getPrototypeOf(pen).fillText.call(pen, text, x, y, ...rest);
    };
  });
  await action();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  return page.$eval("#canvas", (canvas) => canvas.placed);
}

const screens = { laptop: LAPTOP, phone: SMALL_PHONE, "phone held sideways": SIDEWAYS };

for (const [screen, options] of Object.entries(screens)) {
  /** @type {typeof onPage} */
  const onScreen = (name, hash, body) => onPage(`on a ${screen}, ${name}`, hash, body, options);

  onScreen("the answer is whole, and stays while the form is used", "", async (user) => {
    const { page, says, sees, shoot, toForm } = user;
    await sees("#answer", "#rules", "#story", "#lens");
    await shoot(`${screen}-first`);
    await toForm();
    await page.fill("#text", "[[-2147483647,-2147483647,-2147483647]]");
    await page.click("summary:text('Save')");
    await page.fill("#floor", "-100");
    await says("answer", /: 6442450841$/);
    await sees("#answer", "#rules");
    await shoot(`${screen}-form`);
    await page.fill("#cap", "lots");
    await sees("#answer", "#message");
    await page.selectOption("#example", "A drawn dungeon");
    await sees("#answer", "#rules", "#notice", "#story");
    await shoot(`${screen}-map`);
  });

  onScreen("each step of each lesson is in sight", "", async ({ page, sees, shoot, toForm }) => {
    await toForm();
    await page.selectOption("#example", "Walls and a cap");
    await page.click("[data-mode=steps]");
    for (const method of await page.$$eval("#method *", (all) => all.map(({ value }) => value))) {
      await page.selectOption("#method", method);
      const last = Number(await page.getAttribute("#position", "max"));
      for (let step = 1; step <= last; step++) {
        await page.$eval("#next", (button) => button.click());
        await sees("#story p");
        if (step === 5 || step === last)
          await shoot(`${screen}-${method}-${step === last ? "end" : step}`);
      }
      await sees("#answer", "#next");
    }
  });

  onScreen(
    "the quiz's verdict and the walk's are in sight",
    `#grid=${thicket(12, 3)}`,
    async (user) => {
      const { page, keys, sees, shoot } = user;
      await page.click("[data-mode=quiz]");
      await page.keyboard.type("-5\n");
      await sees("#verdict", "#story", "#check", "#reveal");
      await shoot(`${screen}-quiz`);
      await page.$eval("#words", (words) => words.scrollTo(0, words.scrollHeight));
      await page.click("#reveal");
      await sees("#story");
      await page.click("[data-mode=play]");
      await sees("#story");
      await shoot(`${screen}-walk`);
      await keys(...Array(11).fill("ArrowDown"));
      await sees("#answer", "#story", "#restart");
      await user.toForm();
      await page.selectOption("#directions", "8");
      await page.fill("#from", "0,0 5,5");
      await page.click("[data-mode=play]");
      await sees("#story");
    },
  );

  onScreen("a soft lock, and the keys that he holds, are in sight", "", async (user) => {
    const { page, keys, sees, shoot, toForm } = user;
    await toForm();
    await page.selectOption("#example", "Keys and doors");
    await sees("#answer", "#story p");
    await shoot(`${screen}-vault`);
    await page.click("#soft-lock");
    await shoot(`${screen}-soft-lock`);
    await page.click("[data-mode=play]");
    await keys(..."dddssa");
    await sees("#story");
    await shoot(`${screen}-holds`);
  });

  onScreen(
    "the knight begins alive and in view, and leaves his cell's number clear",
    linkTo({ grid: thicket(30, 3).replace(/-?\d+]]$/, "-120]]"), from: "29,29", to: "0,0" }),
    async ({ page, says, shoot }) => {
      for (const before of ["quiz", "solve"]) {
        await page.click(`[data-mode=${before}]`);
        if (before === "solve") await page.click("[data-mode=play]");
        await page.$eval("#board", (board) => board.scrollTo(0, 0));
        const texts = await textsPlaced(page, () => page.click("[data-mode=play]"));
        const [knight, label] = ["♞", "-120"].map((it) =>
          texts.findLast(({ text }) => text === it),
        );
        const { width, height } = await page.locator("#canvas").boundingBox();
        assert.ok(knight.x > 0 && knight.x < width && knight.y > 0 && knight.y < height);
        assert.ok(knight.y - label.y >= 12, "his disc is below the number");
      }
      await says("story", "Cell 29,29: 1000 - 120 = 880");
      await shoot(`${screen}-knight`);
    },
  );

  onScreen("what a map lacks is in sight", linkTo({ grid: "S.M\n~#G" }), async (user) => {
    await user.sees("#answer", "#blanks", "#unknown > button");
    await user.shoot(`${screen}-blanks`);
    await user.page.fill("#blanks input", "much");
    await user.keys("Enter");
    await user.sees("#bad-meaning");
  });

  onScreen("no words move the board", "#grid=[[0,X,0],[0,0,0]]", async (user) => {
    const before = await user.at(1, 2);
    await user.click(1, 1);
    await user.keys("x");
    await user.says("answer", "Impossible");
    await user.sees("#story");
    assert.deepEqual(await user.at(1, 2), before);
  });
}
