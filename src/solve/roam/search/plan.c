/* From a plan to a route. */
#include "solve/roam/search/search.h"

enum { TIDYING_WORK = 1 << 23 };

typedef struct replay {
    dg_flood *flood;
    uint32_t *targets; /* the plan's, after its start */
    size_t count;
    bool is_unfinished;
    int64_t first_health;
    int64_t *healths; /* after each target but the last */
    int64_t spare;    /* the least that he had above the floor */
} replay;

/* The most health with which he gets from one target to the next, or INT64_MIN if he cannot. */
static int64_t health_on_arriving(dg_flood *flood, uint32_t from, int64_t health, uint32_t to) {
    dg_flood_from(flood, from, health);
    return dg_is_reached(flood, to) ? flood->labels[to].health : INT64_MIN;
}

/* The health with which he must arrive at the plan's target with this index. */
static int64_t need_at(const replay *r, size_t index) {
    const dg_flood *flood = r->flood;
    const uint32_t target = r->targets[index];
    if (!dg_has_keys_for(flood, target))
        return DUNGEON_INFINITE;
    if (index + 1 == r->count && !r->is_unfinished)
        return dg_need_to_finish(flood, target);
    return flood->floor - DG_MIN(flood->graph->nodes[target].value, 0);
}

/* Whether he survives the plan without its target `skipped`, where 0 skips none. The healths before
 * that target must be known. Only a replay that skips none sets them. It leaves all but the last
 * target used. */
static bool survives_plan(replay *r, size_t skipped) {
    dg_flood *flood = r->flood;
    const dg_node *nodes = flood->graph->nodes;
    /* A whole plan is known to be joined up. */
    const bool walks_for_free = !skipped && !dg_repeats(flood->graph);
    size_t at = skipped ? skipped - 1 : 0;
    int64_t health =
        skipped ? r->healths[at] : DG_MIN(r->first_health + nodes[r->targets[0]].value, flood->cap);
    r->spare = DG_MIN(health, r->first_health) - flood->floor;
    dg_reset_flood(flood);
    flood->work += at;
    for (size_t i = 0; i <= at && r->count > 1; i++)
        dg_set_used(flood, r->targets[i], true);
    for (size_t next = skipped + 1; next < r->count; at = next++) {
        const uint32_t target = r->targets[next];
        if (!skipped)
            r->healths[at] = health;
        const int64_t arrival =
            walks_for_free ? health : health_on_arriving(flood, r->targets[at], health, target);
        const int64_t need = need_at(r, next);
        if (arrival < need)
            return false;
        r->spare = DG_MIN(r->spare, arrival - need);
        health = DG_MIN(arrival + nodes[target].value, flood->cap);
        if (next + 1 < r->count)
            dg_set_used(flood, target, true);
    }
    return r->spare >= 0;
}

