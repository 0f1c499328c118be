// What the page's parts share, and what the library's JSON holds.

/** null is a wall, or a need that is infinite. */
type Value = number | null;
type Place = { row: number; col: number };
type Cells = { rows: number; cols: number; cells: Int32Array };
type Ends = { starts: Place[]; goals: Place[] };
/** `effort` is that of the longest search. */
type Rules = { directions: number; effort: number };
type Fault = { message: string; line?: number; column?: number; excerpt?: string; caret?: number };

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
  /** The cells or symbols that walls were painted over, by place. */
  covered?: Record<string, number | string>;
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
type Grid = Cells & {
  /** Those that its map marks, or its level file names. */
  ends: Ends;
  /** There if it was read through a legend. Its cells are symbols if it is drawn, or else tiles. */
  map?: { kinds: Kind[]; entries: LegendEntry[]; kindOf: Uint16Array; isDrawn: boolean };
  /** The whole input, and where each cell begins and ends in that, if the form tells. */
  source?: { bytes: Uint8Array; spans: Uint32Array };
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

/** The same as the library gives it, with addresses in its heap in place of arrays. */
type ReadReply = Omit<Reading, "grids"> & {
  cells: number;
  spans: number;
  grids: (Ends & { rows: number; cols: number; kindOf: number })[];
  kinds: Kind[];
  entries: LegendEntry[];
};

/** A row or column is added after the one at `at`, or that one is removed. */
type Resizing = { axis: "row" | "col"; at: number; change: 1 | -1 };

type Problem = { bytes: Uint8Array; settings: Level["settings"]; which: number };

/** The ends and rules that count, and whether more effort would be wasted. */
type Outcome = Ends & { rules: Rules; notes: string[]; isSettled: boolean };

/** What a longer search found, in the library's own bytes. */
type Findings = {
  result: Uint8Array;
  moves: string;
  softLockMoves: string;
  attempt?: Place & { moves: string };
  effort: number;
};

/** What the worker tells the page. */
type SearchNews = { done: number } | { found: Findings } | { failure: string };

type Puzzle = {
  problem: Problem;
  grid: Grid;
  rules: Rules;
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
  edit?: (Place & { cell: number })[];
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
  offers?: Offer[];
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

/** A button under the story. */
type Offer = { id: string; label: string; take(): void };

type Mode = {
  /** The heading while the answer is hidden. */
  title: string;
  /** Whether it needs the rule that the lessons are about. */
  teaches?: boolean;
  /** Brings its own controls up to date, and says what else to show. */
  show(puzzle: Puzzle): Scene;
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

/** How one kind of level is edited. Each edit returns a complaint, which is empty if it was made. */
type Tools = {
  hint(puzzle: Puzzle, isPainting: boolean): string;
  /** The rest of a sentence that begins with the cell's name. */
  describe(puzzle: Puzzle, place: Place): string;
  /** What the cell's field opens with, and how it takes what was typed there. */
  textAt(puzzle: Puzzle, place: Place): string;
  put(puzzle: Puzzle, place: Place, text: string): string;
  /** Several cells that were copied as text go from there on. */
  paste(puzzle: Puzzle, place: Place, text: string): string;
  /** A key on the board begins some typing, makes an edit at once, or means nothing. */
  actionOf(puzzle: Puzzle, key: string): "type" | ((place: Place) => string) | undefined;
  /** What a drag from this cell does to those that it passes. */
  brush(puzzle: Puzzle, first: Place): (puzzle: Puzzle, places: Place[]) => string;
  resize(puzzle: Puzzle, resizing: Resizing): string;
};

declare function loadLibrary(given: { wasmBinary: ArrayBuffer }): Promise<{
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  addFunction(callback: (done: number) => number, signature: string): number;
  ccall(name: string, result: string, types: string[], values: unknown[]): string;
}>;
