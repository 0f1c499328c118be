/* From a plan to a route. */
#include "solve/roam/search/search.h"

enum { TIDYING_WORK = 1 << 23 };

typedef struct rehearsal {
    dg_flood *flood;
    uint32_t *stops;
    size_t count;
    int64_t first_health;
    int64_t *healths; /* after each stop but the last */
    int64_t spare;    /* the least that he had above the floor */
} rehearsal;

/* Whether he survives the plan without its stop `skipped`, where 0 skips none. The healths before
 * that stop must be known. Only a rehearsal that skips none sets them. */
static bool rehearse(rehearsal *r, size_t skipped) {
    dg_flood *flood = r->flood;
    const dg_node *nodes = flood->graph->nodes;
    size_t at = skipped ? skipped - 1 : 0;
    int64_t health =
        skipped ? r->healths[at] : DG_MIN(r->first_health + nodes[r->stops[0]].value, flood->cap);
    r->spare = DG_MIN(health, r->first_health) - flood->floor;
    flood->using ++;
    flood->work += at;
    for (size_t i = 0; i <= at; i++)
        flood->spots[r->stops[i]].used = flood->using;
    for (size_t next = skipped + 1;; at = next++) {
        const uint32_t stop = r->stops[next];
        const bool is_last = next + 1 == r->count;
        if (!skipped)
            r->healths[at] = health;
        /* Where nothing repeats, a whole plan is known to be joined up, and walking is free. */
        const bool floods = skipped || dg_repeats(flood->graph);
        if (floods)
            dg_flood_from(flood, r->stops[at], health);
        const int64_t arrival = floods ? flood->spots[stop].health : health,
                      need =
                          is_last ? nodes[stop].need : flood->floor - DG_MIN(nodes[stop].value, 0);
        if ((floods && !dg_is_reached(flood, stop)) || arrival < need)
            return false;
        r->spare = DG_MIN(r->spare, arrival - need);
        if (is_last)
            return true;
        health = DG_MIN(arrival + nodes[stop].value, flood->cap);
        flood->spots[stop].used = flood->using;
    }
}

/* The healths must be freed. */
static dungeon_status begin_rehearsal(dg_search *search, rehearsal *r) {
    *r = (rehearsal){&search->flood, DG_ITEMS(search->plan, uint32_t),
                     DG_ITEM_COUNT(search->plan, uint32_t), search->plan_health};
    r->healths = calloc(r->count, sizeof *r->healths);
    if (!r->healths)
        return DG_NO_MEMORY(search->level->error);
    dg_set_flood_cap(r->flood, search->plan_cap);
    if (!rehearse(r, 0))
        r->spare = -1;
    return DUNGEON_OK;
}

dungeon_status dg_spare_health(dg_search *search, int64_t *spare) {
    rehearsal r;
    DG_TRY(begin_rehearsal(search, &r));
    *spare = r.spare;
    free(r.healths);
    return DUNGEON_OK;
}

/* The search fetches every potion that costs nothing, needed or not. */
static void drop_needless_stops(rehearsal *r) {
    const uint64_t limit = r->flood->work + TIDYING_WORK;
    for (size_t i = r->count - 2; i && r->flood->work < limit; i--) {
        if (!rehearse(r, i))
            continue;
        memmove(r->stops + i, r->stops + i + 1, (--r->count - i) * sizeof *r->stops);
    }
    rehearse(r, 0);
}

static void reverse(char *bytes, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const char first = bytes[i];
        bytes[i] = bytes[count - 1 - i];
        bytes[count - 1 - i] = first;
    }
}

/* Appends, backwards, the moves from a cell to the paths' ends. */
static dungeon_status add_leg(dg_paths *paths, uint32_t from, bool is_last, int64_t health,
                              dg_spool *route) {
    const size_t earlier = route->used;
    paths->board->marks[from] |= DG_IS_START;
    DG_TRY(is_last ? dg_spread_losses(paths, false) : dg_spread_gains(paths, health));
    paths->board->marks[from] &= (uint8_t)~DG_IS_START;
    DG_TRY(dg_trace_path(paths, route));
    if (route->used > earlier)
        reverse(route->buffer + earlier, route->used - earlier);
    return DUNGEON_OK;
}

/* Makes a stop's cell empty in the level, or puts it back. */
static void set_used(dg_board *board, const dg_node *node, bool is_used) {
    if (!node->is_once)
        return;
    board->cells[node->cell] = is_used ? 0 : node->value;
    board->marks[node->cell] &= (uint8_t)~DG_IS_ONCE;
    board->marks[node->cell] |= is_used ? 0 : DG_IS_ONCE;
}

/* From the last leg to the first, so that each knows what the next one needs, and no loop charges
 * more than that. */
static dungeon_status add_legs(const rehearsal *r, dg_paths *paths, dg_spool *route) {
    dg_board *board = paths->board;
    const dg_node *nodes = r->flood->graph->nodes;
    for (size_t i = 0; i < dg_end_count(board->level, DG_START); i++)
        board->marks[dg_end_cell(board, DG_START, i)] &= (uint8_t)~DG_IS_START;
    for (size_t i = 0; i + 1 < r->count; i++)
        set_used(board, &nodes[r->stops[i]], true);
    dg_clear_paths(paths);
    DG_TRY(dg_end_paths_at_goals(paths));
    DG_TRY(add_leg(paths, nodes[r->stops[r->count - 1]].cell, true, 0, route));
    paths->shut = DG_IS_GOAL | DG_IS_ONCE;
    int64_t need = paths->need;
    for (size_t i = r->count - 1; i-- > 0;) {
        const dg_node *from = &nodes[r->stops[i]];
        dg_clear_paths(paths);
        DG_TRY(dg_end_paths_at(paths, nodes[r->stops[i + 1]].cell, need));
        DG_TRY(add_leg(paths, from->cell, false, from->is_once ? r->healths[i] : r->first_health,
                       route));
        set_used(board, from, false);
        need = DG_MAX(paths->need - from->value, paths->floor);
    }
    if (route->used)
        reverse(route->buffer, route->used);
    return DUNGEON_OK;
}

dungeon_status dg_plan_to_route(dg_search *search, dg_paths *paths, uint32_t *start,
                                dg_spool *route) {
    rehearsal r;
    DG_TRY(begin_rehearsal(search, &r));
    drop_needless_stops(&r);

    *start = search->graph.nodes[r.stops[0]].cell;
    const dungeon_status status = add_legs(&r, paths, route);
    free(r.healths);
    return status;
}
