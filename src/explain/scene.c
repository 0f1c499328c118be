/* What a screen shows at one moment, as JSON. */
#include <stdlib.h>

#include "explain/trace.h"

enum { MOST_STAGES = 60 };

static void put_place_as(dg_json *json, const char *key, const dg_problem *problem, size_t row,
                         size_t col) {
    dg_json_open(json, key, '{');
    dg_put_place(json, problem, row, col);
    dg_json_close(json, '}');
}

void dg_put_focus(dg_json *json, const dg_problem *problem, size_t row, size_t col, int direction) {
    put_place_as(json, "focus", problem, row, col);
    dg_json_open(json, "reads", '[');
    if (direction && col + (size_t)direction < problem->grid.cols)
        put_place_as(json, NULL, problem, row, col + (size_t)direction);
    if (direction && row + (size_t)direction < problem->grid.rows)
        put_place_as(json, NULL, problem, row + (size_t)direction, col);
    dg_json_close(json, ']');
}

void dg_put_labels(dg_json *json, const dg_problem *problem, const int64_t *labels,
                   const char *caption) {
    dg_json_string(json, "caption", caption);
    dg_json_open(json, "labels", '[');
    for (size_t i = 0; i < problem->whole_rows * problem->whole_cols; i++)
        labels[i] == DG_BLANK ? dg_json_string(json, NULL, "")
                              : dg_json_number(json, NULL, labels[i]);
    dg_json_close(json, ']');
}

void dg_put_trail(dg_json *json, const dg_trace *trace) {
    const dg_problem *problem = &trace->solution->problem;
    const char *moves = trace->route.moves;
    size_t row = 0, col = 0;
    dg_json_open(json, "trail", '[');
    put_place_as(json, NULL, problem, row, col);
    for (const dg_move *move; (move = dg_take_move(&moves));) {
        move == dg_right(problem) ? col++ : row++;
        put_place_as(json, NULL, problem, row, col);
    }
    dg_json_close(json, ']');
}

void dg_put_answer(dg_json *json, const dg_solution *solution, const dg_walk *best) {
    dg_json_string(json, "headline", dg_result_heading(&solution->result).text);
    if (best->count)
        dg_put_walk(json, "best", best);
    if (!best->count || solution->result.is_unproved)
        dg_json_string(json, "obstacle", dg_verdict_words(solution).text);
}

dungeon_status dg_answer_scene(const dg_solution *solution, bool needs, FILE *out) {
    const dg_problem *problem = &solution->problem;
    int64_t *table = dg_allocate(problem->whole_rows * problem->whole_cols, sizeof *table);
    dungeon_status status = table ? DUNGEON_OK : DG_NO_MEMORY(problem->error);
    if (status == DUNGEON_OK && needs)
        status = dg_fill_table(problem, table);
    if (status == DUNGEON_OK) {
        dg_json json = {out};
        dg_json_open(&json, NULL, '{');
        dg_json_string(&json, "question", dg_question(solution).text);
        dg_put_answer(&json, solution, &solution->walk);
        if (dg_roams(problem))
            dg_put_stages(&json, solution, MOST_STAGES);
        if (needs)
            dg_put_labels(&json, problem, table, DG_NEEDS_CAPTION);
        dg_json_close(&json, '}');
    }
    free(table);
    return status;
}

void dg_put_lesson_scene(const dg_trace *trace, FILE *out) {
    const dg_lesson *lesson = trace->lesson;
    const dg_solution *solution = trace->solution;
    const bool is_over = trace->taken > trace->total;
    const bool owns_best = trace->own.count && trace->best == solution->result.health;
    dg_json json = {out};
    dg_prose prose = {.json = &json};
    dg_json_open(&json, NULL, '{');
    dg_json_count(&json, "count", trace->total);
    dg_json_open(&json, "intro", '[');
    dg_tell_rules(solution, &prose);
    lesson->introduce(trace, &prose);
    dg_json_close(&json, ']');
    dg_json_open(&json, "text", '[');
    if (trace->kept)
        dg_say(&prose, "%s", lesson->narrate(trace, trace->steps).text);
    else if (is_over)
        lesson->conclude(trace, &prose);
    dg_json_close(&json, ']');
    if (lesson->caption)
        dg_put_labels(&json, &solution->problem, trace->labels, lesson->caption);
    if (trace->kept && lesson->put_scene)
        lesson->put_scene(&json, trace, trace->steps);
    if (is_over)
        dg_put_answer(&json, solution, owns_best ? &trace->own : &solution->walk);
    if (is_over && lesson->put_last_scene)
        lesson->put_last_scene(&json, trace);
    dg_json_close(&json, '}');
}
