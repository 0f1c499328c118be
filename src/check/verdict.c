/* A finding in words, or as JSON. */
#include <inttypes.h>

#include "check/check.h"

enum { MOST_HISTORY = 4, MOST_PRINTED_LINES = 30 };

const char *dg_verdict_name(size_t i) {
    return (const char *[]){"passed", "wrong", "crashed", "slow", "unchecked", NULL}[i];
}

void dg_tell_grid(const trial *t, FILE *out) {
    if (cells_in(t) <= DG_MOST_INLINE_CELLS)
        dg_print_grid(out, t);
    else
        fprintf(out, "a %zux%zu grid", t->rows, t->cols);
}

void dg_tell_headline(const finding *f, FILE *out) {
    const trial *t = &f->shown;
    const dg_limits *limits = &f->limits;
    if (!t->cells) {
        fprintf(out,
                "passed: right on all %zu grids tried, from %zux%zu to %zux%zu. That is evidence, "
                "not proof.",
                f->tried, limits->least_side, limits->least_side, limits->most_side,
                limits->most_side);
        return;
    }
    fprintf(out, "%s on ", dg_verdict_name(t->verdict));
    if (t->verdict == PASSED && f->tried > 1)
        fprintf(out, "your %zu grids, and last on ", f->tried);
    dg_tell_grid(t, out);
    if (t->verdict == SLOW)
        fprintf(out, ": no answer within %g s, after %zu right", f->timeout, f->tried - 1);
    else if (t->verdict == CRASHED)
        fprintf(out, ": %s%s; expected %" PRId64, t->reply,
                t->line ? dg_words_of(", on line %zu", t->line).text : "", t->expected);
    else
        fprintf(out, ": got %s, expected %" PRId64, *t->reply ? t->reply : "nothing", t->expected);
}

static void tell_growth(const finding *f, FILE *out) {
    if (f->time_exponent > 1.25)
        fprintf(out,
                "Its time grows like the number of cells to the power %.1f. One step per cell is "
                "enough.\n",
                f->time_exponent);
    else if (f->time_exponent > 0)
        fputs("Its time grows about in proportion to the number of cells.\n", out);
    if (!f->memory)
        return;
    if (!strcmp(f->memory, "table"))
        fputs("It keeps a whole table. One row is enough: see `dungeon explain --method row`.\n",
              out);
    else if (!strcmp(f->memory, "row"))
        fputs("It keeps about one row, not a whole table.\n", out);
    else
        fputs("It keeps no table of its own, but overwrites the grid that it is given.\n", out);
}

static void tell_history(const finding *f, FILE *out) {
    if (!f->history.count) {
        fputs(
            "That did not happen again when it was given this grid alone: the answer depends on "
            "chance, on\ntime, on memory that was never set, or on state leaking between calls.\n",
            out);
        return;
    }
    const size_t earlier = f->history.count - 1;
    fputs("Alone it gets this grid right, so state is leaking from one grid to the next: look for "
          "a global,\na static or a memo that is not reset. It fails after ",
          out);
    if (earlier > MOST_HISTORY)
        fprintf(out, "%zu other grids", earlier);
    for (size_t i = 0; earlier <= MOST_HISTORY && i < earlier; i++) {
        fputs(i ? " and " : "", out);
        dg_tell_grid(&f->history.at[i], out);
    }
    fputs(".\n", out);
}

/* Gives the next line that it printed, made safe, or the count of those that are left out. */
static bool take_printed(dg_text *prints, size_t index, dg_words *line) {
    if (prints->at == prints->end)
        return false;
    if (index < MOST_PRINTED_LINES) {
        dg_make_printable(dg_take_line(prints), line->text, sizeof line->text);
    } else {
        *line = dg_words_of("...");
        prints->at = prints->end;
    }
    return true;
}

void dg_tell_details(const finding *f, FILE *out) {
    const trial *t = &f->shown;
    tell_growth(f, out);
    if (f->passes_alone)
        tell_history(f, out);
    dg_text prints = t->prints;
    dg_words line;
    for (size_t i = 0; take_printed(&prints, i, &line); i++)
        fprintf(out, "%s  | %s\n", i ? "" : "On this grid it printed:\n", line.text);
    if (*f->diagnosis)
        fprintf(out, "%s\n", f->diagnosis);
    if (t->verdict == WRONG && t->has_number && cells_in(t) <= DG_MOST_INLINE_CELLS &&
        !f->passes_alone) {
        fprintf(out, "See why: dungeon explain %s'", f->lesson);
        dg_print_grid(out, t);
        fputs("'\n", out);
    }
}

static void put_shown(dg_json *json, const trial *t) {
    dg_print_grid(dg_json_value(json, "grid"), t);
    dg_json_number(json, "expected", t->expected);
    if (t->verdict <= WRONG && t->has_number)
        fprintf(dg_json_value(json, "got"), "%" PRId64, t->got);
    else if (t->verdict != SLOW)
        dg_json_string(json, t->verdict == WRONG ? "got" : "cause", t->reply);
    if (t->verdict == CRASHED && t->line)
        dg_json_count(json, "line", t->line);
    if (!dg_length(t->prints))
        return;
    dg_text prints = t->prints;
    dg_words line;
    dg_json_open(json, "prints", '[');
    for (size_t i = 0; take_printed(&prints, i, &line); i++)
        dg_json_string(json, NULL, line.text);
    dg_json_close(json, ']');
}

void dg_put_finding(dg_json *json, const finding *f) {
    dg_json_string(json, "verdict", dg_verdict_name(f->shown.verdict));
    dg_json_count(json, "tried", f->tried);
    if (f->shown.cells)
        put_shown(json, &f->shown);
    if (f->mistake)
        dg_json_string(json, "mistake", f->mistake);
    if (f->history.count > 1) {
        dg_json_open(json, "after", '[');
        for (size_t i = 0; i + 1 < f->history.count; i++)
            dg_print_grid(dg_json_value(json, NULL), &f->history.at[i]);
        dg_json_close(json, ']');
    }
    const int tenths = (int)(f->time_exponent * 10 + 0.5); /* with a point, whatever the locale */
    if (tenths)
        fprintf(dg_json_value(json, "time_exponent"), "%d.%d", tenths / 10, tenths % 10);
    if (f->memory)
        dg_json_string(json, "memory", f->memory);
}
