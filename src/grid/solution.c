/* Who owns a solution's memory. */
#include "grid/solution.h"

#include <stdlib.h>

typedef struct kept_solution {
    dungeon_solution solution;
    dg_level level;
} kept_solution;

dungeon_solution dg_blank_solution(const dg_level *level) {
    return (dungeon_solution){.at_least = DUNGEON_INFINITE,
                              .at_most = DUNGEON_INFINITE,
                              .least_cap = DUNGEON_INFINITE,
                              .death = DUNGEON_NOWHERE,
                              .tightest = DUNGEON_NOWHERE,
                              .level = level};
}

void dg_clear_solution(dungeon_solution *solution) {
    free((void *)solution->moves);
    free((void *)solution->stops);
    free((void *)solution->note);
    free((void *)solution->soft_lock_moves);
    free((void *)solution->unreachable);
    *solution = dg_blank_solution(solution->level);
}

dungeon_status dg_new_solution(const dg_level *level, dungeon_solution **solution) {
    kept_solution *kept;
    DG_TRY(DG_NEW(kept, 1, level->error));
    kept->level = *level;
    kept->solution = dg_blank_solution(&kept->level);
    *solution = &kept->solution;
    return DUNGEON_OK;
}

dungeon_status dg_hand_over(dungeon_solution **solution, dungeon_status status) {
    if (dg_failed(status)) {
        dungeon_solution_free(*solution);
        *solution = NULL;
    }
    return status;
}

void dungeon_solution_free(dungeon_solution *solution) {
    if (solution)
        dg_clear_solution(solution);
    free(solution);
}
