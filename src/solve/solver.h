/* The two families of methods, of which solver.c picks one. */
#pragma once

#include "grid/solution.h"
#include "solve/solve.h"

/* Each call returns DUNGEON_OK unless it fails, even if there is no answer. */
typedef struct dg_solver {
    /* Fills in a blank solution, but for its stops. The flags are dungeon_solve's. */
    dungeon_status (*solve)(dungeon_solution *solution, unsigned flags);
    /* These two also set the health. */
    dungeon_status (*fill_table)(const dg_level *level, int64_t *needs, int64_t *health);
    dungeon_status (*stream_table)(const dg_level *level, dg_row_taker *take, void *context,
                                   int64_t *health);
} dg_solver;

extern const dg_solver dg_classic_solver, dg_roaming_solver;

const dg_solver *dg_solver_for(const dg_level *level);

/* dg_make_level, and the checks that only a solver can make: of the method and the kernel. */
dungeon_status dg_prepare(dg_level *level, const dungeon_grid *grid, const dungeon_options *options,
                          dungeon_error *error);

/* The least starting health, DUNGEON_INFINITE or DUNGEON_UNKNOWN. */
dungeon_status dg_find_health(const dg_level *level, int64_t *health);

/* For a level that has no way through, and whose cap is not why. */
dungeon_obstacle dg_obstacle_of_walls(const dg_level *level);

/* Once the health has been looked for. */
static inline bool dg_wants_least_cap(const dungeon_solution *solution, unsigned flags) {
    return flags & DUNGEON_WITH_LEAST_CAP ||
           (flags & DUNGEON_WITH_REASON && solution->at_least == DUNGEON_INFINITE);
}

/* Marks the cells that he can reach under free movement, health aside, in one attempt that opens
 * the doors nearest to a goal first. *barrier is set to the gate that stops it, if one does. */
dungeon_status dg_find_reach(const dg_level *level, bool *reached, dungeon_place *barrier);

static inline uint64_t dg_effort_of(const dg_level *level) {
    return level->work.effort ? level->work.effort : DG_DEFAULT_EFFORT;
}
