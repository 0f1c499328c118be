/* Whether one starting health gets through. States are taken in the order of what he has beyond
 * what he still needs. */
#include "solve/roam/search/pruning.h"

/* Offers the state in which he has entered a node, on arriving at it with some health. */
static dungeon_status offer(dg_prober *p, dg_position *at, uint32_t node, int64_t arrival,
                            bool goes_on) {
    const bool can_return = p->holds[DG_FORGET_PLACE] && p->flood->labels[node].can_return;
    const int64_t need = dg_need_ahead(p, at, node);
    p->flood->work += p->search->tour.left_count / 2;
    dg_state child = dg_child_of(p->search, at, node, can_return);
    child.health = DG_MIN(arrival + p->nodes[node].value, p->flood->cap);
    if (!dg_survives(p->flood, DG_MIN(arrival, child.health)) ||
        dg_is_hopeless(p, at, &child, arrival, need)) {
        if (goes_on) /* and so its parent is hopeless too */
            at->index = 0;
        return DUNGEON_OK;
    }
    dg_commit(p, at, &child);
    return dg_offer_child(p->search, at, &child, child.health - need, goes_on);
}

/* ---- Finding the targets. Those that he has made reachable, or cheaper to reach, since the
 * state's commitment are in the flood's last pass. Without a commitment, all are. ---- */

/* Where all edges are free, the branch has them listed already. */
static void list_reached_targets(dg_prober *p, const dg_position *at) {
    const dg_search *search = p->search;
    dg_flood *flood = p->flood;
    const dg_frame *since = at->state.commitment ? at->frame : search->frames;
    while (since->state != at->state.commitment)
        since--;
    dg_begin_flood(flood);
    flood->pass++;
    if (since->state)
        flood->credit = dg_state_at(&search->states, since->state)->health - at->state.health;
    for (uint32_t i = p->is_capped ? 0 : since->reached_count; i < at->frame->reached_count; i++) {
        const uint32_t node = search->reached[i];
        dg_label *label = &flood->labels[node];
        flood->work++;
        if (!dg_is_unused(flood, node) && !dg_ends_walk(flood, node))
            continue;
        label->health = at->state.health + flood->credit;
        label->pass = i < since->reached_count ? flood->first_pass : flood->pass;
        label->can_return = true;
        flood->targets[flood->target_count++] = node;
    }
}

/* Floods from the parent, and then on through the obstacle that he has just passed. */
static void flood_past_obstacle(dg_prober *p, const dg_position *at) {
    const dg_state *parent = dg_state_at(&p->search->states, at->state.parent);
    dg_set_used(p->flood, at->state.node, false);
    dg_flood_from(p->flood, parent->node, parent->health);
    dg_set_used(p->flood, at->state.node, true);
    dg_flood_through(p->flood, at->state.node);
}

static void find_targets(dg_prober *p, const dg_position *at) {
    if (p->search->reached && p->holds[DG_FORGET_PLACE])
        list_reached_targets(p, at);
    else if (at->state.commitment)
        flood_past_obstacle(p, at);
    else
        dg_flood_from(p->flood, at->state.node, at->state.health);
    if (p->search->level->kinds.flags & DG_GATES)
        dg_keep_targets(p->flood, dg_has_keys_for);
}

/* ---- Finishing ---- */

/* The target at which he can finish with most to spare, or DG_NO_NODE. If nothing but health stands
 * in his way, he may go straight on from it to a goal. The targets that end the walk are dropped.
 */
static uint32_t find_exit(const dg_prober *p) {
    dg_flood *flood = p->flood;
    const bool may_go_on =
        !(p->search->level->kinds.flags & DG_PUZZLE) && !p->search->graph.has_wide_things;
    uint32_t kept = 0, best = DG_NO_NODE;
    int64_t most_spare = -1;
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        const bool ends = dg_ends_walk(flood, target);
        const int64_t need = p->nodes[target].need, value = dg_value_now(flood, target),
                      left = flood->labels[target].health - flood->credit + DG_MIN(value, 0);
        if (dg_is_in_last_pass(flood, target) &&
            (ends ? dg_survives(flood, left) : may_go_on && left >= need) &&
            left - need > most_spare) {
            best = target;
            most_spare = left - need;
        }
        if (!ends)
            flood->targets[kept++] = target;
    }
    flood->target_count = kept;
    return best;
}

/* Makes a plan of the branch, and of the way from `exit` to a goal. States keep his health after a
 * node, not on arriving there. So where a potion overflowed the cap, the plan takes the least that
 * he can have arrived with. */
