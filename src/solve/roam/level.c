/* Copies a grid into a level. */
#include "solve/roam/level.h"

#include <stdlib.h>

enum { MOST_CELLS = 1 << 30 }; /* so that twice any need fits in 63 bits */

static dungeon_status copy_row(dg_level *level, size_t row) {
    const dg_problem *problem = level->problem;
    const dg_cells from = dg_cells_of(problem);
    const uint32_t first = dg_index_of(level, (dungeon_place){row, 0});
    int32_t *cells = level->cells + first;
    uint8_t *marks = level->marks + first;
    dg_census census = level->census;
    for (size_t col = 0; col < problem->whole_cols; col++) {
        int64_t cell = dg_cell(from, row, col);
        if (cell == DG_BAD_CELL)
            return dg_read_cell(problem, row, col, &cell);
        cells[col] = cell == DUNGEON_WALL ? 0 : (int32_t)cell;
        const bool once = dg_acts_once(problem, row, col, cells[col]);
        marks[col] = cell == DUNGEON_WALL ? DG_IS_WALL : once ? DG_IS_ONCE : 0;
        dg_count_cell(&census, cells[col], once);
    }
    level->census = census;
    return dg_report_progress(problem, 0);
}

/* An end on a wall gets no mark. */
static void mark_ends(dg_level *level) {
    dg_census on_goals = {0};
    for (size_t i = 0; i < dg_end_count(level->problem, DG_START); i++) {
        uint8_t *marks = &level->marks[dg_end_cell(level, DG_START, i)];
        *marks |= *marks & DG_IS_WALL ? 0 : DG_IS_START;
    }
    for (size_t i = 0; i < dg_end_count(level->problem, DG_GOAL); i++) {
        const uint32_t goal = dg_end_cell(level, DG_GOAL, i);
        if (level->marks[goal] & (DG_IS_WALL | DG_IS_GOAL))
            continue;
        dg_count_cell(&on_goals, level->cells[goal], level->marks[goal] & DG_IS_ONCE);
        level->marks[goal] |= DG_IS_GOAL;
    }
    level->census.potions -= on_goals.potions;
    level->census.monsters -= on_goals.monsters;
    level->census.springs -= on_goals.springs;
    level->census.hazards -= on_goals.hazards;
}

dungeon_status dg_make_blank_level(dg_level *level, const dg_problem *problem, size_t rows,
                                   size_t cols) {
    const uint64_t size = ((uint64_t)rows + 2) * ((uint64_t)cols + 2);
    *level = (dg_level){problem, (uint32_t)cols + 2, (uint32_t)size,
                        .directions = (unsigned)problem->movement.directions};
    if (size > MOST_CELLS)
        return DG_FAIL(problem->error, DUNGEON_TOO_LARGE,
                       "the grid is %zux%zu, but free movement takes at most %d cells, counting a "
                       "border around them",
                       rows, cols, MOST_CELLS);
    for (unsigned move = 0; move < 8; move++)
        level->steps[move] =
            (uint32_t)dg_moves[move].down * level->width + (uint32_t)dg_moves[move].right;
    level->cells = calloc(level->size, sizeof *level->cells);
    level->marks = malloc(level->size);
    if (!level->cells || !level->marks)
        return DG_NO_MEMORY(problem->error);
    dg_prefer_huge_pages(level->cells, level->size * sizeof *level->cells);
    dg_prefer_huge_pages(level->marks, level->size);
    memset(level->marks, DG_IS_WALL, level->size);
    return DUNGEON_OK;
}

dungeon_status dg_make_level(dg_level *level, const dg_problem *problem) {
    const size_t rows = problem->whole_rows, cols = problem->whole_cols;
    DG_TRY(dg_make_blank_level(level, problem, rows, cols));
    for (size_t row = 0; row < rows; row++)
        DG_TRY(copy_row(level, row));
    dg_count_read(problem, (uint64_t)rows * cols);
    mark_ends(level);
    return DUNGEON_OK;
}

void dg_free_level(dg_level *level) {
    free(level->cells);
    free(level->marks);
}
