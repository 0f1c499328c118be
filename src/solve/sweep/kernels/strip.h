/* The strip kernel. Include it once per layout, after defining:
 *
 *     LAYOUT      the name of the dg_lane_layout to define
 *     VECTOR      a type of int32 lanes, with VECTOR_min, _max, _signs, _shift and _load_columns
 *     VECTORS     how many vectors are stacked in a strip
 *     LONG_CELLS  if load_narrowed can read int64 and floats in place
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
#define OP(name) JOIN(VECTOR, name)
#define WIDTH ((int)(sizeof(VECTOR) / sizeof(int32_t)))
#define ROWS (WIDTH * VECTORS)
#define WORDS (WIDTH == 16 ? 8 : 4) /* how many VECTOR_load_columns takes from each row */
#define ROW_IN(k, j) (ROWS - 1 - VECTORS * (j) - (k)) /* lane j of vector k */
#define SPLAT(value) ((VECTOR){0} + (int32_t)(value))

typedef uint32_t OWN(bits) __attribute__((vector_size(sizeof(VECTOR))));

typedef struct OWN(lanes) {
    VECTOR slack[VECTORS];
    VECTOR col[VECTORS]; /* where each row is; kept up only by ragged steps */
    VECTOR full, wall, has_wall, cols, lead;
    VECTOR overflow; /* in the sign bits */
} OWN(lanes);

/* The recurrence for one vector. A sign bit that comes from a live lane is an overflow, except
 * under a narrow cap, where it is the cap at work. */
DG_INLINE VECTOR OWN(advance)(const OWN(lanes) * s, VECTOR best, VECTOR cell, VECTOR *overflow,
                              dg_limits limits, int size) {
    VECTOR limit = s->full;
    if (limits != DG_PLAIN) {
        VECTOR is_wall = cell == s->wall;
        if (limits == DG_WALLED && size >= 4) /* any int32 may be a real cell */
            is_wall &= s->has_wall;
        limit |= is_wall;
        limit |= best & INT32_MIN;
    }
    if (limits == DG_CAPPED && size >= 4)
        cell = OP(min)(cell, s->full);
    const VECTOR sum = (VECTOR)((OWN(bits))best + (OWN(bits))cell);
    *overflow = limits == DG_CAPPED ? SPLAT(0) : limits == DG_PLAIN ? sum : sum & ~limit;
    return OP(min)(sum, limit);
}

/* Cell `index` of the block, out of vectors that each hold 32 bits of every row. */
DG_INLINE VECTOR OWN(pick)(const VECTOR words[WORDS], int index, int size) {
    const int bits = 8 * DG_MIN(size, 4), per_word = 32 / bits;
    const int above = 32 - bits * (index % per_word + 1);
    return (VECTOR)((OWN(bits))words[index / per_word] << above) >> (32 - bits);
}

/* Which of the next step's cells have more slack beside them than under them, a bit for each. Dead
 * slack may be the least number that a lane holds, from which the lead cannot be taken. */
DG_INLINE uint8_t OWN(turns)(VECTOR beside, VECTOR under, VECTOR lead, dg_limits limits) {
    if (limits != DG_PLAIN)
        under = OP(max)(under, SPLAT(DG_DEAD));
    return (uint8_t)OP(signs)(beside > (VECTOR)((OWN(bits))under - (OWN(bits))lead));
}

