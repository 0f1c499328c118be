/* The commands and their options, as two tables. The parser and the help are drawn from them. */
#pragma once

#include "io/io.h"
#include "read/read.h"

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
    bool is_setting;   /* of a level, so that dg_set takes it */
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

typedef struct arguments {
    const command *command;
    bool command_was_named;
    const char *values[OPTION_COUNT]; /* NULL if not given; "" for a switch */
    struct { /* every option in order, so also the earlier values of one that was repeated */
        option_id id;
        const char *value;
    } * given;
    size_t given_count;
    const char *operand;   /* the first, or NULL */
    const char **operands; /* only `check` and `verify` take more than one */
    size_t operand_count;
    char **after_dashes; /* for `check`: the words after --, or NULL */
} arguments;

/* Each function that returns false here has told the user why. */
bool parse_arguments(int argc, char **argv, arguments *parsed);

/* These leave the result alone if the option was not given. */
bool get_integer(const arguments *parsed, option_id id, int64_t least, int64_t most,
                 int64_t *value);
bool get_choice(const arguments *parsed, option_id id, size_t *index);
bool get_globs(const arguments *parsed, name_list *globs); /* of each --match */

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
