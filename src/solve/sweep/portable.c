/* The portable kernel: several rows per pass, in 64-bit scalars. One row is a chain in which each
 * cell waits for the last; with four under way, the CPU always has another to work on. */
#include "solve/sweep/kernels/kernel.h"

enum { PASS_ROWS = 4, STAGED_CELLS = PASS_ROWS * DG_STAGE_COLS };

typedef struct pass {
    const char *cells; /* int32 */
    ptrdiff_t row_stride, col_stride;
    size_t cols;
    int64_t *line, *slack; /* below the pass, and beside each of its rows; both are updated */
    dg_cell_record record;
} pass;

/* Written with masks, since compilers turn a choice into a branch, which walls would defeat. */
DG_INLINE int64_t advance(int64_t best, int64_t cell, int64_t full, int64_t wall, bool ruled) {
    int64_t sum = (int64_t)((uint64_t)best + (uint64_t)cell); /* dead slack may wrap */
    int64_t slack = DG_MIN(sum, full);
    return ruled ? slack | (best >> 63) | -(int64_t)(cell == wall) : slack;
}

DG_INLINE void run_pass(const dg_view *view, const pass *given, int rows, bool ruled,
                        dg_keeping keeping) {
    const pass p = *given; /* which no store can alias */
    const int64_t full = view->full, wall = view->wall, lead = dg_lead_of_beside(view);
    const uint64_t need_at_zero = (uint64_t)full + (uint64_t)view->floor;
    const char *cells = p.cells;
    int64_t slack[PASS_ROWS];
    uint32_t turns = 0; /* a byte for each row */
    for (int q = 0; q < rows; q++)
        slack[q] = p.slack[q];
    for (size_t c = 0; c < p.cols; c++, cells += p.col_stride) {
        int64_t below = p.line[c];
        uint32_t column_turns = 0;
#pragma GCC unroll 4
        for (int q = 0; q < rows; q++) {
            int32_t cell;
            memcpy(&cell, cells + q * p.row_stride, sizeof cell);
            column_turns |= (uint32_t)(slack[q] + lead > below) << 8 * q;
            below = slack[q] = advance(DG_MAX(slack[q], below), cell, full, wall, ruled);
            if (keeping == DG_KEEPS_NEEDS)
                *dg_need_at(p.record.needs, (size_t)q, c) =
                    dg_need_at_slack(below, need_at_zero, ruled);
        }
        p.line[c] = below;
        turns |= column_turns << c % 8;
        if (keeping == DG_KEEPS_TURNS && (c % 8 == 7 || c + 1 == p.cols)) {
            for (int q = 0; q < rows; q++)
                p.record.turns[(size_t)q * p.record.pitch + c / 8] = (uint8_t)(turns >> 8 * q);
            turns = 0;
        }
    }
    for (int q = 0; q < rows; q++)
        p.slack[q] = slack[q];
}

DG_INLINE void run_keeping(const dg_view *view, const pass *p, int rows, dg_keeping keeping) {
    if (view->limits == DG_PLAIN)
        run_pass(view, p, rows, false, keeping);
    else
        run_pass(view, p, rows, true, keeping);
}

DG_INLINE void run_rows(const dg_view *view, const pass *p, int rows) {
    if (p->record.needs.at)
        run_keeping(view, p, rows, DG_KEEPS_NEEDS);
    else if (p->record.turns)
        run_keeping(view, p, rows, DG_KEEPS_TURNS);
    else
        run_keeping(view, p, rows, DG_KEEPS_NOTHING);
}

/* Takes `p` for the first of so many rows. */
static void run(const dg_view *view, pass *p, size_t rows) {
    for (; rows > PASS_ROWS; rows -= PASS_ROWS) {
        run_rows(view, p, PASS_ROWS);
        p->cells += PASS_ROWS * p->row_stride;
        p->slack += PASS_ROWS;
        p->record = dg_cell_record_from(p->record, PASS_ROWS, 0);
    }
    if (rows == PASS_ROWS)
        run_rows(view, p, PASS_ROWS);
    else if (rows == 3)
        run_rows(view, p, 3);
    else if (rows == 2)
        run_rows(view, p, 2);
    else
        run_rows(view, p, 1);
}

/* `slack` goes in as what is beside the rows, and comes out as what is far. */
static bool solve_rows(const dg_view *view, dg_rect rect, int64_t *line, int64_t *slack,
                       const dg_cell_record *record) {
    const dungeon_grid *grid = &view->grid;
    const bool is_direct = grid->type == DUNGEON_INT32 && dg_is_native(grid);
    const size_t width = is_direct ? rect.cols : DG_MIN(rect.cols, (size_t)DG_STAGE_COLS);
    int32_t cells[STAGED_CELLS];
    for (size_t done = 0; done < rect.cols; done += width) {
        const size_t cols = DG_MIN(rect.cols - done, width);
        const dg_patch patch = {
            .rect = {.row = rect.row, .col = rect.col + done, .rows = rect.rows, .cols = cols},
            .pitch = cols,
            .out = view->direction > 0 ? cells : cells + DG_COUNT(cells) - 1};
        const ptrdiff_t step = view->direction * (ptrdiff_t)sizeof *cells;
        pass p = {.cells =
                      is_direct ? dg_address(grid, rect.row, rect.col) : (const char *)patch.out,
                  .row_stride = is_direct ? grid->row_stride : step * (ptrdiff_t)cols,
                  .col_stride = is_direct ? grid->col_stride : step,
                  .cols = cols,
                  .record = dg_cell_record_from(*record, 0, done)};
        p.line = line + done;
        p.slack = slack;
        if (!is_direct && !view->kernel->stage(view, &patch))
            return false;
        run(view, &p, rect.rows);
    }
    return true;
}

bool dg_solve_portably(const dg_view *view, dg_rect rect, int64_t *line, const int64_t *beside,
                       int64_t *far, const dg_cell_record *record) {
    const size_t height = rect.cols * DG_MAX_STRIP <= STAGED_CELLS ? DG_MAX_STRIP : PASS_ROWS;
    for (size_t r = 0; r < rect.rows; r += height) {
        const dg_rect part = {.row = rect.row + r,
                              .col = rect.col,
                              .rows = DG_MIN(rect.rows - r, height),
                              .cols = rect.cols};
        const dg_cell_record own = dg_cell_record_from(*record, r, 0);
        int64_t slack[DG_MAX_STRIP];
        for (size_t q = 0; q < part.rows; q++)
            slack[q] = beside ? beside[r + q] : DG_DEAD;
        if (!solve_rows(view, part, line, slack, &own))
            return false;
        if (far)
            memcpy(far + r, slack, part.rows * sizeof *far);
    }
    return true;
}
