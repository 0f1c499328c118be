/* Keeps the best route so far. */
#include "solve/roam/roam.h"

dungeon_status dg_consider_route(dungeon_solution *best, dungeon_place start, const char *moves) {
    dungeon_solution walk = dg_blank_solution(best->level);
    const dungeon_status status = dg_follow_from(&walk, start, moves, DUNGEON_INFINITE);
    if (status == DUNGEON_OK && walk.at_most < best->at_most) {
        const char *worse = best->moves;
        best->at_most = walk.at_most;
        best->moves = walk.moves;
        best->start = walk.start;
        best->goal = walk.goal;
        walk.moves = worse;
    }
    dg_clear_solution(&walk);
    return status;
}

dungeon_status dg_consider_spooled_route(dungeon_solution *best, dungeon_place start,
                                         dg_spool *moves) {
    dungeon_status status = dg_spool_append(moves, "", 1, best->level->error);
    if (status == DUNGEON_OK)
        status = dg_consider_route(best, start, moves->buffer);
    dg_spool_free(moves);
    return status;
}

dungeon_status dg_consider_path(dungeon_solution *best, dg_paths *paths) {
    dg_spool moves = {0};
    dungeon_status status = dg_trace_path(paths, &moves);
    if (status == DUNGEON_OK)
        status = dg_consider_spooled_route(best, dg_place_of(paths->board, paths->start), &moves);
    dg_spool_free(&moves);
    return status;
}
