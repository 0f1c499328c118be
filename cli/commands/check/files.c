/* The language of a file, the solutions in it, and which of them to check. */
#include "commands/check/entry.h"

enum { MOST_GUESSED = 1 << 18 }; /* bytes; a longer text with no known ending is data */

#define OTHER_LANGUAGES \
    ".cs .kt .kts .ts .swift .scala .rb .php .dart .ex .erl .rkt .hs .lua .jl .pl .r"
#define AS_PROGRAM \
    "it reads stdin; say in which form with --input, which `dungeon check --help` explains"
#define BY_COMMAND "`dungeon check -- COMMAND...` tests a program in any language"

static bool is_markdown(const entry *file) {
    return dg_has_ending(file->name, ".md .markdown") ||
           (!language_of_file(file->name) && !dg_has_ending(file->name, ".ipynb") &&
            strstr(file->text, "```"));
}

static bool reads_stdin(const char *code) {
    return dg_contains_any(dg_text_of(code),
                           "scanf stdin system.in input( getchar readline fmt.scan") ||
           mentions(dg_text_of(code), "cin");
}

/* A notebook's text becomes its code. NULL after setting the trouble. */
static const language *language_of(entry *file) {
    const language *l = language_of_file(file->name), *cpp = language_of_file(".cpp");
    if (l)
        return l->dialect == AS_C && guess_language(file->text) == cpp ? cpp : l;
    if (dg_has_ending(file->name, OTHER_LANGUAGES)) {
        file->trouble =
            phrase("its language is none of %s; " BY_COMMAND, dg_join(language_name, ", ").text);
    } else if (!dg_has_ending(file->name, ".ipynb")) {
        if (strlen(file->text) < MOST_GUESSED && (l = guess_language(file->text)))
            append_name(&file->notes, phrase("it was taken as %s, by its content", l->name));
        else
            file->trouble = "cannot tell the language; if this is code, give its name an ending "
                            "such as .py, or see `dungeon check --help`";
    } else if ((file->text = code_of_notebook(file->text))) {
        append_name(&file->notes,
                    "its code cells were taken as one file, through which lines count");
        l = guess_language(file->text);
        return l ? l : language_of_file(".py");
    } else {
        file->trouble = "this is not a whole notebook of Jupyter's format 4; save it again";
    }
    return l;
}

/* After a slip such as a missing brace the outline is no guide, but the compiler will be. A file
 * that only imports the function, or calls it on some object, is another file's test. */
static bool may_define(const entry *file, const char *function_name, dialect d) {
    const char *code = strip_code(file->text, d);
    const dg_text name = find_words(code, function_name);
    if (d == AS_PYTHON)
        return dg_length(find_words(code, phrase("def %s", function_name))) ||
               dg_length(find_words(code, phrase("%s =", function_name)));
    return dg_length(name) && !dg_has_ending(file->name, ".h .hpp") &&
           (d == AS_JAVASCRIPT || name.at == code || name.at[-1] != '.');
}

/* The file as a program, if the name is NULL. */
static solution *whole_file(const entry *file, const language *l, const char *name) {
    solution *s = keep_memory(sizeof *s);
    *s = (solution){.language = l,
                    .text = file->text,
                    .name = name,
                    .order = l == language_of_file(".c") ? "grs" : "g"};
    return s;
}

static const char *list_solutions(const solution *first, const solution *but) {
    const char *list = "";
    for (const solution *s = first; s; s = s->next)
        if (s != but)
            list = phrase("%s%s%s on line %zu", list, *list ? ", " : "", shown(s->title).text,
                          s->line);
    return list;
}

static const char *why_no_solution(const entry *file, const language *l) {
    if (!l)
        return "none of its blocks of code has a solution, beyond a stub, in a language that is "
               "known here";
    if (reads_stdin(file->text))
        return "there is no function calculateMinimumHP, but " AS_PROGRAM;
    return "there is no function calculateMinimumHP or minPoints, nor another that takes a grid "
           "and returns a number; if it solves a grid that is written in it, move that work into "
           "calculateMinimumHP(grid), or read the grid from stdin and give --input";
}

