/* The table of lessons. */
#include "explain/trace.h"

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

double dg_count_steps(const dungeon_solution *solution, size_t lesson) {
    const dg_level *level = solution->level;
    return lessons[lesson]->steps_are_routes
               ? dg_count_routes_roughly(level)
               : (double)level->window.rows * (double)level->window.cols;
}

dungeon_status dg_check_for_lessons(const dungeon_movement *movement, dungeon_error *error) {
    if (movement->directions == 2)
        return DUNGEON_OK;
    return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                   "the methods that are taught rely on the knight never coming back to a cell, so "
                   "they take --directions 2");
}

dungeon_status dg_explain(const dungeon_solution *solution, size_t lesson, size_t most_steps,
                          bool as_json, FILE *out) {
    dg_trace trace;
    dungeon_status status = dg_run_trace(&trace, solution, lessons[lesson], most_steps);
    if (status == DUNGEON_OK) /* so that a progress bar can make way */
        status = dg_report_progress(solution->level, 1);
    if (status == DUNGEON_OK)
        (as_json ? dg_explain_in_json : dg_explain_in_words)(&trace, out);
    dg_free_trace(&trace);
    return status;
}

dungeon_status dg_lesson_scene(const dungeon_solution *solution, size_t lesson, uint64_t taken,
                               FILE *out) {
    DG_TRY(dg_check_for_lessons(&solution->level->movement, solution->level->error));
    if (dg_count_steps(solution, lesson) > DG_TABLE_CELLS)
        return DG_FAIL(solution->level->error, DUNGEON_TOO_LARGE,
                       "this grid has %s routes, too many to step through",
                       dg_count_routes(solution->level).text);
    dg_trace trace;
    const dungeon_status status = dg_run_trace_to(&trace, solution, lessons[lesson], taken);
    if (status == DUNGEON_OK)
        dg_put_lesson_scene(&trace, out);
    dg_free_trace(&trace);
    return status;
}
