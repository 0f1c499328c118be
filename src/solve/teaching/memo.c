/* The memo method: ask for the start's need, which asks for those of the next two cells, and so on.
 * Each need is remembered, so none is worked out twice. It is usually written as a recursive
 * function. Here the calls that wait are a stack on the heap, as routes are long. */
#include <stdlib.h>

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
    const dg_rules *rules = &level->rules;
    for (size_t depth = 1, settled = 0; depth > 0;) {
        const size_t r = calls[depth - 1].row, c = calls[depth - 1].col;
        const int64_t cell = dg_cell(dg_cells_of(&level->window), r, c);
        const bool open = cell != DUNGEON_WALL;
        const int64_t right = open ? recall(level, memo, r, c + 1) : DUNGEON_INFINITE;
        const int64_t down = open ? recall(level, memo, r + 1, c) : DUNGEON_INFINITE;
        if (right == UNKNOWN) {
            calls[depth - 1].asked_right = true;
            calls[depth++] = (dg_call){r, c + 1};
        } else if (down == UNKNOWN) {
            calls[depth++] = (dg_call){r + 1, c};
        } else {
            const int64_t need = dg_need(cell, right, down, rules->floor, rules->cap);
            answer->health = memo[r * cols + c] = need;
            dg_record(level, answer,
                      (dg_need_step){.row = r,
                                     .col = c,
                                     .right = right,
                                     .down = down,
                                     .need = need,
                                     .calls = calls});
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
    int64_t *memo = cols <= SIZE_MAX / 8 ? dg_allocate(rows, cols * sizeof *memo) : NULL;
    dg_call *calls = dg_allocate(dg_distance(level) + 1, sizeof *calls);
    dungeon_status status = memo && calls ? DUNGEON_OK : DG_NO_MEMORY(level->error);
    for (size_t i = 0; status == DUNGEON_OK && i < rows * cols; i++)
        memo[i] = UNKNOWN;

    /* A table also wants the cells that walls hide from the start. */
    const size_t wanted = answer->needs.at ? rows * cols : 1;
    for (size_t i = 0; status == DUNGEON_OK && i < wanted; i++) {
        calls[0] = (dg_call){i / cols, i % cols};
        if (memo[i] == UNKNOWN)
            status = ask(level, memo, calls, answer);
        answer->health = memo[0];
    }
    free(memo);
    free(calls);
    return status;
}
