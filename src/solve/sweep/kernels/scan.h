/* The scan kernel: a row at a time, a vector of neighbouring cells at once. It needs no skew, so it
 * serves grids and tables that are too thin or small for a strip.
 *
 * Include it after defining what shuffles.h asks for.
 *
 * Let S be the running sum of a vector's cells. Then view.h's recurrence for u = slack - S is
 *
 *     u = min(high, max(u of the cell beside, low))    high = full - S, low = below + cell - S
 *
 * Two such clamps in a row are one clamp, so those of a vector are combined in a few steps, as a
 * running sum is. A wall is a clamp whose `high` is far below 0. */
#include "solve/sweep/kernels/lines.h"
#include "solve/sweep/kernels/needs.h"

/* A sum of a vector's cells cannot carry slack from one of these ranges into another. */
enum { SCAN_CELL = 1 << 24, SCAN_HIGHEST = 3 << 29, SCAN_DEAD = -(1 << 30) };

/* A vector's work is one long chain, of which a CPU sees too little to begin the next. So a few
 * vectors take each step in turn. */
enum { MOST_ABREAST = 4 };
#define EACH_VECTOR _Pragma("GCC unroll 4") for (int k = 0; k < count; k++)

typedef struct clamps {
    scan_lanes low, high;
} clamps;

DG_INLINE void make_running_sums(scan_lanes v[], int count) {
    const scan_lanes zero = {0};
    EACH_VECTOR v[k] = settled(
        wrapping_add(v[k], IN_FOURS(zero, v[k], 3, SCAN_LANES, SCAN_LANES + 1, SCAN_LANES + 2)));
    EACH_VECTOR v[k] =
        settled(wrapping_add(v[k], IN_FOURS(zero, v[k], 2, 3, SCAN_LANES, SCAN_LANES + 1)));
#if SCAN_LANES == 8
    EACH_VECTOR v[k] = settled(wrapping_add(v[k], carry_over(zero, v[k])));
#endif
}

/* Each lane's clamp, after an earlier one. */
DG_INLINE clamps after(clamps c, scan_lanes earlier_low, scan_lanes earlier_high) {
    return (clamps){.low = settled(SCAN_MAX(c.low, earlier_low)),
                    .high = settled(SCAN_MIN(c.high, SCAN_MAX(c.low, earlier_high)))};
}

/* Makes each lane's clamp stand for those before it too. A clamp after itself is that clamp, so a
 * lane with no earlier one may take its own. */
DG_INLINE void combine_clamps(clamps c[], int count) {
    EACH_VECTOR c[k] = after(c[k], IN_FOURS(c[k].low, c[k].low, 0, 0, 1, 2),
                             IN_FOURS(c[k].high, c[k].high, 0, 0, 1, 2));
    EACH_VECTOR c[k] = after(c[k], IN_FOURS(c[k].low, c[k].low, 0, 1, 0, 1),
                             IN_FOURS(c[k].high, c[k].high, 0, 1, 0, 1));
#if SCAN_LANES == 8
    const scan_lanes zero = {0};
    EACH_VECTOR c[k] = after(c[k], carry_over(zero + INT32_MIN, c[k].low),
                             carry_over(zero + INT32_MAX, c[k].high));
#endif
}

typedef struct scanner {
    scan_lanes beside; /* in every lane */
    scan_lanes full, wall, has_wall, lead;
    /* What shows an overflow afterwards. */
    scan_lanes highest, cell_bits, signs;
} scanner;

/* Dead where the test is negative. */
DG_INLINE scan_lanes or_dead(scan_lanes v, scan_lanes test) {
    return IF_NEGATIVE(test, (scan_lanes){0} + SCAN_DEAD, v);
}

/* What can be worked out for some vectors before the slack beside them is known. */
typedef struct prepared {
    scan_lanes below[MOST_ABREAST], sums[MOST_ABREAST];
    clamps own[MOST_ABREAST], combined[MOST_ABREAST];
} prepared;

