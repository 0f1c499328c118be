/* Making a solution, and walking a route into one. */
#pragma once

#include "grid/step.h"

/* A solution with no route, which borrows the level. dg_clear_solution frees what it later holds.
 */
dungeon_solution dg_blank_solution(const dg_level *level);
void dg_clear_solution(dungeon_solution *solution);

/* One on the heap, with its own copy of the level, for dungeon_solution_free. */
dungeon_status dg_new_solution(const dg_level *level, dungeon_solution **solution);

/* Returns the status. If that is a fault, it first frees the solution and makes it NULL. */
dungeon_status dg_hand_over(dungeon_solution **solution, dungeon_status status);

/* As dungeon_follow, into a solution that has no stops yet, and from one of the starts. The moves
 * need not reach a goal, and a death is DUNGEON_OK. */
dungeon_status dg_follow_from(dungeon_solution *walk, dungeon_place start, const char *moves,
                              int64_t health);

/* Walks a whole route, but keeps no stops. It sets only the `goal`, the need as `at_most`, and the
 * `least_cap` with which he survives that route if he starts full. */
dungeon_status dg_measure_route(dungeon_solution *walk, dungeon_place start, const char *moves);

/* Gives a solution the stops of its own route, if it has one. */
dungeon_status dg_add_stops(dungeon_solution *solution);

/* The knight at a walk's last stop, with the keys that he holds and the cells that he has used up.
 * If it has no stops, he is nowhere yet. dg_close_knight must follow. */
dungeon_status dg_knight_after(const dungeon_solution *walk, dg_knight *knight);

static inline dungeon_place dg_place_of_stop(const dungeon_stop *stop) {
    return (dungeon_place){stop->row, stop->col};
}

/* The move that led to a stop other than the first. */
static inline const dg_move *dg_move_to(const dungeon_stop *stop) {
    return &dg_moves[stop->direction];
}

/* The cell that the move to stop i stepped onto. Unless that sent him elsewhere, it is the stop's.
 */
static inline dungeon_place dg_cell_entered(const dungeon_solution *walk, size_t i) {
    return dg_beside(dg_place_of_stop(&walk->stops[i - 1]), dg_move_to(&walk->stops[i]));
}

static inline bool dg_jumps_to(const dungeon_solution *walk, size_t i) {
    return i && !dg_is_same_place(dg_cell_entered(walk, i), dg_place_of_stop(&walk->stops[i]));
}

/* What the move to stop i cost. */
static inline int64_t dg_step_to(const dungeon_solution *walk, size_t i) {
    return i ? walk->level->rules.step : 0;
}

/* The flags of the cell at stop i that acted there, as he had not entered it before. */
static inline uint32_t dg_first_entry_at(const dungeon_solution *walk, size_t i) {
    const dungeon_kind kind = dg_kind_at(walk->level, dg_place_of_stop(&walk->stops[i]));
    return walk->stops[i].uses_up ? kind.flags & DG_FIRST_ENTRY : 0;
}

/* How many stops he gets to: all, or up to his death. */
static inline size_t dg_stops_reached(const dungeon_solution *walk) {
    return walk->death == DUNGEON_NOWHERE ? walk->stop_count : walk->death + 1;
}
