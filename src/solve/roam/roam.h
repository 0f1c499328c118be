/* What the methods for free movement share. Each narrows the bounds of one solution. */
#pragma once

#include "solve/roam/paths/paths.h"

/* Walks a route, and gives it to the solution if it needs less than the best that is known. So an
 * upper bound never rests on a method's own sums. While a level is being solved, its least cap is
 * only the least that is known to be enough. */
dungeon_status dg_consider_route(dungeon_solution *best, dungeon_place start, const char *moves);

/* The same for moves in a spool, which it frees; and for the path from the best start. */
dungeon_status dg_consider_spooled_route(dungeon_solution *best, dungeon_place start,
                                         dg_spool *moves);
dungeon_status dg_consider_path(dungeon_solution *best, dg_paths *paths);

/* For a level that takes a search. It leaves the obstacle unset if walls leave no way. */
dungeon_status dg_search_level(dungeon_solution *solution, dg_paths *paths, unsigned flags);

/* Solves the level with health set aside. That gives it a route, or the obstacle DUNGEON_LOCKED,
 * unless the effort runs out. With that flag, it also looks for a soft lock. */
dungeon_status dg_solve_puzzle(dungeon_solution *solution, unsigned flags);

/* As a solver's. */
dungeon_status dg_stream_roaming_table(const dg_level *level, dg_row_taker *take, void *context,
                                       int64_t *health);
dungeon_status dg_fill_roaming_table(const dg_level *level, int64_t *needs, int64_t *health);
