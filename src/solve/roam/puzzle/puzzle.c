/* What the searches of a puzzle share. */
#include "solve/roam/puzzle/puzzle.h"

static bool is_no_gate(const dg_node *node) {
    return !(node->kind->flags & DG_GATES);
}

dungeon_status dg_open_puzzle(dg_puzzle *puzzle, const dg_level *level) {
    const dg_graph *graph = &puzzle->search.graph;
    dg_nearest *nearest = &puzzle->search.nearest;
    if (puzzle->search.level)
        return DUNGEON_OK;
    DG_TRY(dg_open_search(&puzzle->search, level, DG_HEALTH_ASIDE));
    DG_TRY(DG_NEW(puzzle->zone_of, graph->count, level->error));
    DG_TRY(DG_NEW(puzzle->leads_to_drop, graph->count, level->error));
    DG_TRY(dg_find_components(graph, is_no_gate, puzzle->zone_of));
    dg_begin_run(nearest);
    for (uint32_t i = 0; i < graph->count; i++)
        DG_EACH_EDGE(e, graph->out, i)
            if (!e->is_free && puzzle->zone_of[i] != puzzle->zone_of[e->to])
                dg_offer_node(nearest, i, 0, DG_NO_NODE);
    for (dg_entry at; dg_take_nearest(nearest, &at);) {
        puzzle->leads_to_drop[at.item] = true;
        DG_EACH_EDGE(e, graph->in, at.item)
            dg_offer_node(nearest, e->to, 0, at.item);
    }
    return dg_end_run(nearest, level->error);
}

void dg_close_puzzle(dg_puzzle *puzzle) {
    dg_close_search(&puzzle->search);
    free(puzzle->zone_of);
    free(puzzle->leads_to_drop);
}

void dg_find_choices(dg_puzzle *puzzle, const dg_position *at) {
    dg_flood *flood = &puzzle->search.flood;
    if (at->index)
        dg_flood_from(flood, at->state.node, flood->floor);
    else
        dg_begin_flood(flood);
    memset(puzzle->shut_doors, 0, sizeof puzzle->shut_doors);
    for (uint32_t i = 0; i < flood->graph->count; i++, flood->work++) {
        const dg_node *node = &flood->graph->nodes[i];
        if (node->kind->flags & DUNGEON_DOOR && node->thing == i && !dg_is_used(flood, i))
            puzzle->shut_doors[node->kind->door] += dg_key_count(node->kind->door_count);
        if (!at->index && node->is_start)
            flood->targets[flood->target_count++] = i;
    }
}

bool dg_is_harmless(const dg_puzzle *puzzle, uint32_t target) {
    const dg_flood *flood = &puzzle->search.flood;
    const dungeon_kind *kind = flood->graph->nodes[target].kind;
    return dg_is_unused(flood, target) && !dg_ends_walk(flood, target) &&
           (!(kind->flags & DUNGEON_DOOR) ||
            flood->inventory.keys[kind->door] >= puzzle->shut_doors[kind->door]);
}

bool dg_is_idle(const dg_flood *flood, uint32_t target) {
    const dg_node *node = &flood->graph->nodes[target];
    DG_EACH_EDGE(e, flood->graph->out, target)
        if (!dg_is_reached(flood, e->to))
            return false;
    return (node->kind->flags & DG_PUZZLE) == DUNGEON_REQUIRED && !node->is_wide &&
           dg_is_reached(flood, target) && !dg_ends_walk(flood, target);
}

dungeon_status dg_offer_choice(dg_puzzle *puzzle, dg_position *at, uint32_t target, int64_t score,
                               bool goes_on) {
    dg_search *search = &puzzle->search;
    /* After the last required cell, he can no longer come back through a goal. */
    const bool is_last = search->flood.inventory.required_left == 1 &&
                         search->graph.nodes[target].kind->flags & DUNGEON_REQUIRED;
    const dg_state child =
        dg_child_of(search, at, target, search->flood.labels[target].can_return && !is_last);
    return dg_offer_child(search, at, &child, score, goes_on);
}