/* As in a notebook, where a later try follows an earlier one. */
static bool share_one_name(const solution *list) {
    for (const solution *s = list->next; s; s = s->next)
        if (strcmp(s->name, list->name) != 0)
            return false;
    return true;
}

/* For a file that lacks the name which was sought. */
static void go_by_shape(entry *file, const language *l, const settings *how) {
    const solution *fitting = find_solutions(file->text, l, how->function, HAS_SHAPE);
    if (how->function) {
        file->trouble = phrase("there is no function %s that takes the grid, alone or with its two "
                               "sizes%s%s",
                               shown(how->function).text, fitting ? "; there is " : "",
                               list_solutions(fitting, NULL));
    } else if (!fitting) {
        file->trouble = why_no_solution(file, l);
    } else if (!share_one_name(fitting) && !how->all) {
        file->trouble = phrase("there is no function calculateMinimumHP, and several could stand "
                               "for it: %s; choose with --function NAME, or take --all",
                               list_solutions(fitting, NULL));
    } else {
        file->solution = fitting;
        append_name(&file->notes, phrase("there is no function calculateMinimumHP, so it took %s",
                                         list_solutions(fitting, NULL)));
        if (l && reads_stdin(file->text))
            append_name(&file->notes, "to check the whole program: " AS_PROGRAM);
    }
}

static claim claim_of(const entry *file, const language *l, bool is_named) {
    const solution *s = file->solution;
    if (!l)
        return s ? NOTE_WITH_CODE : file->claim;
    if (!s)
        return OTHER_CODE;
    while (s->is_stub && s->next)
        s = s->next;
    if (!s->name)
        return reads_stdin(file->text) ? SOLUTION : OTHER_CODE;
    return s->is_stub ? STUB : !is_named ? SHAPED : s->line ? SOLUTION : BROKEN;
}

void look_for_solutions(entry *file, const settings *how) {
    const language *l = is_markdown(file) ? NULL : language_of(file);
    if (file->trouble)
        return;
    if (!l || !how->as_program || !reads_stdin(file->text)) /* a folder may have both kinds */
        file->solution = find_solutions(file->text, l, how->function, HAS_NAME);
    if (!file->solution && l) {
        const char *usual = l->dialect == AS_RUST ? "calculate_minimum_hp" : "calculateMinimumHP";
        /* In JavaScript alone, a sound function may be one that the outline does not show. */
        const char *name = !how->function                ? usual
                           : l->dialect == AS_JAVASCRIPT ? how->function
                                                         : NULL;
        if (how->as_program)
            file->solution = whole_file(file, l, NULL);
        else if (name && may_define(file, name, l->dialect))
            file->solution = whole_file(file, l, name);
    }
    const bool is_named = file->solution;
    if (!is_named)
        go_by_shape(file, l, how);
    if (how->all && !how->function && file->solution && file->solution->line) {
        const solution *helpers = find_solutions(file->text, l, NULL, IS_HELPER);
        file->solution = find_solutions(file->text, l, NULL, HAS_NAME | HAS_SHAPE);
        if (helpers)
            append_name(&file->notes, phrase("--all left out what another function calls: %s",
                                             list_solutions(helpers, NULL)));
    }
    file->claim = claim_of(file, l, is_named);
}

void add_entry(entries *list, entry e) {
    list->at = keep_room(list->at, list->count, &list->capacity, sizeof e);
    e.number = list->count;
    list->at[list->count++] = e;
}

void add_file(entries *list, entry file, const settings *how) {
    const solution *const first = file.trouble ? NULL : file.solution, *chosen = first;
    file.is_one_of_several = how->all && first && first->next;
    for (const solution *s = first; s; s = s->next) {
        chosen = s->rank >= chosen->rank ? s : chosen;
        file.solution = s;
        if (file.is_one_of_several)
            add_entry(list, file);
    }
    if (file.is_one_of_several)
        return;
    file.solution = chosen;
    if (first && first->next)
        append_name(&file.notes,
                    phrase("checked %s on line %zu; --all also checks %s",
                           shown(chosen->title).text, chosen->line, list_solutions(first, chosen)));
    add_entry(list, file);
}
