// What the library's JSON holds (docs/command.md has the meanings), and what the page's parts share.

/** null is a wall, or a need that is infinite. */
type Value = number | null;
type Grid = Value[][];
type Place = { row: number; col: number };
type Rules = { floor: number; cap: number; from: Place; to: Place };
type Fault = { message: string; line?: number; column?: number; excerpt?: string; caret?: number };

type Walk = {
  route: string;
  start: number;
  need: Value;
  tightest: Value;
  death: Value;
  stops: (Place & { cell: number; health: number })[];
};
type Tally = { need: number; sum: number } | null;

/** Each method fills in its own part. */
type Step = Place & {
  cell: Value;
  need: Value;
  right: Value;
  down: Value;
  move: string | null;
  limit: string | null;
  slot?: number;
  right_slot: Value;
  from_side: Tally;
  from_above: Tally;
  kept: Tally;
  route: string;
  lowest: number;
};

type Explanation = {
  health: Value;
  best: Walk | null;
  walk: Walk;
  reason?: string;
  least_cap?: number;
  steps: Step[];
  table: Grid;
  forward_health: Value;
  dropped?: Step;
};

type Puzzle = { grid: Grid; rules: Rules; solved: Explanation };

/** What a mode wants to have on the screen. */
type Scene = {
  story: string;
  caption?: string;
  hidesAnswer?: boolean;
  /** The large text of a cell, under which its value goes small. */
  label?: (row: number, col: number) => string;
  route?: Place[];
  tightest?: Place;
  focus?: Place;
  read?: Place[];
  showsTruth?: boolean;
  chart?: { healths: number[]; tightest: Value };
  memory?: { text: string; role: string }[];
};

type Mode = {
  /** The puzzle has changed, or the mode was entered. */
  reset(puzzle: Puzzle): void;
  scene(): Scene;
  /** True if the key, pressed on the board, was used. */
  key?(key: string): boolean;
  point?(place: Place, dragging: boolean): void;
  leave?(): void;
};

declare function loadLibrary(): Promise<{
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
  ccall(name: string, result: string, types: string[], values: unknown[]): string;
}>;
