/* A route, stop by stop: the best one, or the user's own beside it. */
#include <stdlib.h>

#include "explain/prose.h"

enum { MOST_STOPS = 40, NEAR = 4 };

static void tell_stop(const dungeon_solution *walk, size_t i, int move_width, FILE *out) {
    const dungeon_stop *stop = &walk->stops[i];
    if (i && stop->move_count > stop[-1].move_count + 1)
        fprintf(out, "  ... %" PRIu64 " more moves of the loop\n",
                stop->move_count - stop[-1].move_count - 1);
    fprintf(out, "  %-*s %11s %+11" PRId64 " %11" PRId64, move_width,
            i ? dg_move_to(stop)->word : "start", dg_words_of("%zu,%zu", stop->row, stop->col).text,
            stop->cell, stop->health);
    if (stop->was_used && !stop->cell)
        fputs("   used up earlier", out);
    if (i != walk->death && *dg_deed_words(walk, i).text)
        fprintf(out, "   %s", dg_deed_words(walk, i).text);
    if (dg_lost_to_cap(walk, i))
        fprintf(out, "   %" PRId64 " lost to the cap", dg_lost_to_cap(walk, i));
    if (i == walk->death || i == walk->tightest)
        fputs(i == walk->death ? "   <- he dies here" : "   <- tightest: one less is fatal here",
              out);
    fputc('\n', out);
}

/* Of a long walk, only the ends and the stops around the one that matters. */
void dg_tell_walk(const dungeon_solution *walk, FILE *out) {
    const size_t count = dg_stops_reached(walk);
    size_t shown = 0; /* the last stop that was */
    int move_width = (int)strlen("start ");
    for (size_t i = 1; i < count; i++)
        move_width = DG_MAX(move_width, (int)strlen(dg_move_to(&walk->stops[i])->word));
    fprintf(out, "  %-*s %11s %11s %11s\n", move_width, "move", "cell", "value", "health");
    for (size_t i = 0; i < count; i++) {
        const bool near_tightest = walk->tightest != DUNGEON_NOWHERE && i + NEAR > walk->tightest &&
                                   i < walk->tightest + NEAR;
        if (count > MOST_STOPS && i >= NEAR && i + NEAR < count && !near_tightest)
            continue;
        if (i > shown + 1)
            fprintf(out, "  ... %" PRIu64 " more\n",
                    walk->stops[i - 1].move_count - walk->stops[shown].move_count);
        shown = i;
        tell_stop(walk, i, move_width, out);
    }
    fputc('\n', out);
}

static dg_words sum_words(const dungeon_solution *walk, size_t i) {
    const int64_t before = walk->stops[i].health_before, step = dg_step_to(walk, i),
                  cell = walk->stops[i].cell;
    if (!step)
        return dg_sum_words(before, cell);
    if (!cell || before - step < walk->level->rules.floor)
        return dg_words_of("the step makes %s", dg_sum_words(before, -step).text);
    return dg_words_of("the step makes %s, and the cell %s", dg_sum_words(before, -step).text,
                       dg_sum_words(before - step, cell).text);
}

/* What a stop does to his health, with the sum shown. */
static dg_words arithmetic(const dg_rules *rules, const dungeon_solution *walk, size_t i) {
    const dg_words sum = sum_words(walk, i);
    if (i == walk->death)
        return dg_words_of("%s, which is below the floor of %" PRId64, sum.text, rules->floor);
    if (dg_lost_to_cap(walk, i))
        return dg_words_of("%s, but the cap is %" PRId64 ", so %" PRId64 " of the gain is lost",
                           sum.text, rules->cap, dg_lost_to_cap(walk, i));
    if (walk->stops[i].was_used && !walk->stops[i].cell && !rules->step)
        return dg_words_of("it is used up, so his health stays %" PRId64, walk->stops[i].health);
    return sum;
}

static dg_words death_words(const dg_rules *rules, const dungeon_solution *walk) {
    const dungeon_stop *stop = &walk->stops[walk->death];
    return dg_words_of("The knight dies at cell %zu,%zu: %s.", stop->row, stop->col,
                       arithmetic(rules, walk, walk->death).text);
}

