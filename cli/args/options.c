/* Every command and option, with its help. */
#include "args/options.h"

#include "explain/explain.h"
#include "read/read.h"
#include "run/build_dir.h"
#include "solve/solve.h"

const command all_commands[] = {
    {"solve", "[GRID]", "print the least starting health",
     FOR_SOLVE | FOR_RULES | FOR_READING | FOR_ALL, run_solve,
     "Prints a line per grid: the number, or `impossible`, with the reason on stderr.\n"
     "If a search runs out of effort, it prints the bounds that it proved, as in 12..15.\n",
     "dungeon '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --route\n"
     "dungeon level.csv --wall -9999 --cap 100 --json\n"
     "dungeon keep.txt --legend '@=start >=goal M=-8 !=10' --directions 4 --route\n"
     "dungeon energy.npy --scale 100 --from 300,20 --to 0,400\n"},
    {"table", "[GRID]", "print every cell's need", FOR_TABLE | FOR_RULES | FOR_READING | FOR_ALL,
     run_table,
     "A cell's need is the least health on entering it that reaches the goal, or nan if none\n"
     "does. It writes CSV on stdout, or a .csv or .npy file.\n",
     "dungeon table '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n"
     "dungeon table energy.npy -o needs.npy\n"},
    {"show", "[GRID]", "draw the grid with its route", FOR_SHOW | FOR_RULES | FOR_READING | FOR_ALL,
     run_show,
     "It draws on the terminal, or into an .svg or .png file with a chart of the health along\n"
     "the way. A level that fails shows why: what he can reach, or where he dies.\n",
     "dungeon show '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n"
     "dungeon show level.csv --needs\n"
     "dungeon show energy.npy -o route.png\n"},
    {"explain", "[GRID]", "work it out step by step",
     FOR_EXPLAIN | FOR_RULES | FOR_READING | FOR_ALL, run_explain,
     "It goes from the goal backwards, then walks the best route. The forward method shows why\n"
     "starting from the start fails, and --walk sets your own route beside the best. With\n"
     "--directions 4 or 8 it tells the best route in stages.\n",
     "dungeon explain '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n"
     "dungeon explain --method forward '[[1,-3,3],[0,-2,0],[-3,-3,-3]]'\n"
     "dungeon explain '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --walk DDRR --health 7\n"},
    {"verify", "FILE...", "check that every level in some files or folders can be beaten",
     FOR_VERIFY | FOR_RULES | FOR_READING | FOR_ALL, run_verify,
     "It prints a line per level, with the least health, the least cap, and whether the player "
     "can\n"
     "waste keys and be stuck: a soft lock. A folder is searched with its subfolders. The exit "
     "status\n"
     "is 2 if a level is unreadable, else 1 if one is unbeatable, else 3 if one is not proved.\n",
     "dungeon verify levels/\n"
     "dungeon verify levels/ --health 30 --strict --csv > report.csv\n"
     "dungeon verify maps/ --match '*.txt' --legend game.legend --directions 4\n"},
    {"gen", "ROWSxCOLS", "make a seeded grid", FOR_GEN | FOR_ALL, run_gen,
     "One seed gives the same cells everywhere. It writes CSV on stdout, or a .json, .csv\n"
     "or .npy file.\n",
     "dungeon gen 4x6 --min -9 --max 9 --seed 7\n"
     "dungeon gen 12000x12000 --max 300 -o big.npy\n"
     "dungeon gen 8x8 --count 20 --need 30..40 --walls 0.1 --min -20 --max 10\n"},
    {"check", "FILE...", "find the smallest grid that breaks a solution", FOR_CHECK | FOR_ALL,
     run_check,
     "The code runs with your rights: this is not a sandbox.\n"
     "Several files, or a folder, give a line per solution. With --input, a file is a program "
     "that\n"
     "reads stdin and prints the answer; `check -- COMMAND...` tests any such program. Otherwise\n"
     "it holds a function such as calculateMinimumHP. It may be a note or a notebook, in one of:\n",
     "dungeon check solution.py\n"
     "dungeon check Solution.java --grid '[[0,-3],[-1,2]]'\n"
     "dungeon check homework/ --csv > marks.csv\n"
     "dungeon check magic.cpp --input cases --limits amr11a\n"
     "dungeon check --input judge -- ./a.out\n",
     language_name},
    {"tests", "FOLDER", "write a test set for a judge", FOR_TESTS | FOR_ALL, run_tests,
     "It writes NAME.in and NAME.ans in FOLDER/sample and FOLDER/secret, as in a Kattis problem\n"
     "package. The tests are chosen to fail the known wrong solutions.\n",
     "dungeon tests data --input judge\n"
     "dungeon tests data --input cases --limits sides=2..50,cells=-9..9,zero-ends\n"},
    {0},
};

