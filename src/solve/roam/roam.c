/* Picks the way to solve a level by what is in it, and words the outcome. */
#include "solve/roam/findings.h"

enum { MONSTERS_PER_POTION = 10 };

static bool has_gains(const dg_level *level) {
    return level->census.potions || level->census.springs;
}

static bool takes_search(const dg_level *level) {
    return has_gains(level) && (level->census.potions || level->census.monsters);
}

dungeon_status dg_consider_route(dg_findings *found, const dg_level *level, uint32_t start,
                                 dg_spool *route) {
    dg_walk walk = {0};
    dungeon_status status = dg_spool_append(route, "", 1, level->problem->error);
    if (status == DUNGEON_OK)
        status = dg_walk_part(level->problem, dg_place_of(level, start), route->buffer,
                              DUNGEON_INFINITE, &walk);
    if (status == DUNGEON_OK && walk.stops[0].need < found->at_most) {
        const dungeon_stop *last = &walk.stops[walk.count - 1];
        const dg_spool worse = found->route;
        found->route = *route, *route = worse;
        found->at_most = walk.stops[0].need;
        found->start = start;
        found->goal = dg_index_of(level, (dungeon_place){last->row, last->col});
    }
    dg_free_walk(&walk);
    dg_spool_free(route);
    return status;
}

static dungeon_status consider_path(dg_findings *found, dg_paths *paths) {
    dg_spool route = {0};
    dungeon_status status = dg_trace_path(paths, &route);
    if (status == DUNGEON_OK)
        status = dg_consider_route(found, paths->level, paths->start, &route);
    dg_spool_free(&route);
    return status;
}

/* The same for a string on the heap. */
static dungeon_status consider_moves(dg_findings *found, const dg_level *level, dungeon_place start,
                                     char *moves) {
    dg_spool route = {.used = strlen(moves), .capacity = strlen(moves) + 1};
    route.buffer = moves;
    return dg_consider_route(found, level, dg_index_of(level, start), &route);
}

/* So that a search which runs out never does worse than the classic rule. */
static dungeon_status consider_classic_route(dg_findings *found, const dg_level *level) {
    const dg_problem *problem = level->problem;
    const dungeon_place from = dg_end_at(problem, DG_START, 0), to = dg_end_at(problem, DG_GOAL, 0);
    dungeon_options options = problem->options;
    if (dg_end_count(problem, DG_GOAL) > 1)
        return DUNGEON_OK; /* it might cross another goal */
    options.from_row = from.row, options.from_col = from.col;
    options.to_row = to.row, options.to_col = to.col;
    options.threads = 1;
    options.cells_read = NULL;
    const size_t room = problem->whole_rows + problem->whole_cols;
    char *moves = malloc(room);
    const dungeon_status status =
        moves ? dungeon_route(&problem->grid, &options, &(int64_t){0}, moves, room, problem->error)
              : DG_NO_MEMORY(problem->error);
    if (status == DUNGEON_OK)
        return consider_moves(found, level, from, moves);
    free(moves);
    return dg_failed(status) ? status : DUNGEON_OK;
}

/* Where nearly every cell is a loss that is used up, he has countless ways across each room, and a
 * search finds little. A route that survives repeating losses survives here too, and is far easier
 * to find. It gets a quarter of the effort. */
static dungeon_status consider_repeating_losses(dg_findings *found, const dg_level *level,
                                                uint64_t *effort) {
    dg_problem harder = *level->problem;
    dg_result result;
    if (harder.movement.repeat != DUNGEON_REPEAT_NONE || *effort < 4 ||
        level->census.monsters / MONSTERS_PER_POTION <
            level->census.potions + level->census.springs)
        return DUNGEON_OK;
    harder.movement.repeat = DUNGEON_REPEAT_LOSSES;
    harder.movement.effort = *effort / 4;
    harder.options.cells_read = NULL;
    *effort -= *effort / 4;
    DG_TRY(dg_roam(&harder, true, &result));
    return result.moves ? consider_moves(found, level, result.start, result.moves) : DUNGEON_OK;
}

static dungeon_status spread_losses(dg_paths *paths, bool everywhere) {
    dg_clear_paths(paths);
    if (everywhere)
        DG_TRY(dg_keep_needs(paths));
    DG_TRY(dg_end_paths_at_goals(paths));
    return dg_spread_losses(paths, everywhere);
}

static dungeon_status spread_gains(dg_paths *paths, int64_t enough) {
    dg_clear_paths(paths);
    DG_TRY(dg_keep_needs(paths));
    DG_TRY(dg_end_paths_at_goals(paths));
    return dg_spread_gains(paths, enough);
}

/* For a level where everything repeats and that has no way under its cap. A higher cap never hurts,
 * and one that pays for every loss on a path is enough. */
static dungeon_status find_least_cap(dg_paths *paths, int64_t *least) {
    DG_TRY(spread_losses(paths, false));
    *least = paths->need;
    for (int64_t too_low = paths->cap; *least != DUNGEON_INFINITE && *least - too_low > 1;) {
        paths->cap = too_low + (*least - too_low) / 2;
        DG_TRY(spread_gains(paths, paths->cap));
        *(paths->start ? least : &too_low) = paths->cap;
    }
    return DUNGEON_OK;
}

static dungeon_status search(dg_findings *found, dg_paths *paths, bool *is_open) {
    const dg_level *level = paths->level;
    uint64_t effort = dg_effort_of(level->problem);
    DG_TRY(spread_losses(paths, true));
    *is_open = paths->start;
    if (!*is_open)
        return DUNGEON_OK;
    found->at_least = paths->floor;
    DG_TRY(consider_path(found, paths));
    DG_TRY(consider_classic_route(found, level));
    if (found->at_most > paths->floor)
        DG_TRY(consider_repeating_losses(found, level, &effort));
    return found->at_most > paths->floor ? dg_search_level(found, paths, effort) : DUNGEON_OK;
}

