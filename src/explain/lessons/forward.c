/* Going forwards, and where that goes wrong. */
#include <stdlib.h>

#include "explain/trace.h"

#define COUNTEREXAMPLE "[[1,-3,3],[0,-2,0],[-3,-3,-3]]"

typedef struct watching {
    dg_trace *trace;
    uint8_t *kept_left; /* a bit per cell */
} watching;

/* After a way in that began with the true answer. */
static int64_t in_hand(const dungeon_solution *solution, dg_tally way) {
    return DG_MIN(solution->at_most + way.sum, solution->level->rules.cap - (way.peak - way.sum));
}

/* What the rest of the best route calls for, after one of its cells. */
static int64_t called_for(const dungeon_solution *solution, const dg_forward_step *step) {
    const size_t next = step->row + step->col + 1;
    return next < solution->stop_count ? solution->stops[next].need : solution->level->rules.floor;
}

/* The mistake is at the first cell of the best route whose kept way cannot finish that route on the
 * true answer. */
static void see_step(const dg_forward_step *step, void *context) {
    const watching *w = context;
    dg_trace *trace = w->trace;
    const dungeon_solution *solution = trace->solution;
    const dg_level *level = solution->level;
    const size_t index = step->row * level->window.cols + step->col;
    const int64_t price = dg_tally_need(dg_kept(step), &level->rules);
    dg_traced *traced = dg_keep_step(trace);
    if (traced)
        traced->forward = *step;
    dg_label(trace, step->row, step->col, price);
    w->kept_left[index / 8] |= (uint8_t)(step->kept_left << index % 8);
    if (trace->dropped || !solution->stop_count ||
        solution->stops[step->row + step->col].row != dg_whole_row(level, step->row))
        return;
    trace->dropped =
        price > solution->at_most || in_hand(solution, dg_kept(step)) < called_for(solution, step);
    trace->drop = *step;
}

static dungeon_status run(dg_trace *trace) {
    const dg_level *level = trace->solution->level;
    const size_t rows = level->window.rows, cols = level->window.cols;
    watching w = {trace, calloc(rows, cols / 8 + 1)};
    char *moves = calloc(dg_distance(level) + 1, 1);
    trace->expected = (uint64_t)rows * cols;
    trace->memory = cols;
    dungeon_status status = w.kept_left && moves ? dg_run_forward(level, see_step, &w, &trace->best)
                                                 : DG_NO_MEMORY(level->error);
    if (status == DUNGEON_OK && trace->best != DUNGEON_INFINITE) {
        for (size_t r = rows - 1, c = cols - 1; r + c > 0;) {
            const bool left = w.kept_left[(r * cols + c) / 8] >> (r * cols + c) % 8 & 1;
            left ? c-- : r--;
            moves[r + c] = *(left ? dg_right : dg_down)(level)->name;
        }
        status = dg_follow(&trace->own, moves, trace->best, 0);
    }
    free(w.kept_left);
    free(moves);
    return status;
}

static bool is_wrong(const dg_trace *trace) {
    return trace->best != trace->solution->at_most;
}

static bool is_mistake(const dg_trace *trace, const dg_forward_step *step) {
    return is_wrong(trace) && step->row == trace->drop.row && step->col == trace->drop.col;
}

static const char *way_name(const dg_level *level, bool left) {
    if (left)
        return level->col_direction > 0 ? "from the left" : "from the right";
    return level->row_direction > 0 ? "from above" : "from below";
}

static void introduce(const dg_trace *trace, dg_prose *prose) {
    const dg_level *level = trace->solution->level;
    dg_say(
        prose,
        "It is tempting to work forwards from the start. This lesson does, to show why that is a "
        "mistake. There are two ways into a cell: %s and %s. Each has a sum, of its cells so far, "
        "and a price: the least starting health that survives it so far.",
        way_name(level, true), way_name(level, false));
    if (level->rules.cap != DUNGEON_INFINITE)
        dg_say(prose,
               "The sum counts gains that the cap takes away, so it can promise more health than "
               "he has. A way ends where its sum has fallen more than %" PRIu64
               " from a peak, as even "
               "a knight at the cap dies of that.",
               (uint64_t)level->rules.cap - (uint64_t)level->rules.floor);
    dg_say(prose,
           "At each cell, keep the way with the lower price or, if they tie, the one with the "
           "higher sum. Forget the other. The price of the way that is kept at the goal is "
           "offered as the answer.");
}

