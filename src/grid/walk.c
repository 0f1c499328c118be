/* The health along a route, and what the route needs. */
#include <inttypes.h>
#include <stdlib.h>

#include "grid/stops.h"

#define BAD(...) DG_FAIL(problem->error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

/* A health after the rounds of a loop that are left out before stop i. */
static int64_t after_skipping(const dg_walk *walk, size_t i, int64_t health) {
    if (!walk->visits || !walk->visits[i].skipped_gain)
        return health;
    return DG_MIN(health + walk->visits[i].skipped_gain, walk->visits[i].ceiling);
}

int64_t dg_health_before(const dg_walk *walk, size_t i) {
    return i ? after_skipping(walk, i, walk->stops[i - 1].health) : walk->start;
}

/* Sets each stop's health, and returns the first at which it is below the floor. */
static size_t spend(const dungeon_options *rules, dg_walk *walk, int64_t health) {
    size_t death = DUNGEON_NOWHERE;
    for (size_t i = 0; i < walk->count; i++) {
        if (__builtin_add_overflow(after_skipping(walk, i, health), walk->stops[i].cell, &health))
            health = rules->cap;
        health = walk->stops[i].health = DG_MIN(health, rules->cap);
        if (health < rules->floor && death == DUNGEON_NOWHERE)
            death = i;
    }
    return death;
}

dungeon_status dg_walk_part(const dg_problem *problem, dungeon_place from, const char *moves,
                            int64_t start, dg_walk *walk) {
    const dungeon_options *rules = &problem->options;
    *walk = (dg_walk){0};
    DG_TRY(dg_find_stops(problem, from, moves, walk));
    int64_t need = rules->floor;
    for (size_t i = walk->count; i-- > 0;) {
        need = walk->stops[i].need =
            dg_need(walk->stops[i].cell, need, need, rules->floor, rules->cap);
        if (walk->visits && need != DUNGEON_INFINITE)
            need = DG_MAX(need - walk->visits[i].skipped_gain, rules->floor);
    }
    walk->start = start != DUNGEON_INFINITE ? start : DG_MIN(need, rules->cap);
    walk->tightest =
        walk->start == need && need > rules->floor ? spend(rules, walk, need - 1) : DUNGEON_NOWHERE;
    walk->death = spend(rules, walk, walk->start);
    return DUNGEON_OK;
}

static dungeon_status walk_to_goal(const dg_problem *problem, dungeon_place from, const char *moves,
                                   int64_t start, dg_walk *walk) {
    DG_TRY(dg_walk_part(problem, from, moves, start, walk));
    if (walk->arrived)
        return DUNGEON_OK;
    const dungeon_stop *last = &walk->stops[walk->count - 1];
    const dungeon_place goal = dg_end_at(problem, DG_GOAL, 0);
    const dg_words so_far = dg_words_of("the route stops short after move %" PRIu64 ", at %zu,%zu",
                                        dg_moves_to(walk, walk->count - 1), last->row, last->col);
    if (dg_roams(problem))
        return BAD("%s; %s goal is at %zu,%zu", so_far.text,
                   dg_end_count(problem, DG_GOAL) > 1 ? "one" : "the", goal.row, goal.col);
    return BAD("%s; the goal, %zu,%zu, is %zu more away", so_far.text, goal.row, goal.col,
               dg_distance(problem) - (walk->count - 1));
}

dungeon_status dg_walk_route(const dg_problem *problem, const char *moves, int64_t start,
                             dg_walk *walk) {
    dg_problem quiet = *problem;
    size_t best = 0, longest = 0; /* if the moves fit no start, the fault is told of the nearest */
    int64_t least = DUNGEON_INFINITE;
    quiet.error = NULL;
    for (size_t i = 0, count = dg_end_count(problem, DG_START); count > 1 && i < count; i++) {
        const dungeon_status status =
            walk_to_goal(&quiet, dg_end_at(problem, DG_START, i), moves, start, walk);
        const size_t length = status == DUNGEON_OK ? SIZE_MAX : walk->count;
        const int64_t need = status == DUNGEON_OK ? walk->stops[0].need : DUNGEON_INFINITE;
        if (length > longest || need < least)
            best = i, longest = length, least = need;
        dg_free_walk(walk);
        if (status == DUNGEON_NO_MEMORY)
            return DG_NO_MEMORY(problem->error);
    }
    return walk_to_goal(problem, dg_end_at(problem, DG_START, best), moves, start, walk);
}

void dg_free_walk(dg_walk *walk) {
    free(walk->route.moves);
    free(walk->stops);
    free(walk->visits);
    *walk = (dg_walk){0};
}

dungeon_status dungeon_walk(const dungeon_grid *grid, const dungeon_options *options,
                            const char *moves, int64_t health, dungeon_stop *stops, size_t *count,
                            size_t *tightest, dungeon_error *error) {
    if (!moves || !stops || !count)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "moves, stops or count is NULL");
    dg_problem problem;
    DG_TRY(dg_problem_init(&problem, grid, options, error));
    const int64_t floor = problem.options.floor, most = problem.options.cap;
    if (health != DUNGEON_INFINITE && (health < floor || health > most))
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "the health is %lld, but must be %lld to %lld",
                       (long long)health, (long long)floor, (long long)most);
    dg_walk walk;
    dungeon_status status = dg_walk_route(&problem, moves, health, &walk);
    if (status == DUNGEON_OK && walk.count > *count)
        status = DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                         "the route has %zu stops, but there is room for %zu", walk.count, *count);
    if (status == DUNGEON_OK) {
        memcpy(stops, walk.stops, walk.count * sizeof *stops);
        *count = walk.count;
        status = walk.death == DUNGEON_NOWHERE ? DUNGEON_OK : DUNGEON_IMPOSSIBLE;
        if (tightest)
            *tightest = status == DUNGEON_OK ? walk.tightest : walk.death;
    }
    dg_free_walk(&walk);
    return status;
}
