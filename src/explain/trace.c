/* Runs a lesson's method, and sends each step that is wanted to a table, the data or a scene. */
#include "explain/trace.h"

#include <stdlib.h>

dungeon_status dg_run_trace(dg_trace *trace) {
    const dg_lesson *lesson = trace->lesson;
    dg_observer observer = lesson->observer;
    observer.context = trace;
    dg_level level = *trace->level;
    level.observer = &observer;
    level.work.cells_read = &trace->cells_read;
    if (trace->data) /* its steps are printed as they come, so there can be no progress bar */
        level.work.progress = NULL;
    trace->count = trace->cells_read = trace->shortcuts = 0;

    DG_FREED char *moves = NULL;
    DG_TRY(DG_NEW(moves, dg_distance(&level) + 1, level.error));
    dg_answer answer = {.moves = moves};
    DG_TRY(lesson->method(&level, &answer));
    trace->best = answer.health;
    if (strlen(moves) == dg_distance(&level) && answer.health != DUNGEON_INFINITE) {
        trace->own.level = trace->level;
        dg_clear_solution(&trace->own);
        DG_TRY(dg_follow_from(&trace->own, level.origin, moves, answer.health));
    }
    return trace->status;
}

void dg_close_trace(dg_trace *trace) {
    dg_clear_solution(&trace->own);
    dg_spool_free(&trace->table.texts);
    free(trace->labels);
}

bool dg_begin_step(dg_trace *trace) {
    const uint64_t number = trace->count++;
    if (number >= trace->head && (number < trace->tail || number >= trace->end))
        return false;
    trace->table.columns = 0;
    if (trace->data) {
        dg_json_open(trace->data, NULL, '{');
        dg_json_count(trace->data, "step", number);
    }
    return true;
}

void dg_end_step(dg_trace *trace, dg_sentences words) {
    trace->table.last = words;
    if (trace->data) {
        dg_json_string(trace->data, "text", words.text);
        dg_json_close(trace->data, '}');
    } else if (trace->scene) {
        dg_json_open(trace->scene, "text", '[');
        dg_json_string(trace->scene, NULL, words.text);
        dg_json_close(trace->scene, ']');
    }
}

void dg_add_column(dg_trace *trace, const char *title, dg_words text) {
    dg_step_table *table = &trace->table;
    const size_t column = table->columns++, length = strlen(text.text);
    table->titles[column] = dg_words_of("%s", title);
    table->widths[column] = DG_MAX(table->widths[column], (int)DG_MAX(length, strlen(title)));
    if (!trace->data && trace->status == DUNGEON_OK)
        trace->status = dg_spool_append(&table->texts, text.text, length + 1, trace->level->error);
}

void dg_add_remark(dg_trace *trace, const char *title, dg_words text) {
    dg_add_column(trace, title, text);
    trace->table.widths[trace->table.columns - 1] = 0;
}

void dg_label(dg_trace *trace, size_t row, size_t col, int64_t value) {
    if (trace->labels && trace->count <= trace->end)
        trace->labels[dg_whole_index(trace->level, row, col)] = value;
}

bool dg_begin_cell_step(dg_trace *trace, size_t row, size_t col, int64_t label, int direction) {
    const bool is_told = dg_begin_step(trace);
    dg_label(trace, row, col, label);
    if (!is_told)
        return false;
    const int64_t cell = dg_decode(&trace->level->window, row, col);
    dg_add_column(trace, "cell", dg_place_words(trace->level, row, col));
    dg_add_column(trace, "value", dg_value_words(cell));
    if (trace->data)
        dg_put_place(trace->data, trace->level, row, col);
    if (trace->scene)
        dg_put_focus(trace->scene, trace->level, row, col, cell == DUNGEON_WALL ? 0 : direction);
    return true;
}

uint64_t dg_numbers_held(const dg_trace *trace) {
    const uint64_t rows = trace->level->window.rows, cols = trace->level->window.cols;
    const uint64_t counts[] = {rows * cols, cols, rows + cols - 1}; /* by dg_memory */
    return counts[trace->lesson->memory];
}

void dg_tell_cost(const dg_trace *trace, const char *time, dg_words steps, dg_prose *prose) {
    static const char *const orders[] = {"O(mn)", "O(n)", "O(m+n)"}; /* by dg_memory */
    dg_say(prose,
           "On m rows and n columns it takes %s time, which here is %s, and %s memory, "
           "which here is %s.",
           time, steps.text, orders[trace->lesson->memory],
           dg_count_words(dg_numbers_held(trace), "number").text);
}