DG_INLINE void OWN(step)(OWN(lanes) * s, VECTOR words[VECTORS][WORDS], int index,
                         const int32_t *below, uint8_t *turns, dg_strip_form f) {
    const int size = (int)dungeon_type_size(f.type);
    const VECTOR shifted = OP(shift)(s->slack[0], below);
#pragma GCC unroll 4
    for (ptrdiff_t k = 0; k < VECTORS; k++) {
        const VECTOR under = k + 1 < VECTORS ? s->slack[(k + 1) % VECTORS] : shifted;
        if (f.keeping == DG_KEEPS_TURNS)
            turns[k * DG_TURNS_PITCH] = OWN(turns)(s->slack[k], under, s->lead, f.limits);
        VECTOR overflow;
        VECTOR slack = OWN(advance)(s, OP(max)(s->slack[k], under),
                                    OWN(pick)(words[k], index, size), &overflow, f.limits, size);
        if (f.is_ragged) {
            const VECTOR inside = (VECTOR)((OWN(bits))s->col[k] < (OWN(bits))s->cols);
            slack = (slack & inside) | (s->slack[k] & ~inside);
            overflow &= inside;
            s->col[k] += 1;
        }
        s->slack[k] = slack;
        s->overflow |= overflow;
    }
    /* Left free, the compiler regroups a block's flags into a tree, which spills them all. */
    PIN_VECTOR(s->overflow);
}

/* From a vector per step to a run of steps per row. */
DG_INLINE void OWN(transpose_trace)(const VECTOR *steps, size_t count, int32_t *trace) {
    for (size_t t = 0; t < count; t += WIDTH) {
#pragma GCC unroll 4
        for (ptrdiff_t lane = 0; lane < ROWS; lane += WORDS) {
            VECTOR words[WORDS];
            OP(load_columns)((const char *)(steps + t * VECTORS) + 4 * lane, 4 * ROWS, words);
#pragma GCC unroll 8
            for (ptrdiff_t i = 0; i < WORDS; i++) {
                const ptrdiff_t row = ROW_IN((lane + i) / WIDTH, (lane + i) % WIDTH);
                memcpy(trace + row * DG_TRACE_PITCH + t, &words[i], sizeof words[i]);
            }
        }
    }
}

DG_INLINE void OWN(run)(OWN(lanes) * s, const dg_strip_part *part, dg_strip_form f) {
    const bool fetches = !f.is_ragged || f.keeping, traces = f.keeping == DG_KEEPS_NEEDS;
    const int size = (int)dungeon_type_size(f.type);
    const int bytes = WORDS * DG_MAX(size, 4), block = bytes / size, lines = ROWS * bytes / 64;
    const ptrdiff_t skew = part->skew;
    const char *cells = part->cells + (ROWS - 1) * skew - (f.runs_up ? 0 : bytes - size);
    const int32_t *below = part->strip->below + part->first, *const last = below + part->count;
    int32_t *top = part->strip->top + part->first - (ROWS - 1);
    uint8_t *turns = part->record;
    VECTOR steps[DG_TRACE_PITCH * VECTORS], *step = steps;
    dg_prefetcher ahead = dg_prefetcher_or_idle(part->ahead, below);
    for (; below < last; below += block, top += block, cells += f.runs_up ? bytes : -bytes) {
        VECTOR words[VECTORS][WORDS];
#pragma GCC unroll 4
        for (int k = 0; k < VECTORS; k++) {
            if (f.type <= DUNGEON_INT32)
                OP(load_columns)(cells - k * skew, -VECTORS * skew, words[k]);
#ifdef LONG_CELLS
            else
                s->overflow |= load_narrowed(cells - k * skew, -VECTORS * skew, words[k], f.type);
#endif
        }
#pragma GCC unroll 32
        for (int i = 0; i < block; i++) {
            OWN(step)(s, words, f.runs_up ? i : block - 1 - i, below + i, turns, f);
            top[i] = s->slack[0][0];
            if (f.keeping == DG_KEEPS_TURNS)
                turns++;
            for (int k = 0; traces && k < VECTORS; k++)
                *step++ = s->slack[k];
            for (int line = lines * i / block; fetches && line < lines * (i + 1) / block; line++)
                dg_prefetch(&ahead, line);
        }
        if (fetches)
            dg_advance_prefetch(&ahead, 64 * lines);
    }
    if (traces)
        OWN(transpose_trace)(steps, part->count, part->record);
}

