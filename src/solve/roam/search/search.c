/* Gives the search its first routes to beat. */
#include "solve/roam/findings.h"

enum { MONSTERS_PER_GAIN = 10 };

/* So that a search which runs out never does worse than the classic rule. */
static dungeon_status consider_classic_route(dg_findings *found, const dg_board *board) {
    const dg_level *level = board->level;
    const dungeon_place from = dg_end_at(level, DG_START, 0), to = dg_end_at(level, DG_GOAL, 0);
    dungeon_options options = level->options;
    if (dg_end_count(level, DG_GOAL) > 1)
        return DUNGEON_OK; /* it might cross another goal */
    options.from_row = from.row, options.from_col = from.col;
    options.to_row = to.row, options.to_col = to.col;
    options.threads = 1;
    options.cells_read = NULL;
    const size_t room = level->whole.rows + level->whole.cols;
    char *moves = malloc(room);
    const dungeon_status status =
        moves ? dungeon_route(&level->window, &options, &(int64_t){0}, moves, room, level->error)
              : DG_NO_MEMORY(level->error);
    if (status == DUNGEON_OK)
        return dg_consider_route(
            found, board, dg_index_of(board, from),
            &(dg_spool){.buffer = moves, .used = strlen(moves), .capacity = room});
    free(moves);
    return dg_failed(status) ? status : DUNGEON_OK;
}

/* The bounds that take no search. They stay infinite if the walls leave no way. */
static dungeon_status begin(dg_findings *found, dg_paths *paths) {
    DG_TRY(dg_find_paths_by_losses(paths, true));
    if (!paths->start)
        return DUNGEON_OK;
    found->at_least = paths->floor;
    DG_TRY(dg_consider_path(found, paths));
    return consider_classic_route(found, paths->board);
}

static dungeon_status narrow(dg_findings *found, dg_paths *paths, uint64_t effort) {
    return found->at_least < found->at_most ? dg_narrow_bounds(found, paths, effort) : DUNGEON_OK;
}

/* Where nearly every cell is a loss that is used up, he has countless ways across each room, and a
 * search finds little. A route that survives repeating losses survives here too, and is far easier
 * to find. */
static dungeon_status consider_repeating_losses(dg_findings *found, const dg_board *board,
                                                uint64_t effort) {
    dg_level level = *board->level;
    dg_findings there = {DUNGEON_INFINITE, DUNGEON_INFINITE};
    dg_board harder;
    dg_paths paths;
    level.rules.repeat = DUNGEON_REPEAT_LOSSES;
    level.work.cells_read = NULL;
    dungeon_status status = dg_make_board(&harder, &level);
    dg_open_paths(&paths, &harder);
    if (status == DUNGEON_OK)
        status = begin(&there, &paths);
    if (status == DUNGEON_OK)
        status = narrow(&there, &paths, effort);
    if (status == DUNGEON_OK && there.route.buffer)
        status = dg_consider_route(found, board, there.start, &there.route);
    dg_spool_free(&there.route);
    dg_close_paths(&paths);
    dg_free_board(&harder);
    return status;
}

dungeon_status dg_search_level(dg_findings *found, dg_paths *paths, bool *is_open) {
    const dg_census *census = &paths->board->census;
    uint64_t effort = dg_effort_of(paths->board->level);
    DG_TRY(begin(found, paths));
    *is_open = paths->start;
    if (found->at_least < found->at_most &&
        census->monsters / MONSTERS_PER_GAIN >= census->potions + census->springs) {
        DG_TRY(consider_repeating_losses(found, paths->board, effort / 4));
        effort -= effort / 4;
    }
    return narrow(found, paths, effort);
}
