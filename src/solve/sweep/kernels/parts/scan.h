/* The scan kernel: a row at a time, a vector of neighbouring cells at once. It needs no skew, so it
 * serves grids and tables that are too thin or small for a strip.
 *
 * Include it after defining SCAN_VECTOR, a type of int32 lanes with min, max and any_negative, and
 * SCAN_LANES, which is 4 or 8.
 *
 * Let S be the running sum of a vector's cells. Then view.h's recurrence for u = slack - S is
 *
 *     u = min(high, max(u of the cell beside, low))    high = full - S, low = below + cell - S
 *
 * Two such clamps in a row are one clamp, so those of a vector are combined in a few steps, as a
 * running sum is. A wall is a clamp whose `high` is far below 0. */
#include "solve/sweep/kernels/parts/lines.h"

#define SCAN_JOIN_(a, b) a##_##b
#define SCAN_JOIN(a, b) SCAN_JOIN_(a, b)
#define SCAN_MIN SCAN_JOIN(SCAN_VECTOR, min)
#define SCAN_MAX SCAN_JOIN(SCAN_VECTOR, max)
#define ANY_NEGATIVE SCAN_JOIN(SCAN_VECTOR, any_negative)

typedef SCAN_VECTOR scan_lanes;
typedef uint32_t scan_bits __attribute__((vector_size(sizeof(scan_lanes))));

/* A sum of a vector's cells cannot carry slack from one of these ranges into another. */
enum { SCAN_CELL = 1 << 24, SCAN_HIGHEST = 3 << 29, SCAN_DEAD = -(1 << 30) };

/* Each lane takes the one that is named for it. Every group of four lanes is shuffled alike, as
 * that is quickest, and then the second takes from the last lane of the first. */
#if SCAN_LANES == 8
#define IN_FOURS(a, b, w, x, y, z) \
    __builtin_shufflevector(a, b, w, x, y, z, (w) + 4, (x) + 4, (y) + 4, (z) + 4)
#define REVERSED(v) __builtin_shufflevector(v, v, 7, 6, 5, 4, 3, 2, 1, 0)
#else
#define IN_FOURS(a, b, w, x, y, z) __builtin_shufflevector(a, b, w, x, y, z)
#define REVERSED(v) __builtin_shufflevector(v, v, 3, 2, 1, 0)
#endif

/* In two shuffles, which the next vector waits for half as long as for one across all lanes. */
DG_INLINE scan_lanes last_in_every_lane(scan_lanes v) {
    v = IN_FOURS(v, v, 3, 3, 3, 3);
#if SCAN_LANES == 8
    DG_PIN_VECTOR(v);
    v = __builtin_shufflevector(v, v, 4, 5, 6, 7, 4, 5, 6, 7);
#endif
    return v;
}

DG_INLINE scan_lanes wrapping_add(scan_lanes a, scan_lanes b) {
    return (scan_lanes)((scan_bits)a + (scan_bits)b);
}

DG_INLINE scan_lanes wrapping_subtract(scan_lanes a, scan_lanes b) {
    return (scan_lanes)((scan_bits)a - (scan_bits)b);
}

DG_INLINE scan_lanes running_sum(scan_lanes v) {
    const scan_lanes zero = {0};
    v = wrapping_add(v, IN_FOURS(zero, v, 3, SCAN_LANES, SCAN_LANES + 1, SCAN_LANES + 2));
    v = wrapping_add(v, IN_FOURS(zero, v, 2, 3, SCAN_LANES, SCAN_LANES + 1));
#if SCAN_LANES == 8
    const scan_lanes ends = IN_FOURS(v, v, 3, 3, 3, 3);
    v = wrapping_add(v, __builtin_shufflevector(zero, ends, 0, 1, 2, 3, 8, 9, 10, 11));
#endif
    return v;
}

typedef struct clamps {
    scan_lanes low, high;
} clamps;

/* Each lane's clamp, after an earlier one. */
DG_INLINE clamps after(clamps c, scan_lanes earlier_low, scan_lanes earlier_high) {
    return (clamps){.low = SCAN_MAX(c.low, earlier_low),
                    .high = SCAN_MIN(c.high, SCAN_MAX(c.low, earlier_high))};
}

/* A clamp after itself is that clamp, so a lane with no earlier one takes its own. */
DG_INLINE scan_lanes apply_clamps(clamps c, scan_lanes beside) {
    c = after(c, IN_FOURS(c.low, c.low, 0, 0, 1, 2), IN_FOURS(c.high, c.high, 0, 0, 1, 2));
    c = after(c, IN_FOURS(c.low, c.low, 0, 1, 0, 1), IN_FOURS(c.high, c.high, 0, 1, 0, 1));
#if SCAN_LANES == 8
    const scan_lanes first = SCAN_MIN(c.high, SCAN_MAX(c.low, beside)),
                     ends = IN_FOURS(first, first, 3, 3, 3, 3);
    beside = __builtin_shufflevector(beside, ends, 0, 1, 2, 3, 8, 9, 10, 11);
#endif
    return SCAN_MIN(c.high, SCAN_MAX(c.low, beside));
}

