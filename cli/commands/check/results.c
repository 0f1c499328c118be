/* One solution's result: in full, or as a row of text, JSON or CSV. */
#include <inttypes.h>

#include "commands/check/entry.h"

/* All of them, and where the grid is saved, in one text. */
static const char *notes_of(const subject *s) {
    const char *notes = "";
    for (size_t i = 0; i < s->notes.count; i++)
        notes = phrase("%s; %s", notes, s->notes.at[i]);
    if (s->saved_grid)
        notes = phrase("%s; the grid is saved in %s", notes, shown(s->saved_grid).text);
    return notes + strspn(notes, "; ");
}

/* Why it could not be checked, with the first error that was logged. */
static const char *cause_of(const subject *s) {
    const dg_words error = first_error(s);
    return *error.text ? phrase("%s: %s", s->trouble, error.text) : s->trouble;
}

static void print_in_full(const subject *s, const finding *f, FILE *out) {
    for (size_t i = 0; i < s->notes.count; i++)
        remark(s->name, "note: %s", s->notes.at[i]);
    if (s->trouble) {
        print_log(stderr, captured(&s->process.logged), s, 40);
        remark(s->name, "%s", s->trouble);
        return;
    }
    dg_tell_headline(f, out);
    fputc('\n', out);
    dg_tell_details(f, out);
    if (f->shown.verdict == SLOW)
        fputs("--timeout allows longer.\n", out);
    if (s->saved_grid)
        fprintf(out, "The grid is saved in %s; --grid tries it again.\n",
                shown(s->saved_grid).text);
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
    if (!s->trouble && (f->mistake || f->memory))
        fprintf(out, f->mistake ? " (%s)" : " (memory: %s)", f->mistake ? f->mistake : f->memory);
    fprintf(out, "%s%s\n", *notes_of(s) ? "; " : "", notes_of(s));
}

static void print_json(const entry *e, const subject *s, const finding *f, FILE *out) {
    dg_json json = {.out = out};
    dg_json_open(&json, NULL, '{');
    dg_put_finding(&json, s->trouble ? &(finding){.shown.verdict = UNCHECKED} : f);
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

void print_csv_header(FILE *out) {
    fputs("file,solution_line,verdict,grid,expected,got,cause,mistake,memory,notes,student\n", out);
}

static void print_csv(const entry *e, const subject *s, const finding *f, FILE *out) {
    const trial *t = s->trouble ? &(trial){.verdict = UNCHECKED} : &f->shown;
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

void print_entry(const entry *e, const subject *s, const finding *f, const settings *how,
                 FILE *out) {
    if (how->style == IN_FULL)
        print_in_full(s, f, out);
    else if (how->style == AS_LINE)
        print_line(e, s, f, out);
    else
        (how->style == AS_JSON_ROW ? print_json : print_csv)(e, s, f, out);
    if (s->trouble && how->style != IN_FULL && how->is_alone)
        print_in_full(s, f, out);
}
