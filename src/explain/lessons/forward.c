/* Going forwards, and where that goes wrong. */
#include "explain/trace.h"

static const char *way_name(const dg_level *level, bool left) {
    if (left)
        return level->col_direction > 0 ? "from the left" : "from the right";
    return level->row_direction > 0 ? "from above" : "from below";
}

static void introduce(const dg_level *level, dg_prose *prose) {
    dg_say(prose,
           "It is tempting to do the dynamic programming forwards, keeping the best way into each "
           "cell. That solves Minimum Path Sum, which asks only for the best total. There a way is "
           "just its sum, so the better way into a cell stays the better one, whatever comes next. "
           "This lesson tries the same here, to show why it fails.");
    dg_say(prose,
           "There are two ways into a cell: %s and %s. Each has a sum, of its cells so far, and "
           "also a price: the least starting health that survives it so far. Keep the way with the "
           "lower price or, if they tie, the one with the higher sum. Forget the other. The price "
           "of the way that is kept at the goal is offered as the answer.",
           way_name(level, true), way_name(level, false));
    if (level->rules.cap != DUNGEON_INFINITE)
        dg_say(prose,
               "The sum counts gains that the cap takes away, so it can promise more health than "
               "he has. A way ends where its sum has fallen more than %" PRIu64
               " from a peak, as even a knight at the cap dies of that.",
               (uint64_t)level->rules.cap - (uint64_t)level->rules.floor);
}

/* ---- A step ---- */

/* The health after a way in, if he began with the true answer. */
static int64_t in_hand(const dungeon_solution *solution, dg_tally way) {
    return DG_MIN(solution->at_most + way.sum, solution->level->rules.cap - (way.peak - way.sum));
}

/* What the rest of the best route calls for, after one of its cells. */
static int64_t called_for(const dungeon_solution *solution, const dg_forward_step *step) {
    const size_t next = step->row + step->col + 1;
    return next < solution->stop_count ? solution->stops[next].need : solution->level->rules.floor;
}

static bool is_wrong(const dg_trace *trace) {
    return trace->best != trace->solution->at_most;
}

static dg_words way_words(dg_tally way, const dg_rules *rules) {
    if (way.dead)
        return (dg_words){"."};
    return dg_words_of("price %" PRId64 ", sum %+" PRId64, dg_tally_need(way, rules), way.sum);
}

/* How a way's sum and price come from those before the cell, or how the cap ends it. */
static dg_words working_words(dg_tally way, int64_t cell, const dg_rules *rules) {
    const dg_words dip = way.lowest ? dg_words_of("its lowest so far is %" PRId64, way.lowest)
                                    : dg_words_of("it was never below 0");
    if (way.dead)
        return dg_fall_words(rules, way.peak - way.sum);
    return dg_words_of("the sum is %s; %s, so the price is %s",
                       dg_sum_words(way.sum - cell, cell).text, dip.text,
                       dg_sum_words(rules->floor, -way.lowest).text);
}

static dg_sentences narrate(const dg_level *level, const dg_forward_step *step) {
    const int64_t cell = step->cell;
    const dg_tally kept = step->ways[step->kept_left], other = step->ways[!step->kept_left];
    const bool from_left = !step->before[1].dead, from_above = !step->before[0].dead;
    dg_sentences told = {0};
    dg_append(&told, "Cell %s ", dg_place_words(level, step->row, step->col).text);
    if (cell == DUNGEON_WALL) {
        dg_append(&told, "is a wall.");
    } else if (from_left && from_above) {
        dg_append(&told, "has two ways in. Coming %s, %s. Coming %s, %s.", way_name(level, true),
                  working_words(step->ways[1], cell, &level->rules).text, way_name(level, false),
                  working_words(step->ways[0], cell, &level->rules).text);
        if (!kept.dead)
            dg_append(&told, " It keeps the way %s, %s.", way_name(level, step->kept_left),
                      other.dead                    ? "as the other ends here"
                      : kept.lowest != other.lowest ? "for its lower price"
                      : kept.sum != other.sum       ? "for its higher sum"
                                                    : "as they tie");
    } else if (from_left || from_above) {
        const dg_words way = dg_words_of("has one way in, %s", way_name(level, from_left));
        dg_append(&told, "%s: %s.", step->row + step->col ? way.text : "is the start",
                  working_words(step->ways[from_left], cell, &level->rules).text);
    } else {
        dg_append(&told, "has no way in: of the ways that were kept, none gets here alive.");
    }
    return told;
}

