/* The solver for free movement. A raster of plain numbers is solved on a compact board, if a
 * shortest path gives its answer. Every other level becomes a graph. */
#include "solve/roam/roam.h"

#include "solve/roam/puzzle/puzzle.h"
#include "solve/roam/raster/paths.h"

dungeon_status dg_consider_route(dungeon_solution *best, dungeon_place start, const char *moves) {
    dungeon_solution cost = dg_blank_solution(best->level);
    DG_TRY(dg_measure_route(&cost, start, moves));
    best->least_cap = DG_MIN(best->least_cap, cost.least_cap);
    if (cost.at_most > best->at_most || cost.at_most == DUNGEON_INFINITE ||
        (cost.at_most == best->at_most && best->moves && strlen(moves) >= strlen(best->moves)))
        return DUNGEON_OK;
    char *copy = strdup(moves);
    if (!copy)
        return DG_NO_MEMORY(best->level->error);
    free((void *)best->moves);
    best->moves = copy;
    best->at_most = cost.at_most;
    best->start = start;
    best->goal = cost.goal;
    return DUNGEON_OK;
}

/* ---- On a board ---- */

/* Finds the least cap by binary search, where everything repeats. The search starts from a cap that
 * pays for every loss on a path, which is always enough. */
static dungeon_status find_least_cap(dg_paths *paths, int64_t too_low, int64_t *least) {
    DG_TRY(dg_find_paths_by_losses(paths, false));
    *least = paths->need;
    while (*least != DUNGEON_INFINITE && *least - too_low > 1) {
        paths->board.cap = too_low + (*least - too_low) / 2;
        DG_TRY(dg_find_paths_with_gains(paths, paths->board.cap));
        if (paths->start)
            *least = paths->board.cap;
        else
            too_low = paths->board.cap;
    }
    return DUNGEON_OK;
}

static dungeon_status find_health(dungeon_solution *solution, dg_paths *paths, bool wants_route) {
    DG_OWNED(dg_spool_free) dg_spool moves = {0};
    const bool has_gains = paths->board.gains;
    if (has_gains && paths->board.cap == DUNGEON_INFINITE)
        DG_TRY(dg_try_near_starts(paths, &moves));
    if (!moves.used) {
        DG_TRY(has_gains ? dg_find_paths_with_gains(paths, paths->board.floor)
                         : dg_find_paths_by_losses(paths, false));
        if (!paths->start || paths->need > paths->board.cap)
            return DUNGEON_OK;
        DG_TRY(wants_route ? dg_trace_path(paths, &moves) : DUNGEON_OK);
    }
    solution->at_least = solution->at_most = paths->need;
    DG_TRY(dg_spool_append(&moves, "", 1, solution->level->error));
    return wants_route
               ? dg_consider_route(solution, dg_place_of(&paths->board, paths->start), moves.buffer)
               : DUNGEON_OK;
}

/* It does nothing if the level turns out to take a search. */
static dungeon_status try_board(dungeon_solution *solution, unsigned flags, bool *is_solved) {
    DG_OWNED(dg_close_paths) dg_paths paths = {0};
    DG_TRY(dg_make_board(&paths.board, solution->level));
    *is_solved = !dg_outgrows_board(&paths.board);
    if (!*is_solved)
        return DUNGEON_OK;
    DG_TRY(find_health(solution, &paths, flags & DUNGEON_WITH_ROUTE));
    const bool is_impossible = solution->at_least == DUNGEON_INFINITE;
    solution->least_cap = DUNGEON_INFINITE;
    if (!dg_wants_least_cap(flags, is_impossible) ||
        (is_impossible && paths.board.cap == DUNGEON_INFINITE))
        return DUNGEON_OK;
    solution->least_cap = paths.need;
    if (paths.board.gains)
        DG_TRY(find_least_cap(&paths, is_impossible ? paths.board.cap : solution->at_least - 1,
                              &solution->least_cap));
    if (is_impossible && solution->least_cap != DUNGEON_INFINITE)
        solution->obstacle = DUNGEON_CAP_TOO_LOW;
    return DUNGEON_OK;
}

