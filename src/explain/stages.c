/* A route under free movement, told in stages: what he pays for, and what he fetches. */
#include "explain/trace.h"

enum { MOST_NAMED = 4 }; /* of a stage's losses */

typedef struct teller {
    const dungeon_solution *walk;
    size_t count, most; /* of stages */
} teller;

static teller begin_telling(const dungeon_solution *walk, size_t most) {
    return (teller){.walk = walk, .count = dg_stage_numbered(walk, SIZE_MAX).number, .most = most};
}

static bool holds_tightest(const teller *t, const dg_stage *stage) {
    return stage->first <= t->walk->tightest && t->walk->tightest <= stage->last;
}

/* Goes on to the next stage that is shown, and counts those that are passed over. */
static bool next_shown(const teller *t, dg_stage *stage, size_t *passed) {
    for (*passed = 0; t->count && dg_next_stage(t->walk, stage); ++*passed)
        if (t->count <= t->most || stage->number <= (t->most + 1) / 2 ||
            stage->number > t->count - t->most / 2 || holds_tightest(t, stage))
            return true;
    return false;
}

/* "the M at 3,4" or, if the grid was not drawn, "the loss at 3,4". */
static dg_words thing_words(const teller *t, const dungeon_stop *stop) {
    const dg_words symbol = dg_symbol_at(t->walk->level, stop->row, stop->col);
    const char *kind = stop->cell < 0 ? "loss" : "gain";
    return dg_words_of("the %s at %zu,%zu",
                       *symbol.text && *symbol.text != ' ' ? symbol.text : kind, stop->row,
                       stop->col);
}

static void tell_losses(const teller *t, size_t first, size_t last, dg_sentences *told) {
    const dungeon_stop *stops = t->walk->stops;
    int64_t on_ground = t->walk->level->rules.step * (int64_t)(last + 1 - first), paid = 0;
    size_t count = 0, named = 0;
    for (size_t i = first; i <= last; i++) {
        const bool is_ground = dg_is_ground(t->walk->level, stops[i].row, stops[i].col);
        *(is_ground ? &on_ground : &paid) -= DG_MIN(stops[i].cell, 0);
        count += !is_ground && stops[i].cell < 0;
    }
    if (on_ground)
        dg_append(told, ", which costs %" PRId64, on_ground);
    dg_append(told, ".");
    if (count > MOST_NAMED)
        dg_append(told, " Pay %" PRId64 " for %zu losses on the way.", paid, count);
    for (size_t i = first; i <= last && count <= MOST_NAMED; i++) {
        if (stops[i].cell >= 0 || dg_is_ground(t->walk->level, stops[i].row, stops[i].col))
            continue;
        named++;
        dg_append(told, "%s %" PRId64 " for %s%s",
                  named == 1      ? " Pay"
                  : named < count ? ","
                                  : " and",
                  -stops[i].cell, thing_words(t, &stops[i]).text, named == count ? "." : "");
    }
}

/* In the order of the walk. Of many doors, it names the first few. */
static void tell_deeds(const dungeon_solution *walk, size_t first, size_t last,
                       dg_sentences *told) {
    size_t count = 0;
    for (size_t i = first; i <= last; i++) {
        const dg_words deed = dg_deed_words(walk, i);
        count += *deed.text != '\0';
        if (*deed.text && (count <= MOST_NAMED || i == last))
            dg_append(told, "%s %s at %zu,%zu",
                      count > 1   ? ", then"
                      : i == last ? " Then"
                                  : " On the way,",
                      deed.text, walk->stops[i].row, walk->stops[i].col);
        else if (*deed.text && count == MOST_NAMED + 1)
            dg_append(told, ", then more doors");
    }
    dg_append(told, "%s", count ? "." : "");
}

static void tell_arrival(const teller *t, size_t i, dg_sentences *told) {
    const dungeon_stop *stop = &t->walk->stops[i];
    const int64_t wasted = dg_lost_to_cap(t->walk, i);
    if (i + 1 == t->walk->stop_count && !dg_end_count(t->walk->level, DG_GOAL))
        dg_append(told, " That is the last required cell.");
    else if (i + 1 == t->walk->stop_count)
        dg_append(told, " That is the goal, %zu,%zu.", stop->row, stop->col);
    else if (stop->cell > 0)
        dg_append(told, " Fetch %" PRId64 " from %s%s.", stop->cell, thing_words(t, stop).text,
                  wasted ? dg_words_of(", of which %" PRId64 " is lost to the cap", wasted).text
                         : "");
}

