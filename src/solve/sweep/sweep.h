/* The parts of the sweep method, for callers that want more than dg_sweep gives. */
#pragma once

#include "solve/method.h"

dg_method dg_sweep_route;

/* As a solver's stream_table. */
dungeon_status dg_sweep_table_by_rows(const dg_level *level, dg_row_taker *take, void *context,
                                      int64_t *health);

/* Finds the healths of a stack's small grids, a group at a time, and returns how many. It stops
 * before a group that is not whole, has a bad cell or overflows, or if memory runs out. */
size_t dg_sweep_groups(const dg_level *first, dg_stack stack, int64_t *healths);

/* Answers dungeon_health for a few plain integers under the plain rules, in less time than checking
 * and copying the arguments would take. False for any other call. */
bool dg_solve_tiny(const dungeon_grid *grid, const dungeon_options *options, int64_t *health);

/* Tries to prove the answer from a small share of the cells; see shortcut.c. */
bool dg_shortcut(const dg_level *level, dg_answer *answer);
