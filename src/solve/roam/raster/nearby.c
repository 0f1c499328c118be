/* Without a cap, a knight who reaches any charger gets through. Where chargers are common, the
 * answer therefore lies near the starts, and the rest of the level has only to be crossed somehow.
 *
 * So this solves a box around the starts. A path in it may end at a charger, at a goal, or on the
 * box's rim, as if all beyond were free. The answer for the box is then a lower bound. If its best
 * path does not end on the rim, that is a real one, and so the answer. Otherwise the box is
 * doubled.
 *
 * On maps of real terrain that is three to four times as fast where it succeeds, and costs a
 * quarter more where it does not. */
#include "solve/roam/raster/paths.h"

enum { FIRST_MARGIN = 4, LARGEST_SHARE = 8 }; /* a box takes at most an eighth of the level */

typedef struct box {
    size_t top, left, rows, cols;
} box;

static box box_around_starts(const dg_level *level, size_t margin) {
    size_t top = SIZE_MAX, left = SIZE_MAX, bottom = 0, right = 0;
    for (size_t i = 0; i < dg_end_count(level, DG_START); i++) {
        const dungeon_place start = dg_end_at(level, DG_START, i);
        top = DG_MIN(top, start.row);
        bottom = DG_MAX(bottom, start.row + 1);
        left = DG_MIN(left, start.col);
        right = DG_MAX(right, start.col + 1);
    }
    top -= DG_MIN(top, margin);
    left -= DG_MIN(left, margin);
    return (box){.top = top,
                 .left = left,
                 .rows = DG_MIN(bottom + margin, level->grid.rows) - top,
                 .cols = DG_MIN(right + margin, level->grid.cols) - left};
}

static bool is_on_rim(const dg_level *level, box b, dungeon_place at) {
    return (!at.row && b.top) || (!at.col && b.left) ||
           (at.row + 1 == b.rows && b.top + b.rows < level->grid.rows) ||
           (at.col + 1 == b.cols && b.left + b.cols < level->grid.cols);
}

static uint32_t cell_outside(const dg_board *board, box b, dungeon_place at) {
    return dg_index_of(board, (dungeon_place){b.top + at.row, b.left + at.col});
}

/* Cells that are cut off from every goal become walls. No diagonal is lost by that, since a cell
 * that can be squeezed past can also be entered. */
static dungeon_status copy_box(const dg_board *board, box b, dg_board *small) {
    DG_TRY(dg_make_blank_board(small, board->level, b.rows, b.cols));
    for (size_t i = 0; i < b.rows * b.cols; i++) {
        const dungeon_place at = {i / b.cols, i % b.cols};
        const uint32_t from = cell_outside(board, b, at), to = dg_index_of(small, at);
        if (!(board->marks[from] & DG_WAY))
            continue;
        small->cells[to] = board->cells[from];
        small->marks[to] = board->marks[from] & DG_IS_START;
        if (board->marks[from] & DG_IS_GOAL || dg_is_charger(board, from, &(uint8_t){0}) ||
            is_on_rim(board->level, b, at))
            DG_TRY(dg_add_goal(small, to));
    }
    return DUNGEON_OK;
}

/* The cell on which the ways from this one end, and the sum of the losses up to there. */
static uint32_t follow_ways(const dg_board *board, uint32_t cell, int64_t *losses) {
    for (*losses = 0;; cell = dg_neighbour(board, cell, (board->marks[cell] & DG_WAY) - 1)) {
        *losses -= DG_MIN(board->cells[cell], 0);
        if ((board->marks[cell] & DG_WAY) == DG_WAY_ENDS)
            return cell;
        *losses += board->step;
    }
}

/* Unless the best path in the box ends on the rim, this writes the whole route as a string. At a
 * charger he takes enough for every loss between it and a goal. */
static dungeon_status solve_box(dg_paths *paths, box b, dg_spool *route) {
    const dg_board *board = &paths->board;
    DG_OWNED(dg_close_paths) dg_paths inner = {0};
    dg_board *small = &inner.board;
    DG_TRY(copy_box(board, b, small));
    DG_TRY(dg_find_paths_with_gains(&inner, board->floor));
    int64_t losses;
    uint8_t partner = 0;
    const uint32_t end =
        cell_outside(board, b, dg_place_of(small, follow_ways(small, inner.start, &losses)));
    if (!(board->marks[end] & DG_IS_GOAL) && !dg_is_charger(board, end, &partner))
        return DUNGEON_OK;
    DG_TRY(dg_trace_path(&inner, route));
    follow_ways(board, end, &losses);
    losses -= board->cells[end];
    if (losses > 0 && !(board->marks[end] & DG_IS_GOAL))
        DG_TRY(dg_add_loop(board, end, partner, &losses, route));
    paths->start = end;
    DG_TRY(dg_trace_path(paths, route));
    paths->start = cell_outside(board, b, dg_place_of(small, inner.start));
    paths->need = inner.need;
    return dg_spool_append(route, "", 1, board->level->error);
}

dungeon_status dg_try_near_starts(dg_paths *paths, dg_spool *route) {
    const dg_level *level = paths->board.level;
    for (size_t margin = FIRST_MARGIN; !route->used; margin *= 2) {
        const box b = box_around_starts(level, margin);
        if (b.rows * b.cols > level->grid.rows * level->grid.cols / LARGEST_SHARE)
            break;
        if (margin == FIRST_MARGIN)
            DG_TRY(dg_find_paths_by_losses(paths, true));
        if (!paths->start)
            break;
        DG_TRY(solve_box(paths, b, route));
    }
    return DUNGEON_OK;
}
