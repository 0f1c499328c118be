/* What was found, and where he fails if he does, in words. */
#include <stdlib.h>

#include "explain/prose.h"

const char *dg_reason_name(const dungeon_solution *solution) {
    static const char *const names[] = {NULL,     "start_is_wall", "goal_is_wall",
                                        "sealed", "cap_too_low",   "locked"};
    return dg_is_unproved(solution) ? "not_proved" : names[solution->obstacle];
}

static dg_words wall_words(const dg_level *level, dg_end end) {
    const dungeon_place place = dg_end_at(level, end, 0);
    if (dg_end_count(level, end) > 1)
        return dg_words_of("every %s is a wall", dg_end_name(end));
    return dg_words_of("the %s, %zu,%zu, is a wall", dg_end_name(end), place.row, place.col);
}

static dg_words sealed_words(const dungeon_solution *solution) {
    const dg_level *level = solution->level;
    const bool across = level->window.cols > 1, along = level->window.rows > 1;
    dg_words way = {"from the start to the goal, in any direction"};
    if (level->kinds.required && solution->barrier.row != DUNGEON_NOWHERE)
        way = dg_words_of("to the required cell at %zu,%zu", solution->barrier.row,
                          solution->barrier.col);
    else if (level->kinds.required)
        way = dg_words_of("from the start through the required cells%s",
                          dg_end_count(level, DG_GOAL) ? " to the goal" : "");
    else if (!dg_roams(level))
        way = dg_words_of("that moves only %s%s%s; %s lifts that rule",
                          across ? dg_right(level)->word : "", across && along ? " or " : "",
                          along ? dg_down(level)->word : "",
                          dg_remedy(level->spell, "directions", "4").text);
    return dg_words_of("walls%s%s seal every way %s",
                       level->kinds.flags & DG_ONE_WAY ? " and one-way cells" : "",
                       level->kinds.flags & DUNGEON_PORTAL ? " and portals" : "", way.text);
}

static dg_words cap_words(const dungeon_solution *solution) {
    const dg_level *level = solution->level;
    if (solution->least_cap == DUNGEON_INFINITE)
        return dg_words_of("the cap of %" PRId64
                           " is too low; finding the least that would do takes more %s",
                           level->rules.cap, dg_remedy(level->spell, "effort", NULL).text);
    return dg_words_of("the cap of %" PRId64 " is too low; the least cap that would do is %" PRId64,
                       level->rules.cap, solution->least_cap);
}

static dg_words barrier_words(const dg_level *level, dungeon_place barrier) {
    return dg_gate_words(level, barrier, !(dg_kind_at(level, barrier).flags & DUNGEON_DOOR));
}

static dg_words upper_bound_words(const dungeon_solution *solution) {
    return solution->at_most == DUNGEON_INFINITE
               ? dg_words_of("no route was found")
               : dg_words_of("%" PRId64 " is enough", solution->at_most);
}

dg_words dg_reason_words(const dungeon_solution *solution) {
    switch (solution->obstacle) {
    case DUNGEON_START_IS_WALL:
        return wall_words(solution->level, DG_START);
    case DUNGEON_GOAL_IS_WALL:
        return wall_words(solution->level, DG_GOAL);
    case DUNGEON_SEALED:
        return sealed_words(solution);
    case DUNGEON_CAP_TOO_LOW:
        return cap_words(solution);
    case DUNGEON_LOCKED:
        return dg_words_of("no use of the keys gets him through; he is stopped by %s",
                           barrier_words(solution->level, solution->barrier).text);
    default:
        return dg_words_of(
            "it takes at least %" PRId64 ", and %s; an %s above %" PRIu64 " may settle it",
            solution->at_least, upper_bound_words(solution).text,
            dg_remedy(solution->level->spell, "effort", NULL).text, dg_effort_of(solution->level));
    }
}

