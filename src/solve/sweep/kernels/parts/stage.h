/* Copies patches of any type and layout as int32, in one pass that also scales, checks and masks.
 * Each kernel's file includes it, so that it is compiled for that instruction set. */
#pragma once

#include "solve/sweep/kernels/kernel.h"
#include "solve/sweep/kernels/parts/convert.h"

/* One of the two loops over a block of vectors, with what each turn adds to the three pointers. */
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
    bool is_hasty; /* see convert.h */
} staging_form;

DG_INLINE converted convert_vector(const encoding *e, const char *in, ptrdiff_t stride,
                                   bool is_swapped, staging_form f) {
    if (f.size == 8) {
        long_cells cells = f.is_adjacent ? load_long_adjacent(in) : load_long_apart(in, stride);
        if (is_swapped) {
            cells.a = (doubles)swap_bytes((ints)cells.a, 8);
            cells.b = (doubles)swap_bytes((ints)cells.b, 8);
        }
        if (f.is_hasty)
            return convert_doubles_hastily(e, cells);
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
    cells = f.size == 2 ? singles_of_halves(cells) : cells;
    return f.is_hasty ? convert_singles_hastily(e, cells) : convert_singles(e, cells, f.scaling);
}

/* Asks for a share of the cells of the vector that lies so far ahead, and at each turn for another.
 * That is enough for every cache line of up to four channels, along either side of a grid. */
DG_INLINE void fetch_ahead(const char *in, const staging *s, size_t turn, staging_form f) {
    const size_t gap = f.is_adjacent ? STAGE_LANES : DG_MIN(16 / f.size, (size_t)STAGE_LANES);
    const uintptr_t stride = f.is_adjacent ? 0 : (uintptr_t)s->stride;
    const uintptr_t first = (uintptr_t)in + (uintptr_t)s->ahead + turn % gap * stride;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < STAGE_LANES; lane += gap)
        __builtin_prefetch((const char *)(first + lane * stride), 0, 2);
}

/* False if any cell is in doubt. */
DG_INLINE bool stage_in_form(const staging *given, staging_form f) {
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
                dg_advance_prefetch(&fetcher, 4 * STAGE_LANES);
            }
            converted c = convert_vector(&e, in, s.stride, is_swapped, f);
            if (f.has_mask) {
                const char *const mask = s.mask + i * s.outer.mask + j * s.inner.mask;
                __builtin_prefetch(
                    (const char *)((uintptr_t)mask +
                                   (uintptr_t)(s.mask_ahead +
                                               (f.is_adjacent ? 0
                                                              : j % STAGE_LANES * s.mask_stride))),
                    0, 2);
                c.is_wall |= (s.mask_stride == 1 ? load_adjacent(mask, 1)
                                                 : load_apart(mask, s.mask_stride, 1)) > 0;
            }
            doubts |= c.in_doubt & ~c.is_wall;
            if (f.storage != AS_STORED && !f.is_hasty)
                c.value = choose(c.is_wall, (ints){0} + DG_INT32_WALL, c.value);
            walls |= f.is_hasty ? c.value == DG_INT32_WALL : c.is_wall;
            memcpy(s.out + i * s.outer.out + j * s.inner.out, &c.value, sizeof c.value);
        }
    }
    *s.has_walls |= any_set(walls);
    return !any_set(doubts);
}

DG_INLINE bool stage_in_best_form(const staging *s, staging_form f) {
    if (f.storage != AS_STORED && s->mask) {
        f.has_mask = true;
        return stage_in_form(s, f);
    }
    staging_form hasty = f;
    hasty.is_hasty = true;
    return (HAS_HASTY_FLOATS && f.storage == REALS && !f.scaling && stage_in_form(s, hasty)) ||
           stage_in_form(s, f);
}

typedef bool stager(const staging *s);