static int64_t total_of(const dungeon_solution *walk) {
    int64_t total = 0;
    for (size_t i = 0; i < walk->stop_count; i++)
        total += walk->stops[i].skipped_gain - dg_step_to(walk, i) + walk->stops[i].cell;
    return total;
}

static dg_sentences best_words(const dungeon_solution *solution, const dg_prose *prose) {
    dg_sentences best = {0};
    if (solution->stop_count < 2 || dg_is_unproved(solution))
        return dg_verdict_words(solution, prose->json);
    dg_append(&best, "The best route, %s", dg_route_words(solution->moves).text);
    if (dg_end_count(solution->level, DG_START) > 1)
        dg_append(&best, " from %zu,%zu", solution->stops->row, solution->stops->col);
    dg_append(&best, ", needs %" PRId64 ".", solution->at_most);
    return best;
}

/* Sets a whole route beside the best. */
static void compare(const dungeon_solution *solution, const dungeon_solution *walk,
                    dg_prose *prose) {
    const int64_t need = walk->stops[0].need;
    const bool is_least = need == solution->at_least;
    dg_sentences told = {0};
    if (need == DUNGEON_INFINITE)
        dg_append(&told, "No health within the cap of %" PRId64 " survives this route.",
                  solution->level->rules.cap);
    else
        dg_append(&told, "This route needs %" PRId64 "%s.", need,
                  is_least ? ", and no route needs less" : "");
    if (!is_least || need == DUNGEON_INFINITE)
        dg_append(&told, " %s", best_words(solution, prose).text);
    dg_say(prose, "%s", told.text);
    if (solution->stop_count && need > solution->at_most && total_of(walk) > total_of(solution))
        dg_say(prose,
               "Yours has the better total, %+" PRId64 " against %+" PRId64
               ", but what counts is the lowest point: a gain is no help to a knight who dies "
               "before it%s.",
               total_of(walk), total_of(solution),
               solution->level->rules.cap == DUNGEON_INFINITE ? "" : ", or loses it to the cap");
}

void dg_compare_in_words(const dungeon_solution *solution, const dungeon_solution *walk,
                         FILE *out) {
    dg_prose prose = {.out = out};
    dg_say(&prose,
           "Your route, %s, starting with %" PRId64 " health:", dg_route_words(walk->moves).text,
           walk->start_health);
    if (solution->level->rules.step)
        dg_say(&prose, "Each move also costs %" PRId64 ".", solution->level->rules.step);
    dg_tell_walk(walk, out);
    if (walk->death != DUNGEON_NOWHERE)
        dg_say(&prose, "%s", death_words(&solution->level->rules, walk).text);
    compare(solution, walk, &prose);
}

/* Lists the moves that he may make next, and returns whether there are any. */
static bool put_ways(dg_json *json, const dungeon_solution *walk, const dg_knight *knight) {
    bool has_way = false;
    dg_json_open(json, "ways", '[');
    for (const dg_move *move = dg_moves; move->name && walk->death == DUNGEON_NOWHERE; move++) {
        if (dg_try_move(walk->level, knight, move).refusal)
            continue;
        dg_json_string(json, NULL, move->name);
        has_way = true;
    }
    dg_json_close(json, ']');
    return has_way;
}

/* It suggests more health only if some health within the cap survives the walk. */
static const char *advice_after_death(const dungeon_solution *walk) {
    const bool more_helps = walk->stops[0].need != DUNGEON_INFINITE;
    if (walk->stop_count > 1)
        return more_helps ? "Try another way, or more health."
                          : "No health within the cap survives that, so try another way.";
    return more_helps ? "Start with more health." : "No health within the cap survives this start.";
}

