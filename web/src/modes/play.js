// The user walks the knight. The best route stays hidden until he wins, or until it is asked for.
import { all, element, field, make, onClick, setValue } from "../dom.js";
import { capitalised } from "../form/messages.js";
import { Refusal, WALL, attempt, lists, walkScene } from "../library.js";
import { after, cellAt, moveOfKey, nameOf, quoted, wholeNumber } from "../places.js";
import { puzzle } from "../state/puzzle.js";
import { state, update } from "../state/store.js";

/** @type {Record<string, string>} Besides the arrows: the letters around S, and the number pad. */
const KEYS = {
  ul: "q 7 home",
  U: "w 8",
  ur: "e 9 pageup",
  L: "a 4",
  R: "d 6",
  dl: "z 1 end",
  D: "s x 2",
  dr: "c 3 pagedown",
};

const HELP =
  "Lead the knight to the goal: press the arrows, or tap a cell next to him. Undo takes a move back.";

/** @type {Scene} */
let scene = {};
/** @type {string[]} The moves that have a button. */
let offered = [];
/** @type {{outcome?: Outcome, names: string[]}} The starts that are in the menu. */
let entrances = { names: [] };

/** @param {Partial<Progress["walk"]>} patch */
const change = (patch) =>
  update({ walk: { ...state.walk, undone: [], refused: undefined, ...patch } });

/** @param {string | undefined} move */
function go(move) {
  if (!move || !scene.ways?.length) return;
  if (scene.ways.includes(move)) change({ moves: [...state.walk.moves, move] });
  else change({ refused: move, undone: state.walk.undone });
}

function stepBack() {
  const { moves, undone = [] } = state.walk;
  change({ moves: moves.slice(0, -1), undone: [...undone, ...moves.slice(-1)] });
}

function stepForward() {
  const { moves, undone = [] } = state.walk;
  change({ moves: [...moves, ...undone.slice(-1)], undone: undone.slice(0, -1) });
}

onClick("restart", () => change({ moves: [], revealed: false }));
onClick("show-best", () => change({ revealed: !state.walk.revealed, undone: state.walk.undone }));
field("purse").addEventListener("input", () => change({ health: field("purse").value, moves: [] }));
field("entrance").addEventListener("change", () =>
  change({ from: field("entrance").value, moves: [] }),
);

/**
 * Offers the starts that are not walls, and returns the index of the chosen one among all. Until he
 * chooses, that is the first: the best route's would give the answer away.
 * @param {Puzzle} puzzle
 */
function showStarts({ grid, outcome }) {
  if (entrances.outcome !== outcome) {
    const open = outcome.starts.filter((start) => cellAt(grid, start) !== WALL);
    entrances = { outcome, names: [...new Set(open.map(nameOf))] };
    element("entrance").replaceChildren();
    for (const name of entrances.names) element("entrance").append(make("option", name));
  }
  const { names } = entrances;
  const chosen = state.walk.from ?? names[0] ?? nameOf(outcome.starts[0]);
  element("entrances").hidden = names.length < 2;
  setValue("entrance", chosen);
  return Math.max(outcome.starts.map(nameOf).indexOf(chosen), 0);
}

for (const [value, { word, arrow, row, col }] of Object.entries(lists.moves)) {
  const name = capitalised(word);
  element(row && col ? "diagonals" : "moves").append(
    make("button", `${arrow}\ufe0e`, {
      value,
      ariaLabel: name,
      title: `${name}: ${KEYS[value][0].toUpperCase()}`,
      onclick: () => go(value),
    }),
  );
}

/** @param {Outcome} outcome */
function showButtons({ directions }) {
  offered = Object.keys(lists.moves).slice(0, Math.max(directions, 4));
  element("diagonals").hidden = offered.length <= 4;
  for (const button of /** @type {HTMLButtonElement[]} */ (all("#moves *, #diagonals *")))
    button.ariaDisabled = String(!scene.ways?.includes(button.value));
  element("show-best").ariaPressed = String(Boolean(state.walk.revealed));
}

/** @type {(start: number, moves: string[]) => Scene} */
function walk(start, moves) {
  const { health, revealed = false } = state.walk;
  if (health.trim() && Number.isNaN(wholeNumber(health)))
    return { text: [`“Start with” must be a whole number with no commas, not ${quoted(health)}.`] };
  const walked = attempt(() => walkScene(start, moves, wholeNumber(health), revealed));
  return walked instanceof Refusal ? { text: [`${capitalised(walked.message)}.`] } : walked;
}

/** @type {Mode} */
export const playMode = {
  title: "Find a way through",
  home: "board",
  show() {
    const [start, { moves, refused }] = [showStarts(puzzle), state.walk];
    const why = refused ? (walk(start, [...moves, refused]).text ?? []) : [];
    scene = walk(start, moves);
    setValue("purse", state.walk.health);
    field("purse").ariaInvalid = String(!scene.yours && Boolean(state.walk.health));
    field("purse").placeholder = String(scene.yours?.start ?? "");
    showButtons(puzzle.outcome);
    const knight = scene.yours?.stops.at(-1);
    const help = knight && !moves.length ? [HELP] : [];
    return { ...scene, knight, focus: knight, text: [...why, ...(scene.text ?? []), ...help] };
  },
  key(key) {
    const move =
      moveOfKey(key) ?? offered.find((name) => KEYS[name].split(" ").includes(key.toLowerCase()));
    if (key === "Backspace") stepBack();
    go(move);
    return key === "Backspace" || Boolean(move);
  },
  travel(where) {
    if (where === "past") return state.walk.moves.length ? stepBack : undefined;
    return state.walk.undone?.length ? stepForward : undefined;
  },
  tap(place) {
    const here = scene.yours?.stops.at(-1);
    const name = nameOf(place);
    const move = here && offered.find((way) => nameOf(after(here, way)) === name);
    const isOtherStart = !state.walk.moves.length && entrances.names.includes(name);
    if (isOtherStart && !scene.ways?.includes(move ?? "")) change({ from: name });
    else go(move);
  },
};
