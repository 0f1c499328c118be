/* The trail: one state with its ancestors, whose nodes are marked as used. States that are taken
 * one after the other are mostly near relatives, so the trail moves by undoing and redoing the few
 * steps between them. */
#pragma once

#include "solve/roam/graph/tolls.h"
#include "solve/roam/search/search.h"
#include "solve/roam/search/states.h"

/* A state on the trail, with what it and its ancestors add up to. */
typedef struct dg_footstep {
    uint32_t state;
    uint32_t reached; /* how many nodes are, by now */
    uint64_t used_key[2];
    int64_t worth_left, paid; /* the second for monsters */
    /* The least need on leaving any node that he might leave last, apart from the one he is on. */
    int64_t need;
} dg_footstep;

typedef struct dg_trail {
    dg_flood *flood;
    const dg_states *states;
    dg_footstep *steps; /* the first is state 0, before any start */
    uint32_t depth;     /* the index of the last */
    /* Where nothing repeats, a flood only grows along the trail. These are its nodes, in order. */
    uint32_t *reached;
    bool *is_reached;
    dg_tolls tolls; /* those of the used nodes are paid. They may be replaced between probes */
} dg_trail;

/* dg_close_trail must follow. One trail serves all probes. */
dungeon_status dg_open_trail(dg_trail *trail, dg_flood *flood, dungeon_error *error);
void dg_close_trail(dg_trail *trail);

/* Begins a probe at state 0. It must also end there, by dg_move_trail. */
void dg_begin_trail(dg_trail *trail, const dg_states *states);
const dg_footstep *dg_move_trail(dg_trail *trail, uint32_t state);

/* Stands for a flood from the trail's state, where nothing repeats. The stops that he has reached
 * since its gate are in the last pass. The others are in an earlier pass, or are left out. All have
 * the health that he had at the gate, and it returns by how much that is too high. */
int64_t dg_flood_along_trail(dg_trail *trail, bool wants_others);
