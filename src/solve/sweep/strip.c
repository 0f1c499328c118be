/* Splits a strip's steps into its two ragged ends and its middle. The middle reads cells in place
 * if it can. All else is staged first, so no load ever reaches outside the grid. */
#include "solve/sweep/strip.h"

#include <stdlib.h>

enum { RECORDED_STEPS = DG_STAGE_COLS - DG_MAX_STRIP }; /* at a time */

/* False for a bad cell. */
static bool stage(dg_strip *strip, const dg_patch *patch) {
    const dg_staged staged = strip->view->kernel->stage(strip->view, patch);
    if (staged != DG_HAS_NO_WALLS)
        strip->limits = strip->view->limits;
    return staged != DG_HAS_BAD_CELL;
}

bool dg_load_block(dg_strip *strip, size_t first, dg_block *block) {
    const dungeon_grid *grid = &strip->view->grid;
    /* A whole width is packed, so that it can be staged as one run. */
    dg_patch patch = {.rect = strip->rect,
                      .pitch = DG_MIN(strip->rect.cols, (size_t)DG_STAGE_COLS + 16),
                      .out = &block->room[DG_COUNT(block->room) - 1]};
    patch.rect.col += first;
    patch.rect.cols = DG_MIN(strip->rect.cols - first, (size_t)DG_STAGE_COLS);
    const bool in_place = strip->in_place && grid->type == DUNGEON_INT32 && grid->col_stride < 0 &&
                          patch.rect.cols % 8 == 0;
    block->first = first;
    block->cols = patch.rect.cols;
    block->cells = in_place ? dg_address(grid, patch.rect.row, patch.rect.col) : (char *)patch.out;
    block->row_stride = in_place ? grid->row_stride : -4 * (ptrdiff_t)patch.pitch;
    return in_place || stage(strip, &patch);
}

static dg_strip_end scan(dg_strip *strip) {
    dg_block block;
    for (size_t first = 0; first < strip->rect.cols; first += block.cols) {
        if (!dg_load_block(strip, first, &block))
            return DG_STRIP_BAD_CELL;
        if (!strip->view->kernel->scan(strip, &block))
            return DG_STRIP_OVERFLOW;
    }
    return DG_STRIP_SOLVED;
}

/* The lowest address of the row above the strip, or NULL if that is not worth fetching. */
static const char *find_next_strip(const dg_strip *strip) {
    const dungeon_grid *grid = &strip->view->grid;
    const dg_rect rect = strip->rect;
    if (!strip->rows_ahead || (size_t)llabs(grid->col_stride) != dungeon_type_size(grid->type))
        return NULL;
    return dg_address(grid, rect.row + rect.rows,
                      rect.col + (grid->col_stride < 0 ? rect.cols - 1 : 0));
}

/* The next strip is fetched row after row. This starts `done` bytes into that. */
static dg_prefetcher aim_prefetch(const dg_strip *strip, size_t done) {
    const dungeon_grid *grid = &strip->view->grid;
    const size_t bytes = strip->rect.cols * dungeon_type_size(grid->type);
    const uintptr_t next = (uintptr_t)find_next_strip(strip);
    if (!bytes || !next)
        return (dg_prefetcher){0};
    const uintptr_t row = next + (uintptr_t)((ptrdiff_t)(done / bytes) * grid->row_stride);
    return (dg_prefetcher){.at = row + done % bytes,
                           .row_end = row + bytes,
                           .stride = grid->row_stride,
                           .row_bytes = bytes};
}

/* A prefetch from a file's page is dropped until the page is mapped, so each row is first read for
 * real, once. */
static void touch_next_strip(const dg_strip *strip) {
    const volatile char *const next = find_next_strip(strip);
    for (size_t q = 0; next && q < DG_MIN(strip->rows_ahead, strip->rect.rows); q++)
        (void)next[(ptrdiff_t)q * strip->view->grid.row_stride];
}

/* Stages the columns that steps first to last - 1 touch, and runs those steps. */
static dg_strip_end run_staged(dg_strip *strip, dg_part_solver *solve, size_t first, size_t last,
                               void *record) {
    _Alignas(64) int32_t cells[DG_MAX_STRIP * (DG_STAGE_COLS + 16) + 16];
    const dg_rect rect = strip->rect;
    const size_t height = strip->layout->rows, end = DG_MIN(last, rect.cols);
    const size_t touched = end - first + DG_MIN(first, height - 1);
    const size_t cols = DG_MIN(end, (touched + 15) / 16 * 16); /* whole vectors convert faster */
    const size_t block = strip->layout->block / sizeof *cells;
    /* An odd number of cache lines spreads the rows over the cache. */
    const size_t pitch = (cols + 15) / 16 * 16 | 16;
    dg_patch patch = {
        .rect = {.row = rect.row, .col = rect.col + end - cols, .rows = rect.rows, .cols = cols},
        .pitch = pitch,
        .out = cells + DG_COUNT(cells) - 1};
    dg_strip_part part = {.strip = strip,
                          .cells = (const char *)(patch.out - (first + cols - end)),
                          .skew = -4 * (ptrdiff_t)(pitch - 1),
                          .first = (ptrdiff_t)first,
                          .count = (last - first + block - 1) & ~(block - 1),
                          .record = record};
    if (solve != strip->layout->ragged[DG_KEEPS_NOTHING]) {
        /* The steps fetch four bytes a cell, so for eight the staging fetches the later rows. */
        const size_t size = dungeon_type_size(strip->view->grid.type);
        const size_t fetched = (first > rect.rows ? first : 0) * rect.rows * DG_MIN(size, 4);
        part.ahead = aim_prefetch(strip, fetched);
        if (size == 8)
            patch.ahead = aim_prefetch(strip, fetched + 4 * rect.rows * rect.cols);
    }
    if (!stage(strip, &patch))
        return DG_STRIP_BAD_CELL;
    if (rect.rows < height)
        memset(cells + DG_COUNT(cells) - height * pitch, 0,
               (height - rect.rows) * pitch * sizeof *cells);
    return solve(&part) ? DG_STRIP_SOLVED : DG_STRIP_OVERFLOW;
}

