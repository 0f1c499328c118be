/* The tempting forward recurrence, which is wrong: each cell keeps only the way in that has needed
 * least so far or, of two that tie, the one with the better running sum. */
#include "solve/teaching/teaching.h"

static bool is_better(dg_tally a, dg_tally b) {
    return !a.dead && (b.dead || a.lowest > b.lowest || (a.lowest == b.lowest && a.sum > b.sum));
}

dungeon_status dg_forward(const dg_level *level, dg_answer *answer) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    const dg_cells cells = dg_cells_of(&level->window);
    const dg_tally none = {.dead = true};
    DG_FREED dg_tally *kept = NULL;
    DG_FREED uint8_t *kept_left = NULL; /* a bit for each cell */
    DG_TRY(DG_NEW(kept, cols, level->error));
    DG_TRY(DG_NEW(kept_left, rows * cols / 8 + 1, level->error));
    for (size_t r = 0; r < rows; r++) {
        dg_tally left = r ? none : (dg_tally){0};
        for (size_t c = 0, i = r * cols; c < cols; c++, i++) {
            dg_forward_step step = {.row = r,
                                    .col = c,
                                    .cell = dg_cell(cells, r, c),
                                    .before = {r ? kept[c] : none, left}};
            for (size_t way = 0; way < 2; way++)
                step.ways[way] = dg_add_to_tally(step.before[way], step.cell, &level->rules);
            step.kept_left = is_better(step.ways[1], step.ways[0]);
            left = kept[c] = step.ways[step.kept_left];
            kept_left[i / 8] |= (uint8_t)(step.kept_left << i % 8);
            if (level->observer)
                level->observer->choice(&step, level->observer->context);
        }
        DG_TRY(dg_report_progress(level, (double)r / (double)rows));
    }
    answer->health = dg_tally_need(kept[cols - 1], &level->rules);
    if (!answer->moves || answer->health == DUNGEON_INFINITE)
        return DUNGEON_OK;

    /* The route is the kept ways, read back from the goal. */
    for (size_t i = rows * cols - 1, move = dg_distance(level); move-- > 0;) {
        const bool left = kept_left[i / 8] >> i % 8 & 1;
        answer->moves[move] = *(left ? dg_right : dg_down)(level)->name;
        i -= left ? 1 : cols;
    }
    return DUNGEON_OK;
}
