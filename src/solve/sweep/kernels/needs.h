/* From narrow slack to the needs of a table. */
#pragma once

#include "solve/sweep/kernels/kernel.h"
#include "solve/sweep/kernels/vector.h"

/* In a trace, from a cell to the one above it, which is solved a step later. */
enum { TRACED_ROW = DG_TRACE_PITCH + 1 };

/* A whole vector of needs, side by side from `needs` on, up or down through memory. */
DG_INLINE void write_need_vector(ints slack, int64_t *needs, bool down, int64_t need_at_zero,
                                 bool may_be_dead) {
    enum { IS_BIG_ENDIAN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__, AHEAD = 2048 };
    const ints paired = down ? IN_PAIRS(REVERSED(slack)) : IN_PAIRS(slack);
    const ints signs = may_be_dead ? paired >> 31 : (ints){0};
    const ints first = IS_BIG_ENDIAN ? signs : paired, second = IS_BIG_ENDIAN ? paired : signs;
    const ints wide[] = {IN_FOURS(first, second, 0, LANES, 1, LANES + 1),
                         IN_FOURS(first, second, 2, LANES + 2, 3, LANES + 3)};
    const ints infinite = (ints)((long_bits){0} + DUNGEON_INFINITE);
    __builtin_prefetch((const char *)((uintptr_t)needs + (uintptr_t)(down ? -AHEAD : AHEAD)), 1, 2);
#pragma GCC unroll 2
    for (ptrdiff_t half = 0; half < 2; half++) {
        ints found = (ints)((uint64_t)need_at_zero - (long_bits)wide[half]);
        found = may_be_dead ? if_negative(wide[half], infinite, found) : found;
        memcpy(needs - (down ? LANES - 1 : 0) + half * LANES / 2, &found, sizeof found);
    }
}

/* The last vector overlaps the one before. */
DG_INLINE void write_adjacent_needs(const int32_t *slack, int64_t *needs, size_t count, bool down,
                                    int64_t need_at_zero, bool may_be_dead) {
    for (size_t done = 0; done < count; done += LANES) {
        const size_t i = DG_MIN(done, count - LANES);
        ints some;
        memcpy(&some, slack + i, sizeof some);
        write_need_vector(some, down ? needs - i : needs + i, down, need_at_zero, may_be_dead);
    }
}

DG_INLINE void write_row_of_needs(const int32_t *slack, int64_t *needs, size_t count,
                                  ptrdiff_t step, int64_t need_at_zero, bool may_be_dead) {
    if (count >= LANES && step == -1) {
        write_adjacent_needs(slack, needs, count, true, need_at_zero, may_be_dead);
    } else if (count >= LANES && step == 1) {
        write_adjacent_needs(slack, needs, count, false, need_at_zero, may_be_dead);
    } else {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            needs[(ptrdiff_t)i * step] =
                dg_need_at_slack(slack[i], (uint64_t)need_at_zero, may_be_dead);
    }
}

/* For a table whose rows are the strip's columns: a vector of the strip's rows, four columns at a
 * time. */
DG_INLINE void write_across(const int32_t *slack, dg_needs needs, size_t cols, bool down,
                            int64_t need_at_zero, bool may_be_dead) {
    for (size_t done = 0; done < cols; done += 4) {
        const size_t col = DG_MIN(done, cols - 4);
        ints columns[4];
        ints_load_columns((const char *)(slack + col), sizeof *slack * TRACED_ROW, columns);
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            write_need_vector(columns[i], dg_need_at(needs, 0, col + i), down, need_at_zero,
                              may_be_dead);
    }
}

DG_INLINE void write_columns(const dg_strip *strip, const int32_t *slack, size_t first, size_t cols,
                             bool may_be_dead) {
    const dg_needs needs = dg_needs_from(strip->record.needs, 0, first);
    const size_t rows = strip->rect.rows;
    const int64_t need_at_zero = strip->need_at_zero;
    const bool goes_across =
        (needs.row_step == 1 || needs.row_step == -1) && cols >= 4 && rows >= LANES;
    for (size_t done = 0; goes_across && done < rows; done += LANES) {
        const size_t row = DG_MIN(done, rows - LANES);
        const dg_needs own = dg_needs_from(needs, row, 0);
        if (needs.row_step < 0)
            write_across(slack + row * TRACED_ROW, own, cols, true, need_at_zero, may_be_dead);
        else
            write_across(slack + row * TRACED_ROW, own, cols, false, need_at_zero, may_be_dead);
    }
    for (size_t row = 0; !goes_across && row < rows; row++)
        write_row_of_needs(slack + row * TRACED_ROW, dg_need_at(needs, row, 0), cols,
                           needs.col_step, need_at_zero, may_be_dead);
}

static void write_needs(const dg_strip *strip, const int32_t *slack, size_t first, size_t cols) {
    if (strip->limits == DG_PLAIN)
        write_columns(strip, slack, first, cols, false);
    else
        write_columns(strip, slack, first, cols, true);
}
