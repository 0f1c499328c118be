/* A result in words and in JSON, and with its route walked. */
#include <inttypes.h>
#include <stdlib.h>

#include "solve/solve.h"

const char *dg_obstacle_name(dungeon_obstacle obstacle) {
    static const char *const names[] = {"none", "start_is_wall", "goal_is_wall", "sealed",
                                        "cap_too_low"};
    return names[obstacle];
}

static dg_words wall_words(const dg_level *level, dg_end kind, const char *name) {
    const dungeon_place end = dg_end_at(level, kind, 0);
    if (dg_end_count(level, kind) > 1)
        return dg_words_of("every %s is a wall", name);
    return dg_words_of("the %s, %zu,%zu, is a wall", name, end.row, end.col);
}

static dg_words sealed_words(const dg_level *level) {
    const bool across = level->window.cols > 1, along = level->window.rows > 1;
    if (dg_roams(level))
        return dg_words_of("walls seal every way from the start to the goal, in any direction");
    return dg_words_of(
        "walls seal every way that moves only %s%s%s; --directions 4 lifts that rule",
        across ? dg_right(level)->word : "", across && along ? " or " : "",
        along ? dg_down(level)->word : "");
}

dg_words dg_obstacle_words(const dg_level *level, const dg_result *result) {
    if (result->obstacle == DUNGEON_START_IS_WALL)
        return wall_words(level, DG_START, "start");
    if (result->obstacle == DUNGEON_GOAL_IS_WALL)
        return wall_words(level, DG_GOAL, "goal");
    if (result->obstacle == DUNGEON_SEALED)
        return sealed_words(level);
    if (result->least_cap == DUNGEON_INFINITE)
        return dg_words_of("the cap of %" PRId64 " is too low; finding the least that would do "
                           "takes more --effort",
                           level->rules.cap);
    return dg_words_of("the cap of %" PRId64 " is too low; the least cap that would do is %" PRId64,
                       level->rules.cap, result->least_cap);
}

dg_words dg_health_words(const dg_result *result) {
    if (!result->is_unproved)
        return result->obstacle ? dg_words_of("impossible") : dg_value_words(result->health);
    return dg_words_of("%" PRId64 "..%s", result->at_least,
                       result->at_most == DUNGEON_INFINITE ? ""
                                                           : dg_value_words(result->at_most).text);
}

dg_words dg_heading(const dg_result *result) {
    if (result->obstacle)
        return dg_words_of("Impossible");
    if (!result->is_unproved)
        return dg_words_of("Least starting health: %" PRId64, result->health);
    if (result->at_most == DUNGEON_INFINITE)
        return dg_words_of("Not proved: at least %" PRId64, result->at_least);
    return dg_words_of("Not proved: %" PRId64 " to %" PRId64, result->at_least, result->at_most);
}

dg_words dg_bounds_words(const dg_level *level, const dg_result *result) {

    const dg_words known = result->at_most == DUNGEON_INFINITE
                               ? dg_words_of("no route was found")
                               : dg_words_of("%" PRId64 " is enough", result->at_most);
    return dg_words_of("it takes at least %" PRId64 ", and %s; an --effort above %" PRIu64
                       " may settle it",
                       result->at_least, known.text, dg_effort_of(level));
}

static void put_place(dg_json *json, const char *key, dungeon_place place) {
    fprintf(dg_json_value(json, key), "[%zu,%zu]", place.row, place.col);
}

void dg_put_outcome(dg_json *json, const dg_result *result, bool with_route) {
    dg_json_count(json, "rows", result->rows);
    dg_json_count(json, "cols", result->cols);
    dg_json_number(json, "health", result->health);
    if (with_route)
        dg_json_string(json, "route", result->obstacle ? NULL : result->moves);
    if (with_route && result->roams && result->moves) {
        put_place(json, "start", result->start);
        put_place(json, "goal", result->goal);
    }
    if (result->is_unproved) {
        dg_json_string(json, "reason", "not_proved");
        dg_json_number(json, "at_least", result->at_least);
        dg_json_number(json, "at_most", result->at_most);
    }
    if (result->obstacle)
        dg_json_string(json, "reason", dg_obstacle_name(result->obstacle));
    if (result->obstacle == DUNGEON_CAP_TOO_LOW)
        dg_json_number(json, "least_cap", result->least_cap);
}

/* Both of these leave the result with moves to be freed. */
static dungeon_status solve_and_walk(dungeon_solution *solution) {
    const dg_level *level = solution->level;
    const dungeon_grid *grid = &solution->level->whole;
    dg_result *result = solution;
    const size_t room = dg_distance(level) + 1;
    *result = (dg_result){grid->rows, grid->cols, .moves = malloc(room)};
    if (!result->moves)
        return DG_NO_MEMORY(level->error);
    const dungeon_status status = dungeon_route(grid, &level->rules, &result->health,
                                                result->moves, room, level->error);
    if (status == DUNGEON_IMPOSSIBLE)
        return dungeon_diagnose(grid, &level->rules, &result->obstacle, &result->least_cap,
                                level->error);
    DG_TRY(status);
    return dg_walk_route(level, result->moves, result->health, solution);
}

static dungeon_status roam_and_walk(dungeon_solution *solution) {
    dg_result *result = solution;
    DG_TRY(dg_roam(solution->level, true, result));
    return result->moves ? dg_walk_part(solution->level, result->start, result->moves,
                                        result->at_most, solution)
                         : DUNGEON_OK;
}

dungeon_status dg_find_solution(dungeon_solution *solution, const dungeon_grid *grid,
                                const dungeon_options *options, const dungeon_movement *movement,
                                dungeon_error *error) {
    *solution = (dungeon_solution){.walk.tightest = DUNGEON_NOWHERE};
    dg_level *level = solution->level;
    DG_TRY(dg_make_level(level, grid, NULL, error));
    solution->level->whole = level->window;
    DG_TRY(dg_problem_init_moving(level, grid, options, movement, error));
    const dungeon_status status =
        dg_roams(level) ? roam_and_walk(solution) : solve_and_walk(solution);
    free(solution->moves);
    solution->moves = solution->moves;
    return dg_failed(status) ? status : DUNGEON_OK;
}

dg_words dg_symbol_at(const dungeon_solution *solution, size_t row, size_t col) {
    dg_words symbol = {""};
    if (solution->symbols)
        dg_encode_char(solution->symbols[row * solution->level->whole.cols + col], symbol.text);
    if (strcmp(dg_quoted(dg_text_of(symbol.text)).text, symbol.text) != 0 ||
        (solution->symbols && !*symbol.text))
        return dg_words_of("?");
    return symbol;
}
