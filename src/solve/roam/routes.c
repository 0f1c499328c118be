/* Keeps the best route so far. */
#include "solve/roam/roam.h"

dungeon_status dg_consider_route(dungeon_solution *best, dungeon_place start, const char *moves) {
    dg_route_cost cost;
    DG_TRY(dg_measure_route(best->level, start, moves, &cost));
    best->least_cap = DG_MIN(best->least_cap, cost.least_cap);
    if (cost.need >= best->at_most)
        return DUNGEON_OK;
    char *copy = malloc(strlen(moves) + 1);
    if (!copy)
        return DG_NO_MEMORY(best->level->error);
    free((void *)best->moves);
    best->moves = memcpy(copy, moves, strlen(moves) + 1);
    best->at_most = cost.need;
    best->start = start;
    best->goal = cost.goal;
    return DUNGEON_OK;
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