#define STAGER(name, bytes, stored, scaled, adjacent)                            \
    static bool name(const staging *s) {                                         \
        return stage_in_best_form(s, (staging_form){.size = (bytes),             \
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

/* Takes `s` with a loop over the rows as its outer one. The inner loop is made the one that stays
 * closer in memory. Cells past a row's last whole vector are taken with some of those before. */
static bool stage_rows(staging *s, size_t cols) {
    stager *const convert = stager_for(s->grid, s->stride);
    const staging_loop rows = s->outer, vectors = {.count = cols / STAGE_LANES,
                                                   .in = s->stride * STAGE_LANES,
                                                   .mask = s->mask_stride * STAGE_LANES,
                                                   .out = STAGE_LANES};
    const bool goes_down =
        vectors.count == 1 || (rows.count > 1 && llabs(rows.in) < llabs(s->stride));
    s->outer = goes_down ? vectors : rows;
    s->inner = goes_down ? rows : vectors;
    if (!convert || !convert(s))
        return false;
    if (cols % STAGE_LANES == 0)
        return true;
    const ptrdiff_t last = (ptrdiff_t)cols - STAGE_LANES;
    s->in += last * s->stride;
    s->mask = s->mask ? s->mask + last * s->mask_stride : NULL;
    s->out += last;
    s->outer.count = 1;
    s->fetcher.at = 0;
    s->inner = rows;
    return convert(s);
}

/* Rows too short for a vector are packed into one long row first, and parted again afterwards. */
static bool stage_short_rows(const staging *s, size_t cols) {
    enum { ROWS = 32, ROOM = ROWS * STAGE_LANES };
    const size_t size = dungeon_type_size(s->grid->type);
    for (size_t done = 0; done < s->outer.count; done += ROWS) {
        char cells[ROOM * 8], mask[ROOM];
        int32_t out[ROOM];
        const size_t rows = DG_MIN(s->outer.count - done, (size_t)ROWS);
        size_t count = 0;
        memset(cells, 0, STAGE_LANES * 8);
        memset(mask, 0, STAGE_LANES);
        for (ptrdiff_t r = (ptrdiff_t)done; r < (ptrdiff_t)(done + rows); r++) {
            for (ptrdiff_t c = 0; c < (ptrdiff_t)cols; c++, count++) {
                dg_copy_cell(cells + count * size, s->in + r * s->outer.in + c * s->stride, size);
                mask[count] = s->mask && s->mask[r * s->outer.mask + c * s->mask_stride];
            }
        }
        staging packed = {.grid = s->grid,
                          .in = cells,
                          .mask = s->mask ? mask : NULL,
                          .out = out,
                          .stride = (ptrdiff_t)size,
                          .mask_stride = 1,
                          .outer.count = 1,
                          .has_walls = s->has_walls};
        if (!stage_rows(&packed, DG_MAX(count, (size_t)STAGE_LANES)))
            return false;
        for (size_t r = 0; r < rows; r++)
            for (size_t c = 0; c < STAGE_LANES - 1 && c < cols; c++)
                s->out[(ptrdiff_t)(done + r) * s->outer.out + (ptrdiff_t)c] = out[r * cols + c];
    }
    return true;
}

static bool decode_patch(const dg_view *view, const dg_patch *patch) {
    for (size_t r = 0; r < patch->rect.rows; r++) {
        for (size_t c = 0; c < patch->rect.cols; c++) {
            const int64_t cell = dg_decode(&view->grid, patch->rect.row + r, patch->rect.col + c);
            if (cell == DG_BAD_CELL)
                return false;
            patch->out[(ptrdiff_t)(r * patch->pitch + c) * view->direction] =
                (int32_t)(cell == DUNGEON_WALL ? view->wall : cell);
        }
    }
    return true;
}

/* Whether the patch's rows follow one another, in the cells, in any mask and in the copy. */
static bool is_one_run(const dungeon_grid *grid, const dg_patch *patch) {
    const ptrdiff_t cols = (ptrdiff_t)patch->rect.cols;
    return patch->pitch == patch->rect.cols && grid->row_stride == cols * grid->col_stride &&
           (!grid->mask || grid->mask_row_stride == cols * grid->mask_col_stride);
}

/* A patch that is read along its rows fetches the next. One that is read across them has a stream
 * for each column, and can only stay a few ahead. */
static ptrdiff_t columns_ahead(const dg_view *view, const dg_patch *patch, size_t cols) {
    const dungeon_grid *grid = &view->grid;
    if (cols < 128)
        return 0;
    if (patch->rect.rows > 1 && llabs(grid->row_stride) < llabs(grid->col_stride))
        return 32 * (ptrdiff_t)view->direction;
    return (ptrdiff_t)cols;
}

static dg_staged stage(const dg_view *view, const dg_patch *patch) {
    bool has_walls = dg_is_native(&view->grid) && view->grid.flags;
    const dungeon_grid *grid = &view->grid;
    const dg_rect rect = patch->rect;
    const bool is_run = is_one_run(grid, patch);
    const size_t cols = is_run ? rect.rows * rect.cols : rect.cols;
    const ptrdiff_t way = view->direction;
    const size_t lowest = way < 0 ? cols - 1 : 0; /* in the copy */
    const ptrdiff_t ahead = columns_ahead(view, patch, cols);
    staging s = {.grid = grid,
                 .in = dg_address(grid, rect.row, rect.col + lowest),
                 .mask = grid->mask
                             ? (const char *)dg_mask_address(grid, rect.row, rect.col + lowest)
                             : NULL,
                 .out = patch->out - lowest,
                 .stride = grid->col_stride * way,
                 .mask_stride = grid->mask_col_stride * way,
                 .outer = {.count = is_run ? 1 : rect.rows,
                           .in = grid->row_stride,
                           .mask = grid->mask_row_stride,
                           .out = (ptrdiff_t)patch->pitch * way},
                 .ahead = patch->ahead.at && dungeon_type_size(grid->type) == 8 &&
                                  llabs(grid->col_stride) == 8
                              ? 0
                              : ahead * grid->col_stride,
                 .fetcher = patch->ahead,
                 .has_walls = &has_walls,
                 .mask_ahead = ahead * grid->mask_col_stride};
    if (cols < STAGE_LANES ? stage_short_rows(&s, cols) : stage_rows(&s, cols))
        return has_walls ? DG_MAY_HAVE_WALLS : DG_HAS_NO_WALLS;
    return decode_patch(view, patch) ? DG_MAY_HAVE_WALLS : DG_HAS_BAD_CELL;
}
