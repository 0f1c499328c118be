/* The scan kernel: a row at a time, a vector of neighbouring cells at once. It needs no skew, so it
 * serves grids and tables that are too thin or small for a strip.
 *
 * Let S be the running sum of a vector's cells. Then view.h's recurrence for u = slack - S is
 *
 *     u = min(high, max(u of the cell beside, low))    high = full - S, low = below + cell - S
 *
 * Two such clamps in a row are one clamp, so those of a vector are combined in a few steps, as a
 * running sum is. A wall is a clamp whose `high` is far below 0. */
#pragma once

#include "solve/sweep/kernels/needs.h"

/* A sum of a vector's cells cannot carry slack from one of these ranges into another. */
enum { SCAN_CELL = 1 << 24, SCAN_HIGHEST = 3 << 29, SCAN_DEAD = -(1 << 30) };

/* A vector's work is one long chain, of which a CPU sees too little to begin the next. So a few
 * vectors take each step in turn. */
enum { MOST_ABREAST = 4 };
#define EACH_VECTOR _Pragma("GCC unroll 4") for (int k = 0; k < count; k++)

typedef struct clamps {
    ints low, high;
} clamps;

/* Keeps the compiler from putting off a step until its result is wanted. */
DG_INLINE ints settled(ints v) {
    PIN_VECTOR(v);
    return v;
}

/* In two shuffles, which the next vector waits for half as long as for one across all lanes. */
DG_INLINE ints last_in_every_lane(ints v) {
    v = IN_FOURS(v, v, 3, 3, 3, 3);
#if LANES == 8
    v = settled(v);
    v = __builtin_shufflevector(v, v, 4, 5, 6, 7, 4, 5, 6, 7);
#endif
    return v;
}

#if LANES == 8
/* The second four lanes take the last of the first four, and those take `first`. */
DG_INLINE ints carry_over(int32_t first, ints v) {
    const ints ends = settled(IN_FOURS(v, v, 3, 3, 3, 3));
    return __builtin_shufflevector(in_every_lane(first), ends, 0, 1, 2, 3, 8, 9, 10, 11);
}
#endif

DG_INLINE void make_running_sums(ints v[], int count) {
    const ints zero = {0};
    EACH_VECTOR v[k] =
        settled(wrapping_add(v[k], IN_FOURS(zero, v[k], 3, LANES, LANES + 1, LANES + 2)));
    EACH_VECTOR v[k] = settled(wrapping_add(v[k], IN_FOURS(zero, v[k], 2, 3, LANES, LANES + 1)));
#if LANES == 8
    EACH_VECTOR v[k] = settled(wrapping_add(v[k], carry_over(0, v[k])));
#endif
}

/* Each lane's clamp, after an earlier one. */
DG_INLINE clamps after(clamps c, ints earlier_low, ints earlier_high) {
    return (clamps){.low = settled(ints_max(c.low, earlier_low)),
                    .high = settled(ints_min(c.high, ints_max(c.low, earlier_high)))};
}

/* Makes each lane's clamp stand for those before it too. A clamp after itself is that clamp, so a
 * lane with no earlier one may take its own. */
DG_INLINE void combine_clamps(clamps c[], int count) {
    EACH_VECTOR c[k] = after(c[k], IN_FOURS(c[k].low, c[k].low, 0, 0, 1, 2),
                             IN_FOURS(c[k].high, c[k].high, 0, 0, 1, 2));
    EACH_VECTOR c[k] = after(c[k], IN_FOURS(c[k].low, c[k].low, 0, 1, 0, 1),
                             IN_FOURS(c[k].high, c[k].high, 0, 1, 0, 1));
#if LANES == 8
    EACH_VECTOR c[k] =
        after(c[k], carry_over(INT32_MIN, c[k].low), carry_over(INT32_MAX, c[k].high));
#endif
}

typedef struct scanner {
    ints beside; /* in every lane */
    ints full, wall, has_wall, lead;
    /* What shows an overflow afterwards. */
    ints highest, cell_bits, signs;
} scanner;

/* Dead where the test is negative. */
DG_INLINE ints or_dead(ints v, ints test) {
    return if_negative(test, in_every_lane(SCAN_DEAD), v);
}

