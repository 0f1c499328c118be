// The half of the page that holds the level: its text, its rules, and ways to get another.
import { all, element, field, make, onSubmit, setText, setValue } from "../dom.js";
import { EXAMPLES } from "../examples.js";
import { gridText, makeRows } from "../grids.js";
import { Refusal, lists } from "../library.js";
import { wholeNumber } from "../places.js";
import { remedy } from "../remedies.js";
import { fitsInLink, stateOf } from "../state/address.js";
import { openLevel } from "../state/opening.js";
import { readingOf } from "../state/puzzle.js";
import { changeSettings, state, update } from "../state/store.js";
import { showFields } from "./fields.js";
import "./files.js";
import { showLegendPanel } from "./legend.js";
import { capitalised, nodesOf } from "./messages.js";
import "./save.js";
import { fitTextBox, showTextBox } from "./text-box.js";

const MOST_LISTED = 100; // of a text's grids
const TOO_LONG =
  "This level is too long for a link, so the address does not hold it. Save it as a level file.";

/** @type {(puzzle: Puzzle, settings: Level["settings"]) => string[]} */
function notesOnEnds({ grid: { map, ends }, outcome }, settings) {
  const overruled = /** @type {const} */ ([
    ["from", "start"],
    ["to", "goal"],
  ]).filter(([id, name]) => map && ends[`${name}s`].length && settings[id]?.trim());
  return [
    ...outcome.notes,
    ...overruled.map(
      ([id, name]) => `${remedy(id)} is filled in, so a ${name} that the map marks does not count`,
    ),
  ];
}

/** @param {Puzzle | Refusal} puzzle */
export function showForm(puzzle) {
  const { level, notice = "" } = state;
  const refused = puzzle instanceof Refusal;
  const reading = readingOf(level);
  const { grids = [], notes = [] } = reading instanceof Refusal ? {} : reading;
  showFields(level, reading);
  setValue("example", level.example ?? "");
  setText("notice", fitsInLink(state) ? notice : `${notice} ${TOO_LONG}`.trim());
  if (!(reading instanceof Refusal)) fitTextBox(reading);
  showTextBox(level, refused ? puzzle : undefined);
  showLegendPanel(level, reading);
  element("notes").replaceChildren(
    ...[...notes, ...(refused ? [] : notesOnEnds(puzzle, level.settings))].map((note) =>
      make("li", nodesOf(capitalised(note))),
    ),
  );
  const marks = refused ? undefined : puzzle.grid.ends;
  field("from").placeholder = marks?.starts.length ? "marked" : "0,0";
  field("to").placeholder = marks?.goals.length ? "marked" : "last cell";
  element("which").replaceChildren(
    ...grids
      .slice(0, MOST_LISTED)
      .map((_, i) => make("option", `Grid ${i + 1} of ${grids.length}`, { value: i })),
  );
  setValue("which", refused ? level.settings.which || "0" : String(puzzle.which));
  element("which").hidden = grids.length < 2;
  for (const button of all("[data-save]"))
    button.toggleAttribute("disabled", refused || (button.dataset.save === "txt" && !level.text));
}

function openExample() {
  const name = field("example").value;
  if (!name) return;
  const { level, mode, method } = stateOf(
    { mode: state.mode, method: state.method, ...EXAMPLES[name]() },
    name,
  );
  openLevel(level, `The example “${name}”`, { mode, method });
}

function openBlank() {
  const [rows, cols] = ["rows", "cols"].map((id) => wholeNumber(field(id).value));
  if (rows > 0 && cols > 0 && rows * cols <= lists.mostCells)
    openLevel({ text: gridText(makeRows(rows, cols, () => 0)), settings: {} }, "A blank grid", {
      mode: "solve",
    });
  else
    update({
      notice: `Rows and Columns are whole numbers from 1, for up to ${lists.mostCells} cells.`,
    });
}

// No field holds prose, so the browser must not correct or complete any.
for (const box of all("input, textarea"))
  Object.assign(box, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
element("example").append(...Object.keys(EXAMPLES).map((name) => make("option", name)));
element("example").addEventListener("change", openExample);
// The ends that were placed belong to the grid that they were placed on.
element("which").addEventListener("input", () =>
  changeSettings({ which: field("which").value, from: "", to: "" }, "which"),
);
onSubmit("blank", openBlank);
