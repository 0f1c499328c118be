/* Cells of any type, and views of a grid that copy nothing. */
#pragma once

#include "base/base.h"

#define DG_BAD_CELL (INT64_MIN + 1)

/* Any cell's value, DUNGEON_WALL or DG_BAD_CELL. The fast readers are tested against this one. */
int64_t dg_decode(const dungeon_grid *grid, size_t row, size_t col);

/* A float32 or float16 stands for a decimal only where it is fine enough to tell which. These are
 * the decimals that count under a grid's scale: at a scale of 100 or 300, the hundredths. */
typedef struct dg_decimals {
    double per_unit;   /* a power of ten */
    double below;      /* the size from which on two of them may be stored as one float */
    bool is_each_step; /* every step of the scale is such a decimal, as at 100 but not at 300 */
} dg_decimals;

dg_decimals dg_decimals_of(const dungeon_grid *grid);

/* A cell or need: X for a wall, and a dot for an infinite need. */
dg_words dg_value_words(int64_t value);

static inline bool dg_may_hold_walls(const dungeon_grid *grid) {
    return (grid->flags & DUNGEON_HAS_WALL) || grid->mask || grid->type >= DUNGEON_FLOAT16;
}

static inline const unsigned char *dg_mask_address(const dungeon_grid *grid, size_t row,
                                                   size_t col) {
    return grid->mask + (ptrdiff_t)row * grid->mask_row_stride +
           (ptrdiff_t)col * grid->mask_col_stride;
}

/* Whether cells are signed integers of up to 32 bits that count just as they are stored. Such
 * cells cannot be bad, and the kernels read them directly. */
static inline bool dg_is_native(const dungeon_grid *grid) {
    return grid->type <= DUNGEON_INT32 && !grid->scale && !grid->mask &&
           !(grid->flags & DUNGEON_SWAPPED);
}

/* Makes cell row,col the view's 0,0, with rows and columns counting in the directions ±1. */
static inline void dg_reorient(dungeon_grid *grid, size_t row, size_t col, int row_direction,
                               int col_direction) {
    grid->cells = dg_address(grid, row, col);
    grid->row_stride *= row_direction;
    grid->col_stride *= col_direction;
    if (grid->mask) {
        grid->mask = dg_mask_address(grid, row, col);
        grid->mask_row_stride *= row_direction;
        grid->mask_col_stride *= col_direction;
    }
}

/* As memcpy, but with no call. */
static inline void dg_copy_cell(char *to, const char *from, size_t size) {
    if (size == 8)
        memcpy(to, from, 8);
    else if (size == 4)
        memcpy(to, from, 4);
    else if (size == 2)
        memcpy(to, from, 2);
    else
        *to = *from;
}

void dg_transpose(dungeon_grid *grid);

/* A grid's cells, by value, so that a loop can keep them in registers. */
typedef struct dg_cells {
    const char *first;
    ptrdiff_t row_stride, col_stride;
    const dungeon_grid *encoded; /* NULL for native int32 cells */
    int64_t wall;                /* among those; DUNGEON_WALL if there is none */
} dg_cells;

static inline dg_cells dg_cells_of(const dungeon_grid *grid) {
    bool bare = grid->type == DUNGEON_INT32 && dg_is_native(grid);
    return (dg_cells){.first = grid->cells,
                      .row_stride = grid->row_stride,
                      .col_stride = grid->col_stride,
                      .encoded = bare ? NULL : grid,
                      .wall = bare && grid->flags ? (int64_t)grid->wall : DUNGEON_WALL};
}

static inline int32_t dg_native_cell(dg_cells cells, size_t row, size_t col) {
    int32_t cell;
    memcpy(&cell,
           cells.first + (ptrdiff_t)row * cells.row_stride + (ptrdiff_t)col * cells.col_stride,
           sizeof cell);
    return cell;
}

/* A cell's value or DUNGEON_WALL, once dg_check_cells has passed. */
static inline int64_t dg_cell(dg_cells cells, size_t row, size_t col) {
    if (DG_UNLIKELY(cells.encoded))
        return dg_decode(cells.encoded, row, col);
    const int32_t cell = dg_native_cell(cells, row, col);
    return cell == cells.wall ? DUNGEON_WALL : cell;
}

/* Unlike a comparison of dg_cell's result, this compiles to no branch on the cell. */
static inline bool dg_is_wall(dg_cells cells, dungeon_place at) {
    if (DG_UNLIKELY(cells.encoded))
        return dg_decode(cells.encoded, at.row, at.col) == DUNGEON_WALL;
    return dg_native_cell(cells, at.row, at.col) == cells.wall;
}

/* Words why dg_decode calls a cell bad, as the end of a sentence that begins "cell 1,2 ". */
dg_words dg_why_bad(const dungeon_grid *grid, dungeon_place place, dungeon_speller *spell);
