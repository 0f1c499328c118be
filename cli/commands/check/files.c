/* From files and folders to the solutions in them. */
#include <errno.h>

#include "commands/check/entry.h"
#include "read/read.h"

enum { MOST_SOURCE = 1 << 22 };

static void add(entries *list, entry e) {
    if (list->count == list->capacity) {
        entry *more = keep_memory((list->capacity = 2 * list->capacity + 16) * sizeof e);
        list->at = list->count ? memcpy(more, list->at, list->count * sizeof e) : more;
    }
    list->at[list->count++] = e;
}

/* As UTF-8 with plain line ends and spaces, as code that was copied from a page may not be. */
static const char *tidy(dg_text text) {
    char *copy = keep_memory(2 * dg_length(text) + 2), *end = copy;
    while (text.at < text.end) {
        const uint32_t c = dg_take_char(&text);
        if (c != '\r' || dg_peek_char(text) != '\n')
            end += dg_encode_char(c == '\r' ? '\n' : c, end);
        if (c == 0xa0 || c == 0x3000)
            *(end -= c == 0xa0 ? 2 : 3) = ' ', end++;
    }
    *end++ = '\n';
    *end = '\0';
    return copy;
}

/* NULL after setting the entry's trouble. */
static const char *read_source(entry *e) {
    static char bytes[MOST_SOURCE];
    FILE *file = fopen(e->name, "rb");
    dg_spool room = {0};
    dg_text text = {bytes, bytes + (file ? fread(bytes, 1, MOST_SOURCE, file) : 0)};
    if (!file || ferror(file))
        e->trouble = phrase("cannot read: %s", strerror(errno));
    else if (dg_length(text) == MOST_SOURCE || dg_decode_text(&text, &room, NULL) != DUNGEON_OK)
        e->trouble = phrase("this is not source code: it must be text of less than %d MiB",
                            MOST_SOURCE >> 20);
    const char *copy = e->trouble ? NULL : tidy(text);
    if (file)
        fclose(file);
    dg_spool_free(&room);
    return copy;
}

static bool has_ending(const char *path, const char *endings) {
    return strrchr(path, '.') && dg_is_any(dg_text_of(strrchr(path, '.')), endings);
}

static bool reads_stdin(const char *code) {
    return dg_contains_any(dg_text_of(code),
                           "scanf cin stdin system.in input( getchar readline fmt.scan");
}

static const char *why_no_solution(const char *path, const char *code) {
    const dg_text text = dg_text_of(code);
    if (has_ending(path, ".md .markdown"))
        return "none of its blocks of code defines calculateMinimumHP, in a language that is known "
               "here";
    if (!reads_stdin(code))
        return "there is no function calculateMinimumHP or minPoints";
    return phrase("there is no function calculateMinimumHP, but it reads stdin; say in which form "
                  "with --input: %s%s",
                  dg_join(dg_input_form_name, ", ").text,
                  dg_contains_any(dg_text_of(path), "amr11a") || dg_contains_any(text, "amr11a")
                      ? "; AMR11A takes --input cases --limits amr11a"
                      : "");
}

/* After a slip such as a missing brace the outline is no guide, but the compiler will be. A file
 * that only calls the function on some object is another file's test. */
static bool may_define_it(const char *text, dialect d) {
    const char *code = strip_code(text, d);
    const dg_text name =
        find_words(code, d == AS_RUST ? "calculate_minimum_hp" : "calculateMinimumHP");
    return dg_length(name) && (d == AS_JAVASCRIPT || name.at == code || name.at[-1] != '.');
}

/* Sets the entry's trouble if there are none. */
static solution *solutions_in(entry *e, const char *code, const settings *how) {
    solution *found = NULL;
    const language *l = language_of_file(e->name);
    if (l && l->dialect == AS_C &&
        guess_language(code) == language_of_file(".cpp")) /* C++ in a .c or .h */
        l = language_of_file(".cpp");
    if (!l && (how->as_program || !has_ending(e->name, ".md .markdown"))) {
        e->trouble = phrase("cannot tell the language: the name must end in one of %s%s; for any "
                            "other, use `dungeon check -- COMMAND...`",
                            dg_join(language_endings, " ").text, how->as_program ? "" : " .md");
        return NULL;
    }
    if (!how->as_program || !reads_stdin(code)) /* a folder may have both kinds */
        l ? find_solutions(code, l, &found) : find_solutions_in_note(code, &found);

    if (!found && l && (how->as_program || may_define_it(code, l->dialect))) {
        const char *usual = l->dialect == AS_RUST ? "calculate_minimum_hp" : "calculateMinimumHP";
        found = keep_memory(sizeof *found);
        *found = (solution){l, code, .name = how->as_program ? NULL : usual,
                            .order = l == language_of_file(".c") ? "grs" : "g"};
    }
    e->trouble = found ? NULL : why_no_solution(e->name, code);
    return found;
}

static const char *name_others(const solution *found, const solution *chosen) {
    const char *others = "";
    for (const solution *s = found; s; s = s->next)
        if (s != chosen)
            others = phrase("%s%s%s on line %zu", others, *others ? ", " : "", shown(s->title).text,
                            s->line);
    return phrase("checked %s on line %zu; --all also checks %s", shown(chosen->title).text,
                  chosen->line, others);
}

static void add_file(entries *list, const char *path, bool is_named, const settings *how) {
    entry e = {path};
    const char *code = read_source(&e);
    const solution *found = code ? solutions_in(&e, code, how) : NULL, *chosen = found;
    if (!found && (is_named ||
                   !(has_ending(path, ".h .hpp") || dg_contains_any(dg_text_of(path), "readme."))))
        add(list, e);
    for (e.solution = found; e.solution; e.solution = e.solution->next) {
        e.is_one_of_several = found->next;
        chosen = e.solution->rank >= chosen->rank ? e.solution : chosen;
        if (how->all)
            add(list, e);
    }
    if (found && !how->all)
        add(list, (entry){path, .solution = chosen,
                          .note = found->next ? name_others(found, chosen) : NULL});
}

static bool is_build_folder(const char *path) {
    return is_word(dg_text_of(file_name_of(path)), "node_modules __MACOSX __pycache__ venv");
}

static void add_folder(entries *list, const char *path, const settings *how) {
    file_list files = {0};
    list_files(path, &(file_filter){.globs = how->globs, .skips_folder = is_build_folder}, &files);
    for (size_t i = 0; i < files.count; i++) {
        const char *inner = files.at[i].path;
        if (files.at[i].failure)
            add(list, (entry){.name = inner, .trouble = why_unreadable(&files.at[i])});
        else if (language_of_file(inner) || has_ending(inner, ".md .markdown"))
            add_file(list, inner, false, how);
        else
            remark(inner, "note: skipped, as it is in no language that is known here");
    }
}

bool add_entries(entries *list, const char *path, const settings *how) {
    const bool is_folder = file_kind_of(path, true) == FOLDER;
    is_folder ? add_folder(list, path, how) : add_file(list, path, true, how);
    return is_folder;
}
