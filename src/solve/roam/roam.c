/* Picks the way to solve a level by what is in it, and words the outcome. */
#include "solve/roam/findings.h"

/* For a level where everything repeats and that has no way under its cap. A higher cap never hurts,
 * and one that pays for every loss on a path is enough. */
static dungeon_status find_least_cap(dg_paths *paths, int64_t *least) {
    DG_TRY(dg_find_paths_by_losses(paths, false));
    *least = paths->need;
    for (int64_t too_low = paths->cap; *least != DUNGEON_INFINITE && *least - too_low > 1;) {
        paths->cap = too_low + (*least - too_low) / 2;
        DG_TRY(dg_find_paths_with_gains(paths, paths->cap));
        *(paths->start ? least : &too_low) = paths->cap;
    }
    return DUNGEON_OK;
}

/* The route that this finds proves the bound that it finds. */
static dungeon_status try_near_starts(dg_findings *found, dg_paths *paths) {
    dg_spool route = {0};
    dungeon_status status = dg_try_near_starts(paths, &route);
    found->at_least = paths->need;
    if (status == DUNGEON_OK && paths->start)
        status = dg_consider_route(found, paths->board, paths->start, &route);
    dg_spool_free(&route);
    return status;
}

/* If no health gets through, *is_open says whether walls leave a way, so that the cap is why. */
static dungeon_status find(dg_findings *found, dg_paths *paths, bool wants_route, bool *is_open) {
    const dg_board *board = paths->board;
    if (dg_takes_search(board))
        return dg_search_level(found, paths, is_open);
    if (dg_has_gains(board) && paths->cap == DUNGEON_INFINITE) {
        DG_TRY(try_near_starts(found, paths));
        if (paths->start)
            return DUNGEON_OK;
    }
    DG_TRY(dg_has_gains(board) ? dg_find_paths_with_gains(paths, paths->floor)
                               : dg_find_paths_by_losses(paths, false));
    if (paths->start && paths->need <= paths->cap) {
        if (wants_route)
            DG_TRY(dg_consider_path(found, paths));
        found->at_least = found->at_most = paths->need;
    } else if (!dg_has_gains(board)) {
        found->least_cap = paths->need;
    } else if (paths->cap != DUNGEON_INFINITE) {
        DG_TRY(find_least_cap(paths, &found->least_cap));
    }
    *is_open = found->least_cap != DUNGEON_INFINITE;
    return DUNGEON_OK;
}

static bool are_all_walls(const dg_board *board, dg_end kind) {
    for (size_t i = 0; i < dg_end_count(board->level, kind); i++)
        if (!(board->marks[dg_end_cell(board, kind, i)] & DG_IS_WALL))
            return false;
    return true;
}

static dungeon_status solve_level(dg_board *board, bool wants_route, dg_result *result) {
    dg_findings found = {DUNGEON_INFINITE, DUNGEON_INFINITE, .least_cap = DUNGEON_INFINITE};
    dg_paths paths;
    bool is_open = false;
    dg_open_paths(&paths, board);
    const dungeon_status status = find(&found, &paths, wants_route, &is_open);
    dg_close_paths(&paths);
    result->is_unproved = found.at_least != found.at_most;
    result->health = result->is_unproved ? DUNGEON_INFINITE : found.at_most;
    result->at_least = found.at_least, result->at_most = found.at_most;
    result->least_cap = found.least_cap;
    if (found.at_least == DUNGEON_INFINITE)
        result->obstacle = is_open                          ? DUNGEON_CAP_TOO_LOW
                           : are_all_walls(board, DG_START) ? DUNGEON_START_IS_WALL
                           : are_all_walls(board, DG_GOAL)  ? DUNGEON_GOAL_IS_WALL
                                                            : DUNGEON_SEALED;
    if (status == DUNGEON_OK && wants_route && found.route.buffer) {
        result->moves = found.route.buffer;
        result->start = dg_place_of(board, found.start);
        result->goal = dg_place_of(board, found.goal);
    } else {
        dg_spool_free(&found.route);
    }
    return status;
}

dungeon_status dg_roam(const dg_level *level, bool wants_route, dg_result *result) {
    dg_board board;
    *result = (dg_result){level->whole.rows, level->whole.cols, .roams = true};
    dungeon_status status = dg_make_board(&board, level);
    if (status == DUNGEON_OK)
        status = solve_level(&board, wants_route, result);
    dg_free_board(&board);
    return status;
}
