/* The commands and their options, as two tables. The parser and the help are drawn from them. */
#pragma once

#include "io/io.h"

/* Groups of options. A command takes some groups; an option may be in several. */
enum {
    FOR_SOLVE = 1 << 0,
    FOR_TABLE = 1 << 1,
    FOR_SHOW = 1 << 2,
    FOR_EXPLAIN = 1 << 3,
    FOR_GEN = 1 << 4,
    FOR_CHECK = 1 << 5,
    FOR_RULES = 1 << 6,
    FOR_READING = 1 << 7,
    FOR_ALL = 1 << 8,
    FOR_TESTS = 1 << 9,
    FOR_VERIFY = 1 << 10
};

typedef enum option_id {
    OPT_ROUTE,
    OPT_OUTPUT,
    OPT_METHOD,
    OPT_LESSON,
    OPT_WALK,
    OPT_STRICT,
    OPT_STEPS,
    OPT_NEEDS,
    OPT_NO_ANSWER,
    OPT_TITLE,
    OPT_JSON,
    OPT_STATS,
    OPT_THREADS,
    OPT_MIN,
    OPT_MAX,
    OPT_COUNT,
    OPT_NEED,
    OPT_WALLS,
    OPT_SEED,
    OPT_TIMEOUT,
    OPT_INPUT,
    OPT_LIMITS,
    OPT_OWN_GRID,
    OPT_ALL,
    OPT_FUNCTION,
    OPT_MATCH,
    OPT_CSV,
    OPT_FIRST_SETTING, /* here is one for each of the library's settings */
    OPT_NO_HEADER = OPT_FIRST_SETTING + (int)DG_SETTING_COUNT,
    OPT_NO_INDEX,
    OPT_LAST_SETTING = OPT_NO_INDEX, /* dg_set takes all from the first to here */
    OPT_GRID,
    OPT_SPOOL_LIMIT,
    OPT_QUIET,
    OPT_HELP,
    OPT_VERSION,
    OPTION_COUNT
} option_id;

#define OPT_SETTING(id) ((option_id)(OPT_FIRST_SETTING + (int)(id)))

typedef struct option {
    const char *name;  /* without its dashes */
    char letter;       /* or 0 */
    const char *value; /* what its value is called; NULL for a switch */
    unsigned groups;
    const char *help;
    dg_names *choices; /* NULL, or all its values */
} option;

struct arguments;

typedef struct command {
    const char *name, *operand, *summary;
    unsigned groups;
    int (*run)(const struct arguments *arguments);
    const char *details, *examples; /* a line each */
    dg_names *list;                 /* NULL, or names that end the details */
} command;

/* It is whole once list_settings has been called. */
extern option all_options[OPTION_COUNT];
void list_settings(void);

extern const command all_commands[]; /* up to one with no name; the first is the default */

#define EACH_COMMAND(c) for (const command *(c) = all_commands; (c)->name; (c)++)
#define EACH_OPTION(o, mask)                                                       \
    for (const option *(o) = all_options; (o) < all_options + OPTION_COUNT; (o)++) \
        if ((o)->groups & (mask))

typedef struct arguments {
    const command *command;
    bool command_was_named;
    const char *values[OPTION_COUNT];   /* the last; NULL if not given, and "" for a switch */
    name_list all_values[OPTION_COUNT]; /* in order, for an option that was repeated */
    const char *operand;                /* the first, or NULL */
    const char **operands;              /* only `check` and `verify` take more than one */
    size_t operand_count;
    char **after_dashes; /* for `check`: the words after --, or NULL */
} arguments;

arguments parse_arguments(int argc, char **argv);

/* An option's value, or `otherwise` if it was not given. A choice is an index into its choices. */
int64_t get_integer(const arguments *parsed, option_id id, int64_t least, int64_t most,
                    int64_t otherwise);
size_t get_choice(const arguments *parsed, option_id id, size_t otherwise);
name_list get_globs(const arguments *parsed); /* of each --match */

/* The command that a word is probably a mistyping of, or NULL. */
const char *similar_command(const char *word);

/* An option's help, with its choices. */
dg_words help_for(const option *o);

void print_short_help(void);
void print_help(const arguments *parsed);

int run_solve(const arguments *parsed);
int run_table(const arguments *parsed);
int run_show(const arguments *parsed);
int run_explain(const arguments *parsed);
int run_verify(const arguments *parsed);
int run_gen(const arguments *parsed);
int run_check(const arguments *parsed);
int run_tests(const arguments *parsed);
