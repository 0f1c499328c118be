/* The table of lessons, and a whole lesson: as the command prints it, as data, and as a scene. */
#include "explain/trace.h"

enum { ALL_STEPS = 64, SOME_STEPS = 20, SOME_STAGES = 30, SOME_JSON_STEPS = 1000 };
enum { MOST_TABLE_ROWS = 30 };

extern const dg_lesson dg_recurrence_lesson, dg_brute_lesson, dg_memo_lesson, dg_table_lesson,
    dg_queue_lesson, dg_row_lesson, dg_bisect_lesson, dg_forward_lesson;

static const dg_lesson *const lessons[] = {
    &dg_recurrence_lesson, &dg_brute_lesson, &dg_memo_lesson,   &dg_table_lesson,
    &dg_queue_lesson,      &dg_row_lesson,   &dg_bisect_lesson, &dg_forward_lesson};

const char *dg_lesson_name(size_t lesson) {
    return lesson < DG_COUNT(lessons) ? lessons[lesson]->name : NULL;
}

const char *dg_lesson_title(size_t lesson) {
    return lesson < DG_COUNT(lessons) ? lessons[lesson]->title : NULL;
}

/* The sweep's route follows the smaller need, as the words say. The shortcut's may not. */
dungeon_status dg_solve_to_explain(const dungeon_grid *grid, const dungeon_options *options,
                                   unsigned flags, dungeon_solution **solution,
                                   dungeon_error *error) {
    dungeon_options sweeping = *options;
    if (dg_forecast_for(grid, options).pass.cells)
        sweeping.method = DUNGEON_SWEEP;
    return dungeon_solve(grid, &sweeping, flags | DUNGEON_WITH_REASON | DUNGEON_WITH_STOPS,
                         solution, error);
}

dungeon_status dg_check_for_lessons(const dungeon_solution *solution) {
    const dg_level *level = solution->level;
    if (!dg_roams(level))
        return dg_check_cells(level); /* which the sweep may not all have read */
    if (dg_must_roam(level))
        return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                       "the methods that are taught are for a knight who moves right or down over "
                       "plain gains and losses, with no keys, doors, passages or cost for a step");
    return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                   "the methods that are taught rely on the knight never coming back to a cell, so "
                   "they take %s",
                   dg_remedy(level->spell, "directions", "2").text);
}

/* The method's own route, if it found one that is right. */
static const dungeon_solution *best_route(const dg_trace *trace) {
    const bool is_right = trace->own.stop_count && trace->best == trace->solution->at_most;
    return is_right ? &trace->own : trace->solution;
}

