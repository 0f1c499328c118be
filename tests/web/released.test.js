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