static dg_sentences stage_words(const teller *t, const dg_stage *stage) {
    const dungeon_solution *walk = t->walk;
    const size_t arrival = stage->loop ? stage->loop - 1 : stage->last;
    dg_sentences told = {0};
    if (arrival >= stage->first) {
        dg_append(&told, "Walk %s", dg_moves_between(walk, stage->first - 1, arrival).text);
        tell_losses(t, stage->first, arrival, &told);
        tell_deeds(walk, stage->first, arrival, &told);
        tell_arrival(t, arrival, &told);
    }
    if (stage->loop)
        dg_append(&told, "%sGo round the loop %s.", *told.text ? " " : "",
                  dg_moves_between(walk, arrival, stage->last).text);
    dg_append(&told, " Health goes from %" PRId64 " to %" PRId64 ".",
              walk->stops[stage->first].health_before, walk->stops[stage->last].health);
    return told;
}

/* The first loop that gains. Its last round is the one to judge by, as nothing is used up in it. */
static void tell_loop(const dungeon_solution *walk, dg_prose *prose) {
    const dg_rules *rules = &walk->level->rules;
    for (dg_stage stage = {0}; dg_next_stage(walk, &stage);) {
        const dungeon_stop *end = &walk->stops[stage.last];
        if (!stage.loop || end->rounds < 2)
            continue;
        const uint64_t length =
            (end->move_count - walk->stops[stage.loop - 1].move_count) / end->rounds;
        int64_t gain = 0;
        for (size_t i = 0; i < length; i++)
            gain += walk->stops[stage.last - i].cell - rules->step;
        if (gain <= 0)
            continue;
        dg_say(prose,
               "The loop from cell %zu,%zu gains %" PRId64
               " each round. So it gives endless health%s, "
               "and once he is there, the starting health no longer matters.",
               end->row, end->col, gain, rules->cap == DUNGEON_INFINITE ? "" : ", up to the cap");
        return;
    }
}

static void conclude(const teller *t, dg_prose *prose) {
    const dungeon_solution *walk = t->walk;
    dg_stage stage = {0};
    tell_loop(walk, prose);
    if (!walk->stop_count || walk->tightest == DUNGEON_NOWHERE)
        return;
    const dungeon_stop *stop = &walk->stops[walk->tightest];
    while (walk->tightest && dg_next_stage(walk, &stage) && !holds_tightest(t, &stage))
        continue;
    const dg_words when =
        dg_words_of("at move %" PRIu64 ", in stage %zu", stop->move_count, stage.number);
    dg_say(prose,
           "The tightest point is cell %zu,%zu, %s. He has %" PRId64
           " left there, so with one less "
           "at the start he would die on it.",
           stop->row, stop->col, walk->tightest ? when.text : "the start itself",
           walk->level->rules.floor);
}

void dg_put_stages(dg_json *json, const dungeon_solution *solution, size_t most) {
    const teller t = begin_telling(solution, most);
    size_t passed;
    dg_json_count(json, "stage_count", t.count);
    dg_json_open(json, "stages", '[');
    for (dg_stage stage = {0}; next_shown(&t, &stage, &passed);) {
        dg_json_open(json, NULL, '{');
        dg_json_count(json, "stage", stage.number);
        dg_json_count(json, "first", stage.first);
        dg_json_count(json, "last", stage.last);
        dg_json_string(json, "text", stage_words(&t, &stage).text);
        dg_json_close(json, '}');
    }
    dg_json_close(json, ']');
    dg_json_open(json, "conclusion", '[');
    conclude(&t, &(dg_prose){.json = json});
    dg_json_close(json, ']');
}

static void tell_stages(const teller *t, dg_prose *prose) {
    const dungeon_solution *walk = t->walk;
    const dungeon_stop *start = walk->stops;
    const uint64_t moves = walk->stops[walk->stop_count - 1].move_count;
    const char *stage_ends = walk->level->kinds.flags & DG_PUZZLE
                                 ? " Each stage ends where he fetches something."
                                 : " Each stage ends with a gain, and the last at the goal.";
    size_t passed;
    dg_say(prose, "The best route%s takes %s. He enters %zu,%zu with %" PRId64 " health%s.%s",
           dg_is_unproved(t->walk) ? " that was found" : "", dg_count_words(moves, "move").text,
           start->row, start->col, walk->start_health,
           start->cell ? dg_words_of(", and its own value leaves him %" PRId64, start->health).text
                       : "",
           t->count > 1 ? stage_ends : "");
    for (dg_stage stage = {0}; next_shown(t, &stage, &passed);) {
        if (passed)
            dg_say(prose, "%s", dg_more_words(passed, walk->level).text);
        dg_say(prose, "%zu. %s", stage.number, stage_words(t, &stage).text);
    }
}

void dg_explain_stages(const dungeon_solution *solution, size_t most, bool as_json, FILE *out) {
    if (as_json) {
        dg_json json = dg_begin_answer(solution, out);
        dg_put_intro(&json, solution, NULL);
        dg_put_stages(&json, solution, most);
        dg_json_close(&json, '}');
        return;
    }
    const teller t = begin_telling(solution, most);
    dg_prose prose = {.out = out};
    dg_tell_rules(solution, &prose);
    if (solution->stop_count)
        tell_stages(&t, &prose);
    conclude(&t, &prose);
    fprintf(out, "%s\n", dg_verdict_words(solution, false).text);
}
