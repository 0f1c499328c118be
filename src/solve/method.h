/* What every method for the classic rule is asked. */
#pragma once

#include "solve/solver.h"

/* A need for each cell of a window, at at[row * row_step + col * col_step]. */
typedef struct dg_needs {
    int64_t *at; /* NULL when no table is wanted */
    ptrdiff_t row_step, col_step;
} dg_needs;

static inline int64_t *dg_need_at(dg_needs needs, size_t row, size_t col) {
    return needs.at + (ptrdiff_t)row * needs.row_step + (ptrdiff_t)col * needs.col_step;
}

/* The same table, with another cell as its first. */
static inline dg_needs dg_needs_from(dg_needs needs, size_t row, size_t col) {
    needs.at = needs.at ? dg_need_at(needs, row, col) : NULL;
    return needs;
}

/* The window's part of a table for the whole grid. The rest is filled as infinite. */
dg_needs dg_place_window(const dg_level *level, int64_t *table);

/* A method always sets the health, DUNGEON_INFINITE if there is none, and returns DUNGEON_OK
 * unless it fails. It may also be asked for one of the other two. */
typedef struct dg_answer {
    int64_t health;
    char *
        moves; /* NULL, or room for dg_distance letters. They are a route if the health is finite */
    dg_needs needs;
} dg_answer;

typedef dungeon_status dg_method(const dg_level *level, dg_answer *answer);
dg_method dg_auto, dg_sweep, dg_brute, dg_table, dg_queue, dg_row, dg_memo, dg_bisect;

/* Runs the one that the level names. */
dg_method dg_run_method;

/* Whether a method is the sweep, perhaps after the shortcut, rather than one that teaches. */
static inline bool dg_sweeps(dungeon_method method) {
    return method == DUNGEON_AUTO || method == DUNGEON_SWEEP;
}
