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
#include <stdlib.h>

#include "solve/teaching/teaching.h"

dungeon_status dg_queue(const dg_level *level, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const int64_t floor = level->rules.floor, cap = level->rules.cap;
    const dg_cells cells = dg_cells_of(&level->window);
    const bool watched = dg_is_watched(level, answer);

    int64_t *queue = dg_allocate(cols, sizeof *queue);
    if (!queue)
        return DG_NO_MEMORY(level->error);
    for (size_t slot = 0; slot < cols; slot++) /* entries -cols to -1: the row below the grid */
        queue[slot] = slot == 0 ? floor : DUNGEON_INFINITE;
    size_t oldest = 0, newest = cols - 1;

    dungeon_status status = DUNGEON_OK;
    for (size_t r = rows; status == DUNGEON_OK && r-- > 0;) {
        for (size_t c = cols; c-- > 0;) {
            /* At the right edge the newest entry belongs to another row, and is no neighbour. */
            int64_t right = c == cols - 1 ? DUNGEON_INFINITE : queue[newest];
            int64_t down = queue[oldest];
            answer->health = dg_need(dg_cell(cells, r, c), right, down, floor, cap);
            queue[oldest] = answer->health;
            if (watched)
                dg_record(level, answer,
                          (dg_need_step){.row = r,
                                         .col = c,
                                         .right = right,
                                         .down = down,
                                         .need = answer->health,
                                         .memory = queue,
                                         .written = oldest,
                                         .read_right = newest});
            newest = oldest;
            oldest = oldest + 1 == cols ? 0 : oldest + 1;
        }
        status = dg_finish_row(level, r);
    }
    free(queue); /* the newest entry was the start's */
    return status;
}
