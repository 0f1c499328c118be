/* A *puzzle* is a level with health set aside. Its states are searched for what he can reach, and
 * for a way to get stuck. Most targets are no choice there: he loses nothing by taking a key. */
#pragma once

#include "solve/roam/search/search.h"

typedef struct dg_puzzle {
    dg_search search;
    /* A *zone* is a set of nodes that all lead to each other without a gate. A *drop* is an edge
     * from one zone to another that has none back. */
    uint32_t *zone_of;
    bool *leads_to_drop;                      /* for each node */
    size_t shut_doors[DUNGEON_MAX_KEY_NAMES]; /* the keys that it would take to open them all */
} dg_puzzle;

/* It starts zeroed, and stays as it is if it is open already. dg_close_puzzle must follow. */
dungeon_status dg_open_puzzle(dg_puzzle *puzzle, const dg_level *level);
void dg_close_puzzle(dg_puzzle *puzzle);

/* For a level that can be finished, health aside. The puzzle need not be open yet. */
dungeon_status dg_find_soft_lock(dungeon_solution *solution, dg_puzzle *puzzle, uint64_t effort);

/* Fills in the solution's `unreachable`. The level's search and puzzle need not be open yet. */
dungeon_status dg_find_unreachable(dungeon_solution *solution, dg_search *search, dg_puzzle *puzzle,
                                   bool has_way);

/* A dg_solver's `find_reach`. */
dungeon_status dg_find_reach(const dungeon_solution *walk, dg_reach *reach);

/* Whether he might do something that he cannot undo, health aside. */
static inline bool dg_has_choices(const dg_level *level) {
    return level->kinds.flags & (DUNGEON_DOOR | DUNGEON_PORTAL | DG_ONE_WAY) ||
           dg_end_count(level, DG_START) > 1;
}

/* ---- Shared by those searches ---- */

/* Floods from a state. The targets of state 0 are the starts. */
void dg_find_choices(dg_puzzle *puzzle, const dg_position *at);

/* Whether entering a target costs him nothing that he could need: it does not end the walk, and it
 * is no door, unless he holds keys for all doors of its name. */
bool dg_is_harmless(const dg_puzzle *puzzle, uint32_t target);

/* Whether a target is a mere required cell, and opens no way that he does not have already. */
bool dg_is_idle(const dg_flood *flood, uint32_t target);

/* Offers the state in which he has entered a target. `goes_on` is as for dg_offer_child. */
dungeon_status dg_offer_choice(dg_puzzle *puzzle, dg_position *at, uint32_t target, int64_t score,
                               bool goes_on);
