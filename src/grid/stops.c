/* Reads a route's text, and takes its moves one by one. */
#include "grid/stops.h"

#include <inttypes.h>
#include <stdlib.h>

#define BAD(...) DG_FAIL(w->level->error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

enum {
    SHORT_LOOP = 50,        /* rounds, up to which none is left out */
    MOST_LOOPING = 1 << 20, /* moves in long loops whose rounds cannot be left out */
    MOST_DIGITS = 18        /* of a loop's rounds */
};

static void count_change(dg_walker *w, int64_t change) {
    w->lowest = w->tally.sum + change < w->tally.lowest ? w->count : w->lowest;
    w->tally = dg_add_to_tally(w->tally, change, &w->level->rules);
    w->round = dg_add_to_tally(w->round, change, &w->level->rules);
    w->deepest_fall = DG_MAX(w->deepest_fall, w->tally.peak - w->tally.sum);
}

static dungeon_status add_stop(dg_walker *w, const dg_step *step) {
    const dg_level *level = w->level;
    if (step->refusal == DG_ONTO_A_BAD_CELL)
        return dg_refuse_bad_cell(level, step->to);
    if (step->uses_up)
        DG_TRY(dg_spool_append(&w->used, &step->to, sizeof step->to, level->error));
    dungeon_stop *stop = &w->next;
    stop->row = step->to.row;
    stop->col = step->to.col;
    stop->cell = step->value;
    stop->health_before = w->knight.health;
    stop->health = step->health;
    stop->uses_up = step->uses_up;
    stop->was_used = step->was_used;
    if (w->keeps_stops)
        DG_TRY(dg_spool_append(&w->stops, stop, sizeof *stop, level->error));
    stop->skipped_gain = 0;
    dg_take_step(level, &w->knight, step);
    if (w->count && level->rules.step)
        count_change(w, -level->rules.step);
    count_change(w, step->value);
    if (step->health < level->rules.floor)
        w->death = DG_MIN(w->death, w->count);
    w->count++;
    return DUNGEON_OK;
}

static dungeon_status take_move(const dg_walker *w, const char **text, const dg_move **move) {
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

static dungeon_status follow(dg_walker *w, dg_text moves) {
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
static dungeon_status skip_rounds(dg_walker *w, size_t length, dungeon_place began,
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
static dungeon_status follow_loop(dg_walker *w, const char **text) {
    const dg_text moves = {*text + 1, *text + 1 + strcspn(*text + 1, "()")};
    const size_t digits = strncmp(moves.end, ")*", 2) ? 0 : strspn(moves.end + 2, "0123456789");
    uint64_t left = digits && digits <= MOST_DIGITS ? strtoull(moves.end + 2, NULL, 10) : 0;
    if (*moves.end == '(')
        return BAD(
            "`%s` has a loop within a loop; each is written like (RL)*20, one after the other",
            dg_quoted(dg_text_of(*text)).text);
    if (digits && !left)
        return BAD("`%s` has a count %s; a loop is written like (RL)*20",
                   dg_quoted(dg_text_of(*text)).text,
                   digits > MOST_DIGITS ? "with too many digits" : "of 0");
    if (!left || !dg_length(moves))
        return BAD("`%s` does not begin with a loop, which is written like (RL)*20",
                   dg_quoted(dg_text_of(*text)).text);
    if (moves.end[2 + digits] == ' ')
        return BAD("`%s` has a gap or a comma in its count; write a loop like (RL)*2000",
                   dg_quoted(dg_text_of(*text)).text);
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
static void judge_small_letters(dg_walker *w, const char *moves) {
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

dungeon_status dg_open_walker(dg_walker *w, const dg_level *level, const char *moves) {
    *w = (dg_walker){.level = level, .text = malloc(strlen(moves) + 1)};
    if (!w->text)
        return DG_NO_MEMORY(level->error);
    copy_without_gaps(moves, level->rules.directions == 8, w->text);
    judge_small_letters(w, moves);
    return dg_open_knight(&w->knight, level);
}

void dg_close_walker(dg_walker *w) {
    dg_close_knight(&w->knight);
    free(w->text);
    dg_spool_free(&w->stops);
    dg_spool_free(&w->used);
}

dungeon_status dg_find_stops(dg_walker *w, dungeon_place start, int64_t health) {
    for (size_t i = 0; i < DG_ITEM_COUNT(w->used, dungeon_place); i++)
        dg_restore_cell(w->level, &w->knight, DG_ITEMS(w->used, dungeon_place)[i]);
    dg_spool_cut(&w->used, 0);
    w->count = 0;
    w->tally = (dg_tally){0};
    w->deepest_fall = 0;
    w->death = w->lowest = DUNGEON_NOWHERE;
    w->knight.health = health;
    w->next = (dungeon_stop){0};
    w->looping_moves = 0;
    w->skipped_gain = 0;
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
    return DUNGEON_OK;
}
