/* Every command and option, with its help. */
#include "args/options.h"

#include "explain/explain.h"
#include "run/build_dir.h"
#include "solve/solve.h"

const command all_commands[] = {
    {.name = "solve",
     .operand = "[GRID]",
     .summary = "print the least starting health",
     .options = "route method json stats threads",
     .reads_levels = true,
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
     .options = "output method threads",
     .reads_levels = true,
     .run = run_table,
     .details =
         "A cell's need is the least health on entering it that reaches the goal, or nan if none\n"
         "does. It writes CSV on stdout, or a .csv or .npy file.\n",
     .examples = "dungeon table '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n"
                 "dungeon table energy.npy -o needs.npy\n"},
    {.name = "show",
     .operand = "[GRID]",
     .summary = "draw the grid with its route",
     .options = "output walk needs no-answer title threads name health",
     .reads_levels = true,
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
     .options = "method walk steps json health",
     .reads_levels = true,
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
     .options = "strict json threads match csv name health",
     .reads_levels = true,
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
     .options = "output min max count need walls seed from to floor cap",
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
     .options = "json seed timeout input limits grid all function match csv",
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
     .options = "seed input limits",
     .run = run_tests,
     .details = "It writes NAME.in and NAME.ans in FOLDER/sample and FOLDER/secret, as in a\n"
                "Kattis problem package. They are chosen to fail the known wrong solutions.\n",
     .examples = "dungeon tests data --input judge\n"
                 "dungeon tests data --input cases --limits sides=2..50,cells=-9..9,zero-ends\n"},
    {0},
};

/* All but the library's settings. Of two with one name, the first that applies counts. */
static const option own_options[] = {
    {.name = "route", .help = "add a line of moves, such as RRDD"},
    {.name = "output",
     .letter = 'o',
     .value = "FILE",
     .help = "write to FILE, in the form that its ending names"},
    {.name = "method",
     .value = "NAME",
     .help = "what to explain",
     .choices = dg_lesson_name,
     .only_for = "explain"},
    {.name = "method", .value = "NAME", .help = "how to solve", .choices = dg_method_name},
    {.name = "walk", .value = "MOVES", .help = "follow your own route, such as DDRR"},
    {.name = "strict", .help = "fail on a soft lock too"},
    {.name = "steps", .value = "N", .help = "show up to N steps, the first and the last"},
    {.name = "needs", .help = "show each cell's need instead of its value"},
    {.name = "no-answer", .help = "leave out the answer, for a handout"},
    {.name = "title", .value = "TEXT", .help = "the picture's caption (default: the file's name)"},
    {.name = "json", .help = "print JSON, an object per line"},
    {.name = "stats", .help = "also say how many cells were read"},
    {.name = "threads", .value = "N", .help = "use at most N threads (default: all usable CPUs)"},
    {.name = "min", .value = "A", .help = "the least cell (default -1000)"},
    {.name = "max", .value = "B", .help = "the greatest cell (default 1000)"},
    {.name = "count", .value = "N", .help = "write N grids; in a .npy file, as a stack"},
    {.name = "need", .value = "A..B", .help = "keep only grids whose answer is from A to B"},
    {.name = "walls",
     .value = "SHARE",
     .help = "make about this share of cells walls, as 0.1 or 10%"},
    {.name = "seed", .value = "S", .help = "the seed of the random cells (default 1)"},
    {.name = "timeout", .value = "SECONDS", .help = "the time for one grid (default 5)"},
    {.name = "input",
     .value = "FORM",
     .help = "how a program gets its grids",
     .choices = dg_input_form_name},
    {.name = "limits",
     .value = "SPEC",
     .help = "leetcode (default), amr11a, gfg, or sides=A..B,cells=A..B,zero-ends"},
    {.name = "grid",
     .value = "GRID",
     .help = "try only this grid, or those in this file",
     .only_for = "check"},
    {.name = "all", .help = "check every solution in a file, not only the judge's"},
    {.name = "function", .value = "NAME", .help = "check this function, not the judge's"},
    {.name = "match",
     .value = "GLOB",
     .help = "in a folder, take only such files, as in '*.py'; may be repeated"},
    {.name = "csv", .help = "print CSV, with a header"},
    {.name = "no-header", .help = "never skip that row", .is_setting = true},
    {.name = "no-index", .help = "never skip that column", .is_setting = true},
    {.name = "grid", .value = "N", .help = "take only the input's Nth grid, counted from 1"},
    {.name = "spool-limit",
     .value = "MIB",
     .help = "the most to take from a pipe or unpack (default 8192)"},
    {.name = "quiet", .letter = 'q', .help = "print no notes and no progress"},
    {.name = "help", .letter = 'h', .help = "print help"},
    {.name = "version", .help = "print the version and the kernel in use"},
};

/* A level's name and the player's health matter only to the commands that list them. */
static dg_sentences setting_names(bool is_for_reading) {
    dg_sentences names = {""};
    for (dg_setting_id id = 0; id < DG_SETTING_COUNT; id++)
        if (dg_all_settings[id].is_for_reading == is_for_reading && id != DG_SET_NAME &&
            id != DG_SET_HEALTH)
            dg_append(&names, " %s", dg_all_settings[id].name);
    return names;
}

static option option_named(const command *c, dg_text name) {
    for (const option *o = own_options; o < own_options + DG_COUNT(own_options); o++)
        if (dg_is_same_text(name, dg_text_of(o->name)) &&
            (!o->only_for || !strcmp(o->only_for, c->name)))
            return *o;
    const dg_setting *s = &dg_all_settings[dg_find_setting(name)];
    return (option){.name = s->name,
                    .value = s->value,
                    .help = s->may_repeat ? phrase("%s; may be repeated", s->help) : s->help,
                    .choices = s->choices,
                    .is_setting = true};
}

const option *list_options(const command *c, unsigned sections) {
    dg_sentences names = {""};
    if (sections & OWN_OPTIONS)
        dg_append(&names, "%s", c->options);
    if (sections & RULE_OPTIONS && c->reads_levels)
        dg_append(&names, "%s", setting_names(false).text);
    if (sections & READING_OPTIONS && c->reads_levels)
        dg_append(&names, "%s no-header no-index grid spool-limit quiet", setting_names(true).text);
    if (sections & COMMON_OPTIONS)
        dg_append(&names, " help version");
    option *list = keep_memory((DG_COUNT(own_options) + DG_SETTING_COUNT + 1) * sizeof *list);
    dg_text rest = dg_text_of(names.text), name;
    for (option *next = list; dg_length(name = dg_take_word(&rest, "")); next++)
        *next = option_named(c, name);
    return list;
}
