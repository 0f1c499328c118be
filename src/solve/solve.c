/* The public calls that solve: each checks the level, runs its solver and names the outcome. */
#include <inttypes.h>

#include "solve/sweep/sweep.h"

#define BAD(...) DG_FAIL(error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

static dungeon_status status_of_health(int64_t health, dungeon_error *error) {
    if (health == DUNGEON_UNKNOWN)
        return DG_FAIL(error, DUNGEON_NOT_PROVED, "the effort ran out");
    return health == DUNGEON_INFINITE ? DUNGEON_IMPOSSIBLE : DUNGEON_OK;
}

static dungeon_status fill_solution(dungeon_solution *solution, unsigned flags) {
    const dg_level *level = solution->level;
    const bool has_stops = flags & DUNGEON_WITH_STOPS;
    flags |= has_stops ? DUNGEON_WITH_ROUTE : 0;
    flags |= flags & (DUNGEON_WITH_LEAST_CAP | DUNGEON_WITH_SOFT_LOCK) ? DUNGEON_WITH_REASON : 0;
    DG_TRY(dg_solver_for(level)->solve(solution, flags));
    if (has_stops)
        DG_TRY(dg_add_stops(solution));
    const bool has_way =
        solution->at_least != DUNGEON_INFINITE || solution->obstacle == DUNGEON_CAP_TOO_LOW;
    if (flags & DUNGEON_WITH_SOFT_LOCK && has_way && !dg_roams(level))
        solution->has_soft_lock = DUNGEON_NO;
    if (!dg_is_unproved(solution))
        return status_of_health(solution->at_most, level->error);
    return DG_FAIL(level->error, DUNGEON_NOT_PROVED,
                   "the effort ran out with the health in %" PRId64 "..%s", solution->at_least,
                   solution->at_most == DUNGEON_INFINITE ? ""
                                                         : dg_value_words(solution->at_most).text);
}

dungeon_status dungeon_solve(const dungeon_grid *grid, const dungeon_options *options,
                             unsigned flags, dungeon_solution **solution, dungeon_error *error) {
    if (!solution)
        return BAD("solution is NULL");
    *solution = NULL;
    const unsigned known = DUNGEON_WITH_ROUTE | DUNGEON_WITH_REASON | DUNGEON_WITH_STOPS |
                           DUNGEON_WITH_LEAST_CAP | DUNGEON_WITH_SOFT_LOCK |
                           DUNGEON_WITH_UNREACHABLE | DG_VERDICT_FIRST | DG_BRIEF_SOFT_LOCK;
    if (flags & ~known)
        return BAD("the flags, %#x, hold one that dungeon_solve does not take", flags);
    dg_level level;
    DG_TRY(dg_prepare(&level, grid, options, error));
    DG_TRY(dg_new_solution(&level, solution));
    return dg_hand_over(solution, fill_solution(*solution, flags));
}

static dungeon_status copy_findings(dungeon_solution *solution, const dungeon_solution *found) {
    solution->at_least = found->at_least;
    solution->at_most = found->at_most;
    solution->obstacle = found->obstacle;
    solution->least_cap = found->least_cap;
    solution->barrier = found->barrier;
    solution->start = found->start;
    solution->has_soft_lock = found->has_soft_lock;
    solution->soft_lock_start = found->soft_lock_start;
    if (found->soft_lock_moves && !(solution->soft_lock_moves = strdup(found->soft_lock_moves)))
        return DG_NO_MEMORY(solution->level->error);
    if (found->moves && !(solution->moves = strdup(found->moves)))
        return DG_NO_MEMORY(solution->level->error);
    return dg_add_stops(solution);
}

dungeon_status dg_restore_solution(const dungeon_grid *grid, const dungeon_options *options,
                                   const dungeon_solution *found, dungeon_solution **solution,
                                   dungeon_error *error) {
    dg_level level;
    *solution = NULL;
    DG_TRY(dg_prepare(&level, grid, options, error));
    DG_TRY(dg_new_solution(&level, solution));
    return dg_hand_over(solution, copy_findings(*solution, found));
}

