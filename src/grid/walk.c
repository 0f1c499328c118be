/* Reads a route's text, and takes its moves one by one, which gives a solution its stops. */
#include <inttypes.h>
#include <stdlib.h>

#include "grid/solution.h"

#define BAD(...) DG_FAIL(w->level->error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

enum {
    SHORT_LOOP = 50,        /* rounds, up to which none is left out */
    MOST_LOOPING = 1 << 20, /* moves in long loops whose rounds cannot be left out */
    MOST_DIGITS = 18        /* of a loop's rounds */
};

/* Follows one route, perhaps from several starts in turn. */
typedef struct walker {
    const dg_level *level;
    dg_knight knight;
    char *text;            /* the route without white space, and its straight moves in capitals */
    bool has_diagonals;    /* small letters that pair up are read as diagonals */
    bool passed_diagonals; /* they all pair up, but were read as straight moves */
    bool may_stop_short;   /* of a goal */

    bool only_measures;     /* it keeps no stops, and so cannot begin again */
    dg_spool stops;         /* of dungeon_stop, with all but their needs */
    dungeon_stop next;      /* what is already known of the next one */
    size_t count;           /* of stops so far, kept or not */
    dg_tally tally;         /* of the whole walk */
    dg_tally round;         /* of the round of a loop that he is in */
    int64_t deepest_fall;   /* from a peak of the tally */
    uint64_t looping_moves; /* in long loops whose rounds cannot be left out */
    int64_t skipped_gain;   /* of all rounds that were left out */
} walker;

/* ---- The text ---- */

/* Copies the moves without white space and commas. Where closing a gap would make a diagonal or a
 * longer count, a space stays, and the route is refused when it gets there. */
static void copy_without_gaps(const char *moves, bool has_eight, char *copy) {
    size_t length = 0;
    for (dg_text rest = dg_text_of(moves), word; dg_length(word = dg_take_word(&rest, ","));) {
        const uint32_t last = length ? (uint32_t)copy[length - 1] : 0;
        const bool may_begin_diagonal = dg_is_one_of(last, "du");
        if (may_begin_diagonal && !has_eight)
            copy[length - 1] = last == 'd' ? 'D' : 'U';
        else if (may_begin_diagonal || (dg_is_digit(last) && dg_is_digit((uint32_t)*word.at)))
            copy[length++] = ' ';
        memcpy(copy + length, word.at, dg_length(word));
        length += dg_length(word);
    }
    copy[length] = '\0';
}

/* Decides whether small letters such as dr are one diagonal or two straight moves. With 8
 * directions they are a diagonal. With 4 they are straight, as in drdr, unless the route also has
 * capitals, as in Rdr, or the pair is a word of its own, as in "dr dr". The user then meant a
 * diagonal, which is refused. */
static void judge_small_letters(walker *w, const char *moves) {
    size_t words = 0, pairs = 0, singles = 0;
    bool has_lone_pair = false;
    for (dg_text rest = dg_text_of(moves), word; dg_length(word = dg_take_word(&rest, ","));) {
        words++;
        for (const char *at = word.at; at < word.end;) {
            if (dg_take_diagonal(&at)) {
                pairs++;
                has_lone_pair |= dg_length(word) == 2;
            } else {
                singles += dg_is_one_of((uint32_t)*at++, "rdlu");
            }
        }
    }
    const bool shows_it = strpbrk(moves, "RDLU") || (has_lone_pair && words > 1);
    w->has_diagonals = w->level->rules.directions == 8 || (dg_roams(w->level) && shows_it);
    w->passed_diagonals = !w->has_diagonals && pairs && !singles;
}

static dungeon_status open_walker(walker *w, const char *moves) {
    DG_TRY(DG_NEW(w->text, strlen(moves) + 1, w->level->error));
    copy_without_gaps(moves, w->level->rules.directions == 8, w->text);
    judge_small_letters(w, moves);
    return dg_open_knight(&w->knight, w->level);
}

static void close_walker(walker *w) {
    dg_close_knight(&w->knight);
    free(w->text);
    dg_spool_free(&w->stops);
}

/* ---- One walk, from one start ---- */

static void count_change(walker *w, int64_t change) {
    w->tally = dg_add_to_tally(w->tally, change, &w->level->rules);
    w->round = dg_add_to_tally(w->round, change, &w->level->rules);
    w->deepest_fall = DG_MAX(w->deepest_fall, w->tally.peak - w->tally.sum);
}

