/* The bookkeeping that would crowd the teaching methods. */
#include "solve/teaching/teaching.h"

void dg_record(const dg_level *level, const dg_answer *answer, dg_need_step step) {
    if (answer->needs.at)
        *dg_need_at(answer->needs, step.row, step.col) = step.need;
    if (!level->observer)
        return;
    step.cell = dg_cell(dg_cells_of(&level->window), step.row, step.col);
    level->observer->step(&step, level->observer->context);
}

dungeon_status dg_finish_row(const dg_level *level, size_t row) {
    dg_count_read(level, level->window.cols);
    if (!level->work.progress)
        return DUNGEON_OK;
    return dg_report_progress(level, 1 - (double)row / (double)level->window.rows);
}