dungeon_status dungeon_health(const dungeon_grid *grid, const dungeon_options *options,
                              int64_t *health, dungeon_error *error) {
    if (!health)
        return BAD("health is NULL");
    if (dg_solve_tiny(grid, options, health))
        return DUNGEON_OK;
    *health = DUNGEON_INFINITE;
    dg_level level;
    int64_t found;
    DG_TRY(dg_prepare(&level, grid, options, error));
    DG_TRY(dg_find_health(&level, &found));
    DG_TRY(status_of_health(found, error));
    *health = found;
    return DUNGEON_OK;
}

dungeon_status dungeon_health_many(const dungeon_grid *first, size_t count, ptrdiff_t stride,
                                   ptrdiff_t mask_stride, const dungeon_options *options,
                                   int64_t *healths, dungeon_error *error) {
    if (count && !healths)
        return BAD("healths is NULL");
    dg_level level;
    DG_TRY(dg_prepare(&level, first, options, error));
    if (!count)
        return DUNGEON_OK;
    const dg_stack stack = {.count = count, .stride = stride, .mask_stride = mask_stride};
    DG_TRY(dg_solve_stack(&level, stack, healths));
    for (size_t i = 0; dg_roams(&level) && i < count; i++)
        if (healths[i] == DUNGEON_UNKNOWN)
            return DG_FAIL(error, DUNGEON_NOT_PROVED, "the effort ran out on the grid at index %zu",
                           i);
    return DUNGEON_OK;
}

static dungeon_status check_capacity(size_t letters, size_t capacity, dungeon_error *error) {
    if (letters < capacity)
        return DUNGEON_OK;
    return BAD("the route takes %zu bytes, but the capacity is %zu", letters + 1, capacity);
}

dungeon_status dungeon_route(const dungeon_grid *grid, const dungeon_options *options,
                             int64_t *health, char *moves, size_t capacity, dungeon_error *error) {
    if (!health || !moves || !capacity)
        return BAD("there is no room for the health or the moves");
    *health = DUNGEON_INFINITE;
    moves[0] = '\0';
    dg_level level;
    DG_TRY(dg_prepare(&level, grid, options, error));
    if (!dg_roams(&level)) /* then its length is known before any work is done */
        DG_TRY(check_capacity(dg_distance(&level), capacity, error));
    DG_OWNED(dg_clear_solution) dungeon_solution solution = dg_blank_solution(&level);
    DG_TRY(fill_solution(&solution, DUNGEON_WITH_ROUTE));
    DG_TRY(check_capacity(strlen(solution.moves), capacity, error));
    *health = solution.at_most;
    memcpy(moves, solution.moves, strlen(solution.moves) + 1);
    return DUNGEON_OK;
}

dungeon_status dungeon_diagnose(const dungeon_grid *grid, const dungeon_options *options,
                                dungeon_obstacle *obstacle, int64_t *least_cap,
                                dungeon_error *error) {
    if (!obstacle || !least_cap)
        return BAD("obstacle or least_cap is NULL");
    *obstacle = DUNGEON_NO_OBSTACLE;
    *least_cap = DUNGEON_INFINITE;
    dg_level level;
    DG_TRY(dg_prepare(&level, grid, options, error));
    level.work.method = DUNGEON_AUTO;
    DG_OWNED(dg_clear_solution) dungeon_solution solution = dg_blank_solution(&level);
    const dungeon_status status = fill_solution(&solution, DUNGEON_WITH_REASON);
    if (status == DUNGEON_IMPOSSIBLE) {
        *obstacle = solution.obstacle;
        *least_cap = solution.least_cap;
    }
    return status;
}

dungeon_status dungeon_table(const dungeon_grid *grid, const dungeon_options *options,
                             int64_t *needs, dungeon_error *error) {
    if (!needs)
        return BAD("needs is NULL");
    dg_level level;
    int64_t health;
    DG_TRY(dg_prepare(&level, grid, options, error));
    DG_TRY(dg_solver_for(&level)->fill_table(&level, needs, &health));
    return status_of_health(health, error);
}

dungeon_status dg_stream_table(const dungeon_grid *grid, const dungeon_options *options,
                               dg_row_taker *take, void *context, dungeon_error *error) {
    dg_level level;
    int64_t health;
    DG_TRY(dg_prepare(&level, grid, options, error));
    DG_TRY(dg_solver_for(&level)->stream_table(&level, take, context, &health));
    return status_of_health(health, error);
}
