/* Every command and option, with its help. */
#include "options.h"

const command all_commands[] = {
    {"solve", "[GRID]", "print the least starting health",
     FOR_SOLVE | FOR_RULES | FOR_READING | FOR_ALL, run_solve,
     "Prints a line per grid: the number, or `impossible`, with the reason on stderr.\n",
     "dungeon '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --route\n"
     "dungeon level.csv --wall -9999 --cap 100 --json\n"
     "dungeon heights.npy --scale -1 --from 300,20 --to 0,400\n"},
    {"table", "[GRID]", "print every cell's need", FOR_TABLE | FOR_RULES | FOR_READING | FOR_ALL,
     run_table,
     "A cell's need is the least health on entering it that reaches the goal, or nan if none\n"
     "does. It writes CSV on stdout, or a .csv or .npy file.\n",
     "dungeon table '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n"
     "dungeon table heights.npy -o needs.npy\n"},
    {"gen", "ROWSxCOLS", "make a seeded grid", FOR_GEN | FOR_ALL, run_gen,
     "One seed gives the same cells everywhere. It writes CSV on stdout, or a .json, .csv\n"
     "or .npy file.\n",
     "dungeon gen 4x6 --min -9 --max 9 --seed 7\n"
     "dungeon gen 12000x12000 --max 300 -o big.npy\n"},
    {0},
};

const option all_options[OPTION_COUNT] = {
    [OPT_ROUTE] = {"route", 0, NULL, FOR_SOLVE, "add a line of moves, such as RRDD"},
    [OPT_OUTPUT] = {"output", 'o', "FILE", FOR_TABLE | FOR_SHOW | FOR_GEN,
                    "write to FILE, in the form that its ending names"},
    [OPT_METHOD] = {"method", 0, "NAME", FOR_SOLVE | FOR_TABLE, "how to solve",
                    "auto sweep brute table queue row"},
    [OPT_JSON] = {"json", 0, NULL, FOR_SOLVE | FOR_EXPLAIN | FOR_CHECK,
                  "print JSON, an object per line"},
    [OPT_STATS] = {"stats", 0, NULL, FOR_SOLVE, "also say how many cells were read"},
    [OPT_THREADS] = {"threads", 0, "N", FOR_SOLVE | FOR_TABLE | FOR_SHOW,
                     "use at most N threads (default: all usable CPUs)"},
    [OPT_MIN] = {"min", 0, "A", FOR_GEN, "the least cell (default -1000)"},
    [OPT_MAX] = {"max", 0, "B", FOR_GEN, "the greatest cell (default 1000)"},
    [OPT_SEED] = {"seed", 0, "S", FOR_GEN | FOR_CHECK, "the seed of the random cells (default 1)"},
    [OPT_WALL] = {"wall", 0, "VALUE", FOR_RULES,
                  "cells of this value are walls, as X, null and nan are"},
    [OPT_FLOOR] = {"floor", 0, "N", FOR_RULES, "health is never below N (default 1)"},
    [OPT_CAP] = {"cap", 0, "N", FOR_RULES, "health is never above N; gains beyond it are lost"},
    [OPT_FROM] = {"from", 0, "ROW,COL", FOR_RULES, "the start, counted from 0 (default 0,0)"},
    [OPT_TO] = {"to", 0, "ROW,COL", FOR_RULES, "the goal (default: the last cell)"},
    [OPT_FORMAT] = {"format", 0, "NAME", FOR_READING, "the input's form",
                    "auto literal table judge npy esri"},
    [OPT_SCALE] = {"scale", 0, "K", FOR_READING, "multiply cells by K and round down"},
    [OPT_HEADER] = {"header", 0, NULL, FOR_READING, "skip a table's first row"},
    [OPT_NO_HEADER] = {"no-header", 0, NULL, FOR_READING, "never skip it"},
    [OPT_INDEX] = {"index", 0, NULL, FOR_READING, "skip a table's first column"},
    [OPT_NO_INDEX] = {"no-index", 0, NULL, FOR_READING, "never skip it"},
    [OPT_DECIMAL] = {"decimal", 0, "MARK", FOR_READING, "what begins a fraction in a table",
                     "point comma"},
    [OPT_GRID] = {"grid", 0, "N", FOR_READING, "take only the input's Nth grid, counted from 1"},
    [OPT_SPOOL_LIMIT] = {"spool-limit", 0, "MIB", FOR_READING,
                         "the most to take from a pipe or unpack (default 8192)"},
    [OPT_QUIET] = {"quiet", 'q', NULL, FOR_READING, "print no notes and no progress"},
    [OPT_HELP] = {"help", 'h', NULL, FOR_ALL, "print help"},
    [OPT_VERSION] = {"version", 0, NULL, FOR_ALL, "print the version and the kernel in use"},
};
