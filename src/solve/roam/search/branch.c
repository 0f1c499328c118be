/* Moves the branch from one state to another. */
#include "solve/roam/search/branch.h"

enum { FRAME_WORK = 4 };

dungeon_status dg_open_branch(dg_branch *branch, dg_search *search) {
    const dg_graph *graph = &search->graph;
    const size_t most_frames = 2 + (size_t)graph->once_count;
    *branch = (dg_branch){.flood = &search->flood,
                          .moats = &search->moats,
                          .tour = &search->tour,
                          .frames = dg_allocate(most_frames, sizeof *branch->frames)};
    if (!branch->frames)
        return DG_NO_MEMORY(search->level->error);
    branch->frames[0] = (dg_frame){.gain_left = graph->gain, .need = DUNGEON_INFINITE};
    if (dg_repeats(graph))
        return DUNGEON_OK;
    branch->reached = dg_allocate(graph->count, sizeof *branch->reached);
    branch->is_reached = calloc(graph->count, sizeof *branch->is_reached);
    return branch->reached && branch->is_reached ? DUNGEON_OK : DG_NO_MEMORY(search->level->error);
}

void dg_close_branch(dg_branch *branch) {
    free(branch->frames);
    free(branch->reached);
    free(branch->is_reached);
}

void dg_begin_branch(dg_branch *branch, const dg_states *states) {
    branch->states = states;
    dg_reset_flood(branch->flood);
}

static bool is_empty(const dg_node *node) {
    return !node->is_once && !node->is_goal;
}

static void reach(dg_branch *branch, dg_frame *frame, uint32_t node) {
    if (branch->is_reached[node])
        return;
    branch->is_reached[node] = true;
    branch->reached[frame->reached++] = node;
}

static void reach_neighbours(dg_branch *branch, dg_frame *frame, const dg_node *node) {
    for (uint32_t e = node->first_edge; e < node->end_edge; e++)
        reach(branch, frame, branch->flood->graph->edges[e].to);
    branch->flood->work += node->end_edge - node->first_edge;
}

/* Fills in the frame after the last, whose state is set. */
static void push_frame(dg_branch *branch) {
    const dg_graph *graph = branch->flood->graph;
    const dg_frame *before = &branch->frames[branch->depth];
    dg_frame *frame = &branch->frames[++branch->depth];
    const uint32_t state = frame->state, index = dg_state_at(branch->states, state)->node;
    const dg_node *node = &graph->nodes[index];
    *frame = *before;
    frame->state = state;
    dg_add_bits(frame->used_key, index, false);
    frame->toured |= dg_tour_bit(branch->tour, index);
    frame->gain_left -= node->gain;
    frame->paid -= dg_is_monster(node) ? node->value : 0;
    frame->puzzle_count += (node->kind.flags & DG_PUZZLE) != 0;
    if (!dg_repeats(graph) || dg_is_monster(node))
        frame->need = DG_MIN(frame->need, dg_need_after(node));
    dg_set_used(branch->flood, index, true);
    branch->flood->work += FRAME_WORK;
    if (dg_repeats(graph))
        return;
    dg_cross_moats(branch->moats, graph, index, false);
    reach(branch, frame, index);
    reach_neighbours(branch, frame, node);
    for (uint32_t i = before->reached; i < frame->reached; i++)
        if (is_empty(&graph->nodes[branch->reached[i]]))
            reach_neighbours(branch, frame, &graph->nodes[branch->reached[i]]);
}

static void pop_frame(dg_branch *branch) {
    const dg_frame *frame = &branch->frames[branch->depth--];
    const uint32_t node = dg_state_at(branch->states, frame->state)->node;
    dg_set_used(branch->flood, node, false);
    dg_cross_moats(branch->moats, branch->flood->graph, node, true);
    for (uint32_t i = frame[-1].reached; i < frame->reached; i++)
        branch->is_reached[branch->reached[i]] = false;
}

/* A state's index is above its parent's, so the higher of two is no ancestor of the other. */
const dg_frame *dg_move_branch(dg_branch *branch, uint32_t state) {
    uint32_t ahead = 0;
    for (uint32_t at = state; at != branch->frames[branch->depth].state;) {
        if (at < branch->frames[branch->depth].state) {
            pop_frame(branch);
        } else {
            at = dg_state_at(branch->states, at)->parent;
            ahead++;
        }
    }
    for (uint32_t i = ahead; i; i--) {
        branch->frames[branch->depth + i].state = state;
        state = dg_state_at(branch->states, state)->parent;
    }
    while (ahead--)
        push_frame(branch);
    return &branch->frames[branch->depth];
}

int64_t dg_flood_along_branch(dg_branch *branch, bool wants_others) {
    dg_flood *flood = branch->flood;
    const dg_frame *last = &branch->frames[branch->depth], *since = last;
    const dg_state *state = dg_state_at(branch->states, last->state);
    const int64_t health =
        state->commitment ? dg_state_at(branch->states, state->commitment)->health : state->health;
    while (since->state != state->commitment)
        since--;
    flood->first_pass = ++flood->pass;
    flood->pass++;
    flood->target_count = 0;
    for (uint32_t i = wants_others ? 0 : since->reached; i < last->reached; i++, flood->work++) {
        const uint32_t node = branch->reached[i];
        if (is_empty(&flood->graph->nodes[node]) ||
            (dg_is_used(flood, node) && !dg_ends_walk(flood, node)))
            continue;
        flood->labels[node].health = health;
        flood->labels[node].pass = i < since->reached ? flood->first_pass : flood->pass;
        flood->targets[flood->target_count++] = node;
    }
    return health - state->health;
}
