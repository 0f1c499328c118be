/* The loops of staging: one for each way of storing cells, so that none is a run-time test. */
#pragma once

#include "solve/sweep/kernels/kernel.h"
#include "solve/sweep/kernels/staging/convert.h"

/* One of the two loops over a block of vectors, with what each iteration adds to the three
 * pointers. */
typedef struct staging_loop {
    size_t count;
    ptrdiff_t in, mask, out;
} staging_loop;

typedef struct staging {
    const dungeon_grid *grid;
    const char *in, *mask;
    int32_t *out;
    ptrdiff_t stride, mask_stride; /* between the cells of a vector */
    staging_loop outer, inner;
    ptrdiff_t ahead, mask_ahead; /* how far off the cells of a later patch lie */
    dg_prefetcher fetcher;       /* as in dg_patch */
    bool *has_walls;             /* set if there is any, unless the cells are taken as stored */
} staging;

typedef enum storage {
    AS_STORED, /* integers that can be neither bad nor changed */
    INTEGERS,
    REALS
} storage;

typedef struct staging_form {
    size_t size;
    storage storage;
    scaling scaling;
    bool is_adjacent; /* and in the machine's byte order */
    bool has_mask;
} staging_form;

DG_INLINE converted convert_vector(const encoding *e, const char *in, ptrdiff_t stride,
                                   bool is_swapped, staging_form f) {
    if (f.size == 8) {
        long_cells cells = f.is_adjacent
                               ? load_long_adjacent(in)
                               : (long_cells){.a = load_pairs_apart(in, stride),
                                              .b = load_pairs_apart(in + 2 * stride, stride)};
        if (is_swapped) {
            cells.a = (doubles)swap_bytes((ints)cells.a, 8);
            cells.b = (doubles)swap_bytes((ints)cells.b, 8);
        }
        return f.storage == REALS ? convert_doubles(e, cells, f.scaling)
                                  : convert_long_integers(e, cells, f.scaling);
    }
    ints cells = f.is_adjacent ? load_adjacent(in, f.size) : load_apart(in, stride, f.size);
    if (f.storage == AS_STORED)
        return (converted){.value = extend_sign(e, cells, f.size)};
    if (is_swapped)
        cells = swap_bytes(cells, f.size);
    if (f.storage == INTEGERS)
        return convert_integers(e, cells, f.size, f.scaling);
    return convert_singles(e, f.size == 2 ? singles_of_halves(cells) : cells, f.scaling);
}

/* The place may lie outside the grid. */
DG_INLINE void fetch_at(const char *from, ptrdiff_t offset) {
    __builtin_prefetch((const char *)((uintptr_t)from + (uintptr_t)offset), 0, 2);
}

/* Prefetches some cells of the vector that lies s->ahead bytes on, and other lanes at each
 * iteration. That reaches every cache line of an image of up to four channels, by rows or columns.
 */
DG_INLINE void fetch_ahead(const char *in, const staging *s, size_t iteration, staging_form f) {
    const size_t gap = f.is_adjacent ? LANES : DG_MIN(16 / f.size, (size_t)LANES);
    const ptrdiff_t stride = f.is_adjacent ? 0 : s->stride;
    const ptrdiff_t first = s->ahead + (ptrdiff_t)(iteration % gap) * stride;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane += gap)
        fetch_at(in, first + (ptrdiff_t)lane * stride);
}

/* Where size counts for more than speed, as in the page, all forms share one loop. */
#ifdef __OPTIMIZE_SIZE__
#define PER_FORM static __attribute__((noinline))
#else
#define PER_FORM DG_INLINE
#endif

