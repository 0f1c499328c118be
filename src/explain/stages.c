/* Cuts a route into stages, and tells them: what he pays for, and what he fetches. */
#include "explain/prose.h"

enum { MOST_NAMED = 4 /* of a stage's losses */, MOST_LETTERS = 36 /* of its moves */ };

/* A route that cannot turn back fetches nothing, and so is a single stage. */
static bool fetches(const dungeon_solution *walk, size_t i) {
    return dg_roams(walk->level) &&
           (walk->stops[i].cell > 0 || dg_first_entry_at(walk, i) & ~(uint32_t)DUNGEON_DOOR);
}

bool dg_next_stage(const dungeon_solution *walk, dg_stage *stage) {
    const dungeon_stop *stops = walk->stops;
    const size_t end = dg_stops_reached(walk);
    size_t i = stage->last + 1;
    if (i >= end)
        return false;
    *stage = (dg_stage){.number = stage->number + 1, .first = i};
    while (i + 1 < end && !fetches(walk, i) && !stops[i].rounds)
        i++;
    /* A loop that begins right after a gain is part of that gain's stage. */
    i += i + 1 < end && !stops[i].rounds && stops[i + 1].rounds;
    stage->loop = stops[i].rounds ? i : 0;
    while (stage->loop && i + 1 < end && stops[i + 1].letters == stops[i].letters)
        i++;
    stage->last = i;
    return true;
}

dg_stage dg_stage_numbered(const dungeon_solution *walk, size_t number) {
    dg_stage stage = {0};
    while (stage.number < number && dg_next_stage(walk, &stage))
        continue;
    return stage;
}

/* The moves from one stop to a later one, or the first of very many. Neither is within a loop. */
static dg_words moves_between(const dungeon_solution *walk, size_t from, size_t to) {
    const size_t first = walk->stops[from].letters, length = walk->stops[to].letters - first;
    const char *letters = walk->moves + first;
    if (length <= MOST_LETTERS)
        return dg_words_of("%.*s", (int)length, letters);
    size_t shown = 0;
    while (shown < MOST_LETTERS / 2)
        shown += letters[shown] >= 'a' ? 2 : 1;
    return dg_words_of("%.*s... (%" PRIu64 " moves)", (int)shown, letters,
                       walk->stops[to].move_count - walk->stops[from].move_count);
}

static bool holds_tightest(const dungeon_solution *walk, const dg_stage *stage) {
    return stage->first <= walk->tightest && walk->tightest <= stage->last;
}

/* "the M at 3,4" or, if the grid was not drawn, "the loss at 3,4". */
static dg_words thing_words(const dg_level *level, const dungeon_stop *stop) {
    const dg_words symbol = dg_symbol_at(level, stop->row, stop->col);
    const char *kind = stop->cell < 0 ? "loss" : "gain";
    return dg_words_of("the %s at %zu,%zu",
                       *symbol.text && *symbol.text != ' ' ? symbol.text : kind, stop->row,
                       stop->col);
}

static void tell_losses(const dungeon_solution *walk, size_t first, size_t last,
                        dg_sentences *told) {
    int64_t on_ground = walk->level->rules.step * (int64_t)(last + 1 - first), paid = 0;
    const dungeon_stop *named[MOST_NAMED];
    size_t count = 0;
    for (const dungeon_stop *stop = &walk->stops[first]; stop <= &walk->stops[last]; stop++) {
        const bool is_ground = dg_is_ground(dg_kind_at(walk->level, dg_place_of_stop(stop)));
        *(is_ground ? &on_ground : &paid) -= DG_MIN(stop->cell, 0);
        if (!is_ground && stop->cell < 0)
            named[count++ % MOST_NAMED] = stop;
    }
    if (on_ground)
        dg_append(told, ", which costs %" PRId64, on_ground);
    dg_append(told, count ? ". Pay " : ".");
    if (count > MOST_NAMED)
        dg_append(told, "%" PRId64 " for %zu losses on the way.", paid, count);
    for (size_t i = 0; i < count && count <= MOST_NAMED; i++)
        dg_append(told, "%s%" PRId64 " for %s%s", dg_list_gap(i, count), -named[i]->cell,
                  thing_words(walk->level, named[i]).text, i + 1 == count ? "." : "");
}

/* In the order of the walk. Of many, it names the first few and the last stop's. */
static void tell_deeds(const dungeon_solution *walk, size_t first, size_t last,
                       dg_sentences *told) {
    size_t count = 0;
    for (size_t i = first; i <= last; i++) {
        const dg_words deed = dg_deed_words(walk, i);
        const char *opening = i == last ? " Then" : " On the way,";
        count += *deed.text != '\0';
        if (*deed.text && (count <= MOST_NAMED || i == last))
            dg_append(told, "%s %s %s %zu,%zu", count > 1 ? ", then" : opening, deed.text,
                      dg_jumps_to(walk, i) ? "to" : "at", walk->stops[i].row, walk->stops[i].col);
        else if (*deed.text && count == MOST_NAMED + 1)
            dg_append(told, ", and so on");
    }
    dg_append(told, "%s", count ? "." : "");
}

