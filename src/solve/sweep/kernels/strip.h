/* The strip kernel. Include it once per layout, after defining:
 *
 *     LAYOUT    the name of the dg_lane_layout to define
 *     VECTOR   a vector type of signed lanes, with VECTOR_min, VECTOR_max and VECTOR_shift
 *     CELLS    a vector type of as many int32 lanes, with CELLS_load
 *     WORDS    how many 32-bit words CELLS_load takes from each row
 *     VECTORS  how many vectors are stacked in a strip
 *     SMALL_CELLS  1 to read int8 and int16 cells in place
 *     LONG_CELLS   if it is defined, CELLS_load_long and CELLS_from_singles read int64 and
 *                  floats in place
 *     RECORDS      if it is defined, the layout can keep needs and turns; that takes VECTOR_signs
 *
 * Cells on an anti-diagonal do not depend on each other. So each row of the strip gets a lane, and
 * runs one column behind the row below it. Here is the step at which each cell is solved:
 *
 *     row 3    . . 9 8 7 6 5 4 3         A step reads its own lane, for the cell beside,
 *     row 2    . 9 8 7 6 5 4 3 2         and the lane of the row below, both as the step
 *     row 1    9 8 7 6 5 4 3 2 1         before left them.
 *     row 0    8 7 6 5 4 3 2 1 0  goal
 *
 * Neighbouring rows sit in the same lane of neighbouring vectors, so only the last vector needs
 * its lanes shifted. The steps at either end, where some rows are outside the strip, are ragged. */
#include "solve/sweep/kernels/kernel.h"

#define JOIN_(a, b) a##_##b
#define JOIN(a, b) JOIN_(a, b)
#define OWN(name) JOIN(LAYOUT, name)
#define LANE OWN(lane)
#define LANES ((int)(sizeof(CELLS) / sizeof(int32_t)))
#define ROWS (LANES * VECTORS)
#define WIDE (sizeof(LANE) == 8)
#define SPLAT(value) ((VECTOR){0} + (LANE)(value))
#ifdef RECORDS
#define SIGNS_OF JOIN(VECTOR, signs)
#else
#define SIGNS_OF(v) (v)[0] /* for no solver */
#endif

typedef __typeof__(((VECTOR){0})[0]) LANE;
typedef uint32_t OWN(cell_bits) __attribute__((vector_size(sizeof(CELLS))));
typedef __typeof__(_Generic((LANE)0, int32_t
                            : (uint32_t)0, default
                            : (uint64_t)0)) OWN(bits) __attribute__((vector_size(sizeof(VECTOR))));

typedef struct OWN(strip) {
    VECTOR slack[VECTORS];
    VECTOR col[VECTORS]; /* where each row is; kept up only by ragged steps */
    VECTOR full, wall, has_wall, cols, lead;
    VECTOR overflow; /* in the sign bits */
} OWN(strip);

/* The recurrence for one vector. A sign bit that comes from a live lane is an overflow, except
 * under a narrow cap, where it is the cap at work. */
DG_INLINE VECTOR OWN(advance)(const OWN(strip) * strip, VECTOR best, VECTOR cell, VECTOR *overflow,
                              dg_limits limits, int size) {
    VECTOR limit = strip->full;
    if (limits != DG_PLAIN) {
        VECTOR is_wall = cell == strip->wall;
        if (limits == DG_WALLED && size == 4 && !WIDE) /* any int32 may be a real cell */
            is_wall &= strip->has_wall;
        limit |= is_wall;
        limit |= best & SPLAT(WIDE ? INT64_MIN : INT32_MIN);
    }
    if (limits == DG_CAPPED && size == 4 && !WIDE)
        cell = JOIN(VECTOR, min)(cell, strip->full);
    VECTOR sum = (VECTOR)((OWN(bits))best + (OWN(bits))cell);
    *overflow = WIDE || limits == DG_CAPPED ? SPLAT(0) : limits == DG_PLAIN ? sum : sum & ~limit;
    return JOIN(VECTOR, min)(sum, limit);
}

/* Cell `index` of the block, out of vectors that each hold 32 bits of every row. */
DG_INLINE VECTOR OWN(pick)(const CELLS words[WORDS], int index, int size) {
    const int per_word = 4 / size, bits = 8 * size;
    OWN(cell_bits)
    raised = (OWN(cell_bits))words[index / per_word] << (32 - bits * (index % per_word + 1));
    return __builtin_convertvector((CELLS)raised >> (32 - bits), VECTOR);
}

