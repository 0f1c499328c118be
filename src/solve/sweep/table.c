/* The table of needs, streamed in the order that a file wants. One sweep keeps the borders between
 * blocks of rows, and each block is solved again when its turn comes. */
#include <stdlib.h>

#include "solve/sweep/sweep.h"
#include "solve/sweep/wavefront.h"

/* `needs` has room for a block, and then for a row that lies outside the window. */
static dungeon_status stream_rows(const dg_level *level, const dg_view *view, dg_tiling *tiling,
                                  int64_t *needs, dg_row_taker *take, void *context) {
    const size_t cols = level->grid.cols, height = tiling->tile_rows;
    const dungeon_place goal = level->ends[DG_GOAL].last;
    const dg_level quiet = dg_quiet_level(level);
    for (size_t i = 0; i < (height + 1) * cols; i++)
        needs[i] = DUNGEON_INFINITE;
    DG_TRY(dg_sweep_tiles(level, view, tiling));
    for (size_t row = 0, held = SIZE_MAX; row < level->grid.rows; row++) {
        const size_t from_goal = (goal.row - row) * (size_t)level->row_direction;
        const bool is_inside = from_goal < level->window.rows;
        if (is_inside && held != from_goal / height) {
            held = from_goal / height;
            dg_tile block = dg_tile_at(tiling, held, 0);
            block.rect.cols = level->window.cols;
            block.top = block.far = NULL;
            block.record.needs = (dg_needs){.at = needs + goal.col,
                                            .row_step = (ptrdiff_t)cols,
                                            .col_step = -level->col_direction};
            DG_TRY(dg_sweep_rect(&quiet, view, &block));
        }
        DG_TRY(take(context, row, needs + (is_inside ? from_goal % height : height) * cols));
        DG_TRY(dg_report_progress(level, (double)row / (double)level->grid.rows));
    }
    return DUNGEON_OK;
}

dungeon_status dg_sweep_table_by_rows(const dg_level *level, dg_row_taker *take, void *context,
                                      int64_t *health) {
    dg_view view;
    dg_view_init(&view, level, false);
    const dg_tile whole = dg_whole_tile(&view);
    dg_tiling tiling = dg_choose_tiling(level, &whole);
    tiling.keep_tops = true;
    size_t height = 8;
    while (height * height < view.grid.rows)
        height += 8;
    tiling.tile_rows = DG_MIN(height, view.grid.rows);
    int64_t *needs = dg_allocate(tiling.tile_rows + 1, level->grid.cols * sizeof *needs);
    const dungeon_status status = needs ? stream_rows(level, &view, &tiling, needs, take, context)
                                        : DG_NO_MEMORY(level->error);
    *health = dg_need_of(&view, tiling.whole.corner);
    dg_free_tiling(&tiling);
    free(needs);
    return status;
}
