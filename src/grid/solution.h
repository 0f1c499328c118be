/* Making a solution, and walking a route into one. */
#pragma once

#include "grid/step.h"

/* What more there is to a stop under free movement. A solution under the classic rule has none. */
typedef struct dungeon_visit {
    uint64_t moves;  /* that lead up to the stop, with those of rounds that are not listed */
    size_t letters;  /* of the route's text, likewise; in a loop, all of the loop's */
    uint64_t rounds; /* of the loop that it is part of, or 0 */
    /* What the rounds that are left out just before it add to his health, and up to how much. */
    int64_t skipped_gain, ceiling;
    bool uses_up, was_used; /* as in dg_step */
} dg_visit;

/* One that knows of no route. It borrows the level. dg_clear_solution frees what it comes to hold.
 */
dungeon_solution dg_blank_solution(const dg_level *level);
void dg_clear_solution(dungeon_solution *solution);

/* One on the heap, with its own copy of the level, for dungeon_solution_free. */
dungeon_status dg_new_solution(const dg_level *level, dungeon_solution **solution);

/* Returns the status. If that is a fault, it first frees the solution and makes it NULL. */
dungeon_status dg_hand_over(dungeon_solution **solution, dungeon_status status);

/* As dungeon_follow, into a blank solution, but a death is DUNGEON_OK. */
dungeon_status dg_follow(dungeon_solution *walk, const char *moves, int64_t health, unsigned flags);

/* The same from one of the starts, for moves that need not reach a goal. */
dungeon_status dg_follow_from(dungeon_solution *walk, dungeon_place start, const char *moves,
                              int64_t health);

/* What a whole route takes. Finding that out keeps none of its stops. */
typedef struct dg_route_cost {
    int64_t need;
    int64_t least_cap; /* with which he survives it if he starts full */
    dungeon_place goal;
} dg_route_cost;

dungeon_status dg_measure_route(const dg_level *level, dungeon_place start, const char *moves,
                                dg_route_cost *cost);

/* Gives a solution the stops of its own route, if it has one. */
dungeon_status dg_add_stops(dungeon_solution *solution);

/* The moves that the rules allow after a walk's last, as a bit for each of dg_moves. */
dungeon_status dg_find_ways_on(const dungeon_solution *walk, unsigned *ways);

/* His health before the move to stop i, and how many moves he has made by then. */
int64_t dg_health_before(const dungeon_solution *walk, size_t i);

static inline int64_t dg_step_to(const dungeon_solution *walk, size_t i) {
    return i ? walk->level->rules.step : 0;
}

/* The flags of the cell at stop i that acted there, as he had not entered it before. */
static inline uint32_t dg_first_entry_at(const dungeon_solution *walk, size_t i) {
    const dungeon_place place = {walk->stops[i].row, walk->stops[i].col};
    return walk->visits && walk->visits[i].uses_up
               ? dg_kind_at(walk->level, place).flags & DG_FIRST_ENTRY
               : 0;
}

static inline uint64_t dg_moves_to(const dungeon_solution *walk, size_t i) {
    return walk->visits ? walk->visits[i].moves : i;
}

/* The move that leads from stop i to the next. */
static inline const dg_move *dg_move_after(const dungeon_solution *walk, size_t i) {
    const dungeon_stop *from = &walk->stops[i];
    return dg_move_by((int)(from[1].row - from->row), (int)(from[1].col - from->col));
}

static inline dungeon_place dg_place_of_stop(const dungeon_stop *stop) {
    return (dungeon_place){stop->row, stop->col};
}
