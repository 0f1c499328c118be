/* The table of lessons. */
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

static double count_steps(const dg_level *level, size_t lesson) {
    return lessons[lesson]->steps_are_routes
               ? dg_count_routes_roughly(level)
               : (double)level->window.rows * (double)level->window.cols;
}

/* The sweep's route follows the smaller need, as the words say. The shortcut's may not. */
static dungeon_status solve_by_sweep(const dungeon_grid *grid, const dungeon_options *options,
                                     unsigned flags, dungeon_solution **solution,
                                     dungeon_error *error) {
    dungeon_options sweeping = *options;
    if (dg_forecast_for(grid, options).pass.cells)
        sweeping.method = DUNGEON_SWEEP;
    return dungeon_solve(grid, &sweeping, flags | DUNGEON_WITH_REASON | DUNGEON_WITH_STOPS,
                         solution, error);
}

dungeon_status dg_solve_to_explain(const dungeon_grid *grid, const dungeon_options *options,
                                   dungeon_solution **solution, dungeon_error *error) {
    return solve_by_sweep(grid, options, 0, solution, error);
}

dungeon_status dg_solve_for_scenes(const dungeon_grid *grid, const dungeon_options *options,
                                   dungeon_solution **solution, dungeon_error *error) {
    return solve_by_sweep(grid, options, DUNGEON_WITH_SOFT_LOCK, solution, error);
}

dungeon_status dg_check_for_lessons(const dungeon_solution *solution) {
    const dg_level *level = solution->level;
    if (!dg_roams(level))
        return DUNGEON_OK;
    if (dg_must_roam(level))
        return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                       "the methods that are taught are for a knight who moves right or down, "
                       "with no keys, doors, locks, required cells or cost for a step");
    return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                   "the methods that are taught rely on the knight never coming back to a cell, so "
                   "they take %s",
                   dg_remedy(level->spell, "directions", "2").text);
}

static size_t suitable_steps(const dg_level *level, size_t lesson, bool as_json) {
    const size_t all = as_json ? DG_TABLE_CELLS : ALL_STEPS;
    if (count_steps(level, lesson) <= (double)all)
        return all;
    return as_json ? SOME_JSON_STEPS : SOME_STEPS;
}

dungeon_status dg_explain(const dungeon_solution *solution, size_t lesson, size_t most_steps,
                          bool as_json, FILE *out) {
    if (lesson == DG_USUAL_LESSON && dg_roams(solution->level)) {
        const size_t suitable = as_json ? SOME_JSON_STEPS : SOME_STAGES;
        dg_explain_stages(solution, most_steps ? most_steps : suitable, as_json, out);
        return DUNGEON_OK;
    }
    DG_TRY(dg_check_for_lessons(solution));
    lesson = lesson == DG_USUAL_LESSON ? 0 : lesson;
    most_steps = most_steps ? most_steps : suitable_steps(solution->level, lesson, as_json);
    dg_trace trace;
    dungeon_status status = dg_run_trace(&trace, solution, lessons[lesson], most_steps);
    if (status == DUNGEON_OK && trace.lesson->look_further)
        status = trace.lesson->look_further(&trace);
    if (status == DUNGEON_OK) /* so that a progress bar can make way */
        status = dg_report_progress(solution->level, 1);
    if (status == DUNGEON_OK)
        (as_json ? dg_explain_in_json : dg_explain_in_words)(&trace, out);
    dg_free_trace(&trace);
    return status;
}

dungeon_status dg_lesson_scene(const dungeon_solution *solution, size_t lesson, uint64_t taken,
                               FILE *out) {
    DG_TRY(dg_check_for_lessons(solution));
    if (count_steps(solution->level, lesson) > DG_TABLE_CELLS)
        return DG_FAIL(solution->level->error, DUNGEON_TOO_LARGE,
                       "this grid has %s%s routes, too many to step through",
                       dg_can_cut_routes(solution->level) ? "up to " : "",
                       dg_count_routes(solution->level).text);
    dg_trace trace;
    dungeon_status status = dg_run_trace_to(&trace, solution, lessons[lesson], taken);
    if (status == DUNGEON_OK && taken > trace.total && trace.lesson->look_further)
        status = trace.lesson->look_further(&trace);
    if (status == DUNGEON_OK)
        dg_put_lesson_scene(&trace, out);
    dg_free_trace(&trace);
    return status;
}