static dg_words way_words(dg_tally way, const dg_rules *rules) {
    if (way.dead)
        return (dg_words){"."};
    return dg_words_of("price %" PRId64 ", sum %+" PRId64, dg_tally_need(way, rules), way.sum);
}

static dg_sentences narrate(const dg_trace *trace, const dg_traced *traced) {
    const dg_level *level = trace->solution->level;
    const dg_rules *rules = &level->rules;
    const dg_forward_step *step = &traced->forward;
    const dg_words kept = way_words(dg_kept(step), rules);
    dg_sentences told = {0};
    dg_append(&told, "Cell %s ", dg_place_words(level, step->row, step->col).text);
    if (dg_decode(&level->window, step->row, step->col) == DUNGEON_WALL)
        dg_append(&told, "is a wall.");
    else if (dg_kept(step).dead)
        dg_append(&told, "has no way in: of the ways that were kept, none gets here alive.");
    else if (!traced->number)
        dg_append(&told, "is the start: %s.", kept.text);
    else if (step->left.dead || step->above.dead)
        dg_append(&told, "has one way in, %s: %s.", way_name(level, step->kept_left), kept.text);
    else
        dg_append(&told, "has a way in %s (%s) and one %s (%s). It keeps the one %s, %s.",
                  way_name(level, true), way_words(step->left, rules).text, way_name(level, false),
                  way_words(step->above, rules).text, way_name(level, step->kept_left),
                  step->left.lowest != step->above.lowest ? "for its lower price"
                  : step->left.sum != step->above.sum     ? "for its higher sum"
                                                          : "as they tie");
    if (is_mistake(trace, step))
        dg_append(&told, " This is the mistake: the cells ahead call for the way that it forgets.");
    return told;
}

static dg_words arrival_words(const dungeon_solution *solution, dg_tally way) {
    const int64_t health = in_hand(solution, way), lost = solution->at_most + way.sum - health;
    const dg_words sum = dg_sum_words(solution->at_most, way.sum);
    if (!lost)
        return sum;
    return dg_words_of("%" PRId64 " (it would be %s, but %" PRId64 " of that was lost to the cap)",
                       health, sum.text, lost);
}

static void tell_mistake(const dg_trace *trace, dg_prose *prose) {
    const dungeon_solution *solution = trace->solution;
    const dg_level *level = solution->level;
    const dg_forward_step *drop = &trace->drop;
    const dg_tally kept = dg_kept(drop), lost = drop->kept_left ? drop->above : drop->left;
    dg_say(
        prose,
        "It goes wrong at cell %s. It keeps the way %s (%s), and forgets the way %s (%s). Let the "
        "knight start with the true answer, %" PRId64 ". By the kept way he leaves that cell with "
        "%s. By the forgotten way he leaves it with %s. The rest of the best route calls for "
        "%" PRId64 ", so only the forgotten way will do.",
        dg_place_words(level, drop->row, drop->col).text, way_name(level, drop->kept_left),
        way_words(kept, &level->rules).text, way_name(level, !drop->kept_left),
        way_words(lost, &level->rules).text, solution->at_most, arrival_words(solution, kept).text,
        arrival_words(solution, lost).text, called_for(solution, drop));
    dg_say(prose,
           "A way in has two merits, a low price and much health in hand. Which one matters "
           "depends on the cells ahead, and a forward pass has not seen them. Working backwards, "
           "they are known.");
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    const dungeon_solution *solution = trace->solution;
    dg_words result = {"no way"};
    if (trace->own.stop_count)
        result =
            dg_words_of("%" PRId64 "%s%s", trace->best, trace->own.stop_count > 1 ? ", by " : "",
                        dg_route_words(trace->own.moves).text);
    if (!is_wrong(trace)) {
        dg_say(prose,
               "Going forwards gives %s. That happens to be right on this grid. It is wrong on "
               "this one:",
               result.text);
        dg_say(prose, "    " COUNTEREXAMPLE);
        return;
    }
    dg_say(prose, "Going forwards gives %s. But the answer is %" PRId64 ", by %s.", result.text,
           solution->at_most, dg_route_words(solution->moves).text);
    tell_mistake(trace, prose);
}

