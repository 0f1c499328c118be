/* numpy's usual types, int64 and float64, and also float32, narrowed and checked by hand: the
 * compiler's loops are too slow to keep up with memory. Anything unusual is left to those. */
#pragma once

#include <immintrin.h>

#include "solve/sweep/kernels/kernel.h"

#define DG_NARROW_QUICKLY narrow_quickly
#define DG_WRITE_FOUR_NEEDS write_four_needs

/* Rows of adjacent cells in the machine's byte order, each from its lowest address. */
typedef struct dg_plain_rows {
    const char *cells;
    ptrdiff_t stride;
    int32_t *out;
    ptrdiff_t pitch;
    size_t rows, cols;
    dg_prefetcher ahead; /* as in dg_patch */
} dg_plain_rows;

/* From the lowest address up; `reversed` if the slack runs the other way. */
DG_INLINE void write_four_needs(const int32_t *slack, int64_t *needs, bool reversed,
                                int64_t need_at_zero) {
    const __m128i four = _mm_loadu_si128((const __m128i_u *)slack);
    const __m256i wide = _mm256_cvtepi32_epi64(reversed ? _mm_shuffle_epi32(four, 0x1b) : four);
    _mm256_storeu_pd((double *)(void *)needs,
                     _mm256_blendv_pd((__m256d)(_mm256_set1_epi64x(need_at_zero) - wide),
                                      (__m256d)_mm256_set1_epi64x(DUNGEON_INFINITE),
                                      (__m256d)wide));
}

/* Each takes eight cells, and sets bits of *doubt if any may be bad. A wall becomes INT32_MIN. */
DG_INLINE __m256i narrow_int64(const char *in, __m256i wall, bool has_wall, __m256i *doubt) {
    const __m256 a = _mm256_loadu_ps((const float *)(const void *)in),
                 b = _mm256_loadu_ps((const float *)(const void *)(in + 32));
    __m256i low = (__m256i)_mm256_shuffle_ps(a, b, 0x88);
    const __m256i high = (__m256i)_mm256_shuffle_ps(a, b, 0xdd),
                  least = _mm256_set1_epi32(INT32_MIN);
    *doubt |= (high ^ _mm256_srai_epi32(low, 31)) | _mm256_cmpeq_epi32(low, least);
    if (has_wall)
        low = _mm256_blendv_epi8(low, least, _mm256_cmpeq_epi32(low, wall));
    return _mm256_permute4x64_epi64(low, 0xd8);
}

/* NaN converts to INT32_MIN, and is never unequal in an ordered comparison. */
DG_INLINE __m128i narrow_four_doubles(const char *in, __m256d wall, bool has_wall, __m256i *doubt) {
    __m256d cells = _mm256_loadu_pd((const double *)(const void *)in);
    if (has_wall)
        cells = _mm256_or_pd(cells, _mm256_cmp_pd(cells, wall, _CMP_EQ_OQ));
    const __m128i whole = _mm256_cvttpd_epi32(cells);
    const __m256d back =
        _mm256_cvtepi32_pd(_mm_max_epi32(whole, _mm_set1_epi32(-DUNGEON_MAX_CELL)));
    *doubt |= (__m256i)_mm256_cmp_pd(cells, back, _CMP_NEQ_OQ);
    return whole;
}

DG_INLINE __m256i narrow_float32(const char *in, __m256 wall, bool has_wall, __m256i *doubt) {
    __m256 cells = _mm256_loadu_ps((const float *)(const void *)in);
    if (has_wall)
        cells = _mm256_or_ps(cells, _mm256_cmp_ps(cells, wall, _CMP_EQ_OQ));
    const __m256i whole = _mm256_cvttps_epi32(cells);
    const __m256 back = _mm256_cvtepi32_ps(_mm256_max_epi32(whole, _mm256_set1_epi32(-(1 << 30))));
    *doubt |= (__m256i)_mm256_cmp_ps(cells, back, _CMP_NEQ_OQ);
    return whole;
}

typedef enum scaling { UNSCALED, MULTIPLIED, DIVIDED } scaling;

typedef struct narrowing {
    double wall;
    bool has_wall;
    scaling scaling;
    __m256d scale, divisor;
} narrowing;