DG_INLINE void prepare(scanner *s, prepared *p, scan_lanes cells[], int count, dg_limits limits) {
    scan_lanes is_wall[MOST_ABREAST], from_below[MOST_ABREAST];
    EACH_VECTOR {
        is_wall[k] = (cells[k] == s->wall) & s->has_wall;
        p->sums[k] = limits == DG_PLAIN ? cells[k] : cells[k] & ~is_wall[k];
        p->below[k] = limits == DG_PLAIN ? p->below[k] : or_dead(p->below[k], p->below[k]);
        from_below[k] = wrapping_add(p->below[k], p->sums[k]);
        s->cell_bits |= wrapping_add(p->sums[k], (scan_lanes){0} + SCAN_CELL);
    }
    make_running_sums(p->sums, count);
    EACH_VECTOR {
        const scan_lanes high = wrapping_subtract(s->full, p->sums[k]);
        p->combined[k] = p->own[k] =
            (clamps){.low = wrapping_subtract(from_below[k], p->sums[k]),
                     .high = limits == DG_PLAIN ? high : or_dead(high, is_wall[k])};
    }
    combine_clamps(p->combined, count);
}

DG_INLINE scan_lanes apply_clamps(clamps c, scan_lanes beside, scan_lanes sums) {
    return wrapping_add(SCAN_MIN(c.high, SCAN_MAX(c.low, beside)), sums);
}

DG_INLINE scan_lanes has_just_died(scan_lanes slack) {
    return slack & (slack > SCAN_DEAD / 2);
}

/* A slack that has only just passed below 0 is a death under a narrow cap. It then becomes a wall,
 * and the vector is solved again, as the cells after it have counted on it. Otherwise it is an
 * overflow. */
