// A link or a field takes each setting as the command and Python do.
import { readFileSync } from "node:fs";
import { onPage } from "./browser.js";
import { linkTo } from "./levels.js";
import { root } from "./paths.js";

const [, ...rows] = readFileSync(root("tests/cases/settings.tsv"), "utf8").trimEnd().split("\n");

onPage("every setting gives the command's result", "", async ({ page, says }) => {
  const go = (fields) => page.evaluate((hash) => (location.hash = hash), linkTo(fields));
  for (const [name, value, grid, expected] of rows.map((row) => row.split("\t"))) {
    await go({ grid: "[[-777]]" });
    await says("answer", /: 778$/);
    await go({ grid: grid.replaceAll("\\n", "\n"), [name]: value });
    if (expected === "impossible") await says("answer", "Impossible");
    else if (/^\d+$/.test(expected)) await says("answer", new RegExp(`: ${expected}$`));
    else await says("message", expected);
  }
});
