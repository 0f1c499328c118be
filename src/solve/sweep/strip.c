/* Splits a strip's steps into its two ragged ends and its middle. The middle reads cells in place
 * if it can. All else is staged first, so no load ever reaches outside the grid. */
#include "solve/sweep/strip.h"

static bool can_fetch(const dg_view *view, const dg_strip *strip) {
    return strip->rows_ahead &&
           view->grid.col_stride * view->direction == (ptrdiff_t)dungeon_type_size(view->grid.type);
}

/* The next strip is fetched row after row. This starts `done` bytes into that. */
static dg_prefetcher aim_prefetch(const dg_view *view, const dg_strip *strip, size_t done) {
    const dg_rect rect = strip->rect;
    const size_t bytes = rect.cols * dungeon_type_size(view->grid.type);
    if (!bytes || !can_fetch(view, strip))
        return (dg_prefetcher){0};
    const uintptr_t row =
        (uintptr_t)dg_address(&view->grid, rect.row + rect.rows,
                              rect.col + (view->direction < 0 ? rect.cols - 1 : 0)) +
        (uintptr_t)((ptrdiff_t)(done / bytes) * view->grid.row_stride);
    return (dg_prefetcher){.at = row + done % bytes,
                           .row_end = row + bytes,
                           .stride = view->grid.row_stride,
                           .row_bytes = bytes};
}

/* A prefetch from a file's page is dropped until the page is mapped, so each row is first read for
 * real, once. */
static void touch_next_strip(const dg_view *view, const dg_strip *strip) {
    const dg_rect rect = strip->rect;
    for (size_t q = 0; can_fetch(view, strip) && q < DG_MIN(strip->rows_ahead, rect.rows); q++)
        (void)*(const volatile char *)dg_address(&view->grid, rect.row + rect.rows + q,
                                                 rect.col +
                                                     (view->direction < 0 ? rect.cols - 1 : 0));
}

static dg_strip_end run(const dg_view *view, const dg_strip *strip, dg_reading reading,
                        dg_strip_part *part) {
    const ptrdiff_t lane = strip->layout->wide ? 8 : 4, first = (ptrdiff_t)part->first;
    part->slack = strip->slack;
    part->below = (const char *)strip->below + first * lane;
    part->top = (char *)strip->top + (first - (ptrdiff_t)dg_height_of(strip->layout) + 1) * lane;
    part->cols = strip->rect.cols;
    part->full = strip->full;
    part->wall = view->wall;
    part->lead = dg_lead_of_beside(view);
    dg_part_solver *solve = strip->layout->solvers[reading][*strip->limits][view->direction < 0];
    return solve(part) ? DG_STRIP_SOLVED : DG_STRIP_OVERFLOW;
}

/* Stages the columns that steps first to last - 1 touch, and runs those steps. */
static dg_strip_end run_staged(const dg_view *view, const dg_strip *strip, dg_reading reading,
                               size_t first, size_t last, void *record) {
    _Alignas(64) int32_t cells[DG_MAX_STRIP * (DG_STAGE_COLS + 16) + 16];
    const dg_rect rect = strip->rect;
    const size_t height = dg_height_of(strip->layout), end = DG_MIN(last, rect.cols);
    const size_t touched = end - first + DG_MIN(first, height - 1);
    const size_t cols = DG_MIN(end, (touched + 15) / 16 * 16); /* whole vectors convert faster */
    const size_t block = strip->layout->block / sizeof *cells;
    const ptrdiff_t way = view->direction;
    const size_t pitch =
        (cols + 15) / 16 * 16 | 16; /* an odd number of lines spreads over the cache */
    dg_patch patch = {
        .rect = {.row = rect.row, .col = rect.col + end - cols, .rows = rect.rows, .cols = cols},
        .pitch = pitch,
        .out = way > 0 ? cells : cells + DG_COUNT(cells) - 1};
    /* The steps fetch four bytes a cell, so for eight the staging fetches the later rows. */
    const size_t size = dungeon_type_size(view->grid.type);
    const size_t fetched = (first > rect.rows ? first : 0) * rect.rows * DG_MIN(size, 4);
    if (size == 8 && reading != DG_READ_RAGGED)
        patch.ahead = aim_prefetch(view, strip, fetched + 4 * rect.rows * rect.cols);
    if (!dg_stage_for(view, strip, &patch))
        return DG_STRIP_BAD_CELL;
    if (rect.rows < height)
        memset(way > 0 ? cells + rect.rows * pitch : cells + DG_COUNT(cells) - height * pitch, 0,
               (height - rect.rows) * pitch * sizeof *cells);
    dg_strip_part part = {.cells =
                              (const char *)(patch.out + (ptrdiff_t)(first + cols - end) * way),
                          .skew = (ptrdiff_t)(patch.pitch - 1) * way * 4,
                          .first = first,
                          .count = (last - first + block - 1) & ~(block - 1)};
    if (reading != DG_READ_RAGGED)
        part.ahead = aim_prefetch(view, strip, fetched);
    if (reading == DG_READ_TRACED)
        part.trace = record;
    else
        part.turns = record;
    return run(view, strip, reading, &part);
}

