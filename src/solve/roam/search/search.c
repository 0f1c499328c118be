/* Gives the search its first routes to beat. */
#include "solve/roam/search/search.h"

enum { MONSTERS_PER_GAIN = 10 };

/* So that a search which runs out never does worse than the classic rule. */
static dungeon_status consider_classic_route(dungeon_solution *best) {
    if (dg_end_count(best->level, DG_GOAL) > 1)
        return DUNGEON_OK; /* it might cross another goal */
    dg_level level = dg_classic_level(best->level);
    level.rules.step = 0;
    level.work.threads = 1;
    level.work.cells_read = NULL;
    dungeon_solution classic = dg_blank_solution(&level);
    dungeon_status status = dg_classic_solver.solve(&classic, DUNGEON_WITH_ROUTE);
    if (status == DUNGEON_OK && classic.moves)
        status = dg_consider_route(best, classic.start, classic.moves);
    dg_clear_solution(&classic);
    return status;
}

/* Whether walls leave a way from some start through all the required cells to a goal. */
static dungeon_status are_all_joined(dg_paths *paths, bool *are_joined) {
    const dg_board *board = paths->board;
    const uint32_t *required = DG_ITEMS(board->required, uint32_t);
    bool has_goal = false;
    *are_joined = !(board->marks[*required] & DG_IS_WALL);
    if (!*are_joined)
        return DUNGEON_OK;
    paths->shut = 0;
    DG_TRY(dg_end_paths_at(paths, *required, paths->floor));
    DG_TRY(dg_spread_losses(paths, true));
    paths->shut = DG_IS_GOAL;
    for (size_t i = 0; i < DG_ITEM_COUNT(board->required, uint32_t); i++)
        *are_joined &= (board->marks[required[i]] & DG_WAY) != 0;
    for (size_t i = 0; i < dg_goal_count(board); i++)
        has_goal |= (board->marks[dg_goal_cell(board, i)] & DG_WAY) != 0;
    *are_joined &= has_goal && paths->start;
    return DUNGEON_OK;
}

static bool is_mostly_monsters(const dg_board *board) {
    const dg_census *census = &board->census;
    return dg_has_gains(board) &&
           census->monsters / MONSTERS_PER_GAIN >= census->potions + census->springs;
}

/* Whether finding a first route is left to the search, which then spares an easy level a graph of
 * its own for that. */
static bool leaves_first_route(const dg_board *board) {
    return dg_is_puzzle(board->level) && !(board->level->kinds.flags & DUNGEON_DOOR) &&
           !board->census.springs && !is_mostly_monsters(board);
}

/* The bounds that take no search for the health. They stay infinite if walls or gates leave no way.
 */
static dungeon_status find_first_bounds(dungeon_solution *solution, dg_paths *paths,
                                        unsigned flags) {
    bool are_joined = true;
    if (paths->board->required.used)
        DG_TRY(are_all_joined(paths, &are_joined));
    DG_TRY(dg_find_paths_by_losses(paths, true));
    if (!paths->start || !are_joined)
        return DUNGEON_OK;
    solution->at_least = paths->floor;
    if (dg_is_puzzle(solution->level))
        return leaves_first_route(paths->board) ? DUNGEON_OK : dg_solve_puzzle(solution, flags);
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
        status = find_first_bounds(&harder, &paths, 0);
    if (status == DUNGEON_OK && dg_is_unproved(&harder) &&
        (harder.least_cap != DUNGEON_INFINITE || leaves_first_route(&board)))
        status = dg_narrow_bounds(&harder, &paths, effort, DUNGEON_WITH_ROUTE);
    if (status == DUNGEON_OK && harder.moves)
        status = dg_consider_route(best, harder.start, harder.moves);
    dg_clear_solution(&harder);
    dg_close_paths(&paths);
    dg_free_board(&board);
    return status;
}

dungeon_status dg_search_level(dungeon_solution *solution, dg_paths *paths, unsigned flags) {
    uint64_t effort = dg_effort_of(solution->level);
    DG_TRY(find_first_bounds(solution, paths, flags));
    if (solution->at_least != DUNGEON_INFINITE && leaves_first_route(paths->board))
        return dg_narrow_bounds(solution, paths, effort, flags);
    if (solution->least_cap == DUNGEON_INFINITE) /* no route is known under any cap */
        return DUNGEON_OK;
    if (dg_is_unproved(solution) && is_mostly_monsters(paths->board)) {
        DG_TRY(consider_repeating_losses(solution, effort / 4));
        effort -= effort / 4;
    }
    if (!dg_is_unproved(solution) && !(flags & DUNGEON_WITH_LEAST_CAP))
        return DUNGEON_OK;
    return dg_narrow_bounds(solution, paths, effort, flags);
}
