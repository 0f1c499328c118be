/* The recurrence by itself, and as the table method holds it. */
#include "explain/lessons/needs.h"

/* `row` makes the table's steps in less memory. */
static dungeon_status run(dg_trace *trace) {
    const dungeon_status status = dg_watch_needs(trace, DUNGEON_ROW);
    trace->memory = trace->total;
    return status;
}

static void introduce(const dg_trace *trace, dg_prose *prose) {
    dg_tell_recurrence(trace->solution->level, prose);
    dg_say(prose,
           "So begin at the goal and work backwards, a row at a time. Then the two needs that "
           "a cell depends on are always known before its turn.");
}

static dg_sentences narrate(const dg_trace *trace, const dg_traced *traced) {
    return dg_need_words(trace->solution->level, &traced->step);
}

static void conclude(const dg_trace *trace, dg_prose *prose) {
    dg_tell_start_need(trace->solution, prose);
}

static dungeon_status run_table(dg_trace *trace) {
    return dg_watch_needs(trace, DUNGEON_TABLE);
}

static void introduce_table(const dg_trace *trace, dg_prose *prose) {
    dg_tell_recurrence(trace->solution->level, prose);
    dg_say(prose,
           "The table method keeps a second grid, the table, with room for every cell's need. "
           "Two loops fill it backwards from the goal, a row at a time, so the two needs that "
           "a cell depends on are always there already. Nothing is worked out twice, and "
           "there is no recursion.");
}

static void conclude_table(const dg_trace *trace, dg_prose *prose) {
    dg_tell_start_need(trace->solution, prose);
    dg_say(prose, "That took %s, one for each cell, and memory for %s.",
           dg_count_words(trace->total, "step").text, dg_count_words(trace->memory, "need").text);
}

#define SHARED                                                            \
    .caption = DG_NEEDS_CAPTION, .finds_needs = true, .narrate = narrate, \
    .legend = DG_NEEDS_LEGEND, .name_columns = dg_name_need_columns,      \
    .fill_columns = dg_fill_need_columns, .put_step = dg_put_need_step,   \
    .put_scene = dg_put_need_scene

const dg_lesson dg_recurrence_lesson = {
    "recurrence",           "the recurrence",     .run = run,
    .introduce = introduce, .conclude = conclude, SHARED,
};
const dg_lesson dg_table_lesson = {
    "table", "table", .run = run_table, .introduce = introduce_table, .conclude = conclude_table,
    SHARED,
};
