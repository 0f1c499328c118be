/* From a plan to its moves. A flood on the graph of cells finds each leg, and the moves are read
 * off its edges. The legs are found from the last to the first, so each knows what the next one
 * needs. It can then take the first way that leaves enough, and go round a loop no more than it
 * must. All is written backwards, and turned round at the end. */
#include <inttypes.h>

#include "solve/roam/plan/plan.h"

static dungeon_status prepend(dg_trail *trail, const char *text, dungeon_error *error) {
    for (size_t i = strlen(text); i-- > 0;)
        DG_TRY(dg_spool_append(&trail->moves, &text[i], 1, error));
    return DUNGEON_OK;
}

/* Prepends the move to a footprint. *need is for after that move, and then for before it. */
static dungeon_status prepend_move(dg_trail *trail, const dg_flood *flood,
                                   const dg_footprint *print, int64_t *need) {
    const dg_graph *cells = flood->graph;
    *need = DG_MAX(*need - dg_value_now(flood, print->node), flood->floor) + cells->step;
    DG_TRY(dg_add_waypoint(&trail->waypoints, print->node, 1, cells->level->error));
    return prepend(trail, dg_moves[print->move].name, cells->level->error);
}

/* Prepends as many rounds of a loop as he needs, and updates *need in the same way. */
static dungeon_status prepend_loop(dg_trail *trail, const dg_flood *flood, const dg_footprint *loop,
                                   int64_t *need) {
    dungeon_error *error = flood->graph->level->error;
    const int64_t health = dg_footprint_at(flood, loop->loop)->health,
                  gain = dg_footprint_at(flood, loop->before)->health - health;
    if (*need <= health)
        return DUNGEON_OK;
    const int64_t rounds = (*need - health + gain - 1) / gain;
    int64_t need_of_round = flood->floor;
    DG_TRY(prepend(trail, rounds > 1 ? dg_words_of(")*%" PRId64, rounds).text : "", error));
    for (uint32_t at = loop->before; at != loop->loop; at = dg_footprint_at(flood, at)->before)
        DG_TRY(prepend_move(trail, flood, dg_footprint_at(flood, at), &need_of_round));
    *need = DG_MAX(*need - rounds * gain, need_of_round);
    return prepend(trail, rounds > 1 ? "(" : "", error);
}

/* Whether the flood has got to a node, and he can leave that with `need`. */
static bool has_enough_at(const dg_flood *flood, uint32_t node, int64_t need) {
    return dg_is_reached(flood, node) &&
           flood->labels[node].health + dg_value_now(flood, node) >= need;
}

/* Floods until he can leave `to` with `need`, and returns that node, or DG_NO_NODE. If `to` ends
 * the walk, it returns any other node that ends it and is reached first. */
static uint32_t flood_until(dg_flood *flood, uint32_t to, int64_t need) {
    const bool is_last = dg_ends_walk(flood, to);
    for (uint32_t seen = 0; !has_enough_at(flood, to, need);) {
        for (; is_last && seen < flood->target_count; seen++) {
            const uint32_t other = flood->targets[seen];
            if (dg_ends_walk(flood, other) && dg_has_keys_for(flood, other) &&
                has_enough_at(flood, other, need))
                return other;
        }
        if (!dg_spread_flood(flood))
            return DG_NO_NODE;
    }
    return to;
}

dungeon_status dg_make_trail(dg_trail *trail, const dg_graph *cells, const dg_plan *plan,
                             uint64_t *work) {
    const dg_plan_step *steps = DG_ITEMS(plan->steps, dg_plan_step);
    const size_t count = DG_ITEM_COUNT(plan->steps, dg_plan_step);
    dungeon_error *error = cells->level->error;
    DG_OWNED(dg_close_flood) dg_flood flood = {0};
    DG_TRY(dg_open_flood(&flood, cells, plan->cap));
    flood.keeps_footprints = true;
    trail->start = dg_cell_place(cells->level, cells->nodes[steps->node].source);
    int64_t need = flood.floor;
    for (size_t i = 0; i + 1 < count; i++)
        dg_set_used(&flood, steps[i].node, true);
    for (size_t i = count - 1; i-- > 0;) {
        dg_begin_flood(&flood);
        dg_add_origin(&flood, steps[i].node, DG_MIN(steps[i].arrival + steps[i].value, flood.cap));
        flood.work = 0;
        const uint32_t end = flood_until(&flood, steps[i + 1].node, need);
        *work += flood.work;
        if (flood.queue.is_out_of_memory)
            return DG_NO_MEMORY(error);
        if (end == DG_NO_NODE) {
            dg_spool_cut(&trail->moves, 0);
            return DUNGEON_OK;
        }
        for (const dg_footprint *at = dg_footprint_at(&flood, flood.labels[end].print); at->before;
             at = dg_footprint_at(&flood, at->loop ? at->loop : at->before))
            DG_TRY((at->loop ? prepend_loop : prepend_move)(trail, &flood, at, &need));
        dg_set_used(&flood, steps[i].node, false);
    }
    DG_TRY(dg_add_waypoint(&trail->waypoints, steps->node, 0, error));
    dg_reverse_items(&trail->waypoints, 0, sizeof(dg_waypoint));
    dg_reverse_items(&trail->moves, 0, 1);
    return dg_spool_append(&trail->moves, "", 1, error);
}

void dg_free_trail(dg_trail *trail) {
    dg_spool_free(&trail->moves);
    dg_spool_free(&trail->waypoints);
}
