/* The recurrence by itself, and as the table method holds it. */
#include "explain/lessons/needs.h"

static void see_step(const dg_need_step *step, void *context) {
    dg_trace *trace = context;
    if (!dg_begin_need_step(trace, step))
        return;
    dg_add_need_columns(trace, step, "");
    dg_end_step(trace, dg_need_words(trace->level, step));
}

static void introduce(const dg_level *level, dg_prose *prose) {
    dg_tell_recurrence(level, prose);
    dg_say(prose,
           "So keep a table with room for every cell's need, and fill it backwards from the goal, "
           "a row at a time. Then the two needs that a cell depends on are always known "
           "before its turn. Nothing is worked out twice. This is called working bottom-up.");
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    dg_tell_start_need(trace->solution, prose);
    dg_tell_cost(trace, "O(mn)", dg_count_words(trace->count, "step"), prose);
    dg_say(prose,
           "The problem is usually set with up to 200 rows and columns, and cells from -1000 to "
           "1000. That is 40,000 steps at most. A route then has at most 399 cells, so no need is "
           "above 399,001, and 32 bits are plenty.");
}

#define SHARED                                                                                 \
    .caption = DG_NEEDS_CAPTION,                                                               \
    .legend = "Each line works out one cell's need. A dot means no way.", .shows_needs = true, \
    .memory = DG_A_TABLE, .observer.step = see_step, .introduce = introduce, .conclude = conclude

/* The first runs `row`, which makes the table's steps in less memory. */
const dg_lesson dg_recurrence_lesson = {"recurrence", "dynamic programming", .method = dg_row,
                                        SHARED};
const dg_lesson dg_table_lesson = {"table", "table (bottom-up)", .method = dg_table, SHARED};