/* What can be worked out for some vectors before the slack beside them is known. */
typedef struct prepared {
    ints below[MOST_ABREAST], sums[MOST_ABREAST];
    clamps own[MOST_ABREAST], combined[MOST_ABREAST];
} prepared;

DG_INLINE void prepare(scanner *s, prepared *p, ints cells[], int count, dg_limits limits) {
    ints is_wall[MOST_ABREAST], from_below[MOST_ABREAST];
    EACH_VECTOR {
        is_wall[k] = (cells[k] == s->wall) & s->has_wall;
        p->sums[k] = limits == DG_PLAIN ? cells[k] : cells[k] & ~is_wall[k];
        p->below[k] = limits == DG_PLAIN ? p->below[k] : or_dead(p->below[k], p->below[k]);
        from_below[k] = wrapping_add(p->below[k], p->sums[k]);
        s->cell_bits |= wrapping_add(p->sums[k], in_every_lane(SCAN_CELL));
    }
    make_running_sums(p->sums, count);
    EACH_VECTOR {
        const ints high = wrapping_subtract(s->full, p->sums[k]);
        p->combined[k] = p->own[k] =
            (clamps){.low = wrapping_subtract(from_below[k], p->sums[k]),
                     .high = limits == DG_PLAIN ? high : or_dead(high, is_wall[k])};
    }
    combine_clamps(p->combined, count);
}

DG_INLINE ints apply_clamps(clamps c, ints beside, ints sums) {
    return wrapping_add(ints_min(c.high, ints_max(c.low, beside)), sums);
}

DG_INLINE ints has_just_died(ints slack) {
    return slack & (slack > SCAN_DEAD / 2);
}

/* A slack that has only just passed below 0 is a death under a narrow cap. It then becomes a wall,
 * and the vector is solved again, as the cells after it have counted on it. Otherwise it is an
 * overflow. */
DG_INLINE ints finish_vector(scanner *s, const prepared *p, int k, dg_limits limits) {
    ints slack = apply_clamps(p->combined[k], s->beside, p->sums[k]);
    clamps own = p->own[k];
    for (int round = 0;
         limits == DG_CAPPED && round < LANES && DG_UNLIKELY(ints_signs(has_just_died(slack)));
         round++) {
        own.high = or_dead(own.high, slack);
        clamps combined = own;
        combine_clamps(&combined, 1);
        slack = apply_clamps(combined, s->beside, p->sums[k]);
    }
    s->signs |= limits == DG_PLAIN ? slack : has_just_died(slack);
    if (limits != DG_PLAIN)
        slack = or_dead(slack, slack);
    if (limits != DG_CAPPED)
        s->highest = ints_max(s->highest, ints_max(p->below[k], slack));
    s->beside = last_in_every_lane(slack);
    return slack;
}

DG_INLINE void keep_turns(const scanner *s, uint8_t *turns, size_t col, ints beside, ints below) {
    const unsigned bits = ints_signs(beside > wrapping_subtract(below, s->lead));
    turns[col / 8] = (uint8_t)(LANES < 8 && col % 8 ? turns[col / 8] | bits << col % 8 : bits);
}

typedef struct scan_row {
    const char *cells;
    const int32_t *below;
    int32_t *top;
    dg_cell_record record;
    int64_t need_at_zero;
} scan_row;

/* Solves so many vectors from a column on. Unless `is_inside` is NULL, that is the row's last, and
 * the lanes past its end get a cell that is small and no wall, and nothing below. */
