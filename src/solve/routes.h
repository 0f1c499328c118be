/* Counts routes, so that brute force knows what it is in for. */
#ifndef DG_ROUTES_H
#define DG_ROUTES_H

#include "solve/problem.h"

/* The number of routes across the window, as "184756" or, past 64 bits, "about 2.58e118". */
void dg_count_routes(const dg_problem *problem, char text[48]);

/* How many cells a search enters; `every_start` for one search from each cell. */
double dg_brute_steps(const dg_problem *problem, bool every_start);

/* Fails, with the count of routes, if those steps would take more than seconds. */
dungeon_status dg_refuse_long_search(const dg_problem *problem, bool every_start);

#endif
