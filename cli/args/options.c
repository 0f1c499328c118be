/* Every command and option, with its help. */
#include "args/options.h"

#include "explain/explain.h"
#include "run/build_dir.h"
#include "solve/solve.h"

const command all_commands[] = {
    {.name = "solve",
     .operand = "[GRID]",
     .summary = "print the least starting health",
     .groups = FOR_SOLVE | FOR_RULES | FOR_READING | FOR_ALL,
     .run = run_solve,
     .details =
         "Prints a line per grid: the number, or `impossible`, with the reason on stderr.\n"
         "If a search runs out of effort, it prints the bounds that it proved, as in 12..15.\n",
     .examples = "dungeon '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --route\n"
                 "dungeon level.csv --wall -9999 --cap 100 --json\n"
                 "dungeon keep.txt --legend '@=start >=goal M=-8 !=10' --route\n"
                 "dungeon energy.npy --scale 100 --from 300,20 --to 0,400\n"},
    {.name = "table",
     .operand = "[GRID]",
     .summary = "print every cell's need",
     .groups = FOR_TABLE | FOR_RULES | FOR_READING | FOR_ALL,
     .run = run_table,
     .details =
         "A cell's need is the least health on entering it that reaches the goal, or nan if none\n"
         "does. It writes CSV on stdout, or a .csv or .npy file.\n",
     .examples = "dungeon table '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n"
                 "dungeon table energy.npy -o needs.npy\n"},
    {.name = "show",
     .operand = "[GRID]",
     .summary = "draw the grid with its route",
     .groups = FOR_SHOW | FOR_RULES | FOR_READING | FOR_ALL,
     .run = run_show,
     .details =
         "It draws on the terminal, or into an .svg or .png file with a chart of the health along\n"
         "the way. A level that fails shows why: what he can reach, or where he dies.\n"
         "With -o FILE.level it saves the level, with its legend and rules, as a level file.\n",
     .examples = "dungeon show '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n"
                 "dungeon show level.csv --needs\n"
                 "dungeon show energy.npy -o route.png\n"},
    {.name = "explain",
     .operand = "[GRID]",
     .summary = "work it out step by step",
     .groups = FOR_EXPLAIN | FOR_RULES | FOR_READING | FOR_ALL,
     .run = run_explain,
     .details = "It goes from the goal backwards, then walks the best route. The forward method\n"
                "shows why starting from the start fails, and --walk sets your own route beside\n"
                "the best. With --directions 4 or 8 it tells the best route in stages.\n",
     .examples = "dungeon explain '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n"
                 "dungeon explain --method forward '[[1,-3,3],[0,-2,0],[-3,-3,-3]]'\n"
                 "dungeon explain '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --walk DDRR --health 7\n"},
    {.name = "verify",
     .operand = "FILE...",
     .summary = "check that every level in some files or folders can be beaten",
     .groups = FOR_VERIFY | FOR_RULES | FOR_READING | FOR_ALL,
     .run = run_verify,
     .details = "It prints a line per level, with the least health, the least cap, and whether\n"
                "the player can waste keys and be stuck: a soft lock. A folder is searched with\n"
                "its subfolders. The exit status is 2 if a level is unreadable, else 1 if one\n"
                "is unbeatable, else 3 if one is not proved.\n",
     .examples = "dungeon verify levels/\n"
                 "dungeon verify levels/ --health 30 --strict --csv > report.csv\n"
                 "dungeon verify maps/ --match '*.txt' --legend game.legend\n"},
    {.name = "gen",
     .operand = "ROWSxCOLS",
     .summary = "make a seeded grid",
     .groups = FOR_GEN | FOR_ALL,
     .run = run_gen,
     .details =
         "One seed gives the same cells everywhere. It writes CSV on stdout, or a .json, .csv\n"
         "or .npy file.\n",
     .examples = "dungeon gen 4x6 --min -9 --max 9 --seed 7\n"
                 "dungeon gen 12000x12000 --max 300 -o big.npy\n"
                 "dungeon gen 8x8 --count 20 --need 30..40 --walls 0.1 --min -20 --max 10\n"},
    {.name = "check",
     .operand = "FILE...",
     .summary = "find the smallest grid that breaks a solution",
     .groups = FOR_CHECK | FOR_ALL,
     .run = run_check,
     .details = "The code runs with your rights: this is not a sandbox.\n"
                "Several files, or a folder, give a line per solution. With --input, a file is\n"
                "a program that reads stdin and prints the answer; `check -- COMMAND...` tests\n"
                "any such program. Otherwise it holds a function such as calculateMinimumHP.\n"
                "It may be a note or a notebook, in one of:\n",
     .examples = "dungeon check solution.py\n"
                 "dungeon check Solution.java --grid '[[0,-3],[-1,2]]'\n"
                 "dungeon check homework/ --csv > marks.csv\n"
                 "dungeon check magic.cpp --input cases --limits amr11a\n"
                 "dungeon check --input judge -- ./a.out\n",
     .list = language_name},
    {.name = "tests",
     .operand = "FOLDER",
     .summary = "write a test set for a judge",
     .groups = FOR_TESTS | FOR_ALL,
     .run = run_tests,
     .details = "It writes NAME.in and NAME.ans in FOLDER/sample and FOLDER/secret, as in a\n"
                "Kattis problem package. They are chosen to fail the known wrong solutions.\n",
     .examples = "dungeon tests data --input judge\n"
                 "dungeon tests data --input cases --limits sides=2..50,cells=-9..9,zero-ends\n"},
    {0},
};