static dungeon_status add_stop(walker *w, const dg_step *step) {
    const dg_level *level = w->level;
    if (step->refusal == DG_ONTO_A_BAD_CELL)
        return dg_refuse_bad_cell(level, step->to);
    dungeon_stop *stop = &w->next;
    stop->row = step->to.row;
    stop->col = step->to.col;
    stop->cell = step->value;
    stop->health_before = w->knight.health;
    stop->health = step->health;
    stop->uses_up = step->uses_up;
    stop->was_used = step->was_used;
    if (!w->only_measures)
        DG_TRY(dg_spool_append(&w->stops, stop, sizeof *stop, level->error));
    stop->skipped_gain = 0;
    dg_take_step(level, &w->knight, step);
    if (w->count && level->rules.step)
        count_change(w, -level->rules.step);
    count_change(w, step->value);
    w->count++;
    return DUNGEON_OK;
}

static dungeon_status take_move(const walker *w, const char **text, const dg_move **move) {
    const bool has_eight = w->level->rules.directions == 8;
    const char first = **text;
    *move = w->has_diagonals ? dg_take_diagonal(text) : NULL;
    if (!*move && !(has_eight && first >= 'a'))
        *move = dg_take_move(text);
    if (*move)
        return DUNGEON_OK;
    dg_text rest = dg_text_of(*text);
    dg_take_char(&rest);
    return BAD("move %" PRIu64 " is `%s`, but a move is R, D, L or U%s", w->next.move_count,
               dg_quoted((dg_text){*text, rest.at}).text,
               has_eight ? ", or a diagonal: dr, dl, ur or ul" : "");
}

static dungeon_status follow(walker *w, dg_text moves) {
    while (moves.at < moves.end) {
        const dg_move *move;
        const size_t offset = (size_t)(moves.at - w->text);
        w->next.move_count++;
        DG_TRY(take_move(w, &moves.at, &move));
        memcpy(w->text + offset, move->name, strlen(move->name));
        memcpy(w->next.move, move->name, 2);
        w->next.direction = (uint8_t)(move - dg_moves);
        w->next.letters = DG_MAX(w->next.letters, (size_t)(moves.at - w->text));
        const dg_step step = dg_try_move(w->level, &w->knight, move);
        if (step.refusal && step.refusal != DG_ONTO_A_BAD_CELL)
            return BAD("move %" PRIu64 " (%s) %s", w->next.move_count, move->name,
                       dg_refusal_words(w->level, &w->knight, &step).text);
        DG_TRY(add_stop(w, &step));
    }
    return DUNGEON_OK;
}

/* Called after a loop's third round, of `length` moves, to leave out all others but the last. From
 * the second round on all are alike, since the first used up what it could. So if they do not lose,
 * a knight who survived the third survives them all. */
static dungeon_status skip_rounds(walker *w, size_t length, dungeon_place began,
                                  uint64_t *rounds_left) {
    const dg_rules *rules = &w->level->rules;
    const uint64_t skipped = *rounds_left - 1;
    const dg_tally round = w->round;
    const bool can_skip = round.sum >= 0 && dg_is_same_place(began, w->knight.at);
    const uint64_t most_looping =
        MOST_LOOPING + (uint64_t)w->level->grid.rows + w->level->grid.cols;
    uint64_t moves = 0;
    int64_t gain = 0;
    const bool has_too_many_moves = __builtin_mul_overflow(skipped, length, &moves) ||
                                    moves > INT64_MAX - w->next.move_count ||
                                    (!can_skip && (w->looping_moves += moves) > most_looping);
    const bool gains_too_much = can_skip && (__builtin_mul_overflow(skipped, round.sum, &gain) ||
                                             gain > INT64_MAX / 4 - w->skipped_gain);
    if (has_too_many_moves || gains_too_much)
        return BAD("the loop of %" PRIu64 " rounds is too long to walk", w->next.rounds);
    if (!can_skip)
        return DUNGEON_OK;
    /* If a round reaches the cap, it ends lower by as much as it falls after its peak. */
    w->knight.health = DG_MIN(dg_health_after(rules, w->knight.health, gain),
                              rules->cap - (round.peak - round.sum));
    w->skipped_gain += gain;
    w->next.skipped_gain = gain;
    w->next.move_count += moves;
    w->tally.sum += gain;
    w->tally.peak = DG_MAX(w->tally.peak, w->tally.sum + round.peak - round.sum);
    *rounds_left = 1;
    return DUNGEON_OK;
}

