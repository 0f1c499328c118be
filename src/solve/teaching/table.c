/* The table method: the recurrence, from the goal backwards, with a need kept for every cell. */
#include <stdlib.h>

#include "solve/teaching/teaching.h"

dungeon_status dg_table(const dg_level *level, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const int64_t floor = level->rules.floor, cap = level->rules.cap;
    const dg_cells cells = dg_cells_of(&level->window);
    const bool watched = dg_is_watched(level, answer);

    /* An extra row and column stand for what lies off the grid. There the need is infinite,
     * except just past the goal, where it is enough to be alive. */
    const size_t width = cols + 1;
    int64_t *need = width <= SIZE_MAX / 8 ? dg_allocate(rows + 1, width * sizeof *need) : NULL;
    if (!need)
        return DG_NO_MEMORY(level->error);
    for (size_t c = 0; c < cols; c++)
        need[rows * width + c] = c == cols - 1 ? floor : DUNGEON_INFINITE;

    dungeon_status status = DUNGEON_OK;
    for (size_t r = rows; status == DUNGEON_OK && r-- > 0;) {
        need[r * width + cols] = DUNGEON_INFINITE;
        for (size_t c = cols; c-- > 0;) {
            int64_t right = need[r * width + c + 1];
            int64_t down = need[(r + 1) * width + c];
            answer->health = dg_need(dg_cell(cells, r, c), right, down, floor, cap);
            need[r * width + c] = answer->health;
            if (watched)
                dg_record(
                    level, answer,
                    (dg_need_step){
                        .row = r, .col = c, .right = right, .down = down, .need = answer->health});
        }
        status = dg_finish_row(level, r);
    }
    free(need); /* the last need written was the start's */
    return status;
}
