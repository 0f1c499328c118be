/* A *target* is a node that ends the walk, or that acts once and is not yet used. Between two
 * targets the knight changes nothing, so the best that he can do there is a *flood*: the most
 * health with which he can reach each node. */
#pragma once

#include "solve/roam/graph/graph.h"

typedef struct dg_label {
    int64_t health; /* after entering the node or, for a target, on arriving at it */
    uint64_t pass;  /* that last raised it */
    uint64_t used;  /* equal to the flood's epoch if the node is used up */
    bool is_queued;
} dg_label;

typedef struct dg_flood {
    const dg_graph *graph;
    int64_t floor, cap;
    /* Only goals are targets: every gate is open, a monster that he survives costs nothing, and a
     * potion fills him to the cap. No knight does better than that. */
    bool is_relaxed;
    dg_label *labels;
    uint32_t *queue;
    uint32_t *targets; /* that were reached */
    uint32_t target_count;
    uint64_t first_pass, pass;
    uint64_t epoch;
    dg_inventory inventory; /* after the used nodes */
    /* The least by which any move so far fell short of the floor. With less extra health than that,
     * no other move could have been made. */
    int64_t shortfall;
    uint64_t work;
} dg_flood;

/* dg_close_flood must follow. */
dungeon_status dg_open_flood(dg_flood *flood, const dg_graph *graph, const dg_level *level);
void dg_close_flood(dg_flood *flood);
void dg_set_flood_cap(dg_flood *flood, int64_t cap);

static inline bool dg_is_used(const dg_flood *flood, uint32_t node) {
    return flood->labels[node].used == flood->epoch;
}

static inline void dg_set_used(dg_flood *flood, uint32_t node, bool is_used) {
    flood->labels[node].used = is_used ? flood->epoch : 0;
    dg_update_inventory(&flood->inventory, flood->graph->nodes[node].kind, is_used ? 1 : -1);
}

/* Makes every node unused. */
void dg_reset_flood(dg_flood *flood);

static inline bool dg_has_keys_for(const dg_flood *flood, uint32_t node) {
    const dungeon_kind kind = flood->graph->nodes[node].kind;
    return dg_passes_lock(&flood->inventory, kind) &&
           dg_passes_door(&flood->inventory, kind, dg_is_used(flood, node));
}

/* Whether entering a node now would end the walk. */
static inline bool dg_ends_walk(const dg_flood *flood, uint32_t index) {
    const dg_node *node = &flood->graph->nodes[index];
    return node->is_goal && flood->inventory.required_left ==
                                (node->kind.flags & DUNGEON_REQUIRED && !dg_is_used(flood, index));
}

/* What entering a node now would add to his health. */
static inline int32_t dg_value_now(const dg_flood *flood, uint32_t index) {
    const dg_node *node = &flood->graph->nodes[index];
    return node->value_repeats || !dg_is_used(flood, index) ? node->value : 0;
}

/* The health on arriving at a target with which he can finish at once, or DUNGEON_INFINITE. In a
 * puzzle the target must end the walk. Otherwise he may go straight on to a goal. */
static inline int64_t dg_need_to_finish(const dg_flood *flood, uint32_t target) {
    if (dg_ends_walk(flood, target))
        return flood->floor - DG_MIN(dg_value_now(flood, target), 0);
    return flood->graph->is_puzzle ? DUNGEON_INFINITE : flood->graph->nodes[target].need;
}

static inline bool dg_is_reached(const dg_flood *flood, uint32_t node) {
    return flood->labels[node].pass >= flood->first_pass;
}

/* Only then is its health sure to be exact. */
static inline bool dg_is_in_last_pass(const dg_flood *flood, uint32_t node) {
    return flood->labels[node].pass == flood->pass;
}

/* Whether a health is on the floor or above it. If not, the shortfall is noted. */
static inline bool dg_survives(dg_flood *flood, int64_t health) {
    if (health < flood->floor)
        flood->shortfall = DG_MIN(flood->shortfall, flood->floor - health);
    return health >= flood->floor;
}

/* Likewise, whether it is at least a need. */
static inline bool dg_affords(dg_flood *flood, int64_t health, int64_t need) {
    return dg_survives(flood, flood->floor + health - need);
}

/* Floods from the node that the knight stands on. The targets may include gates that he cannot
 * pass.
 */
void dg_flood_from(dg_flood *flood, uint32_t node, int64_t health);

/* Goes on, in a new pass, through a monster or a door that the flood has reached and that is now
 * used up. The healths that this pass raises are too high by its loss, which lets them be compared
 * with those of the ways that avoid it. */
void dg_flood_through(dg_flood *flood, uint32_t obstacle);
