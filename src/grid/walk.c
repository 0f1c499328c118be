/* The health along a route, and what the route needs. */
#include <inttypes.h>
#include <stdlib.h>

#include "grid/stops.h"

#define BAD(...) DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

/* A health after the rounds of a loop that are left out before stop i. */
static int64_t after_skipping(const dg_visit *visits, size_t i, int64_t health) {
    if (!visits || !visits[i].skipped_gain)
        return health;
    return DG_MIN(health + visits[i].skipped_gain, visits[i].ceiling);
}

int64_t dg_health_before(const dungeon_solution *walk, size_t i) {
    return i ? after_skipping(walk->visits, i, walk->stops[i - 1].health) : walk->start_health;
}

/* Sets each stop's health, and returns the first at which it is below the floor. */
static size_t set_healths(const dg_walker *w, int64_t health) {
    const dg_rules own = w->level->rules, *rules = &own; /* which no stop can alias */
    size_t death = DUNGEON_NOWHERE;
    for (size_t i = 0; i < w->count; i++) {
        health = dg_health_after_move(rules, after_skipping(w->visits, i, health),
                                      i ? rules->step : 0, w->stops[i].cell);
        w->stops[i].health = health;
        if (health < rules->floor && death == DUNGEON_NOWHERE)
            death = i;
    }
    return death;
}

/* Sets each stop's need, and returns the first's. */
static int64_t set_needs(const dg_walker *w) {
    const dg_rules own = w->level->rules, *rules = &own;
    int64_t need = rules->floor;
    for (size_t i = w->count; i-- > 0;) {
        need = w->stops[i].need = dg_need(w->stops[i].cell, need, need, rules->floor, rules->cap);
        if (i && rules->step)
            need = dg_need(-rules->step, need, need, rules->floor, rules->cap);
        if (w->visits && need != DUNGEON_INFINITE)
            need = DG_MAX(need - w->visits[i].skipped_gain, rules->floor);
    }
    return need;
}

static dungeon_status note_small_letters(dungeon_solution *walk) {
    dg_sentences note = {""};
    dg_append(&note,
              "each small letter of the route was read as a straight move; with %s, a pair such "
              "as dr is a diagonal",
              dg_remedy(walk->level->spell, "directions", "8").text);
    walk->note = strdup(note.text);
    return walk->note ? DUNGEON_OK : DG_NO_MEMORY(walk->level->error);
}

/* Works out the stops' needs and healths, and gives the stops to the solution. */
static void measure_stops(const dg_walker *w, int64_t health, dungeon_solution *walk) {
    const dg_rules *rules = &w->level->rules;
    const int64_t need = set_needs(w);
    walk->start_health = health != DUNGEON_INFINITE ? health : DG_MIN(need, rules->cap);
    if (walk->start_health == need && need > rules->floor)
        walk->tightest = set_healths(w, need - 1);
    walk->death = set_healths(w, walk->start_health);
    walk->stop_count = w->count;
    walk->stops = w->stops;
}

/* Moves the walker's text and stops into the solution. */
static dungeon_status finish(dg_walker *w, int64_t health, dungeon_solution *walk) {
    measure_stops(w, health, walk);
    walk->at_least = walk->at_most = w->stops->need;
    walk->start = dg_place_of_stop(w->stops);
    walk->goal = w->knight.at;
    walk->has_arrived = w->knight.has_arrived;
    walk->moves = w->text;
    walk->visits = w->visits;
    w->text = NULL;
    w->stops = NULL;
    w->visits = NULL;
    return w->passed_diagonals ? note_small_letters(walk) : DUNGEON_OK;
}

static dungeon_status refuse_short_route(const dg_walker *w) {
    const dg_level *level = w->level;
    const dungeon_place at = w->knight.at;
    const size_t left = w->knight.inventory.required_left;
    const dg_words so_far = dg_words_of("the route stops short after move %" PRIu64 ", at %zu,%zu",
                                        w->next.moves, at.row, at.col);
    if (left)
        return BAD("%s; he has yet to enter %zu required cell%s", so_far.text, left,
                   dg_plural(left));
    const dungeon_place goal = dg_end_at(level, DG_GOAL, 0);
    if (dg_roams(level))
        return BAD("%s; %s goal is at %zu,%zu", so_far.text,
                   dg_end_count(level, DG_GOAL) > 1 ? "one" : "the", goal.row, goal.col);
    return BAD("%s; the goal, %zu,%zu, is %zu more away", so_far.text, goal.row, goal.col,
               dg_distance(level) - (w->count - 1));
}

