/* Checks one solution, and prints the result: in full, or as a row of text, JSON or CSV. */
#include <errno.h>
#include <inttypes.h>

#include "commands/check/entry.h"

/* In a new folder, so that it overwrites nothing and is not found among the submissions. NULL, with
 * a note, if that fails. */
static const char *save_grid(subject *s, const trial *t, const char *temporary) {
    char *folder = phrase("%s/dungeon-grid-XXXXXX", temporary);
    const bool has_folder = make_unique_folder(folder);
    const char *path = phrase("%s/%zux%zu.json", folder, t->rows, t->cols);
    FILE *file = has_folder ? fopen(path, "wb") : NULL;
    if (file)
        dg_print_input(file, t, 1, DG_JSON_INPUT);
    const bool is_written = file && !ferror(file);
    if (file && !fclose(file) && is_written)
        return phrase("%s", shown(path).text);
    add_note(s, phrase("cannot save the grid in %s: %s; --json gives it in full",
                       shown(temporary).text, strerror(errno)));
    if (has_folder)
        remove_tree(folder);
    return NULL;
}

/* All of them in one text. */
static const char *notes_of(const subject *s) {
    const char *notes = "";
    for (size_t i = 0; i < s->notes.count; i++)
        notes = phrase("%s%s%s", notes, i ? "; " : "", s->notes.at[i]);
    return notes;
}

/* Why it could not be checked, with the first error that was logged. */
static const char *cause_of(const subject *s) {
    const dg_words error = first_error(s);
    return *error.text ? phrase("%s: %s", s->trouble, error.text) : s->trouble;
}

static void print_in_full(const subject *s, const finding *f, const char *saved_grid, FILE *out) {
    for (size_t i = 0; i < s->notes.count; i++)
        remark(s->name, "note: %s", s->notes.at[i]);
    if (s->trouble) {
        print_log(stderr, captured(s, LOG), s, 40);
        remark(s->name, "%s", s->trouble);
        return;
    }
    dg_tell_headline(f, out);
    fputc('\n', out);
    dg_tell_details(f, out);
    if (f->shown.verdict == SLOW)
        fputs("--timeout allows longer.\n", out);
    if (saved_grid)
        fprintf(out, "The grid is saved in %s; --grid tries it again.\n", saved_grid);
    fflush(out);
    if (f->shown.log.at && f->shown.verdict != SLOW)
        print_log(stderr, f->shown.log, s, 16);
}

static void print_line(const entry *e, const subject *s, const finding *f, FILE *out) {
    fputs(shown(e->name).text, out);
    if (e->is_one_of_several)
        fprintf(out, ":%zu", e->solution->line);
    fputs(": ", out);
    if (s->trouble)
        fprintf(out, "unchecked: %s", cause_of(s));
    else if (f->shown.verdict == PASSED)
        fputs("passed", out);
    else
        dg_tell_headline(f, out);
    if (f->mistake || f->memory)
        fprintf(out, f->mistake ? " (%s)" : " (memory: %s)", f->mistake ? f->mistake : f->memory);
    fprintf(out, "%s%s\n", *notes_of(s) ? "; " : "", notes_of(s));
}

static void print_json(const entry *e, const subject *s, const finding *f, FILE *out) {
    dg_json json = {.out = out};
    dg_json_open(&json, NULL, '{');
    dg_put_finding(&json, f);
    if (s->trouble)
        dg_json_string(&json, "cause", cause_of(s));
    dg_json_string(&json, "file", shown(e->name).text);
    if (e->student)
        dg_json_string(&json, "student", shown(e->student).text);
    if (e->solution && e->solution->line) {
        dg_json_string(&json, "solution", shown(e->solution->title).text);
        dg_json_count(&json, "solution_line", e->solution->line);
    }
    if (s->notes.count) {
        dg_json_open(&json, "notes", '[');
        for (size_t i = 0; i < s->notes.count; i++)
            dg_json_string(&json, NULL, s->notes.at[i]);
        dg_json_close(&json, ']');
    }
    dg_json_close(&json, '}');
}

static void put_text(const char *text, char after, FILE *out) {
    put_csv_text(text, out);
    fputc(after, out);
}

static void print_csv(const entry *e, const subject *s, const finding *f, FILE *out) {
    const trial *t = &f->shown;
    const char *cause = s->trouble ? cause_of(s) : NULL;
    put_text(shown(e->name).text, ',', out);
    fprintf(out, "%.0zu,%s,", e->solution ? e->solution->line : 0, dg_verdict_name(t->verdict));
    if (t->cells) {
        fputc('"', out);
        dg_tell_grid(t, out);
        fprintf(out, "\",%" PRId64, t->expected);
    }
    fputs(t->cells ? "," : ",,", out);
    if (t->has_number)
        fprintf(out, "%" PRId64 ",", t->got);
    else
        put_text(t->verdict == WRONG ? t->reply : NULL, ',', out);
    if (t->verdict == CRASHED)
        cause = phrase(t->line ? "%s, on line %zu" : "%s", t->reply, t->line);
    put_text(cause, ',', out);
    put_text(f->mistake, ',', out);
    put_text(f->memory, ',', out);
    put_text(notes_of(s), ',', out);
    put_text(e->student ? shown(e->student).text : NULL, '\n', out);
}

static void print_result(const entry *e, subject *s, const finding *f, const settings *how,
                         FILE *out) {
    const bool is_printed =
        cells_in(&f->shown) <= DG_MOST_INLINE_CELLS || how->style == AS_JSON_ROW;
    const char *saved =
        is_printed || how->own.count ? NULL : save_grid(s, &f->shown, how->temporary);
    if (saved && how->style != IN_FULL)
        add_note(s, phrase("the grid is saved in %s", saved));
    if (how->style == AS_LINE)
        print_line(e, s, f, out);
    else if (how->style != IN_FULL)
        (how->style == AS_JSON_ROW ? print_json : print_csv)(e, s, f, out);
    if (how->style == IN_FULL || (s->trouble && how->is_alone))
        print_in_full(s, f, saved, out);
}

verdict check_entry(const entry *e, const settings *how, FILE *out) {
    subject s = {.base = {.run = run_trials, .reset = stop_process, .timeout = how->timeout},
                 .words = e->command,
                 .form = how->form,
                 .name = e->name};
    const char *directory = phrase("%s/%zu", how->workspace, e->number);
    const bool is_built = !e->trouble && !e->command;
    DG_OWNED(dg_free_finding) finding f = {0};
    if (e->command || (is_built && !e->solution->name))
        s.base.grids_per_start = dg_grids_per_input(how->form);
    for (size_t i = 0; i < e->notes.count; i++)
        add_note(&s, e->notes.at[i]);
    if (e->trouble)
        give_up(&s, "%s", e->trouble);
    if (is_built)
        build_solution(&s, e->solution, directory);
    if (!s.trouble &&
        (how->own.count ? dg_check_grids(&s.base, how->own, &f)
                        : dg_check(&s.base, &how->limits, how->seed, &f)) != DUNGEON_OK)
        give_up(&s, "out of memory");
    stop_process(&s.base);
    if (is_built)
        remove_tree(directory);
    erase_progress();
    const finding *result = s.trouble ? &(finding){.shown.verdict = UNCHECKED} : &f;
    if (!pending_signal)
        print_result(e, &s, result, how, out);
    return result->shown.verdict;
}