static void tell_steps(const dg_trace *trace, FILE *out) {
    const dg_step_table *table = &trace->table;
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

/* Here and in put_lesson, `needs` is the table of the whole grid, or NULL if that is too large. */
static dungeon_status tell_lesson(dg_trace *trace, const int64_t *needs, FILE *out) {
    const dg_lesson *lesson = trace->lesson;
    dg_prose prose = {.out = out};
    DG_TRY(dg_run_trace(trace));
    DG_TRY(dg_report_progress(trace->level, 1)); /* a progress bar then makes way */
    dg_tell_rules(trace->level, &prose);
    lesson->introduce(trace->level, &prose);
    dg_say(&prose, "%s", lesson->legend);
    tell_steps(trace, out);
    dg_say(&prose, "The last line, in words. %s", trace->table.last.text);
    if (lesson->shows_needs)
        tell_needs(&trace->level->grid, needs, &prose);
    lesson->conclude(trace, &prose);
    if (best_route(trace) != &trace->own)
        tell_route("The route that it ends up with", &trace->own, &prose);
    tell_route("The best route", best_route(trace), &prose);
    fprintf(out, "%s\n", dg_verdict_words(trace->solution, false).text);
    return DUNGEON_OK;
}

static void put_conclusion(dg_json *json, const char *key, const dg_trace *trace) {
    dg_json_open(json, key, '[');
    trace->lesson->conclude(trace, &(dg_prose){.json = json});
    dg_json_close(json, ']');
    if (trace->lesson->put_ending)
        trace->lesson->put_ending(trace);
}

static dungeon_status put_lesson(dg_trace *trace, const int64_t *needs, FILE *out) {
    DG_TRY(dg_report_progress(trace->level, 1));
    dg_json json = dg_begin_answer(trace->solution, out);
    trace->data = &json;
    dg_json_string(&json, "method", trace->lesson->name);
    dg_json_count(&json, "step_count", trace->count);
    dg_json_count(&json, "memory", dg_numbers_held(trace));
    dg_put_rules(&json, "intro", trace->level, trace->lesson->introduce);
    dg_json_open(&json, "steps", '[');
    DG_TRY(dg_run_trace(trace));
    dg_json_close(&json, ']');
    put_conclusion(&json, "conclusion", trace);
    dg_json_rows(&json, "table", needs, trace->level->grid.rows, trace->level->grid.cols);
    dg_json_close(&json, '}');
    return DUNGEON_OK;
}

dungeon_status dg_explain(const dungeon_solution *solution, size_t lesson, size_t most_steps,
                          bool as_json, FILE *out) {
    const dg_level *level = solution->level;
    if (lesson == DG_USUAL_LESSON && dg_roams(level)) {
        const size_t suitable = as_json ? SOME_JSON_STEPS : SOME_STAGES;
        dg_explain_stages(solution, most_steps ? most_steps : suitable, as_json, out);
        return DUNGEON_OK;
    }
    DG_TRY(dg_check_for_lessons(solution));
    DG_FREED int64_t *needs = NULL;
    if (level->grid.rows * level->grid.cols <= DG_TABLE_CELLS) {
        DG_TRY(DG_NEW(needs, level->grid.rows * level->grid.cols, level->error));
        DG_TRY(dg_sweep(level, &(dg_answer){.needs = dg_place_window(level, needs)}));
    }
    DG_OWNED(dg_close_trace) dg_trace trace = {.solution = solution, .level = level};
    trace.lesson = lessons[lesson == DG_USUAL_LESSON ? 0 : lesson];
    DG_TRY(dg_run_trace(&trace));
    if (!most_steps && as_json)
        most_steps = trace.count <= DG_TABLE_CELLS ? DG_TABLE_CELLS : SOME_JSON_STEPS;
    else if (!most_steps)
        most_steps = trace.count <= ALL_STEPS ? ALL_STEPS : SOME_STEPS;
    trace.head = most_steps / 2;
    trace.tail = trace.count - DG_MIN(trace.count, most_steps - trace.head);
    trace.end = UINT64_MAX;
    return (as_json ? put_lesson : tell_lesson)(&trace, needs, out);
}

dungeon_status dg_lesson_scene(const dungeon_solution *solution, size_t lesson, uint64_t taken,
                               FILE *out) {
    const dg_level *level = solution->level;
    DG_TRY(dg_check_for_lessons(solution));
    if (lessons[lesson] == &dg_brute_lesson &&
        dg_count_routes(level->window.rows, level->window.cols) > DG_TABLE_CELLS)
        return DG_FAIL(level->error, DUNGEON_TOO_LARGE,
                       "this grid has %s, too many to step through", dg_routes_words(level).text);
    DG_OWNED(dg_close_trace) dg_trace trace = {.solution = solution, .level = level};
    trace.lesson = lessons[lesson];
    DG_TRY(dg_run_trace(&trace));
    DG_TRY(dg_new_labels(level, &trace.labels));
    dg_json json = {.out = out};
    trace.scene = &json;
    trace.tail = taken - (taken > 0);
    trace.end = taken;
    dg_json_open(&json, NULL, '{');
    DG_TRY(dg_run_trace(&trace));
    dg_put_rules(&json, "intro", level, trace.lesson->introduce);
    dg_json_count(&json, "count", trace.count);
    dg_put_labels(&json, level, trace.labels, trace.lesson->caption);
    if (taken > trace.count) {
        put_conclusion(&json, "text", &trace);
        dg_put_answer(&json, solution, best_route(&trace));
    }
    dg_json_close(&json, '}');
    return DUNGEON_OK;
}
