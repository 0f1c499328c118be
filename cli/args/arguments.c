/* Parses the command line. Not with getopt, since a grid may begin with a minus sign, and since
 * abbreviated options would break whenever a new one is added. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "args/options.h"

enum { LONGEST_WORD = 32 };

/* Letters to add, drop, change or swap to turn one word into the other. */
static size_t distance(dg_text a, dg_text b) {
    size_t d[LONGEST_WORD + 1][LONGEST_WORD + 1];
    const size_t m = dg_length(a), n = dg_length(b);
    if (m > LONGEST_WORD || n > LONGEST_WORD)
        return LONGEST_WORD;
    for (size_t i = 0; i <= m; i++) {
        for (size_t j = 0; j <= n; j++) {
            d[i][j] = i + j;
            if (i && j)
                d[i][j] = DG_MIN(DG_MIN(d[i - 1][j], d[i][j - 1]) + 1,
                                 d[i - 1][j - 1] + ((a.at[i - 1] | 32) != (b.at[j - 1] | 32)));
            if (i > 1 && j > 1 && a.at[i - 1] == b.at[j - 2] && a.at[i - 2] == b.at[j - 1])
                d[i][j] = DG_MIN(d[i][j], d[i - 2][j - 2] + 1);
        }
    }
    return d[m][n];
}

typedef struct guess {
    dg_text word, best;
    size_t distance;
} guess;

static guess start_guess(dg_text word) {
    return (guess){word, {NULL, NULL}, dg_length(word) > 4 ? 3 : 2};
}

static void consider(guess *g, dg_text name) {
    const bool begins = dg_length(g->word) >= 3 && dg_length(g->word) < dg_length(name) &&
                        !memcmp(name.at, g->word.at, dg_length(g->word));
    const size_t d = begins ? 1 : distance(g->word, name);
    if (d < g->distance)
        g->distance = d, g->best = name;
}

const char *similar_command(const char *word) {
    guess g = start_guess(dg_text_of(word));
    for (const command *c = all_commands; c->name; c++)
        consider(&g, dg_text_of(c->name));
    return g.best.at;
}

static bool is_named(const option *o, dg_text name, bool is_long) {
    if (!is_long)
        return dg_length(name) == 1 && o->letter == *name.at;
    return strlen(o->name) == dg_length(name) && !memcmp(o->name, name.at, dg_length(name));
}

/* One of the command's own if there is one, else any of that name, else NULL. */
static const option *find_option(const command *c, dg_text name, bool is_long) {
    const option *found = NULL;
    for (const option *o = all_options; o < all_options + OPTION_COUNT; o++)
        if (is_named(o, name, is_long) && (!found || (o->groups & c->groups)))
            found = o;
    return found;
}

static bool refuse_option(const command *c, dg_text word, dg_text name, const option *found) {
    guess g = start_guess(name);
    for (const command *other = all_commands; found && other->name; other++)
        if (other->groups & found->groups)
            return complain("%s has no option --%s; it belongs to `dungeon %s`", c->name,
                            found->name, other->name);
    for (const option *o = all_options; o < all_options + OPTION_COUNT; o++)
        if (o->groups & c->groups)
            consider(&g, dg_text_of(o->name));
    if (g.best.at)
        return complain("unknown option %s; did you mean --%s?", dg_quoted(word).text, g.best.at);
    return complain("unknown option %s; `dungeon %s --help` lists them", dg_quoted(word).text,
                    c->name);
}

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && !dg_starts_like_number(dg_text_of(word));
}

/* Takes an option and its value from words[*at] on. */
static bool take_option(arguments *parsed, char **words, int *at) {
    const char *word = words[*at], *equals = strchr(word, '=');
    const bool is_long = word[1] == '-';
    const dg_text name = {word + 1 + is_long, equals ? equals : word + strlen(word)};
    const option *o = find_option(parsed->command, name, is_long);
    if (!o || !(o->groups & parsed->command->groups))
        return refuse_option(parsed->command, (dg_text){word, name.end}, name, o);
    if (!o->value && equals)
        return complain("--%s takes no value", o->name);
    const char *next = words[*at + 1];
    if (o->value && !equals && (!next || !strncmp(next, "--", 2)))
        return complain("--%s needs a value: --%s %s", o->name, o->name, o->value);
    const char **value = &parsed->values[o - all_options];
    *value = !o->value ? "" : equals ? equals + 1 : words[++*at];
    parsed->given[parsed->given_count].id = (option_id)(o - all_options);
    parsed->given[parsed->given_count++].value = *value;
    return true;
}

