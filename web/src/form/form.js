// The half of the page that holds the level: its text, its rules, and ways to get another.
import { all, element, field, make, onClick, setText, setValue } from "../dom.js";
import { EXAMPLES } from "../examples.js";
import { gridText, makeGrid } from "../grids.js";
import { Refusal, lists } from "../library.js";
import { wholeNumber } from "../places.js";
import { stateOf } from "../state/address.js";
import { READING, RULES, readingOf, standingRules } from "../state/puzzle.js";
import { changeSettings, openLevel, state, update } from "../state/store.js";
import { listenForFiles } from "./files.js";
import { listenToLegendPanel, showLegendPanel } from "./legend.js";
import { capitalised, controlFor, makeMessage } from "./messages.js";
import { notesOnRules } from "./notes.js";
import { listenForSaves } from "./save.js";
import { fitTextBox, listenToTextBox, showTextBox } from "./text-box.js";

const MOST_LISTED = 100; // of a text's grids

/** The settings that change how the text is read, which a closed panel would hide. */
function namesInForce() {
  const reading = readingOf(state.level);
  const isDrawn = !(reading instanceof Refusal) && reading.grids[0].map?.isDrawn; // so a legend is no news
  return READING.filter((id) => state.level.settings[id]?.trim() && !(id === "legend" && isDrawn));
}

function showInForce() {
  const names = namesInForce().map((id) => {
    if (id === "legend") return "the legend";
    const { label, choices } = controlFor(id) ?? {};
    return `${label} “${choices?.find((choice) => choice.selected)?.text ?? state.level.settings[id]}”`;
  });
  element("in-force").hidden = !names.length;
  setText("in-force-names", `Read with ${names.join(", ")}.`);
}

/** @param {Puzzle | Refusal} puzzle */
export function showForm(puzzle) {
  const { level, notice = "" } = state;
  const refused = puzzle instanceof Refusal;
  const reading = readingOf(level);
  const { grids = [], notes = [] } = reading instanceof Refusal ? {} : reading;
  const { directions, repeat } = standingRules(reading);
  /** @type {Level["settings"]} */
  const usual = { directions, repeat };
  for (const id of [...RULES, ...READING]) setValue(id, level.settings[id] || (usual[id] ?? ""));
  setValue("example", level.example ?? "");
  setText("notice", notice);
  showInForce();
  if (!(reading instanceof Refusal)) fitTextBox(reading);
  showTextBox(level, refused ? puzzle.fault : undefined);
  showLegendPanel(level, reading);
  element("notes").replaceChildren(
    ...[...notes, ...(refused ? [] : notesOnRules(puzzle, level.settings))].map((note) =>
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
  openLevel(level, `The example “${name}” is open.`, { mode, method });
}

function openBlank() {
  const [rows, cols] = ["rows", "cols"].map((id) => wholeNumber(field(id).value));
  if (rows > 0 && cols > 0 && rows * cols <= lists.mostCells)
    openLevel({ text: gridText(makeGrid(rows, cols, () => 0)) }, "A blank grid is open.", {
      mode: "solve",
    });
  else
    update({
      notice: `Rows and Columns are whole numbers from 1, for up to ${lists.mostCells} cells.`,
    });
}

export function listenToForm() {
  element("format").append(...lists.formats.slice(1).map((name) => make("option", name)));
  element("repeat").append(...lists.repeats.map((name) => make("option", name)));
  element("example").append(...Object.keys(EXAMPLES).map((name) => make("option", name)));
  element("example").addEventListener("change", openExample);
  for (const id of ["which", ...RULES, ...READING])
    element(id).addEventListener("input", () => changeSettings({ [id]: field(id).value }, id));
  onClick("reset", () => changeSettings(Object.fromEntries(namesInForce().map((id) => [id, ""]))));
  element("blank").addEventListener("submit", (event) => {
    event.preventDefault();
    openBlank();
  });
  listenToTextBox();
  listenToLegendPanel();
  listenForFiles();
  listenForSaves();
}
