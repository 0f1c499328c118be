/* Steps and walks as data. docs/command.md lists the keys. */
#include "explain/trace.h"

void dg_put_place(dg_json *json, const dg_level *level, size_t row, size_t col) {
    dg_json_count(json, "row", dg_whole_row(level, row));
    dg_json_count(json, "col", dg_whole_col(level, col));
    dg_json_number(json, "cell", dg_decode(&level->window, row, col));
}

void dg_put_place_as(dg_json *json, const char *key, const dg_level *level, size_t row,
                     size_t col) {
    dg_json_open(json, key, '{');
    dg_put_place(json, level, row, col);
    dg_json_close(json, '}');
}

static void put_loops(dg_json *json, const dungeon_solution *walk) {
    dg_json_open(json, "loops", '[');
    for (dg_stage stage = {0}; dg_next_stage(walk, &stage);) {
        if (!stage.loop)
            continue;
        dg_json_open(json, NULL, '{');
        dg_json_count(json, "first", stage.loop);
        dg_json_count(json, "rounds", walk->stops[stage.loop].rounds);
        dg_json_close(json, '}');
    }
    dg_json_close(json, ']');
}

void dg_put_walk(dg_json *json, const char *key, const dungeon_solution *walk) {
    if (!walk->stop_count) {
        dg_json_string(json, key, NULL);
        return;
    }
    dg_json_open(json, key, '{');
    dg_json_string(json, "route", walk->moves);
    dg_json_number(json, "start", walk->start_health);
    dg_json_number(json, "need", walk->stops[0].need);
    dg_json_count(json, "tightest", walk->tightest);
    dg_json_count(json, "death", walk->death);
    dg_json_open(json, "stops", '[');
    for (const dungeon_stop *stop = walk->stops; stop < walk->stops + walk->stop_count; stop++) {
        dg_json_open(json, NULL, '{');
        dg_json_count(json, "row", stop->row);
        dg_json_count(json, "col", stop->col);
        dg_json_number(json, "cell", stop->cell);
        dg_json_number(json, "health", stop->health);
        dg_json_count(json, "move", stop->move_count);
        dg_json_bool(json, "uses_up", stop->uses_up);
        const size_t i = (size_t)(stop - walk->stops);
        if (dg_jumps_to(walk, i))
            dg_put_pair(json, "portal", dg_cell_entered(walk, i));
        dg_json_close(json, '}');
    }
    dg_json_close(json, ']');
    put_loops(json, walk);
    dg_json_close(json, '}');
}

dg_json dg_begin_answer(const dungeon_solution *solution, FILE *out) {
    dg_json json = {.out = out};
    dg_json_open(&json, NULL, '{');
    dg_put_outcome(&json, solution, true);
    dg_put_walk(&json, "best", solution);
    return json;
}

void dg_put_intro(dg_json *json, const dungeon_solution *solution, const dg_trace *trace) {
    dg_prose prose = {.json = json};
    dg_json_open(json, "intro", '[');
    dg_tell_rules(solution->level, &prose);
    if (trace)
        trace->lesson->introduce(trace, &prose);
    dg_json_close(json, ']');
}

/* Steps are written as they come, so a progress bar must have gone by then. */
dungeon_status dg_explain_in_json(dg_trace *trace, const int64_t *needs, FILE *out) {
    DG_TRY(dg_report_progress(trace->level, 1));
    trace->level->work.progress = NULL;
    dg_json json = dg_begin_answer(trace->solution, out);
    trace->data = &json;
    dg_json_string(&json, "method", trace->lesson->name);
    dg_json_count(&json, "step_count", trace->count);
    dg_json_count(&json, "memory", dg_numbers_held(trace));
    dg_put_intro(&json, trace->solution, trace);
    dg_json_open(&json, "steps", '[');
    DG_TRY(dg_run_trace(trace));
    dg_json_close(&json, ']');
    dg_json_open(&json, "conclusion", '[');
    trace->lesson->conclude(trace, &(dg_prose){.json = &json});
    dg_json_close(&json, ']');
    if (trace->lesson->put_ending)
        trace->lesson->put_ending(trace);
    dg_json_rows(&json, "table", needs, trace->level->grid.rows, trace->level->grid.cols);
    dg_json_close(&json, '}');
    return DUNGEON_OK;
}

void dg_compare_in_json(const dungeon_solution *solution, const dungeon_solution *walk, FILE *out) {
    dg_json json = dg_begin_answer(solution, out);
    dg_put_walk(&json, "walk", walk);
    dg_json_close(&json, '}');
}