/* False if any cell is in doubt. */
PER_FORM bool stage_in_form(const staging *given, staging_form f) {
    const staging s = *given; /* which no store can alias */
    const encoding e = encoding_of(s.grid, f.size, f.storage == REALS, f.scaling);
    const bool is_swapped = !f.is_adjacent && f.size > 1 && s.grid->flags & DUNGEON_SWAPPED;
    dg_prefetcher fetcher = dg_prefetcher_or_idle(s.fetcher, s.out);
    ints doubts = {0}, walls = {0};
    for (ptrdiff_t i = 0; i < (ptrdiff_t)s.outer.count; i++) {
        for (ptrdiff_t j = 0; j < (ptrdiff_t)s.inner.count; j++) {
            const char *const in = s.in + i * s.outer.in + j * s.inner.in;
            fetch_ahead(in, &s, (size_t)j, f);
            if (f.size == 8 && f.is_adjacent) {
                dg_prefetch(&fetcher, 0);
                dg_advance_prefetch(&fetcher, 4 * LANES);
            }
            converted c = convert_vector(&e, in, s.stride, is_swapped, f);
            if (f.has_mask) {
                const char *const mask = s.mask + i * s.outer.mask + j * s.inner.mask;
                const ptrdiff_t lane = f.is_adjacent ? 0 : j % LANES;
                fetch_at(mask, s.mask_ahead + lane * s.mask_stride);
                c.is_wall |= (s.mask_stride == 1 ? load_adjacent(mask, 1)
                                                 : load_apart(mask, s.mask_stride, 1)) > 0;
            }
            doubts |= c.in_doubt & ~c.is_wall;
            if (f.storage != AS_STORED)
                c.value = if_negative(c.is_wall, in_every_lane(DG_INT32_WALL), c.value);
            walls |= c.is_wall;
            memcpy(s.out + i * s.outer.out + j * s.inner.out, &c.value, sizeof c.value);
        }
    }
    *s.has_walls |= any_set(walls);
    return !any_set(doubts);
}

PER_FORM bool stage_with_any_mask(const staging *s, staging_form f) {
    if (f.storage == AS_STORED || !s->mask)
        return stage_in_form(s, f);
    f.has_mask = true;
    return stage_in_form(s, f);
}

typedef bool stager(const staging *s);

#define STAGER(name, bytes, stored, scaled, adjacent)                             \
    static bool name(const staging *s) {                                          \
        return stage_with_any_mask(s, (staging_form){.size = (bytes),             \
                                                     .storage = (stored),         \
                                                     .scaling = (scaled),         \
                                                     .is_adjacent = (adjacent)}); \
    }
#define STAGERS(name, bytes, stored, scaled)           \
    STAGER(name##_apart, bytes, stored, scaled, false) \
    STAGER(name##_adjacent, bytes, stored, scaled, true)
#define SCALED_STAGERS(name, bytes, stored)               \
    STAGERS(name##_unscaled, bytes, stored, UNSCALED)     \
    STAGERS(name##_multiplied, bytes, stored, MULTIPLIED) \
    STAGERS(name##_divided, bytes, stored, DIVIDED)
#define BOTH_STRIDES(name) \
    { name##_apart, name##_adjacent }
#define ALL_SCALINGS(name) \
    { BOTH_STRIDES(name##_unscaled), BOTH_STRIDES(name##_multiplied), BOTH_STRIDES(name##_divided) }

STAGERS(copy_8, 1, AS_STORED, UNSCALED)
STAGERS(copy_16, 2, AS_STORED, UNSCALED)
STAGERS(copy_32, 4, AS_STORED, UNSCALED)
SCALED_STAGERS(whole_8, 1, INTEGERS)
SCALED_STAGERS(whole_16, 2, INTEGERS)
SCALED_STAGERS(whole_32, 4, INTEGERS)
SCALED_STAGERS(whole_64, 8, INTEGERS)
STAGERS(real_16, 2, REALS, UNSCALED)
SCALED_STAGERS(real_32, 4, REALS)
SCALED_STAGERS(real_64, 8, REALS)

/* NULL if only dg_decode can read the grid. */
static stager *stager_for(const dungeon_grid *grid, ptrdiff_t stride) {
    static stager *const stagers[][4][3][2] = {
        [AS_STORED] = {{BOTH_STRIDES(copy_8)}, {BOTH_STRIDES(copy_16)}, {BOTH_STRIDES(copy_32)}},
        [INTEGERS] = {ALL_SCALINGS(whole_8), ALL_SCALINGS(whole_16), ALL_SCALINGS(whole_32),
                      ALL_SCALINGS(whole_64)},
        [REALS] = {[1] = {BOTH_STRIDES(real_16)}, ALL_SCALINGS(real_32), ALL_SCALINGS(real_64)}};
    const size_t size = dungeon_type_size(grid->type);
    const bool is_bare = size <= 2 && !grid->flags && !grid->scale && !grid->mask;
    const storage stored = grid->type >= DUNGEON_FLOAT16   ? REALS
                           : is_bare || dg_is_native(grid) ? AS_STORED
                                                           : INTEGERS;
    const scaling scaled = !grid->scale ? UNSCALED : grid->divisor == 1 ? MULTIPLIED : DIVIDED;
    if (scaled && stored == INTEGERS && !scales_exactly(grid))
        return NULL;
    return stagers[stored][__builtin_ctz((unsigned)size)][scaled]
                  [stride == (ptrdiff_t)size && !(grid->flags & DUNGEON_SWAPPED)];
}
