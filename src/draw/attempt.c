/* The best attempt at a level for which he has too little health. */
#include "draw/draw.h"
#include "explain/explain.h"
#include "solve/solver.h"

/* If the cap is too low, it solves the level under the least cap that would do, and walks that
 * route under the real one. */
dungeon_status dg_find_attempt(const dungeon_solution *solution, int64_t health,
                               dungeon_solution **attempt) {
    const dg_level *level = solution->level;
    *attempt = NULL;
    health = DG_MIN(health, level->rules.cap);
    if (solution->moves && health < solution->at_most)
        return dg_walk_again(solution, solution->start, solution->moves, health, attempt);
    if (solution->obstacle != DUNGEON_CAP_TOO_LOW)
        return DUNGEON_OK;
    dg_level roomier = *level;
    roomier.rules.cap = solution->least_cap;
    roomier.work.cells_read = NULL;
    dungeon_solution found = dg_blank_solution(&roomier);
    dungeon_status status = dg_solver_for(&roomier)->solve(&found, DUNGEON_WITH_ROUTE);
    if (status == DUNGEON_OK && found.moves)
        status = dg_walk_again(solution, found.start, found.moves, health, attempt);
    dg_clear_solution(&found);
    return status;
}
