/* Guessing the health, and going forwards to test each guess. */
#include "explain/trace.h"

static void introduce(const dg_level *level, dg_prose *prose) {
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
        "route%s. Then always guess the middle of the range that is left. This is bisection, or "
        "binary search.",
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

static dg_sentences narrate(const dg_guess *guess, bool is_first) {
    dg_sentences told = {0};
    if (!is_first)
        dg_append(&told,
                  "The answer is from %" PRId64 " to %" PRId64 ", so try the middle, %" PRId64 ". ",
                  guess->low, guess->high, guess->health);
    else
        dg_append(&told, "Try plenty first, which here is %" PRId64 ". ", guess->health);
    if (is_first && !guess->survives)
        dg_append(&told, "He does not get through even with that, so no health is enough.");
    else
        dg_append(&told, "%s. That leaves %s.",
                  guess->survives ? "He gets through, so the answer is no higher"
                                  : "No route gets him through, so the answer is higher",
                  range_after(guess).text);
    return told;
}

static void see_guess(const dg_guess *guess, void *context) {
    dg_trace *trace = context;
    const size_t rows = trace->level->window.rows, cols = trace->level->window.cols;
    const bool is_told = dg_begin_step(trace);
    /* The conclusion shows the last guess that was enough. */
    for (size_t i = 0; trace->labels && (is_told || guess->survives) && i < rows * cols; i++)
        dg_label(trace, i / cols, i % cols,
                 guess->in_hand[i] == DG_UNREACHED ? DG_BLANK : guess->in_hand[i]);
    if (!is_told)
        return;
    dg_add_column(trace, "guess", dg_value_words(guess->health));
    dg_add_column(trace, "enough?", dg_words_of(guess->survives ? "yes" : "no"));
    dg_add_remark(trace, "answers left", range_after(guess));
    if (trace->data) {
        dg_json_number(trace->data, "low", guess->low);
        dg_json_number(trace->data, "high", guess->high);
        dg_json_number(trace->data, "guess", guess->health);
        dg_json_bool(trace->data, "enough", guess->survives);
    }
    dg_end_step(trace, narrate(guess, trace->count == 1));
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    if (trace->own.stop_count)
        dg_say(prose,
               "So the answer is %" PRId64 ": it is enough, and nothing less is. To find the "
               "route, go forwards with it once more, then back from the goal, always to the cell "
               "with more in hand.",
               trace->best);
    else
        dg_say(prose, "So there is no answer.");
    dg_tell_cost(trace, "O(mn log H)",
                 dg_words_of("%" PRIu64 " guess%s over %s", trace->count,
                             trace->count == 1 ? "" : "es",
                             dg_count_words(dg_numbers_held(trace), "cell").text),
                 prose);
    dg_say(prose, "H is the first guess, and log H is how often its range can be halved. Working "
                  "backwards from the goal takes a single pass.");
}

const dg_lesson dg_bisect_lesson = {
    "bisect",
    "bisect",
    .caption =
        "Each cell's value, and under it the most health in hand; blank where he cannot get alive.",
    .legend = "Each line is a guess, tested by one pass over the grid.",
    .memory = DG_A_TABLE,
    .method = dg_bisect,
    .observer.guess = see_guess,
    .introduce = introduce,
    .conclude = conclude,
};
