/* Shortest paths on a board, found backwards from its goals. Each cell that is reached gets a *way*
 * in the low bits of its marks: 1 + the move that leads on from it, or one of the values below. */
#pragma once

#include "solve/roam/buckets.h"
#include "solve/roam/raster/board.h"

enum { DG_WAY_ENDS = 9, DG_WAY_CHARGES /* see paths.c */ };

/* Start one zeroed, and make its board. dg_close_paths must follow. */
typedef struct dg_paths {
    dg_board board;
    int64_t *needs; /* NULL, or of each cell that has a way */
    /* The best of the cells marked as starts, or 0; and its need, or DUNGEON_INFINITE. */
    uint32_t start;
    int64_t need;

    dg_buckets queue;
    dg_spool chargers, changes; /* see paths.c */
    uint64_t settled;           /* cells so far */
} dg_paths;

dungeon_status dg_keep_needs(dg_paths *paths);
void dg_close_paths(dg_paths *paths);

/* Counts every gain as 0 and ignores the cap, so no path comes back to a cell, and it does not
 * matter which cells are used up. Unless `everywhere` is set, it stops at the best start. */
dungeon_status dg_find_paths_by_losses(dg_paths *paths, bool everywhere);

/* Lets every cell repeat, and keeps the needs. It stops once a start needs `enough` or less. */
dungeon_status dg_find_paths_with_gains(dg_paths *paths, int64_t enough);

/* Appends the moves from paths->start to a goal. Paths with gains can be traced only once. */
dungeon_status dg_trace_path(dg_paths *paths, dg_spool *route);

/* Whether stepping to a neighbour and back gains, even from the floor. It sets the move to the best
 * one. */
bool dg_is_charger(const dg_board *board, uint32_t cell, uint8_t *partner);

/* Appends as many rounds of that step and back as gain *wanted, which is above 0. It sets *wanted
 * to what they do gain. */
dungeon_status dg_add_loop(const dg_board *board, uint32_t cell, unsigned partner, int64_t *wanted,
                           dg_spool *route);

/* For a level where everything repeats and there is no cap. If a charger or a goal near the starts
 * settles the answer, it sets the paths' start and need, and writes the route as a string. */
dungeon_status dg_try_near_starts(dg_paths *paths, dg_spool *route);
