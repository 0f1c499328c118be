/* A lesson as the command prints it: the idea, a table of the steps, and what they come to. */
#include "explain/trace.h"

enum { MOST_TABLE_ROWS = 30 };

static void tell_steps(const dg_trace *trace, FILE *out) {
    const dg_step_table *table = trace->table;
    const char *text = table->texts.buffer;
    for (size_t k = 0; k < table->columns; k++)
        fprintf(out, "  %*s", table->widths[k], table->titles[k].text);
    for (uint64_t line = 0; text < table->texts.buffer + table->texts.used; line++) {
        fputc('\n', out);
        if (line == trace->head && trace->tail > line)
            fprintf(out, "  %s\n", dg_more_words(trace->tail - line, trace->level).text);
        for (size_t k = 0; k < table->columns; k++, text += strlen(text) + 1)
            fprintf(out, "  %*s", table->widths[k], text);
    }
    fputs("\n\n", out);
}

static void tell_needs(const dungeon_grid *grid, const int64_t *needs, dg_prose *prose) {
    FILE *out = prose->out;
    int widths[2] = {1, 1};
    for (size_t i = 0; needs && i < grid->rows * grid->cols; i++) {
        const int64_t cell = dg_decode(grid, i / grid->cols, i % grid->cols);
        widths[0] = DG_MAX(widths[0], (int)strlen(dg_value_words(cell).text));
        widths[1] = DG_MAX(widths[1], (int)strlen(dg_value_words(needs[i]).text));
    }
    if (!needs || grid->rows > MOST_TABLE_ROWS ||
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
            fprintf(out, "%*s", widths[1] + 2, dg_value_words(needs[r * grid->cols + c]).text);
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

static void tell_lesson(const dg_trace *trace, const int64_t *needs, FILE *out) {
    const dg_lesson *lesson = trace->lesson;
    const dungeon_solution *solution = trace->solution;
    const bool is_right = trace->best == solution->at_most;
    dg_prose prose = {.out = out};
    dg_tell_rules(solution->level, &prose);
    lesson->introduce(trace, &prose);
    dg_say(&prose, "%s", lesson->legend);
    tell_steps(trace, out);
    dg_say(&prose, "The last line, in words. %s", trace->table->last.text);
    if (lesson->shows_needs)
        tell_needs(&trace->level->grid, needs, &prose);
    lesson->conclude(trace, &prose);
    if (!is_right)
        tell_route("The route that it ends up with", &trace->own, &prose);
    tell_route("The best route", is_right && trace->own.stop_count ? &trace->own : solution,
               &prose);
    fprintf(out, "%s\n", dg_verdict_words(solution, false).text);
}

dungeon_status dg_explain_in_words(dg_trace *trace, const int64_t *needs, FILE *out) {
    dg_step_table table = {0};
    trace->table = &table;
    dungeon_status status = dg_run_trace(trace);
    if (status == DUNGEON_OK) /* the last report lets a progress bar make way */
        status = table.status ? table.status : dg_report_progress(trace->level, 1);
    if (status == DUNGEON_OK)
        tell_lesson(trace, needs, out);
    dg_spool_free(&table.texts);
    trace->table = NULL;
    return status;
}
