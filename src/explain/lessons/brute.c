/* Brute force: each route, with its running sums. */
#include "explain/trace.h"

enum { SHOWN_MOVES = 40, SHOWN_SUMS = 12 };

/* What the method does not report of a route. */
typedef struct retraced {
    dg_words moves, sums; /* the first of very many */
    size_t row, col;      /* of its last cell: the goal, or where a wall or the cap ends it */
    const char *limit;    /* "wall" or "cap" if one does, or else NULL */
    int64_t fall;         /* there, from the running sum's peak */
} retraced;

/* Walks it again. A scene gets each of its cells, with the running sum as the label. */
static retraced retrace(dg_trace *trace, dg_route route) {
    const dg_level *level = trace->level;
    retraced found = {.moves =
                          dg_words_of("%.*s%s", (int)DG_MIN(route.length, SHOWN_MOVES), route.moves,
                                      route.length > SHOWN_MOVES ? "..."
                                      : route.length             ? ""
                                                                 : "(no moves)")};
    dg_tally tally = {0};
    dg_sentences sums = {""};
    if (trace->scene)
        dg_json_open(trace->scene, "trail", '[');
    for (size_t i = 0, shown = 0; i <= route.length; i++) {
        if (i)
            route.moves[i - 1] == *dg_right(level)->name ? found.col++ : found.row++;
        const int64_t cell = dg_decode(&level->window, found.row, found.col);
        tally = dg_add_to_tally(tally, cell, &level->rules);
        found.limit = cell == DUNGEON_WALL ? "wall" : tally.dead ? "cap" : NULL;
        if (i < SHOWN_SUMS && strlen(sums.text) < 100)
            dg_append(&sums, "%s%s", shown++ ? ", " : "",
                      dg_value_words(cell == DUNGEON_WALL ? cell : tally.sum).text);
        else if (i == shown)
            dg_append(&sums, " ...");
        dg_label(trace, found.row, found.col, tally.sum);
        if (trace->scene)
            dg_put_place_as(trace->scene, NULL, level, found.row, found.col);
    }
    if (trace->scene)
        dg_json_close(trace->scene, ']');
    found.sums = dg_words_of("%.150s", sums.text);
    found.fall = tally.peak - tally.sum;
    return found;
}

static void introduce(const dg_trace *trace, dg_prose *prose) {
    const dg_level *level = trace->level;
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

static dg_sentences narrate(const dg_level *level, const dg_tried_route *tried,
                            const retraced *route, int64_t best_before) {
    const dg_words place = dg_place_words(level, route->row, route->col);
    dg_sentences told = {0};
    dg_append(&told, "Route %s has the running sums %s. ", route->moves.text, route->sums.text);
    if (!route->limit)
        dg_append(&told, "%s %" PRId64 ", so its price is %s. ",
                  tried->lowest ? "The lowest is" : "None is below", tried->lowest,
                  dg_sum_words(level->rules.floor, -tried->lowest).text);
    else if (!strcmp(route->limit, "wall"))
        dg_append(&told, "It is cut short by the wall at %s. ", place.text);
    else
        dg_append(&told, "It is cut short at %s, where %s. ", place.text,
                  dg_fall_words(&level->rules, route->fall).text);
    if (tried->need < best_before)
        dg_append(&told, "That is the best so far.");
    else if (best_before == DUNGEON_INFINITE)
        dg_append(&told, "No route has got through so far.");
    else
        dg_append(&told, "The best so far is still %" PRId64 ".", best_before);
    return told;
}

static void tell_route(dg_trace *trace, const dg_tried_route *tried, const retraced *route) {
    const dg_level *level = trace->level;
    const int64_t best = DG_MIN(tried->need, trace->best);
    dg_add_column(trace, "route", route->moves);
    dg_add_column(trace, "lowest", dg_value_words(route->limit ? DUNGEON_INFINITE : tried->lowest));
    dg_add_column(trace, "price", dg_value_words(tried->need));
    dg_add_column(trace, "best", dg_value_words(best));
    dg_add_remark(trace, "running sums",
                  route->limit ? dg_words_of("%s  (%s at %s)", route->sums.text, route->limit,
                                             dg_place_words(level, route->row, route->col).text)
                               : route->sums);
    dg_json *json = trace->data;
    if (json) {
        const int shown = (int)DG_MIN(tried->route.length, SHOWN_MOVES);
        dg_json_string(json, "route", dg_words_of("%.*s", shown, tried->route.moves).text);
        dg_json_number(json, "lowest", tried->lowest);
        dg_json_number(json, "need", tried->need);
        dg_json_count(json, "moves", tried->route.length);
        dg_json_number(json, "best", best);
        dg_json_string(json, "limit", route->limit);
        dg_put_place(json, level, route->row, route->col);
    }
    if (trace->scene)
        dg_put_focus(trace->scene, level, route->row, route->col, 0);
    dg_end_step(trace, narrate(level, tried, route, trace->best));
}

static void see_route(const dg_tried_route *tried, void *context) {
    dg_trace *trace = context;
    if (dg_begin_step(trace)) {
        const retraced route = retrace(trace, tried->route);
        tell_route(trace, tried, &route);
    }
    trace->best = DG_MIN(trace->best, tried->need);
    trace->shortcuts += tried->need == DUNGEON_INFINITE;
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
    .method = DUNGEON_BRUTE,
    .observer.route = see_route,
    .introduce = introduce,
    .conclude = conclude,
};
