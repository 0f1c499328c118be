/* The best-first loop. States that are taken one after the other are mostly near relatives, so the
 * branch moves from one to the next by undoing and redoing the few steps between them. */
#include "solve/roam/search/search.h"

enum { FRAME_WORK = 4, PROGRESS_WORK = 1 << 20 };

dungeon_status dg_open_search(dg_search *search, const dg_level *level, dg_graph_use use) {
    const dg_graph *graph = &search->graph;
    search->level = level;
    DG_TRY(dg_make_graph(&search->cells, level, use));
    DG_TRY(DG_NEW(search->nearest.marks, search->cells.count, level->error));
    search->cells.nearest = &search->nearest;
    DG_TRY(dg_contract_graph(&search->graph, &search->cells));
    DG_TRY(dg_open_flood(&search->flood, graph, DUNGEON_INFINITE));
    DG_TRY(DG_NEW(search->frames, graph->count + 2, level->error));
    if (graph->is_all_free) {
        DG_TRY(DG_NEW(search->reached, graph->count, level->error));
        DG_TRY(DG_NEW(search->is_reached, graph->count, level->error));
    }
    search->frames[0] = (dg_frame){.potions_left = graph->potions, .need = DUNGEON_INFINITE};
    return DUNGEON_OK;
}

void dg_close_search(dg_search *search) {
    free(search->frames);
    free(search->reached);
    free(search->is_reached);
    free(search->nearest.marks);
    free(search->nearest.queue.entries);
    dg_free_cuts(&search->cuts);
    dg_free_tour(&search->tour);
    dg_close_flood(&search->flood);
    dg_free_graph(&search->graph);
    dg_free_graph(&search->cells);
    dg_spool_free(&search->plan.steps);
}

bool dg_is_sealed(const dg_search *search) {
    size_t required = 0;
    bool has_goal = false;
    for (uint32_t i = 0; i < search->graph.count; i++) {
        const dg_node *node = &search->graph.nodes[i];
        has_goal |= node->is_goal;
        required += node->kind->flags & DUNGEON_REQUIRED && node->thing == i &&
                    !dg_is_used(&search->flood, i) &&
                    (node->is_wide || node->need != DUNGEON_INFINITE);
    }
    return !has_goal || required < search->flood.inventory.required_left;
}

/* ---- The branch ---- */

static void reach(dg_search *search, dg_frame *frame, uint32_t node) {
    if (search->is_reached[node])
        return;
    search->is_reached[node] = true;
    search->reached[frame->reached_count++] = node;
}

/* Adds what lies beyond a node that he has just entered. A wide thing opens at all its cells. */
static void reach_beyond(dg_search *search, dg_frame *frame, uint32_t entered) {
    const dg_node *nodes = search->graph.nodes;
    const uint32_t earlier = frame->reached_count;
    reach(search, frame, entered);
    DG_EACH_EDGE(e, search->graph.out, entered)
        reach(search, frame, e->to);
    for (uint32_t i = nodes[entered].is_wide ? 0 : earlier; i < frame->reached_count; i++) {
        if (dg_is_unused(&search->flood, search->reached[i]))
            continue;
        DG_EACH_EDGE(e, search->graph.out, search->reached[i]) {
            reach(search, frame, e->to);
            search->flood.work++;
        }
    }
}

/* Fills in the frame after the last, whose state is set. */
static void push_frame(dg_search *search) {
    dg_frame *frame = &search->frames[++search->depth];
    const uint32_t state = frame->state, index = dg_state_at(&search->states, state)->node;
    const dg_node *node = &search->graph.nodes[index];
    *frame = frame[-1];
    frame->state = state;
    frame->uses_up = dg_is_unused(&search->flood, index);
    if (frame->uses_up) {
        dg_add_bits(frame->used_key, node->thing, false);
        frame->potions_left -= DG_MAX(dg_once_value(node), 0);
        frame->monsters_paid -= DG_MIN(dg_once_value(node), 0);
        frame->puzzle_count += (node->kind->flags & DG_FIRST_ENTRY) != 0;
        dg_set_used(&search->flood, index, true);
    }
    if (!search->graph.has_hazards || dg_once_value(node) < 0)
        frame->need = DG_MIN(frame->need, node->need);
    dg_cross_cuts(&search->cuts, &search->graph, index, false);
    if (search->reached)
        reach_beyond(search, frame, index);
    search->flood.work += FRAME_WORK;
}

