/* Brute force that remembers: the bridge to the table. */
#include "explain/lessons/needs.h"

static void introduce(const dg_level *level, dg_prose *prose) {
    dg_say(prose,
           "Brute force walks on from a cell again for every route that leads to it. But the "
           "best way on from a cell is the same however he got there, so it can be remembered "
           "as one number.");
    dg_tell_recurrence(level, prose);
    dg_say(prose,
           "Write that as a function, and ask it for the need of the start. It asks itself for the "
           "need going %s, then for the need going %s, and waits for both. So the questions run "
           "ahead to the goal, and the answers come back from it. Each answer is noted in a memo. "
           "When a cell is asked about again, its note is the answer, and nothing beyond it is "
           "walked. This is called memoization, or working top-down.",
           dg_right(level)->word, dg_down(level)->word);
}

static dg_sentences narrate(const dg_level *level, const dg_need_step *step, bool is_recalled) {
    dg_sentences told = dg_need_words(level, step);
    if (is_recalled)
        dg_append(&told, " Cell %s was in the memo already, so it was not worked out again.",
                  dg_place_words(level, step->row, step->col + 1).text);
    if (step->row + step->col)
        dg_append(&told,
                  " The need of %s goes into the memo, with %s on the route to here still waiting.",
                  dg_place_words(level, step->row, step->col).text,
                  dg_count_words(step->row + step->col, "cell").text);
    return told;
}

static void see_step(const dg_need_step *step, void *context) {
    dg_trace *trace = context;
    const dg_level *level = trace->level;
    const size_t depth = step->row + step->col;
    const bool is_recalled = !step->calls[depth].asked_right &&
                             step->col + 1 < level->window.cols && step->cell != DUNGEON_WALL;
    trace->shortcuts += is_recalled;
    if (!dg_begin_need_step(trace, step))
        return;
    dg_add_need_columns(trace, step, is_recalled ? "*" : "");
    if (trace->data)
        dg_json_bool(trace->data, "recalled", is_recalled);
    if (trace->scene) {
        dg_json_open(trace->scene, "trail", '[');
        for (size_t i = 0; i <= depth; i++)
            dg_put_place_as(trace->scene, NULL, level, step->calls[i].row, step->calls[i].col);
        dg_json_close(trace->scene, ']');
    }
    dg_end_step(trace, narrate(level, step, is_recalled));
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    dg_tell_start_need(trace->solution, prose);
    dg_say(prose,
           "The memo answered %s that came a second time. Brute force would have %s to "
           "try. The memo is a table of needs, filled in the order in which the answers came back. "
           "Fill it with two loops instead, and you have the table method, which cannot run out of "
           "stack on a long route.",
           dg_count_words(trace->shortcuts, "question").text, dg_routes_words(trace->level).text);
    dg_tell_cost(trace, "O(mn)", dg_count_words(trace->count, "step"), prose);
}

const dg_lesson dg_memo_lesson = {
    "memo",
    "memo (top-down)",
    .caption = "Each cell's value, and under it the memo's note. \u221e means no way.",
    .legend = "The lines are in the order in which the answers come back. A star marks a need that "
              "was found in the memo, and a dot means no way.",
    .shows_needs = true,
    .memory = DG_A_TABLE,
    .method = dg_memo,
    .observer.step = see_step,
    .introduce = introduce,
    .conclude = conclude,
};