static dungeon_status walk_from(dg_walker *w, dungeon_place start, unsigned flags) {
    DG_TRY(dg_find_stops(w, start));
    return w->knight.has_arrived || flags & DUNGEON_UNFINISHED ? DUNGEON_OK : refuse_short_route(w);
}

/* How well the moves fit a start. If they fit none, the fault is told of the one that goes
 * furthest.
 */
typedef struct fit {
    size_t stops; /* SIZE_MAX if they are a route */
    bool arrives;
    int64_t need;
} fit;

static bool fits_better(fit a, fit b) {
    if (a.stops != b.stops)
        return a.stops > b.stops;
    return a.arrives != b.arrives ? a.arrives : a.need < b.need;
}

static dungeon_status choose_start(dg_walker *w, unsigned flags, dungeon_place *chosen) {
    const dg_level *level = w->level;
    fit best = {.need = DUNGEON_INFINITE};
    *chosen = dg_end_at(level, DG_START, 0);
    for (size_t i = 0, count = dg_end_count(level, DG_START);
         count > 1 && i < count && !(best.arrives && best.need == level->rules.floor); i++) {
        const dungeon_status status = walk_from(w, dg_end_at(level, DG_START, i), flags);
        if (status == DUNGEON_NO_MEMORY)
            return status;
        fit tried = {.stops = w->count, .need = DUNGEON_INFINITE};
        if (status == DUNGEON_OK)
            tried = (fit){.stops = SIZE_MAX,
                          .arrives = w->knight.has_arrived,
                          .need = dg_tally_need(w->tally, &level->rules)};
        if (fits_better(tried, best)) {
            best = tried;
            *chosen = dg_end_at(level, DG_START, i);
        }
    }
    return DUNGEON_OK;
}

static dungeon_status walk_best(dg_walker *w, int64_t health, unsigned flags,
                                dungeon_solution *walk) {
    dungeon_place start;
    DG_TRY(choose_start(w, flags, &start));
    DG_TRY(walk_from(w, start, flags));
    return finish(w, health, walk);
}

dungeon_status dg_follow(dungeon_solution *walk, const char *moves, int64_t health,
                         unsigned flags) {
    dg_walker w;
    dungeon_status status = dg_open_walker(&w, walk->level, moves, true);
    if (status == DUNGEON_OK)
        status = walk_best(&w, health, flags, walk);
    dg_close_walker(&w);
    return status;
}

dungeon_status dg_follow_from(dungeon_solution *walk, dungeon_place start, const char *moves,
                              int64_t health) {
    const dg_level *level = walk->level;
    dg_level from_there = *level;
    from_there.ends[DG_START] = (dg_ends){.count = 1, .last = start};
    walk->level = &from_there;
    const dungeon_status status = dg_follow(walk, moves, health, DUNGEON_UNFINISHED);
    walk->level = level;
    return status;
}

dungeon_status dg_measure_route(const dg_level *level, dungeon_place start, const char *moves,
                                dg_route_cost *cost) {
    dg_walker w;
    dungeon_status status = dg_open_walker(&w, level, moves, false);
    if (status == DUNGEON_OK)
        status = walk_from(&w, start, 0);
    *cost = (dg_route_cost){.need = dg_tally_need(w.tally, &level->rules),
                            .least_cap = level->rules.floor + w.deepest_fall,
                            .goal = w.knight.at};
    dg_close_walker(&w);
    return status;
}

/* A solver's own route under the classic rule needs no checking, and on a small grid that would
 * take longer than solving does. */