const option all_options[OPTION_COUNT] = {
    [OPT_ROUTE] = {"route", 0, NULL, FOR_SOLVE, "add a line of moves, such as RRDD"},
    [OPT_OUTPUT] = {"output", 'o', "FILE", FOR_TABLE | FOR_SHOW | FOR_GEN,
                    "write to FILE, in the form that its ending names"},
    [OPT_METHOD] = {"method", 0, "NAME", FOR_SOLVE | FOR_TABLE, "how to solve", dg_method_name},
    [OPT_LESSON] = {"method", 0, "NAME", FOR_EXPLAIN, "what to explain", dg_lesson_name},
    [OPT_WALK] = {"walk", 0, "MOVES", FOR_SHOW | FOR_EXPLAIN,
                  "follow your own route, such as DDRR"},
    [OPT_HEALTH] = {"health", 0, "N", FOR_SHOW | FOR_EXPLAIN, "start with N health"},
    [OPT_PLAYER_HEALTH] = {"health", 0, "N", FOR_VERIFY,
                           "what the player starts with (default: the cap)"},
    [OPT_STRICT] = {"strict", 0, NULL, FOR_VERIFY, "fail on a soft lock too"},
    [OPT_STEPS] = {"steps", 0, "N", FOR_EXPLAIN, "show up to N steps, the first and the last"},
    [OPT_NEEDS] = {"needs", 0, NULL, FOR_SHOW, "show each cell's need instead of its value"},
    [OPT_NO_ANSWER] = {"no-answer", 0, NULL, FOR_SHOW, "leave out the answer, for a handout"},
    [OPT_TITLE] = {"title", 0, "TEXT", FOR_SHOW,
                   "the picture's caption (default: the file's name)"},
    [OPT_JSON] = {"json", 0, NULL, FOR_SOLVE | FOR_EXPLAIN | FOR_VERIFY | FOR_CHECK,
                  "print JSON, an object per line"},
    [OPT_STATS] = {"stats", 0, NULL, FOR_SOLVE, "also say how many cells were read"},
    [OPT_THREADS] = {"threads", 0, "N", FOR_SOLVE | FOR_TABLE | FOR_SHOW | FOR_VERIFY,
                     "use at most N threads (default: all usable CPUs)"},
    [OPT_MIN] = {"min", 0, "A", FOR_GEN, "the least cell (default -1000)"},
    [OPT_MAX] = {"max", 0, "B", FOR_GEN, "the greatest cell (default 1000)"},
    [OPT_COUNT] = {"count", 0, "N", FOR_GEN, "write N grids; in a .npy file, as a stack"},
    [OPT_NEED] = {"need", 0, "A..B", FOR_GEN, "keep only grids whose answer is from A to B"},
    [OPT_WALLS] = {"walls", 0, "SHARE", FOR_GEN,
                   "make about this share of cells walls, as 0.1 or 10%"},
    [OPT_SEED] = {"seed", 0, "S", FOR_GEN | FOR_CHECK | FOR_TESTS,
                  "the seed of the random cells (default 1)"},
    [OPT_TIMEOUT] = {"timeout", 0, "SECONDS", FOR_CHECK, "the time for one grid (default 5)"},
    [OPT_INPUT] = {"input", 0, "FORM", FOR_CHECK | FOR_TESTS, "how a program gets its grids",
                   dg_input_form_name},
    [OPT_LIMITS] = {"limits", 0, "SPEC", FOR_CHECK | FOR_TESTS,
                    "leetcode (default), amr11a, gfg, or sides=A..B,cells=A..B,zero-ends"},
    [OPT_OWN_GRID] = {"grid", 0, "GRID", FOR_CHECK, "try only this grid, or those in this file"},
    [OPT_ALL] = {"all", 0, NULL, FOR_CHECK, "check every solution in a file, not only the judge's"},
    [OPT_FUNCTION] = {"function", 0, "NAME", FOR_CHECK, "check this function, not the judge's"},
    [OPT_MATCH] = {"match", 0, "GLOB", FOR_VERIFY | FOR_CHECK,
                   "in a folder, take only such files, as in '*.py'; may be repeated"},
    [OPT_CSV] = {"csv", 0, NULL, FOR_VERIFY | FOR_CHECK, "print CSV, with a header"},
    [OPT_WALL] = {"wall", 0, "VALUE", FOR_RULES,
                  "such cells are walls, as X and nan are; may be repeated"},
    [OPT_FLOOR] = {"floor", 0, "N", FOR_RULES | FOR_GEN, "health is never below N (default 1)"},
    [OPT_CAP] = {"cap", 0, "N", FOR_RULES | FOR_GEN,
                 "health is never above N; gains beyond it are lost"},
    [OPT_DIRECTIONS] = {"directions", 0, "N", FOR_RULES,
                        "move towards the goal (default), any way, or diagonally too",
                        dg_directions_name},
    [OPT_REPEAT] = {"repeat", 0, "WHAT", FOR_RULES,
                    "what acts again when he comes back (default none)", dg_repeat_name},
    [OPT_STEP] = {"step", 0, "N", FOR_RULES, "each move costs N health (default 0)"},
    [OPT_EFFORT] = {"effort", 0, "N", FOR_RULES,
                    "search at most N states (default " DG_QUOTE(DG_DEFAULT_EFFORT) ")"},
    [OPT_FROM] = {"from", 0, "ROW,COL", FOR_RULES | FOR_GEN,
                  "the start, counted from 0 (default 0,0); may be repeated"},
    [OPT_TO] = {"to", 0, "ROW,COL", FOR_RULES | FOR_GEN,
                "the goal (default: the last cell); may be repeated"},
    [OPT_FORMAT] = {"format", 0, "NAME", FOR_READING, "the input's form", dg_format_name},
    [OPT_LEGEND] = {"legend", 0, "TEXT|FILE", FOR_READING,
                    "what a map's symbols are, as in '@=start >=goal M=-8'; may be repeated"},
    [OPT_SCALE] = {"scale", 0, "K", FOR_READING, "multiply cells by K and round down"},
    [OPT_HEADER] = {"header", 0, NULL, FOR_READING, "skip a table's first row"},
    [OPT_NO_HEADER] = {"no-header", 0, NULL, FOR_READING, "never skip it"},
    [OPT_INDEX] = {"index", 0, NULL, FOR_READING, "skip a table's first column"},
    [OPT_NO_INDEX] = {"no-index", 0, NULL, FOR_READING, "never skip it"},
    [OPT_DECIMAL] = {"decimal", 0, "MARK", FOR_READING, "what begins a fraction in a table",
                     dg_decimal_name},
    [OPT_GRID] = {"grid", 0, "N", FOR_READING, "take only the input's Nth grid, counted from 1"},
    [OPT_SPOOL_LIMIT] = {"spool-limit", 0, "MIB", FOR_READING,
                         "the most to take from a pipe or unpack (default 8192)"},
    [OPT_QUIET] = {"quiet", 'q', NULL, FOR_READING, "print no notes and no progress"},
    [OPT_HELP] = {"help", 'h', NULL, FOR_ALL, "print help"},
    [OPT_VERSION] = {"version", 0, NULL, FOR_ALL, "print the version and the kernel in use"},
};
