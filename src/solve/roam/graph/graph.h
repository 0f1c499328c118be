/* A level as the search sees it: a node for each cell that does something, and one for each
 * connected region of the others. If steps cost, every cell has its own. It has only what can be
 * reached from a start. */
#pragma once

#include "solve/roam/paths/paths.h"

enum { DG_NO_SUBTREE = -1 };

#define DG_NO_NODE UINT32_MAX

typedef struct dg_node {
    int64_t need; /* on entering it, to walk straight to a goal with every gain counted as 0 */
    /* A *subtree* is a node with all that lies behind it, where that has no cycle, start or goal,
     * and nothing but gains and losses.
     * This is how far below his health he must go before he comes out of it no worse off:
     * DUNGEON_INFINITE if he never does, and DG_NO_SUBTREE if the node is the root of none. */
    int64_t subtree_need;
    int64_t gain; /* by how much using it lowers the most that he can still gain */
    int32_t value;
    uint32_t cell; /* one of its own: a start, if it has any */
    uint32_t first_edge, end_edge;
    dungeon_kind kind;
    bool is_start, is_goal;
    bool is_once;       /* entering it for the first time changes the state */
    bool is_bare_lock;  /* it does so only because it is a lock, where nothing repeats */
    bool value_repeats; /* and is not 0 */
} dg_node;

/* A node's edges are in the order of their costs. */
typedef struct dg_edge {
    uint32_t to;
    uint32_t cost; /* of the steps and the repeating losses that lie between the two */
} dg_edge;

typedef struct dg_graph {
    dg_node *nodes;
    dg_edge *edges;
    uint32_t count;      /* of nodes. The starts come first */
    uint32_t edge_count; /* with those that were cut off */
    dg_census census;    /* with the hazards that have become part of edges */
    uint32_t once_count; /* of nodes */
    size_t required;     /* cells of the level. If there are any, he may pass through a goal */
    bool is_puzzle;
    int64_t potions; /* their sum */
    int64_t gain;    /* of all nodes: no route gains more, unless there are springs */
} dg_graph;

/* `paths` must hold what dg_spread_losses found everywhere. dg_free_graph must follow. */
dungeon_status dg_make_graph(dg_graph *graph, const dg_paths *paths);
void dg_free_graph(dg_graph *graph);

/* Cuts off dead ends that hold nothing to gain, and turns stretches of hazards into edges. The
 * graph must have no springs, beside which any cell could serve for stepping to and fro. */
dungeon_status dg_simplify_graph(dg_graph *graph, const dg_level *level);

/* Sets each node's subtree_need and gain. */
dungeon_status dg_weigh_subtrees(dg_graph *graph, dungeon_error *error);

/* The need on leaving a node, likewise. */
static inline int64_t dg_need_after(const dg_node *node) {
    return node->need + DG_MIN(node->value, 0);
}

static inline int32_t dg_once_value(const dg_node *node) {
    return node->value_repeats ? 0 : node->value;
}

static inline bool dg_is_monster(const dg_node *node) {
    return dg_once_value(node) < 0;
}

/* Whether he may want to enter it for more than its value. */
static inline bool dg_is_wanted(const dg_node *node) {
    return node->kind.flags & (DUNGEON_KEY | DUNGEON_REQUIRED);
}

static inline bool dg_repeats(const dg_graph *graph) {
    return graph->census.springs || graph->census.hazards;
}

/* Work is counted in edges looked at. A state of the search counts as this many, and as one unit of
 * effort. */
enum { DG_STATE_WORK = 64 };

/* The work of visiting a node. In a large graph each visit waits for memory. */
static inline uint32_t dg_visit_work(const dg_graph *graph) {
    return 1 + DG_MIN(DG_MIN(graph->count, graph->edge_count) >> 14, 23);
}