static dg_strip_end run_in_place(const dg_strip *strip, size_t first, size_t last) {
    const dungeon_grid *grid = &strip->view->grid;
    const dg_strip_part part = {.strip = strip,
                                .cells = dg_address(grid, strip->rect.row, strip->rect.col + first),
                                .skew = grid->row_stride - grid->col_stride,
                                .runs_up = grid->col_stride > 0,
                                .first = (ptrdiff_t)first,
                                .count = last - first,
                                .ahead = aim_prefetch(strip, 0)};
    return strip->layout->middle[grid->type](&part) ? DG_STRIP_SOLVED : DG_STRIP_OVERFLOW;
}

/* A column is written once its last row is solved, so each trace begins with the end of the one
 * before. If the strip overflows later, what this wrote is written again. */
static dg_strip_end fill_needs(dg_strip *strip, size_t total) {
    enum { KEPT = DG_MAX_RECORDING_STRIP };
    _Alignas(64) int32_t trace[DG_MAX_RECORDING_STRIP][DG_TRACE_PITCH];
    const size_t rows = strip->rect.rows;
    for (size_t first = 0, last, written = 0; first < total; first = last) {
        for (size_t q = 0; first && q < rows; q++)
            memcpy(trace[q], &trace[q][RECORDED_STEPS], KEPT * sizeof **trace);
        last = DG_MIN(total, first + RECORDED_STEPS);
        const dg_strip_end end =
            run_staged(strip, strip->layout->ragged[DG_KEEPS_NEEDS], first, last, &trace[0][KEPT]);
        if (end != DG_STRIP_SOLVED)
            return end;
        const size_t solved = DG_MIN(last - (rows - 1), strip->rect.cols);
        strip->view->kernel->write_needs(strip, (const int32_t *)trace + KEPT + written - first,
                                         written, solved - written);
        written = solved;
    }
    return DG_STRIP_SOLVED;
}

/* One lane's bit out of each of eight bytes. */
static uint8_t gather_bits(const uint8_t *steps, unsigned lane) {
    uint64_t bytes;
    memcpy(&bytes, steps, sizeof bytes);
    bytes = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(bytes) : bytes;
    return (uint8_t)((bytes >> lane & 0x0101010101010101) * 0x0102040810204080 >> 56);
}

static dg_strip_end fill_turns(dg_strip *strip, size_t total) {
    uint8_t steps[4][DG_TURNS_PITCH];
    const dg_lane_layout *layout = strip->layout;
    const size_t bytes = dg_ceil_div(strip->rect.cols, 8);
    for (size_t first = 0, last; first < total; first = last) {
        last = DG_MIN(total, first + RECORDED_STEPS);
        const dg_strip_end end =
            run_staged(strip, layout->ragged[DG_KEEPS_TURNS], first, last, &steps[0][first]);
        if (end != DG_STRIP_SOLVED)
            return end;
    }
    for (size_t k = 0; k < DG_COUNT(steps); k++)
        memset(&steps[k][total], 0, 8);
    for (unsigned row = 0; row < strip->rect.rows; row++) {
        const unsigned from_top = layout->rows - 1 - row, lane = from_top / layout->vectors;
        const uint8_t *const from = &steps[from_top % layout->vectors][row];
        uint8_t *const turns = strip->record.turns + row * strip->record.pitch;
        for (size_t i = 0; i < bytes; i++)
            turns[i] = gather_bits(from + 8 * i, lane);
    }
    return DG_STRIP_SOLVED;
}

dg_strip_end dg_solve_strip(dg_strip *strip) {
    const dg_lane_layout *layout = strip->layout;
    if (!layout)
        return scan(strip);
    const size_t rows = layout->rows, cols = strip->rect.cols, total = cols + rows - 1;
    touch_next_strip(strip);
    if (strip->record.needs.at)
        return fill_needs(strip, total);
    if (strip->record.turns)
        return fill_turns(strip, total);
    dg_part_solver *const ragged = layout->ragged[DG_KEEPS_NOTHING];
    if (cols < rows + 32)
        return run_staged(strip, ragged, 0, total, NULL);
    const dungeon_type type = strip->view->grid.type;
    const bool in_place = strip->in_place && rows == strip->rect.rows && layout->middle[type];
    const size_t size = in_place ? dungeon_type_size(type) : 4;
    const size_t block = layout->block / (size == 1 || size == 2 ? size : 4); /* in steps */
    const size_t last = rows + ((cols - rows) & ~(block - 1));
    dg_strip_end end = run_staged(strip, ragged, 0, rows, NULL);
    for (size_t step = rows, next; end == DG_STRIP_SOLVED && step < last; step = next) {
        next = in_place ? last : DG_MIN(last, step + DG_STAGE_COLS - DG_MAX(rows, 16));
        end = in_place ? run_in_place(strip, step, next)
                       : run_staged(strip, layout->middle[DUNGEON_INT32], step, next, NULL);
    }
    return end == DG_STRIP_SOLVED ? run_staged(strip, ragged, last, total, NULL) : end;
}
