/* Small helpers on the public types. They use nothing that a caller of the library lacks. */
#pragma once

#include "base/error.h"
#include "base/text.h"

/* The value that stands for a wall among the int32 cells that the readers make. */
#define DG_INT32_WALL INT32_MIN

/* A view of such cells, row after row. */
static inline dungeon_grid dg_int32_grid(const int32_t *cells, size_t rows, size_t cols,
                                         bool has_wall) {
    dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_INT32, rows, cols);
    grid.flags = has_wall ? DUNGEON_HAS_WALL : 0;
    grid.wall = DG_INT32_WALL;
    return grid;
}

static inline const char *dg_address(const dungeon_grid *grid, size_t row, size_t col) {
    return (const char *)grid->cells + (ptrdiff_t)row * grid->row_stride +
           (ptrdiff_t)col * grid->col_stride;
}

/* DUNGEON_LAST is -1 as a size_t, and the numbers below it go on counting from the end. */
static inline size_t dg_index_from_start(size_t index, size_t side) {
    return index + side < side ? index + side : index;
}

static inline dungeon_place dg_without_last(const dungeon_grid *grid, dungeon_place place) {
    return (dungeon_place){.row = dg_index_from_start(place.row, grid->rows),
                           .col = dg_index_from_start(place.col, grid->cols)};
}

static inline bool dg_is_same_place(dungeon_place a, dungeon_place b) {
    return a.row == b.row && a.col == b.col;
}

static inline bool dg_is_unproved(const dungeon_solution *solution) {
    return solution->at_least != solution->at_most;
}

/* How many states a search tries, unless it is told. */
#define DG_DEFAULT_EFFORT 8000000

/* The comment that `gen` writes above each of several grids. */
#define DG_GRID_WORD "# grid "
#define DG_GRID_TITLE DG_GRID_WORD "%zu"

typedef enum dg_end { DG_START, DG_GOAL } dg_end;

static inline const char *dg_end_name(dg_end end) {
    return end == DG_START ? "start" : "goal";
}

static inline void dg_set_ends(dungeon_movement *movement, dg_end end, const dungeon_place *places,
                               size_t count) {
    *(end == DG_START ? &movement->starts : &movement->goals) = places;
    *(end == DG_START ? &movement->start_count : &movement->goal_count) = count;
}

/* A kind's parts as a legend spells them, such as "door-red*3:wide"; or nothing. The names are a
 * movement's `key_names`. */
dg_sentences dg_kind_words(const char *const *names, dungeon_kind kind);
