/* Keeps the best route so far. What a route needs is always found by walking it. */
#include "solve/roam/findings.h"

dungeon_status dg_consider_route(dg_findings *found, const dg_board *board, uint32_t start,
                                 dg_spool *route) {
    dg_walk walk = {0};
    dungeon_status status = dg_spool_append(route, "", 1, board->level->error);
    if (status == DUNGEON_OK)
        status = dg_walk_part(board->level, dg_place_of(board, start), route->buffer,
                              DUNGEON_INFINITE, &walk);
    if (status == DUNGEON_OK && walk.stops[0].need < found->at_most) {
        const dungeon_stop *last = &walk.stops[walk.count - 1];
        const dg_spool worse = found->route;
        found->route = *route, *route = worse;
        found->at_most = walk.stops[0].need;
        found->start = start;
        found->goal = dg_index_of(board, (dungeon_place){last->row, last->col});
    }
    dg_free_walk(&walk);
    dg_spool_free(route);
    return status;
}

dungeon_status dg_consider_path(dg_findings *found, dg_paths *paths) {
    dg_spool route = {0};
    dungeon_status status = dg_trace_path(paths, &route);
    if (status == DUNGEON_OK)
        status = dg_consider_route(found, paths->board, paths->start, &route);
    dg_spool_free(&route);
    return status;
}
