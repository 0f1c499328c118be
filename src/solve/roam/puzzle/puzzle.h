/* The search of a level whose values and steps all count as 0. */
#pragma once

#include "solve/roam/search/search.h"

typedef struct dg_puzzle {
    dg_board board;
    dg_paths paths;
    dg_search search;
} dg_puzzle;

/* Walls must leave a way. dg_close_puzzle must follow. */
dungeon_status dg_open_puzzle(dg_puzzle *puzzle, const dg_level *level, bool keeps_dead_ends);
void dg_close_puzzle(dg_puzzle *puzzle);

/* For a level that can be finished. */
dungeon_status dg_find_soft_lock(dungeon_solution *solution);