typedef struct scanner {
    scan_lanes beside; /* in every lane */
    scan_lanes full, wall, has_wall;
    /* What shows an overflow afterwards. */
    scan_lanes highest, cell_bits, signs;
} scanner;

DG_INLINE scan_lanes or_dead(scan_lanes v, scan_lanes is_dead) {
    return (v & ~is_dead) | (SCAN_DEAD & is_dead);
}

/* A slack that has only just passed below 0 is a death under a narrow cap. It then becomes a wall,
 * and the vector is solved again, as the cells after it have counted on it. Otherwise it is an
 * overflow. */
DG_INLINE scan_lanes scan_vector(scanner *s, scan_lanes cells, scan_lanes below, dg_limits limits) {
    const scan_lanes is_wall = (cells == s->wall) & s->has_wall;
    if (limits != DG_PLAIN) {
        cells &= ~is_wall;
        below = or_dead(below, below < 0);
    }
    const scan_lanes sums = running_sum(cells);
    clamps c = {.low = wrapping_subtract(wrapping_add(below, cells), sums),
                .high = wrapping_subtract(s->full, sums)};
    if (limits != DG_PLAIN)
        c.high = or_dead(c.high, is_wall);
    scan_lanes slack = wrapping_add(apply_clamps(c, s->beside), sums);
    if (limits != DG_PLAIN) {
        scan_lanes has_died = slack & (slack > SCAN_DEAD / 2);
        for (int round = 0; limits == DG_CAPPED && round < SCAN_LANES && ANY_NEGATIVE(has_died);
             round++) {
            c.high = or_dead(c.high, slack < 0);
            slack = wrapping_add(apply_clamps(c, s->beside), sums);
            has_died = slack & (slack > SCAN_DEAD / 2);
        }
        s->signs |= has_died;
        slack = or_dead(slack, slack < 0);
    } else {
        s->signs |= slack;
    }
    s->cell_bits |= wrapping_add(cells, (scan_lanes){0} + SCAN_CELL);
    if (limits != DG_CAPPED)
        s->highest = SCAN_MAX(s->highest, SCAN_MAX(below, slack));
    s->beside = last_in_every_lane(slack);
    return slack;
}

DG_INLINE scan_lanes load_cells(const int32_t *row, size_t col, bool down) {
    scan_lanes cells;
    memcpy(&cells, down ? row - col - (SCAN_LANES - 1) : row + col, sizeof cells);
    return down ? REVERSED(cells) : cells;
}

/* Lanes past the end of a row get a harmless cell, and nothing below. */
DG_INLINE bool scan_with(const dg_scan *given, dg_limits limits, bool down) {
    static const int32_t counting[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const dg_scan scan = *given; /* which no store can alias */
    const size_t whole = (scan.cols - 1) / SCAN_LANES * SCAN_LANES;
    const scan_lanes zero = {0};
    scanner s = {.full = zero + DG_MIN(scan.full, (int32_t)SCAN_HIGHEST),
                 .wall = zero + (int32_t)DG_MAX(scan.wall, INT32_MIN),
                 .has_wall = zero - (scan.wall != DUNGEON_WALL)};
    scan_lanes is_inside, below, slack;
    memcpy(&is_inside, counting, sizeof is_inside);
    is_inside = is_inside < (int32_t)(scan.cols - whole);
    const scan_lanes past_the_end = ~is_inside & (scan.wall ? 0 : 1); /* anything but a wall */
    for (size_t q = 0; q < scan.rows; q++) {
        const int32_t *row = scan.cells + (ptrdiff_t)q * scan.pitch,
                      *line = q ? scan.top : scan.below;
        s.beside = zero + (scan.beside[q] < 0 && limits != DG_PLAIN ? SCAN_DEAD : scan.beside[q]);
        s.highest = SCAN_MAX(s.highest, s.beside);
        for (size_t c = 0; c < whole; c += SCAN_LANES) {
            memcpy(&below, line + c, sizeof below);
            slack = scan_vector(&s, load_cells(row, c, down), below, limits);
            memcpy(scan.top + c, &slack, sizeof slack);
        }
        memcpy(&below, line + whole, sizeof below);
        slack = scan_vector(&s, (load_cells(row, whole, down) & is_inside) | past_the_end,
                            below | ~is_inside, limits);
        memcpy(scan.top + whole, &slack, sizeof slack);
        scan.beside[q] = scan.top[scan.cols - 1];
        if (scan.needs.at)
            write_needs(scan.top, dg_need_at(scan.needs, q, 0), scan.cols, scan.needs.col_step,
                        scan.need_at_zero);
    }
    return !ANY_NEGATIVE(s.signs | (s.highest >= SCAN_HIGHEST) |
                         ((s.cell_bits & -2 * SCAN_CELL) != 0));
}

static bool scan_rows(const dg_scan *scan) {
    const bool down = scan->direction < 0;
    if (scan->limits == DG_PLAIN)
        return down ? scan_with(scan, DG_PLAIN, true) : scan_with(scan, DG_PLAIN, false);
    if (scan->limits == DG_WALLED)
        return down ? scan_with(scan, DG_WALLED, true) : scan_with(scan, DG_WALLED, false);
    return down ? scan_with(scan, DG_CAPPED, true) : scan_with(scan, DG_CAPPED, false);
}
