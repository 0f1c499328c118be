/* The two families of methods, of which solver.c picks one. */
#pragma once

#include "grid/solution.h"
#include "solve/solve.h"

/* How far he can get, health aside. */
typedef struct dg_reach {
    bool has_finished; /* false only if it is proved that he cannot. The rest is for that case */
    bool *cells;       /* those that some use of the keys gets him to. They must be freed */
    bool has_barrier;  /* a gate that stops him, on the way to what he still wants */
    dungeon_place barrier;
} dg_reach;

/* Each call returns DUNGEON_OK unless it fails, even if there is no answer. */
typedef struct dg_solver {
    /* Fills in a blank solution, but for its stops. The flags are dungeon_solve's. */
    dungeon_status (*solve)(dungeon_solution *solution, unsigned flags);
    /* These two also set the health. */
    dungeon_status (*fill_table)(const dg_level *level, int64_t *needs, int64_t *health);
    dungeon_status (*stream_table)(const dg_level *level, dg_row_taker *take, void *context,
                                   int64_t *health);
    /* From where the walk's stops leave him or, if it has none, from the starts. */
    dungeon_status (*find_reach)(const dungeon_solution *walk, dg_reach *reach);
} dg_solver;

extern const dg_solver dg_classic_solver, dg_roaming_solver;

const dg_solver *dg_solver_for(const dg_level *level);

/* dg_make_level, and the checks that only a solver can make: of the method and the kernel. */
dungeon_status dg_prepare(dg_level *level, const dungeon_grid *grid, const dungeon_options *options,
                          dungeon_error *error);

/* The least starting health, DUNGEON_INFINITE or DUNGEON_UNKNOWN. */
dungeon_status dg_find_health(const dg_level *level, int64_t *health);

/* dungeon_health_many, for the level of the first grid. */
typedef struct dg_stack {
    size_t count;
    ptrdiff_t stride, mask_stride;
} dg_stack;

dungeon_status dg_solve_stack(const dg_level *first, dg_stack stack, int64_t *healths);

/* For a level that has no way through, and whose cap is not why. */
dungeon_obstacle dg_obstacle_of_walls(const dg_level *level);

static inline uint64_t dg_effort_of(const dg_level *level) {
    return level->work.effort ? level->work.effort : DG_DEFAULT_EFFORT;
}