/* The route that this finds proves the bound that it finds. */
static dungeon_status try_near_starts(dg_findings *found, dg_paths *paths) {
    dg_spool route = {0};
    dungeon_status status = dg_try_near_starts(paths, &route);
    found->at_least = paths->need;
    if (status == DUNGEON_OK && paths->start)
        status = dg_consider_route(found, paths->level, paths->start, &route);
    dg_spool_free(&route);
    return status;
}

/* If no health gets through, *is_open says whether walls leave a way, so that the cap is why. */
static dungeon_status find(dg_findings *found, dg_paths *paths, bool wants_route, bool *is_open) {
    const dg_level *level = paths->level;
    if (takes_search(level))
        return search(found, paths, is_open);
    if (has_gains(level) && paths->cap == DUNGEON_INFINITE) {
        DG_TRY(try_near_starts(found, paths));
        if (paths->start)
            return DUNGEON_OK;
    }
    DG_TRY(has_gains(level) ? spread_gains(paths, paths->floor) : spread_losses(paths, false));
    if (paths->start && paths->need <= paths->cap) {
        if (wants_route)
            DG_TRY(consider_path(found, paths));
        found->at_least = found->at_most = paths->need;
    } else if (!has_gains(level)) {
        found->least_cap = paths->need;
    } else if (paths->cap != DUNGEON_INFINITE) {
        DG_TRY(find_least_cap(paths, &found->least_cap));
    }
    *is_open = found->least_cap != DUNGEON_INFINITE;
    return DUNGEON_OK;
}

static bool are_all_walls(const dg_level *level, dg_end kind) {
    for (size_t i = 0; i < dg_end_count(level->problem, kind); i++)
        if (!(level->marks[dg_end_cell(level, kind, i)] & DG_IS_WALL))
            return false;
    return true;
}

static dungeon_status solve_level(dg_level *level, bool wants_route, dg_result *result) {
    dg_findings found = {DUNGEON_INFINITE, DUNGEON_INFINITE, .least_cap = DUNGEON_INFINITE};
    dg_paths paths;
    bool is_open = false;
    dg_open_paths(&paths, level);
    const dungeon_status status = find(&found, &paths, wants_route, &is_open);
    dg_close_paths(&paths);
    result->is_unproved = found.at_least != found.at_most;
    result->health = result->is_unproved ? DUNGEON_INFINITE : found.at_most;
    result->at_least = found.at_least, result->at_most = found.at_most;
    result->least_cap = found.least_cap;
    if (found.at_least == DUNGEON_INFINITE)
        result->obstacle = is_open                          ? DUNGEON_CAP_TOO_LOW
                           : are_all_walls(level, DG_START) ? DUNGEON_START_IS_WALL
                           : are_all_walls(level, DG_GOAL)  ? DUNGEON_GOAL_IS_WALL
                                                            : DUNGEON_SEALED;
    if (status == DUNGEON_OK && wants_route && found.route.buffer) {
        result->moves = found.route.buffer;
        result->start = dg_place_of(level, found.start);
        result->goal = dg_place_of(level, found.goal);
    } else {
        dg_spool_free(&found.route);
    }
    return status;
}

dungeon_status dg_roam(const dg_problem *problem, bool wants_route, dg_result *result) {
    dg_level level;
    *result = (dg_result){problem->whole_rows, problem->whole_cols, .roams = true};
    dungeon_status status = dg_make_level(&level, problem);
    if (status == DUNGEON_OK)
        status = solve_level(&level, wants_route, result);
    dg_free_level(&level);
    return status;
}

static dungeon_status stream_needs(dg_paths *paths, int64_t *row_of_needs, dg_row_taker *take,
                                   void *context) {
    const dg_level *level = paths->level;
    const dg_problem *problem = level->problem;
    if (takes_search(level))
        return DG_FAIL(problem->error, DUNGEON_BAD_ARGUMENT,
                       "there is no table of needs when cells are used up, since a cell's need "
                       "then depends on the way there; with --repeat all there is one");
    DG_TRY(has_gains(level) ? spread_gains(paths, INT64_MIN) : spread_losses(paths, true));
    for (size_t row = 0; row < problem->whole_rows; row++) {
        for (size_t col = 0; col < problem->whole_cols; col++) {
            const uint32_t cell = dg_index_of(level, (dungeon_place){row, col});
            const bool has_way = (level->marks[cell] & DG_WAY) && paths->needs[cell] <= paths->cap;
            row_of_needs[col] = has_way ? paths->needs[cell] : DUNGEON_INFINITE;
        }
        DG_TRY(take(context, row, row_of_needs));
    }
    return DUNGEON_OK;
}

dungeon_status dg_stream_roaming_table(const dg_problem *problem, dg_row_taker *take, void *context,
                                       int64_t *health) {
    dg_level level;
    dg_paths paths;
    dungeon_status status = dg_make_level(&level, problem);
    int64_t *needs = dg_allocate(problem->whole_cols, sizeof *needs);
    dg_open_paths(&paths, &level);
    if (status == DUNGEON_OK)
        status = needs ? stream_needs(&paths, needs, take, context) : DG_NO_MEMORY(problem->error);
    *health = paths.need <= paths.cap ? paths.need : DUNGEON_INFINITE;
    dg_close_paths(&paths);
    dg_free_level(&level);
    free(needs);
    return status;
}
