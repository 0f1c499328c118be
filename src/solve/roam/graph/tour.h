/* A lower bound on what it costs to enter all the required cells, where steps or hazards cost.
 *
 * Take the cheapest way between each two nodes, with every gate open and all that is used up
 * counted as 0. He must reach each required cell, and go on from it to a goal.
 *
 * Where corridors branch, more can be said. A *bridge* is an edge that is the only way between its
 * two sides. If he has to be on both, he crosses it there and back, unless it lies on the way to
 * the required cell that he enters last. */
#pragma once

#include "solve/roam/graph/graph.h"

enum { DG_MOST_TOURED = 64 };

/* All the bridges that have the same required cells behind them. */
typedef struct dg_bridges {
    uint64_t behind; /* a bit for each of the tour's cells */
    int64_t round_trip;
} dg_bridges;

/* Zeroed, it bounds nothing. */
typedef struct dg_tour {
    unsigned count; /* of the required cells that it covers */
    uint32_t cells[DG_MOST_TOURED];
    int64_t to_goal[DG_MOST_TOURED];
    uint8_t *index_of;  /* for each node: its index among those cells plus 1, or 0 */
    int64_t *distances; /* from each node to each of them */
    dg_bridges
        bridges[2 * DG_MOST_TOURED]; /* of any two, one is within the other or they are apart */
    unsigned bridge_count;
} dg_tour;

/* The first takes the graph before it is simplified, which hides its bridges, and the second
 * afterwards. dg_free_tour must follow. */
dungeon_status dg_plan_tour(dg_tour *tour, const dg_graph *graph, dungeon_error *error);
dungeon_status dg_measure_tour(dg_tour *tour, const dg_graph *graph, dungeon_error *error);
void dg_free_tour(dg_tour *tour);

static inline uint64_t dg_tour_bit(const dg_tour *tour, uint32_t node) {
    return tour->count && tour->index_of[node] ? 1ULL << (tour->index_of[node] - 1) : 0;
}

/* On leaving a node, when the cells with these bits have been entered. */
int64_t dg_cost_of_tour(const dg_tour *tour, const dg_graph *graph, uint64_t entered,
                        uint32_t node);
