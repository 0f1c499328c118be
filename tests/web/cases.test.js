// Every file in tests/cases gives on the page what it gives in the command.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { onPage } from "./browser.js";
import { root } from "./paths.js";

const table = readFileSync(root("tests/cases/expected.tsv"), "utf8").trimEnd().split("\n").slice(1);

const FIELDS = "#floor, #cap, #from, #to, #directions, #repeat, #wall, #scale, #format, #legend";
const MENUS = ["directions", "repeat", "format"];

/** Each option's value, by the id of its field. One that is repeated has them all. */
function settingsOf(options) {
  const settings = {};
  for (const [, id, word] of options.matchAll(/--(\w+) ('[^']*'|"[^"]*"|\S+)/g)) {
    const value = word.replace(/^(['"])(.*)\1$/, "$2");
    settings[id] = `${settings[id] ?? ""} ${value}`.trim();
  }
  if (settings.legend && !settings.legend.includes("="))
    settings.legend = readFileSync(root(`tests/cases/${basename(settings.legend)}`), "utf8");
  return settings;
}

onPage("each case holds", "#grid=", async ({ page, open, says }) => {
  await page.$$eval("#input details", (panels) => panels.map((panel) => (panel.open = true)));
  for (const [file, options, status, healths] of table.map((line) => line.split("\t"))) {
    await open("before.txt", Buffer.from("[[-777]]"));
    await page.$$eval(FIELDS, (fields) => {
      for (const field of fields) {
        const usual = field.options?.[0].value ?? "";
        if (field.value === usual) continue;
        field.value = usual;
        field.dispatchEvent(new Event("input"));
      }
    });
    await says("answer", /: 778$/);
    await open(file, readFileSync(root(`tests/cases/${file}`)));
    await says("notice", file);
    for (const [id, value] of Object.entries(settingsOf(options)))
      await (MENUS.includes(id) ? page.selectOption(`#${id}`, value) : page.fill(`#${id}`, value));
    if (status === "2") {
      const words = (await page.textContent("#answer")) + (await page.textContent("#notice"));
      assert.match(words, /No answer yet|needs a legend|was not opened/, file);
      continue;
    }
    for (const [i, health] of healths.split(" ").entries()) {
      if (i) await page.selectOption("#which", String(i));
      await says("answer", health === "impossible" ? /impossible/i : new RegExp(`: ${health}$`));
    }
  }
});
