/* The row method: one array of needs, overwritten right to left, bottom to top.
 *
 * When cell r,c is reached, need[c] still holds the cell below it, and need[c + 1] already holds
 * the cell to its right. Nothing else is ever read again. */
#include "solve/teaching/teaching.h"

dungeon_status dg_row(const dg_level *level, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const int64_t floor = level->rules.floor, cap = level->rules.cap;
    const dg_cells cells = dg_cells_of(&level->window);
    const bool watched = dg_is_watched(level, answer);

    DG_FREED int64_t *need = NULL;
    DG_TRY(DG_NEW(need, cols, level->error));
    for (size_t c = 0; c < cols; c++) /* the row below the grid */
        need[c] = c == cols - 1 ? floor : DUNGEON_INFINITE;

    for (size_t r = rows; r-- > 0;) {
        int64_t right = DUNGEON_INFINITE;
        for (size_t c = cols; c-- > 0;) {
            const int64_t down = need[c];
            const int64_t here = need[c] = dg_need(dg_cell(cells, r, c), right, down, floor, cap);
            if (DG_UNLIKELY(watched))
                dg_record(level, answer,
                          (dg_need_step){r, c, .right = right, .down = down, .need = here,
                                         .slots = need});
            right = here;
        }
        DG_TRY(dg_finish_row(level, r));
    }
    answer->health = need[0];
    return DUNGEON_OK;
}
