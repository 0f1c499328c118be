// The half of the page that holds the level: its text, its rules, and ways to get another.
import { all, element, field, make, setText, setValue } from "../dom.js";
import { EXAMPLES } from "../examples.js";
import { gridText, makeGrid } from "../grids.js";
import { Refusal, lists } from "../library.js";
import { wholeNumber } from "../places.js";
import { remedy } from "../remedies.js";
import { fitsInLink, stateOf } from "../state/address.js";
import { openLevel } from "../state/opening.js";
import { readingOf } from "../state/puzzle.js";
import { changeSettings, state, update } from "../state/store.js";
import { listenForFiles } from "./files.js";
import { USUAL_RULES, listenToInForce, showInForce } from "./in-force.js";
import { listenToLegendPanel, showLegendPanel } from "./legend.js";
import { capitalised, makeMessage } from "./messages.js";
import { listenForSaves } from "./save.js";
import { fitTextBox, listenToTextBox, showTextBox } from "./text-box.js";

const MOST_LISTED = 100; // of a text's grids
const TOO_LONG =
  "This level is too long for a link, so the address does not hold it. Save it as a level file.";

/** The settings that have a field. A link or a level file may give the others. */
const fieldIds = () => Object.keys(lists.settings).filter((id) => document.getElementById(id));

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

/** @type {(level: Level, reading: Reading | Refusal) => void} An empty one shows what stands. */
function showFields({ settings }, reading) {
  const { file = {}, directions = "2" } = reading instanceof Refusal ? {} : reading;
  /** @type {Level["settings"]} */
  const standing = { ...USUAL_RULES, ...file, directions };
  for (const id of fieldIds()) {
    const isMenu = id === "directions" || id === "repeat";
    setValue(id, settings[id] || (isMenu ? standing[id] : ""));
    if (id in USUAL_RULES && !isMenu) field(id).placeholder = standing[id];
  }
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
  showInForce(level, reading);
  if (!(reading instanceof Refusal)) fitTextBox(reading);
  showTextBox(level, refused ? puzzle.fault : undefined);
  showLegendPanel(level, reading);
  element("notes").replaceChildren(
    ...[...notes, ...(refused ? [] : notesOnEnds(puzzle, level.settings))].map((note) =>
      makeMessage("li", capitalised(note)),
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
    openLevel({ text: gridText(makeGrid(rows, cols, () => 0)), settings: {} }, "A blank grid", {
      mode: "solve",
    });
  else
    update({
      notice: `Rows and Columns are whole numbers from 1, for up to ${lists.mostCells} cells.`,
    });
}

export function listenToForm() {
  for (const id of ["format", "repeat", "decimal"]) {
    const choices = lists.settings[id].choices?.filter((name) => name !== "auto") ?? [];
    element(id).append(...choices.map((name) => make("option", name)));
  }
  element("example").append(...Object.keys(EXAMPLES).map((name) => make("option", name)));
  element("example").addEventListener("change", openExample);
  for (const id of fieldIds())
    element(id).addEventListener("input", () => changeSettings({ [id]: field(id).value }, id));
  // The ends that were placed belong to the grid that they were placed on.
  element("which").addEventListener("input", () =>
    changeSettings({ which: field("which").value, from: "", to: "" }, "which"),
  );
  element("blank").addEventListener("submit", (event) => {
    event.preventDefault();
    openBlank();
  });
  listenToInForce();
  listenToTextBox();
  listenToLegendPanel();
  listenForFiles();
  listenForSaves();
}
