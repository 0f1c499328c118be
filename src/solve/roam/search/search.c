/* Gives the search its first routes to beat. */
#include "solve/roam/search/search.h"

enum { MONSTERS_PER_GAIN = 10 };

/* So that a search which runs out never does worse than the classic rule. */
static dungeon_status consider_classic_route(dungeon_solution *best) {
    if (dg_end_count(best->level, DG_GOAL) > 1)
        return DUNGEON_OK; /* it might cross another goal */
    dg_level level = dg_classic_level(best->level);
    level.work.threads = 1;
    level.work.cells_read = NULL;
    dungeon_solution classic = dg_blank_solution(&level);
    dungeon_status status = dg_classic_solver.solve(&classic, DUNGEON_WITH_ROUTE);
    if (status == DUNGEON_OK && classic.moves)
        status = dg_consider_route(best, classic.start, classic.moves);
    dg_clear_solution(&classic);
    return status;
}

/* The bounds that take no search. They stay infinite if the walls leave no way. */
static dungeon_status find_first_bounds(dungeon_solution *solution, dg_paths *paths) {
    DG_TRY(dg_find_paths_by_losses(paths, true));
    if (!paths->start)
        return DUNGEON_OK;
    solution->at_least = paths->floor;
    DG_TRY(dg_consider_path(solution, paths));
    return consider_classic_route(solution);
}

/* Where nearly every cell is a loss that is used up, he has countless ways across each room, and a
 * search finds little. A route that survives repeating losses survives here too, and is far easier
 * to find. */
static dungeon_status consider_repeating_losses(dungeon_solution *best, uint64_t effort) {
    dg_level level = *best->level;
    level.rules.repeat = DUNGEON_REPEAT_LOSSES;
    level.work.cells_read = NULL;
    dungeon_solution harder = dg_blank_solution(&level);
    dg_board board;
    dg_paths paths;
    dungeon_status status = dg_make_board(&board, &level);
    dg_open_paths(&paths, &board);
    if (status == DUNGEON_OK)
        status = find_first_bounds(&harder, &paths);
    if (status == DUNGEON_OK && dg_is_unproved(&harder))
        status = dg_narrow_bounds(&harder, &paths, effort, 0);
    if (status == DUNGEON_OK && harder.moves)
        status = dg_consider_route(best, harder.start, harder.moves);
    dg_clear_solution(&harder);
    dg_close_paths(&paths);
    dg_free_board(&board);
    return status;
}

dungeon_status dg_search_level(dungeon_solution *solution, dg_paths *paths, unsigned flags) {
    const dg_census *census = &paths->board->census;
    uint64_t effort = dg_effort_of(solution->level);
    DG_TRY(find_first_bounds(solution, paths));
    if (dg_is_unproved(solution) &&
        census->monsters / MONSTERS_PER_GAIN >= census->potions + census->springs) {
        DG_TRY(consider_repeating_losses(solution, effort / 4));
        effort -= effort / 4;
    }
    return dg_is_unproved(solution) ? dg_narrow_bounds(solution, paths, effort, flags) : DUNGEON_OK;
}
