/* The portable kernel: several rows per pass, in 64-bit scalars. One row is a chain in which each
 * cell waits for the last; with four under way, the CPU always has another to work on. */
#include "solve/sweep/strip.h"

typedef struct pass {
    const dg_strip *strip;
    const dg_block *block;
    size_t row;             /* its first, in the strip */
    int64_t *line, *beside; /* as in dg_solve_portably */
    dg_cell_record record;  /* from its first cell */
} pass;

/* Written with masks, since compilers turn a choice into a branch, which walls would defeat. */
DG_INLINE int64_t advance(int64_t best, int64_t cell, int64_t full, int64_t wall, bool ruled) {
    int64_t sum = (int64_t)((uint64_t)best + (uint64_t)cell); /* dead slack may wrap */
    int64_t slack = DG_MIN(sum, full);
    return ruled ? slack | (best >> 63) | -(int64_t)(cell == wall) : slack;
}

DG_INLINE void run_pass(const pass *p, int rows, bool ruled, dg_keeping keeping) {
    const dg_view *view = p->strip->view;
    const dg_cell_record record = p->record;
    const int64_t full = view->full, wall = view->wall, lead = dg_lead_of_beside(view);
    const uint64_t need_at_zero = (uint64_t)full + (uint64_t)view->floor;
    const ptrdiff_t row_stride = p->block->row_stride;
    const char *const cells = p->block->cells + (ptrdiff_t)p->row * row_stride;
    const size_t cols = p->block->cols;
    int64_t *const line = p->line + p->block->first, slack[DG_PORTABLE_ROWS];
    uint32_t turns = 0; /* a byte for each row */
    for (int q = 0; q < rows; q++)
        slack[q] = (p->beside + p->row)[q];
    for (size_t c = 0; c < cols; c++) {
        int64_t below = line[c];
        uint32_t column_turns = 0;
#pragma GCC unroll 4
        for (int q = 0; q < rows; q++) {
            int32_t cell;
            memcpy(&cell, cells + q * row_stride - 4 * c, sizeof cell);
            column_turns |= (uint32_t)(slack[q] + lead > below) << 8 * q;
            below = slack[q] = advance(DG_MAX(slack[q], below), cell, full, wall, ruled);
            if (keeping == DG_KEEPS_NEEDS)
                *dg_need_at(record.needs, (size_t)q, c) =
                    dg_need_at_slack(below, need_at_zero, ruled);
        }
        line[c] = below;
        turns |= column_turns << c % 8;
        if (keeping == DG_KEEPS_TURNS && (c % 8 == 7 || c + 1 == cols)) {
            for (int q = 0; q < rows; q++)
                record.turns[(size_t)q * record.pitch + c / 8] = (uint8_t)(turns >> 8 * q);
            turns = 0;
        }
    }
    for (int q = 0; q < rows; q++)
        (p->beside + p->row)[q] = slack[q];
}

DG_INLINE void run_rows(const pass *p, bool ruled, dg_keeping keeping) {
    const size_t rows = p->strip->rect.rows - p->row;
    if (rows >= DG_PORTABLE_ROWS)
        run_pass(p, DG_PORTABLE_ROWS, ruled, keeping);
    else if (rows == 3)
        run_pass(p, 3, ruled, keeping);
    else if (rows == 2)
        run_pass(p, 2, ruled, keeping);
    else
        run_pass(p, 1, ruled, keeping);
}

DG_INLINE void run_keeping(const pass *p, dg_keeping keeping) {
    if (p->strip->limits == DG_PLAIN)
        run_rows(p, false, keeping);
    else
        run_rows(p, true, keeping);
}

bool dg_solve_portably(dg_strip *strip, int64_t *line, int64_t *beside) {
    dg_block block;
    pass p = {.strip = strip, .block = &block};
    p.line = line;
    p.beside = beside;
    for (size_t first = 0; first < strip->rect.cols; first += block.cols) {
        if (!dg_load_block(strip, first, &block))
            return false;
        for (p.row = 0; p.row < strip->rect.rows; p.row += DG_PORTABLE_ROWS) {
            p.record = dg_cell_record_from(strip->record, p.row, first);
            if (p.record.needs.at)
                run_keeping(&p, DG_KEEPS_NEEDS);
            else if (p.record.turns)
                run_keeping(&p, DG_KEEPS_TURNS);
            else
                run_keeping(&p, DG_KEEPS_NOTHING);
        }
    }
    return true;
}
