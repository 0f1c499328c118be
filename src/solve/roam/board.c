/* Copies a level onto a board. */
#include "solve/roam/board.h"

#include <stdlib.h>

enum { MOST_CELLS = 1 << 30 }; /* so that twice any need fits in 63 bits */

static dungeon_status copy_row(dg_board *board, size_t row) {
    const dg_level *level = board->level;
    const dg_cells from = dg_cells_of(&level->window);
    const uint32_t first = dg_index_of(board, (dungeon_place){row, 0});
    int32_t *cells = board->cells + first;
    uint8_t *marks = board->marks + first;
    dg_census census = board->census;
    for (size_t col = 0; col < level->grid.cols; col++) {
        int64_t cell = dg_cell(from, row, col);
        if (cell == DG_BAD_CELL)
            return dg_refuse_bad_cell(level, (dungeon_place){row, col});
        cells[col] = cell == DUNGEON_WALL ? 0 : (int32_t)cell;
        const bool once = dg_acts_once(&level->rules, cells[col],
                                       dg_kind_of(level, row * level->grid.cols + col));
        marks[col] = cell == DUNGEON_WALL ? DG_IS_WALL : once ? DG_IS_ONCE : 0;
        dg_count_cell(&census, cells[col], once);
    }
    board->census = census;
    return dg_report_progress(level, 0);
}

/* An end on a wall gets no mark. */
static void mark_ends(dg_board *board) {
    dg_census on_goals = {0};
    for (size_t i = 0; i < dg_end_count(board->level, DG_START); i++) {
        uint8_t *marks = &board->marks[dg_end_cell(board, DG_START, i)];
        *marks |= *marks & DG_IS_WALL ? 0 : DG_IS_START;
    }
    for (size_t i = 0; i < dg_end_count(board->level, DG_GOAL); i++) {
        const uint32_t goal = dg_end_cell(board, DG_GOAL, i);
        if (board->marks[goal] & (DG_IS_WALL | DG_IS_GOAL))
            continue;
        dg_count_cell(&on_goals, board->cells[goal], board->marks[goal] & DG_IS_ONCE);
        board->marks[goal] |= DG_IS_GOAL;
    }
    board->census.potions -= on_goals.potions;
    board->census.monsters -= on_goals.monsters;
    board->census.springs -= on_goals.springs;
    board->census.hazards -= on_goals.hazards;
}

dungeon_status dg_make_blank_board(dg_board *board, const dg_level *level, size_t rows,
                                   size_t cols) {
    const uint64_t size = ((uint64_t)rows + 2) * ((uint64_t)cols + 2);
    *board = (dg_board){.level = level,
                        .width = (uint32_t)cols + 2,
                        .size = (uint32_t)size,
                        .directions = level->rules.directions};
    if (size > MOST_CELLS)
        return DG_FAIL(level->error, DUNGEON_TOO_LARGE,
                       "the grid is %zux%zu, but free movement takes at most %d cells, counting a "
                       "border around them",
                       rows, cols, MOST_CELLS);
    for (unsigned move = 0; move < 8; move++)
        board->steps[move] =
            (uint32_t)dg_moves[move].down * board->width + (uint32_t)dg_moves[move].right;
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
    const size_t rows = level->grid.rows, cols = level->grid.cols;
    DG_TRY(dg_make_blank_board(board, level, rows, cols));
    for (size_t row = 0; row < rows; row++)
        DG_TRY(copy_row(board, row));
    dg_count_read(level, (uint64_t)rows * cols);
    mark_ends(board);
    return DUNGEON_OK;
}

void dg_free_board(dg_board *board) {
    free(board->cells);
    free(board->marks);
}
