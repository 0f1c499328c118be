/* Reads a route's text, and follows it under the rule of movement. */
#include "grid/stops.h"

#include <inttypes.h>
#include <stdlib.h>

#include "grid/cells.h"

#define BAD(...) DG_FAIL(w->problem->error, DUNGEON_BAD_ARGUMENT, __VA_ARGS__)

enum {
    SHORT_LOOP = 50,         /* rounds, up to which none is left out */
    MOST_UNFOLDED = 1 << 20, /* moves in long loops whose rounds cannot be left out */
    MOST_DIGITS = 18         /* of a loop's rounds */
};

typedef struct walker {
    const dg_problem *problem;
    dg_walk *walk;
    size_t room;             /* for stops */
    uint8_t *spent, *goals;  /* under free movement, a bit for each cell */
    const char *text;        /* all of the route, as tidy_route leaves it */
    bool may_mean_diagonals; /* by its small letters */
    dg_visit next;           /* the next stop's */
    uint64_t unfolded;       /* moves so far */
    int64_t skipped_gain;    /* likewise */
} walker;

static size_t index_of(const dg_problem *problem, dungeon_place place) {
    return place.row * problem->whole_cols + place.col;
}

static bool has_bit(const uint8_t *bits, size_t index) {
    return bits[index / 8] >> index % 8 & 1;
}

static void set_bit(uint8_t *bits, size_t index) {
    bits[index / 8] |= (uint8_t)(1U << index % 8);
}

static dungeon_place in_window(const dg_problem *problem, dungeon_place place) {
    return (dungeon_place){(place.row - problem->origin.row) * (size_t)problem->row_direction,
                           (place.col - problem->origin.col) * (size_t)problem->col_direction};
}

static bool is_wall(const dg_problem *problem, size_t row, size_t col) {
    const dungeon_place at = in_window(problem, (dungeon_place){row, col});
    return dg_decode(&problem->grid, at.row, at.col) == DUNGEON_WALL;
}

/* The end of a sentence on why the walk cannot go on by this move. It is empty if it can. */
static dg_words what_forbids(const dg_problem *problem, const dg_walk *walk, const dg_move *move) {
    const dungeon_stop *at = &walk->stops[walk->count - 1];
    const dungeon_place to = {at->row + (size_t)move->down, at->col + (size_t)move->right},
                        window = in_window(problem, to);
    const bool is_allowed = dg_roams(problem)
                                ? move < dg_moves + problem->movement.directions
                                : move == dg_right(problem) || move == dg_down(problem);
    if (to.row >= problem->whole_rows || to.col >= problem->whole_cols)
        return dg_words_of("leaves the grid from cell %zu,%zu", at->row, at->col);
    if (dg_roams(problem) && walk->arrived)
        return dg_words_of("comes after the goal at %zu,%zu, where the walk ends", at->row,
                           at->col);
    if (dg_roams(problem) && !is_allowed)
        return dg_words_of("is a diagonal, which takes --directions 8");
    if (!is_allowed || window.row >= problem->grid.rows || window.col >= problem->grid.cols)
        return dg_words_of("from cell %zu,%zu does not go towards the goal, %zu,%zu; "
                           "--directions 4 allows that",
                           at->row, at->col, problem->options.to_row, problem->options.to_col);
    if (is_wall(problem, to.row, to.col))
        return dg_words_of("hits the wall at %zu,%zu", to.row, to.col);
    if (move->down && move->right &&
        (is_wall(problem, at->row, to.col) || is_wall(problem, to.row, at->col)))
        return dg_words_of("from cell %zu,%zu squeezes past a wall", at->row, at->col);
    return (dg_words){""};
}

bool dg_may_move(const dg_problem *problem, const dg_walk *walk, const dg_move *move) {
    return !*what_forbids(problem, walk, move).text;
}

static dungeon_status make_room(walker *w, size_t room) {
    dg_walk *walk = w->walk;
    dungeon_stop *stops = dg_reallocate(walk->stops, room, sizeof *stops);
    walk->stops = stops ? stops : walk->stops;
    dg_visit *visits = stops && w->spent ? dg_reallocate(walk->visits, room, sizeof *visits) : NULL;
    walk->visits = visits ? visits : walk->visits;
    w->room = room;
    return stops && (visits || !w->spent) ? DUNGEON_OK : DG_NO_MEMORY(w->problem->error);
}