/* Takes a loop such as (RL)*20 off the text, and follows it. */
static dungeon_status follow_loop(walker *w, const char **text) {
    const dg_text moves = {*text + 1, *text + 1 + strcspn(*text + 1, "()")};
    const size_t digits = strncmp(moves.end, ")*", 2) ? 0 : strspn(moves.end + 2, "0123456789");
    uint64_t left = digits ? strtoull(moves.end + 2, NULL, 10) : 0;
    const char *fault = NULL;
    if (*moves.end == '(')
        fault = "has a loop within a loop; each is written like (RL)*20, one after the other";
    else if (digits > MOST_DIGITS)
        fault = "has a count with too many digits; a loop is written like (RL)*20";
    else if (digits && !left)
        fault = "has a count of 0; a loop is written like (RL)*20";
    else if (!left || !dg_length(moves))
        fault = "does not begin with a loop, which is written like (RL)*20";
    else if (moves.end[2 + digits] == ' ')
        fault = "has a gap or a comma in its count; write a loop like (RL)*2000";
    if (fault)
        return BAD("`%s` %s", dg_quoted(dg_text_of(*text)).text, fault);
    *text = moves.end + 2 + digits;
    w->next.rounds = left;
    w->next.letters = (size_t)(*text - w->text);
    for (uint64_t round = 1; left; round++) {
        const size_t earlier = w->count;
        const dungeon_place began = w->knight.at;
        w->round = (dg_tally){0};
        DG_TRY(follow(w, moves));
        if (--left + round > SHORT_LOOP && round == 3)
            DG_TRY(skip_rounds(w, w->count - earlier, began, &left));
    }
    w->next.rounds = 0;
    return DUNGEON_OK;
}

