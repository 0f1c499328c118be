/* The commands and their options, as two tables. The parser and the help are drawn from them. */
#pragma once

#include "io/io.h"

typedef struct option {
    const char *name;  /* without its dashes */
    char letter;       /* or 0 */
    const char *value; /* what its value is called; NULL for a switch */
    const char *help;
    dg_names *choices;    /* NULL, or all its values */
    const char *only_for; /* NULL, or a command in which the name has this meaning of its own */
    bool is_setting;      /* it is passed on to dg_set */
} option;

struct arguments;

typedef struct command {
    const char *name, *operand, *summary;
    const char *options; /* the names of its own, with spaces between */
    bool reads_levels;   /* it then also takes the options for rules and for reading */
    int (*run)(const struct arguments *arguments);
    const char *details, *examples; /* a line each */
    dg_names *list;                 /* NULL, or names that end the details */
} command;

extern const command all_commands[]; /* up to one with no name; the first is the default */

#define EACH_COMMAND(c) for (const command *(c) = all_commands; (c)->name; (c)++)

/* The sections of a command's options. */
enum {
    OWN_OPTIONS = 1,
    RULE_OPTIONS = 2,
    READING_OPTIONS = 4,
    COMMON_OPTIONS = 8,
    ALL_OPTIONS = 15
};

/* Those in some sections, up to one with no name. */
const option *list_options(const command *c, unsigned sections);

#define EACH_OPTION(o, c, sections) \
    for (const option *(o) = list_options(c, sections); (o)->name; (o)++)

typedef struct arguments {
    const command *command;
    const option *options; /* all that it takes */
    bool command_was_named;
    name_list names, values; /* of the options, in the order in which they were given */
    const char *operand;     /* the first, or NULL */
    name_list operands;      /* only `check` and `verify` take more than one */
    char **after_dashes;     /* for `check`: the words after --, or NULL */
} arguments;

arguments parse_arguments(int argc, char **argv);

/* An option's last value, by a name such as "output". It is "" for a switch, and NULL if the option
 * was not given. */
const char *given(const arguments *parsed, const char *name);
name_list all_given(const arguments *parsed, const char *name);

/* The same, checked, or `otherwise` if it was not given. A choice is an index into its choices. */
int64_t get_integer(const arguments *parsed, const char *name, int64_t least, int64_t most,
                    int64_t otherwise);
size_t get_choice(const arguments *parsed, const char *name, size_t otherwise);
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
