/* The proof: a best-first search over states. A state is the knight just after he entered a target,
 * and its children are the targets that he can enter next. A *probe* is such a search for a plan
 * that one starting health survives. puzzle/ searches the same states for other things. */
#pragma once

#include "solve/roam/plan/plan.h"
#include "solve/roam/search/cuts.h"
#include "solve/roam/search/states.h"
#include "solve/roam/search/tour.h"

/* Work is counted in edges looked at. A state counts as this many, and as one unit of effort. */
enum { DG_STATE_WORK = 64 };

static inline uint64_t dg_work_of(uint64_t effort) {
    return DG_MIN(effort, INT64_MAX / 8 / DG_STATE_WORK) * DG_STATE_WORK;
}

/* The *branch* is the current state with its ancestors. The flood has their nodes marked as used.
 * A frame is one of those states, with what it and its ancestors add up to. */
typedef struct dg_frame {
    uint32_t state;
    uint32_t reached_count;
    uint32_t puzzle_count; /* of the used nodes that are keys, doors or required */
    bool uses_up;          /* its own node */
    uint64_t used_key[2];
    int64_t potions_left, monsters_paid;
    int64_t need; /* the least of the nodes from which he might leave the used ones behind */
} dg_frame;

typedef struct dg_search {
    const dg_level *level;
    dg_graph cells, graph;
    dg_nearest nearest;
    dg_flood flood; /* on the contracted graph. Its `work` counts all that the search does */
    dg_cuts cuts;   /* they may be replaced between probes */
    dg_tour tour;
    dg_plan plan; /* the last that was found */

    enum { DG_GAVE_UP, DG_FOUND, DG_REFUTED } outcome; /* of the last run */
    dg_states states;
    int64_t best_score; /* of the last state that was taken. None that waited had more */
    dg_frame *frames;   /* the first is for state 0, which comes before any start */
    uint32_t depth;     /* the index of the last */
    /* If all edges are free, what he can reach only grows along the branch. These are those nodes,
     * in the order in which he came to them. Otherwise both are NULL. */
    uint32_t *reached;
    bool *is_reached;
} dg_search;

/* It starts zeroed, and dg_close_search must follow. */
dungeon_status dg_open_search(dg_search *search, const dg_level *level, dg_graph_use use);
void dg_close_search(dg_search *search);

/* Whether it is plain that he cannot finish even with every gate open. */
bool dg_is_sealed(const dg_search *search);

/* The last state of the branch. */
typedef struct dg_position {
    uint32_t index;
    dg_state state;
    const dg_frame *frame;
} dg_position;

/* Offers a state's children, or sets the outcome to DG_FOUND. State 0's children are the starts. */
typedef dungeon_status dg_expander(void *context, dg_position *at);

/* Expands states until one finds something, none is left, or the work has reached a limit. */
dungeon_status dg_run_search(dg_search *search, dg_expander *expand, void *context,
                             uint64_t work_limit);

/* The state in which he has entered a node, with its health still to be set. If he can come back
 * for nothing, it does not matter that he now stands there, and it keeps its parent's place. */
dg_state dg_child_of(const dg_search *search, const dg_position *at, uint32_t node,
                     bool can_return);

/* Offers a child. With `goes_on`, that is the only child worth a look, and *at moves on to it. Or
 * if it is not new, at->index becomes 0. */
dungeon_status dg_offer_child(dg_search *search, dg_position *at, const dg_state *child,
                              int64_t score, bool goes_on);

/* Adds a node of the contracted graph to the search's plan, unless it comes between the first and
 * the last, and only the search counts it as used. */
dungeon_status dg_add_to_plan(dg_search *search, uint32_t node, int64_t arrival, int32_t value,
                              bool is_last);

/* A probe begins on the starts or, if `from` is set, on that node, with what the flood has marked
 * as used. After DG_FOUND there is a plan. After DG_REFUTED, he needs at least the flood's
 * `shortfall` more health. */
typedef struct dg_trial {
    int64_t health, cap;
    uint64_t work_limit;
    const uint32_t *from;
} dg_trial;

dungeon_status dg_probe(dg_search *search, dg_trial trial);

/* A probe for a search that has health set aside. */
static inline dungeon_status dg_probe_puzzle(dg_search *search, const uint32_t *from,
                                             uint64_t work_limit) {
    const dg_trial trial = {search->flood.floor, DUNGEON_INFINITE, work_limit, .from = from};
    return dg_probe(search, trial);
}
