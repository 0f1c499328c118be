/* The solver for the classic rule: runs a method, and finds out why a level is impossible. */
#include <stdlib.h>

#include "solve/sweep/sweep.h"

/* The cells that this reads again are not counted. */
static dungeon_status health_under(const dg_level *level, int64_t cap, int64_t *health) {
    dg_level capped = *level;
    capped.rules.cap = cap;
    capped.work.cells_read = NULL;
    dg_answer answer = {0};
    DG_TRY(dg_auto(&capped, &answer));
    *health = answer.health;
    return DUNGEON_OK;
}

/* One pass cannot find it: a route with a low start may need a high peak later, so a cell would
 * have to keep both numbers for many routes. But a higher cap never hurts, so search. The next cap
 * up is often the answer. After that, its height above the floor doubles until one is enough, and
 * then the gap is halved. */
static dungeon_status find_least_cap(const dg_level *level, int64_t too_low, int64_t *least) {
    *least = DUNGEON_INFINITE;
    for (int64_t cap = too_low + 1; cap > too_low;) {
        int64_t health;
        DG_TRY(health_under(level, cap, &health));
        if (health == DUNGEON_INFINITE) {
            too_low = cap;
        } else {
            *least = cap;
            /* No cap below a need can do, and lowering the cap never lowers the need. */
            too_low = DG_MAX(too_low, health - 1);
        }
        const uint64_t height = (uint64_t)too_low - (uint64_t)level->rules.floor + 1,
                       gap = (uint64_t)*least - (uint64_t)too_low;
        cap = too_low + (int64_t)DG_MIN(height, gap / 2);
    }
    return DUNGEON_OK;
}

static dungeon_status find_reason(dungeon_solution *solution) {
    const dg_level *level = solution->level;
    const int64_t cap = level->rules.cap;
    int64_t uncapped = DUNGEON_INFINITE;
    if (cap != DUNGEON_INFINITE)
        DG_TRY(health_under(level, DUNGEON_INFINITE, &uncapped));
    if (uncapped == DUNGEON_INFINITE) {
        solution->obstacle = dg_obstacle_of_walls(level);
        return DUNGEON_OK;
    }
    solution->obstacle = DUNGEON_CAP_TOO_LOW;
    return find_least_cap(level, DG_MAX(cap, uncapped - 1), &solution->least_cap);
}

static dungeon_status solve(dungeon_solution *solution, unsigned flags) {
    const dg_level *level = solution->level;
    dg_answer answer = {0};
    if (flags & DUNGEON_WITH_ROUTE) {
        solution->moves = answer.moves = malloc(dg_distance(level) + 1);
        if (!answer.moves)
            return DG_NO_MEMORY(level->error);
        answer.moves[dg_distance(level)] = '\0';
    }
    DG_TRY(dg_run_method(level, &answer));
    if (answer.health == DUNGEON_INFINITE) {
        dg_clear_solution(solution);
        return flags & DUNGEON_WITH_REASON ? find_reason(solution) : DUNGEON_OK;
    }
    solution->at_least = solution->at_most = answer.health;
    solution->start = dg_end_at(level, DG_START, 0);
    solution->goal = dg_end_at(level, DG_GOAL, 0);
    if (!(flags & DUNGEON_WITH_LEAST_CAP))
        return DUNGEON_OK;
    return find_least_cap(level, answer.health - 1, &solution->least_cap);
}

static dungeon_status fill_table(const dg_level *level, int64_t *needs, int64_t *health) {
    dg_answer answer = {.needs = dg_place_window(level, needs)};
    DG_TRY(dg_run_method(level, &answer));
    *health = answer.health;
    return DUNGEON_OK;
}

/* A teaching method must hold the whole table. */
static dungeon_status stream_table(const dg_level *level, dg_row_taker *take, void *context,
                                   int64_t *health) {
    const size_t rows = level->grid.rows, cols = level->grid.cols;
    if (dg_sweeps(level->work.method))
        return dg_sweep_table_by_rows(level, take, context, health);
    DG_FREED int64_t *needs = dg_allocate(rows, cols * sizeof *needs);
    if (!needs)
        return DG_NO_MEMORY(level->error);
    DG_TRY(fill_table(level, needs, health));
    for (size_t row = 0; row < rows; row++)
        DG_TRY(take(context, row, needs + row * cols));
    return DUNGEON_OK;
}

/* He gets to a cell from the one above it or the one before it, in the window. */
static dungeon_status find_reach(const dungeon_solution *walk, dg_reach *reach) {
    const dg_level *level = walk->level;
    const size_t first = dg_cell_index(level, walk->stop_count ? walk->goal : level->origin);
    const size_t down = level->grid.cols * (size_t)level->row_direction;
    bool *cells = calloc(level->grid.rows, level->grid.cols);
    *reach = (dg_reach){.cells = cells};
    if (!cells)
        return DG_NO_MEMORY(level->error);
    for (size_t row = 0; row < level->window.rows; row++) {
        bool is_reached = false;
        for (size_t col = 0; col < level->window.cols; col++) {
            const size_t i = dg_whole_index(level, row, col);
            cells[i] = is_reached = (is_reached || i == first || (row && cells[i - down])) &&
                                    dg_decode(&level->window, row, col) != DUNGEON_WALL;
        }
        reach->has_finished = is_reached;
    }
    return DUNGEON_OK;
}

const dg_solver dg_classic_solver = {.solve = solve,
                                     .fill_table = fill_table,
                                     .stream_table = stream_table,
                                     .find_reach = find_reach};
