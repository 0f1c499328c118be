/* A lower bound on what steps and hazards cost him to enter the required cells, or *cities*, and
 * then a goal. Distances count every gate as open, and all that is used up as 0. Between two cities
 * the shorter direction counts, so one-way moves do no harm.
 *
 * It is Held and Karp's bound. His way through the cities is a spanning tree of them, with an edge
 * in and an edge out, in which each has two edges. Give each city a *toll* for every edge that
 * touches it. That raises the cost of every such way by twice the sum of the tolls, but changes
 * which tree is the cheapest. So for any tolls, the cheapest tree less twice their sum is a bound.
 * It gets tighter as tolls are raised where the tree branches, and lowered at its leaves. */
#pragma once

#include "solve/roam/graph/flood.h"

/* Zeroed, it bounds nothing. */
typedef struct dg_tour {
    struct dg_city *cities; /* of many required cells, only some */
    uint32_t count;
    int64_t *distances; /* a row for each node: to each city, and then to a goal */
    int64_t *between;   /* a row for each city */
    /* What dg_bound_tour found: the cities that are left, and the bound without the edge in. */
    uint32_t *left, left_count;
    int64_t bound;
} dg_tour;

/* The flood has nothing used, and counts the work. dg_free_tour must follow. */
dungeon_status dg_make_tour(dg_tour *tour, dg_flood *flood);
void dg_free_tour(dg_tour *tour);

/* Finds the cheapest tree over the cities that the flood has not used. */
void dg_bound_tour(dg_tour *tour, dg_flood *flood);

/* The bound for a way from a node through those cities to a goal. */
int64_t dg_cost_of_tour(const dg_tour *tour, uint32_t node);
