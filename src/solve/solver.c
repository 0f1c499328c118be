/* Picks the method for a level. Nothing outside this folder needs to know which it is. */
#include "base/os/isa.h"
#include "solve/method.h"

const dg_solver *dg_solver_for(const dg_level *level) {
    return dg_roams(level) ? &dg_roaming_solver : &dg_classic_solver;
}

dungeon_status dg_prepare(dg_level *level, const dungeon_grid *grid, const dungeon_options *options,
                          dungeon_error *error) {
    DG_TRY(dg_choose_isa(&(dg_isa){0}, error));
    DG_TRY(dg_make_level(level, grid, options, error));
    const dungeon_method method = level->work.method;
    if (method == DUNGEON_AUTO)
        return DUNGEON_OK;
    if (!dg_method_name(method))
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "%d is not a dungeon_method", (int)method);
    if (dg_roams(level))
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                       "a method can be chosen only with 2 directions: each relies on the knight "
                       "never coming back");
    return DUNGEON_OK;
}

/* Under the classic rule it makes no solution, since that would slow down a small grid. */
dungeon_status dg_find_health(const dg_level *level, int64_t *health) {
    if (!dg_roams(level)) {
        dg_answer answer = {0};
        DG_TRY(dg_run_method(level, &answer));
        *health = answer.health;
        return DUNGEON_OK;
    }
    DG_OWNED(dg_clear_solution) dungeon_solution solution = dg_blank_solution(level);
    DG_TRY(dg_roaming_solver.solve(&solution, 0));
    *health = dg_is_unproved(&solution) ? DUNGEON_UNKNOWN : solution.at_most;
    return DUNGEON_OK;
}

static bool are_all_walls(const dg_level *level, dg_end end) {
    for (size_t i = 0; i < dg_end_count(level, end); i++) {
        const dungeon_place place = dg_end_at(level, end, i);
        if (dg_decode(&level->grid, place.row, place.col) != DUNGEON_WALL)
            return false;
    }
    return dg_end_count(level, end);
}

dungeon_obstacle dg_obstacle_of_walls(const dg_level *level) {
    if (are_all_walls(level, DG_START))
        return DUNGEON_START_IS_WALL;
    return are_all_walls(level, DG_GOAL) ? DUNGEON_GOAL_IS_WALL : DUNGEON_SEALED;
}

/* Under free movement a need may be infinite even without walls, as goals can surround a cell. */
dg_forecast dg_forecast_for(const dungeon_grid *grid, const dungeon_options *options) {
    dg_level level;
    if (dg_make_level(&level, grid, options, NULL) != DUNGEON_OK || dg_roams(&level))
        return (dg_forecast){.may_have_gaps = true};
    return (dg_forecast){.pass = level.window,
                         .may_have_gaps = dg_may_hold_walls(&level.grid) ||
                                          level.rules.cap != DUNGEON_INFINITE ||
                                          !dg_is_whole_grid(&level)};
}
