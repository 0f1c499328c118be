/* What every method is asked. */
#pragma once

#include "grid/cells.h"
#include "solve/solve.h"

/* A need for each cell of a window, at at[row * row_step + col * col_step]. */
typedef struct dg_needs {
    int64_t *at; /* NULL when no table is wanted */
    ptrdiff_t row_step, col_step;
} dg_needs;

static inline int64_t *dg_need_at(dg_needs needs, size_t row, size_t col) {
    return needs.at + (ptrdiff_t)row * needs.row_step + (ptrdiff_t)col * needs.col_step;
}

/* The window's part of a table for the caller's whole grid. The rest is filled as infinite. */
dg_needs dg_place_window(const dg_problem *problem, int64_t *table);

/* A method always sets the health, DUNGEON_INFINITE if there is none, and returns DUNGEON_OK
 * unless it fails. It may also be asked for one of the other two. */
typedef struct dg_answer {
    int64_t health;
    dg_route route; /* unless its moves are NULL: empty, with room for dg_distance moves */
    dg_needs needs;
} dg_answer;

typedef dungeon_status dg_method(const dg_problem *problem, dg_answer *answer);
dg_method dg_auto, dg_sweep, dg_brute, dg_table, dg_queue, dg_row, dg_memo, dg_bisect;

/* dg_problem_init, and the checks that only a solver can make: of the method and the kernel. */
dungeon_status dg_prepare(dg_problem *problem, const dungeon_grid *grid,
                          const dungeon_options *options, dungeon_error *error);

/* dg_stream_table under free movement. */
dungeon_status dg_stream_roaming_table(const dg_problem *problem, dg_row_taker *take, void *context,
                                       int64_t *health);

/* Runs the method that the problem's options name. */
dg_method dg_solve;
