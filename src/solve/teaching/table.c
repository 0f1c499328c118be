/* The table method: the recurrence, from the goal backwards, with a need kept for every cell. */
#include "solve/teaching/teaching.h"

dungeon_status dg_table(const dg_level *level, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const int64_t floor = level->rules.floor, cap = level->rules.cap;
    const dg_cells cells = dg_cells_of(&level->window);
    const bool watched = dg_is_watched(level, answer);

    /* An extra row and column stand for what lies off the grid. There the need is infinite,
     * except just past the goal, where it is enough to be alive. */
    const size_t width = cols + 1;
    DG_FREED int64_t *need = NULL;
    DG_TRY(DG_NEW(need, (rows + 1) * width, level->error));
    for (size_t c = 0; c < cols; c++)
        need[rows * width + c] = c == cols - 1 ? floor : DUNGEON_INFINITE;

    for (size_t r = rows; r-- > 0;) {
        need[r * width + cols] = DUNGEON_INFINITE;
        for (size_t c = cols; c-- > 0;) {
            const int64_t right = need[r * width + c + 1];
            const int64_t down = need[(r + 1) * width + c];
            need[r * width + c] = dg_need(dg_cell(cells, r, c), right, down, floor, cap);
            if (watched)
                dg_record(level, answer,
                          (dg_need_step){r, c, .right = right, .down = down,
                                         .need = need[r * width + c]});
        }
        DG_TRY(dg_finish_row(level, r));
    }
    answer->health = need[0];
    return DUNGEON_OK;
}
