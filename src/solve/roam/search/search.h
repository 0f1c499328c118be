/* The search for levels where something is used up and something is a gain.
 *
 * A *stop* is a goal, or a node that acts once and is not yet used. Between two stops the knight
 * changes nothing, so the best he can do there is a *flood*: the most health with which he can
 * reach each node. A *plan* lists a start, the stops that he then enters, and last a stop from
 * which he can walk straight to a goal. A *probe* looks for a plan that one starting health
 * survives, and probes narrow the bounds until they meet. */
#pragma once

#include "solve/roam/graph/graph.h"

typedef struct dg_spot {
    int64_t health; /* after entering the node or, for a stop, on arriving at it */
    uint64_t pass;  /* that last raised it */
    uint64_t used;  /* equal to the flood's `using` if the node is used up */
    bool is_queued;
} dg_spot;

typedef struct dg_flood {
    const dg_graph *graph;
    int64_t floor, cap;
    /* Only goals are stops: a monster that he survives costs nothing, and a potion fills him to the
     * cap. No knight does better than that. */
    bool is_lenient;
    dg_spot *spots;
    uint32_t *queue;
    uint32_t *stops, stop_count; /* that were reached */
    uint64_t first_pass, pass, using;
    /* The least by which any move so far fell short of the floor. With less extra health than that,
     * no other move could have been made. */
    int64_t shortfall;
    uint64_t work; /* edges looked at, and the like */
} dg_flood;

/* dg_close_flood must follow. */
dungeon_status dg_open_flood(dg_flood *flood, const dg_graph *graph, const dg_level *level);
void dg_close_flood(dg_flood *flood);
void dg_set_flood_cap(dg_flood *flood, int64_t cap);

static inline bool dg_is_used(const dg_flood *flood, uint32_t node) {
    return flood->spots[node].used == flood->using;
}

static inline bool dg_is_reached(const dg_flood *flood, uint32_t node) {
    return flood->spots[node].pass >= flood->first_pass;
}

/* Whether a health is on the floor or above it. If not, the shortfall is noted. */
static inline bool dg_survives(dg_flood *flood, int64_t health) {
    if (health < flood->floor)
        flood->shortfall = DG_MIN(flood->shortfall, flood->floor - health);
    return health >= flood->floor;
}

/* Floods from the node that the knight stands on. */
void dg_flood_from(dg_flood *flood, uint32_t node, int64_t health);

/* Goes on, in a new pass, through a monster that the flood has reached and that is now used up. The
 * healths that this pass raises are too high by the monster's loss, which lets them be compared
 * with those of the ways that avoid it. */
void dg_flood_through(dg_flood *flood, uint32_t monster);

/* Work is counted in edges looked at. A state counts as this many, and as one unit of effort. */
enum { DG_STATE_WORK = 64 };

typedef enum dg_outcome { DG_GAVE_UP, DG_FOUND, DG_REFUTED } dg_outcome;

typedef struct dg_search {
    const dg_level *level;
    dg_graph graph;
    dg_flood flood;
    struct dg_trail *trail;
    unsigned lines_tried; /* for the tolls */
    uint64_t toll_work;
    uint64_t most_work;            /* for all probes together */
    dg_spool plan;                 /* of uint32_t: the last that was found */
    int64_t plan_health, plan_cap; /* with which */
} dg_search;

/* Gives up once the flood's work has reached `work_limit`. After DG_REFUTED, the flood's shortfall
 * says how much more health it takes at the least. */
dungeon_status dg_probe(dg_search *search, int64_t health, int64_t cap, uint64_t work_limit,
                        dg_outcome *outcome);

/* By how much the search's plan could do with less health; -1 if he does not survive it. The graph
 * must have no springs, among which his lowest point could lie between two stops. */
dungeon_status dg_spare_health(dg_search *search, int64_t *spare);

/* Drops the stops that the plan can do without, and appends its moves. It uses up the paths. */
dungeon_status dg_plan_to_route(dg_search *search, dg_paths *paths, uint32_t *start,
                                dg_spool *route);