static void pop_frame(dg_search *search) {
    const dg_frame *frame = &search->frames[search->depth--];
    const uint32_t node = dg_state_at(&search->states, frame->state)->node;
    if (frame->uses_up)
        dg_set_used(&search->flood, node, false);
    dg_cross_cuts(&search->cuts, &search->graph, node, true);
    for (uint32_t i = frame[-1].reached_count; i < frame->reached_count; i++)
        search->is_reached[search->reached[i]] = false;
}

/* A state's index is above its parent's, so the higher of two is no ancestor of the other. */
static dg_position go_to(dg_search *search, uint32_t state) {
    uint32_t ahead = 0;
    for (uint32_t at = state; at != search->frames[search->depth].state;) {
        if (at < search->frames[search->depth].state) {
            pop_frame(search);
        } else {
            at = dg_state_at(&search->states, at)->parent;
            ahead++;
        }
    }
    for (uint32_t i = ahead, at = state; i; i--, at = dg_state_at(&search->states, at)->parent)
        search->frames[search->depth + i].state = at;
    while (ahead--)
        push_frame(search);
    return (dg_position){.index = state,
                         .state =
                             state ? *dg_state_at(&search->states, state) : (dg_state){.health = 0},
                         .frame = &search->frames[search->depth]};
}

/* ---- States ---- */

dg_state dg_child_of(const dg_search *search, const dg_position *at, uint32_t node,
                     bool can_return) {
    dg_state child = {.key = {at->frame->used_key[0], at->frame->used_key[1]},
                      .parent = at->index,
                      .node = node,
                      .place = can_return && at->index ? at->state.place : node};
    if (dg_is_unused(&search->flood, node))
        dg_add_bits(child.key, search->graph.nodes[node].thing, false);
    dg_add_bits(child.key, child.place, true);
    return child;
}

dungeon_status dg_offer_child(dg_search *search, dg_position *at, const dg_state *child,
                              int64_t score, bool goes_on) {
    uint32_t added;
    search->flood.work += DG_STATE_WORK;
    DG_TRY(dg_offer_state(&search->states, child, score, &added, search->level->error));
    if (goes_on) {
        dg_state_at(&search->states, at->index)->is_done = true;
        *at = added ? go_to(search, added) : (dg_position){.index = 0};
    }
    return DUNGEON_OK;
}

static dungeon_status run(dg_search *search, dg_expander *expand, void *context,
                          uint64_t work_limit) {
    const double most_work = (double)dg_work_of(dg_effort_of(search->level));
    uint32_t index = 0;
    do {
        const uint64_t work = search->flood.work;
        if (index && dg_state_at(&search->states, index)->is_done)
            continue;
        if (index && (work >= work_limit || dg_are_states_full(&search->states)))
            return DUNGEON_OK;
        dg_position at = go_to(search, index);
        DG_TRY(expand(context, &at));
        if (search->flood.queue.is_out_of_memory)
            return DG_NO_MEMORY(search->level->error);
        if (search->outcome == DG_FOUND)
            return DUNGEON_OK;
        if (work / PROGRESS_WORK != search->flood.work / PROGRESS_WORK)
            DG_TRY(dg_report_progress(search->level, DG_MIN((double)work / most_work, 1)));
    } while ((index = dg_take_state(&search->states, &search->best_score)));
    search->outcome = DG_REFUTED;
    return DUNGEON_OK;
}

dungeon_status dg_run_search(dg_search *search, dg_expander *expand, void *context,
                             uint64_t work_limit) {
    search->outcome = DG_GAVE_UP;
    search->best_score = DUNGEON_INFINITE;
    search->flood.work += DG_STATE_WORK;
    const dungeon_status status = run(search, expand, context, work_limit);
    go_to(search, 0);
    dg_free_states(&search->states);
    return status;
}

dungeon_status dg_add_to_plan(dg_search *search, uint32_t node, int64_t arrival, int32_t value,
                              bool is_last) {
    const dg_plan_step step = {arrival, .node = search->graph.nodes[node].source, .value = value};
    if (search->plan.steps.used && !is_last && !search->cells.nodes[step.node].is_once)
        return DUNGEON_OK;
    return dg_spool_append(&search->plan.steps, &step, sizeof step, search->level->error);
}