/* ---- Why there is no way ---- */

/* Sets the barrier to the first required cell that no start leads to. */
static dungeon_status find_cut_off(dungeon_solution *solution, const dg_graph *cells) {
    const dg_level *level = solution->level;
    const size_t size = level->grid.rows * level->grid.cols;
    DG_FREED bool *is_node = NULL;
    DG_TRY(DG_NEW(is_node, size, level->error));
    for (uint32_t i = 0; i < cells->count; i++)
        is_node[cells->nodes[i].source] = true;
    solution->barrier = (dungeon_place){DUNGEON_NOWHERE, DUNGEON_NOWHERE};
    for (size_t cell = size; cell-- > 0;)
        if (!is_node[cell] && dg_kind_of(level, cell).flags & DUNGEON_REQUIRED)
            solution->barrier = dg_cell_place(level, cell);
    return DUNGEON_OK;
}

/* A level is locked only if some gate stops him. One-way moves may have spoilt it instead. */
static dungeon_status find_obstacle(dungeon_solution *solution, const dg_graph *cells) {
    dg_reach reach = {0};
    const dungeon_status status =
        solution->obstacle == DUNGEON_LOCKED ? dg_find_reach(solution, &reach) : DUNGEON_OK;
    free(reach.cells);
    DG_TRY(status);
    solution->barrier = reach.barrier;
    solution->obstacle = reach.has_barrier ? DUNGEON_LOCKED : dg_obstacle_of_walls(solution->level);
    return !reach.has_barrier && cells->required ? find_cut_off(solution, cells) : DUNGEON_OK;
}

/* ---- All that is asked for ---- */

static dungeon_status examine_puzzle(dungeon_solution *solution, dg_search *search, unsigned flags,
                                     bool has_way) {
    const dg_level *level = solution->level;
    const bool is_brief = flags & DG_BRIEF_SOFT_LOCK && !level->work.effort;
    DG_OWNED(dg_close_puzzle) dg_puzzle puzzle = {0};
    if (flags & DUNGEON_WITH_UNREACHABLE)
        DG_TRY(dg_find_unreachable(solution, search, &puzzle, has_way));
    if (!(flags & DUNGEON_WITH_SOFT_LOCK) || !has_way)
        return DUNGEON_OK;
    if (dg_has_choices(level))
        return dg_find_soft_lock(solution, &puzzle,
                                 is_brief ? DG_BRIEF_EFFORT : dg_effort_of(level));
    solution->has_soft_lock = DUNGEON_NO;
    return DUNGEON_OK;
}

static dungeon_status solve(dungeon_solution *solution, unsigned flags) {
    DG_OWNED(dg_close_search) dg_search search = {0};
    const dg_level *level = solution->level;
    bool is_solved = false;
    dg_count_read(level, (uint64_t)level->grid.rows * level->grid.cols);
    if (dg_is_raster(level))
        DG_TRY(try_board(solution, flags, &is_solved));
    bool has_way = solution->at_most != DUNGEON_INFINITE || solution->obstacle;
    DG_TRY(is_solved ? DUNGEON_OK : dg_open_search(&search, level, DG_WITH_HEALTH));
    if (!is_solved && !dg_is_sealed(&search))
        DG_TRY(dg_search_level(solution, &search, flags, &has_way));
    if (flags & DUNGEON_WITH_REASON && !has_way && solution->at_least == DUNGEON_INFINITE)
        DG_TRY(find_obstacle(solution, &search.cells));
    const dungeon_status status = examine_puzzle(solution, &search, flags, has_way);
    const bool lacks_room = status == DUNGEON_NO_MEMORY || status == DUNGEON_TOO_LARGE;
    return lacks_room && flags & DG_VERDICT_FIRST ? DUNGEON_OK : status;
}

const dg_solver dg_roaming_solver = {.solve = solve,
                                     .fill_table = dg_fill_roaming_table,
                                     .stream_table = dg_stream_roaming_table,
                                     .find_reach = dg_find_reach};
