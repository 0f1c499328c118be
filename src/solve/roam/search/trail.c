/* Moves the trail from one state to another. */
#include "solve/roam/search/trail.h"

enum { STEP_WORK = 4 };

dungeon_status dg_open_trail(dg_trail *trail, dg_flood *flood, dungeon_error *error) {
    const dg_graph *graph = flood->graph;
    const size_t most_steps = 2 + graph->census.potions + graph->census.monsters;
    *trail = (dg_trail){flood, .steps = dg_allocate(most_steps, sizeof *trail->steps),
                        .reached = dg_allocate(graph->count, sizeof *trail->reached),
                        .is_reached = calloc(graph->count, sizeof *trail->is_reached)};
    if (!trail->steps || !trail->reached || !trail->is_reached)
        return DG_NO_MEMORY(error);
    trail->steps[0] = (dg_footstep){.worth_left = graph->worth, .need = DUNGEON_INFINITE};
    return DUNGEON_OK;
}

void dg_close_trail(dg_trail *trail) {
    free(trail->steps);
    free(trail->reached);
    free(trail->is_reached);
    dg_free_tolls(&trail->tolls);
}

void dg_begin_trail(dg_trail *trail, const dg_states *states) {
    trail->states = states;
    trail->flood->using ++;
}

static bool is_empty(const dg_node *node) {
    return !node->is_once && !node->is_goal;
}

static void reach(dg_trail *trail, dg_footstep *step, uint32_t node) {
    if (!trail->is_reached[node])
        trail->is_reached[trail->reached[step->reached++] = node] = true;
}

static void reach_neighbours(dg_trail *trail, dg_footstep *step, const dg_node *node) {
    for (uint32_t e = node->first_edge; e < node->end_edge; e++)
        reach(trail, step, trail->flood->graph->edges[e].to);
    trail->flood->work += node->end_edge - node->first_edge;
}

/* Fills in the step after the last, whose state is set. */
static void redo_step(dg_trail *trail) {
    const dg_graph *graph = trail->flood->graph;
    const dg_footstep *before = &trail->steps[trail->depth];
    dg_footstep *step = &trail->steps[++trail->depth];
    const uint32_t state = step->state, index = dg_state_at(trail->states, state)->node;
    const dg_node *node = &graph->nodes[index];
    *step = *before;
    step->state = state;
    dg_add_bits(step->used_key, index, false);
    step->worth_left -= node->worth;
    step->paid -= dg_is_monster(node) ? node->value : 0;
    if (!dg_repeats(graph) || dg_is_monster(node))
        step->need = DG_MIN(step->need, dg_need_after(node));
    trail->flood->spots[index].used = trail->flood->using;
    trail->flood->work += STEP_WORK;
    if (dg_repeats(graph))
        return;
    dg_pay_tolls(&trail->tolls, graph, index, false);
    reach(trail, step, index);
    reach_neighbours(trail, step, node);
    for (uint32_t i = before->reached; i < step->reached; i++)
        if (is_empty(&graph->nodes[trail->reached[i]]))
            reach_neighbours(trail, step, &graph->nodes[trail->reached[i]]);
}

static void undo_step(dg_trail *trail) {
    const dg_footstep *step = &trail->steps[trail->depth--];
    const uint32_t node = dg_state_at(trail->states, step->state)->node;
    trail->flood->spots[node].used = 0;
    dg_pay_tolls(&trail->tolls, trail->flood->graph, node, true);
    for (uint32_t i = step[-1].reached; i < step->reached; i++)
        trail->is_reached[trail->reached[i]] = false;
}

/* A state's index is above its parent's, so the higher of two is no ancestor of the other. */
const dg_footstep *dg_move_trail(dg_trail *trail, uint32_t state) {
    uint32_t ahead = 0;
    for (uint32_t at = state; at != trail->steps[trail->depth].state;)
        if (at < trail->steps[trail->depth].state)
            undo_step(trail);
        else
            at = dg_state_at(trail->states, at)->parent, ahead++;
    for (uint32_t i = ahead; i; i--, state = dg_state_at(trail->states, state)->parent)
        trail->steps[trail->depth + i].state = state;
    while (ahead--)
        redo_step(trail);
    return &trail->steps[trail->depth];
}

int64_t dg_flood_along_trail(dg_trail *trail, bool wants_others) {
    dg_flood *flood = trail->flood;
    const dg_footstep *last = &trail->steps[trail->depth], *gate = last;
    const dg_state *state = dg_state_at(trail->states, last->state);
    const int64_t health =
        state->gate ? dg_state_at(trail->states, state->gate)->health : state->health;
    while (gate->state != state->gate)
        gate--;
    flood->first_pass = ++flood->pass;
    flood->pass++;
    flood->stop_count = 0;
    for (uint32_t i = wants_others ? 0 : gate->reached; i < last->reached; i++, flood->work++) {
        const uint32_t node = trail->reached[i];
        if (is_empty(&flood->graph->nodes[node]) || dg_is_used(flood, node))
            continue;
        flood->spots[node].health = health;
        flood->spots[node].pass = i < gate->reached ? flood->first_pass : flood->pass;
        flood->stops[flood->stop_count++] = node;
    }
    return health - state->health;
}
