/* The public calls that solve: each checks the problem, runs its method and names the outcome. */
#include <stdlib.h>

#include "solve/sweep/sweep.h"

static dungeon_status solve(const dg_problem *problem, dg_answer answer, int64_t *health) {
    DG_TRY(dg_solve(problem, &answer));
    *health = answer.health;
    return answer.health == DUNGEON_INFINITE ? DUNGEON_IMPOSSIBLE : DUNGEON_OK;
}

dungeon_status dungeon_health(const dungeon_grid *grid, const dungeon_options *options,
                              int64_t *health, dungeon_error *error) {
    if (!health)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "health is NULL");
    if (dg_solve_tiny(grid, options, health))
        return DUNGEON_OK;
    *health = DUNGEON_INFINITE;
    dg_problem problem;
    DG_TRY(dg_prepare(&problem, grid, options, error));
    return solve(&problem, (dg_answer){0}, health);
}

dungeon_status dungeon_health_many(const dungeon_grid *first, size_t count, ptrdiff_t stride,
                                   ptrdiff_t mask_stride, const dungeon_options *options,
                                   int64_t *healths, dungeon_error *error) {
    if (count && !healths)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "healths is NULL");
    dg_problem problem;
    DG_TRY(dg_prepare(&problem, first, options, error));
    return dg_solve_stack(&problem, (dg_stack){count, stride, mask_stride}, healths);
}

dungeon_status dungeon_route(const dungeon_grid *grid, const dungeon_options *options,
                             int64_t *health, char *moves, size_t capacity, dungeon_error *error) {
    if (!health || !moves || !capacity)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "there is no room for the health or the moves");
    *health = DUNGEON_INFINITE;
    moves[0] = '\0';
    dg_problem problem;
    DG_TRY(dg_prepare(&problem, grid, options, error));
    size_t length = dg_distance(&problem);
    if (capacity <= length)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                       "the route takes %zu bytes, but the capacity is %zu", length + 1, capacity);
    const dungeon_status status = solve(&problem, (dg_answer){.route.moves = moves}, health);
    if (status != DUNGEON_OK)
        moves[0] = '\0';
    return status;
}

dungeon_status dungeon_table(const dungeon_grid *grid, const dungeon_options *options,
                             int64_t *needs, dungeon_error *error) {
    if (!needs)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "needs is NULL");
    dg_problem problem;
    DG_TRY(dg_prepare(&problem, grid, options, error));
    return solve(&problem, (dg_answer){.needs = dg_place_window(&problem, needs)}, &(int64_t){0});
}

dungeon_status dungeon_roam(const dungeon_grid *grid, const dungeon_options *options,
                            const dungeon_movement *movement, dungeon_journey **journey,
                            dungeon_error *error) {
    if (!journey)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "journey is NULL");
    *journey = NULL;
    const dungeon_movement usual = dungeon_movement_defaults();
    dg_problem problem;
    dg_result r;
    DG_TRY(dg_problem_init_moving(&problem, grid, options, movement ? movement : &usual, error));
    if (!dg_roams(&problem))
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                       "free movement has 4 or 8 directions; for 2, call dungeon_route");
    DG_TRY(dg_roam(&problem, true, &r));
    *journey = malloc(sizeof **journey);
    if (!*journey) {
        free(r.moves);
        return DG_NO_MEMORY(error);
    }
    **journey =
        (dungeon_journey){r.at_least, r.at_most, r.moves, r.start, r.goal, r.obstacle, r.least_cap};
    if (r.is_unproved)
        return DG_FAIL(error, DUNGEON_NOT_PROVED, "the effort ran out with the health in %s",
                       dg_health_words(&r).text);
    return r.obstacle ? DUNGEON_IMPOSSIBLE : DUNGEON_OK;
}

void dungeon_journey_free(dungeon_journey *journey) {
    if (journey)
        free((char *)journey->moves);
    free(journey);
}
