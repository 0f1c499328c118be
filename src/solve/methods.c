/* The table of methods, and what the teaching methods leave to their caller. */
#include "solve/method.h"

static const struct {
    const char *name;
    dg_method *solve;
    bool finds_route;
} methods[] = {
    [DUNGEON_AUTO] = {.name = "auto", .solve = dg_auto, .finds_route = true},
    [DUNGEON_SWEEP] = {.name = "sweep", .solve = dg_sweep, .finds_route = true},
    [DUNGEON_BRUTE] = {.name = "brute", .solve = dg_brute, .finds_route = true},
    [DUNGEON_TABLE] = {.name = "table", .solve = dg_table},
    [DUNGEON_QUEUE] = {.name = "queue", .solve = dg_queue},
    [DUNGEON_ROW] = {.name = "row", .solve = dg_row},
    [DUNGEON_MEMO] = {.name = "memo", .solve = dg_memo},
    [DUNGEON_BISECT] = {.name = "bisect", .solve = dg_bisect, .finds_route = true},
};

const char *dg_method_name(size_t method) {
    return method < DG_COUNT(methods) ? methods[method].name : NULL;
}

dg_needs dg_place_window(const dg_level *level, int64_t *table) {
    const size_t rows = level->grid.rows, cols = level->grid.cols;
    if (!dg_is_whole_grid(level))
        for (size_t i = 0; i < rows * cols; i++)
            table[i] = DUNGEON_INFINITE;
    return (dg_needs){.at = table + dg_cell_index(level, level->origin),
                      .row_step = (ptrdiff_t)cols * level->row_direction,
                      .col_step = level->col_direction};
}

/* Has a method fill a table, and follows the smaller need from the start. Right wins a tie. */
static dungeon_status route_by_table(const dg_level *level, dg_method *solve, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    DG_FREED int64_t *needs = cols <= SIZE_MAX / 8 ? dg_allocate(rows, cols * 8) : NULL;
    if (!needs)
        return DG_NO_MEMORY(level->error);
    dg_answer filled = {.needs = {.at = needs, .row_step = (ptrdiff_t)cols, .col_step = 1}};
    DG_TRY(solve(level, &filled));
    answer->health = filled.health;
    for (size_t r = 0, c = 0; filled.health != DUNGEON_INFINITE && !dg_is_goal(level, r, c);) {
        const int64_t *const here = &needs[r * cols + c];
        const bool right = r + 1 == rows || (c + 1 < cols && here[1] <= here[cols]);
        answer->moves[r + c] = *(right ? dg_right : dg_down)(level)->name;
        right ? c++ : r++;
    }
    return DUNGEON_OK;
}

dungeon_status dg_run_method(const dg_level *level, dg_answer *answer) {
    dungeon_method method = level->work.method;
    if (!dg_sweeps(method)) /* the sweep checks the cells as it goes */
        DG_TRY(dg_check_cells(level));
    if (answer->moves && !methods[method].finds_route)
        return route_by_table(level, methods[method].solve, answer);
    return methods[method].solve(level, answer);
}
