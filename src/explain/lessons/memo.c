/* Brute force that remembers: the bridge to the table. */
#include "explain/lessons/needs.h"

static dungeon_status run(dg_trace *trace) {
    return dg_watch_needs(trace, DUNGEON_MEMO);
}

static void introduce(const dg_trace *trace, dg_prose *prose) {
    const dg_level *level = trace->solution->level;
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
           "walked.",
           dg_right(level)->word, dg_down(level)->word);
}

static dg_sentences narrate(const dg_trace *trace, const dg_traced *traced) {
    const dg_level *level = trace->solution->level;
    const dg_need_step *step = &traced->step;
    dg_sentences told = dg_need_words(level, step);
    if (traced->recalled)
        dg_append(&told, " Cell %s was in the memo already, so it was not worked out again.",
                  dg_place_words(level, step->row, step->col + 1).text);
    if (step->row + step->col)
        dg_append(&told,
                  " The need of %s goes into the memo, with %s on the route to here still waiting.",
                  dg_place_words(level, step->row, step->col).text,
                  dg_count_words(step->row + step->col, "cell").text);
    return told;
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    dg_tell_start_need(trace->solution, prose);
    dg_say(prose,
           "It worked out %s, and the memo answered %s that came a second time. Brute force would "
           "have %s to try. The memo is a table of needs, filled in the order in which the answers "
           "came back. Fill it with two loops instead, and you have the table method, which cannot "
           "run out of stack on a long route.",
           dg_count_words(trace->total, "need").text,
           dg_count_words(trace->recalls, "question").text,
           dg_words_of("%s route%s", dg_count_routes(trace->solution->level).text,
                       dg_count_routes_roughly(trace->solution->level) > 1 ? "s" : "")
               .text);
}

static void fill_columns(const dg_trace *trace, const dg_traced *traced, dg_columns *line) {
    enum { GOING_RIGHT = 2 };
    dg_fill_need_columns(trace, traced, line);
    if (traced->recalled)
        line->texts[GOING_RIGHT] = dg_words_of("*%s", line->texts[GOING_RIGHT].text);
}

static void put_step(dg_json *json, const dg_trace *trace, const dg_traced *traced) {
    dg_put_need_step(json, trace, traced);
    fputs(traced->recalled ? "true" : "false", dg_json_value(json, "recalled"));
}

static void put_scene(dg_json *json, const dg_trace *trace, const dg_traced *traced) {
    dg_put_need_scene(json, trace, traced);
    dg_put_route_so_far(json, trace);
}

const dg_lesson dg_memo_lesson = {
    "memo",
    "memo",
    .caption = "Each cell's value, and under it the memo's note. \u221e means no way.",
    .finds_needs = true,
    .run = run,
    .introduce = introduce,
    .narrate = narrate,
    .conclude = conclude,
    .legend = "The lines are in the order in which the answers come back. A star marks a need that "
              "was found in the memo, and a dot means no way.",
    .name_columns = dg_name_need_columns,
    .fill_columns = fill_columns,
    .put_step = put_step,
    .put_scene = put_scene,
};
