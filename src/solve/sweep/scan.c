/* Stages up to DG_MAX_STRIP rows a patch at a time, and has the kernel scan each. */
#include "solve/sweep/strip.h"

enum { MARGIN = 8 }; /* the kernel reads whole vectors of up to so many cells */

dg_strip_end dg_scan_strip(const dg_view *view, const dg_strip *strip) {
    _Alignas(64) int32_t cells[DG_MAX_STRIP * (DG_STAGE_COLS + 16) + 2 * MARGIN];
    const dg_rect rect = strip->rect;
    const int way = view->direction;
    const bool may_read_in_place =
        view->in_place && view->grid.type == DUNGEON_INT32 &&
        ((uintptr_t)view->grid.cells | (uintptr_t)view->grid.row_stride) % 4 == 0;
    /* A whole width is packed, so that it can be staged as one run. */
    const size_t pitch = rect.cols <= DG_STAGE_COLS ? rect.cols : DG_STAGE_COLS + 16;
    int32_t *const origin = way > 0 ? cells + MARGIN : cells + MARGIN + rect.rows * pitch - 1;
    for (size_t done = 0; done < rect.cols; done += DG_STAGE_COLS) {
        const size_t cols = DG_MIN(rect.cols - done, (size_t)DG_STAGE_COLS);
        const dg_patch patch = {
            .rect = {.row = rect.row, .col = rect.col + done, .rows = rect.rows, .cols = cols},
            .pitch = pitch,
            .out = origin};
        const bool in_place = may_read_in_place && cols % MARGIN == 0;
        if (!in_place && !dg_stage_for(view, strip, &patch))
            return DG_STRIP_BAD_CELL;
        const dg_scan scan = {
            .cells =
                in_place ? (const void *)dg_address(&view->grid, rect.row, patch.rect.col) : origin,
            .pitch = in_place ? view->grid.row_stride / 4 : (ptrdiff_t)pitch * way,
            .direction = way,
            .rows = rect.rows,
            .cols = cols,
            .below = (const int32_t *)strip->below + done,
            .top = (int32_t *)strip->top + done,
            .beside = strip->slack,
            .full = (int32_t)strip->full,
            .wall = view->wall,
            .limits = *strip->limits,
            .record = dg_cell_record_from(strip->record, 0, done),
            .lead = dg_lead_of_beside(view),
            .need_at_zero = view->full - strip->base + view->floor};
        if (!view->kernel->scan(&scan))
            return DG_STRIP_OVERFLOW;
    }
    return DG_STRIP_SOLVED;
}
