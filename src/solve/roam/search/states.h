/* The states of one search: each is kept once, and those that wait are taken best first. */
#pragma once

#include "base/random.h"
#include "base/spool.h"

/* The knight just after he entered a node. The nodes of it and its ancestors are the used ones. */
typedef struct dg_state {
    /* Zobrist's hash: the sum of 128 random bits for each used node, for his place, and for his
     * commitment. Among a billion states, two that differ get the same key with a chance below
     * 2^-68. */
    uint64_t key[2];
    int64_t health;
    uint32_t parent, node; /* states count from 1, and a start has the parent 0 */
    uint32_t place;        /* a node that free edges join to `node` */
    /* 0, or an ancestor from which he paid a monster or a door. His next target must then be one
     * that he has made reachable, or cheaper to reach, since that ancestor. */
    uint32_t commitment;
    bool is_done;        /* it is not expanded, as another state stands for it */
    bool has_best_child; /* a child is as good as it, so its other children are not expanded */
} dg_state;

/* A node has one set of random bits for being used, and another for being his place. */
static inline void dg_add_bits(uint64_t key[2], uint32_t node, bool as_place) {
    uint64_t seed = (uint64_t)node << 1 | as_place;
    seed = dg_random(&seed);
    key[0] += dg_random(&seed);
    key[1] += dg_random(&seed);
}

/* It starts zeroed. */
typedef struct dg_states {
    dg_spool all, waiting;
    uint32_t *table;
    size_t table_size; /* a power of two */
} dg_states;

static inline dg_state *dg_state_at(const dg_states *states, uint32_t index) {
    return DG_ITEMS(states->all, dg_state) + index - 1;
}

static inline bool dg_are_states_full(const dg_states *states) {
    return DG_ITEM_COUNT(states->all, dg_state) > INT32_MAX;
}

/* Keeps a state and sets *index, or makes that 0 if a state with its key has as much health. Of
 * equal scores, the newest is taken first. */
dungeon_status dg_offer_state(dg_states *states, const dg_state *state, int64_t score,
                              uint32_t *index, dungeon_error *error);

/* 0 when none waits. */
uint32_t dg_take_state(dg_states *states, int64_t *score);

/* Leaves them zeroed. */
void dg_free_states(dg_states *states);
