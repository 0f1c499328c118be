// What the page's parts share, and what the library's JSON holds.

/** null is a wall, or a need that is infinite. */
type Value = number | null;
type Place = { row: number; col: number };
type Ends = { starts: Place[]; goals: Place[] };
type FaultPlace = { line?: number; column?: number; excerpt?: string; caret?: number };

type Remedy = { option: string; value: string };

type Lists = {
  mostCells: number;
  settings: Record<string, { isForReading: boolean; choices?: string[] }>;
  lessons: string[];
  titles: string[];
  moves: Record<string, Place & { word: string; arrow: string }>;
};

// ---- The document: plain data, never changed in place ----

/** What the user has made. Each change of it can be undone. */
type Level = {
  text: string;
  /** A file that is not text, in place of that. */
  file?: { name: string; base64: string };
  /** The form's fields as they were typed, by their ids. */
  settings: Record<string, string>;
  /** The user's legend, while a level file is open that it would change. */
  spareLegend?: string;
  /** What walls were painted over, the latest first. It comes back when they are taken away. */
  underWalls?: (Change<number | string> & { which: number })[];
  /** Of the file that it came from, which names those that it is saved as. */
  stem?: string;
  /** Its name, while it is an example that nobody has touched. */
  example?: string;
};

/** How far the user has got with that level, in each mode. */
type Progress = {
  step: number;
  quiz: {
    /** For each question that is answered, whether that was at the first try. */
    firstTries: boolean[];
    wrongGuess?: string;
    missed?: boolean;
    verdict?: string;
  };
  /** `from` names the chosen start. `undone` holds the moves taken back, the next one last.
   * `refused` is a move that he has just tried in vain. */
  walk: {
    health: string;
    from?: string;
    moves: string[];
    undone?: string[];
    refused?: string;
    revealed?: boolean;
  };
  /** The number of the stage that is picked out from the best route. */
  stage?: number;
  showsSoftLock?: boolean;
};

type State = Progress & {
  level: Level;
  /** The same for a level that was opened and all that it is edited into. Each has an entry for Back. */
  origin: number;
  mode: string;
  method: string;
  notice?: string;
};

// ---- What follows from it ----

/** `symbol` is a drawn map's code point, or 0. `parts` are a legend's, as in "again:key-red". */
type Kind = { symbol: number; parts: string };

/** A symbol or tile that has a meaning, whether or not it is on the map. */
type LegendEntry = {
  symbol: string;
  cell: number;
  isStart: boolean;
  isGoal: boolean;
  parts: string;
};

/** A grid that was read. */
type Grid = {
  rows: number;
  cols: number;
  cells: Int32Array;
  /** Those that its map marks, or its level file names. */
  ends: Ends;
  /** There if it was read through a legend. Its cells are symbols if it is drawn, or else tiles. */
  map?: { kinds: Kind[]; entries: LegendEntry[]; kindOf: Uint16Array };
  isDrawn: boolean;
  /** Where each cell begins and ends in the input's bytes, if the form tells. */
  spans?: Uint32Array;
  /** The text between two such offsets. */
  piece(start: number, end?: number): string;
};

type Reading = {
  grids: Grid[];
  notes: string[];
  /** A level file's settings. */
  file: Record<string, string>;
  /** What holds while those fields are empty. */
  directions: string;
  decimal: string;
};

/** A number or a symbol to put on a place. */
type Change<T> = Place & { cell: T };

/** A row or column is added after the one at `at`, or that one is removed. */
type Resizing = { axis: "row" | "col"; at: number; change: 1 | -1 };

type Problem = { bytes: Uint8Array; settings: Level["settings"]; which: number };

/** The ends and rules that count, and whether more effort would be wasted. */
type Outcome = Ends & {
  directions: number;
  fullEffort: number;
  notes: string[];
  isSettled: boolean;
};

/** What the worker tells the page. */
type SearchNews = { done: number } | { found: Uint8Array } | { failure: string };

type Puzzle = {
  problem: Problem;
  grid: Grid;
  reading: Reading;
  which: number;
  outcome: Outcome;
  /** That was allowed. It is 0 while the worker has yet to make the first search. */
  effort: number;
  answer: Scene;
};

/** A stop tells how many moves led to it, those of a long loop included; and any portal that did. */
type Stop = Place & { health: number; move: number; uses_up: boolean; portal?: [number, number] };

