/* A level with health set aside: can its keys get him through, and can he waste them? */
#include "solve/roam/puzzle/puzzle.h"

static dungeon_status search_puzzle(dungeon_solution *solution, dg_search *search, dg_paths *paths,
                                    unsigned flags) {
    dg_outcome outcome;
    DG_TRY(dg_probe(search, paths->floor, DUNGEON_INFINITE, search->most_work, &outcome));
    if (outcome == DG_REFUTED) {
        solution->at_least = DUNGEON_INFINITE;
        solution->obstacle = DUNGEON_LOCKED;
    }
    if (outcome != DG_FOUND)
        return DUNGEON_OK;
    DG_TRY(dg_consider_plan(solution, search, paths));
    if (flags & DUNGEON_WITH_SOFT_LOCK && solution->level->kinds.flags & DUNGEON_DOOR)
        DG_TRY(dg_find_soft_lock(solution));
    return DUNGEON_OK;
}

dungeon_status dg_open_puzzle(dg_puzzle *puzzle, const dg_level *level, bool keeps_dead_ends) {
    *puzzle = (dg_puzzle){0};
    const dungeon_status status = dg_make_puzzle_board(&puzzle->board, level);
    puzzle->board.keeps_dead_ends = keeps_dead_ends;
    dg_open_paths(&puzzle->paths, &puzzle->board);
    DG_TRY(status);
    DG_TRY(dg_find_paths_by_losses(&puzzle->paths, true));
    /* Finding a first route takes some states whatever the effort. */
    const uint64_t least_effort = 64 + 16 * (uint64_t)level->kinds.required;
    return dg_open_search(&puzzle->search, &puzzle->paths,
                          DG_MAX(dg_effort_of(level), least_effort));
}

void dg_close_puzzle(dg_puzzle *puzzle) {
    dg_close_search(&puzzle->search);
    dg_close_paths(&puzzle->paths);
    dg_free_board(&puzzle->board);
}

dungeon_status dg_solve_puzzle(dungeon_solution *solution, unsigned flags) {
    dg_puzzle puzzle;
    dungeon_status status = dg_open_puzzle(&puzzle, solution->level, false);
    if (status == DUNGEON_OK)
        status = search_puzzle(solution, &puzzle.search, &puzzle.paths, flags);
    dg_close_puzzle(&puzzle);
    return status;
}
