/* The queue and the row: the recurrence in one slot per column. */
#include "explain/lessons/needs.h"

enum { SHOWN_SLOTS = 8 };

static bool is_queue(const dg_trace *trace) {
    return trace->lesson->method == dg_queue;
}

/* The slot that holds a column's need. The queue fills its slots from the last column on. */
static size_t slot_of(const dg_trace *trace, size_t col) {
    return is_queue(trace) ? trace->level->window.cols - 1 - col : col;
}

#define AT_FIRST \
    "At first the slots hold no way, except that the goal's, slot %zu, holds the floor."

static void introduce_queue(const dg_level *level, dg_prose *prose) {
    dg_tell_recurrence(level, prose);
    dg_say(prose,
           "Work backwards from the goal, a row at a time. The need going %s was found one step "
           "ago, and the need going %s a whole row ago. Nothing older is ever read. So keep only "
           "a row's worth of the latest needs, in a queue of %s. Each step reads the newest and "
           "the oldest. No later step wants the oldest, so the new need takes its slot, and the "
           "queue goes round in a circle.",
           dg_right(level)->word, dg_down(level)->word,
           dg_count_words(level->window.cols, "slot").text);
    dg_say(prose, AT_FIRST, (size_t)0);
}

static void introduce_row(const dg_level *level, dg_prose *prose) {
    dg_tell_recurrence(level, prose);
    dg_say(prose,
           "Work backwards from the goal, a row at a time, and keep just one array of %s, one "
           "for each column. When a cell's turn comes, its own slot still holds the need going "
           "%s, left there by the row before. The next slot has just been given the need going "
           "%s. It reads those two. No later cell wants the old need in its own slot, so the new "
           "need overwrites it.",
           dg_count_words(level->window.cols, "slot").text, dg_down(level)->word,
           dg_right(level)->word);
    dg_say(prose, AT_FIRST, level->window.cols - 1);
}

static dg_words need_or_none(int64_t need) {
    return need == DUNGEON_INFINITE ? (dg_words){"no way"} : dg_value_words(need);
}

static dg_sentences narrate(const dg_trace *trace, const dg_need_step *step) {
    const dg_level *level = trace->level;
    const size_t cols = level->window.cols, own = slot_of(trace, step->col);
    dg_words origin = {"as it was at first"};
    if (step->row + 1 < level->window.rows)
        origin = dg_words_of("from cell %s", dg_place_words(level, step->row + 1, step->col).text);
    dg_sentences told = {0};
    if (step->col + 1 < cols)
        dg_append(&told, "It reads %s, slot %zu (%s, from cell %s), and ",
                  is_queue(trace) ? "the newest" : "the next slot", slot_of(trace, step->col + 1),
                  need_or_none(step->right).text,
                  dg_place_words(level, step->row, step->col + 1).text);
    else
        dg_append(&told, "It reads only ");
    dg_append(&told, "%s, slot %zu (%s, %s). ", is_queue(trace) ? "the oldest" : "its own", own,
              need_or_none(step->down).text, origin.text);
    dg_append(&told, "%s That overwrites slot %zu, whose old content no other cell will read.",
              dg_need_words(level, step).text, own);
    for (size_t slot = 0; cols <= SHOWN_SLOTS && slot < cols; slot++)
        dg_append(&told, "%s%s%s", slot ? ", " : " The slots now hold ",
                  need_or_none(step->slots[slot]).text, slot + 1 == cols ? "." : "");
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
           "The table method holds %" PRIu64 ". But here the overwritten needs are gone, so "
           "finding the route takes the table after all.",
           trace->count);
}

static dg_words slot_words(size_t slot, int64_t need) {
    return dg_words_of("[%zu] = %s", slot, dg_value_words(need).text);
}

static void see_step(const dg_need_step *step, void *context) {
    dg_trace *trace = context;
    if (!dg_begin_need_step(trace, step))
        return;
    const size_t cols = trace->level->window.cols, own = slot_of(trace, step->col);
    const size_t right = step->col + 1 < cols ? slot_of(trace, step->col + 1) : DUNGEON_NOWHERE;
    dg_add_column(trace, is_queue(trace) ? "reads newest" : "reads next",
                  right == DUNGEON_NOWHERE ? (dg_words){""} : slot_words(right, step->right));
    dg_add_column(trace, is_queue(trace) ? "reads oldest" : "reads own",
                  slot_words(own, step->down));
    dg_add_column(trace, "writes", slot_words(own, step->need));
    for (size_t slot = 0; cols <= SHOWN_SLOTS && slot < cols; slot++)
        dg_add_column(trace, dg_words_of("%s[%zu]", slot ? "" : "| ", slot).text,
                      dg_words_of(slot ? "%s" : "| %3s", dg_value_words(step->slots[slot]).text));
    if (trace->data) {
        dg_json_count(trace->data, "slot", own);
        dg_json_count(trace->data, "down_slot", own);
        dg_json_count(trace->data, "right_slot", right);
    }
    dg_end_step(trace, narrate(trace, step));
}

#define SHARED                                                                                  \
    .caption = DG_NEEDS_CAPTION,                                                                \
    .legend =                                                                                   \
        "Each line works out one cell's need. [0] is slot 0, and a dot means no way. If there " \
        "is room, all the slots follow the bar, as the step leaves them.",                      \
    .memory = DG_A_ROW, .observer.step = see_step, .conclude = conclude

const dg_lesson dg_queue_lesson = {"queue", "queue", .method = dg_queue,
                                   .introduce = introduce_queue, SHARED};
const dg_lesson dg_row_lesson = {"row", "row", .method = dg_row, .introduce = introduce_row,
                                 SHARED};