static dg_strip_end run_in_place(const dg_view *view, const dg_strip *strip, dg_reading reading,
                                 size_t first, size_t last) {
    const dungeon_grid *grid = &view->grid;
    const dg_rect rect = strip->rect;
    dg_strip_part part = {.cells = dg_address(grid, rect.row, rect.col + first),
                          .skew = grid->row_stride - grid->col_stride,
                          .first = first,
                          .count = last - first};
    part.ahead = aim_prefetch(view, strip, 0);
    return run(view, strip, reading, &part);
}

/* A column is written once its last row is solved, so each trace begins with the end of the one
 * before. If the strip overflows later, what this wrote is written again. */
static dg_strip_end fill_table(const dg_view *view, const dg_strip *strip, size_t total) {
    enum { KEPT = DG_MAX_RECORDING_STRIP, STEPS = DG_STAGE_COLS - DG_MAX_STRIP };
    _Alignas(64) int32_t trace[DG_MAX_RECORDING_STRIP][DG_TRACE_PITCH];
    const size_t rows = strip->rect.rows;
    for (size_t first = 0, last, written = 0; first < total; first = last) {
        for (size_t q = 0; first && q < rows; q++)
            memcpy(trace[q], &trace[q][STEPS], KEPT * sizeof **trace);
        last = DG_MIN(total, first + STEPS);
        const dg_strip_end end =
            run_staged(view, strip, DG_READ_TRACED, first, last, &trace[0][KEPT]);
        if (end != DG_STRIP_SOLVED)
            return end;
        const size_t solved = DG_MIN(last - (rows - 1), strip->rect.cols);
        const dg_slack_block block = {.slack = (const int32_t *)trace + KEPT + written - first,
                                      .pitch = DG_TRACE_PITCH + 1,
                                      .rows = rows,
                                      .cols = solved - written,
                                      .needs = dg_needs_from(strip->record.needs, 0, written),
                                      .need_at_zero = view->full - strip->base + view->floor,
                                      .may_be_dead = *strip->limits != DG_PLAIN};
        view->kernel->write_needs(&block);
        written = solved;
    }
    return DG_STRIP_SOLVED;
}

/* One lane's bit out of each of eight bytes. */
static uint8_t gather_bits(const uint8_t *steps, size_t lane) {
    uint64_t bytes;
    memcpy(&bytes, steps, sizeof bytes);
    bytes = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(bytes) : bytes;
    return (uint8_t)((bytes >> lane & 0x0101010101010101) * 0x0102040810204080 >> 56);
}

static dg_strip_end fill_turns(const dg_view *view, const dg_strip *strip, size_t total) {
    uint8_t steps[4][DG_TURNS_PITCH];
    const size_t lanes = strip->layout->lanes, bytes = dg_ceil_div(strip->rect.cols, 8);
    for (size_t first = 0, last; first < total; first = last) {
        last = DG_MIN(total, first + DG_STAGE_COLS - DG_MAX_STRIP);
        const dg_strip_end end =
            run_staged(view, strip, DG_READ_TURNS, first, last, &steps[0][first]);
        if (end != DG_STRIP_SOLVED)
            return end;
    }
    for (size_t k = 0; k < strip->layout->vectors; k++)
        memset(&steps[k][total], 0, 8);
    EACH_LANE(strip->layout) {
        if (row >= strip->rect.rows)
            continue;
        const uint8_t *const from = &steps[lane / lanes][row];
        uint8_t *const turns = strip->record.turns + row * strip->record.pitch;
        for (size_t i = 0; i < bytes; i++)
            turns[i] = gather_bits(from + 8 * i, lane % lanes);
    }
    return DG_STRIP_SOLVED;
}

dg_strip_end dg_solve_strip(const dg_view *view, const dg_strip *strip) {
    const size_t rows = dg_height_of(strip->layout), cols = strip->rect.cols,
                 total = cols + rows - 1;
    touch_next_strip(view, strip);
    if (strip->record.needs.at)
        return fill_table(view, strip, total);
    if (strip->record.turns)
        return fill_turns(view, strip, total);
    if (cols < rows + 32)
        return run_staged(view, strip, DG_READ_RAGGED, 0, total, NULL);
    const dungeon_type type = view->grid.type;
    const dg_reading reading = type == DUNGEON_FLOAT64   ? DG_READ_DOUBLE
                               : type == DUNGEON_FLOAT32 ? DG_READ_SINGLE
                                                         : (dg_reading)(type - DUNGEON_INT8);
    const bool in_place = (view->in_place || strip->narrows_on_load) && rows == strip->rect.rows &&
                          strip->layout->solvers[reading][0][0];
    const size_t block =
        strip->layout->block >> (in_place ? DG_MIN(reading, DG_READ_32) : DG_READ_32);
    const size_t last = rows + ((cols - rows) & ~(block - 1));
    dg_strip_end end = run_staged(view, strip, DG_READ_RAGGED, 0, rows, NULL);
    for (size_t step = rows, next; end == DG_STRIP_SOLVED && step < last; step = next) {
        next = in_place ? last : DG_MIN(last, step + DG_STAGE_COLS - DG_MAX(rows, 16));
        end = in_place ? run_in_place(view, strip, reading, step, next)
                       : run_staged(view, strip, DG_READ_32, step, next, NULL);
    }
    return end == DG_STRIP_SOLVED ? run_staged(view, strip, DG_READ_RAGGED, last, total, NULL)
                                  : end;
}
