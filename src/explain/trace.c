/* Watches the real methods. The first half of the kept steps stays, and the second is a ring. */
#include "explain/trace.h"

#include <stdlib.h>

static size_t slot_of(const dg_trace *trace, uint64_t number) {
    const size_t head = trace->limit / 2;
    return number < trace->limit ? (size_t)number
                                 : head + (size_t)((number - head) % (trace->limit - head));
}

const dg_traced *dg_traced_at(const dg_trace *trace, size_t i) {
    if (trace->labels)
        return trace->steps;
    return &trace->steps[slot_of(trace, i < trace->limit / 2 ? i : trace->total - trace->kept + i)];
}

dg_traced *dg_keep_step(dg_trace *trace) {
    const uint64_t number = trace->total++;
    const bool in_middle = number >= trace->limit && number + trace->limit < trace->expected;
    if (trace->labels ? trace->total != trace->taken : in_middle)
        return NULL;
    dg_traced *traced = &trace->steps[trace->labels ? 0 : slot_of(trace, number)];
    traced->number = number;
    trace->kept += trace->kept < trace->limit;
    return traced;
}

void dg_label(dg_trace *trace, size_t row, size_t col, int64_t value) {
    const dg_level *level = trace->solution->level;
    if (trace->labels && trace->total <= trace->taken)
        trace->labels[dg_whole_index(level, row, col)] = value;
}

dungeon_status dg_watch(dg_trace *trace, dungeon_method method, dg_observer observer,
                        bool own_route) {
    dg_level level = *trace->solution->level;
    dg_answer answer = {.route.moves = own_route ? calloc(dg_distance(&level) + 1, 1) : NULL};
    if (own_route && !answer.route.moves)
        return DG_NO_MEMORY(level.error);
    observer.context = trace;
    level.observer = &observer;
    level.work.method = method;
    level.work.cells_read = &trace->cells_read;
    dungeon_status status = dg_run_method(&level, &answer);
    trace->best = answer.health;
    if (status == DUNGEON_OK && own_route && answer.health != DUNGEON_INFINITE)
        status = dg_follow(&trace->own, answer.route.moves, answer.health, 0);
    free(answer.route.moves);
    return status;
}

dungeon_status dg_run_trace(dg_trace *trace, const dungeon_solution *solution,
                            const dg_lesson *lesson, size_t limit) {
    enum { MOST_GUESSES = 64 };
    const dg_level *level = solution->level;
    const uint64_t cells = (uint64_t)level->grid.rows * level->grid.cols;
    *trace = (dg_trace){
        .solution = solution, .lesson = lesson, .own = dg_blank_solution(level), .limit = limit};
    if (!lesson->steps_are_routes)
        trace->limit = (size_t)DG_MIN(limit, cells + MOST_GUESSES);
    trace->steps = dg_allocate(trace->limit, sizeof *trace->steps);
    trace->table =
        cells <= DG_TABLE_CELLS ? dg_allocate((size_t)cells, sizeof *trace->table) : NULL;
    if (!trace->steps || (!trace->table && cells <= DG_TABLE_CELLS))
        return DG_NO_MEMORY(level->error);
    if (trace->table)
        DG_TRY(dg_sweep(level, &(dg_answer){.needs = dg_place_window(level, trace->table)}));
    return lesson->run(trace);
}

dungeon_status dg_run_trace_to(dg_trace *trace, const dungeon_solution *solution,
                               const dg_lesson *lesson, uint64_t taken) {
    const dg_level *level = solution->level;
    const size_t cells = level->grid.rows * level->grid.cols;
    *trace = (dg_trace){.solution = solution,
                        .lesson = lesson,
                        .own = dg_blank_solution(level),
                        .limit = 1,
                        .taken = taken};
    trace->steps = malloc(sizeof *trace->steps);
    trace->labels = dg_allocate(cells, sizeof *trace->labels);
    trace->route.moves = calloc(dg_distance(level) + 1, 1);
    if (!trace->steps || !trace->labels || !trace->route.moves)
        return DG_NO_MEMORY(level->error);
    for (size_t i = 0; i < cells; i++)
        trace->labels[i] = DG_BLANK;
    return lesson->run(trace);
}

void dg_free_trace(dg_trace *trace) {
    free(trace->steps);
    free(trace->table);
    free(trace->labels);
    free(trace->route.moves);
    dg_clear_solution(&trace->own);
}
