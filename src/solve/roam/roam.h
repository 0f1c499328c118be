/* What the methods for free movement share. Each narrows the bounds of one solution. */
#pragma once

#include "solve/roam/search/search.h"

/* Whether a cell's need depends on the way there. If not, a shortest path gives the answer. */
static inline bool dg_needs_search(const dg_graph *cells) {
    return cells->level->kinds.flags & DG_PUZZLE || cells->has_wide_things || cells->potions ||
           (cells->has_springs && cells->has_monsters);
}

static inline bool dg_wants_least_cap(unsigned flags, bool is_impossible) {
    return flags & DUNGEON_WITH_LEAST_CAP || (flags & DUNGEON_WITH_REASON && is_impossible);
}

/* Walks a route, and gives it to the solution if it needs less than the best that is known, or no
 * more in fewer moves. It also lowers the solution's least cap to one that the route survives. */
dungeon_status dg_consider_route(dungeon_solution *best, dungeon_place start, const char *moves);

/* Searches a level that dg_is_sealed has passed. *has_way says whether it is known that he can
 * finish, health aside. If it is proved that he cannot, the obstacle is DUNGEON_LOCKED, whatever
 * the cause. */
dungeon_status dg_search_level(dungeon_solution *s, dg_search *on, unsigned flags, bool *has_way);

/* These are a dg_solver's `stream_table` and `fill_table`. */
dungeon_status dg_stream_roaming_table(const dg_level *level, dg_row_taker *take, void *context,
                                       int64_t *health);
dungeon_status dg_fill_roaming_table(const dg_level *level, int64_t *needs, int64_t *health);
