/* The table of needs, streamed in the order that a file wants. */
#include <stdlib.h>

#include "solve/sweep/sweep.h"
#include "solve/sweep/tiles/wavefront.h"

/* Writes one row of the view to `out`, which is the window's row at its start column. */
static void write_needs(const dg_view *view, const int64_t *slack, int64_t *out, ptrdiff_t step) {
    const dg_view copy = *view; /* which `out` cannot alias */
    for (size_t c = copy.grid.cols; c-- > 0; out += step)
        *out = dg_need_of(&copy, slack[c]);
}

/* Rows of the view, solved again a block at a time from the borders that a sweep kept. */
typedef struct blocks {
    const dg_level *level;
    dg_view view;
    dg_tiling tiling;
    int64_t *slack; /* a line, then the block that is held */
    size_t held;
} blocks;

static dungeon_status fetch_row(blocks *b, size_t row, int64_t *out) {
    const size_t cols = b->view.grid.cols, height = b->tiling.tile_rows;
    if (b->held != row / height) {
        b->held = row / height;
        dg_tile block = dg_tile_at(&b->tiling, b->held, 0);
        block.rect.cols = cols;
        dg_start_line(&b->view, block.rect, block.below, b->slack);
        if (!dg_solve_portably(&b->view, block.rect, b->slack, NULL, NULL, b->slack + cols, cols))
            return dg_blame_cell(b->level);
    }
    write_needs(&b->view, b->slack + (1 + row % height) * cols, out, b->level->col_direction);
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
            DG_TRY(fetch_row(b, from_goal, needs + level->origin.col));
        DG_TRY(take(context, row, needs));
        DG_TRY(dg_report_progress(level, (double)row / (double)level->grid.rows));
    }
    return DUNGEON_OK;
}

dungeon_status dg_sweep_table_by_rows(const dg_level *level, dg_row_taker *take, void *context,
                                      int64_t *health) {
    blocks b = {.level = level, .held = SIZE_MAX};
    dg_view_init(&b.view, level, false);
    b.tiling = dg_choose_tiling(level, &b.view);
    b.tiling.keep_tops = true;
    size_t height = 8;
    while (height * height < b.view.grid.rows)
        height += 8;
    b.tiling.tile_rows = DG_MIN(height, b.view.grid.rows);
    b.slack = dg_allocate(b.tiling.tile_rows + 1, b.view.grid.cols * sizeof *b.slack);
    int64_t *needs = dg_allocate(level->grid.cols, sizeof *needs);
    dungeon_status status =
        b.slack && needs ? stream_blocks(&b, needs, take, context) : DG_NO_MEMORY(level->error);
    *health = dg_need_of(&b.view, b.tiling.whole.corner);
    dg_free_tiling(&b.tiling);
    free(b.slack);
    free(needs);
    return status;
}
