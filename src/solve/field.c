/* Turns a problem into a field. */
#include "solve/field.h"

/* Leaves room to add any cell, and is more than 2^32 cells can cost. */
#define UNREACHABLE_FULL (INT64_MAX - DUNGEON_MAX_CELL)

static size_t magnitude(ptrdiff_t stride) {
    return stride < 0 ? -(size_t)stride : (size_t)stride;
}

/* Rows should run along memory, unless they would be so short that a strip is all ragged ends. */
static bool is_better_transposed(const dungeon_grid *grid) {
    enum { SHORT = 24 };
    if (DG_MIN(grid->rows, grid->cols) < SHORT && DG_MAX(grid->rows, grid->cols) >= 4 * SHORT)
        return grid->rows > grid->cols;
    return magnitude(grid->row_stride) < magnitude(grid->col_stride);
}

void dg_lay_field(dg_field *field, const dg_problem *problem, bool may_transpose) {
    dungeon_grid *grid = &field->grid;
    *grid = problem->grid;
    dg_reorient(grid, grid->rows - 1, grid->cols - 1, -1, -1);
    field->transposed = may_transpose && is_better_transposed(grid);
    if (field->transposed)
        dg_transpose(grid);

    const bool native = dg_is_native(grid), walls = dg_may_hold_walls(grid);
    field->in_place = native && magnitude(grid->col_stride) == dungeon_type_size(grid->type);
    field->direction = grid->col_stride < 0 ? -1 : 1;
    field->wall = !walls ? DG_WALL : native ? (int64_t)grid->wall : INT32_MIN;

    const int64_t floor = problem->options.floor, cap = problem->options.cap;
    const bool capped = cap - DG_MAX(floor, 0) < UNREACHABLE_FULL + DG_MIN(floor, 0);
    field->floor = floor;
    field->full = capped ? cap - floor : UNREACHABLE_FULL;
    field->rules = field->full <= DG_NARROW_FULL ? DG_CAPPED
                   : walls || capped             ? DG_WALLED
                                                 : DG_PLAIN;
    field->kernel = problem->kernel;
}