static void put_ways(dg_json *json, const dg_forward_step *step, const dg_rules *rules) {
    static const char *const keys[] = {"from_side", "from_above", "kept"};
    const dg_tally ways[] = {step->ways[1], step->ways[0], step->ways[step->kept_left]};
    for (size_t i = 0; i < DG_COUNT(keys); i++) {
        if (ways[i].dead) {
            dg_json_string(json, keys[i], NULL);
            continue;
        }
        dg_json_open(json, keys[i], '{');
        dg_json_number(json, "need", dg_tally_need(ways[i], rules));
        dg_json_number(json, "sum", ways[i].sum);
        dg_json_close(json, '}');
    }
}

static void tell_step(dg_trace *trace, const dg_forward_step *step) {
    const dg_level *level = trace->level;
    const dg_tally kept = step->ways[step->kept_left];
    const bool is_start = !step->row && !step->col;
    const bool is_mistake =
        is_wrong(trace) && step->row == trace->drop.row && step->col == trace->drop.col;
    for (int left = 1; left >= 0; left--) {
        const dg_tally way = step->ways[left];
        dg_words text = is_start ? (dg_words){""} : way_words(way, &level->rules);
        if (way.dead && !step->before[left].dead && step->cell != DUNGEON_WALL)
            text = dg_words_of("cap: fell %" PRId64, way.peak - way.sum);
        dg_add_column(trace, way_name(level, left), text);
    }
    dg_add_remark(trace, "keeps",
                  is_start ? dg_words_of("the start: %s", way_words(kept, &level->rules).text)
                           : dg_words_of("%s%s", kept.dead ? "." : way_name(level, step->kept_left),
                                         is_mistake ? " <- wrong" : ""));
    if (trace->data)
        put_ways(trace->data, step, &level->rules);
    dg_sentences told = narrate(level, step);
    if (is_mistake)
        dg_append(&told, " This is the mistake: the cells ahead call for the way that it forgets.");
    dg_end_step(trace, told);
}

/* The mistake is at the first cell of the best route whose kept way cannot finish that route on the
 * true answer. The first run finds it, so that the second can point it out. */
static void see_step(const dg_forward_step *step, void *context) {
    dg_trace *trace = context;
    const dungeon_solution *solution = trace->solution;
    const dg_tally kept = step->ways[step->kept_left];
    const int64_t price = dg_tally_need(kept, &trace->level->rules);
    if (dg_begin_cell_step(trace, step->row, step->col, price, -1))
        tell_step(trace, step);
    /* Only the conclusion offers a change, and a map's cells cannot be given other values. */
    const bool concludes =
        dg_is_goal(trace->level, step->row, step->col) && trace->end > trace->count;
    if (concludes && !is_wrong(trace) && !trace->level->kinds.of_cell &&
        trace->status == DUNGEON_OK)
        trace->status = dg_build_forward_trap(trace->level, &trace->trap);
    if (trace->has_dropped || !solution->stop_count ||
        solution->stops[step->row + step->col].row != dg_whole_row(trace->level, step->row))
        return;
    trace->has_dropped =
        price > solution->at_most || in_hand(solution, kept) < called_for(solution, step);
    trace->drop = *step;
}

/* ---- The conclusion ---- */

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
    const dg_level *level = trace->level;
    const dg_forward_step *drop = &trace->drop;
    const dg_tally kept = drop->ways[drop->kept_left], lost = drop->ways[!drop->kept_left];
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
           "In Minimum Path Sum a way in has one merit. Here it has two: a low price, and much "
           "health in hand. Which one matters depends on the cells ahead, and a forward pass has "
           "not seen them. Working backwards, they are known.");
}

/* A grid on which it is wrong under these rules, or "" if the cap is the floor. The usual one needs
 * a cap of 3 above the floor. In the other two, the way along the top loses its gain to the cap. */
static const char *example_for(const dg_rules *rules) {
    static const char *const examples[] = {"", "[[0,1,-1,-2],[-1,-2,0,-2],[1,0,0,-1]]",
                                           "[[0,2,-2,-4],[-2,-4,0,-4],[2,0,0,-2]]",
                                           "[[1,-3,3],[0,-2,0],[-3,-3,-3]]"};
    return examples[DG_MIN(rules->cap, rules->floor + 3) - rules->floor];
}