static dungeon_status refuse_short_route(const walker *w) {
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

/* Undoes the last walk, and goes as far as the rules allow, dead or alive. */
static dungeon_status walk_from(walker *w, dungeon_place start, int64_t health) {
    const dungeon_stop *earlier = DG_ITEMS(w->stops, dungeon_stop);
    for (size_t i = 0; i < w->count; i++)
        if (earlier[i].uses_up)
            dg_restore_cell(w->level, &w->knight, dg_place_of_stop(&earlier[i]));
    dg_spool_cut(&w->stops, 0);
    w->count = 0;
    w->looping_moves = 0;
    w->skipped_gain = 0;
    w->tally = (dg_tally){0};
    w->next = (dungeon_stop){0};
    w->knight.health = health;
    const dg_step first = dg_try_start(w->level, &w->knight, start);
    if (first.refusal == DG_INTO_A_WALL)
        return BAD("there is no move 1: the start is a wall");
    if (first.refusal == DG_INTO_A_DOOR || first.refusal == DG_INTO_A_LOCK)
        return BAD("there is no move 1: the start is %s",
                   dg_gate_words(w->level, start, first.refusal == DG_INTO_A_LOCK).text);
    DG_TRY(add_stop(w, &first));
    for (const char *text = w->text; *text;) {
        const dg_text plain = {text, text + strcspn(text, "(")};
        text = plain.end;
        DG_TRY(dg_length(plain) ? follow(w, plain) : follow_loop(w, &text));
    }
    return w->knight.has_arrived || w->may_stop_short ? DUNGEON_OK : refuse_short_route(w);
}

/* ---- A walk as a solution ---- */

/* Takes the start from which the moves arrive, or else are at least allowed, and of those the one
 * that needs least. If they fit none, the error is for the start from which they get furthest. */
static dungeon_status choose_start(walker *w, dungeon_place *start) {
    const size_t arrives = SIZE_MAX, stops_short = SIZE_MAX - 1; /* above any count of stops */
    const dg_level *level = w->level;
    size_t best_fit = 0;
    int64_t best_need = DUNGEON_INFINITE;
    for (size_t i = 0; i < dg_end_count(level, DG_START); i++) {
        const dungeon_status status = walk_from(w, dg_end_at(level, DG_START, i), 0);
        if (status == DUNGEON_NO_MEMORY)
            return status;
        size_t fit = w->count;
        int64_t need = DUNGEON_INFINITE;
        if (status == DUNGEON_OK) {
            fit = w->knight.has_arrived ? arrives : stops_short;
            need = dg_tally_need(w->tally, &level->rules);
        }
        if (fit > best_fit || (fit == best_fit && need < best_need)) {
            best_fit = fit;
            best_need = need;
            *start = dg_end_at(level, DG_START, i);
        }
        if (fit == arrives && need == level->rules.floor)
            break;
    }
    return DUNGEON_OK;
}

/* Goes backwards, to set each stop's need. So the stop that it takes last for his death, or for the
 * tightest, is the first at which he is below the floor, or on it. */
static void judge_stops(dungeon_solution *walk, dungeon_stop *stops) {
    const dg_rules *rules = &walk->level->rules;
    int64_t need = rules->floor;
    walk->death = walk->tightest = DUNGEON_NOWHERE;
    for (size_t i = walk->stop_count; i-- > 0;) {
        if (stops[i].health < rules->floor)
            walk->death = i;
        if (DG_MIN(stops[i].health, stops[i].health_before - dg_step_to(walk, i)) == rules->floor)
            walk->tightest = i;
        need = stops[i].need = dg_need(stops[i].cell, need, need, rules->floor, rules->cap);
        need = dg_need(-rules->step, need, need, rules->floor, rules->cap);
        if (need != DUNGEON_INFINITE)
            need = DG_MAX(need - stops[i].skipped_gain, rules->floor);
    }
    if (walk->start_health != stops->need || stops->need == rules->floor)
        walk->tightest = DUNGEON_NOWHERE;
}

/* The solution takes over the walker's text and stops. */
static dungeon_status keep_walk(walker *w, dungeon_place start, int64_t health,
                                dungeon_solution *walk) {
    const dg_level *level = w->level;
    if (health == DUNGEON_INFINITE) {
        DG_TRY(walk_from(w, start, 0));
        health = DG_MIN(dg_tally_need(w->tally, &level->rules), level->rules.cap);
    }
    DG_TRY(walk_from(w, start, health));
    free((void *)walk->moves);
    walk->moves = w->text;
    walk->stops = DG_ITEMS(w->stops, dungeon_stop);
    walk->stop_count = w->count;
    walk->start_health = health;
    walk->start = start;
    walk->goal = w->knight.at;
    walk->has_arrived = w->knight.has_arrived;
    judge_stops(walk, DG_ITEMS(w->stops, dungeon_stop));
    w->text = NULL;
    w->stops = (dg_spool){0};
    if (walk->at_most == DUNGEON_INFINITE) /* a solver's bounds stay */
        walk->at_least = walk->at_most = walk->stops->need;
    if (!w->passed_diagonals)
        return DUNGEON_OK;
    const dg_words note = dg_words_of("each small letter of the route was read as a straight move; "
                                      "with %s, a pair such as dr is a diagonal",
                                      dg_remedy(level->spell, "directions", "8").text);
    walk->note = strdup(note.text);
    return walk->note ? DUNGEON_OK : DG_NO_MEMORY(level->error);
}

dungeon_status dg_follow_from(dungeon_solution *walk, dungeon_place start, const char *moves,
                              int64_t health) {
    DG_OWNED(close_walker) walker w = {.level = walk->level, .may_stop_short = true};
    DG_TRY(open_walker(&w, moves));
    return keep_walk(&w, start, health, walk);
}

dungeon_status dg_add_stops(dungeon_solution *solution) {
    if (!solution->moves)
        return DUNGEON_OK;
    return dg_follow_from(solution, solution->start, solution->moves, solution->at_most);
}

dungeon_status dg_measure_route(dungeon_solution *walk, dungeon_place start, const char *moves) {
    DG_OWNED(close_walker) walker w = {.level = walk->level, .only_measures = true};
    DG_TRY(open_walker(&w, moves));
    DG_TRY(walk_from(&w, start, 0));
    walk->at_most = dg_tally_need(w.tally, &w.level->rules);
    walk->least_cap = w.level->rules.floor + w.deepest_fall;
    walk->goal = w.knight.at;
    return DUNGEON_OK;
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
    DG_OWNED(close_walker)
    walker w = {.level = &level, .may_stop_short = flags & DUNGEON_UNFINISHED};
    dungeon_place start = dg_end_at(&level, DG_START, 0);
    DG_TRY(open_walker(&w, moves));
    if (dg_end_count(&level, DG_START) > 1)
        DG_TRY(choose_start(&w, &start));
    DG_TRY(dg_new_solution(&level, solution));
    DG_TRY(dg_hand_over(solution, keep_walk(&w, start, health, *solution)));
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
