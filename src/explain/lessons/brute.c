/* Brute force: each route, with its running sums. */
#include "explain/trace.h"

enum { SHOWN_MOVES = 40, SHOWN_SUMS = 12 };

/* Walks a route again for its running sums, or the first of very many. A scene gets each of its
 * cells, with the sum as the label. */
static dg_sentences retrace(dg_trace *trace, const dg_tried_route *tried) {
    const dg_level *level = trace->level;
    dg_sentences sums = {""};
    int64_t sum = 0;
    if (trace->scene)
        dg_json_open(trace->scene, "trail", '[');
    for (size_t i = 0, row = 0, shown = 0; i <= tried->row + tried->col; i++) {
        row += i && tried->moves[i - 1] == *dg_down(level)->name;
        const int64_t cell = dg_decode(&level->window, row, i - row);
        sum += cell == DUNGEON_WALL ? 0 : cell;
        if (i < SHOWN_SUMS && strlen(sums.text) < 100)
            dg_append(&sums, "%s%s", shown++ ? ", " : "",
                      dg_value_words(cell == DUNGEON_WALL ? cell : sum).text);
        else if (i == shown)
            dg_append(&sums, " ...");
        dg_label(trace, row, i - row, sum);
        if (trace->scene)
            dg_put_place_as(trace->scene, NULL, level, row, i - row);
    }
    if (trace->scene)
        dg_json_close(trace->scene, ']');
    return sums;
}

static void introduce(const dg_level *level, dg_prose *prose) {
    const dg_rules *rules = &level->rules;
    dg_say(
        prose,
        "Brute force tries every route. A route is written as its moves, %s for %s and %s for %s. "
        "Along it, keep a running sum of the cells, from 0. He must be alive at that sum's lowest "
        "point, so the route's price, the least starting health that survives it, is:",
        dg_right(level)->name, dg_right(level)->word, dg_down(level)->name, dg_down(level)->word);
    dg_say(prose, "    price = %" PRId64 " - min(0, the lowest running sum)", rules->floor);
    dg_sentences told = {0};
    if (level->window.flags & DUNGEON_HAS_WALL)
        dg_append(&told, "A route that meets a wall is cut short there. ");
    if (rules->cap != DUNGEON_INFINITE)
        dg_append(&told,
                  "The cap cuts a route short where its sum has fallen more than %" PRIu64
                  " from a peak, since that is all that lies between the cap and the floor. ",
                  (uint64_t)rules->cap - (uint64_t)rules->floor);
    dg_say(prose, "%sThe route with the lowest price wins.", told.text);
}

static bool ends_at_wall(const dg_level *level, const dg_tried_route *tried) {
    return dg_decode(&level->window, tried->row, tried->col) == DUNGEON_WALL;
}

static dg_sentences narrate(const dg_level *level, const dg_tried_route *tried, const char *name,
                            const char *sums) {
    const dg_words place = dg_place_words(level, tried->row, tried->col);
    const dg_tally tally = tried->tally;
    dg_sentences told = {0};
    dg_append(&told, "Route %s has the running sums %s. ", name, sums);
    if (!tally.dead)
        dg_append(&told, "%s %" PRId64 ", so its price is %s. ",
                  tally.lowest ? "The lowest is" : "None is below", tally.lowest,
                  dg_sum_words(level->rules.floor, -tally.lowest).text);
    else if (ends_at_wall(level, tried))
        dg_append(&told, "It is cut short by the wall at %s. ", place.text);
    else
        dg_append(&told, "It is cut short at %s, where %s. ", place.text,
                  dg_fall_words(&level->rules, tally.peak - tally.sum).text);
    if (dg_tally_need(tally, &level->rules) < tried->best_before)
        dg_append(&told, "That is the best so far.");
    else if (tried->best_before == DUNGEON_INFINITE)
        dg_append(&told, "No route has got through so far.");
    else
        dg_append(&told, "The best so far is still %" PRId64 ".", tried->best_before);
    return told;
}

static void see_route(const dg_tried_route *tried, void *context) {
    dg_trace *trace = context;
    const dg_level *level = trace->level;
    const dg_tally tally = tried->tally;
    trace->shortcuts += tally.dead;
    if (!dg_begin_step(trace))
        return;
    const int64_t need = dg_tally_need(tally, &level->rules),
                  best = DG_MIN(need, tried->best_before);
    const size_t length = tried->row + tried->col;
    const char *limit = ends_at_wall(level, tried) ? "wall" : "cap";
    const dg_sentences sums = retrace(trace, tried);
    const dg_words moves = dg_words_of("%.*s", (int)DG_MIN(length, SHOWN_MOVES), tried->moves);
    const dg_words name =
        dg_words_of("%s%s", length ? moves.text : "(no moves)", length > SHOWN_MOVES ? "..." : "");
    const dg_words cut =
        dg_words_of("  (%s at %s)", limit, dg_place_words(level, tried->row, tried->col).text);
    dg_add_column(trace, "route", name);
    dg_add_column(trace, "lowest", dg_value_words(tally.dead ? DUNGEON_INFINITE : tally.lowest));
    dg_add_column(trace, "price", dg_value_words(need));
    dg_add_column(trace, "best", dg_value_words(best));
    dg_add_remark(trace, "running sums",
                  dg_words_of("%s%s", sums.text, tally.dead ? cut.text : ""));
    if (trace->data) {
        dg_json_string(trace->data, "route", moves.text);
        dg_json_number(trace->data, "lowest", tally.lowest);
        dg_json_number(trace->data, "need", need);
        dg_json_count(trace->data, "moves", length);
        dg_json_number(trace->data, "best", best);
        dg_json_string(trace->data, "limit", tally.dead ? limit : NULL);
        dg_put_place(trace->data, level, tried->row, tried->col);
    }
    if (trace->scene)
        dg_put_focus(trace->scene, level, tried->row, tried->col, 0);
    dg_end_step(trace, narrate(level, tried, name.text, sums.text));
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    if (trace->own.stop_count)
        dg_say(prose,
               "Every route has been tried, and the winner%s has the price %" PRId64
               ". So the answer is %" PRId64 ".",
               trace->own.stop_count > 1
                   ? dg_words_of(", %s,", dg_route_words(trace->own.moves).text).text
                   : "",
               trace->best, trace->best);
    else
        dg_say(prose, "Every route has been tried, and every one was cut short.");
    const dg_words cut = dg_words_of(" (%" PRIu64 " cut short)", trace->shortcuts);
    dg_tell_cost(trace, "O(C(m+n,m))",
                 dg_words_of("%s over %s%s", dg_count_words(trace->cells_read, "step").text,
                             dg_count_words(trace->count, "route").text,
                             trace->shortcuts ? cut.text : ""),
                 prose);
    dg_say(
        prose,
        "C(m+n,m), the number of ways to choose m things of m+n, is exponential: one more row "
        "and column make a square grid nearly four times the work. The problem is usually set "
        "with up to 200 rows and columns. That is about 2.58e118 routes, which rules brute force "
        "out. Dynamic programming takes 40,000 steps there.");
}

const dg_lesson dg_brute_lesson = {
    "brute",
    "brute force",
    .caption = "Each cell's value, and under it the route's running sum.",
    .legend =
        "Each line is a route, and `best` is the lowest price so far. A dot means that there is "
        "none, and ... that the rest is not printed.",
    .memory = DG_A_ROUTE,
    .method = dg_brute,
    .observer.route = see_route,
    .introduce = introduce,
    .conclude = conclude,
};
