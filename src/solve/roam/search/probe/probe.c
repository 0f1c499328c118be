/* Whether one starting health gets through: a best-first search. A state is the knight just after
 * he entered a target, and its children are the targets that he can enter next. */
#include "solve/roam/search/probe/pruning.h"

enum { PROGRESS_WORK = 1 << 20 };

/* Offers the state in which he has entered a node, on arriving at it with some health. States are
 * taken in the order of what he has beyond the cheapest way to a goal. */
static dungeon_status offer(dg_prober *p, const dg_position *from, uint32_t index,
                            int64_t arrival) {
    const dg_node *node = &p->nodes[index];
    const int64_t need = DG_MIN(from->frame->need, dg_need_after(node));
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

/* Floods from the parent, and then on through the monster that he has just paid. The last pass then
 * holds what that has made reachable, or cheaper to reach. */
static void flood_past_monster(const dg_prober *p, dg_position *at) {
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
        flood_past_monster(p, at);
    else
        dg_flood_from(p->flood, at->state.node, at->state.health);
}

/* A target from which he can walk straight to a goal, or DG_NO_NODE. */
static uint32_t find_exit(const dg_prober *p, const dg_position *at) {
    dg_flood *flood = p->flood;
    for (uint32_t i = 0; i < flood->target_count; i++) {
        const uint32_t target = flood->targets[i];
        const dg_node *node = &p->nodes[target];
        const int64_t arrival = dg_health_on_arriving(p, at, target);
        if (dg_is_in_last_pass(flood, target) &&
            (node->is_goal ? dg_affords(flood, arrival, node->need) : arrival >= node->need))
            return target;
    }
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
        if (!p->nodes[target].is_goal)
            DG_TRY(offer(p, &at, target, dg_health_on_arriving(p, &at, target)));
    }
    return DUNGEON_OK;
}

static dungeon_status run(dg_prober *p, int64_t health, uint64_t work_limit, dg_outcome *outcome) {
    const dg_search *search = p->search;
    const dg_position outside = {.frame = dg_move_branch(search->branch, 0)};
    for (uint32_t i = 0; i < search->graph.count && p->nodes[i].is_start; i++)
        if (!dg_is_start_hopeless(p, i, health))
            DG_TRY(offer(p, &outside, i, health));
    for (uint32_t index; (index = dg_take_state(&p->states));) {
        const dg_state *state = dg_state_at(&p->states, index);
        const uint64_t work = p->flood->work;
        if (state->is_beaten || dg_has_better_sibling(p, state))
            continue;
        if (work >= work_limit || dg_are_states_full(&p->states))
            return DUNGEON_OK;
        DG_TRY(expand(p, index, outcome));
        if (*outcome == DG_FOUND)
            return DUNGEON_OK;
        if (work / PROGRESS_WORK != p->flood->work / PROGRESS_WORK)
            DG_TRY(dg_report_progress(search->level, (double)work / (double)search->most_work));
    }
    *outcome = DG_REFUTED;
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