static dungeon_status add_classic_stops(dungeon_solution *solution) {
    const dg_level *level = solution->level;
    const dg_cells cells = dg_cells_of(&level->grid);
    const char right = *dg_right(level)->name;
    dg_walker w; /* of which only these four are read */
    w.level = level;
    w.count = dg_distance(level) + 1;
    w.visits = NULL;
    w.stops = dg_allocate(w.count, sizeof *w.stops);
    if (!w.stops)
        return DG_NO_MEMORY(level->error);
    dungeon_place at = solution->start;
    for (size_t i = 0; i < w.count; i++) {
        w.stops[i] =
            (dungeon_stop){.row = at.row, .col = at.col, .cell = dg_cell(cells, at.row, at.col)};
        at.col += solution->moves[i] == right ? (size_t)level->col_direction : 0;
        at.row += solution->moves[i] == right ? 0 : (size_t)level->row_direction;
    }
    measure_stops(&w, solution->at_most, solution);
    solution->goal = level->ends[DG_GOAL].last;
    solution->has_arrived = true;
    return DUNGEON_OK;
}

dungeon_status dg_add_stops(dungeon_solution *solution) {
    if (!solution->moves)
        return DUNGEON_OK;
    if (!dg_roams(solution->level))
        return add_classic_stops(solution);
    dungeon_solution walk = dg_blank_solution(solution->level);
    const dungeon_status status =
        dg_follow_from(&walk, solution->start, solution->moves, solution->at_most);
    free((void *)solution->moves);
    solution->moves = walk.moves;
    solution->stops = walk.stops;
    solution->visits = walk.visits;
    solution->stop_count = walk.stop_count;
    solution->start_health = walk.start_health;
    solution->tightest = walk.tightest;
    solution->has_arrived = walk.has_arrived;
    solution->goal = walk.goal;
    free((void *)walk.note);
    return status;
}

dungeon_status dg_find_ways_on(const dungeon_solution *walk, unsigned *ways) {
    dg_walker w;
    dungeon_status status = dg_open_walker(&w, walk->level, walk->moves, false);
    if (status == DUNGEON_OK)
        status = dg_find_stops(&w, walk->start);
    *ways = 0;
    for (unsigned move = 0; status == DUNGEON_OK && dg_moves[move].name; move++)
        *ways |= (unsigned)!dg_try_move(walk->level, &w.knight, &dg_moves[move]).refusal << move;
    dg_close_walker(&w);
    return status;
}

dungeon_status dungeon_follow(const dungeon_grid *grid, const dungeon_options *options,
                              const char *moves, int64_t health, unsigned flags,
                              dungeon_solution **solution, dungeon_error *error) {
    if (solution)
        *solution = NULL;
    if (!moves || !solution)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "moves or solution is NULL");
    dg_level level;
    DG_TRY(dg_make_level(&level, grid, options, error));
    const int64_t floor = level.rules.floor, cap = level.rules.cap;
    if (health != DUNGEON_INFINITE && (health < floor || health > cap))
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                       "the health is %" PRId64 ", but must be %" PRId64 " to %" PRId64, health,
                       floor, cap);
    DG_TRY(dg_new_solution(&level, solution));
    DG_TRY(dg_hand_over(solution, dg_follow(*solution, moves, health, flags)));
    return (*solution)->death == DUNGEON_NOWHERE ? DUNGEON_OK : DUNGEON_IMPOSSIBLE;
}

dungeon_status dungeon_walk(const dungeon_grid *grid, const dungeon_options *options,
                            const char *moves, int64_t health, dungeon_stop *stops, size_t *count,
                            size_t *tightest, dungeon_error *error) {
    if (!moves || !stops || !count)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "moves, stops or count is NULL");
    dungeon_solution *walk;
    dungeon_status status = dungeon_follow(grid, options, moves, health, 0, &walk, error);
    if (!walk)
        return status;
    if (walk->stop_count > *count) {
        status =
            DG_FAIL(error, DUNGEON_BAD_ARGUMENT,
                    "the route has %zu stops, but there is room for %zu", walk->stop_count, *count);
    } else {
        memcpy(stops, walk->stops, walk->stop_count * sizeof *stops);
        *count = walk->stop_count;
        if (tightest)
            *tightest = status == DUNGEON_OK ? walk->tightest : walk->death;
    }
    dungeon_solution_free(walk);
    return status;
}
