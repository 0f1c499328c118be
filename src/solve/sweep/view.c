/* Reorients the grid so that the goal is cell 0,0 and rows are contiguous in memory. */
#include "solve/sweep/kernels/kernel.h"

#include <stdlib.h>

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

unsigned dg_choose_threads(const dg_level *level, uint64_t cells) {
    const uint64_t worth = cells / dg_tuning_of(level)->thread_cells;
    const unsigned asked = level->work.threads ? level->work.threads : DG_MAX_THREADS;
    if (worth < 2 || asked == 1)
        return 1;
    const bool is_test = dg_tuning_of(level)->thread_cells == 1; /* so on any machine */
    const unsigned most = is_test ? DG_MAX_THREADS : DG_MIN(dg_usable_cpus(), DG_MAX_THREADS);
    return (unsigned)DG_MIN(DG_MIN(worth, asked), most);
}

static void set_rules(dg_view *view, const dg_level *level) {
    const int64_t unreachable = INT64_MAX - DUNGEON_MAX_CELL; /* leaves room to add any cell */
    const int64_t floor = level->rules.floor, cap = level->rules.cap;
    const bool capped = cap - DG_MAX(floor, 0) < unreachable + DG_MIN(floor, 0);
    const bool walls = dg_may_hold_walls(&level->window);
    view->wall = DUNGEON_WALL;
    if (walls)
        view->wall = dg_is_native(&level->window) ? (int64_t)level->window.wall : INT32_MIN;
    view->floor = floor;
    view->full = capped ? cap - floor : unreachable;
    view->limits = walls || capped ? DG_WALLED : DG_PLAIN;
    view->is_plain_between_walls = walls && !capped && !dg_is_native(&level->window);
    if (view->full <= DG_NARROW_FULL)
        view->limits = DG_CAPPED;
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
    const bool is_adjacent = (size_t)llabs(grid->col_stride) == size;
    view->is_long = (grid->type == DUNGEON_INT64 || grid->type >= DUNGEON_FLOAT32) && is_adjacent &&
                    !grid->flags && !grid->scale && !grid->mask;
    view->in_place = view->is_long || (dg_is_native(grid) && is_adjacent);
    view->tallest = view->is_long ? 16 : from_memory ? dg_most_streams() : SIZE_MAX;
    dg_isa isa;
    dg_choose_isa(&isa, NULL);
    view->kernel = dg_tuning_of(level)->kernel ? dg_tuning_of(level)->kernel : dg_kernel_for(isa);
    set_rules(view, level);
}