DG_INLINE void OWN(step)(OWN(strip) * strip, CELLS words[VECTORS][WORDS], int index,
                         const LANE *below, dg_limits limits, int size, bool ragged) {
    const VECTOR shifted = JOIN(VECTOR, shift)(strip->slack[0], below);
#pragma GCC unroll 4
    for (int k = 0; k < VECTORS; k++) {
        VECTOR overflow;
        VECTOR under = k + 1 < VECTORS ? strip->slack[(k + 1) % VECTORS] : shifted;
        VECTOR slack = OWN(advance)(strip, JOIN(VECTOR, max)(strip->slack[k], under),
                                    OWN(pick)(words[k], index, size), &overflow, limits, size);
        if (ragged) {
            VECTOR inside = (VECTOR)((OWN(bits))strip->col[k] < (OWN(bits))strip->cols);
            slack = (slack & inside) | (strip->slack[k] & ~inside);
            overflow &= inside;
            strip->col[k] += 1;
        }
        strip->slack[k] = slack;
        strip->overflow |= overflow;
    }
    /* Left free, the compiler regroups a block's flags into a tree, which spills them all. */
    DG_PIN_VECTOR(strip->overflow);
}

/* Of the cells that the next step solves. Dead slack may be the least number that a lane holds,
 * from which the lead cannot be taken. */
DG_INLINE void OWN(keep_turns)(const OWN(strip) * strip, const LANE *below, uint8_t *turns,
                               dg_limits limits) {
#pragma GCC unroll 4
    for (size_t k = 0; k < VECTORS; k++) {
        VECTOR under = k + 1 < VECTORS ? strip->slack[(k + 1) % VECTORS]
                                       : JOIN(VECTOR, shift)(strip->slack[0], below);
        if (limits != DG_PLAIN)
            under = JOIN(VECTOR, max)(under, SPLAT(DG_DEAD));
        turns[k * DG_TURNS_PITCH] = (uint8_t)SIGNS_OF(
            strip->slack[k] > (VECTOR)((OWN(bits))under - (OWN(bits))strip->lead));
    }
}

DG_INLINE void OWN(begin)(OWN(strip) * strip, const dg_strip_part *part) {
    strip->full = SPLAT(part->full);
    strip->wall = SPLAT(WIDE ? part->wall : DG_MAX(part->wall, INT32_MIN));
    strip->has_wall = SPLAT(part->wall == DUNGEON_WALL ? 0 : -1);
    strip->cols = SPLAT(part->cols);
    strip->lead = SPLAT(part->lead);
    strip->overflow = SPLAT(0);
    static const LANE counting[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    VECTOR lane;
    memcpy(&lane, counting, sizeof lane);
#pragma GCC unroll 4
    for (int k = 0; k < VECTORS; k++) {
        strip->slack[k] = ((const VECTOR *)part->slack)[k];
        strip->col[k] = lane * VECTORS + SPLAT((int)part->first - (ROWS - 1) + k);
    }
}

DG_INLINE bool OWN(end)(const OWN(strip) * strip, const dg_strip_part *part) {
#pragma GCC unroll 4
    for (int k = 0; k < VECTORS; k++)
        ((VECTOR *)part->slack)[k] = strip->slack[k];
    LANE overflow = 0;
    for (int j = 0; j < LANES; j++)
        overflow |= strip->overflow[j];
    return overflow >= 0;
}

/* From a vector per step to a run of steps per row. */
DG_INLINE void OWN(turn_trace)(const VECTOR *steps, size_t count, int32_t *trace) {
    for (size_t t = 0; t < count; t += LANES) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < ROWS; lane += WORDS) {
            CELLS words[WORDS];
            JOIN(CELLS, load)
            ((const char *)(steps + t * VECTORS) + 4 * lane, (ptrdiff_t)4 * ROWS, words);
#pragma GCC unroll 8
            for (size_t i = 0; i < WORDS; i++) {
                const size_t row = ROWS - 1 - (lane + i) / LANES - (lane + i) % LANES * VECTORS;
                memcpy(trace + row * DG_TRACE_PITCH + t, &words[i], sizeof words[i]);
            }
        }
    }
}

