/* A *target* is a node that he cannot simply walk through: it acts once and is not yet used, or it
 * ends the walk, or it is a lock that he cannot pass. Between two targets he changes nothing but
 * his health. A *flood* finds the most health with which he can get to each node that way. */
#pragma once

#include "solve/roam/graph/graph.h"

/* More health than any route can cost. It stands for no cap. */
#define DG_ENDLESS (INT64_MAX / 2)

typedef struct dg_label {
    int64_t health; /* after entering the node or, for a target, on arriving at it */
    uint64_t pass;  /* that last improved it */
    uint32_t print; /* its latest footprint, if the flood keeps those */
    bool is_used, is_queued;
    bool can_return; /* free edges join it to the node that the flood began on */
} dg_label;

/* One move of a way that the flood found, with his health after it. A footprint that has a `loop`
 * stands for going round again and again, from that earlier footprint to the one before this. */
typedef struct dg_footprint {
    int64_t health;
    uint32_t node;
    uint32_t before, loop; /* footprints, counted from 1; or 0 */
    uint8_t move;
} dg_footprint;

typedef struct dg_flood {
    const dg_graph *graph;
    int64_t floor, cap;
    /* Nothing is a target, a monster that he survives costs nothing, and a potion fills him up. */
    bool is_relaxed;
    dg_inventory inventory; /* after the used nodes */
    dg_label *labels;
    uint32_t *targets; /* that were reached. They may include gates that he cannot pass */
    uint32_t target_count;
    int64_t credit; /* by which the healths of the last pass are too high */
    /* The least by which any move so far fell short of the floor. With less extra health than that,
     * no other move could have been made. */
    int64_t shortfall;
    uint64_t work; /* in edges looked at */

    dg_buckets queue; /* if this or a footprint is out of memory, the flood is incomplete */
    uint64_t visits, reached_count;
    uint64_t first_pass, pass;
    bool keeps_footprints; /* it must if there are springs */
    dg_spool footprints;
} dg_flood;

/* With nothing used. dg_close_flood must follow. */
dungeon_status dg_open_flood(dg_flood *flood, const dg_graph *graph, int64_t cap);
void dg_close_flood(dg_flood *flood);

/* A flood is begun, gets the nodes that he may stand on, and then spreads from one node at a time
 * until dg_spread_flood returns false. dg_flood_from does it all. */
void dg_begin_flood(dg_flood *flood);
void dg_add_origin(dg_flood *flood, uint32_t node, int64_t health);
bool dg_spread_flood(dg_flood *flood);
void dg_flood_from(dg_flood *flood, uint32_t node, int64_t health);

/* Goes on, in a new pass, through a monster or a door that the flood has reached and that is now
 * used up. Its loss becomes the credit, which lets the healths of this pass be compared with those
 * of the ways that avoid it. */
void dg_flood_through(dg_flood *flood, uint32_t obstacle);

/* Leaves only the targets that pass a test, such as dg_has_keys_for. */
static inline void dg_keep_targets(dg_flood *flood, bool (*test)(const dg_flood *, uint32_t)) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < flood->target_count; i++)
        if (test(flood, flood->targets[i]))
            flood->targets[kept++] = flood->targets[i];
    flood->target_count = kept;
}

static inline bool dg_is_reached(const dg_flood *flood, uint32_t node) {
    return flood->labels[node].pass >= flood->first_pass;
}

static inline bool dg_is_in_last_pass(const dg_flood *flood, uint32_t node) {
    return flood->labels[node].pass == flood->pass;
}

static inline dg_footprint *dg_footprint_at(const dg_flood *flood, uint32_t print) {
    return DG_ITEMS(flood->footprints, dg_footprint) + print - 1;
}

static inline bool dg_is_used(const dg_flood *flood, uint32_t node) {
    return flood->labels[flood->graph->nodes[node].thing].is_used;
}

static inline bool dg_is_unused(const dg_flood *flood, uint32_t node) {
    return flood->graph->nodes[node].is_once && !dg_is_used(flood, node);
}

/* Uses a node up, or puts it back. It does nothing if the node is already so. */
static inline void dg_set_used(dg_flood *flood, uint32_t index, bool is_used) {
    const dg_node *node = &flood->graph->nodes[index];
    if (!node->is_once || dg_is_used(flood, index) == is_used)
        return;
    flood->labels[node->thing].is_used = is_used;
    dg_update_inventory(&flood->inventory, *node->kind, is_used ? 1 : -1);
}

static inline bool dg_has_keys_for(const dg_flood *flood, uint32_t node) {
    const dungeon_kind *kind = flood->graph->nodes[node].kind;
    return !(kind->flags & DG_GATES) ||
           (dg_passes_lock(&flood->inventory, *kind) &&
            dg_passes_door(&flood->inventory, *kind, dg_is_used(flood, node)));
}

/* Whether entering a node now would end the walk. */
static inline bool dg_ends_walk(const dg_flood *flood, uint32_t index) {
    const dg_node *node = &flood->graph->nodes[index];
    return node->is_goal && flood->inventory.required_left ==
                                (node->kind->flags & DUNGEON_REQUIRED && !dg_is_used(flood, index));
}

static inline bool dg_is_target(const dg_flood *flood, uint32_t node) {
    return dg_is_unused(flood, node) || dg_ends_walk(flood, node) || !dg_has_keys_for(flood, node);
}

/* What entering a node now would add to his health. */
static inline int32_t dg_value_now(const dg_flood *flood, uint32_t index) {
    const dg_node *node = &flood->graph->nodes[index];
    return node->value_repeats || !dg_is_used(flood, index) ? node->value : 0;
}

/* Whether a health is on the floor or above it. If not, the shortfall is noted. */
static inline bool dg_survives(dg_flood *flood, int64_t health) {
    if (health < flood->floor)
        flood->shortfall = DG_MIN(flood->shortfall, flood->floor - health);
    return health >= flood->floor;
}