/* The help lists these, then one for each of the library's settings, and then the last ones. */
static const option first_options[] = {
    {.name = "route", .groups = FOR_SOLVE, .help = "add a line of moves, such as RRDD"},
    {.name = "output",
     .letter = 'o',
     .value = "FILE",
     .groups = FOR_TABLE | FOR_SHOW | FOR_GEN,
     .help = "write to FILE, in the form that its ending names"},
    {.name = "method",
     .value = "NAME",
     .groups = FOR_SOLVE | FOR_TABLE,
     .help = "how to solve",
     .choices = dg_method_name},
    {.name = "method",
     .value = "NAME",
     .groups = FOR_EXPLAIN,
     .help = "what to explain",
     .choices = dg_lesson_name},
    {.name = "walk",
     .value = "MOVES",
     .groups = FOR_SHOW | FOR_EXPLAIN,
     .help = "follow your own route, such as DDRR"},
    {.name = "strict", .groups = FOR_VERIFY, .help = "fail on a soft lock too"},
    {.name = "steps",
     .value = "N",
     .groups = FOR_EXPLAIN,
     .help = "show up to N steps, the first and the last"},
    {.name = "needs", .groups = FOR_SHOW, .help = "show each cell's need instead of its value"},
    {.name = "no-answer", .groups = FOR_SHOW, .help = "leave out the answer, for a handout"},
    {.name = "title",
     .value = "TEXT",
     .groups = FOR_SHOW,
     .help = "the picture's caption (default: the file's name)"},
    {.name = "json",
     .groups = FOR_SOLVE | FOR_EXPLAIN | FOR_VERIFY | FOR_CHECK,
     .help = "print JSON, an object per line"},
    {.name = "stats", .groups = FOR_SOLVE, .help = "also say how many cells were read"},
    {.name = "threads",
     .value = "N",
     .groups = FOR_SOLVE | FOR_TABLE | FOR_SHOW | FOR_VERIFY,
     .help = "use at most N threads (default: all usable CPUs)"},
    {.name = "min", .value = "A", .groups = FOR_GEN, .help = "the least cell (default -1000)"},
    {.name = "max", .value = "B", .groups = FOR_GEN, .help = "the greatest cell (default 1000)"},
    {.name = "count",
     .value = "N",
     .groups = FOR_GEN,
     .help = "write N grids; in a .npy file, as a stack"},
    {.name = "need",
     .value = "A..B",
     .groups = FOR_GEN,
     .help = "keep only grids whose answer is from A to B"},
    {.name = "walls",
     .value = "SHARE",
     .groups = FOR_GEN,
     .help = "make about this share of cells walls, as 0.1 or 10%"},
    {.name = "seed",
     .value = "S",
     .groups = FOR_GEN | FOR_CHECK | FOR_TESTS,
     .help = "the seed of the random cells (default 1)"},
    {.name = "timeout",
     .value = "SECONDS",
     .groups = FOR_CHECK,
     .help = "the time for one grid (default 5)"},
    {.name = "input",
     .value = "FORM",
     .groups = FOR_CHECK | FOR_TESTS,
     .help = "how a program gets its grids",
     .choices = dg_input_form_name},
    {.name = "limits",
     .value = "SPEC",
     .groups = FOR_CHECK | FOR_TESTS,
     .help = "leetcode (default), amr11a, gfg, or sides=A..B,cells=A..B,zero-ends"},
    {.name = "grid",
     .value = "GRID",
     .groups = FOR_CHECK,
     .help = "try only this grid, or those in this file"},
    {.name = "all",
     .groups = FOR_CHECK,
     .help = "check every solution in a file, not only the judge's"},
    {.name = "function",
     .value = "NAME",
     .groups = FOR_CHECK,
     .help = "check this function, not the judge's"},
    {.name = "match",
     .value = "GLOB",
     .groups = FOR_VERIFY | FOR_CHECK,
     .help = "in a folder, take only such files, as in '*.py'; may be repeated"},
    {.name = "csv", .groups = FOR_VERIFY | FOR_CHECK, .help = "print CSV, with a header"},
};

