/* The best attempt at a level for which he has too little health. */
#include "draw/draw.h"
#include "solve/solver.h"

static dungeon_status walk_route(const dg_level *level, const dungeon_solution *route,
                                 int64_t health, dungeon_solution **attempt) {
    DG_TRY(dg_new_solution(level, attempt));
    DG_TRY(dg_hand_over(attempt, dg_follow_from(*attempt, route->start, route->moves, health)));
    if ((*attempt)->death == DUNGEON_NOWHERE) {
        dungeon_solution_free(*attempt);
        *attempt = NULL;
    }
    return DUNGEON_OK;
}

/* Under a cap that is too low, that is the route which the least cap allows. */
dungeon_status dg_find_attempt(const dungeon_solution *solution, int64_t health,
                               dungeon_solution **attempt) {
    const dg_level *level = solution->level;
    *attempt = NULL;
    health = DG_MIN(health, level->rules.cap);
    if (solution->moves && health < solution->at_most)
        return walk_route(level, solution, health, attempt);
    if (solution->obstacle != DUNGEON_CAP_TOO_LOW)
        return DUNGEON_OK;
    dg_level roomier = *level;
    roomier.rules.cap = solution->least_cap;
    roomier.work.cells_read = NULL;
    dungeon_solution found = dg_blank_solution(&roomier);
    dungeon_status status = dg_solver_for(&roomier)->solve(&found, DUNGEON_WITH_ROUTE);
    if (status == DUNGEON_OK && found.moves)
        status = walk_route(level, &found, health, attempt);
    dg_clear_solution(&found);
    return status;
}
