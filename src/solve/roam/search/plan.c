/* From a plan to a route. */
#include "solve/roam/search/search.h"

enum { TIDYING_WORK = 1 << 23 };

typedef struct replay {
    dg_flood *flood;
    uint32_t *targets; /* the plan's, after its start */
    size_t count;
    int64_t first_health;
    int64_t *healths; /* after each target but the last */
    int64_t spare;    /* the least that he had above the floor */
} replay;

/* The most health with which he gets from one target to the next, or INT64_MIN if he cannot. */
static int64_t health_on_arriving(dg_flood *flood, uint32_t from, int64_t health, uint32_t to) {
    dg_flood_from(flood, from, health);
    return dg_is_reached(flood, to) ? flood->labels[to].health : INT64_MIN;
}

/* Whether he survives the plan without its target `skipped`, where 0 skips none. The healths before
 * that target must be known. Only a replay that skips none sets them. */
static bool survives_plan(replay *r, size_t skipped) {
    dg_flood *flood = r->flood;
    const dg_node *nodes = flood->graph->nodes;
    /* A whole plan is known to be joined up. */
    const bool walks_for_free = !skipped && !dg_repeats(flood->graph);
    size_t at = skipped ? skipped - 1 : 0;
    int64_t health =
        skipped ? r->healths[at] : DG_MIN(r->first_health + nodes[r->targets[0]].value, flood->cap);
    r->spare = DG_MIN(health, r->first_health) - flood->floor;
    flood->epoch++;
    flood->work += at;
    for (size_t i = 0; i <= at; i++)
        dg_set_used(flood, r->targets[i], true);
    for (size_t next = skipped + 1;; at = next++) {
        const uint32_t target = r->targets[next];
        const bool is_last = next + 1 == r->count;
        if (!skipped)
            r->healths[at] = health;
        const int64_t arrival =
            walks_for_free ? health : health_on_arriving(flood, r->targets[at], health, target);
        const int64_t need =
            is_last ? nodes[target].need : flood->floor - DG_MIN(nodes[target].value, 0);
        if (arrival < need)
            return false;
        r->spare = DG_MIN(r->spare, arrival - need);
        if (is_last)
            return true;
        health = DG_MIN(arrival + nodes[target].value, flood->cap);
        dg_set_used(flood, target, true);
    }
}

/* The healths must be freed. */
static dungeon_status begin_replay(dg_search *search, replay *r) {
    const dg_plan *plan = &search->plan;
    *r = (replay){.flood = &search->flood,
                  .targets = DG_ITEMS(plan->nodes, uint32_t),
                  .count = DG_ITEM_COUNT(plan->nodes, uint32_t),
                  .first_health = plan->health};
    r->healths = calloc(r->count, sizeof *r->healths);
    if (!r->healths)
        return DG_NO_MEMORY(search->level->error);
    dg_set_flood_cap(r->flood, plan->cap);
    if (!survives_plan(r, 0))
        r->spare = -1;
    return DUNGEON_OK;
}

dungeon_status dg_spare_health(dg_search *search, int64_t *spare) {
    replay r;
    DG_TRY(begin_replay(search, &r));
    *spare = r.spare;
    free(r.healths);
    return DUNGEON_OK;
}

/* The search fetches every potion that costs nothing, needed or not. */
static void drop_needless_targets(replay *r) {
    const uint64_t limit = r->flood->work + TIDYING_WORK;
    for (size_t i = r->count - 2; i && r->flood->work < limit; i--)
        if (survives_plan(r, i))
            memmove(r->targets + i, r->targets + i + 1, (--r->count - i) * sizeof *r->targets);
    survives_plan(r, 0);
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

/* Makes a target's cell empty on the board, or puts it back. */
static void set_used(dg_board *board, const dg_node *node, bool is_used) {
    if (!node->is_once)
        return;
    board->cells[node->cell] = is_used ? 0 : node->value;
    board->marks[node->cell] &= (uint8_t)~DG_IS_ONCE;
    board->marks[node->cell] |= is_used ? 0 : DG_IS_ONCE;
}

/* From the last leg to the first, so that each knows what the next one needs, and no loop charges
 * more than that. */
static dungeon_status add_legs(const replay *r, dg_paths *paths, dg_spool *route) {
    dg_board *board = paths->board;
    const dg_node *nodes = r->flood->graph->nodes;
    for (size_t i = 0; i < dg_end_count(board->level, DG_START); i++)
        board->marks[dg_end_cell(board, DG_START, i)] &= (uint8_t)~DG_IS_START;
    for (size_t i = 0; i + 1 < r->count; i++)
        set_used(board, &nodes[r->targets[i]], true);
    dg_clear_paths(paths);
    DG_TRY(dg_end_paths_at_goals(paths));
    DG_TRY(add_leg(paths, nodes[r->targets[r->count - 1]].cell, true, 0, route));
    paths->shut = DG_IS_GOAL | DG_IS_ONCE;
    int64_t need = paths->need;
    for (size_t i = r->count - 1; i-- > 0;) {
        const dg_node *from = &nodes[r->targets[i]];
        dg_clear_paths(paths);
        DG_TRY(dg_end_paths_at(paths, nodes[r->targets[i + 1]].cell, need));
        DG_TRY(add_leg(paths, from->cell, false, from->is_once ? r->healths[i] : r->first_health,
                       route));
        set_used(board, from, false);
        need = DG_MAX(paths->need - from->value, paths->floor);
    }
    if (route->used)
        reverse(route->buffer, route->used);
    return DUNGEON_OK;
}

dungeon_status dg_consider_plan(dungeon_solution *best, dg_search *search, dg_paths *paths) {
    replay r;
    DG_TRY(begin_replay(search, &r));
    drop_needless_targets(&r);
    const dungeon_place start = dg_place_of(paths->board, search->graph.nodes[r.targets[0]].cell);
    dg_spool moves = {0};
    dungeon_status status = add_legs(&r, paths, &moves);
    if (status == DUNGEON_OK)
        status = dg_consider_spooled_route(best, start, &moves);
    dg_spool_free(&moves);
    free(r.healths);
    return status;
}
