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

/* The search for the name that a word is probably a mistyping of. Start it with only the word. */
typedef struct guess {
    dg_text word;
    const char *best; /* or NULL */
    size_t distance;
} guess;

static void consider(guess *g, const char *name) {
    const size_t length = dg_length(g->word), most_slips = length > 4 ? 2 : 1;
    const bool is_short_for = length >= 3 && !strncmp(name, g->word.at, length) && name[length];
    const size_t d = is_short_for ? 1 : distance(g->word, dg_text_of(name));
    if (d <= most_slips && (!g->best || d < g->distance)) {
        g->best = name;
        g->distance = d;
    }
}

const char *similar_command(const char *word) {
    guess g = {.word = dg_text_of(word)};
    EACH_COMMAND(c)
        consider(&g, c->name);
    return g.best;
}

static const command *command_named(const char *word) {
    EACH_COMMAND(c)
        if (word && !strcmp(word, c->name))
            return c;
    return NULL;
}

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && !dg_starts_like_number(dg_text_of(word));
}

/* The option in a list that a word such as --output or -o names, or NULL. */
static const option *find_option(const char *word, const option *list) {
    for (const option *o = list; o->name && word[1]; o++)
        if (word[1] == '-' ? !strcmp(word + 2, o->name) : word[1] == o->letter && !word[2])
            return o;
    return NULL;
}

static _Noreturn void refuse_option(const command *c, const char *word) {
    EACH_COMMAND(other) {
        const option *o = find_option(word, list_options(other, ALL_OPTIONS));
        if (o)
            die("%s has no option --%s; it belongs to `dungeon %s`", c->name, o->name, other->name);
    }
    guess g = {.word = dg_text_of(word + 1 + (word[1] == '-'))};
    EACH_OPTION(o, c, ALL_OPTIONS)
        consider(&g, o->name);
    if (g.best)
        die("unknown option %s; did you mean --%s?", quoted(word), g.best);
    die("unknown option %s; `dungeon %s --help` lists them", quoted(word), c->name);
}

/* Takes the option in words[0], and returns whether it took words[1] as its value. */
static bool take_option(arguments *parsed, char **words) {
    const char *equals = strchr(*words, '=');
    const char *name = phrase("%.*s", (int)strcspn(*words, "="), *words);
    const option *o = find_option(name, parsed->options);
    if (!o)
        refuse_option(parsed->command, name);
    if (!o->value && equals)
        die("--%s takes no value", o->name);
    const bool takes_next = o->value && !equals;
    if (takes_next && (!words[1] || !strncmp(words[1], "--", 2)))
        die("--%s needs a value: --%s %s", o->name, o->name, o->value);
    append_name(&parsed->names, o->name);
    append_name(&parsed->values, takes_next ? words[1] : equals ? equals + 1 : "");
    return takes_next;
}

static void take_operand(arguments *parsed, const char *word) {
    const char *first = parsed->operand;
    parsed->operand = first ? first : word;
    append_name(&parsed->operands, word);
    if (!first || strstr(parsed->command->operand, "..."))
        return;
    if (!parsed->command_was_named && similar_command(first))
        die("unknown command `%s`; did you mean `%s`?", quoted(first), similar_command(first));
    die("%s takes one %s, but got `%s` and `%s`; put quotes around a grid with spaces in it",
        parsed->command->name, parsed->command->reads_levels ? "GRID" : "operand", quoted(first),
        quoted(word));
}

/* Only the first word that is neither an option nor an option's value can name the command. */
static int find_first_operand(int argc, char **argv) {
    int at = 1;
    for (; at < argc && is_option(argv[at]) && strcmp(argv[at], "--") != 0; at++) {
        const option *o = NULL;
        EACH_COMMAND(c)
            o = o ? o : find_option(argv[at], list_options(c, ALL_OPTIONS));
        at += o && o->value;
    }
    return DG_MIN(at, argc);
}

arguments parse_arguments(int argc, char **argv) {
    const bool asks_for_help = argc > 1 && !strcmp(argv[1], "help");
    const int first = asks_for_help ? 2 : find_first_operand(argc, argv);
    const command *named = command_named(argv[first]);
    arguments parsed = {.command = named ? named : all_commands, .command_was_named = named};
    parsed.options = list_options(parsed.command, ALL_OPTIONS);
    if (asks_for_help) {
        take_option(&parsed, (char *[]){"--help", NULL});
        return parsed;
    }
    bool options_ended = false;
    for (int at = 1; at < argc && !parsed.after_dashes; at++) {
        if (named && at == first)
            continue;
        if (options_ended || !is_option(argv[at]))
            take_operand(&parsed, argv[at]);
        else if (strcmp(argv[at], "--") != 0)
            at += take_option(&parsed, argv + at);
        else if (parsed.command->run == run_check)
            parsed.after_dashes = argv + at + 1;
        else
            options_ended = true;
    }
    if (given(&parsed, "json") && given(&parsed, "csv") && !given(&parsed, "help"))
        die("--json and --csv contradict each other");
    return parsed;
}

const char *given(const arguments *parsed, const char *name) {
    for (size_t i = parsed->names.count; i-- > 0;)
        if (!strcmp(parsed->names.at[i], name))
            return parsed->values.at[i];
    return NULL;
}

name_list all_given(const arguments *parsed, const char *name) {
    name_list values = {0};
    for (size_t i = 0; i < parsed->names.count; i++)
        if (!strcmp(parsed->names.at[i], name))
            append_name(&values, parsed->values.at[i]);
    return values;
}

int64_t get_integer(const arguments *parsed, const char *name, int64_t least, int64_t most,
                    int64_t otherwise) {
    const char *text = given(parsed, name);
    if (!text)
        return otherwise;
    char *end;
    errno = 0;
    const long long number = strtoll(text, &end, 10);
    if (errno || end == text || *end || number < least || number > most)
        die("--%s is `%s`, but must be a whole number from %" PRId64 " to %" PRId64, name,
            quoted(text), least, most);
    return number;
}

size_t get_choice(const arguments *parsed, const char *name, size_t otherwise) {
    if (!given(parsed, name))
        return otherwise;
    const option *o = find_option(phrase("--%s", name), parsed->options);
    guess g = {.word = dg_text_of(given(parsed, name))};
    for (size_t i = 0; o->choices(i); i++) {
        if (dg_is_any(g.word, o->choices(i)))
            return i;
        consider(&g, o->choices(i));
    }
    die("--%s is `%s`, but must be one of: %s%s", o->name, quoted(g.word.at),
        dg_join(o->choices, " ").text, g.best ? phrase("; did you mean %s?", g.best) : "");
}

name_list get_globs(const arguments *parsed) {
    const name_list globs = all_given(parsed, "match");
    for (size_t i = 0; i < globs.count; i++)
        if (!*globs.at[i])
            die("--match is empty, but must be a glob such as '*.py'");
    return globs;
}
