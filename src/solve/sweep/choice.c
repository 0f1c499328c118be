/* Each limit is where the costs of two ways were measured to cross. The benchmark's matrix shows
 * any that has moved. */
#include "solve/sweep/choice.h"

#include <stdlib.h>

enum {
    SHORT_ROW = 64,       /* below it, turning a long grid costs less than its short rows would */
    LEAST_LONG_SIDE = 96, /* a long grid has that, and so many times the other side: */
    LEAST_LONG_RATIO = 6,
    CACHED_TABLE_CELLS = 1 << 21, /* up to it, writing across memory costs less than reading so */
    LEAST_STRIP_COLS = 32,        /* below it, a strip's ragged ends cost more than the scan */
    LEAST_RECORDING_STRIP_COLS = 40,
    LEAST_PADDED_SIDE = 6,
    MOST_PADDED_ROWS = 16, /* of a strip */
    SCANNED_CELLS = 2048,  /* at a time, where that reads memory in order */
    /* Within either, a route crosses so many of any tiles that solving them twice would not pay. */
    MOST_TURN_ROWS = 64,
    MOST_TURN_COLS = 512,
    LEAST_ROUTE_TILE_COLS = 192,
    MOST_ROUTE_TILE_ROWS = 4096,
    ROUTE_BORDER_CELLS = 1 << 21 /* of 8 bytes each */
};

bool dg_is_better_transposed(const dungeon_grid *grid, dg_keeping keeping) {
    const size_t across = DG_MIN(grid->rows, grid->cols), along = DG_MAX(grid->rows, grid->cols);
    const size_t row_stride = (size_t)llabs(grid->row_stride),
                 col_stride = (size_t)llabs(grid->col_stride);
    /* Cells with gaps between them take as long to stage either way. */
    const bool has_gaps = DG_MIN(row_stride, col_stride) != dungeon_type_size(grid->type);
    const size_t least = has_gaps && keeping != DG_KEEPS_NEEDS ? 2 * SHORT_ROW : SHORT_ROW;
    if (across < least && along >= DG_MAX(LEAST_LONG_RATIO * across, (size_t)LEAST_LONG_SIDE))
        return grid->rows > grid->cols;
    if (keeping == DG_KEEPS_NEEDS &&
        (grid->rows < LEAST_RECORDING_STRIP_COLS || (uint64_t)across * along > CACHED_TABLE_CELLS))
        return false;
    return row_stride < col_stride;
}

static const dg_lane_layout *tallest_within(const dg_view *view, size_t rows) {
    const dg_lane_layout *const *layout = view->kernel->layouts;
    while (*layout && (*layout)->rows > rows)
        layout++;
    return *layout;
}

/* A strip's time goes by its length more than by its height. So if no line is wanted above the last
 * rows, one strip with some idle lanes takes them faster than several would. */
static const dg_lane_layout *choose_layout(const dg_view *view, size_t rows_left,
                                           const dg_tile *tile) {
    const size_t tallest = dg_keeping_of(&tile->record) ? DG_MAX_RECORDING_STRIP : view->tallest;
    const size_t most = tile->top ? rows_left : rows_left + rows_left / 2;
    return tallest_within(view, DG_MIN(most, tallest));
}

void dg_choose_strip(dg_strip *strip, const dg_tile *tile, size_t rows_left) {
    const dg_view *view = strip->view;
    const bool runs_across_memory = llabs(view->grid.row_stride) < llabs(view->grid.col_stride);
    const size_t cols = tile->rect.cols;
    const size_t least_cols =
        dg_keeping_of(&tile->record) ? LEAST_RECORDING_STRIP_COLS : LEAST_STRIP_COLS;
    strip->layout = cols >= least_cols ? choose_layout(view, rows_left, tile) : NULL;
    size_t rows = DG_MAX_STRIP;
    if (strip->layout)
        rows = strip->layout->rows;
    else if (!runs_across_memory && cols * DG_MAX_STRIP > SCANNED_CELLS)
        rows = view->kernel->scan ? dg_ceil_div(SCANNED_CELLS, cols) : DG_PORTABLE_ROWS;
    strip->rect.rows = DG_MIN(rows, rows_left);
}

const dg_lane_layout *dg_choose_padded_layout(const dg_view *view, const dg_tuning *tuning) {
    const dg_rect rect = {.rows = view->grid.rows, .cols = view->grid.cols};
    if (DG_MAX(rect.rows, rect.cols) > tuning->small_side ||
        DG_MIN(rect.rows, rect.cols) < LEAST_PADDED_SIDE)
        return NULL;
    return tallest_within(view, rect.rows > 8 ? MOST_PADDED_ROWS : 8);
}

/* Small tiles leave less to solve again, but have more borders, and more ragged ends. A tile is
 * always smaller than the whole, so that cutting them further comes to an end. */
dg_rect dg_choose_route_tile(dg_rect whole, const dg_tuning *tuning) {
    const uint64_t cells = (uint64_t)whole.rows * whole.cols;
    if (cells <= tuning->turn_cells &&
        (whole.rows <= MOST_TURN_ROWS || whole.cols <= MOST_TURN_COLS))
        return (dg_rect){0};
    const uint64_t height =
        DG_MAX(cells / ROUTE_BORDER_CELLS, DG_MIN(whole.rows / 32, tuning->route_tile_rows));
    const uint64_t most_rows = DG_MIN(whole.rows / 2, (size_t)MOST_ROUTE_TILE_ROWS);
    const size_t strips = (size_t)DG_MAX(DG_MIN(height, most_rows) / DG_MAX_STRIP, 1);
    const size_t cols = DG_MAX(whole.cols / 4 / 64 * 64, (size_t)LEAST_ROUTE_TILE_COLS);
    return (dg_rect){.rows = strips * DG_MAX_STRIP,
                     .cols = DG_MIN(cols, dg_ceil_div(whole.cols, 2))};
}