/* Why no values in its cells could make it wrong; or NULL. */
static const char *why_always_right(const dg_level *level) {
    if (level->rules.cap == level->rules.floor)
        return "when the cap is the floor: he then has the same health on every way in. Raise the "
               "cap to see it fail";
    if (level->window.rows == 1 || level->window.cols == 1)
        return "on one row or column: there is only one route, so nothing is forgotten";
    if (dg_distance(level) <= 3)
        return "on so small a grid: a way must first dip and then gain to be wrongly forgotten, "
               "and there is no room for that";
    return NULL;
}

static void tell_luck(const dg_trace *trace, const char *result, dg_prose *prose) {
    const dg_level *level = trace->level;
    const dg_forward_trap *trap = &trace->trap;
    const char *why = why_always_right(level), *example = example_for(&level->rules);
    dg_say(prose, "Going forwards gives %s. That %s%s.", result,
           why ? "is right, as it always is " : "happens to be right on this grid", why ? why : "");
    dg_sentences changes = {0};
    for (size_t i = 0; i < trap->count; i++) {
        const dungeon_place at = trap->places[i];
        dg_append(&changes, "%scell %s from %" PRId64 " to %" PRId64, dg_list_gap(i, trap->count),
                  dg_place_words(level, at.row, at.col).text,
                  dg_decode(&level->window, at.row, at.col), trap->cells[i]);
    }
    if (trap->count)
        dg_say(prose, "But change %s, and it gives %s, where the answer is %" PRId64 ".",
               changes.text,
               trap->offered == DUNGEON_INFINITE ? "no way" : dg_value_words(trap->offered).text,
               trap->health);
    if (!*example)
        return;
    dg_say(prose, "It is %swrong on this one, from its top left to its bottom right:",
           trap->count ? "also " : "");
    dg_say(prose, "    %s", example);
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    const dungeon_solution *solution = trace->solution;
    dg_words result = {"no way"};
    if (trace->own.stop_count)
        result =
            dg_words_of("%" PRId64 "%s%s", trace->best, trace->own.stop_count > 1 ? ", by " : "",
                        dg_route_words(trace->own.moves).text);
    if (!is_wrong(trace)) {
        tell_luck(trace, result.text, prose);
        return;
    }
    dg_say(prose, "Going forwards gives %s. But the answer is %" PRId64 ", by %s.", result.text,
           solution->at_most, dg_route_words(solution->moves).text);
    tell_mistake(trace, prose);
}

static void put_ways_to_fail(dg_json *json, const dg_trace *trace) {
    const dg_forward_trap *trap = &trace->trap;
    dg_json_string(json, "example", example_for(&trace->level->rules));
    dg_json_open(json, "edit", '[');
    for (size_t i = 0; i < trap->count; i++) {
        dg_json_open(json, NULL, '{');
        dg_json_count(json, "row", dg_whole_row(trace->level, trap->places[i].row));
        dg_json_count(json, "col", dg_whole_col(trace->level, trap->places[i].col));
        dg_json_number(json, "cell", trap->cells[i]);
        dg_json_close(json, '}');
    }
    dg_json_close(json, ']');
}

static void put_ending(const dg_trace *trace) {
    const dg_forward_step *drop = &trace->drop;
    if (trace->data) {
        dg_json_number(trace->data, "forward_health", trace->best);
        dg_json_string(trace->data, "forward_route", trace->own.moves);
    }
    if (trace->data && is_wrong(trace)) {
        dg_json_open(trace->data, "dropped", '{');
        dg_put_place(trace->data, trace->level, drop->row, drop->col);
        put_ways(trace->data, drop, &trace->level->rules);
        dg_json_close(trace->data, '}');
    } else if (is_wrong(trace)) {
        dg_put_focus(trace->scene, trace->level, drop->row, drop->col, 0);
        dg_put_walk(trace->scene, "rival", &trace->own);
    } else if (trace->scene) {
        put_ways_to_fail(trace->scene, trace);
    }
}

const dg_lesson dg_forward_lesson = {
    "forward",
    "forwards (the mistake)",
    .caption = "Each cell's value, and under it the price of the kept way. \u221e means no way.",
    .legend = "Each line chooses the way into one cell. A dot means no way.",
    .memory = DG_A_ROW,
    .method = dg_forward,
    .observer.choice = see_step,
    .introduce = introduce,
    .conclude = conclude,
    .put_ending = put_ending,
};
