/* Brute force: each route, with its running sums. */
#include "explain/trace.h"

/* Walks a route again, as far as it goes, for what the method does not report. */
static void retrace(dg_trace *trace, const char *moves, dg_traced_route *route) {
    const dg_level *level = trace->solution->level;
    dg_tally tally = {0};
    for (size_t i = 0;; i++) {
        const int64_t cell = dg_decode(&level->window, route->row, route->col);
        tally = dg_add_to_tally(tally, cell, &level->rules);
        if (i < DG_SHOWN_SUMS)
            route->sums[i] = cell == DUNGEON_WALL ? cell : tally.sum;
        dg_label(trace, route->row, route->col, tally.sum);
        const dg_move *move = tally.dead ? NULL : dg_take_move(&moves);
        if (!move)
            break;
        move == dg_right(level) ? route->col++ : route->row++;
        if (trace->labels)
            dg_add_move(&trace->route, move);
    }
    route->fall = tally.peak - tally.sum;
}

static void see_route(const dg_tried_route *tried, void *context) {
    dg_trace *trace = context;
    dg_traced *traced = dg_keep_step(trace);
    if (traced) {
        traced->route = (dg_traced_route){
            .lowest = tried->lowest, .price = tried->need, .best_before = trace->best};
        memcpy(traced->route.moves, tried->route.moves,
               DG_MIN(tried->route.length, (size_t)DG_SHOWN_MOVES));
        retrace(trace, tried->route.moves, &traced->route);
    }
    trace->best = DG_MIN(trace->best, tried->need);
}

static dungeon_status run(dg_trace *trace) {
    const dg_level *level = trace->solution->level;
    trace->expected = (uint64_t)DG_MIN(dg_count_routes_roughly(level), DG_MOST_STEPS);
    trace->memory = dg_distance(level) + 1;
    trace->best = DUNGEON_INFINITE;
    return dg_watch(trace, DUNGEON_BRUTE, (dg_observer){.route = see_route}, true);
}