DG_INLINE scan_lanes finish_vector(scanner *s, const prepared *p, int k, dg_limits limits) {
    scan_lanes slack = apply_clamps(p->combined[k], s->beside, p->sums[k]);
    clamps own = p->own[k];
    for (int round = 0; limits == DG_CAPPED && round < SCAN_LANES &&
                        DG_UNLIKELY(ANY_NEGATIVE(has_just_died(slack)));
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
        s->highest = SCAN_MAX(s->highest, SCAN_MAX(p->below[k], slack));
    s->beside = last_in_every_lane(slack);
    return slack;
}

DG_INLINE scan_lanes load_cells(const int32_t *row, size_t col, bool down) {
    scan_lanes cells;
    memcpy(&cells, down ? row - col - (SCAN_LANES - 1) : row + col, sizeof cells);
    return down ? REVERSED(cells) : cells;
}

typedef struct scan_form {
    dg_limits limits;
    dg_keeping keeping;
    bool down; /* through memory */
} scan_form;

typedef struct scan_row {
    const int32_t *cells, *below;
    dg_cell_record record;
} scan_row;

DG_INLINE void keep_turns(const scanner *s, uint8_t *turns, size_t col, scan_lanes beside,
                          scan_lanes below) {
    const unsigned bits = SIGNS(beside > wrapping_subtract(below, s->lead));
    turns[col / 8] = (uint8_t)(SCAN_LANES < 8 && col % 8 ? turns[col / 8] | bits << col % 8 : bits);
}

/* Solves so many vectors from a column on. Unless `is_inside` is NULL, that is the row's last, and
 * the lanes past its end get a harmless cell, and nothing below. */
DG_INLINE void scan_at(scanner *s, const dg_scan *scan, const scan_row *row, size_t first,
                       int count, const scan_lanes *is_inside, scan_form f) {
    scan_lanes cells[MOST_ABREAST];
    prepared p;
    EACH_VECTOR {
        const size_t col = first + (size_t)k * SCAN_LANES;
        cells[k] = load_cells(row->cells, col, f.down);
        memcpy(&p.below[k], row->below + col, sizeof p.below[k]);
        if (is_inside) {
            cells[k] = (cells[k] & *is_inside) | (~*is_inside & (scan->wall ? 0 : 1));
            p.below[k] |= ~*is_inside;
        }
    }
    prepare(s, &p, cells, count, f.limits);
    EACH_VECTOR {
        const size_t col = first + (size_t)k * SCAN_LANES;
        const scan_lanes beside = s->beside, slack = finish_vector(s, &p, k, f.limits);
        const dg_needs needs = row->record.needs;
        memcpy(scan->top + col, &slack, sizeof slack);
        if (f.keeping == DG_KEEPS_TURNS)
            keep_turns(s, row->record.turns, col, AFTER_ONE(beside, slack), p.below[k]);
        if (f.keeping == DG_KEEPS_NEEDS && !is_inside && needs.col_step == -1)
            write_need_vector(slack, needs.at - col, true, scan->need_at_zero,
                              f.limits != DG_PLAIN);
        else if (f.keeping == DG_KEEPS_NEEDS && !is_inside && needs.col_step == 1)
            write_need_vector(slack, needs.at + col, false, scan->need_at_zero,
                              f.limits != DG_PLAIN);
    }
}

DG_INLINE bool scan_with(const dg_scan *given, scan_form f) {
    static const int32_t counting[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const dg_scan scan = *given; /* which no store can alias */
    const size_t whole = scan.cols / SCAN_LANES * SCAN_LANES;
    const scan_lanes zero = {0};
    scanner s = {.full = zero + DG_MIN(scan.full, (int32_t)SCAN_HIGHEST),
                 .wall = zero + (int32_t)DG_MAX(scan.wall, INT32_MIN),
                 .has_wall = zero - (scan.wall != DUNGEON_WALL),
                 .lead = zero + scan.lead};
    scan_lanes is_inside;
    memcpy(&is_inside, counting, sizeof is_inside);
    is_inside = is_inside < (int32_t)(scan.cols - whole);
    for (size_t q = 0; q < scan.rows; q++) {
        const scan_row row = {.cells = scan.cells + (ptrdiff_t)q * scan.pitch,
                              .below = q ? scan.top : scan.below,
                              .record =
                                  f.keeping ? dg_cell_record_from(scan.record, q, 0) : scan.record};
        s.beside = zero + scan.beside[q];
        s.beside = f.limits == DG_PLAIN ? s.beside : or_dead(s.beside, s.beside);
        s.highest = SCAN_MAX(s.highest, s.beside);
        size_t c = 0;
        for (; c + MOST_ABREAST * SCAN_LANES <= whole; c += MOST_ABREAST * SCAN_LANES)
            scan_at(&s, &scan, &row, c, MOST_ABREAST, NULL, f);
        for (; c < whole; c += SCAN_LANES)
            scan_at(&s, &scan, &row, c, 1, NULL, f);
        if (whole < scan.cols)
            scan_at(&s, &scan, &row, whole, 1, &is_inside, f);
        scan.beside[q] = scan.top[scan.cols - 1];
        const dg_needs needs = row.record.needs;
        const size_t written = needs.col_step == 1 || needs.col_step == -1 ? whole : 0;
        if (f.keeping == DG_KEEPS_NEEDS && written < scan.cols)
            write_row_of_needs(scan.top + written, dg_need_at(needs, 0, written),
                               scan.cols - written, needs.col_step, scan.need_at_zero,
                               f.limits != DG_PLAIN);
    }
    return !ANY_NEGATIVE(s.signs | (s.highest >= SCAN_HIGHEST) |
                         ((s.cell_bits & -2 * SCAN_CELL) != 0));
}

/* One scanner for each form, so that none is a run-time test. */
#define SCANNER(name, rules, kept, is_down)                                                     \
    static bool name(const dg_scan *scan) {                                                     \
        return scan_with(scan,                                                                  \
                         (scan_form){.limits = (rules), .keeping = (kept), .down = (is_down)}); \
    }
#define SCANNERS_BY_WAY(name, rules, kept) \
    SCANNER(name##_up, rules, kept, false) \
    SCANNER(name##_down, rules, kept, true)
#define SCANNERS(name, rules)                               \
    SCANNERS_BY_WAY(name##_health, rules, DG_KEEPS_NOTHING) \
    SCANNERS_BY_WAY(name##_needs, rules, DG_KEEPS_NEEDS)    \
    SCANNERS_BY_WAY(name##_turns, rules, DG_KEEPS_TURNS)
#define ALL_SCANNERS(name)                                                              \
    {                                                                                   \
        {name##_health_up, name##_health_down}, {name##_needs_up, name##_needs_down}, { \
            name##_turns_up, name##_turns_down                                          \
        }                                                                               \
    }

SCANNERS(scan_plain, DG_PLAIN)
SCANNERS(scan_walled, DG_WALLED)
SCANNERS(scan_capped, DG_CAPPED)

static bool scan_rows(const dg_scan *scan) {
    static bool (*const scanners[DG_LIMITS_COUNT][3][2])(const dg_scan *) = {
        ALL_SCANNERS(scan_plain), ALL_SCANNERS(scan_walled), ALL_SCANNERS(scan_capped)};
    return scanners[scan->limits][dg_keeping_of(&scan->record)][scan->direction < 0](scan);
}
