/* Shortest paths on a board, found backwards from the cells where they end. Each cell that is
 * reached gets a *way* in the low bits of its marks: 1 + the move that leads on from it, or one of
 * the values below. */
#pragma once

#include "solve/roam/buckets.h"
#include "solve/roam/raster/board.h"

enum { DG_WAY_ENDS = 9, DG_WAY_CHARGES /* see chargers.c */ };

/* Begin one with dg_paths_on, and end it with dg_close_paths. */
typedef struct dg_paths {
    dg_board *board;
    int64_t floor, cap;
    int64_t *needs; /* NULL, or of each cell that has a way */
    /* The best of the cells marked as starts, or 0; and its need, or DUNGEON_INFINITE. */
    uint32_t start;
    int64_t need;

    dg_buckets queue;
    dg_spool ends, chargers, changes; /* see chargers.c */
    uint64_t settled;                 /* cells so far */
} dg_paths;

dg_paths dg_paths_on(dg_board *board);
dungeon_status dg_keep_needs(dg_paths *paths);
void dg_close_paths(dg_paths *paths);

/* Forgets all ways and ends. */
void dg_clear_paths(dg_paths *paths);

/* Paths end on this cell, which must be entered with that need. */
dungeon_status dg_end_paths_at(dg_paths *paths, uint32_t cell, int64_t need);
dungeon_status dg_end_paths_at_goals(dg_paths *paths);

/* Counts every gain as 0 and ignores the cap, so no path comes back to a cell, and it does not
 * matter which cells are used up. Unless `everywhere` is set, it stops at the best start. */
dungeon_status dg_spread_losses(dg_paths *paths, bool everywhere);

/* Lets every cell repeat, and keeps the needs. It stops once a start needs no more than `enough`.
 */
dungeon_status dg_spread_gains(dg_paths *paths, int64_t enough);

/* These clear the paths, end them at the goals, and call one of the two above. The first keeps the
 * needs only if it goes everywhere. */
dungeon_status dg_find_paths_by_losses(dg_paths *paths, bool everywhere);
dungeon_status dg_find_paths_with_gains(dg_paths *paths, int64_t enough);

/* Appends the moves from paths->start to an end. That uses up what dg_spread_gains found. */
dungeon_status dg_trace_path(dg_paths *paths, dg_spool *route);

/* For a level where everything repeats and there is no cap. If a charger or a goal near the starts
 * settles the answer, it sets the paths' start and need, and appends the route. */
dungeon_status dg_try_near_starts(dg_paths *paths, dg_spool *route);

/* ---- Shared by the files that implement this ---- */

/* Whether stepping to a neighbour and back gains, even from the floor. It sets the move to the best
 * one. */
bool dg_is_charger(const dg_paths *paths, uint32_t cell, uint8_t *partner);

/* Appends as many rounds of that step and back as gain *wanted, which is above 0. It sets *wanted
 * to what they do gain. */
dungeon_status dg_add_loop(const dg_board *board, uint32_t cell, unsigned partner, int64_t *wanted,
                           dg_spool *route);

typedef struct dg_path_end {
    uint32_t cell;
    int64_t need;
} dg_path_end;

static inline void dg_set_way(dg_board *board, uint32_t cell, unsigned way) {
    board->marks[cell] = (uint8_t)((board->marks[cell] & ~(unsigned)DG_WAY) | way);
}

/* Cells come off the queue from all over a large level, so each is fetched a turn ahead. `next`
 * is that of the entry that was just taken. */
DG_INLINE void dg_prefetch_ahead(const dg_paths *paths, uint32_t next) {
    const dg_board *board = paths->board;
    const dg_entry *entries = paths->queue.entries;
    if (!board->band_bits || !next)
        return;
    const uint32_t cell = entries[next].item;
    __builtin_prefetch(&entries[entries[next].next]);
    for (unsigned move = 0; move < 4; move++) {
        const uint32_t at = dg_neighbour(board, cell, move);
        __builtin_prefetch(board->marks + at);
        __builtin_prefetch(board->cells + at);
        if (paths->needs)
            __builtin_prefetch(paths->needs + at);
    }
}

/* Counts a cell whose neighbours are about to get ways. Now and then it reports progress. */
static inline dungeon_status dg_count_settled(dg_paths *paths) {
    if (++paths->settled % (1 << 16))
        return DUNGEON_OK;
    return dg_report_progress(paths->board->level,
                              (double)(paths->settled % paths->board->size) / paths->board->size);
}

/* Appends the loop that charges the knight on a cell whose way is DG_WAY_CHARGES, and gives the
 * cell the way that he then leaves by. *health is his on entering it, before and after. */
dungeon_status dg_charge(dg_paths *paths, uint32_t cell, int64_t *health, dg_spool *route);
