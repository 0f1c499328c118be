// Moves and places.

/** @type {Record<string, {row: number, col: number, word: string, key: string}>} */
export const MOVES = {
  R: { row: 0, col: 1, word: "right", key: "ArrowRight" },
  D: { row: 1, col: 0, word: "down", key: "ArrowDown" },
  L: { row: 0, col: -1, word: "left", key: "ArrowLeft" },
  U: { row: -1, col: 0, word: "up", key: "ArrowUp" },
};

/** @param {string} key */
export const moveOfKey = (key) => Object.keys(MOVES).find((move) => MOVES[move].key === key);

/**
 * The two moves that go towards the goal: along a row, and along a column.
 * @param {Rules} rules
 */
export const movesOf = ({ from, to }) => [
  to.col < from.col ? "L" : "R",
  to.row < from.row ? "U" : "D",
];

/**
 * @param {Place} place
 * @param {string} move
 * @param {number} [count] -1 goes back.
 */
export const after = ({ row, col }, move, count = 1) => ({
  row: row + count * MOVES[move].row,
  col: col + count * MOVES[move].col,
});

/**
 * @param {Rules} rules
 * @param {Place} place
 */
export const isBetweenEnds = ({ from, to }, { row, col }) =>
  (row - from.row) * (row - to.row) <= 0 && (col - from.col) * (col - to.col) <= 0;

/**
 * @param {Place} start
 * @param {string} moves
 */
export function placesOf(start, moves) {
  const places = [start];
  for (const move of moves) places.push(after(places[places.length - 1], move));
  return places;
}

/** @param {Place} place */
export const nameOf = ({ row, col }) => `${row},${col}`;

/** @param {Value} need */
export const needText = (need) => (need === null ? "∞" : String(need));

/**
 * A whole route, for a scene.
 * @param {Walk | null} walk
 * @returns {Partial<Scene>}
 */
export function routeScene(walk) {
  if (!walk) return {};
  const { stops, tightest } = walk;
  const healths = [walk.start, ...stops.map((stop) => stop.health)];
  return {
    route: stops,
    tightest: tightest === null ? undefined : stops[tightest],
    chart: { healths, tightest: tightest === null ? null : tightest + 1 },
  };
}
