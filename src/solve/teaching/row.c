/* The row method: one array of needs, overwritten right to left, bottom to top.
 *
 * When cell r,c is reached, need[c] still holds the cell below it, and need[c + 1] already holds
 * the cell to its right. Nothing else is ever read again. */
#include <stdlib.h>

#include "solve/teaching/teaching.h"

dungeon_status dg_row(const dg_level *level, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const int64_t floor = level->rules.floor, cap = level->rules.cap;
    const dg_cells cells = dg_cells_of(&level->window);
    const bool watched = dg_is_watched(level, answer);

    int64_t small[256];
    int64_t *need = cols <= DG_COUNT(small) ? small : dg_allocate(cols, sizeof *need);
    if (!need)
        return DG_NO_MEMORY(level->error);
    for (size_t c = 0; c < cols; c++) /* the row below the grid */
        need[c] = c == cols - 1 ? floor : DUNGEON_INFINITE;

    dungeon_status status = DUNGEON_OK;
    for (size_t r = rows; status == DUNGEON_OK && r-- > 0;) {
        int64_t right = DUNGEON_INFINITE;
        for (size_t c = cols; c-- > 0;) {
            int64_t down = need[c];
            int64_t here = need[c] = dg_need(dg_cell(cells, r, c), right, down, floor, cap);
            if (DG_UNLIKELY(watched))
                dg_record(level, answer,
                          (dg_need_step){.row = r,
                                         .col = c,
                                         .right = right,
                                         .down = down,
                                         .need = here,
                                         .memory = need,
                                         .written = c,
                                         .read_right = c + 1});
            right = here;
        }
        answer->health = right;
        status = dg_finish_row(level, r);
    }
    if (need != small)
        free(need);
    return status;
}