static void name_columns(const dg_trace *trace, dg_columns *line) {
    const dg_level *level = trace->solution->level;
    *line = (dg_columns){{{"cell"},
                          {"value"},
                          dg_words_of("%s", way_name(level, true)),
                          dg_words_of("%s", way_name(level, false)),
                          {"keeps"}},
                         .count = 5,
                         .ends_in_remark = true};
}

static void fill_columns(const dg_trace *trace, const dg_traced *traced, dg_columns *line) {
    const dg_level *level = trace->solution->level;
    const dg_forward_step *step = &traced->forward;
    dg_words kept = dg_words_of("%s%s", dg_kept(step).dead ? "." : way_name(level, step->kept_left),
                                is_mistake(trace, step) ? " <- wrong" : "");
    if (!traced->number)
        kept = dg_words_of("the start: %s", way_words(step->left, &level->rules).text);
    dg_add_column(line, dg_place_words(level, step->row, step->col));
    dg_add_column(line, dg_value_words(dg_decode(&level->window, step->row, step->col)));
    dg_add_column(line, traced->number ? way_words(step->left, &level->rules) : (dg_words){""});
    dg_add_column(line, traced->number ? way_words(step->above, &level->rules) : (dg_words){""});
    dg_add_column(line, kept);
}

static void put_tally(dg_json *json, const char *key, dg_tally tally, const dg_rules *rules) {
    if (tally.dead) {
        dg_json_string(json, key, NULL);
        return;
    }
    dg_json_open(json, key, '{');
    dg_json_number(json, "need", dg_tally_need(tally, rules));
    dg_json_number(json, "sum", tally.sum);
    dg_json_close(json, '}');
}

static void put_step(dg_json *json, const dg_trace *trace, const dg_traced *traced) {
    const dg_level *level = trace->solution->level;
    const dg_forward_step *step = &traced->forward;
    dg_put_place(json, level, step->row, step->col);
    put_tally(json, "from_side", step->left, &level->rules);
    put_tally(json, "from_above", step->above, &level->rules);
    put_tally(json, "kept", dg_kept(step), &level->rules);
}

static void put_ending(dg_json *json, const dg_trace *trace) {
    dg_json_number(json, "forward_health", trace->best);
    dg_json_string(json, "forward_route", trace->own.moves);
    if (!is_wrong(trace))
        return;
    dg_json_open(json, "dropped", '{');
    put_step(json, trace, &(dg_traced){.forward = trace->drop});
    dg_json_close(json, '}');
}

static void put_scene(dg_json *json, const dg_trace *trace, const dg_traced *traced) {
    dg_put_focus(json, trace->solution->level, traced->forward.row, traced->forward.col, -1);
}

static void put_last_scene(dg_json *json, const dg_trace *trace) {
    if (!is_wrong(trace))
        return;
    dg_put_focus(json, trace->solution->level, trace->drop.row, trace->drop.col, 0);
    dg_put_walk(json, "rival", &trace->own);
}

const dg_lesson dg_forward_lesson = {
    "forward",
    "forwards (the mistake)",
    .caption = "Each cell's value, and under it the price of the kept way. \u221e means no way.",
    .run = run,
    .introduce = introduce,
    .narrate = narrate,
    .conclude = conclude,
    .legend = "Each line chooses the way into one cell. A dot means no way.",
    .name_columns = name_columns,
    .fill_columns = fill_columns,
    .put_step = put_step,
    .put_ending = put_ending,
    .put_scene = put_scene,
    .put_last_scene = put_last_scene,
};
