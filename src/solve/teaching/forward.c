/* The tempting forward recurrence, which is wrong: each cell keeps only the way in that has needed
 * least so far or, of two that tie, the one with the better running sum. */
#include "solve/teaching/teaching.h"

#include <stdlib.h>

static bool is_better(dg_tally a, dg_tally b) {
    return !a.dead && (b.dead || a.lowest > b.lowest || (a.lowest == b.lowest && a.sum > b.sum));
}

dungeon_status dg_run_forward(const dg_level *level,
                              void (*see)(const dg_forward_step *step, void *context),
                              void *context, int64_t *health) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const dg_tally none = {.dead = true};
    dg_tally *kept = dg_allocate(cols, sizeof *kept), left = none;
    if (!kept)
        return DG_NO_MEMORY(level->error);
    dungeon_status status = DUNGEON_OK;
    for (size_t r = 0; status == DUNGEON_OK && r < rows; r++) {
        left = r ? none : (dg_tally){0};
        for (size_t c = 0; c < cols; c++) {
            const int64_t cell = dg_cell(dg_cells_of(&level->window), r, c);
            dg_forward_step step = {.row = r, .col = c, .before = {r ? kept[c] : none, left}};
            for (size_t way = 0; way < 2; way++)
                step.ways[way] = dg_add_to_tally(step.before[way], cell, &level->rules);
            step.kept_left = is_better(step.ways[1], step.ways[0]);
            left = kept[c] = step.ways[step.kept_left];
            if (see)
                see(&step, context);
        }
        status = dg_report_progress(level, (double)r / (double)rows);
    }
    *health = dg_tally_need(left, &level->rules);
    free(kept);
    return status;
}
