/* The search, for levels where something is used up and something is a gain, and for *puzzles*:
 * those with keys, doors, locks or required cells.
 *
 * A *plan* lists a start, the targets that the knight then enters, and last a target at which he
 * can finish. A *probe* looks for a plan that one starting health survives, and
 * probes narrow the bounds until they meet. */
#pragma once

#include "solve/roam/graph/moats.h"
#include "solve/roam/graph/tour.h"
#include "solve/roam/roam.h"
#include "solve/roam/search/flood.h"

typedef struct dg_plan {
    dg_spool nodes;      /* of uint32_t */
    int64_t health, cap; /* with which it is to be walked */
} dg_plan;

typedef struct dg_search {
    const dg_level *level;
    dg_graph graph;
    dg_flood flood;
    dg_moats moats; /* they may be replaced between probes */
    dg_tour tour;
    struct dg_branch *branch;
    dg_plan plan;       /* the last that was found */
    uint64_t most_work; /* for all probes together */
    /* What the last state that a probe took had beyond its need. No state that waited had more. */
    int64_t best_score;
} dg_search;

/* `paths` must hold what dg_spread_losses found everywhere. dg_close_search must follow. */
dungeon_status dg_open_search(dg_search *search, const dg_paths *paths, uint64_t effort);
void dg_close_search(dg_search *search);

/* Narrows the bounds within an effort. The solution's least cap must be one that is enough, unless
 * it is a puzzle's without doors or springs. `paths` are as for dg_open_search. */
dungeon_status dg_narrow_bounds(dungeon_solution *solution, dg_paths *paths, uint64_t effort,
                                unsigned flags);

typedef enum dg_outcome { DG_GAVE_UP, DG_FOUND, DG_REFUTED } dg_outcome;

/* Gives up once the flood's work has reached `work_limit`. After DG_REFUTED, the flood's shortfall
 * says how much more health it takes at the least. */
dungeon_status dg_probe(dg_search *search, int64_t health, int64_t cap, uint64_t work_limit,
                        dg_outcome *outcome);

/* By how much the search's plan could do with less health; -1 if he does not survive it. The graph
 * must have no springs, among which his lowest point could lie between two targets. */
dungeon_status dg_spare_health(dg_search *search, int64_t *spare);

/* Drops the targets that the plan can do without, and spells out its route. That uses up the paths.
 * An unfinished plan ends on its last target, and not on a goal. */
dungeon_status dg_plan_to_route(dg_search *search, dg_paths *paths, bool is_unfinished,
                                dungeon_place *start, dg_spool *moves);

/* The same, and has the solution consider that route. */
dungeon_status dg_consider_plan(dungeon_solution *best, dg_search *search, dg_paths *paths);
