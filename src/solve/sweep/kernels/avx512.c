/* The AVX-512 kernel. */
#include "solve/sweep/kernels/x86.h"

#include "solve/sweep/kernels/staging/stage.h"

typedef int32_t i32x16 __attribute__((vector_size(64)));
typedef int64_t i64x8 __attribute__((vector_size(64)));

DG_INLINE void i32x16_load(const char *cells, ptrdiff_t stride, i32x16 words[8]) {
    __m512i fours[2][4]; /* of rows 0-3 and 8-11, then of rows 4-7 and 12-15 */
#pragma GCC unroll 2
    for (ptrdiff_t half = 0; half < 2; half++) {
        const char *low = opaque(cells + 4 * half * stride), *high = opaque(low + 8 * stride);
        __m512i rows[4];
#pragma GCC unroll 4
        for (int j = 0; j < 4; j++)
            rows[j] = _mm512_inserti64x4(
                _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i_u *)(low + j * stride))),
                _mm256_loadu_si256((const __m256i_u *)(high + j * stride)), 1);
        DG_TRANSPOSE_WORDS(_mm512, __m512i, rows, fours[half]);
    }
    const __m512i early = _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13);
    const __m512i late = _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        words[i] = (i32x16)_mm512_permutex2var_epi64(fours[0][i], early, fours[1][i]);
        words[i + 4] = (i32x16)_mm512_permutex2var_epi64(fours[0][i], late, fours[1][i]);
    }
}

#define OPERATIONS(type, lane, suffix)                                                   \
    DG_INLINE type type##_min(type a, type b) {                                          \
        return (type)_mm512_min_##suffix((__m512i)a, (__m512i)b);                        \
    }                                                                                    \
    DG_INLINE type type##_max(type a, type b) {                                          \
        return (type)_mm512_max_##suffix((__m512i)a, (__m512i)b);                        \
    }                                                                                    \
    DG_INLINE type type##_shift(type v, const lane *last) {                              \
        return (type)_mm512_alignr_##suffix(_mm512_set1_##suffix(*last), (__m512i)v, 1); \
    }
OPERATIONS(i32x16, int32_t, epi32)
OPERATIONS(i64x8, int64_t, epi64)

#define LAYOUT dg_avx512_tall
#define VECTOR i32x16
#define CELLS i32x16
#define WORDS 8
#define VECTORS 2
#define SMALL_CELLS 1
#include "solve/sweep/kernels/strip.h"

#define LAYOUT dg_avx512_middle
#define RECORDS
#define LONG_CELLS
#define VECTOR i32x8
#define CELLS i32x8
#define WORDS 4
#define VECTORS 2
#define SMALL_CELLS 0
#include "solve/sweep/kernels/strip.h"

#define LAYOUT dg_avx512_short
#define RECORDS
#define VECTOR i32x8
#define CELLS i32x8
#define WORDS 4
#define VECTORS 1
#define SMALL_CELLS 0
#include "solve/sweep/kernels/strip.h"

#define LAYOUT dg_avx512_wide
#define VECTOR i64x8
#define CELLS i32x8
#define WORDS 4
#define VECTORS 1
#define SMALL_CELLS 0
#include "solve/sweep/kernels/strip.h"

#define LAYOUT dg_avx512_thin
#define RECORDS
#define VECTOR i32x4
#define CELLS i32x4
#define WORDS 4
#define VECTORS 1
#define SMALL_CELLS 0
#include "solve/sweep/kernels/strip.h"

#define GROUP_VECTOR i32x8
#include "solve/sweep/kernels/group.h"

#define SCAN_VECTOR i32x8
#define SCAN_LANES 8
#include "solve/sweep/kernels/scan.h"

const dg_kernel dg_avx512_kernel = {
    .narrow = {&dg_avx512_tall, &dg_avx512_middle, &dg_avx512_short, &dg_avx512_thin},
    .wide = &dg_avx512_wide,
    .stage = stage,
    .narrow_line = narrow_line,
    .widen_line = widen_line,
    .write_needs = write_needs,
    .scan = scan_rows,
    .group_lanes = GROUP_LANES,
    .solve_groups = solve_groups};
