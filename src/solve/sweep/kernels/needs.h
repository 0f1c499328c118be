/* From narrow slack to the needs of a table. */
#pragma once

#include "solve/sweep/kernels/kernel.h"
#include "solve/sweep/kernels/shuffles.h"

/* A whole vector of them, side by side from `needs` on, up or down through memory. */
DG_INLINE void write_need_vector(scan_lanes slack, int64_t *needs, bool down, int64_t need_at_zero,
                                 bool may_be_dead) {
    typedef uint64_t wide_lanes __attribute__((vector_size(sizeof slack)));
    enum { L = SCAN_LANES, IS_BIG_ENDIAN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__, AHEAD = 2048 };
    const scan_lanes paired = down ? IN_PAIRS_DOWN(slack) : IN_PAIRS_UP(slack);
    const scan_lanes signs = may_be_dead ? paired >> 31 : (scan_lanes){0};
    const scan_lanes first = IS_BIG_ENDIAN ? signs : paired,
                     second = IS_BIG_ENDIAN ? paired : signs;
    const scan_lanes wide[] = {IN_FOURS(first, second, 0, L, 1, L + 1),
                               IN_FOURS(first, second, 2, L + 2, 3, L + 3)};
    const scan_lanes infinite = (scan_lanes)((wide_lanes){0} + DUNGEON_INFINITE);
    __builtin_prefetch((const char *)((uintptr_t)needs + (uintptr_t)(down ? -AHEAD : AHEAD)), 1, 2);
#pragma GCC unroll 2
    for (ptrdiff_t half = 0; half < 2; half++) {
        scan_lanes found = (scan_lanes)((uint64_t)need_at_zero - (wide_lanes)wide[half]);
        found = may_be_dead ? IF_NEGATIVE(wide[half], infinite, found) : found;
        memcpy(needs - (down ? L - 1 : 0) + half * L / 2, &found, sizeof found);
    }
}

/* The last vector overlaps the one before. */
DG_INLINE void write_adjacent_needs(const int32_t *slack, int64_t *needs, size_t count, bool down,
                                    int64_t need_at_zero, bool may_be_dead) {
    for (size_t done = 0; done < count; done += SCAN_LANES) {
        const size_t i = DG_MIN(done, count - SCAN_LANES);
        scan_lanes some;
        memcpy(&some, slack + i, sizeof some);
        write_need_vector(some, down ? needs - i : needs + i, down, need_at_zero, may_be_dead);
    }
}

DG_INLINE void write_row_of_needs(const int32_t *slack, int64_t *needs, size_t count,
                                  ptrdiff_t step, int64_t need_at_zero, bool may_be_dead) {
    if (count >= SCAN_LANES && step == -1) {
        write_adjacent_needs(slack, needs, count, true, need_at_zero, may_be_dead);
    } else if (count >= SCAN_LANES && step == 1) {
        write_adjacent_needs(slack, needs, count, false, need_at_zero, may_be_dead);
    } else {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            needs[(ptrdiff_t)i * step] =
                dg_need_at_slack(slack[i], (uint64_t)need_at_zero, may_be_dead);
    }
}

/* For a table whose rows are the block's columns: a vector of its rows, four columns at a time. */
DG_INLINE void write_across(const dg_slack_block *b, size_t row, bool down, bool may_be_dead) {
    for (size_t done = 0; done < b->cols; done += 4) {
        const size_t col = DG_MIN(done, b->cols - 4);
        scan_lanes columns[4];
        LOAD_COLUMNS((const char *)(b->slack + row * b->pitch + col), 4 * (ptrdiff_t)b->pitch,
                     columns);
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            write_need_vector(columns[i], dg_need_at(b->needs, row, col + i), down, b->need_at_zero,
                              may_be_dead);
    }
}

DG_INLINE void write_block(const dg_slack_block *given, bool may_be_dead) {
    const dg_slack_block b = *given; /* which no store can alias */
    const bool goes_across =
        (b.needs.row_step == 1 || b.needs.row_step == -1) && b.cols >= 4 && b.rows >= SCAN_LANES;
    for (size_t done = 0; goes_across && done < b.rows; done += SCAN_LANES) {
        const size_t row = DG_MIN(done, b.rows - SCAN_LANES);
        if (b.needs.row_step < 0)
            write_across(&b, row, true, may_be_dead);
        else
            write_across(&b, row, false, may_be_dead);
    }
    for (size_t row = 0; !goes_across && row < b.rows; row++)
        write_row_of_needs(b.slack + row * b.pitch, dg_need_at(b.needs, row, 0), b.cols,
                           b.needs.col_step, b.need_at_zero, may_be_dead);
}

static void write_needs(const dg_slack_block *block) {
    if (block->may_be_dead)
        write_block(block, true);
    else
        write_block(block, false);
}
