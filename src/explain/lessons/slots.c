/* The queue and the row: the recurrence in one slot per column. */
#include "explain/lessons/needs.h"

enum { SHOWN_SLOTS = 8 };

static bool is_queue(const dg_trace *trace) {
    return trace->lesson->method == DUNGEON_QUEUE;
}

static size_t slot_count(const dg_trace *trace) {
    return trace->level->window.cols;
}

static bool reads_two(const dg_trace *trace, const dg_need_step *step) {
    return step->col + 1 < slot_count(trace);
}

static void introduce(const dg_trace *trace, dg_prose *prose) {
    const dg_level *level = trace->level;
    const dg_words slots = dg_count_words(slot_count(trace), "slot");
    dg_tell_recurrence(level, prose);
    if (is_queue(trace))
        dg_say(
            prose,
            "Work backwards from the goal, a row at a time. The need going %s was found one step "
            "ago, and the need going %s a whole row ago. Nothing older is ever read. So keep only "
            "a row's worth of the latest needs, in a queue of %s. Each step reads the newest and "
            "the oldest. No later step wants the oldest, so the new need takes its slot, and the "
            "queue goes round in a circle.",
            dg_right(level)->word, dg_down(level)->word, slots.text);
    else
        dg_say(
            prose,
            "Work backwards from the goal, a row at a time, and keep just one array of %s, one "
            "for each column. When a cell's turn comes, its own slot still holds the need going "
            "%s, left there by the row before. The next slot has just been given the need going "
            "%s. It reads those two. No later cell wants the old need in its own slot, so the new "
            "need overwrites it.",
            slots.text, dg_down(level)->word, dg_right(level)->word);
    dg_say(prose,
           "At first the slots hold no way, except that the goal's, slot %zu, holds the floor.",
           is_queue(trace) ? 0 : slot_count(trace) - 1);
}

static dg_words need_or_none(int64_t need) {
    return need == DUNGEON_INFINITE ? (dg_words){"no way"} : dg_value_words(need);
}

static dg_sentences narrate(const dg_trace *trace, const dg_need_step *step) {
    const dg_level *level = trace->level;
    dg_sentences told = {0};
    dg_append(&told, "It reads ");
    if (reads_two(trace, step))
        dg_append(&told, "%s, slot %zu (%s, from cell %s), and ",
                  is_queue(trace) ? "the newest" : "the next slot", step->read_right,
                  need_or_none(step->right).text,
                  dg_place_words(level, step->row, step->col + 1).text);
    dg_append(
        &told, "%s%s, slot %zu (%s, %s). ", reads_two(trace, step) ? "" : "only ",
        is_queue(trace) ? "the oldest" : "its own", step->written, need_or_none(step->down).text,
        step->row + 1 < level->window.rows
            ? dg_words_of("from cell %s", dg_place_words(level, step->row + 1, step->col).text).text
            : "as it was at first");
    dg_append(&told, "%s That overwrites slot %zu, whose old content no other cell will read.",
              dg_need_words(level, step).text, step->written);
    for (size_t slot = 0; slot_count(trace) <= SHOWN_SLOTS && slot < slot_count(trace); slot++)
        dg_append(&told, "%s%s%s", slot ? ", " : " The slots now hold ",
                  need_or_none(step->memory[slot]).text, slot + 1 == slot_count(trace) ? "." : "");
    return told;
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    const int64_t health = trace->solution->at_most;
    if (health == DUNGEON_INFINITE)
        dg_tell_start_need(trace->solution, prose);
    else
        dg_say(prose, "So the answer is %" PRId64 ", the last need written, which is the start's.",
               health);
    dg_tell_cost(trace, "O(mn)", dg_count_words(trace->count, "step"), prose);
    dg_say(prose,
           "The table method holds %" PRIu64
           ". But here the overwritten needs are gone, so finding "
           "the route takes the table after all.",
           trace->count);
}

static dg_words slot_words(size_t slot, int64_t need) {
    return dg_words_of("[%zu] = %s", slot, dg_value_words(need).text);
}

static void add_columns(dg_trace *trace, const dg_need_step *step) {
    dg_add_column(trace, is_queue(trace) ? "reads newest" : "reads next",
                  reads_two(trace, step) ? slot_words(step->read_right, step->right)
                                         : (dg_words){""});
    dg_add_column(trace, is_queue(trace) ? "reads oldest" : "reads own",
                  slot_words(step->written, step->down));
    dg_add_column(trace, "writes", slot_words(step->written, step->need));
    for (size_t slot = 0; slot_count(trace) <= SHOWN_SLOTS && slot < slot_count(trace); slot++)
        dg_add_column(trace, dg_words_of("%s[%zu]", slot ? "" : "| ", slot).text,
                      dg_words_of(slot ? "%s" : "| %3s", dg_value_words(step->memory[slot]).text));
}

static void see_step(const dg_need_step *step, void *context) {
    dg_trace *trace = context;
    if (!dg_begin_need_step(trace, step))
        return;
    add_columns(trace, step);
    if (trace->data) {
        dg_json_count(trace->data, "slot", step->written);
        dg_json_count(trace->data, "down_slot", step->written);
        dg_json_count(trace->data, "right_slot",
                      reads_two(trace, step) ? step->read_right : DUNGEON_NOWHERE);
    }
    dg_end_step(trace, narrate(trace, step));
}

#define SHARED                                                                                  \
    .caption = DG_NEEDS_CAPTION,                                                                \
    .legend =                                                                                   \
        "Each line works out one cell's need. [0] is slot 0, and a dot means no way. If there " \
        "is room, all the slots follow the bar, as the step leaves them.",                      \
    .memory = DG_A_ROW, .observer.step = see_step, .introduce = introduce, .conclude = conclude

const dg_lesson dg_queue_lesson = {"queue", "queue", .method = DUNGEON_QUEUE, SHARED};
const dg_lesson dg_row_lesson = {"row", "row", .method = DUNGEON_ROW, SHARED};