static void introduce(const dg_trace *trace, dg_prose *prose) {
    const dg_level *level = trace->solution->level;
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

static bool is_abridged(const dg_trace *trace) {
    return dg_distance(trace->solution->level) > DG_SHOWN_MOVES;
}

static dg_words moves_words(const dg_trace *trace, const dg_traced_route *route) {
    return dg_words_of("%s%s", *route->moves ? route->moves : "(no moves)",
                       is_abridged(trace) ? "..." : "");
}

static bool meets_wall(const dg_trace *trace, const dg_traced_route *route) {
    return dg_decode(&trace->solution->level->window, route->row, route->col) == DUNGEON_WALL;
}

static dg_words sums_words(const dg_traced_route *route, const char *between) {
    const size_t count = route->row + route->col + 1;
    dg_sentences sums = {0};
    size_t i = 0;
    for (; i < DG_MIN(count, (size_t)DG_SHOWN_SUMS) && strlen(sums.text) < 100; i++)
        dg_append(&sums, "%s%s", i ? between : "", dg_value_words(route->sums[i]).text);
    return dg_words_of("%.150s%s", sums.text, i < count ? " ..." : "");
}

static dg_sentences narrate(const dg_trace *trace, const dg_traced *traced) {
    const dg_level *level = trace->solution->level;
    const dg_traced_route *route = &traced->route;
    const dg_words place = dg_place_words(level, route->row, route->col);
    dg_sentences told = {0};
    dg_append(&told, "Route %s has the running sums %s. ", moves_words(trace, route).text,
              sums_words(route, ", ").text);
    if (meets_wall(trace, route))
        dg_append(&told, "It is cut short by the wall at %s. ", place.text);
    else if (route->price == DUNGEON_INFINITE)
        dg_append(&told,
                  "It is cut short at %s, where the sum has fallen %" PRId64
                  " from its peak. Even from the cap, that leaves %s, which is below the floor. ",
                  place.text, route->fall, dg_sum_words(level->rules.cap, -route->fall).text);
    else
        dg_append(&told, "%s %" PRId64 ", so its price is %s. ",
                  route->lowest ? "The lowest is" : "None is below", route->lowest,
                  dg_sum_words(level->rules.floor, -route->lowest).text);
    if (route->price < route->best_before)
        dg_append(&told, "That is the best so far.");
    else if (route->best_before == DUNGEON_INFINITE)
        dg_append(&told, "No route has got through so far.");
    else
        dg_append(&told, "The best so far is still %" PRId64 ".", route->best_before);
    return told;
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    if (trace->own.stop_count)
        dg_say(prose,
               "Every route has been tried, and the winner%s%s has the price %" PRId64
               ". So the answer is %" PRId64 ".",
               trace->own.stop_count > 1 ? ", " : "",
               trace->own.stop_count > 1
                   ? dg_words_of("%s,", dg_route_words(trace->own.moves).text).text
                   : "",
               trace->best, trace->best);
    else
        dg_say(prose, "Every route has been tried, and every one was cut short.");
    dg_say(prose,
           "That took %s over %s, and memory for one route of %s. One more row and column make "
           "nearly four times as many routes on a square grid, so this is only for small ones.",
           dg_count_words(trace->cells_read, "step").text,
           dg_count_words(trace->total, "route").text, dg_count_words(trace->memory, "cell").text);
}

static void name_columns(const dg_trace *trace, dg_columns *line) {
    (void)trace;
    *line = (dg_columns){{{"route"}, {"lowest"}, {"price"}, {"best"}, {"running sums"}},
                         .count = 5,
                         .ends_in_remark = true};
}

static void fill_columns(const dg_trace *trace, const dg_traced *traced, dg_columns *line) {
    const dg_traced_route *route = &traced->route;
    const bool through = route->price != DUNGEON_INFINITE;
    const dg_words end =
        dg_words_of("  (%s at %s)", meets_wall(trace, route) ? "wall" : "cap",
                    dg_place_words(trace->solution->level, route->row, route->col).text);
    dg_add_column(line, moves_words(trace, route));
    dg_add_column(line, dg_value_words(through ? route->lowest : DUNGEON_INFINITE));
    dg_add_column(line, dg_value_words(route->price));
    dg_add_column(line, dg_value_words(DG_MIN(route->price, route->best_before)));
    dg_add_column(line, dg_words_of("%s%s", sums_words(route, " ").text, through ? "" : end.text));
}

static void put_step(dg_json *json, const dg_trace *trace, const dg_traced *traced) {
    const dg_traced_route *route = &traced->route;
    dg_json_string(json, "route", route->moves);
    dg_json_number(json, "lowest", route->lowest);
    dg_json_number(json, "need", route->price);
    dg_json_count(json, "moves", dg_distance(trace->solution->level));
    dg_json_number(json, "best", DG_MIN(route->price, route->best_before));
    dg_json_string(json, "limit",
                   route->price != DUNGEON_INFINITE ? NULL
                   : meets_wall(trace, route)       ? "wall"
                                                    : "cap");
    dg_put_place(json, trace->solution->level, route->row, route->col);
}

static void put_scene(dg_json *json, const dg_trace *trace, const dg_traced *traced) {
    dg_put_route_so_far(json, trace);
    if (traced->route.price != DUNGEON_INFINITE)
        return;
    dg_json_open(json, "cut", '{');
    dg_put_place(json, trace->solution->level, traced->route.row, traced->route.col);
    dg_json_close(json, '}');
}

const dg_lesson dg_brute_lesson = {
    "brute",
    "brute force",
    .caption = "Each cell's value, and under it the route's running sum.",
    .steps_are_routes = true,
    .run = run,
    .introduce = introduce,
    .narrate = narrate,
    .conclude = conclude,
    .legend =
        "Each line is a route, and `best` is the lowest price so far. A dot means that there is "
        "none, and ... that the rest is not printed.",
    .name_columns = name_columns,
    .fill_columns = fill_columns,
    .put_step = put_step,
    .put_scene = put_scene,
};
