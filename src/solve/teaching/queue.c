/* The queue method: the table flattened in visiting order, of which only the tail is kept.
 *
 * Number the cells as they are visited, from the goal backwards:
 *
 *     8 7 6      Entry i reads entry i - 1, the cell to its right,
 *     5 4 3      and entry i - cols, the cell below it.
 *     2 1 0
 *
 * Those are the newest and the oldest of the last `cols` entries. So a circular queue of that
 * length is enough: each step drops the oldest entry and adds a new one in its slot. */
#include "solve/teaching/teaching.h"

dungeon_status dg_queue(const dg_level *level, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const int64_t floor = level->rules.floor, cap = level->rules.cap;
    const dg_cells cells = dg_cells_of(&level->window);
    const bool watched = dg_is_watched(level, answer);

    DG_FREED int64_t *queue = NULL;
    DG_TRY(DG_NEW(queue, cols, level->error));
    for (size_t slot = 0; slot < cols; slot++) /* entries -cols to -1: the row below the grid */
        queue[slot] = slot == 0 ? floor : DUNGEON_INFINITE;
    size_t oldest = 0, newest = cols - 1;

    for (size_t r = rows; r-- > 0;) {
        for (size_t c = cols; c-- > 0;) {
            /* At the right edge the newest entry belongs to another row, and is no neighbour. */
            const int64_t right = c == cols - 1 ? DUNGEON_INFINITE : queue[newest];
            const int64_t down = queue[oldest];
            queue[oldest] = dg_need(dg_cell(cells, r, c), right, down, floor, cap);
            if (watched)
                dg_record(level, answer,
                          (dg_need_step){r, c, .right = right, .down = down, .need = queue[oldest],
                                         .slots = queue});
            newest = oldest;
            oldest = oldest + 1 == cols ? 0 : oldest + 1;
        }
        DG_TRY(dg_finish_row(level, r));
    }
    answer->health = queue[newest];
    return DUNGEON_OK;
}