static void tell_arrival(const dungeon_solution *walk, size_t i, dg_sentences *told) {
    const dungeon_stop *stop = &walk->stops[i];
    const int64_t wasted = dg_lost_to_cap(walk, i);
    if (i + 1 == walk->stop_count && !dg_end_count(walk->level, DG_GOAL))
        dg_append(told, " That is the last required cell.");
    else if (i + 1 == walk->stop_count)
        dg_append(told, " That is the goal, %zu,%zu.", stop->row, stop->col);
    else if (stop->cell > 0)
        dg_append(
            told, " Fetch %" PRId64 " from %s%s.", stop->cell, thing_words(walk->level, stop).text,
            wasted ? dg_words_of(", of which %" PRId64 " is lost to the cap", wasted).text : "");
}

static dg_sentences stage_words(const dungeon_solution *walk, const dg_stage *stage) {
    const size_t arrival = stage->loop ? stage->loop - 1 : stage->last;
    const dg_words at_start = stage->number == 1 ? dg_deed_words(walk, 0) : (dg_words){""};
    dg_sentences told = {0};
    if (*at_start.text)
        dg_append(&told, "At the start, %s. ", at_start.text);
    if (arrival >= stage->first) {
        dg_append(&told, "Walk %s", moves_between(walk, stage->first - 1, arrival).text);
        tell_losses(walk, stage->first, arrival, &told);
        tell_deeds(walk, stage->first, arrival, &told);
        tell_arrival(walk, arrival, &told);
        dg_append(&told, " ");
    }
    if (stage->loop)
        dg_append(&told, "Go round the loop %s. ", moves_between(walk, arrival, stage->last).text);
    dg_append(&told, "Health goes from %" PRId64 " to %" PRId64 ".",
              walk->stops[stage->first].health_before, walk->stops[stage->last].health);
    return told;
}

static void conclude(const dungeon_solution *walk, dg_prose *prose) {
    dg_stage stage = {0};
    if (!walk->stop_count || walk->tightest == DUNGEON_NOWHERE)
        return;
    const dungeon_stop *stop = &walk->stops[walk->tightest];
    while (walk->tightest && dg_next_stage(walk, &stage) && !holds_tightest(walk, &stage))
        continue;
    const dg_words when =
        dg_words_of("at move %" PRIu64 ", in stage %zu", stop->move_count, stage.number);
    dg_say(prose,
           "The tightest point is cell %zu,%zu, %s. He has %" PRId64
           " left there, so with one less at the start he would die on it.",
           stop->row, stop->col, walk->tightest ? when.text : "the start itself",
           walk->level->rules.floor);
}

/* Of more than `most`, it tells the first, the last and the tightest. */
static void tell_stages(const dungeon_solution *walk, size_t count, size_t most, dg_prose *prose) {
    dg_json *json = prose->json;
    size_t told = 0; /* the number of the last one that was */
    for (dg_stage stage = {0}; dg_next_stage(walk, &stage);) {
        if (stage.number > (most + 1) / 2 && stage.number + most / 2 <= count &&
            !holds_tightest(walk, &stage))
            continue;
        if (json) {
            dg_json_open(json, NULL, '{');
            dg_json_count(json, "stage", stage.number);
            dg_json_count(json, "first", stage.first);
            dg_json_count(json, "last", stage.last);
            dg_json_string(json, "text", stage_words(walk, &stage).text);
            dg_json_close(json, '}');
            continue;
        }
        if (stage.number > told + 1)
            dg_say(prose, "%s", dg_more_words(stage.number - told - 1, walk->level).text);
        dg_say(prose, "%zu. %s", told = stage.number, stage_words(walk, &stage).text);
    }
}

void dg_put_stages(dg_json *json, const dungeon_solution *solution, size_t most) {
    const size_t count = dg_stage_numbered(solution, SIZE_MAX).number;
    dg_json_count(json, "stage_count", count);
    dg_json_open(json, "stages", '[');
    tell_stages(solution, count, most, &(dg_prose){.json = json});
    dg_json_close(json, ']');
    dg_json_open(json, "conclusion", '[');
    conclude(solution, &(dg_prose){.json = json});
    dg_json_close(json, ']');
}

static void introduce(const dungeon_solution *walk, size_t count, dg_prose *prose) {
    const dungeon_stop *start = walk->stops;
    const uint64_t moves = walk->stops[walk->stop_count - 1].move_count;
    dg_say(prose, "The best route%s takes %s. He enters %zu,%zu with %" PRId64 " health%s.%s",
           dg_is_unproved(walk) ? " that was found" : "", dg_count_words(moves, "move").text,
           start->row, start->col, walk->start_health,
           start->cell ? dg_words_of(", and its own value leaves him %" PRId64, start->health).text
                       : "",
           count > 1 ? " Each stage ends where he fetches something, or finishes." : "");
}

void dg_explain_stages(const dungeon_solution *solution, size_t most, bool as_json, FILE *out) {
    if (as_json) {
        dg_json json = dg_begin_answer(solution, out);
        dg_put_rules(&json, "intro", solution->level, NULL);
        dg_put_stages(&json, solution, most);
        dg_json_close(&json, '}');
        return;
    }
    const size_t count = dg_stage_numbered(solution, SIZE_MAX).number;
    dg_prose prose = {.out = out};
    dg_tell_rules(solution->level, &prose);
    if (solution->stop_count)
        introduce(solution, count, &prose);
    tell_stages(solution, count, most, &prose);
    conclude(solution, &prose);
    fprintf(out, "%s\n", dg_verdict_words(solution, false).text);
}