DG_INLINE void scan_at(scanner *s, const scan_row *row, size_t first, int count,
                       const ints *is_inside, dg_limits limits, dg_keeping keeping) {
    ints cells[MOST_ABREAST];
    prepared p;
    EACH_VECTOR {
        const size_t col = first + (size_t)k * LANES;
        memcpy(&cells[k], row->cells - 4 * (col + LANES - 1), sizeof cells[k]);
        cells[k] = REVERSED(cells[k]);
        memcpy(&p.below[k], row->below + col, sizeof p.below[k]);
        if (is_inside) {
            cells[k] = (cells[k] & *is_inside) | (~*is_inside & ~s->wall & 1);
            p.below[k] |= ~*is_inside;
        }
    }
    prepare(s, &p, cells, count, limits);
    EACH_VECTOR {
        const size_t col = first + (size_t)k * LANES;
        const ints beside = s->beside, slack = finish_vector(s, &p, k, limits);
        const dg_needs needs = row->record.needs;
        memcpy(row->top + col, &slack, sizeof slack);
        if (keeping == DG_KEEPS_TURNS)
            keep_turns(s, row->record.turns, col, AFTER_ONE(beside, slack), p.below[k]);
        if (keeping == DG_KEEPS_NEEDS && !is_inside && needs.col_step == -1)
            write_need_vector(slack, needs.at - col, true, row->need_at_zero, limits != DG_PLAIN);
        else if (keeping == DG_KEEPS_NEEDS && !is_inside && needs.col_step == 1)
            write_need_vector(slack, needs.at + col, false, row->need_at_zero, limits != DG_PLAIN);
    }
}

DG_INLINE bool scan_with(const dg_strip *given, const dg_block *block, dg_limits limits,
                         dg_keeping keeping) {
    static const int32_t counting[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const dg_strip strip = *given; /* which no store can alias */
    const size_t cols = block->cols, whole = cols / LANES * LANES;
    scanner s = {.full = in_every_lane(DG_MIN(strip.full, (int32_t)SCAN_HIGHEST)),
                 .wall = in_every_lane((int32_t)DG_MAX(strip.view->wall, INT32_MIN)),
                 .has_wall = in_every_lane(-(strip.view->wall != DUNGEON_WALL)),
                 .lead = in_every_lane(dg_lead_of_beside(strip.view))};
    ints is_inside;
    memcpy(&is_inside, counting, sizeof is_inside);
    is_inside = is_inside < (int32_t)(cols - whole);
    scan_row row = {.below = strip.below + block->first,
                    .top = strip.top + block->first,
                    .need_at_zero = strip.need_at_zero};
    for (size_t q = 0; q < strip.rect.rows; q++) {
        row.cells = block->cells + (ptrdiff_t)q * block->row_stride;
        row.record = dg_cell_record_from(strip.record, q, block->first);
        s.beside = in_every_lane(strip.beside[q]);
        s.beside = limits == DG_PLAIN ? s.beside : or_dead(s.beside, s.beside);
        s.highest = ints_max(s.highest, s.beside);
        size_t c = 0;
        for (; c + MOST_ABREAST * LANES <= whole; c += MOST_ABREAST * LANES)
            scan_at(&s, &row, c, MOST_ABREAST, NULL, limits, keeping);
        for (; c < whole; c += LANES)
            scan_at(&s, &row, c, 1, NULL, limits, keeping);
        if (whole < cols)
            scan_at(&s, &row, whole, 1, &is_inside, limits, keeping);
        strip.beside[q] = row.top[cols - 1];
        row.below = row.top;
        const dg_needs needs = row.record.needs;
        const size_t written = needs.col_step == 1 || needs.col_step == -1 ? whole : 0;
        if (keeping == DG_KEEPS_NEEDS && written < cols)
            write_row_of_needs(row.top + written, dg_need_at(needs, 0, written), cols - written,
                               needs.col_step, row.need_at_zero, limits != DG_PLAIN);
    }
    return !ints_signs(s.signs | (s.highest >= SCAN_HIGHEST) |
                       ((s.cell_bits & -2 * SCAN_CELL) != 0));
}

/* These two choose a loop in which neither the limits nor the record is a run-time test. */
DG_INLINE bool scan_keeping(const dg_strip *strip, const dg_block *block, dg_keeping keeping) {
    if (strip->limits == DG_PLAIN)
        return scan_with(strip, block, DG_PLAIN, keeping);
    return strip->limits == DG_WALLED ? scan_with(strip, block, DG_WALLED, keeping)
                                      : scan_with(strip, block, DG_CAPPED, keeping);
}

static bool scan_block(const dg_strip *strip, const dg_block *block) {
    if (strip->record.needs.at)
        return scan_keeping(strip, block, DG_KEEPS_NEEDS);
    return strip->record.turns ? scan_keeping(strip, block, DG_KEEPS_TURNS)
                               : scan_keeping(strip, block, DG_KEEPS_NOTHING);
}
