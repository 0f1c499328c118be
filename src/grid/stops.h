/* From a route's text to its stops. */
#pragma once

#include "grid/grid.h"

/* Fills in a zeroed walk's route, its stops' places and cells, and its visits. */
dungeon_status dg_find_stops(const dg_problem *problem, dungeon_place from, const char *moves,
                             dg_walk *walk);