static dungeon_status enter(walker *w, dungeon_place place) {
    const dg_problem *problem = w->problem;
    const dungeon_place window = in_window(problem, place);
    dg_walk *walk = w->walk;
    if (walk->count == w->room)
        DG_TRY(make_room(w, 2 * w->room));
    dungeon_stop *stop = &walk->stops[walk->count++];
    *stop = (dungeon_stop){.row = place.row, .col = place.col};
    DG_TRY(dg_read_cell(problem, window.row, window.col, &stop->cell));
    if (!w->spent) {
        walk->arrived = dg_is_goal(problem, window.row, window.col);
        return DUNGEON_OK;
    }
    dg_visit *visit = &walk->visits[walk->count - 1];
    *visit = w->next;
    w->next.skipped_gain = 0;
    visit->is_spent = has_bit(w->spent, index_of(problem, place));
    stop->cell = visit->is_spent ? 0 : stop->cell;
    visit->uses_up = dg_acts_once(problem, place.row, place.col, stop->cell);
    if (visit->uses_up)
        set_bit(w->spent, index_of(problem, place));
    walk->arrived = has_bit(w->goals, index_of(problem, place));
    return DUNGEON_OK;
}

/* Small letters are straight moves too, but only where they cannot be meant as diagonals. */
static dungeon_status take_move(const walker *w, const char **text, const dg_move **move) {
    const bool has_eight = w->problem->movement.directions == 8;
    const char first = **text;
    *move = has_eight || (dg_roams(w->problem) && w->may_mean_diagonals) ? dg_take_diagonal(text)
                                                                         : NULL;
    if (!*move && !(has_eight && first >= 'a'))
        *move = dg_take_move(text);
    if (*move)
        return DUNGEON_OK;
    dg_text rest = dg_text_of(*text);
    dg_take_char(&rest);
    return BAD("move %" PRIu64 " is `%s`, but a move is R, D, L or U%s", w->next.moves,
               dg_quoted((dg_text){*text, rest.at}).text,
               has_eight ? ", or a diagonal: dr, dl, ur or ul" : "");
}

static dungeon_status follow(walker *w, dg_text moves) {
    while (moves.at < moves.end) {
        const dg_move *move;
        const size_t offset = (size_t)(moves.at - w->text);
        w->next.moves++;
        DG_TRY(take_move(w, &moves.at, &move));
        memcpy(w->walk->route.moves + offset, move->name, strlen(move->name));
        w->next.letters = DG_MAX(w->next.letters, (size_t)(moves.at - w->text));
        const dg_words fault = what_forbids(w->problem, w->walk, move);
        if (*fault.text)
            return BAD("move %" PRIu64 " (%s) %s", w->next.moves, move->name, fault.text);
        const dungeon_stop *at = &w->walk->stops[w->walk->count - 1];
        DG_TRY(
            enter(w, (dungeon_place){at->row + (size_t)move->down, at->col + (size_t)move->right}));
    }
    return DUNGEON_OK;
}

/* Called after a loop's third round, of `length` moves, to leave out all others but the last. From
 * the second round on all are alike, since the first used up what it could. So if they do not lose,
 * a knight who survived the third survives them all. */
