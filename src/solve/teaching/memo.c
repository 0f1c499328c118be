/* The memo method: ask for the start's need, which asks for those of the next two cells, and so on.
 * Each need is remembered, so none is worked out twice. It is usually written as a recursive
 * function. Here the calls that wait are a stack on the heap, as routes are long. */
#include "solve/teaching/teaching.h"

#define UNKNOWN INT64_MIN

/* What is remembered of a cell. Off the grid there is no way, except just past the goal. */
static int64_t recall(const dg_level *level, const int64_t *memo, size_t row, size_t col) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    if (row < rows && col < cols)
        return memo[row * cols + col];
    return row == rows && col == cols - 1 ? level->rules.floor : DUNGEON_INFINITE;
}

/* Works out the need of calls[0], and every need that it depends on. */
static dungeon_status ask(const dg_level *level, int64_t *memo, dg_call *calls, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const int64_t floor = level->rules.floor, cap = level->rules.cap;
    for (size_t depth = 1, settled = 0; depth > 0;) {
        const size_t r = calls[depth - 1].row, c = calls[depth - 1].col;
        const int64_t cell = dg_cell(dg_cells_of(&level->window), r, c);
        dg_need_step step = {.row = r, .col = c, .calls = calls};
        step.right = cell == DUNGEON_WALL ? DUNGEON_INFINITE : recall(level, memo, r, c + 1);
        step.down = cell == DUNGEON_WALL ? DUNGEON_INFINITE : recall(level, memo, r + 1, c);
        if (step.right == UNKNOWN) {
            calls[depth - 1].asked_right = true;
            calls[depth++] = (dg_call){r, c + 1};
        } else if (step.down == UNKNOWN) {
            calls[depth++] = (dg_call){r + 1, c};
        } else {
            memo[r * cols + c] = step.need = dg_need(cell, step.right, step.down, floor, cap);
            dg_record(level, answer, step);
            dg_count_read(level, 1);
            depth--;
            if (++settled % cols == 0)
                DG_TRY(dg_report_progress(level, (double)settled / (double)(rows * cols)));
        }
    }
    return DUNGEON_OK;
}

dungeon_status dg_memo(const dg_level *level, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    DG_FREED int64_t *memo = NULL;
    DG_FREED dg_call *calls = NULL;
    DG_TRY(DG_NEW(memo, rows * cols, level->error));
    DG_TRY(DG_NEW(calls, dg_distance(level) + 1, level->error));
    for (size_t i = 0; i < rows * cols; i++)
        memo[i] = UNKNOWN;

    /* A table also wants the cells that walls hide from the start. */
    for (size_t i = 0; i < (answer->needs.at ? rows * cols : 1); i++) {
        calls[0] = (dg_call){i / cols, i % cols};
        if (memo[i] == UNKNOWN)
            DG_TRY(ask(level, memo, calls, answer));
    }
    answer->health = memo[0];
    return DUNGEON_OK;
}
