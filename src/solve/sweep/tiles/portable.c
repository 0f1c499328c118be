/* The portable kernel: several rows per pass, in 64-bit scalars. One row is a chain in which each
 * cell waits for the last; with four under way, the CPU always has another to work on. */
#include "solve/sweep/kernels/kernel.h"

enum { PASS_ROWS = 4 };

typedef struct pass {
    const char *cells; /* int32 */
    ptrdiff_t row_stride, col_stride;
    size_t cols;
    int64_t *line, *slack; /* below the pass, and beside each of its rows; both are updated */
    int64_t *table;
    ptrdiff_t pitch, step;
} pass;

/* Written with masks, since compilers turn a choice into a branch, which walls would defeat. */
DG_INLINE int64_t advance(int64_t best, int64_t cell, int64_t full, int64_t wall, bool ruled) {
    int64_t sum = (int64_t)((uint64_t)best + (uint64_t)cell); /* dead slack may wrap */
    int64_t slack = DG_MIN(sum, full);
    return ruled ? slack | (best >> 63) | -(int64_t)(cell == wall) : slack;
}

DG_INLINE void run_pass(const dg_view *view, const pass *p, int rows, bool ruled, bool tabled) {
    const int64_t full = view->full, wall = view->wall;
    const ptrdiff_t row_stride = p->row_stride, col_stride = p->col_stride;
    const ptrdiff_t pitch = p->pitch, step = p->step;
    const char *cells = p->cells;
    int64_t *table = p->table, slack[PASS_ROWS];
    for (int q = 0; q < rows; q++)
        slack[q] = p->slack[q];
    for (int64_t *line = p->line, *end = line + p->cols; line < end; line++, cells += col_stride) {
        int64_t below = *line;
#pragma GCC unroll 4
        for (int q = 0; q < rows; q++) {
            int32_t cell;
            memcpy(&cell, cells + q * row_stride, sizeof cell);
            below = slack[q] = advance(DG_MAX(slack[q], below), cell, full, wall, ruled);
            if (tabled)
                table[q * pitch] = below;
        }
        *line = below;
        if (tabled)
            table += step;
    }
    for (int q = 0; q < rows; q++)
        p->slack[q] = slack[q];
}

DG_INLINE void run_rows(const dg_view *view, const pass *p, int rows) {
    const bool ruled = view->limits != DG_PLAIN;
    if (p->table)
        ruled ? run_pass(view, p, rows, true, true) : run_pass(view, p, rows, false, true);
    else
        ruled ? run_pass(view, p, rows, true, false) : run_pass(view, p, rows, false, false);
}

DG_INLINE void run(const dg_view *view, const pass *p, size_t rows) {
    if (rows == PASS_ROWS)
        run_rows(view, p, PASS_ROWS);
    else if (rows == 3)
        run_rows(view, p, 3);
    else if (rows == 2)
        run_rows(view, p, 2);
    else
        run_rows(view, p, 1);
}

static bool run_staged(const dg_view *view, dg_rect rect, pass p) {
    int32_t cells[PASS_ROWS * DG_STAGE_COLS];
    int32_t *first = view->direction > 0 ? cells : cells + DG_COUNT(cells) - 1;
    p.cells = (const char *)first;
    p.col_stride = view->direction * (ptrdiff_t)sizeof *cells;
    const size_t pitch = DG_MIN(rect.cols, (size_t)DG_STAGE_COLS);
    p.row_stride = p.col_stride * (ptrdiff_t)pitch;
    for (size_t done = 0; done < rect.cols; done += p.cols) {
        p.cols = DG_MIN(rect.cols - done, (size_t)DG_STAGE_COLS);
        dg_patch patch = {
            .rect = {.row = rect.row, .col = rect.col + done, .rows = rect.rows, .cols = p.cols},
            .pitch = pitch,
            .out = first};
        if (!view->kernel->stage(view, &patch))
            return false;
        run(view, &p, rect.rows);
        p.line += p.cols;
        if (p.table)
            p.table += (ptrdiff_t)p.cols * p.step;
    }
    return true;
}

bool dg_find_slack(const dg_view *view, dg_rect rect, int64_t *line, const int64_t *beside,
                   int64_t *far, dg_needs table) {
    const dungeon_grid *grid = &view->grid;
    const bool direct = grid->type == DUNGEON_INT32 && dg_is_native(grid);
    for (size_t r = 0, rows; r < rect.rows; r += rows) {
        rows = DG_MIN(rect.rows - r, (size_t)PASS_ROWS);
        const dg_needs own = dg_needs_from(table, r, 0);
        const dg_rect part = {
            .row = rect.row + r, .col = rect.col, .rows = rows, .cols = rect.cols};
        int64_t slack[PASS_ROWS] = {DG_DEAD, DG_DEAD, DG_DEAD, DG_DEAD};
        for (size_t q = 0; beside && q < rows; q++)
            slack[q] = beside[r + q];
        pass p = {.cells = dg_address(grid, part.row, part.col),
                  .row_stride = grid->row_stride,
                  .col_stride = grid->col_stride,
                  .cols = rect.cols,
                  .slack = slack,
                  .table = own.at,
                  .pitch = own.row_step,
                  .step = own.col_step};
        p.line = line;
        if (direct)
            run(view, &p, rows);
        else if (!run_staged(view, part, p))
            return false;
        for (size_t q = 0; far && q < rows; q++)
            far[r + q] = slack[q];
    }
    return true;
}

bool dg_solve_portably(const dg_view *view, dg_rect rect, int64_t *line, const int64_t *beside,
                       int64_t *far, dg_needs needs) {
    if (!needs.at)
        return dg_find_slack(view, rect, line, beside, far, needs);
    const dg_view copy = *view; /* which the table cannot alias */
    for (size_t r = 0; r < rect.rows; r += PASS_ROWS) {
        const dg_rect part = {.row = rect.row + r,
                              .col = rect.col,
                              .rows = DG_MIN(rect.rows - r, (size_t)PASS_ROWS),
                              .cols = rect.cols};
        if (!dg_find_slack(view, part, line, beside ? beside + r : NULL, far ? far + r : NULL,
                           dg_needs_from(needs, r, 0)))
            return false;
        for (size_t q = r; q < r + part.rows; q++)
            for (size_t c = 0; c < rect.cols; c++)
                *dg_need_at(needs, q, c) = dg_need_of(&copy, *dg_need_at(needs, q, c));
    }
    return true;
}
