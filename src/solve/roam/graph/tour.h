/* A lower bound on what it costs to enter all the required cells, where steps or hazards cost.
 *
 * Take the cheapest way between each two nodes, with every gate open and all that is used up
 * counted as 0. He must reach each required cell, and go on from it to a goal.
 *
 * Where corridors branch, more can be said. A *dead end* is a part of the level with one way in,
 * and without a goal that would let him stay there. For each required cell in one, he must walk in
 * and out again, unless the walk ends there. */
#pragma once

#include "solve/roam/graph/graph.h"

enum { DG_MOST_TOURED = 64 };

/* Zeroed, it bounds nothing. */
typedef struct dg_tour {
    unsigned count; /* of the required cells that it covers */
    uint32_t cells[DG_MOST_TOURED];
    int64_t to_goal[DG_MOST_TOURED];
    uint8_t *index_of;  /* for each node: its index among those cells plus 1, or 0 */
    int64_t *distances; /* from each node to each of them */
} dg_tour;

/* dg_free_tour must follow. */
dungeon_status dg_plan_tour(dg_tour *tour, const dg_graph *graph, dungeon_error *error);
void dg_free_tour(dg_tour *tour);

static inline uint64_t dg_tour_bit(const dg_tour *tour, uint32_t node) {
    return tour->count && tour->index_of[node] ? 1ULL << (tour->index_of[node] - 1) : 0;
}

/* On leaving a node, when the cells with these bits have been entered. */
int64_t dg_cost_of_tour(const dg_tour *tour, uint64_t entered, uint32_t node);
