/* Copies a level onto a board. */
#include "solve/roam/raster/board.h"

#include <stdlib.h>

enum {
    MOST_CELLS = 1 << 30,    /* so that twice any need fits in 63 bits */
    LEAST_BANDED_SIDE = 1024 /* below it, the cells of equal need are few enough to stay cached */
};

static dungeon_status copy_row(dg_board *board, size_t row) {
    const dg_level *level = board->level;
    const dg_cells from = dg_cells_of(&level->grid);
    const dg_rules rules = level->rules;
    const bool has_kinds = level->kinds.flags & DUNGEON_AGAIN;
    const uint32_t first = dg_index_of(board, (dungeon_place){row, 0});
    const unsigned band_bits = board->band_bits;
    int32_t *cells = board->cells + first;
    uint8_t *marks = board->marks + first;
    size_t gains = 0, used_up = 0;
    for (size_t col = 0, cols = level->grid.cols; col < cols; col++) {
        const int64_t cell = dg_cell(from, row, col);
        if (cell == DG_BAD_CELL)
            return dg_refuse_bad_cell(level, (dungeon_place){row, col});
        const int32_t value = cell != DUNGEON_WALL ? (int32_t)cell : 0;
        const bool once = dg_acts_once(
            &rules, value, has_kinds ? dg_kind_of(level, row * cols + col) : (dungeon_kind){0});
        cells[col << band_bits] = value;
        marks[col << band_bits] = cell == DUNGEON_WALL ? DG_IS_WALL : once ? DG_IS_ONCE : 0;
        gains += value > 0;
        used_up += once;
    }
    board->gains += gains;
    board->used_up += used_up;
    return dg_report_progress(level, 0);
}

dungeon_status dg_add_goal(dg_board *board, uint32_t cell) {
    board->marks[cell] |= DG_IS_GOAL;
    return dg_spool_append(&board->goals, &cell, sizeof cell, board->level->error);
}

/* An end on a wall gets no mark. */
static dungeon_status mark_ends(dg_board *board) {
    const dg_level *level = board->level;
    for (size_t i = 0; i < dg_end_count(level, DG_START); i++) {
        uint8_t *marks = &board->marks[dg_index_of(board, dg_end_at(level, DG_START, i))];
        *marks |= *marks & DG_IS_WALL ? 0 : DG_IS_START;
    }
    for (size_t i = 0; i < dg_end_count(level, DG_GOAL); i++) {
        const uint32_t goal = dg_index_of(board, dg_end_at(level, DG_GOAL, i));
        if (board->marks[goal] & (DG_IS_WALL | DG_IS_GOAL))
            continue;
        board->gains -= board->cells[goal] > 0;
        board->used_up -= (board->marks[goal] & DG_IS_ONCE) != 0;
        DG_TRY(dg_add_goal(board, goal));
    }
    return DUNGEON_OK;
}

static void lay_out(dg_board *board, size_t rows, unsigned band_bits) {
    board->band_bits = band_bits;
    board->band_mask = (1U << board->band_bits) - 1;
    const uint32_t height = board->band_mask + 1;
    board->size = (uint32_t)dg_ceil_div(rows + 2, height) * height * board->width;
    for (size_t row = 0; row < height; row++) {
        const dungeon_place from = {height + row - 1, 0}; /* in the second band */
        for (unsigned move = 0; move < 8; move++)
            board->steps[row][move] =
                dg_index_of(board, dg_beside(from, &dg_moves[move])) - dg_index_of(board, from);
    }
}

dungeon_status dg_make_blank_board(dg_board *board, const dg_level *level, size_t rows,
                                   size_t cols) {
    const uint64_t size = ((uint64_t)rows + 2) * ((uint64_t)cols + 2);
    *board = (dg_board){.level = level,
                        .width = (uint32_t)cols + 2,
                        .directions = level->rules.directions,
                        .floor = level->rules.floor,
                        .cap = level->rules.cap,
                        .step = level->rules.step};
    if (size > MOST_CELLS)
        return DG_FAIL(level->error, DUNGEON_TOO_LARGE,
                       "the grid is %zux%zu, but free movement takes at most %d cells, counting a "
                       "border around them",
                       rows, cols, MOST_CELLS);
    lay_out(board, rows,
            DG_MIN(rows, cols) >= LEAST_BANDED_SIDE ? DG_BAND_BITS : level->work.band_bits);
    board->cells = calloc(board->size, sizeof *board->cells);
    board->marks = malloc(board->size);
    if (!board->cells || !board->marks)
        return DG_NO_MEMORY(level->error);
    dg_prefer_huge_pages(board->cells, board->size * sizeof *board->cells);
    dg_prefer_huge_pages(board->marks, board->size);
    memset(board->marks, DG_IS_WALL, board->size);
    return DUNGEON_OK;
}

dungeon_status dg_make_board(dg_board *board, const dg_level *level) {
    DG_TRY(dg_make_blank_board(board, level, level->grid.rows, level->grid.cols));
    for (size_t row = 0; row < level->grid.rows; row++)
        DG_TRY(copy_row(board, row));
    return mark_ends(board);
}