DG_INLINE bool OWN(run)(const dg_strip_part *part, dg_limits limits, int size, dg_reading reading,
                        bool down) {
    const bool ragged = reading >= DG_READ_RAGGED, traced = reading == DG_READ_TRACED;
    uint8_t *const turns = part->turns;
    size_t done = 0; /* steps */
    const bool fetches = reading != DG_READ_RAGGED;
    VECTOR steps[DG_TRACE_PITCH * VECTORS], *step = steps;
    const int bytes = WORDS * DG_MAX(size, 4), block = bytes / size, lines = ROWS * bytes / 64;
    const ptrdiff_t skew = part->skew;
    const char *cells = part->cells + (ROWS - 1) * skew - (down ? bytes - size : 0);
    const LANE *below = part->below, *const last = below + part->count;
    LANE *top = part->top;
    dg_prefetcher ahead = dg_prefetcher_or_idle(part->ahead, below);
    OWN(strip) strip;
    OWN(begin)(&strip, part);
    for (; below < last; below += block, top += block, cells += down ? -bytes : bytes) {
        CELLS words[VECTORS][WORDS];
#pragma GCC unroll 4
        for (int k = 0; k < VECTORS; k++) {
#ifdef LONG_CELLS
            if (size == 8) {
                strip.overflow |= JOIN(CELLS, load_long)(cells - k * skew, -VECTORS * skew,
                                                         words[k], reading == DG_READ_DOUBLE);
                continue;
            }
#endif
            JOIN(CELLS, load)(cells - k * skew, -VECTORS * skew, words[k]);
#ifdef LONG_CELLS
            if (reading == DG_READ_SINGLE)
                strip.overflow |= JOIN(CELLS, from_singles)(words[k]);
#endif
        }
#pragma GCC unroll 32
        for (int i = 0; i < block; i++) {
            if (reading == DG_READ_TURNS)
                OWN(keep_turns)(&strip, below + i, turns + done++, limits);
            OWN(step)
            (&strip, words, down ? block - 1 - i : i, below + i, limits, DG_MIN(size, 4), ragged);
            top[i] = strip.slack[0][0];
            for (int k = 0; traced && k < VECTORS; k++)
                *step++ = strip.slack[k];
            for (int line = lines * i / block; fetches && line < lines * (i + 1) / block; line++)
                dg_prefetch(&ahead, line);
        }
        if (fetches)
            dg_advance_prefetch(&ahead, 64 * lines);
    }
    if (traced)
        OWN(turn_trace)(steps, part->count, part->trace);
    return OWN(end)(&strip, part);
}

/* One solver for each reading, set of limits and direction, so that none is a run-time test. */
#define SOLVER(name, limits, size, reading, down)           \
    static bool OWN(name)(const dg_strip_part *part) {      \
        return OWN(run)(part, limits, size, reading, down); \
    }
#define SOLVERS(name, size, reading)                           \
    SOLVER(name##_plain_up, DG_PLAIN, size, reading, false)    \
    SOLVER(name##_plain_down, DG_PLAIN, size, reading, true)   \
    SOLVER(name##_walled_up, DG_WALLED, size, reading, false)  \
    SOLVER(name##_walled_down, DG_WALLED, size, reading, true) \
    SOLVER(name##_capped_up, DG_CAPPED, size, reading, false)  \
    SOLVER(name##_capped_down, DG_CAPPED, size, reading, true)
#define BOTH_WAYS(name) \
    { OWN(name##_up), OWN(name##_down) }
#define ALL_RULES(name) \
    { BOTH_WAYS(name##_plain), BOTH_WAYS(name##_walled), BOTH_WAYS(name##_capped) }

#ifdef LONG_CELLS
SOLVERS(int64, 8, DG_READ_64)
SOLVERS(float32, 4, DG_READ_SINGLE)
SOLVERS(float64, 8, DG_READ_DOUBLE)
#endif
SOLVERS(int32, 4, DG_READ_32)
SOLVERS(ragged, 4, DG_READ_RAGGED)
#ifdef RECORDS
SOLVERS(traced, 4, DG_READ_TRACED)
SOLVERS(turns, 4, DG_READ_TURNS)
#endif
#if SMALL_CELLS
SOLVERS(int8, 1, DG_READ_8)
SOLVERS(int16, 2, DG_READ_16)
#endif

const dg_lane_layout LAYOUT = {.lanes = LANES,
                               .vectors = VECTORS,
                               .block = 4 * WORDS,
                               .wide = WIDE,
                               .solvers = {
#if SMALL_CELLS
                                   [DG_READ_8] = ALL_RULES(int8),
                                   [DG_READ_16] = ALL_RULES(int16),
#endif

#ifdef LONG_CELLS
                                   [DG_READ_64] = ALL_RULES(int64),
                                   [DG_READ_SINGLE] = ALL_RULES(float32),
                                   [DG_READ_DOUBLE] = ALL_RULES(float64),
#endif
                                   [DG_READ_32] = ALL_RULES(int32),
                                   [DG_READ_RAGGED] = ALL_RULES(ragged),
#ifdef RECORDS
                                   [DG_READ_TRACED] = ALL_RULES(traced),
                                   [DG_READ_TURNS] = ALL_RULES(turns),
#endif
                               }};

#undef LAYOUT
#undef VECTOR
#undef CELLS
#undef WORDS
#undef VECTORS
#undef SMALL_CELLS
#undef LONG_CELLS
#undef RECORDS
#undef SIGNS_OF
