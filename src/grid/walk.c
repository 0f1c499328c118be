/* Walks a route into a solution: from which start, with what health, and what each stop needs. */
#include <inttypes.h>
#include <stdlib.h>

#include "grid/stops.h"

#define BAD(...) DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

static void set_needs(const dg_rules *rules, dungeon_stop *stops, size_t count) {
    int64_t need = rules->floor;
    for (size_t i = count; i-- > 0;) {
        need = stops[i].need = dg_need(stops[i].cell, need, need, rules->floor, rules->cap);
        need = dg_need(-rules->step, need, need, rules->floor, rules->cap);
        if (need != DUNGEON_INFINITE)
            need = DG_MAX(need - stops[i].skipped_gain, rules->floor);
    }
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

static dungeon_status refuse_short_route(const dg_walker *w) {
    const dg_level *level = w->level;
    const dungeon_place at = w->knight.at;
    const size_t left = w->knight.inventory.required_left;
    const dg_words so_far = dg_words_of("the route stops short after move %" PRIu64 ", at %zu,%zu",
                                        w->next.move_count, at.row, at.col);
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

static dungeon_status walk_from(dg_walker *w, dungeon_place start, int64_t health, unsigned flags) {
    DG_TRY(dg_find_stops(w, start, health));
    return w->knight.has_arrived || flags & DUNGEON_UNFINISHED ? DUNGEON_OK : refuse_short_route(w);
}

/* How well the moves fit a start. If they fit none, the error is for the one that gets furthest. */
typedef struct fit {
    dungeon_place start;
    size_t stops; /* SIZE_MAX if the moves are a route */
    bool arrives;
    int64_t need;
} fit;

static bool fits_better(fit a, fit b) {
    if (a.stops != b.stops)
        return a.stops > b.stops;
    return a.arrives != b.arrives ? a.arrives : a.need < b.need;
}

static dungeon_status choose_start(dg_walker *w, unsigned flags, fit *best) {
    const dg_level *level = w->level;
    const size_t count = dg_end_count(level, DG_START);
    for (size_t i = 0; i < count && !(best->arrives && best->need == level->rules.floor); i++) {
        fit tried = {.start = dg_end_at(level, DG_START, i), .need = DUNGEON_INFINITE};
        const dungeon_status status = walk_from(w, tried.start, 0, flags);
        if (status == DUNGEON_NO_MEMORY)
            return status;
        tried.stops = status == DUNGEON_OK ? SIZE_MAX : w->count;
        if (status == DUNGEON_OK) {
            tried.arrives = w->knight.has_arrived;
            tried.need = dg_tally_need(w->tally, &level->rules);
        }
        *best = fits_better(tried, *best) ? tried : *best;
    }
    return DUNGEON_OK;
}

/* The solution takes over the walker's text and stops. */
static dungeon_status keep_walk(dg_walker *w, int64_t health, unsigned flags,
                                dungeon_solution *walk) {
    const dg_level *level = w->level;
    fit best = {.start = dg_end_at(level, DG_START, 0), .need = DUNGEON_INFINITE};
    if (health == DUNGEON_INFINITE || dg_end_count(level, DG_START) > 1)
        DG_TRY(choose_start(w, flags, &best));
    walk->start_health = health != DUNGEON_INFINITE ? health : DG_MIN(best.need, level->rules.cap);
    w->keeps_stops = true;
    DG_TRY(walk_from(w, best.start, walk->start_health, flags));
    set_needs(&level->rules, DG_ITEMS(w->stops, dungeon_stop), w->count);
    walk->stops = DG_ITEMS(w->stops, dungeon_stop);
    w->stops = (dg_spool){0};
    free((void *)walk->moves);
    walk->moves = w->text;
    w->text = NULL;
    walk->stop_count = w->count;
    walk->start = best.start;
    walk->goal = w->knight.at;
    walk->has_arrived = w->knight.has_arrived;
    walk->death = w->death;
    walk->tightest = walk->start_health == walk->stops->need ? w->lowest : DUNGEON_NOWHERE;
    if (walk->at_most == DUNGEON_INFINITE) /* a solver's bounds stay */
        walk->at_least = walk->at_most = walk->stops->need;
    return w->passed_diagonals ? note_small_letters(walk) : DUNGEON_OK;
}

dungeon_status dg_follow(dungeon_solution *walk, const char *moves, int64_t health,
                         unsigned flags) {
    dg_walker w;
    dungeon_status status = dg_open_walker(&w, walk->level, moves);
    if (status == DUNGEON_OK)
        status = keep_walk(&w, health, flags, walk);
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

dungeon_status dg_add_stops(dungeon_solution *solution) {
    if (!solution->moves)
        return DUNGEON_OK;
    return dg_follow_from(solution, solution->start, solution->moves, solution->at_most);
}

dungeon_status dg_measure_route(const dg_level *level, dungeon_place start, const char *moves,
                                dg_route_cost *cost) {
    dg_walker w;
    dungeon_status status = dg_open_walker(&w, level, moves);
    if (status == DUNGEON_OK)
        status = walk_from(&w, start, 0, 0);
    *cost = (dg_route_cost){.need = dg_tally_need(w.tally, &level->rules),
                            .least_cap = level->rules.floor + w.deepest_fall,
                            .goal = w.knight.at};
    dg_close_walker(&w);
    return status;
}

dungeon_status dg_knight_after(const dungeon_solution *walk, dg_knight *knight) {
    DG_TRY(dg_open_knight(knight, walk->level));
    for (size_t i = 0; i < walk->stop_count; i++) {
        const dg_step step = i ? dg_try_move(walk->level, knight, dg_move_to(&walk->stops[i]))
                               : dg_try_start(walk->level, knight, walk->start);
        dg_take_step(walk->level, knight, &step);
    }
    return DUNGEON_OK;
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