static dungeon_status skip_rounds(walker *w, size_t length, uint64_t *rounds_left) {
    const dungeon_options *rules = &w->problem->options;
    const dungeon_stop *before = &w->walk->stops[w->walk->count - 1 - length];
    const uint64_t skipped = *rounds_left - 1;
    dg_tally round = {0};
    for (size_t i = 1; i <= length; i++)
        round = dg_add_to_tally(round, before[i].cell, rules);
    const bool can_skip =
        round.sum >= 0 && before->row == before[length].row && before->col == before[length].col;
    uint64_t moves = 0;
    int64_t gain = 0;
    if (__builtin_mul_overflow(skipped, length, &moves) || moves > INT64_MAX - w->next.moves ||
        (can_skip ? __builtin_mul_overflow(skipped, round.sum, &gain) ||
                        gain > INT64_MAX / 4 - w->skipped_gain
                  : (w->unfolded += moves) >
                        MOST_UNFOLDED + (uint64_t)w->problem->whole_rows + w->problem->whole_cols))
        return BAD("the loop of %" PRIu64 " rounds is too long to walk", w->next.rounds);
    if (!can_skip)
        return DUNGEON_OK;
    w->skipped_gain += gain;
    w->next.skipped_gain = gain;
    w->next.ceiling = rules->cap - (round.peak - round.sum);
    w->next.moves += moves;
    *rounds_left = 1;
    return DUNGEON_OK;
}

/* Takes a loop such as (RL)*20 off the text, and follows it. */
static dungeon_status follow_loop(walker *w, const char **text) {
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
        const size_t earlier = w->walk->count;
        DG_TRY(follow(w, moves));
        if (--left + round > SHORT_LOOP && round == 3)
            DG_TRY(skip_rounds(w, w->walk->count - earlier, &left));
    }
    w->next.rounds = 0;
    return DUNGEON_OK;
}

/* Copies the moves into the walk's route, without white space and commas. Where closing a gap would
 * make a diagonal or a longer count, a space stays, and the route is refused when it gets there. */
static void tidy_route(walker *w, const char *moves) {
    const bool has_eight = w->problem->movement.directions == 8;
    dg_route *route = &w->walk->route;
    size_t words = 0;
    bool has_lone_diagonal = false;
    for (dg_text rest = dg_text_of(moves), word; dg_length(word = dg_take_word(&rest, ","));
         words++) {
        char *last = &route->moves[words ? route->length - 1 : 0];
        const bool may_begin_diagonal = words && dg_is_one_of((uint32_t)*last, "du");
        if (may_begin_diagonal && !has_eight)
            *last = *last == 'd' ? 'D' : 'U';
        else if (may_begin_diagonal ||
                 (words && dg_is_digit((uint32_t)*last) && dg_is_digit((uint32_t)*word.at)))
            route->moves[route->length++] = ' ';
        memcpy(route->moves + route->length, word.at, dg_length(word));
        route->length += dg_length(word);
        has_lone_diagonal |= dg_take_diagonal(&word.at) && word.at == word.end;
    }
    route->moves[route->length] = '\0';
    w->text = route->moves;
    w->may_mean_diagonals = strpbrk(moves, "RDLU") || (has_lone_diagonal && words > 1);
}

static dungeon_status follow_all(walker *w, dungeon_place from, const char *moves) {
    const dg_problem *problem = w->problem;
    for (size_t i = 0; w->goals && i < dg_end_count(problem, DG_GOAL); i++)
        set_bit(w->goals, index_of(problem, dg_end_at(problem, DG_GOAL, i)));
    tidy_route(w, moves);
    DG_TRY(make_room(w, w->walk->route.length + 1));
    if (is_wall(problem, from.row, from.col))
        return BAD("there is no move 1: the start is a wall");
    DG_TRY(enter(w, from));
    for (const char *text = w->text; *text;) {
        const dg_text plain = {text, text + strcspn(text, "(")};
        text = plain.end;
        DG_TRY(dg_length(plain) ? follow(w, plain) : follow_loop(w, &text));
    }
    return DUNGEON_OK;
}

dungeon_status dg_find_stops(const dg_problem *problem, dungeon_place from, const char *moves,
                             dg_walk *walk) {
    walker w = {problem, walk};
    const size_t bytes = problem->whole_rows * problem->whole_cols / 8 + 1;
    walk->route = (dg_route){calloc(strlen(moves) + 1, 1)};
    w.spent = dg_roams(problem) ? calloc(bytes, 2) : NULL;
    w.goals = w.spent ? w.spent + bytes : NULL;
    const dungeon_status status = walk->route.moves && (w.spent || !dg_roams(problem))
                                      ? follow_all(&w, from, moves)
                                      : DG_NO_MEMORY(problem->error);
    free(w.spent);
    return status;
}
