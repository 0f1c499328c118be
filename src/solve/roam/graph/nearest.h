/* Dijkstra's method, turned inside out: the caller takes the nearest node, and offers its
 * neighbours at whatever distances suit its purpose. */
#pragma once

#include "base/spool.h"
#include "solve/roam/buckets.h"

#define DG_NO_NODE UINT32_MAX

typedef struct dg_distance_mark {
    uint64_t distance;
    uint32_t from; /* the node that offered it, or DG_NO_NODE */
    uint32_t run;  /* in which it was offered */
} dg_distance_mark;

typedef struct dg_nearest {
    dg_buckets queue;
    dg_distance_mark *marks; /* zeroed at first, one for each node */
    uint32_t run;
    uint64_t taken; /* nodes, in all runs */
} dg_nearest;

static inline void dg_begin_run(dg_nearest *n) {
    dg_clear_buckets(&n->queue);
    n->run++;
}

static inline bool dg_was_offered(const dg_nearest *n, uint32_t node) {
    return n->marks[node].run == n->run;
}

/* The distance must be no less than that of the last node taken. */
static inline void dg_offer_node(dg_nearest *n, uint32_t node, uint64_t distance, uint32_t from) {
    if (dg_was_offered(n, node) && n->marks[node].distance <= distance)
        return;
    n->marks[node] = (dg_distance_mark){.distance = distance, .from = from, .run = n->run};
    dg_put_entry(&n->queue, distance, node);
}

/* False if no node is left. */
static inline bool dg_take_nearest(dg_nearest *n, dg_entry *taken) {
    while (dg_take_entry(&n->queue, taken))
        if (taken->key == n->marks[taken->item].distance)
            return ++n->taken;
    return false;
}

static inline dungeon_status dg_end_run(const dg_nearest *n, dungeon_error *error) {
    return n->queue.is_out_of_memory ? DG_NO_MEMORY(error) : DUNGEON_OK;
}