/* What he has just done besides gaining or losing, the keys that he holds, and what is left. */
static void tell_inventory(const dungeon_solution *walk, const dg_inventory *inventory,
                           dg_prose *prose) {
    const dg_level *level = walk->level;
    const dg_words deed = dg_deed_words(walk, walk->stop_count - 1);
    dg_sentences held = {0}, told = {0};
    for (unsigned name = 0; name < DUNGEON_MAX_KEY_NAMES; name++)
        if (inventory->keys[name])
            dg_append(&held, "%s%s \u00d7%zu", *held.text ? ", " : "",
                      dg_key_words(level, name).text, inventory->keys[name]);
    if (*deed.text)
        dg_append(&told, "You %s. ", deed.text);
    if (level->kinds.flags & (DUNGEON_KEY | DG_GATES))
        dg_append(&told, "Keys held: %s. ", *held.text ? held.text : "none");
    if (level->kinds.required)
        dg_append(&told, "Required cells left: %zu. ", inventory->required_left);
    if (*told.text)
        dg_say(prose, "%.*s", (int)strlen(told.text) - 1, told.text);
}

/* The first of 10, 100 and so on that survives the start's cell, if the floor is 1. */
static int64_t round_health(const dg_rules *rules, int64_t cell) {
    int64_t spare = 9;
    while (cell != DUNGEON_WALL && spare + cell < 0)
        spare = 10 * spare + 9;
    return DG_MIN(rules->floor + spare, rules->cap);
}

dungeon_status dg_walk_scene(const dungeon_solution *solution, size_t start, const char *moves,
                             int64_t health, bool reveal, FILE *out) {
    const dg_level *level = solution->level;
    const dg_rules *rules = &level->rules;
    const dungeon_place first = dg_end_at(level, DG_START, start);
    if (health == DUNGEON_INFINITE)
        health = round_health(rules, dg_decode(&level->grid, first.row, first.col));
    if (health < rules->floor || health > rules->cap)
        return DG_FAIL(level->error, DUNGEON_BAD_ARGUMENT, "he cannot start %s, %" PRId64,
                       health > rules->cap ? "above the cap" : "below the floor",
                       health > rules->cap ? rules->cap : rules->floor);
    DG_OWNED(dg_clear_solution) dungeon_solution walk = dg_blank_solution(level);
    DG_OWNED(dg_close_knight) dg_knight knight = {0};
    dg_reach reach = {0};
    DG_TRY(dg_follow_from(&walk, first, moves, health));
    DG_TRY(dg_knight_after(&walk, &knight));
    if (dg_has_way(solution) && !reveal)
        DG_TRY(dg_find_dead_end(&walk, &reach));
    const dungeon_stop *here = &walk.stops[walk.stop_count - 1];
    const bool alive = walk.death == DUNGEON_NOWHERE;
    const bool won = alive && walk.has_arrived;
    dg_json json = {.out = out};
    dg_prose prose = {.json = &json};
    dg_json_open(&json, NULL, '{');
    dg_put_walk(&json, "yours", &walk);
    const bool has_way = put_ways(&json, &walk, &knight);
    dg_json_bool(&json, "has_failed", !alive || reach.cells);
    const dg_sentences stuck = dg_stuck_words(solution, &reach);
    const char *next = won           ? "He has won."
                       : reach.cells ? stuck.text
                       : has_way     ? "Which way now?"
                                     : "Every way on is blocked.";
    dg_json_open(&json, "text", '[');
    if (alive)
        dg_say(&prose, "Cell %zu,%zu: %s. %s", here->row, here->col,
               arithmetic(rules, &walk, walk.stop_count - 1).text, next);
    else
        dg_say(&prose, "%s %s", death_words(rules, &walk).text, advice_after_death(&walk));
    if (alive && !won)
        tell_inventory(&walk, &knight.inventory, &prose);
    if (won)
        compare(solution, &walk, &prose);
    else if (reveal)
        dg_say(&prose, "%s", best_words(solution, &prose).text);
    dg_json_close(&json, ']');
    if (won || reveal)
        dg_put_answer(&json, solution, solution);
    dg_json_close(&json, '}');
    free(reach.cells);
    return DUNGEON_OK;
}
