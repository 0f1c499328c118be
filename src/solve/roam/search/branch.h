/* The current *branch* of the search tree: one state with its ancestors, whose nodes are marked as
 * used. States that are taken one after the other are mostly near relatives, so the branch moves by
 * undoing and redoing the few steps between them. */
#pragma once

#include "solve/roam/search/search.h"
#include "solve/roam/search/states.h"

/* A state on the branch, with what it and its ancestors add up to. */
typedef struct dg_frame {
    uint32_t state;
    uint32_t reached;      /* how many nodes are, by now */
    uint32_t puzzle_count; /* of its nodes that are keys, gates or required */
    uint64_t used_key[2];
    uint64_t toured;   /* a bit for each of the tour's cells that he has entered */
    int64_t gain_left; /* of the graph's */
    int64_t paid;      /* for monsters */
    /* The least need on leaving any node that he might leave last, apart from the one he is on. */
    int64_t need;
} dg_frame;

typedef struct dg_branch {
    dg_flood *flood;
    dg_moats *moats; /* those at the used nodes are crossed */
    const dg_tour *tour;
    const dg_states *states;
    dg_frame *frames; /* the first is state 0, before any start */
    uint32_t depth;   /* the index of the last */
    /* Where nothing repeats, a flood only grows along the branch. These are its nodes, in order.
     * Otherwise both are NULL. */
    uint32_t *reached;
    bool *is_reached;
} dg_branch;

/* dg_close_branch must follow. One serves all probes. */
dungeon_status dg_open_branch(dg_branch *branch, dg_search *search);
void dg_close_branch(dg_branch *branch);

/* Begins a probe at state 0. It must also end there, by dg_move_branch. */
void dg_begin_branch(dg_branch *branch, const dg_states *states);
const dg_frame *dg_move_branch(dg_branch *branch, uint32_t state);

/* Stands for a flood from the branch's last state, where nothing repeats. The targets that he has
 * reached since its commitment are in the last pass. The others are in an earlier pass, or are left
 * out. All have the health that he had at the commitment, and it returns by how much that is too
 * high. */
int64_t dg_flood_along_branch(dg_branch *branch, bool wants_others);
