/* Each limit is where the costs of two ways were measured to cross. The benchmark's matrix shows
 * any that has moved. */
#include "solve/sweep/choice.h"

#include <stdlib.h>

__attribute__((visibility("default"))) int knobs[16] = {-1, -1, -1, -1, -1, -1,
                                                        -1, -1, -1, -1, -1, -1};
#define KN(i, d) (knobs[i] >= 0 ? knobs[i] : (d))
enum {
    SHORT_ROW = 32,        /* below it, turning a long grid costs less than its short rows would */
    SHORT_TABLE_ROW = 17,  /* the same for a table, which is slower to write across its rows */
    VERY_LONG = 2048,      /* from it on, that holds for rows of adjacent cells twice as long */
    LEAST_STRIP_COLS = 32, /* below it, a strip's ragged ends cost more than the scan */
    LEAST_TABLE_STRIP_COLS = 40,
    LEAST_PADDED_SIDE = 6,
    MOST_PADDED_ROWS = 16, /* of a strip */
    SCANNED_CELLS = 2048   /* at a time, where that reads memory in order */
};

bool dg_is_better_transposed(const dungeon_grid *grid, dg_keeping keeping) {
    const bool wants_table = keeping == DG_KEEPS_NEEDS;
    if (KN(0, -1) >= 0)
        return KN(0, -1);
    const size_t across = DG_MIN(grid->rows, grid->cols), along = DG_MAX(grid->rows, grid->cols);
    const size_t row_stride = (size_t)llabs(grid->row_stride),
                 col_stride = (size_t)llabs(grid->col_stride);
    const bool is_adjacent = DG_MIN(row_stride, col_stride) == dungeon_type_size(grid->type);
    const size_t least = wants_table                         ? SHORT_TABLE_ROW
                         : is_adjacent && along >= VERY_LONG ? 2 * SHORT_ROW
                                                             : SHORT_ROW;
    if (across < least && along >= 3 * least)
        return grid->rows > grid->cols;
    return !wants_table && row_stride < col_stride;
}

static size_t height_of(const dg_lane_layout *layout) {
    return (size_t)layout->lanes * layout->vectors;
}

static const dg_lane_layout *tallest_within(const dg_view *view, size_t rows) {
    const dg_lane_layout *const *layout = view->kernel->narrow;
    while (*layout && height_of(*layout) > rows)
        layout++;
    return *layout;
}

dg_way dg_choose_way(const dg_view *view, size_t rows_left, size_t cols, dg_keeping keeping) {
    const bool runs_across_memory = llabs(view->grid.row_stride) < llabs(view->grid.col_stride);
    const dg_lane_layout *layout =
        tallest_within(view, DG_MIN(rows_left, keeping ? DG_MAX_RECORDING_STRIP : view->tallest));
    if (!view->kernel->scan || KN(2, 0))
        return (dg_way){.rows = rows_left, .is_portable = true};
    if (layout && cols >= (size_t)KN(1, keeping ? LEAST_TABLE_STRIP_COLS : LEAST_STRIP_COLS))
        return (dg_way){.rows = height_of(layout), .layout = layout};
    const size_t rows = runs_across_memory || cols * DG_MAX_STRIP <= SCANNED_CELLS
                            ? DG_MAX_STRIP
                            : dg_ceil_div(SCANNED_CELLS, cols);
    return (dg_way){.rows = DG_MIN(rows, rows_left)};
}

bool dg_is_tiny(dg_rect rect, const dg_tuning *tuning) {
    return (uint64_t)rect.rows * rect.cols <=
           DG_MIN(tuning->small_side, (size_t)KN(7, DG_TINY_CELLS));
}

const dg_lane_layout *dg_choose_padded_layout(const dg_view *view, const dg_tuning *tuning) {
    const size_t rows = view->grid.rows, cols = view->grid.cols;
    if (DG_MAX(rows, cols) > tuning->small_side || DG_MIN(rows, cols) < LEAST_PADDED_SIDE ||
        dg_is_tiny(dg_whole_tile(view).rect, tuning))
        return NULL;
    return tallest_within(view, MOST_PADDED_ROWS);
}

/* Small tiles leave less to solve again, but have more borders, and more ragged ends. Each is at
 * most half of the whole, and the borders stay near 16 MB. */
dg_rect dg_choose_route_tile(dg_rect whole, const dg_tuning *tuning) {
    const uint64_t cells = (uint64_t)whole.rows * whole.cols;
    if (cells <= tuning->turn_cells &&
        (whole.rows <= (size_t)KN(3, 64) || whole.cols <= (size_t)KN(4, 512)))
        return (dg_rect){0};
    const uint64_t height =
        DG_MAX(cells >> 21, DG_MIN(whole.rows / (size_t)KN(5, 32), tuning->route_tile_rows));
    const size_t rows = (size_t)DG_MIN(DG_MAX(height / 32 * 32, 32), 4096);
    const size_t cols = DG_MAX(whole.cols / (size_t)KN(6, 4) / 64 * 64, 192);
    return (dg_rect){.rows = DG_MIN(rows, DG_MAX(whole.rows / 2, 32)),
                     .cols = DG_MIN(cols, dg_ceil_div(whole.cols, 2))};
}