DG_INLINE void OWN(run_with)(OWN(lanes) * s, const dg_strip_part *part, dg_strip_form f,
                             dg_limits limits) {
    f.limits = limits;
    if (!f.is_ragged && part->runs_up) {
        f.runs_up = true;
        OWN(run)(s, part, f);
    } else {
        OWN(run)(s, part, f);
    }
}

/* It chooses a loop in which neither the limits nor the direction is a run-time test. */
DG_INLINE bool OWN(solve)(const dg_strip_part *part, dg_strip_form f) {
    const dg_strip *strip = part->strip;
    int32_t *const beside = strip->beside;
    OWN(lanes)
    s = {.full = SPLAT(strip->full),
         .wall = SPLAT(DG_MAX(strip->view->wall, INT32_MIN)),
         .has_wall = SPLAT(-(strip->view->wall != DUNGEON_WALL)),
         .cols = SPLAT(strip->rect.cols),
         .lead = SPLAT(dg_lead_of_beside(strip->view))};
    for (int k = 0; k < VECTORS; k++) {
        for (int j = 0; j < WIDTH; j++) {
            s.slack[k][j] = beside[ROW_IN(k, j)];
            s.col[k][j] = -ROW_IN(k, j);
        }
        s.col[k] += (int32_t)part->first;
    }
    if (strip->limits == DG_PLAIN)
        OWN(run_with)(&s, part, f, DG_PLAIN);
    else if (strip->limits == DG_WALLED)
        OWN(run_with)(&s, part, f, DG_WALLED);
    else
        OWN(run_with)(&s, part, f, DG_CAPPED);
    for (int k = 0; k < VECTORS; k++)
        for (int j = 0; j < WIDTH; j++)
            beside[ROW_IN(k, j)] = s.slack[k][j];
    return !OP(signs)(s.overflow);
}

#define SOLVER(name, ...)                                      \
    static bool OWN(name)(const dg_strip_part *part) {         \
        return OWN(solve)(part, (dg_strip_form){__VA_ARGS__}); \
    }

SOLVER(ragged, .type = DUNGEON_INT32, .is_ragged = true)
SOLVER(with_needs, .type = DUNGEON_INT32, .is_ragged = true, .keeping = DG_KEEPS_NEEDS)
SOLVER(with_turns, .type = DUNGEON_INT32, .is_ragged = true, .keeping = DG_KEEPS_TURNS)
SOLVER(int8, .type = DUNGEON_INT8)
SOLVER(int16, .type = DUNGEON_INT16)
SOLVER(int32, .type = DUNGEON_INT32)
#ifdef LONG_CELLS
SOLVER(int64, .type = DUNGEON_INT64)
SOLVER(float32, .type = DUNGEON_FLOAT32)
SOLVER(float64, .type = DUNGEON_FLOAT64)
#endif

/* A short strip is rarely much of the work, so it leaves cells of other types to staging. */
static const dg_lane_layout LAYOUT = {
    .rows = ROWS,
    .vectors = VECTORS,
    .block = 4 * WORDS,
    .ragged = {[DG_KEEPS_NOTHING] = OWN(ragged),
               [DG_KEEPS_NEEDS] = ROWS <= DG_MAX_RECORDING_STRIP ? OWN(with_needs) : NULL,
               [DG_KEEPS_TURNS] = ROWS <= DG_MAX_RECORDING_STRIP ? OWN(with_turns) : NULL},
    .middle = {[DUNGEON_INT8] = ROWS >= 16 ? OWN(int8) : NULL,
               [DUNGEON_INT16] = ROWS >= 16 ? OWN(int16) : NULL,
#ifdef LONG_CELLS
               [DUNGEON_INT64] = OWN(int64),
               [DUNGEON_FLOAT32] = OWN(float32),
               [DUNGEON_FLOAT64] = OWN(float64),
#endif
               [DUNGEON_INT32] = OWN(int32)}};

#undef LAYOUT
#undef VECTOR
#undef VECTORS
#undef LONG_CELLS
