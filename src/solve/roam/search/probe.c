/* Whether one starting health gets through: a best-first search. A state is the knight just after
 * he entered a target, and its children are the targets that he can enter next. */
#include "solve/roam/search/pruning.h"

enum { PROGRESS_WORK = 1 << 20 };

/* Offers the state in which he has entered a node, on arriving at it with some health. States are
 * taken in the order of what he has beyond the cheapest way to a goal. */
static dungeon_status offer(dg_prober *p, const dg_position *from, uint32_t index,
                            int64_t arrival) {
    const dg_node *node = &p->nodes[index];
    const int64_t need = dg_need_ahead(p, from, index);
    dg_state state = {.key = {from->frame->used_key[0], from->frame->used_key[1]},
                      .health = DG_MIN(arrival + node->value, p->flood->cap),
                      .parent = from->index,
                      .node = index};
    if (!dg_survives(p->flood, state.health) || dg_is_hopeless(p, from, &state, arrival, need))
        return DUNGEON_OK;
    dg_add_bits(state.key, index, false);
    dg_commit(p, from, &state);
    p->flood->work += DG_STATE_WORK;
    return dg_offer_state(&p->states, &state, state.health - need, p->search->level->error);
}

/* Floods from the parent, and then on through the obstacle that he has just passed. The last pass
 * then holds what that has made reachable, or cheaper to reach. */
static void flood_past_obstacle(const dg_prober *p, dg_position *at) {
    dg_flood *flood = p->flood;
    const dg_state *parent = dg_state_at(&p->states, at->state.parent);
    dg_set_used(flood, at->state.node, false);
    dg_flood_from(flood, parent->node, parent->health);
    dg_set_used(flood, at->state.node, true);
    dg_flood_through(flood, at->state.node);
    at->credit = -(int64_t)p->nodes[at->state.node].value;
}

static void find_targets(const dg_prober *p, dg_position *at) {
    if (dg_forgets_place(p))
        at->credit = dg_flood_along_branch(p->search->branch, p->traits & DG_CAP);
    else if (at->state.commitment)
        flood_past_obstacle(p, at);
    else
        dg_flood_from(p->flood, at->state.node, at->state.health);
}

static void drop_shut_gates(dg_flood *flood) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < flood->target_count; i++)
        if (dg_has_keys_for(flood, flood->targets[i]))
            flood->targets[kept++] = flood->targets[i];
    flood->target_count = kept;
}

/* A target at which he can finish, or DG_NO_NODE. If there is none, it drops those that would end
 * the walk, as he dies on them. */
static uint32_t find_exit(const dg_prober *p, const dg_position *at) {
    dg_flood *flood = p->flood;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        const int64_t arrival = dg_health_on_arriving(p, at, target),
                      need = dg_need_to_finish(flood, target);
        const bool ends = dg_ends_walk(flood, target);
        if (dg_is_in_last_pass(flood, target) &&
            (ends ? dg_affords(flood, arrival, need) : arrival >= need))
            return target;
        if (!ends)
            flood->targets[kept++] = target;
    }
    flood->target_count = kept;
    return DG_NO_NODE;
}

static dungeon_status keep_plan(dg_prober *p, uint32_t exit) {
    const dg_branch *branch = p->search->branch;
    dg_spool *plan = &p->search->plan.nodes;
    dungeon_error *error = p->search->level->error;
    dg_spool_cut(plan, 0);
    for (uint32_t depth = 1; depth <= branch->depth; depth++) {
        const uint32_t node = dg_state_at(&p->states, branch->frames[depth].state)->node;
        DG_TRY(dg_spool_append(plan, &node, sizeof node, error));
    }
    return dg_spool_append(plan, &exit, sizeof exit, error);
}

static dungeon_status expand(dg_prober *p, uint32_t index, dg_outcome *outcome) {
    const dg_flood *flood = p->flood;
    dg_position at = {.index = index,
                      .state = *dg_state_at(&p->states, index),
                      .frame = dg_move_branch(p->search->branch, index)};
    if (dg_is_dominated(p, &at))
        return DUNGEON_OK;
    find_targets(p, &at);
    if (p->search->graph.is_puzzle)
        drop_shut_gates(p->flood);
    const uint32_t exit = find_exit(p, &at);
    if (exit != DG_NO_NODE) {
        *outcome = DG_FOUND;
        return keep_plan(p, exit);
    }
    const uint32_t sure_gain = dg_find_sure_gain(p, &at);
    if (sure_gain != DG_NO_NODE)
        return offer(p, &at, sure_gain, at.state.health);
    dg_note_best_child(p, &at);
    dg_drop_needless_targets(p, &at);
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        DG_TRY(offer(p, &at, target, dg_health_on_arriving(p, &at, target)));
    }
    return DUNGEON_OK;
}

static dungeon_status offer_starts(dg_prober *p, int64_t health, dg_outcome *outcome) {
    const dg_position outside = {.frame = dg_move_branch(p->search->branch, 0)};
    for (uint32_t i = 0; i < p->search->graph.count && p->nodes[i].is_start; i++) {
        if (!dg_has_keys_for(p->flood, i) || dg_is_start_hopeless(p, i, health))
            continue;
        if (!dg_ends_walk(p->flood, i)) {
            DG_TRY(offer(p, &outside, i, health));
        } else if (dg_affords(p->flood, health, dg_need_to_finish(p->flood, i))) {
            *outcome = DG_FOUND;
            return keep_plan(p, i);
        }
    }
    return DUNGEON_OK;
}

static dungeon_status run(dg_prober *p, int64_t health, uint64_t work_limit, dg_outcome *outcome) {
    dg_search *search = p->search;
    search->best_score = DUNGEON_INFINITE;
    DG_TRY(offer_starts(p, health, outcome));
    for (uint32_t index;
         *outcome != DG_FOUND && (index = dg_take_state(&p->states, &search->best_score));) {
        const dg_state *state = dg_state_at(&p->states, index);
        const uint64_t work = p->flood->work;
        if (state->is_beaten || dg_has_better_sibling(p, state))
            continue;
        if (work >= work_limit || dg_are_states_full(&p->states))
            return DUNGEON_OK;
        DG_TRY(expand(p, index, outcome));
        if (work / PROGRESS_WORK != p->flood->work / PROGRESS_WORK)
            DG_TRY(dg_report_progress(search->level, (double)work / (double)search->most_work));
    }
    *outcome = *outcome == DG_FOUND ? DG_FOUND : DG_REFUTED;
    return DUNGEON_OK;
}

dungeon_status dg_probe(dg_search *search, int64_t health, int64_t cap, uint64_t work_limit,
                        dg_outcome *outcome) {
    dg_prober p = {.search = search, .flood = &search->flood, .nodes = search->graph.nodes};
    *outcome = DG_GAVE_UP;
    DG_TRY(dg_begin_pruning(&p, health, cap));
    dg_set_flood_cap(p.flood, cap);
    p.flood->shortfall = DUNGEON_INFINITE;
    p.flood->work += DG_STATE_WORK;
    dg_begin_branch(search->branch, &p.states);
    const dungeon_status status = run(&p, health, work_limit, outcome);
    dg_move_branch(search->branch, 0);
    if (*outcome == DG_FOUND) {
        search->plan.health = health;
        search->plan.cap = cap;
    }
    dg_free_states(&p.states);
    free(p.expanded);
    return status;
}
