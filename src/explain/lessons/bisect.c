/* Guessing the health, and going forwards to test each guess. */
#include "explain/trace.h"

static void see_guess(const dg_guess *guess, void *context) {
    dg_trace *trace = context;
    const dungeon_grid *grid = &trace->solution->level->window;
    dg_traced *traced = dg_keep_step(trace);
    if (traced) {
        traced->guess = *guess;
        traced->guess.in_hand = NULL;
    }
    /* The conclusion shows the last guess that was enough. */
    if (!trace->labels || !(traced || guess->survives))
        return;
    for (size_t i = 0; i < grid->rows * grid->cols; i++)
        dg_label(trace, i / grid->cols, i % grid->cols,
                 guess->in_hand[i] == DG_UNREACHED ? DG_BLANK : guess->in_hand[i]);
}

static dungeon_status run(dg_trace *trace) {
    const dungeon_grid *grid = &trace->solution->level->window;
    trace->memory = (uint64_t)grid->rows * grid->cols;
    return dg_watch(trace, DUNGEON_BISECT, (dg_observer){.guess = see_guess}, true);
}

static void introduce(const dg_trace *trace, dg_prose *prose) {
    const dg_level *level = trace->solution->level;
    const bool capped = level->rules.cap != DUNGEON_INFINITE;
    const dg_words step = dg_words_of("max(hand[r][c%+d], hand[r%+d][c]) + value[r][c]",
                                      -level->col_direction, -level->row_direction);
    dg_say(
        prose,
        "Ask an easier question: is a given starting health enough? That can be answered "
        "going forwards. Of the two ways into a cell, the better is simply the one with more "
        "health in hand. So after the cell in row r and column c, the most that he can have is:");
    if (capped)
        dg_say(prose, "    hand[r][c] = min(%" PRId64 ", %s)", level->rules.cap, step.text);
    else
        dg_say(prose, "    hand[r][c] = %s", step.text);
    dg_say(prose,
           "He enters the start with the guess. A cell where the result is below the floor is "
           "closed to him, like a wall. The guess is enough if he gets through the goal.");
    dg_say(
        prose,
        "More health never hurts. So if a guess is enough, the answer is no higher, and if not, it "
        "is higher. Begin with plenty: enough for the grid's worst loss on every cell of a "
        "route%s. "
        "Then always guess the middle of the range that is left. This is bisection, or binary "
        "search.",
        capped ? ", or the cap if that is less" : "");
}

/* What is known after a guess. */
static dg_words range_after(const dg_guess *guess) {
    const int64_t low = guess->survives ? guess->low : guess->health + 1;
    const int64_t high = guess->survives ? guess->health : guess->high;
    if (low > high)
        return (dg_words){"none"};
    return low == high ? dg_value_words(low) : dg_words_of("%" PRId64 " to %" PRId64, low, high);
}

static dg_sentences narrate(const dg_trace *trace, const dg_traced *traced) {
    const dg_guess *guess = &traced->guess;
    dg_sentences told = {0};
    (void)trace;
    if (traced->number)
        dg_append(&told,
                  "The answer is from %" PRId64 " to %" PRId64 ", so try the middle, %" PRId64 ". ",
                  guess->low, guess->high, guess->health);
    else
        dg_append(&told, "Try plenty first, which here is %" PRId64 ". ", guess->health);
    if (!traced->number && !guess->survives)
        dg_append(&told, "He does not get through even with that, so no health is enough.");
    else
        dg_append(&told, "%s. That leaves %s.",
                  guess->survives ? "He gets through, so the answer is no higher"
                                  : "No route gets him through, so the answer is higher",
                  range_after(guess).text);
    return told;
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    if (trace->own.stop_count)
        dg_say(prose,
               "So the answer is %" PRId64 ": it is enough, and nothing less is. To find the "
               "route, go forwards with it once more, then back from the goal, always to the cell "
               "with "
               "more in hand.",
               trace->best);
    else
        dg_say(prose, "So there is no answer.");
    dg_say(prose,
           "That took %" PRIu64 " guess%s, each a pass over %s. Working backwards from the goal "
           "takes a single pass.",
           trace->total, trace->total == 1 ? "" : "es", dg_count_words(trace->memory, "cell").text);
}

static void name_columns(const dg_trace *trace, dg_columns *line) {
    (void)trace;
    *line = (dg_columns){
        {{"guess"}, {"enough?"}, {"answers left"}}, .count = 3, .ends_in_remark = true};
}

static void fill_columns(const dg_trace *trace, const dg_traced *traced, dg_columns *line) {
    (void)trace;
    dg_add_column(line, dg_value_words(traced->guess.health));
    dg_add_column(line, dg_words_of(traced->guess.survives ? "yes" : "no"));
    dg_add_column(line, range_after(&traced->guess));
}

static void put_step(dg_json *json, const dg_trace *trace, const dg_traced *traced) {
    (void)trace;
    dg_json_number(json, "low", traced->guess.low);
    dg_json_number(json, "high", traced->guess.high);
    dg_json_number(json, "guess", traced->guess.health);
    fputs(traced->guess.survives ? "true" : "false", dg_json_value(json, "enough"));
}

const dg_lesson dg_bisect_lesson = {
    "bisect",
    "bisect",
    .caption =
        "Each cell's value, and under it the most health in hand; blank where he cannot get alive.",
    .run = run,
    .introduce = introduce,
    .narrate = narrate,
    .conclude = conclude,
    .legend = "Each line is a guess, tested by one pass over the grid.",
    .name_columns = name_columns,
    .fill_columns = fill_columns,
    .put_step = put_step,
};