static const command *command_named(const char *word) {
    for (const command *c = all_commands; word && c->name; c++)
        if (!strcmp(word, c->name))
            return c;
    return NULL;
}

static bool take_operand(arguments *parsed, const char *word) {
    const char *first = parsed->operand;
    parsed->operand = first ? first : word;
    parsed->operands[parsed->operand_count++] = word;
    if (!first || (parsed->command->groups & (FOR_CHECK | FOR_VERIFY)))
        return true;
    if (!parsed->command_was_named && similar_command(first))
        return complain("unknown command `%s`; did you mean `%s`?",
                        dg_quoted(dg_text_of(first)).text, similar_command(first));
    return complain(
        "%s takes one %s, but got `%s` and `%s`; put quotes around a grid with spaces in it",
        parsed->command->name, parsed->command->groups & FOR_READING ? "GRID" : "operand",
        dg_quoted(dg_text_of(first)).text, dg_quoted(dg_text_of(word)).text);
}

/* The command is the first word that is neither an option nor an option's value. */
static int find_command(int argc, char **argv) {
    int at = 1;
    for (; at < argc && is_option(argv[at]) && strcmp(argv[at], "--") != 0; at++) {
        const bool is_long = argv[at][1] == '-';
        const option *o = find_option(all_commands, dg_text_of(argv[at] + 1 + is_long), is_long);
        at += o && o->value;
    }
    return at < argc && command_named(argv[at]) ? at : 0;
}

bool parse_arguments(int argc, char **argv, arguments *parsed) {
    const int named = find_command(argc, argv);
    *parsed = (arguments){.command = named ? command_named(argv[named]) : all_commands,
                          .command_was_named = named != 0};
    if (argc > 1 && !strcmp(argv[1], "help")) {
        const command *topic = command_named(argv[2]);
        *parsed = (arguments){.command = topic ? topic : all_commands,
                              .command_was_named = topic != NULL,
                              .values[OPT_HELP] = ""};
        return true;
    }
    bool options_ended = false;
    parsed->given = keep_memory((size_t)argc * sizeof *parsed->given);
    parsed->operands = keep_memory((size_t)argc * sizeof *parsed->operands);
    for (int at = 1; at < argc; at++) {
        if (at == named)
            continue;
        if (!options_ended && !strcmp(argv[at], "--")) {
            options_ended = true;
            if (parsed->command->groups & FOR_CHECK) {
                parsed->after_dashes = argv + at + 1;
                break;
            }
        } else if (options_ended || !is_option(argv[at]) ? !take_operand(parsed, argv[at])
                                                         : !take_option(parsed, argv, &at)) {
            return false;
        }
    }
    return true;
}

bool get_integer(const arguments *parsed, option_id id, int64_t least, int64_t most,
                 int64_t *value) {
    const char *text = parsed->values[id];
    if (!text)
        return true;
    char *end;
    errno = 0;
    const long long number = strtoll(text, &end, 10);
    if (errno || end == text || *end || number < least || number > most)
        return complain("--%s is `%s`, but must be a whole number from %" PRId64 " to %" PRId64,
                        all_options[id].name, dg_quoted(dg_text_of(text)).text, least, most);
    *value = number;
    return true;
}

bool get_choice(const arguments *parsed, option_id id, size_t *index) {
    if (!parsed->values[id])
        return true;
    const option *o = &all_options[id];
    const dg_text word = dg_text_of(parsed->values[id]);
    guess g = start_guess(word);
    for (size_t i = 0; o->choices(i); i++) {
        const dg_text choice = dg_text_of(o->choices(i));
        if (!distance(word, choice)) {
            *index = i;
            return true;
        }
        if (dg_length(choice) > 1)
            consider(&g, choice);
    }
    return complain("--%s is `%s`, but must be one of: %s%s%s%s", o->name, dg_quoted(word).text,
                    dg_join(o->choices, " ").text, g.best.at ? "; did you mean " : "",
                    g.best.at ? dg_quoted(g.best).text : "", g.best.at ? "?" : "");
}

bool get_globs(const arguments *parsed, name_list *globs) {
    for (size_t i = 0; i < parsed->given_count; i++) {
        if (parsed->given[i].id != OPT_MATCH)
            continue;
        const char *glob = parsed->given[i].value;
        if (!*glob)
            return complain("--match is empty, but must be a glob such as '*.py'");
        append_name(globs, glob);
    }
    return true;
}
