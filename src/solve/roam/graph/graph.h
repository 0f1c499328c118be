/* A level as a directed graph. In the *graph of cells*, each cell that he might reach is a node,
 * and each move is an edge. It comes from dg_find_destination, and nothing that works on a graph
 * knows what a move is. The proof runs on a *contracted graph*, which is smaller and has the same
 * answers.
 *
 * Gains and losses that are used up are *potions* and *monsters*. Those that repeat are *springs*
 * and *hazards*. A *gate* is a door or a lock. */
#pragma once

#include "solve/roam/graph/nearest.h"
#include "solve/solver.h"

#define DG_SWAP(a, b)                 \
    do {                              \
        __typeof__(a) swapped_ = (a); \
        (a) = (b);                    \
        (b) = swapped_;               \
    } while (0)

typedef struct dg_node {
    const dungeon_kind *kind;
    /* In a contracted graph: the health with which he must leave it to walk straight to a goal, if
     * gains count as 0 and gates as open, or DUNGEON_INFINITE; and the next node on that way. */
    int64_t need;
    uint32_t next;
    int32_t value;
    uint32_t source; /* its cell; or in a contracted graph, the first node that it was made of */
    uint32_t thing;  /* itself, or the first node of the wide thing that it is part of */
    bool is_start, is_goal, is_wide;
    bool is_once;       /* entering it for the first time changes something */
    bool value_repeats; /* and is not 0 */
} dg_node;

typedef struct dg_edge {
    uint32_t to;
    uint32_t cost; /* of the steps and hazards between the two nodes */
    uint8_t move;  /* in the graph of cells: its index in dg_moves */
    bool is_free;  /* in a contracted graph: he can go there and straight back for nothing */
} dg_edge;

/* Node i has the edges from first[i] up to first[i + 1]. */
typedef struct dg_edges {
    uint32_t *first;
    dg_edge *list;
} dg_edges;

#define DG_EACH_EDGE(e, edges, node)                                    \
    for (dg_edge * (e) = (edges).list + (edges).first[node],            \
                   *e##_end = (edges).list + (edges).first[(node) + 1]; \
         (e) < e##_end; (e)++)

typedef struct dg_graph {
    const dg_level *level;
    dg_node *nodes; /* the starts come first */
    uint32_t count;
    dg_edges out;       /* each node's cheapest first */
    dg_edges in;        /* the same turned round, once dg_add_edges_in has made them */
    uint32_t *group_of; /* in a contracted graph: the node that each node of cells became, if any */
    dg_nearest *nearest; /* room for Dijkstra's method, which a search lends to both its graphs */
    size_t required;     /* things in the level. If there are any, he may pass through a goal */
    int64_t step;
    int64_t potions; /* their sum */
    bool has_values; /* gains or losses of any sort */
    bool has_monsters, has_springs, has_wide_things;
    bool has_hazards; /* or a step that costs */
    bool is_all_free; /* every edge is */
} dg_graph;

typedef enum dg_graph_use {
    DG_WITH_HEALTH,
    DG_HEALTH_ASIDE,   /* all values and the step count as 0 */
    DG_FROM_EVERY_CELL /* as the first, but also with the cells that no start leads to */
} dg_graph_use;

/* dg_free_graph must follow each. */
dungeon_status dg_make_graph(dg_graph *cells, const dg_level *level, dg_graph_use use);
dungeon_status dg_contract_graph(dg_graph *graph, const dg_graph *cells);
void dg_free_graph(dg_graph *graph);

dungeon_status dg_add_edges_in(dg_graph *graph);

/* Among the nodes that pass a test, finds the sets in which each leads to every other. It names
 * each set by one of its nodes. A node that fails the test is a set by itself. */
typedef bool dg_node_test(const dg_node *node);
dungeon_status dg_find_components(const dg_graph *graph, dg_node_test *test, uint32_t *names);

static inline int64_t dg_loss_of(const dg_node *node) {
    return -(int64_t)DG_MIN(node->value, 0);
}

static inline int32_t dg_repeating_value(const dg_node *node) {
    return node->value_repeats ? node->value : 0;
}

static inline int32_t dg_once_value(const dg_node *node) {
    return node->value_repeats ? 0 : node->value;
}

/* Whether he may want to enter it for more than its value. */
static inline bool dg_is_wanted(const dg_node *node) {
    return node->kind->flags & (DUNGEON_KEY | DUNGEON_REQUIRED);
}

/* Whether the walk ends there, whatever he has done before. */
static inline bool dg_is_final(const dg_graph *graph, const dg_node *node) {
    return node->is_goal && !graph->required;
}
