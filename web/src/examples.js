// Grids to start from.
import { gridText, makeRows } from "./grids.js";

/** @param {number} side */
function hills(side) {
  /** @type {(row: number, col: number) => number} */
  const height = (row, col) =>
    Math.round(
      40 * Math.sin(row / 11 + 2 * Math.sin(col / 31)) * Math.cos(col / 14) +
        15 * Math.sin((row - col) / 23) -
        14,
    );
  return gridText(makeRows(side, side, height));
}

/** @type {Record<string, () => Record<string, string>>} Each is a state, as the address holds it. */
export const EXAMPLES = {
  "The classic": () => ({ grid: "[[-2,-3,3],\n [-5,-10,1],\n [10,30,-5]]" }),
  "Forwards fails": () => ({
    grid: "[[1,-3,3],\n [0,-2,0],\n [-3,-3,-3]]",
    mode: "steps",
    method: "forward",
  }),
  "Walls and a cap": () => ({
    grid: `[[0,12,-4,X,6,-9,3],
 [-6,X,25,-8,-15,X,-2],
 [4,-11,X,-20,9,-3,X],
 [-3,18,-7,5,X,-12,-6],
 [X,-9,-14,-2,-8,10,-7]]`,
    cap: "25",
  }),
  "A drawn dungeon": () => ({
    grid: `\
##############
#@......#..P.#
#.#####.#~~~~#
#..M.P#..~~~~#
#######.#M####
#P..M...#..D>#
##############`,
    legend: "@=start >=goal M=-3 D=-20 P=10 ~=-2:again",
    directions: "4",
    cap: "28",
  }),
  "Keys and doors": () => ({
    grid: `\
dungeon level 1
directions 4
cap 30
legend @=start >=goal:lock-gold
legend m=-6 M=-14:key-gold !=10
legend r=key-red R=door-red
map
###############
#@...#..!#...M#
#.##.#R###.####
#.#r.m...R....#
#.#####.###.#.#
#...m.!.#!..#>#
###############`,
  }),
  "Hills, 200 × 200": () => ({ grid: hills(200) }),
};