/* The healths must be freed. */
static dungeon_status begin_replay(dg_search *search, bool is_unfinished, replay *r) {
    const dg_plan *plan = &search->plan;
    *r = (replay){.flood = &search->flood,
                  .targets = DG_ITEMS(plan->nodes, uint32_t),
                  .count = DG_ITEM_COUNT(plan->nodes, uint32_t),
                  .is_unfinished = is_unfinished,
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
    DG_TRY(begin_replay(search, false, &r));
    *spare = r.spare;
    free(r.healths);
    return DUNGEON_OK;
}

/* A soft lock needs its doors, though the plan could do without them. */
static bool may_drop(const replay *r, uint32_t target) {
    const uint32_t flags = r->flood->graph->nodes[target].kind.flags;
    return !(flags & (r->is_unfinished ? DUNGEON_DOOR : DUNGEON_REQUIRED));
}

/* The search fetches every potion and key that costs nothing, needed or not. */
static void drop_needless_targets(replay *r) {
    const uint64_t limit = r->flood->work + TIDYING_WORK;
    for (size_t i = r->count - 1; i-- > 1 && r->flood->work < limit;)
        if (may_drop(r, r->targets[i]) && survives_plan(r, i))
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
    DG_TRY(is_last || paths->board->is_puzzle_only ? dg_spread_losses(paths, false)
                                                   : dg_spread_gains(paths, health));
    paths->board->marks[from] &= (uint8_t)~DG_IS_START;
    if (!paths->start)
        return DG_FAIL(paths->board->level->error, DUNGEON_BAD_ARGUMENT,
                       "a fault in dungeon: the search found a plan that no route follows");
    DG_TRY(dg_trace_path(paths, route));
    if (route->used > earlier)
        reverse(route->buffer + earlier, route->used - earlier);
    return DUNGEON_OK;
}

/* Makes a node's cell on the board what it is to the flood now: shut if it is a target. */
static void copy_to_board(dg_board *board, const dg_flood *flood, uint32_t index) {
    const dg_node *node = &flood->graph->nodes[index];
    const bool is_shut = (node->is_once && !dg_is_used(flood, index)) ||
                         dg_ends_walk(flood, index) || !dg_has_keys_for(flood, index);
    board->cells[node->cell] = dg_value_now(flood, index);
    board->marks[node->cell] &= (uint8_t) ~(DG_IS_ONCE | DG_IS_GOAL | DG_IS_START);
    board->marks[node->cell] |= is_shut ? DG_IS_ONCE : 0;
}

/* Whether undoing a node has shut locks, or let him pass through the goals. */
static bool has_changed_others(const dg_flood *flood, dungeon_kind undone) {
    return (undone.flags & DUNGEON_KEY && !flood->inventory.keys[undone.key]) ||
           (undone.flags & DUNGEON_REQUIRED && flood->inventory.required_left <= 2);
}

/* From a last target that does not end the walk, he goes straight on to a goal. */
static dungeon_status add_last_leg(const replay *r, dg_paths *paths, dg_spool *route,
                                   int64_t *need) {
    const dg_node *nodes = r->flood->graph->nodes;
    const uint32_t last = r->targets[r->count - 1];
    *need = need_at(r, r->count - 1);
    if (r->is_unfinished || dg_ends_walk(r->flood, last))
        return DUNGEON_OK;
    for (size_t i = 0; i + 1 < r->count; i++)
        paths->board->cells[nodes[r->targets[i]].cell] = dg_value_now(r->flood, r->targets[i]);
    dg_clear_paths(paths);
    DG_TRY(dg_end_paths_at_goals(paths));
    DG_TRY(add_leg(paths, nodes[last].cell, true, 0, route));
    *need = paths->need;
    return DUNGEON_OK;
}

/* A goal that he passed through earlier now ends the walk, and may lie on the way to the plan's. */
static dungeon_status end_paths_at_passed_goals(const replay *r, dg_paths *paths) {
    for (size_t i = 0; i + 1 < r->count; i++) {
        const uint32_t node = r->targets[i], cell = r->flood->graph->nodes[node].cell;
        if (dg_ends_walk(r->flood, node) && !(paths->board->marks[cell] & DG_WAY))
            DG_TRY(dg_end_paths_at(paths, cell, dg_need_to_finish(r->flood, node)));
    }
    return DUNGEON_OK;
}

/* From the last leg to the first, so that each knows what the next one needs, and no loop charges
 * more than that. */
static dungeon_status add_legs(const replay *r, dg_paths *paths, dg_spool *route) {
    dg_board *board = paths->board;
    dg_flood *flood = r->flood;
    const dg_node *nodes = flood->graph->nodes;
    int64_t need;
    bool is_stale = true;
    for (size_t i = 0; i < dg_end_count(board->level, DG_START); i++)
        board->marks[dg_end_cell(board, DG_START, i)] &= (uint8_t)~DG_IS_START;
    DG_TRY(add_last_leg(r, paths, route, &need));
    paths->shut = DG_IS_ONCE;
    for (size_t i = r->count - 1; i-- > 0;) {
        const dg_node *from = &nodes[r->targets[i]];
        const int64_t unpaid = dg_once_value(from);
        for (uint32_t node = 0; is_stale && node < flood->graph->count; node++)
            copy_to_board(board, flood, node);
        dg_clear_paths(paths);
        DG_TRY(dg_end_paths_at(paths, nodes[r->targets[i + 1]].cell, need));
        if (i + 2 == r->count && !r->is_unfinished)
            DG_TRY(end_paths_at_passed_goals(r, paths));
        DG_TRY(add_leg(paths, from->cell, false, r->healths[i] - (from->value - unpaid), route));
        need = DG_MAX(paths->need - unpaid, paths->floor);
        dg_set_used(flood, r->targets[i], false);
        copy_to_board(board, flood, r->targets[i]);
        is_stale = has_changed_others(flood, from->kind);
    }
    if (route->used)
        reverse(route->buffer, route->used);
    return DUNGEON_OK;
}

static dungeon_status make_route(dg_search *search, dg_paths *paths, bool is_unfinished,
                                 dungeon_place *start, dg_spool *moves) {
    replay r;
    DG_TRY(begin_replay(search, is_unfinished, &r));
    drop_needless_targets(&r);
    *start = dg_place_of(paths->board, search->graph.nodes[r.targets[0]].cell);
    paths->cap = search->plan.cap;
    const dungeon_status status = add_legs(&r, paths, moves);
    free(r.healths);
    return status;
}

static void count_locks_as_targets(dg_graph *graph, bool are_targets) {
    for (dg_node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        node->is_once = node->is_bare_lock ? are_targets : node->is_once;
}

/* The search visits a lock as soon as it can, but a route should pass it only on its way. */
dungeon_status dg_plan_to_route(dg_search *search, dg_paths *paths, bool is_unfinished,
                                dungeon_place *start, dg_spool *moves) {
    uint32_t *nodes = DG_ITEMS(search->plan.nodes, uint32_t);
    size_t kept = 1;
    for (size_t i = 1; i < DG_ITEM_COUNT(search->plan.nodes, uint32_t); i++)
        if (!search->graph.nodes[nodes[i]].is_bare_lock)
            nodes[kept++] = nodes[i];
    dg_spool_cut(&search->plan.nodes, kept * sizeof *nodes);
    count_locks_as_targets(&search->graph, false);
    const dungeon_status status = make_route(search, paths, is_unfinished, start, moves);
    count_locks_as_targets(&search->graph, true);
    return status;
}

dungeon_status dg_consider_plan(dungeon_solution *best, dg_search *search, dg_paths *paths) {
    dungeon_place start;
    dg_spool moves = {0};
    dungeon_status status = dg_plan_to_route(search, paths, false, &start, &moves);
    if (status == DUNGEON_OK)
        status = dg_consider_spooled_route(best, start, &moves);
    dg_spool_free(&moves);
    return status;
}