dg_sentences dg_verdict_words(const dungeon_solution *solution, bool is_for_screen) {
    const int64_t health = solution->at_most;
    dg_sentences verdict = {0};
    if (dg_is_unproved(solution) && is_for_screen)
        dg_append(&verdict, "It takes at least %" PRId64 ", and %s. A longer search may settle it.",
                  solution->at_least, upper_bound_words(solution).text);
    else if (dg_is_unproved(solution))
        dg_append(&verdict, "The least starting health is not proved: %s.",
                  dg_reason_words(solution).text);
    else if (health == DUNGEON_INFINITE)
        dg_append(&verdict, "It is impossible: %s.", dg_reason_words(solution).text);
    else
        dg_append(&verdict, "The least starting health is %" PRId64 "%s.", health,
                  health == solution->level->rules.floor ? ", as no one can start below the floor"
                                                         : "");
    return verdict;
}

dungeon_status dg_walk_again(const dungeon_solution *solution, dungeon_place start,
                             const char *moves, int64_t health, dungeon_solution **walk) {
    *walk = NULL;
    DG_TRY(dg_new_solution(solution->level, walk));
    return dg_hand_over(walk, dg_follow_from(*walk, start, moves, health));
}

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
    DG_OWNED(dg_clear_solution) dungeon_solution found = dg_blank_solution(&roomier);
    DG_TRY(dg_solver_for(&roomier)->solve(&found, DUNGEON_WITH_ROUTE));
    return found.moves ? dg_walk_again(solution, found.start, found.moves, health, attempt)
                       : DUNGEON_OK;
}

dg_sentences dg_shortfall_words(const char *whose, const dungeon_solution *walk) {
    const dungeon_stop *stop = &walk->stops[walk->death];
    dg_sentences told = {0};
    dg_append(&told, "%s with %" PRId64 " health dies at %zu,%zu, where he is %" PRId64 " short.",
              whose, walk->start_health, stop->row, stop->col,
              walk->level->rules.floor - stop->health);
    return told;
}

dungeon_status dg_find_dead_end(const dungeon_solution *walk, dg_reach *reach) {
    const bool is_midway = walk->stop_count && !walk->has_arrived && walk->death == DUNGEON_NOWHERE;
    *reach = (dg_reach){0};
    if (!is_midway && dg_has_way(walk))
        return DUNGEON_OK;
    const dungeon_status status = dg_solver_for(walk->level)->find_reach(walk, reach);
    if (status != DUNGEON_OK || (is_midway && reach->has_finished)) {
        free(reach->cells);
        *reach = (dg_reach){0};
    }
    return status;
}

dg_sentences dg_stuck_words(const dungeon_solution *solution, const dg_reach *reach) {
    dg_sentences told = {0};
    dg_append(&told, "%s",
              dg_has_way(solution) ? "He is stuck: whatever his health, he can no longer finish."
                                   : "He cannot finish, from here or from the start.");
    if (dg_has_way(solution) && solution->level->kinds.of_cell)
        dg_append(&told, " This is a soft lock.");
    if (reach->has_barrier)
        dg_append(&told, " He is stopped by %s.",
                  barrier_words(solution->level, reach->barrier).text);
    return told;
}

dg_words dg_bounds_text(int64_t at_least, int64_t at_most) {
    if (at_least == at_most)
        return at_most == DUNGEON_INFINITE ? dg_words_of("impossible") : dg_value_words(at_most);
    return dg_words_of("%" PRId64 "..%s", at_least,
                       at_most == DUNGEON_INFINITE ? "" : dg_value_words(at_most).text);
}

dg_words dg_heading(const dungeon_solution *solution) {
    if (solution->obstacle)
        return dg_words_of("Impossible");
    if (!dg_is_unproved(solution))
        return dg_words_of("Least starting health: %" PRId64, solution->at_most);
    if (solution->at_most == DUNGEON_INFINITE)
        return dg_words_of("Not proved: at least %" PRId64, solution->at_least);
    return dg_words_of("Not proved: %" PRId64 " to %" PRId64, solution->at_least,
                       solution->at_most);
}

bool dg_has_choice_of_start(const dungeon_solution *solution) {
    return dg_end_count(solution->level, DG_START) > 1;
}
