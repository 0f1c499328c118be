/* The solver for free movement: picks a method by what the level holds. */
#include "solve/roam/roam.h"

/* For a level where everything repeats. A higher cap never hurts, and one that pays for every loss
 * on a path is enough. */
static dungeon_status find_least_cap(dg_paths *paths, int64_t too_low, int64_t *least) {
    DG_TRY(dg_find_paths_by_losses(paths, false));
    *least = paths->need;
    while (*least != DUNGEON_INFINITE && *least - too_low > 1) {
        paths->cap = too_low + (*least - too_low) / 2;
        DG_TRY(dg_find_paths_with_gains(paths, paths->cap));
        if (paths->start)
            *least = paths->cap;
        else
            too_low = paths->cap;
    }
    return DUNGEON_OK;
}

/* The route that this finds proves the bound that it finds. */
static dungeon_status try_near_starts(dungeon_solution *solution, dg_paths *paths) {
    dg_spool moves = {0};
    dungeon_status status = dg_try_near_starts(paths, &moves);
    solution->at_least = paths->need;
    if (status == DUNGEON_OK && paths->start)
        status =
            dg_consider_spooled_route(solution, dg_place_of(paths->board, paths->start), &moves);
    dg_spool_free(&moves);
    return status;
}

static dungeon_status find_health(dungeon_solution *solution, dg_paths *paths, unsigned flags) {
    const bool has_gains = dg_has_gains(paths->board);
    if (has_gains && paths->cap == DUNGEON_INFINITE) {
        DG_TRY(try_near_starts(solution, paths));
        if (paths->start)
            return DUNGEON_OK;
    }
    DG_TRY(has_gains ? dg_find_paths_with_gains(paths, paths->floor)
                     : dg_find_paths_by_losses(paths, false));
    if (!paths->start || paths->need > paths->cap)
        return DUNGEON_OK;
    if (flags & DUNGEON_WITH_ROUTE)
        DG_TRY(dg_consider_path(solution, paths));
    solution->at_least = solution->at_most = paths->need;
    return DUNGEON_OK;
}

/* For a level that has no gains, or nothing that is used up. */
static dungeon_status find_shortest_path(dungeon_solution *solution, dg_paths *paths,
                                         unsigned flags) {
    DG_TRY(find_health(solution, paths, flags));
    const bool is_impossible = solution->at_least == DUNGEON_INFINITE;
    if (!dg_wants_least_cap(solution, flags) || (is_impossible && paths->cap == DUNGEON_INFINITE))
        return DUNGEON_OK;
    solution->least_cap = paths->need;
    if (dg_has_gains(paths->board))
        DG_TRY(find_least_cap(paths, is_impossible ? paths->cap : solution->at_least - 1,
                              &solution->least_cap));
    if (is_impossible && solution->least_cap != DUNGEON_INFINITE)
        solution->obstacle = DUNGEON_CAP_TOO_LOW;
    return DUNGEON_OK;
}

static dungeon_status find_barrier(dungeon_solution *solution) {
    dg_reach reach;
    const dungeon_status status = dg_find_reach(solution, &reach);
    solution->barrier = solution->obstacle == DUNGEON_LOCKED ? reach.barrier : reach.cut_off;
    free(reach.cells);
    return status;
}

static dungeon_status solve(dungeon_solution *solution, unsigned flags) {
    const dg_level *level = solution->level;
    dg_board board;
    dg_paths paths;
    if (level->kinds.flags & DG_PASSAGES)
        return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT,
                       "portals, one-way cells and wide things can be walked, but not yet solved");
    dungeon_status status = dg_make_board(&board, level);
    dg_open_paths(&paths, &board);
    if (status == DUNGEON_OK)
        status = dg_takes_search(&board) ? dg_search_level(solution, &paths, flags)
                                         : find_shortest_path(solution, &paths, flags);
    dg_close_paths(&paths);
    dg_free_board(&board);
    DG_TRY(status);
    if (!dg_wants_least_cap(solution, flags))
        solution->least_cap = DUNGEON_INFINITE;
    if (!(flags & DUNGEON_WITH_REASON) || solution->at_least != DUNGEON_INFINITE)
        return DUNGEON_OK;
    if (!solution->obstacle)
        solution->obstacle = dg_obstacle_of_walls(level);
    const bool has_barrier = solution->obstacle == DUNGEON_LOCKED ||
                             (solution->obstacle == DUNGEON_SEALED && level->kinds.required);
    return has_barrier ? find_barrier(solution) : DUNGEON_OK;
}

const dg_solver dg_roaming_solver = {.solve = solve,
                                     .fill_table = dg_fill_roaming_table,
                                     .stream_table = dg_stream_roaming_table,
                                     .find_reach = dg_find_reach};
