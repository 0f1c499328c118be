/* The table of needs, streamed in the order that a file wants. */
#include <stdlib.h>

#include "solve/sweep/sweep.h"
#include "solve/sweep/wavefront.h"

/* Rows of the view, solved again a block at a time from the borders that a sweep kept. */
typedef struct blocks {
    const dg_level *level;
    dg_view view;
    dg_tiling tiling;
    int64_t *needs; /* of the block that is held, in the order of the grid's columns */
    size_t held;
} blocks;

static dungeon_status solve_block(const blocks *b) {
    const size_t cols = b->view.grid.cols;
    const int step = -b->level->col_direction;
    dg_tile block = dg_tile_at(&b->tiling, b->held, 0);
    block.rect.cols = cols;
    block.record.needs = (dg_needs){
        .at = b->needs + (step < 0 ? cols - 1 : 0), .row_step = (ptrdiff_t)cols, .col_step = step};
    dg_tiling tiling = dg_choose_tiling(b->level, &block);
    tiling.threads = 1;
    tiling.reports = false;
    const dungeon_status status = dg_sweep_tiles(b->level, &b->view, &tiling);
    dg_free_tiling(&tiling);
    return status;
}

static dungeon_status fetch_row(blocks *b, size_t row, int64_t *out) {
    const size_t cols = b->view.grid.cols, height = b->tiling.tile_rows;
    if (b->held != row / height) {
        b->held = row / height;
        DG_TRY(solve_block(b));
    }
    memcpy(out, b->needs + row % height * cols, cols * sizeof *out);
    return DUNGEON_OK;
}

static dungeon_status stream_blocks(blocks *b, int64_t *needs, dg_row_taker *take, void *context) {
    const dg_level *level = b->level;
    DG_TRY(dg_sweep_tiles(level, &b->view, &b->tiling));
    for (size_t row = 0; row < level->grid.rows; row++) {
        size_t from_goal = (level->ends[DG_GOAL].last.row - row) * (size_t)level->row_direction;
        bool inside = from_goal < level->window.rows;
        if (!inside || level->window.cols < level->grid.cols)
            for (size_t c = 0; c < level->grid.cols; c++)
                needs[c] = DUNGEON_INFINITE;
        if (inside)
            DG_TRY(fetch_row(b, from_goal,
                             needs + DG_MIN(level->origin.col, level->ends[DG_GOAL].last.col)));
        DG_TRY(take(context, row, needs));
        DG_TRY(dg_report_progress(level, (double)row / (double)level->grid.rows));
    }
    return DUNGEON_OK;
}

dungeon_status dg_sweep_table_by_rows(const dg_level *level, dg_row_taker *take, void *context,
                                      int64_t *health) {
    blocks b = {.level = level, .held = SIZE_MAX};
    dg_view_init(&b.view, level, false);
    const dg_tile whole = dg_whole_tile(&b.view);
    b.tiling = dg_choose_tiling(level, &whole);
    b.tiling.keep_tops = true;
    size_t height = 8;
    while (height * height < b.view.grid.rows)
        height += 8;
    b.tiling.tile_rows = DG_MIN(height, b.view.grid.rows);
    b.needs = dg_allocate(b.tiling.tile_rows, b.view.grid.cols * sizeof *b.needs);
    int64_t *needs = dg_allocate(level->grid.cols, sizeof *needs);
    dungeon_status status =
        b.needs && needs ? stream_blocks(&b, needs, take, context) : DG_NO_MEMORY(level->error);
    *health = dg_need_of(&b.view, b.tiling.whole.corner);
    dg_free_tiling(&b.tiling);
    free(b.needs);
    free(needs);
    return status;
}