static dungeon_status keep_plan(const dg_prober *p, uint32_t exit, int64_t arrival) {
    dg_search *search = p->search;
    int64_t health = p->trial.health;
    search->outcome = DG_FOUND;
    dg_spool_cut(&search->plan.steps, 0);
    search->plan.cap = p->flood->cap;
    for (uint32_t depth = 1; depth <= search->depth; depth++) {
        const dg_state *state = dg_state_at(&search->states, search->frames[depth].state);
        const int32_t value = p->nodes[state->node].value;
        if (depth > 1 && !search->graph.is_all_free)
            health = DG_MAX(state->health - value, p->flood->floor);
        DG_TRY(dg_add_to_plan(search, state->node, health, value, false));
        health = state->health;
    }
    for (uint32_t at = exit;; at = p->nodes[at].next) {
        const dg_node *node = &p->nodes[at];
        const int32_t value = dg_value_now(p->flood, at);
        if (dg_is_target(p->flood, at))
            DG_TRY(dg_add_to_plan(search, at, arrival, value, node->is_goal));
        if (node->is_goal)
            return DUNGEON_OK;
        const dg_node *next = &p->nodes[node->next];
        const int64_t cost_of_edge = node->need - next->need - dg_loss_of(next);
        arrival = DG_MIN(arrival + value, p->flood->cap) - cost_of_edge;
    }
}

/* ---- Expanding a state ---- */

static dungeon_status offer_starts(dg_prober *p, dg_position *at) {
    const uint32_t *only = p->trial.from;
    const int64_t health = p->trial.health;
    dg_bound_tour(&p->search->tour, p->flood);
    for (uint32_t i = only ? *only : 0;
         only ? i == *only : i < p->search->graph.count && p->nodes[i].is_start; i++) {
        if (!dg_has_keys_for(p->flood, i) || dg_is_start_hopeless(p, i))
            continue;
        if (!dg_ends_walk(p->flood, i))
            DG_TRY(offer(p, at, i, health, false));
        else if (dg_survives(p->flood, health + p->nodes[i].value))
            return keep_plan(p, i, health);
    }
    return DUNGEON_OK;
}

/* Enters all targets that are free gains, with no flood in between. He stops after the last
 * required cell, since a goal on his way would then end the walk. */
static dungeon_status take_free_gains(dg_prober *p, dg_position *at) {
    const dg_flood *flood = p->flood;
    const size_t required = flood->inventory.required_left;
    p->search->tour.left_count = 0;
    for (uint32_t i = 0; i < flood->target_count && at->index; i++) {
        const uint32_t target = flood->targets[i];
        if (required && !flood->inventory.required_left)
            break;
        if (dg_is_in_last_pass(flood, target) && dg_is_free_gain(p, target) &&
            dg_is_unused(flood, target) && !dg_ends_walk(flood, target))
            DG_TRY(offer(p, at, target, at->state.health, true));
    }
    return DUNGEON_OK;
}

static dungeon_status expand(void *context, dg_position *at) {
    dg_prober *p = context;
    dg_flood *flood = p->flood;
    const uint32_t index = at->index;
    if (!index)
        return offer_starts(p, at);
    if (dg_is_dominated(p, at))
        return DUNGEON_OK;
    find_targets(p, at);
    const uint32_t exit = find_exit(p);
    if (exit != DG_NO_NODE)
        return keep_plan(p, exit, flood->labels[exit].health - flood->credit);
    dg_note_best_child(p, at);
    DG_TRY(take_free_gains(p, at));
    if (at->index != index)
        return DUNGEON_OK;
    dg_drop_needless_targets(p, at);
    if (flood->target_count && p->holds[DG_BOUND_BY_TOUR])
        dg_bound_tour(&p->search->tour, flood);
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        DG_TRY(offer(p, at, target, flood->labels[target].health - flood->credit, false));
    }
    return DUNGEON_OK;
}

dungeon_status dg_probe(dg_search *search, dg_trial trial) {
    dg_prober p = {
        .search = search, .flood = &search->flood, .nodes = search->graph.nodes, .trial = trial};
    p.flood->cap = DG_MIN(trial.cap, DG_ENDLESS);
    p.flood->shortfall = DUNGEON_INFINITE;
    DG_TRY(dg_begin_pruning(&p));
    const dungeon_status status = dg_run_search(search, expand, &p, trial.work_limit);
    free(p.expanded);
    return status;
}
