// The page never loses work, and reads what the command reads.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { CLASSIC, onPage } from "./browser.js";
import { root } from "./paths.js";

test("the page is under 500 KB", () =>
  assert.ok(statSync(root("build/web/index.html")).size < 500000));

onPage(
  "an old link opens, and the address follows",
  "#grid=[[-4,12,-30],[-9,-15,6]]&floor=0",
  async ({ page, says }) => {
    await says("answer", /: 7$/);
    await page.fill("#cap", "9");
    await says("story", "the least cap that would do is 15");
    await says("task", "below 0, which is called the floor. He can hold no more than 9");
    await page.waitForURL(/#grid=\[\[-4,12,-30\],\[-9,-15,6\]\]&floor=0&cap=9&v=2$/);
    await page.evaluate(
      () => (location.hash = "#grid=[[-1,null],[-2,-3]]&from=1,1&to=0,0&mode=steps&method=queue"),
    );
    await says("intro", "a queue of 2 slots");
    await says("task", "moving left or up");
  },
);

onPage(
  "Ctrl+Z undoes a cell and a wall, and leaves the cap",
  `#grid=${CLASSIC}`,
  async ({ page, click, keys, text }) => {
    await page.type("#cap", "50");
    await click(0, 1);
    await keys("9", "Enter");
    await page.click("text=Paint walls");
    await click(2, 0);
    assert.equal(await text(), "[[-2,9,3],[-5,-10,1],[X,30,-5]]");
    await keys("Control+z");
    assert.equal(await text(), "[[-2,9,3],[-5,-10,1],[10,30,-5]]");
    await keys("Control+z");
    assert.deepEqual([await text(), await page.inputValue("#cap")], [CLASSIC, "50"]);
    await keys("Control+Shift+z", "Control+y");
    assert.equal(await text(), "[[-2,9,3],[-5,-10,1],[X,30,-5]]");
  },
);

onPage(
  "undo or Back returns the level after an example or a file",
  "",
  async ({ page, keys, says, text, open }) => {
    const mine = "# mine\n-8,1\n2,-30";
    await page.fill("#text", mine);
    await page.fill("#floor", "0");
    for (const leave of [
      () => page.press("#example", "ArrowDown"),
      () => open("other.csv", Buffer.from("-7,1")),
    ]) {
      for (const back of [() => keys("Control+z"), () => page.goBack()]) {
        await leave();
        await says("answer", /: 7$/);
        await back();
        await says("answer", /: 36$/);
        assert.equal(await text(), mine);
      }
    }
  },
);

onPage(
  "cells pasted on a first visit take the example's place",
  "",
  async ({ page, paste, says, text }) => {
    await page.click("#text");
    await paste("-1\t-20\r\n-3\t-4\r\n");
    await says("answer", /: 9$/);
    assert.equal(await text(), "-1\t-20\n-3\t-4\n");
  },
);

onPage("a reload keeps text with a typo in it", "", async ({ page, says, text }) => {
  await page.fill("#text", "1,2\n3,4");
  await page.type("#text", "o # & %");
  const typed = await text();
  await page.reload();
  await says("message", "Line 2");
  assert.equal(await text(), typed);
  await page.waitForURL(/4o/);
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await says("message", "Line 2");
  assert.equal(await text(), typed);
});

onPage("an edit keeps comments and other grids", "", async ({ page, click, keys, text }) => {
  await page.fill("#text", "// café\n[[1, 2],\n [3, 4]] // mine\n[[-5, -6]]");
  await click(1, 0);
  await keys("7", "ArrowDown");
  await page.click("#add-col");
  await page.click("#add-row");
  await page.selectOption("#which", "1");
  await click(0, 1);
  await keys("x");
  assert.equal(await text(), "// café\n[[1, 0, 2],\n [7, 0, 4],\n [0, 0, 0]] // mine\n[[-5, X]]");
});

onPage(
  "an edit is written in the text's own scale",
  "#grid=0.5%200.25&scale=100",
  async ({ click, keys, text }) => {
    await click(0, 0);
    await keys("-", "7", "Enter");
    assert.equal(await text(), "-0.07 0.25");
  },
);

onPage(
  "text that cannot hold an edit is rewritten, and says so",
  "",
  async ({ page, says, keys, text }) => {
    await page.fill("#text", "2 3\n1 2 3\n4 5 6");
    await page.click("#remove-col");
    await says("notice", "Undo brings back the original");
    assert.equal(await text(), "[[1,2],\n [4,5]]");
    await keys("Control+z");
    assert.equal(await text(), "2 3\n1 2 3\n4 5 6");
  },
);

onPage(
  "a wall uncovers only what it covered in this level",
  `#grid=${CLASSIC}`,
  async ({ page, click, keys, text }) => {
    await click(1, 1);
    await keys("x", "x");
    assert.equal(await text(), CLASSIC);
    await keys("x");
    await page.selectOption("#example", "Walls and a cap");
    await click(1, 1);
    await keys("x");
    assert.match(await text(), /\[-6,0,25,/);
  },
);

onPage("a refused .npy is read again once Scale is set", "", async ({ page, open, says }) => {
  const header = "{'descr': '<f8', 'fortran_order': False, 'shape': (1, 2), }".padEnd(117) + "\n";
  const cells = Buffer.from(Float64Array.of(-1.5, -0.25).buffer);
  await open(
    "heights.npy",
    Buffer.concat([Buffer.from(`\x93NUMPY\x01\0\x76\0${header}`, "latin1"), cells]),
  );
  await says("message", "Scale “100”");
  await page.click("#message button");
  await says("answer", /: 176$/);
  await page.waitForURL(/scale=100/);
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await says("answer", /: 176$/);
});

onPage(
  "a way of reading stays for the next grid only if that needs it",
  "#grid=0.5&scale=100",
  async ({ page, paste, says }) => {
    await paste("-0.25,-1\n-1,-1");
    await says("answer", /: 226$/);
    await says("in-force", "With scale 100.");
    assert.ok(!(await page.isVisible("#scale")));
    await paste(CLASSIC);
    await says("answer", /: 7$/);
    await says("in-force", "The usual rules.");
  },
);

onPage("files are read as the command reads them", "", async ({ page, open, says, text }) => {
  await open("excel.csv", Buffer.from("Caf\xe9;B\r\n\x961\xa0000;2\r\n3;\x964\r\n", "latin1"));
  await says("answer", /: 1002$/);
  assert.match(await text(), /^Café;B\n–1/);
  await says("notes", "header");
  for (const file of ["npy-int16-fortran.npy", "table-gzip.csv.gz", "table-utf16.txt"]) {
    await page.fill("#text", "[[0]]");
    await open(file, readFileSync(root(`tests/cases/${file}`)));
    await says("answer", /: 16$/);
  }
  await open("more.gz", Buffer.concat([gzipSync("-1,-2"), Buffer.from("garbage")]));
  await says("notice", "more.gz was not opened");
  await says("answer", /: 16$/);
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
  "markup stays text",
  "#grid=1,2%0A3,<img/src/onerror=alert(1)>&mode=constructor",
  async ({ page, says, shoot }) => {
    await says("message", "Line 2, column 3: `<img");
    assert.equal(await page.locator("img").count(), 0);
    await page.click("#locate");
    assert.equal(await page.$eval("#text", (text) => text.selectionStart), 6);
    await shoot("error");
    await page.fill("#text", JSON.stringify(Array(300).fill(Array(300).fill(0))));
    await says("message", /65536 cells.*dungeon show/);
  },
);

onPage("an error's place is scrolled into view", "", async ({ open, page, says }) => {
  const rows = Array(90).fill("10,".repeat(80) + "10");
  rows[60] = "10,".repeat(70) + "1o" + ",10".repeat(10);
  await open("typo.csv", Buffer.from(rows.join("\n")));
  await says("message", "Line 61, column 211");
  const [rowsSeen, colsSeen] = await page.$eval("#text", (box) => [
    [box.scrollTop, box.scrollTop + box.clientHeight].map((y) => (90 * y) / box.scrollHeight),
    [box.scrollLeft, box.scrollLeft + box.clientWidth].map((x) => (242 * x) / box.scrollWidth),
  ]);
  assert.ok(rowsSeen[0] < 60 && 61 < rowsSeen[1] && colsSeen[0] < 210 && 211 < colsSeen[1]);
});

onPage("messages name the page's controls", "", async ({ page, says }) => {
  await page.fill("#text", "1.5,2");
  await says("message", "Scale “10” would count in tenths");
  await page.fill("#text", ",a,b\n0,5,6\n1,7,8");
  await says("notes", "Index “no” reads it as cells");
  await page.click("#notes >> text=Index “no”");
  assert.equal(await page.inputValue("#index"), "no");
  await page.fill("#text", "1,2\n3,--scale");
  await says("message", "`--scale` is not a number");
  await page.fill("#text", "1,2");
  await page.fill("#to", "last");
  await says("message", "Goal is `last`, but must be ROW,COL");
  await page.click("#message button");
  await page.waitForSelector("#to:focus");
});

onPage("no text of the user's passes for a remedy", "", async ({ page, says }) => {
  const forged = "\x01cap\x025\x03";
  await page.click("text=Walk it");
  await page.fill("#purse", forged);
  await says("story", "a whole number with no commas");
  assert.equal(await page.locator("#story .remedy").count(), 0);
  await page.fill("#text", `1,2\n3,${forged}`);
  await says("answer", "No answer yet");
  assert.equal(await page.locator(".remedy", { hasText: "Cap" }).count(), 0);
});

onPage("a gzip file may have several members", "", async ({ open, says, text }) => {
  const lookalike = gzipSync("-1,-2\n");
  lookalike.set([0x1f, 0x8b, 8], 4); // as its time stamp
  await open("three.gz", Buffer.concat([lookalike, gzipSync(""), gzipSync("-3,-4\n")]));
  await says("answer", /: 8$/);
  assert.equal(await text(), "-1,-2\n-3,-4\n");
  await open("cut.gz", Buffer.concat([lookalike, gzipSync("-9,-9\n").subarray(0, -3)]));
  await says("notice", "cut.gz was not opened: it is damaged");
});
