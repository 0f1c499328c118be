/* The table of lessons, and which of a lesson's steps are told. */
#include <stdlib.h>

#include "explain/trace.h"

enum { ALL_STEPS = 64, SOME_STEPS = 20, SOME_STAGES = 30, SOME_JSON_STEPS = 1000 };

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
    if (dg_can_teach(level))
        return DUNGEON_OK;
    if (dg_must_roam(level))
        return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                       "the methods that are taught are for a knight who moves right or down over "
                       "plain gains and losses, with no keys, doors, passages or cost for a step");
    return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                   "the methods that are taught rely on the knight never coming back to a cell, so "
                   "they take %s",
                   dg_remedy(level->spell, "directions", "2").text);
}

/* `needs` is NULL, or room for the table. */
static dungeon_status tell_lesson(dg_trace *trace, int64_t *needs, size_t most_steps, bool as_json,
                                  FILE *out) {
    if (needs)
        DG_TRY(dg_sweep(trace->level, &(dg_answer){.needs = dg_place_window(trace->level, needs)}));
    DG_TRY(dg_run_trace(trace));
    if (!most_steps && as_json)
        most_steps = trace->count <= DG_TABLE_CELLS ? DG_TABLE_CELLS : SOME_JSON_STEPS;
    else if (!most_steps)
        most_steps = trace->count <= ALL_STEPS ? ALL_STEPS : SOME_STEPS;
    trace->head = most_steps / 2;
    trace->tail = trace->count - DG_MIN(trace->count, most_steps - trace->head);
    trace->end = UINT64_MAX;
    return (as_json ? dg_explain_in_json : dg_explain_in_words)(trace, needs, out);
}

dungeon_status dg_explain(const dungeon_solution *solution, size_t lesson, size_t most_steps,
                          bool as_json, FILE *out) {
    const dg_level *level = solution->level;
    if (lesson == DG_USUAL_LESSON && !dg_can_teach(level)) {
        const size_t suitable = as_json ? SOME_JSON_STEPS : SOME_STAGES;
        dg_explain_stages(solution, most_steps ? most_steps : suitable, as_json, out);
        return DUNGEON_OK;
    }
    DG_TRY(dg_check_for_lessons(solution));
    const uint64_t cells = (uint64_t)level->grid.rows * level->grid.cols;
    int64_t *needs = cells <= DG_TABLE_CELLS ? dg_allocate((size_t)cells, sizeof *needs) : NULL;
    if (!needs && cells <= DG_TABLE_CELLS)
        return DG_NO_MEMORY(level->error);
    dg_level copy = *level;
    dg_trace trace = {.solution = solution,
                      .level = &copy,
                      .lesson = lessons[lesson == DG_USUAL_LESSON ? 0 : lesson]};
    const dungeon_status status = tell_lesson(&trace, needs, most_steps, as_json, out);
    dg_clear_solution(&trace.own);
    free(needs);
    return status;
}

static dungeon_status put_scene(dg_trace *trace) {
    const dungeon_solution *solution = trace->solution;
    const dg_lesson *lesson = trace->lesson;
    dg_json *json = trace->scene;
    dg_json_open(json, NULL, '{');
    DG_TRY(dg_run_trace(trace));
    dg_put_intro(json, solution, trace);
    dg_json_count(json, "count", trace->count);
    dg_put_labels(json, trace->level, trace->labels, lesson->caption);
    if (trace->end > trace->count) {
        const bool owns_best = trace->own.stop_count && trace->best == solution->at_most;
        dg_json_open(json, "text", '[');
        lesson->conclude(trace, &(dg_prose){.json = json});
        dg_json_close(json, ']');
        dg_put_answer(json, solution, owns_best ? &trace->own : solution);
        if (lesson->put_ending)
            lesson->put_ending(trace);
    }
    dg_json_close(json, '}');
    return DUNGEON_OK;
}

dungeon_status dg_lesson_scene(const dungeon_solution *solution, size_t lesson, uint64_t taken,
                               FILE *out) {
    const dg_level *level = solution->level;
    DG_TRY(dg_check_for_lessons(solution));
    if (lessons[lesson]->method == DUNGEON_BRUTE && dg_count_routes_roughly(level) > DG_TABLE_CELLS)
        return DG_FAIL(level->error, DUNGEON_TOO_LARGE,
                       "this grid has %s%s routes, too many to step through",
                       dg_can_cut_routes(level) ? "up to " : "", dg_count_routes(level).text);
    dg_level copy = *level;
    dg_trace trace = {.solution = solution, .level = &copy, .lesson = lessons[lesson]};
    dungeon_status status = dg_run_trace(&trace);
    trace.tail = taken - (taken > 0);
    trace.end = taken;
    trace.scene = &(dg_json){.out = out};
    trace.labels = dg_new_labels(level);
    if (status == DUNGEON_OK)
        status = trace.labels ? put_scene(&trace) : DG_NO_MEMORY(level->error);
    dg_clear_solution(&trace.own);
    free(trace.labels);
    return status;
}