/* As decode_real. A wall stays NaN, and so converts to INT32_MIN. */
DG_INLINE __m128i scale_four(const char *in, dungeon_type type, const narrowing *n,
                             __m256i *doubt) {
    __m256d cells = type == DUNGEON_FLOAT32
                        ? _mm256_cvtps_pd(_mm_loadu_ps((const float *)(const void *)in))
                        : _mm256_loadu_pd((const double *)(const void *)in);
    if (n->has_wall)
        cells = _mm256_or_pd(cells, _mm256_cmp_pd(cells, _mm256_set1_pd(n->wall), _CMP_EQ_OQ));
    const __m256d value = n->scaling == DIVIDED ? cells * n->scale / n->divisor : cells * n->scale;
    const __m256d cut = _mm256_floor_pd(value), above = cut + 1;
    __m256d stored = n->scaling == DIVIDED ? above * n->divisor / n->scale : above / n->scale;
    if (type == DUNGEON_FLOAT32)
        stored = _mm256_cvtps_pd(_mm256_cvtpd_ps(stored));
    const __m256d is_above =
        _mm256_and_pd(_mm256_cmp_pd(stored, cells, _CMP_EQ_OQ),
                      _mm256_cmp_pd(above - value, _mm256_set1_pd(0.5), _CMP_LT_OQ));
    *doubt |= (__m256i)_mm256_cmp_pd(_mm256_andnot_pd(_mm256_set1_pd(-0.0), value),
                                     _mm256_set1_pd(1 << 30), _CMP_GT_OQ);
    return _mm256_cvttpd_epi32(_mm256_blendv_pd(cut, above, is_above));
}

DG_INLINE void narrow_eight(const char *in, int32_t *out, dungeon_type type, const narrowing *n,
                            __m256i *doubt) {
    const __m256d wall = _mm256_set1_pd(n->wall);
    __m256i cells;
    if (n->scaling)
        cells = _mm256_set_m128i(scale_four(in + 4 * dungeon_type_size(type), type, n, doubt),
                                 scale_four(in, type, n, doubt));
    else if (type == DUNGEON_INT64)
        cells = narrow_int64(in, _mm256_set1_epi32((int32_t)n->wall), n->has_wall, doubt);
    else if (type == DUNGEON_FLOAT32)
        cells = narrow_float32(in, _mm256_set1_ps((float)n->wall), n->has_wall, doubt);
    else
        cells = _mm256_set_m128i(narrow_four_doubles(in + 32, wall, n->has_wall, doubt),
                                 narrow_four_doubles(in, wall, n->has_wall, doubt));
    _mm256_storeu_si256((__m256i_u *)out, cells);
}

DG_INLINE bool narrow_rows(const dungeon_grid *grid, const dg_plain_rows *given, dungeon_type type,
                           bool has_wall, scaling scaled) {
    const narrowing n = {.wall = has_wall ? grid->wall : 0,
                         .has_wall = has_wall,
                         .scaling = scaled,
                         .scale = _mm256_set1_pd((double)grid->scale),
                         .divisor = _mm256_set1_pd((double)grid->divisor)};
    dg_plain_rows plain = *given;
    const size_t size = dungeon_type_size(type), cols = plain.cols;
    __m256i doubt = _mm256_setzero_si256();
    for (ptrdiff_t q = 0; q < (ptrdiff_t)plain.rows; q++) {
        const char *const in = plain.cells + q * plain.stride;
        int32_t *const out = plain.out + q * plain.pitch;
        size_t c = 0;
        for (; c + 16 <= cols; c += 16) {
            if (size == 8 && plain.ahead.at) {
                dg_prefetch(&plain.ahead, 0);
                dg_advance_prefetch(&plain.ahead, 1);
            }
            narrow_eight(in + c * size, out + c, type, &n, &doubt);
            narrow_eight(in + (c + 8) * size, out + c + 8, type, &n, &doubt);
        }
        if (cols - c > 8)
            narrow_eight(in + c * size, out + c, type, &n, &doubt);
        if (cols > c)
            narrow_eight(in + (cols - 8) * size, out + cols - 8, type, &n, &doubt);
    }
    return _mm256_testz_si256(doubt, doubt);
}

DG_INLINE bool narrow_type(const dungeon_grid *grid, const dg_plain_rows *plain,
                           dungeon_type type) {
    const bool has_wall = grid->flags & DUNGEON_HAS_WALL;
    if (grid->scale && type != DUNGEON_INT64)
        return grid->divisor == 1 ? narrow_rows(grid, plain, type, has_wall, MULTIPLIED)
                                  : narrow_rows(grid, plain, type, has_wall, DIVIDED);
    return has_wall ? narrow_rows(grid, plain, type, true, UNSCALED)
                    : narrow_rows(grid, plain, type, false, UNSCALED);
}

/* False leaves the rows to be redone. */
static bool narrow_quickly(const dungeon_grid *grid, const dg_plain_rows *plain) {
    if (plain->cols < 8)
        return false;
    if (grid->type == DUNGEON_FLOAT64)
        return narrow_type(grid, plain, DUNGEON_FLOAT64);
    if (grid->type == DUNGEON_FLOAT32)
        return narrow_type(grid, plain, DUNGEON_FLOAT32);
    const bool wall_fits =
        !(grid->flags & DUNGEON_HAS_WALL) ||
        (grid->wall > INT32_MIN && grid->wall <= INT32_MAX && grid->wall == (int32_t)grid->wall);
    return grid->type == DUNGEON_INT64 && !grid->scale && wall_fits &&
           narrow_type(grid, plain, DUNGEON_INT64);
}
