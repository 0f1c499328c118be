/* Dijkstra's method where there are only losses, and the route that the ways spell. */
#include "solve/roam/raster/paths.h"

dg_paths dg_paths_on(dg_board *board) {
    const dg_rules *rules = &board->level->rules;
    return (dg_paths){
        .board = board, .floor = rules->floor, .cap = rules->cap, .need = DUNGEON_INFINITE};
}

dungeon_status dg_keep_needs(dg_paths *paths) {
    if (paths->needs)
        return DUNGEON_OK;
    paths->needs = dg_allocate(paths->board->size, sizeof *paths->needs);
    dg_prefer_huge_pages(paths->needs, paths->board->size * sizeof *paths->needs);
    return paths->needs ? DUNGEON_OK : DG_NO_MEMORY(paths->board->level->error);
}

void dg_close_paths(dg_paths *paths) {
    free(paths->needs);
    free(paths->queue.entries);
    dg_spool_free(&paths->ends);
    dg_spool_free(&paths->chargers);
    dg_spool_free(&paths->changes);
}

void dg_clear_paths(dg_paths *paths) {
    uint8_t *marks = paths->board->marks;
    for (size_t i = 0, size = paths->settled ? paths->board->size : 0; i < size; i++)
        marks[i] &= (uint8_t)~DG_WAY;
    paths->start = 0;
    paths->need = DUNGEON_INFINITE;
    dg_clear_buckets(&paths->queue);
    dg_spool_cut(&paths->ends, 0);
    dg_spool_cut(&paths->chargers, 0);
    dg_spool_cut(&paths->changes, 0);
}

dungeon_status dg_end_paths_at(dg_paths *paths, uint32_t cell, int64_t need) {
    dg_set_way(paths->board, cell, DG_WAY_ENDS);
    if (paths->needs)
        paths->needs[cell] = need;
    DG_TRY(dg_count_settled(paths));
    return dg_spool_append(&paths->ends, &(dg_path_end){.cell = cell, .need = need},
                           sizeof(dg_path_end), paths->board->level->error);
}

dungeon_status dg_end_paths_at_goals(dg_paths *paths) {
    const dg_board *board = paths->board;
    for (size_t i = 0; i < dg_end_count(board->level, DG_GOAL); i++) {
        const uint32_t goal = dg_end_cell(board, DG_GOAL, i);
        if (!(board->marks[goal] & (DG_IS_WALL | DG_WAY)))
            DG_TRY(dg_end_paths_at(paths, goal, paths->floor - DG_MIN(board->cells[goal], 0)));
    }
    return DUNGEON_OK;
}

/* A cell costs the same from every side, so the first way that it gets is its best. Its need is the
 * floor plus its key in the queue, and so takes no table. */
dungeon_status dg_spread_losses(dg_paths *paths, bool everywhere) {
    const dg_board board = *paths->board;
    dg_buckets *queue = &paths->queue;
    const dg_path_end *ends = DG_ITEMS(paths->ends, dg_path_end);
    for (size_t i = 0; i < DG_ITEM_COUNT(paths->ends, dg_path_end); i++)
        dg_put_entry(queue, (uint64_t)(ends[i].need - paths->floor), ends[i].cell);
    for (dg_entry at; dg_take_entry(queue, &at);) {
        if (paths->needs)
            paths->needs[at.item] = paths->floor + (int64_t)at.key;
        if (DG_UNLIKELY(board.marks[at.item] & DG_IS_START) && !paths->start) {
            paths->start = at.item;
            paths->need = paths->floor + (int64_t)at.key;
            if (!everywhere)
                break;
        }
        DG_TRY(dg_count_settled(paths));
        dg_prefetch_ahead(paths, at.next);
        for (unsigned moves = dg_open_moves(&board, at.item, DG_IS_GOAL | DG_WAY); moves;) {
            const unsigned move = dg_next_move(&moves);
            const uint32_t next = dg_neighbour(&board, at.item, move);
            board.marks[next] |= (uint8_t)(1 + dg_opposite(move));
            dg_put_entry(queue, at.key + (uint64_t)(board.step - DG_MIN(board.cells[next], 0)),
                         next);
        }
    }
    return queue->is_out_of_memory ? DG_NO_MEMORY(board.level->error) : DUNGEON_OK;
}

dungeon_status dg_trace_path(dg_paths *paths, dg_spool *route) {
    const dg_board *board = paths->board;
    int64_t health = paths->need;
    for (uint32_t cell = paths->start;;) {
        if ((board->marks[cell] & DG_WAY) == DG_WAY_CHARGES)
            DG_TRY(dg_charge(paths, cell, &health, route));
        const unsigned way = board->marks[cell] & DG_WAY;
        if (way == DG_WAY_ENDS)
            return DUNGEON_OK;
        const char *name = dg_moves[way - 1].name;
        DG_TRY(dg_spool_append(route, name, strlen(name), board->level->error));
        health = DG_MIN(health + board->cells[cell], paths->cap) - board->step;
        cell = dg_neighbour(board, cell, way - 1);
    }
}

dungeon_status dg_find_paths_by_losses(dg_paths *paths, bool everywhere) {
    dg_clear_paths(paths);
    if (everywhere)
        DG_TRY(dg_keep_needs(paths));
    DG_TRY(dg_end_paths_at_goals(paths));
    return dg_spread_losses(paths, everywhere);
}

dungeon_status dg_find_paths_with_gains(dg_paths *paths, int64_t enough) {
    dg_clear_paths(paths);
    DG_TRY(dg_keep_needs(paths));
    DG_TRY(dg_end_paths_at_goals(paths));
    return dg_spread_gains(paths, enough);
}