/** `first` and `last` are among the best route's stops. */
type Stage = { stage: number; first: number; last: number; text: string };

type Walk = {
  route: string;
  start: number;
  tightest: Value;
  death: Value;
  stops: Stop[];
};

/** What to have on the screen, from src/explain. Each part is there only if it is to be shown. */
type Scene = {
  question?: [string];
  /** Paragraphs: about this moment, and about the whole lesson. A formula begins with a space. */
  text?: string[];
  intro?: string[];
  /** The answer. One that is not proved may have both an obstacle and a best route. */
  headline?: string;
  obstacle?: string;
  best?: Walk;
  /** Where his best attempt dies, if the cap is too low. */
  attempt?: string;
  /** Whether the user's own walk has left him dead or stuck. */
  has_failed?: boolean;
  /** Of a level that might have one. If it has, the walk leads to it. */
  soft_lock?: { text: string; walk?: Walk };
  /** Under free movement: the best route's stages, or the first and last of very many. */
  stages?: Stage[];
  stage_count?: number;
  conclusion?: string[];
  /** The large text of each cell, under its value; and what that means. */
  labels?: (Value | "")[];
  caption?: string;
  focus?: Place;
  reads?: Place[];
  /** A method's route so far. */
  trail?: Place[];
  /** The route that a wrong method ends up with, and the user's own. */
  rival?: Walk | null;
  yours?: Walk;
  /** Of steps or questions. */
  count?: number;
  is_wrong?: boolean;
  /** For a lesson whose method was right by luck: changes that show its fault, and a grid that does. */
  edit?: Change<number>[];
  example?: string;
  /** The moves that the user may make. */
  ways?: string[];
  /** The page's own: why the rules leave no meaning to what was asked for, and a stage to pick out. */
  refusal?: string;
  picked?: Stage;
  /** A walk to draw in place of the best. */
  stuck?: Walk;
  /** Why an edit was not made. */
  complaint?: string;
  knight?: Stop;
  /** The ids of the buttons to show under the story. */
  offers?: string[];
};

/** A route of a scene or, without one, the solution; and a stage to pick out. */
type Drawing = { walk?: Walk; hidesAnswer: boolean; stage?: number };

/** Text at a point, a line through points, or else a box between two, plain or in rows of shades. From web/strokes.c. */
type Stroke = { colour: string; points: [number, number][] } & (
  | { text: string; size: number; bold: boolean; align: CanvasTextAlign }
  | { width: number }
  | { shades: string; cols: number }
  | {}
);

type Mode = {
  /** The heading while the answer is hidden. */
  title: string;
  /** Whether it needs the rule that the lessons are about. */
  teaches?: boolean;
  /** Brings its own controls up to date, and says what else to show. */
  show(): Scene;
  /** The id of what has the focus while it is used. */
  home?: string;
  /** Drops what it knows of a level, as another has come. */
  forget?(): void;
  /** True if it took text that was pasted on the board. */
  paste?(text: string): boolean;
  /** True if the key, pressed on the board, was used. */
  key?(key: string): boolean;
  tap?(place: Place, by: { touch: boolean; twice: boolean; shift: boolean }): void;
  /** Its own undo or redo, if it has one to make. */
  travel?(where: "past" | "future"): (() => void) | undefined;
  /** What to do with the cells that a drag from here passes. Without that, the drag pans. */
  stroke?(place: Place): ((places: Place[]) => void) | undefined;
};

/** How one kind of level is edited. An edit that cannot be made throws a Refusal. */
type Tools = {
  hint(isPainting: boolean): string;
  /** The rest of a sentence that begins with the cell's name. */
  describe(place: Place): string;
  /** What the cell's field opens with, and how it takes what was typed there. */
  textAt(place: Place): string;
  put(place: Place, text: string): void;
  /** Several cells that were copied as text go from there on. */
  paste(place: Place, text: string): void;
  /** A key on the board begins some typing, makes an edit at once, or means nothing. */
  actionOf(key: string): "type" | ((place: Place) => void) | undefined;
  /** What a drag from this cell does to those that it passes. */
  brush(first: Place): (places: Place[]) => void;
  resize(resizing: Resizing): void;
};

declare function loadLibrary(given: { wasmBinary: ArrayBuffer }): Promise<{
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  addFunction(callback: (done: number) => number, signature: string): number;
  [call: `_web_${string}`]: (...values: number[]) => number;
}>;
