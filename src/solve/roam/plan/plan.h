/* A *plan* is a start and the targets that he then enters, in order. The proof and the planner both
 * give plans, and only a plan that is wanted is made into moves. */
#pragma once

#include "solve/roam/graph/flood.h"

typedef struct dg_plan_step {
    int64_t arrival; /* he can get there with at least this health */
    uint32_t node;   /* in the graph of cells */
    int32_t value;   /* that it then adds */
} dg_plan_step;

typedef struct dg_plan {
    dg_spool steps;
    int64_t cap; /* under which those healths hold */
} dg_plan;

/* A node of cells on a way, so many moves after the last one that was listed. */
typedef struct dg_waypoint {
    uint32_t node, moves;
} dg_waypoint;

static inline dungeon_status dg_add_waypoint(dg_spool *way, uint32_t node, uint32_t moves,
                                             dungeon_error *error) {
    return dg_spool_append(way, &(dg_waypoint){node, moves}, sizeof(dg_waypoint), error);
}

/* A plan as moves. It starts zeroed, and dg_free_trail must follow. */
typedef struct dg_trail {
    dungeon_place start;
    dg_spool moves;     /* a string, or nothing if no route follows the plan */
    dg_spool waypoints; /* every node from the start on, with one round of each loop */
} dg_trail;

dungeon_status dg_make_trail(dg_trail *trail, const dg_graph *cells, const dg_plan *plan,
                             uint64_t *work);
void dg_free_trail(dg_trail *trail);

/* Turns round the items of a spool from this index on. None is larger than a waypoint. */
static inline void dg_reverse_items(dg_spool *spool, size_t first, size_t size) {
    for (size_t low = first * size, high = spool->used; low + size < high; low += size) {
        dg_waypoint item;
        high -= size;
        memcpy(&item, spool->buffer + low, size);
        memcpy(spool->buffer + low, spool->buffer + high, size);
        memcpy(spool->buffer + high, &item, size);
    }
}

/* What the planner is asked for. */
typedef struct dg_commission {
    const dg_graph *cells;
    unsigned round;       /* 0 the first time. Each round tries other ways than the last */
    int64_t health;       /* above all, he should survive if he starts with this */
    int64_t enough;       /* it stops at a plan that needs no more */
    bool wants_few_moves; /* rather than less health than `health` */
    uint64_t most_work;
} dg_commission;

/* Looks for a good plan, and proves nothing. `way` is empty, or has the waypoints of a way that
 * finishes, health aside. They are replaced by the plan's. If it finds none, both are empty. */
dungeon_status dg_run_planner(const dg_commission *commission, dg_spool *way, dg_plan *plan,
                              uint64_t *work);
