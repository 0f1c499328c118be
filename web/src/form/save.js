// Saves the level as a file: all of it, its text, its cells, or the picture that the command draws.
import { all, field, make } from "../dom.js";
import { gridText, numbersOf, rowText } from "../grids.js";
import { Refusal, attempt, picture } from "../library.js";
import { levelFileOf } from "../state/level-file.js";
import { puzzleOf } from "../state/puzzle.js";
import { state } from "../state/store.js";

const SHARPNESS = 2; // pixels of a PNG for each of the picture

/** Like the board, it goes without needs where the rules have none. */
function svg() {
  const hidesAnswer = field("no-answer").checked;
  const text = attempt(() => picture(field("show-needs").checked, hidesAnswer));
  return new Blob([text instanceof Refusal ? picture(false, hidesAnswer) : text], {
    type: "image/svg+xml",
  });
}

async function png() {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg()) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * SHARPNESS, image.height * SHARPNESS);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** @type {Record<string, (puzzle: Puzzle) => Blob | Promise<Blob>>} */
const WRITERS = {
  level: (puzzle) =>
    new Blob([levelFileOf(state.level, puzzle)], { type: "application/octet-stream" }),
  txt: () => new Blob([state.level.text], { type: "text/plain" }),
  csv: ({ grid }) =>
    new Blob([numbersOf(grid).map(rowText).join("\n"), "\n"], { type: "text/csv" }),
  json: ({ grid }) =>
    new Blob([gridText(numbersOf(grid)).replaceAll("X", "null"), "\n"], {
      type: "application/json",
    }),
  svg,
  png,
};

/** @param {string} ending */
async function save(ending) {
  const puzzle = puzzleOf(state.level);
  if (puzzle instanceof Refusal) return;
  const href = URL.createObjectURL(await WRITERS[ending](puzzle));
  make("a", "", { href, download: `${state.level.stem || "dungeon"}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

for (const button of all("[data-save]"))
  button.addEventListener("click", () => save(button.dataset.save ?? ""));
