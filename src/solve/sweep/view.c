/* Reorients the grid so that the goal is cell 0,0 and rows are contiguous in memory. */
#include "solve/sweep/kernels/kernel.h"

const dg_tuning dg_usual_tuning = {
    .small_side = DG_SMALL_SIDE,
    .group_cells = 64 * 64,
    .lone_tile_rows = 256,
    .least_tile_rows = 128,
    .most_tile_rows = 1024,
    .most_tile_cols = DG_TILE_COLS,
    .band_cols = 256,
    .thread_cells = 1 << 20, /* starting a thread costs about as much as sweeping a fifth of this */
    .route_tile_rows = 256,
    .turn_cells = 1 << 27,
    .shortcut = {.least_cells = 1 << 22, .corner = DG_MOST_CORNER, .narrow = 6, .share = 128},
};

static size_t magnitude(ptrdiff_t stride) {
    return stride < 0 ? -(size_t)stride : (size_t)stride;
}

unsigned dg_choose_threads(const dg_level *level, uint64_t cells) {
    const uint64_t worth = cells / dg_tuning_of(level)->thread_cells;
    const unsigned asked = level->work.threads ? level->work.threads : DG_MAX_THREADS;
    if (worth < 2 || asked == 1)
        return 1;
    const bool is_test =
        dg_tuning_of(level)->thread_cells == 1; /* which wants them on any machine */
    return (unsigned)DG_MIN(
        DG_MIN(worth, asked),
        (uint64_t)(is_test ? DG_MAX_THREADS : DG_MIN(dg_usable_cpus(), DG_MAX_THREADS)));
}

void dg_view_init(dg_view *view, const dg_level *level, bool is_transposed) {
    dungeon_grid *grid = &view->grid;
    *grid = level->window;
    dg_reorient(grid, grid->rows - 1, grid->cols - 1, -1, -1);
    view->transposed = is_transposed;
    if (view->transposed)
        dg_transpose(grid);

    const size_t size = dungeon_type_size(grid->type);
    const bool from_memory = size >= 4 && (uint64_t)grid->rows * grid->cols > 1 << 20;
    view->in_place = dg_is_native(grid) && magnitude(grid->col_stride) == size;
    view->direction = grid->col_stride < 0 ? -1 : 1;
    view->is_long = (grid->type == DUNGEON_INT64 || grid->type >= DUNGEON_FLOAT32) &&
                    magnitude(grid->col_stride) == size && !grid->flags && !grid->scale &&
                    !grid->mask;
    view->tallest = view->is_long ? 16 : from_memory ? dg_most_streams() : SIZE_MAX;
    dg_isa isa;
    dg_choose_isa(&isa, NULL);
    view->kernel = dg_tuning_of(level)->kernel ? dg_tuning_of(level)->kernel : dg_kernel_for(isa);
    dg_set_rules(view, level);
}
