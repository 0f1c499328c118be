/* Work on more than memory holds: a table that leaves row by row, and a grid that arrives so. */
#include "solve/sweep/sweep.h"
#include "solve/sweep/wavefront.h"

/* About the square root, which makes the borders between blocks as large as one block. */
static size_t choose_block_rows(size_t rows) {
    size_t height = 8;
    while (height * height < rows)
        height += 8;
    return DG_MIN(height, rows);
}

/* One sweep keeps the borders between blocks of rows. Each block is solved again in its turn. */
dungeon_status dg_sweep_table_by_rows(const dg_level *level, dg_row_taker *take, void *context,
                                      int64_t *health) {
    const size_t cols = level->grid.cols, height = choose_block_rows(level->window.rows);
    const dungeon_place goal = level->ends[DG_GOAL].last;
    const dg_level quiet = dg_quiet_level(level);
    /* A block, and then a row that stands for those outside the window. */
    DG_FREED int64_t *needs = dg_allocate(height + 1, cols * sizeof *needs);
    if (!needs)
        return DG_NO_MEMORY(level->error);
    for (size_t i = 0; i < (height + 1) * cols; i++)
        needs[i] = DUNGEON_INFINITE;

    dg_view view;
    dg_view_init(&view, level, false);
    const dg_tile whole = dg_whole_tile(&view);
    DG_OWNED(dg_free_tiling) dg_tiling tiling = dg_choose_tiling(level, &whole);
    tiling.keep_tops = true;
    tiling.tile_rows = height;
    DG_TRY(dg_sweep_tiles(level, &view, &tiling));
    *health = dg_need_of(&view, tiling.whole.corner);

    for (size_t row = 0, held = SIZE_MAX; row < level->grid.rows; row++) {
        const size_t from_goal = (goal.row - row) * (size_t)level->row_direction;
        const bool is_inside = from_goal < level->window.rows;
        if (is_inside && held != from_goal / height) {
            held = from_goal / height;
            dg_tile block = dg_tile_at(&tiling, held, 0);
            block.rect.cols = level->window.cols;
            block.top = block.far = NULL;
            block.record.needs = (dg_needs){.at = needs + goal.col,
                                            .row_step = (ptrdiff_t)cols,
                                            .col_step = -level->col_direction};
            DG_TRY(dg_sweep_rect(&quiet, &view, &block));
        }
        DG_TRY(take(context, row, needs + (is_inside ? from_goal % height : height) * cols));
        DG_TRY(dg_report_progress(level, (double)row / (double)level->grid.rows));
    }
    return DUNGEON_OK;
}

bool dg_can_solve_by_rows(const dungeon_options *options) {
    const dungeon_movement *movement = options->movement;
    const bool goes_from_corner_to_corner = !options->from_row && !options->from_col &&
                                            options->to_row == DUNGEON_LAST &&
                                            options->to_col == DUNGEON_LAST;
    return dg_sweeps(options->method) && goes_from_corner_to_corner &&
           (!movement || (movement->directions == 2 && !movement->step && !movement->start_count &&
                          !movement->goal_count));
}

dungeon_status dg_add_rows_above(dg_lower_rows *lower, const dungeon_grid *block,
                                 const dungeon_options *options, dungeon_error *error) {
    dg_level level;
    DG_TRY(dg_prepare(&level, block, options, error));
    level = dg_quiet_level(&level);
    level.work.cells_read = NULL;
    if (!lower->line)
        DG_TRY(DG_NEW(lower->line, block->cols, error));
    dg_view view;
    dg_view_init(&view, &level, false);
    dg_tile whole = dg_whole_tile(&view);
    whole.below = lower->rows ? lower->line : NULL;
    whole.top = lower->line;
    lower->rows += block->rows;
    lower->cols = block->cols;
    DG_TRY(dg_sweep_rect(&level, &view, &whole));
    lower->health = dg_need_of(&view, whole.corner);
    return DUNGEON_OK;
}