static const option last_options[] = {
    {.name = "no-header", .groups = FOR_READING, .help = "never skip that row", .is_setting = true},
    {.name = "no-index",
     .groups = FOR_READING,
     .help = "never skip that column",
     .is_setting = true},
    {.name = "grid",
     .value = "N",
     .groups = FOR_READING,
     .help = "take only the input's Nth grid, counted from 1"},
    {.name = "spool-limit",
     .value = "MIB",
     .groups = FOR_READING,
     .help = "the most to take from a pipe or unpack (default 8192)"},
    {.name = "quiet",
     .letter = 'q',
     .groups = FOR_READING,
     .help = "print no notes and no progress"},
    {.name = "help", .letter = 'h', .groups = FOR_ALL, .help = "print help"},
    {.name = "version", .groups = FOR_ALL, .help = "print the version and the kernel in use"},
};

static unsigned groups_of(dg_setting_id id) {
    switch (id) {
    case DG_SET_NAME:
        return FOR_SHOW | FOR_VERIFY;
    case DG_SET_HEALTH:
        return FOR_SHOW | FOR_EXPLAIN | FOR_VERIFY;
    case DG_SET_FLOOR:
    case DG_SET_CAP:
    case DG_SET_FROM:
    case DG_SET_TO:
        return FOR_RULES | FOR_GEN;
    default:
        return dg_all_settings[id].is_for_reading ? FOR_READING : FOR_RULES;
    }
}

option all_options[DG_COUNT(first_options) + DG_SETTING_COUNT + DG_COUNT(last_options) + 1];

void list_options(void) {
    option *next = all_options + DG_COUNT(first_options);
    memcpy(all_options, first_options, sizeof first_options);
    for (dg_setting_id id = 0; id < DG_SETTING_COUNT; id++) {
        const dg_setting *s = &dg_all_settings[id];
        *next++ = (option){.name = s->name,
                           .value = s->value,
                           .groups = groups_of(id),
                           .help = s->may_repeat ? phrase("%s; may be repeated", s->help) : s->help,
                           .choices = s->choices,
                           .is_setting = true};
    }
    memcpy(next, last_options, sizeof last_options);
}
