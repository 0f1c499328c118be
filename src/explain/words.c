/* A lesson as the command prints it: the idea, a table of the steps, and what they come to. */
#include "explain/trace.h"

enum { MOST_TABLE_ROWS = 30 };

/* Line 0 is the titles. */
static void fill_line(const dg_trace *trace, size_t number, dg_columns *line) {
    line->count = 0;
    if (number)
        trace->lesson->fill_columns(trace, dg_traced_at(trace, number - 1), line);
    else
        trace->lesson->name_columns(trace, line);
}

static void print_line(const dg_columns *line, const int *widths, FILE *out) {
    const size_t aligned = line->count - line->ends_in_remark;
    for (size_t k = 0; k < aligned; k++)
        fprintf(out, "  %*s", widths[k], line->texts[k].text);
    if (line->ends_in_remark && *line->texts[aligned].text)
        fprintf(out, "  %s", line->texts[aligned].text);
    fputc('\n', out);
}

static void tell_steps(const dg_trace *trace, FILE *out) {
    dg_columns line = {0};
    int widths[DG_COUNT(line.texts)] = {0};
    for (size_t i = 0; i <= trace->kept; i++) {
        fill_line(trace, i, &line);
        for (size_t k = 0; k < line.count; k++)
            widths[k] = DG_MAX(widths[k], (int)strlen(line.texts[k].text));
    }
    for (size_t i = 0; i <= trace->kept; i++) {
        fill_line(trace, i, &line);
        print_line(&line, widths, out);
        if (i == trace->limit / 2 && trace->total > trace->kept)
            fprintf(out, "  %s\n",
                    dg_more_words(trace->total - trace->kept, trace->solution->level).text);
    }
    fputc('\n', out);
}

static void tell_needs(const dg_trace *trace, dg_prose *prose) {
    const dungeon_grid *grid = &trace->solution->level->grid;
    FILE *out = prose->out;
    int widths[2] = {1, 1};
    for (size_t i = 0; trace->table && i < grid->rows * grid->cols; i++) {
        const int64_t cell = dg_decode(grid, i / grid->cols, i % grid->cols);
        widths[0] = DG_MAX(widths[0], (int)strlen(dg_value_words(cell).text));
        widths[1] = DG_MAX(widths[1], (int)strlen(dg_value_words(trace->table[i]).text));
    }
    if (!trace->table || grid->rows > MOST_TABLE_ROWS ||
        grid->cols * (size_t)(widths[1] + 2) > DG_PAGE_WIDTH) {
        dg_say(prose, "The table of needs is too large for this page; `dungeon table` writes it.");
        return;
    }
    const int left = (int)grid->cols * (widths[0] + 2), gap = DG_MAX(13 - left, 6);
    const bool both = left + gap + (int)grid->cols * (widths[1] + 2) <= DG_PAGE_WIDTH;
    fprintf(out, "  %-*s%s\n", both ? left + gap : 0, both ? "cells" : "", "needs");
    for (size_t r = 0; r < grid->rows; r++) {
        for (size_t c = 0; both && c < grid->cols; c++)
            fprintf(out, "%*s", widths[0] + 2, dg_value_words(dg_decode(grid, r, c)).text);
        fprintf(out, "%*s", both ? gap : 0, "");
        for (size_t c = 0; c < grid->cols; c++)
            fprintf(out, "%*s", widths[1] + 2,
                    dg_value_words(trace->table[r * grid->cols + c]).text);
        fputc('\n', out);
    }
    fputc('\n', out);
}

static void tell_route(const char *whose, const dungeon_solution *walk, dg_prose *prose) {
    if (!walk->stop_count)
        return;
    dg_say(prose, "%s%s%s, walked with %" PRId64 " health:", whose,
           walk->stop_count > 1 ? ", " : "", dg_route_words(walk->moves).text, walk->start_health);
    dg_tell_walk(walk, prose->out);
}

void dg_explain_in_words(const dg_trace *trace, FILE *out) {
    const dg_lesson *lesson = trace->lesson;
    const dungeon_solution *solution = trace->solution;
    const bool is_right = trace->best == solution->at_most;
    dg_prose prose = {.out = out};
    dg_tell_rules(solution, &prose);
    lesson->introduce(trace, &prose);
    dg_say(&prose, "%s", lesson->legend);
    tell_steps(trace, out);
    dg_say(&prose, "The last line, in words. %s",
           lesson->narrate(trace, dg_traced_at(trace, trace->kept - 1)).text);
    if (lesson->finds_needs)
        tell_needs(trace, &prose);
    lesson->conclude(trace, &prose);
    if (!is_right)
        tell_route("The route that it ends up with", &trace->own, &prose);
    tell_route("The best route", is_right && trace->own.stop_count ? &trace->own : solution,
               &prose);
    fprintf(out, "%s\n", dg_verdict_words(solution, false).text);
}
