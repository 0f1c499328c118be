// Links that the page of commit bc1a5c7 wrote keep opening, with the answers that it gave.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { onPage } from "./browser.js";
import { root } from "./paths.js";

const table = readFileSync(root("tests/released/bc1a5c7/links.tsv"), "utf8");
const [, ...rows] = table.trimEnd().split("\n");
assert.ok(rows.length > 0);

for (const [i, row] of rows.entries()) {
  const [answer, link] = row.split("\t");
  onPage(`link ${i + 1} of bc1a5c7 opens`, link, async ({ page, says }) => {
    await says("answer", new RegExp(`: ${answer}$`));
    for (const [name, value] of new URLSearchParams(link.slice(1)))
      assert.equal(await page.inputValue(name === "grid" ? "#text" : `#${name}`), value);
  });
}

// The first release had no free movement and no maps, so its links have only these names.
onPage(
  "a link of 1.0 opens",
  "#grid=0.5;-9999;1%0A-1.2;-0.4;0&floor=0&cap=30&from=0,0&to=1,2&wall=-9999&scale=10&format=table&decimal=2&header=2&index=2&mode=steps&method=queue",
  async ({ page, says }) => {
    await page.press("#position", "End");
    await says("answer", /: 11$/);
  },
);
