/* The docstrings of the functions that are written in C. */
#include "core.h"

#define RULES                                                                                      \
    "(grid, *, floor=1, cap=None, wall=None, start=None, goal=None, method='auto', threads=None, " \
    "scale=None, directions=None, repeat='none', step=0, effort=None, legend=None)\n--\n\n"

const char min_health_doc[] =
    "min_health" RULES
    "The least starting health that gets from `start` to `goal`, or None if none does.\n"
    "\n"
    "`grid` is nested lists, a `Grid`, or any two-dimensional buffer, which is not copied.\n"
    "None, NaN, inf, masked cells and cells equal to `wall` cannot be entered. Health stays\n"
    "within `floor`, which is 1, and `cap`. The ends default to the first and last cells, and\n"
    "`threads` to all CPUs. With a `scale`, each cell is multiplied by it and rounded down.\n"
    "A bad cell raises TypeError or ValueError, which names it. `method` picks one by name.\n"
    "\n"
    "A string is read as `parse` reads it. A list of strings, or a grid with a `legend`, is a "
    "map.\n"
    "\n"
    "With `directions` 8, or a map's 4, he may go any way, and there may be several starts and "
    "goals.\n"
    "`repeat` says what acts again when he comes back: \"none\", \"losses\" or \"all\".\n"
    "Each move costs `step`. If a search takes more than `effort` states, it raises `NotProved`,\n"
    "which has the bounds.\n"
    "\n"
    ">>> min_health([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]], wall=-3)\n"
    "8\n"
    ">>> min_health([[0, None], [None, 0]]) is None\n"
    "True\n"
    ">>> min_health([[0, -2, 9], [-1, None, None], [-9, 0, 0]], directions=4)\n"
    "4\n"
    ">>> min_health([\"S.M\", \"#.G\"], legend=\"M=-8 .=-1\")\n"
    "3\n";

const char solve_doc[] =
    "solve" RULES
    "The health with a route, or why there is none. The arguments are `min_health`'s.\n"
    "\n"
    ">>> solve([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])\n"
    "Solution(health=7, moves='RRDD', reason=None, least_cap=None)\n"
    ">>> solve([[0, 50, -40]], cap=10)\n"
    "Solution(health=None, moves=None, reason='cap_too_low', least_cap=41)\n";

const char needs_doc[] =
    "needs" RULES "The least health on entering each cell that reaches the goal.\n"
    "\n"
    "A numpy grid gives a masked array of int64, and any other gives lists, with None where\n"
    "the goal cannot be reached. The arguments are `min_health`'s. Under free movement there is\n"
    "no such table where cells are used up.\n"
    "\n"
    ">>> needs([[-2, None], [3, -4]])\n"
    "[[4, None], [2, 5]]\n";
