/* What is known so far of a level's answer. */
#pragma once

#include "solve/roam/paths/paths.h"

typedef struct dg_findings {
    int64_t at_least, at_most; /* either may be DUNGEON_INFINITE */
    dg_spool route;            /* that survives on at_most */
    uint32_t start, goal;      /* of that route */
    int64_t least_cap;         /* if the cap is too low */
} dg_findings;

/* Walks a route and takes it, if it needs less than the one that is known. It frees the other. */
dungeon_status dg_consider_route(dg_findings *found, const dg_board *board, uint32_t start,
                                 dg_spool *route);

/* The same for the path from the best start. */
dungeon_status dg_consider_path(dg_findings *found, dg_paths *paths);

/* For a level that takes a search. *is_open says whether the walls leave any way. */
dungeon_status dg_search_level(dg_findings *found, dg_paths *paths, bool *is_open);

/* Narrows the bounds within an effort. `paths` must hold what dg_spread_losses found everywhere. */
dungeon_status dg_narrow_bounds(dg_findings *found, dg_paths *paths, uint64_t effort);
