// Links that earlier releases wrote keep opening, with the answers that they gave.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { onPage } from "./browser.js";
import { root } from "./paths.js";

for (const release of ["bc1a5c7", "949ac6e"]) {
  const table = readFileSync(root(`tests/released/${release}/links.tsv`), "utf8");
  const [, ...rows] = table.trimEnd().split("\n");
  assert.ok(rows.length > 0);
  for (const [i, row] of rows.entries()) {
    const [answer, link] = row.split("\t");
    const headline = answer === "impossible" ? /^Impossible/ : new RegExp(`: ${answer}$`);
    onPage(`link ${i + 1} of ${release} opens, and is shared again`, link, async (user) => {
      const { page, says, text } = user;
      const fields = new URLSearchParams(link.slice(1));
      await says("answer", headline);
      assert.ok((await text()).endsWith(fields.get("grid")));
      assert.equal(await page.inputValue("#legend"), fields.get("legend") ?? "");
      await page.click("[data-mode=play]");
      await page.waitForURL(/v=2/);
      const shared = page.url().replace("&mode=play", "");
      await page.goto("about:blank");
      await page.goto(shared);
      await says("answer", headline);
    });
  }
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
