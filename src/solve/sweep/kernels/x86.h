/* The layouts that both x86 kernels have. */
#pragma once

#include "solve/sweep/kernels/solvers.h"

/* The part of load_narrowed for cells of eight bytes. */
DG_INLINE ints load_long_columns(const char *cells, ptrdiff_t stride, ints words[4],
                                 bool are_doubles) {
    const __m256d magic =
        _mm256_set1_pd(0x1.8p52); /* added to a double, it puts the whole part in the low bits */
    const __m256i bias =
        _mm256_set1_epi64x(1 << 30) - (are_doubles ? (__m256i)magic : _mm256_setzero_si256());
    __m256i biased = _mm256_setzero_si256();
    __m256 even[2], odd[2];
#pragma GCC unroll 2
    for (ptrdiff_t half = 0; half < 2; half++) {
        const char *const first = opaque(cells + 4 * half * stride);
        __m256i rows[4];
#pragma GCC unroll 4
        for (int j = 0; j < 4; j++) {
            rows[j] = _mm256_loadu_si256((const __m256i_u *)(first + j * stride));
            PIN_VECTOR(rows[j]);
            if (are_doubles) {
                const __m256d shifted = (__m256d)rows[j] + magic;
                biased |= (__m256i)_mm256_cmp_pd(shifted - magic, (__m256d)rows[j], _CMP_NEQ_UQ);
                rows[j] = (__m256i)shifted;
            }
            biased |= _mm256_add_epi64(rows[j], bias);
        }
        const __m256 a = _mm256_shuffle_ps((__m256)rows[0], (__m256)rows[1], 0x88),
                     b = _mm256_shuffle_ps((__m256)rows[2], (__m256)rows[3], 0x88);
        even[half] = _mm256_shuffle_ps(a, b, 0x88);
        odd[half] = _mm256_shuffle_ps(a, b, 0xdd);
    }
    words[0] = (ints)_mm256_permute2f128_ps(even[0], even[1], 0x20);
    words[1] = (ints)_mm256_permute2f128_ps(odd[0], odd[1], 0x20);
    words[2] = (ints)_mm256_permute2f128_ps(even[0], even[1], 0x31);
    words[3] = (ints)_mm256_permute2f128_ps(odd[0], odd[1], 0x31);
    return (ints)~_mm256_cmpeq_epi64(_mm256_srli_epi64(biased, 31), _mm256_setzero_si256());
}

/* As ints_load_columns, for int64, float32 or float64 cells. Unless all are whole numbers that a
 * lane can hold, it sets a sign bit in the result. */
DG_INLINE ints load_narrowed(const char *cells, ptrdiff_t stride, ints words[4],
                             dungeon_type type) {
    if (type != DUNGEON_FLOAT32)
        return load_long_columns(cells, stride, words, type == DUNGEON_FLOAT64);
    ints_load_columns(cells, stride, words);
    __m256i differences = _mm256_setzero_si256(), least = differences;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const __m256i whole = _mm256_cvttps_epi32((__m256)words[i]);
        differences |=
            (__m256i)_mm256_cmp_ps(_mm256_cvtepi32_ps(whole), (__m256)words[i], _CMP_NEQ_UQ);
        least = i ? _mm256_min_epi32(least, whole) : whole;
        words[i] = (ints)whole;
    }
    return (ints)differences | ((ints)least == INT32_MIN);
}

typedef int32_t i32x4 __attribute__((vector_size(16)));

DG_INLINE void i32x4_load_columns(const char *cells, ptrdiff_t stride, i32x4 words[4]) {
    __m128i rows[4];
#pragma GCC unroll 4
    for (int j = 0; j < 4; j++)
        rows[j] = _mm_loadu_si128((const __m128i_u *)(cells + j * stride));
    TRANSPOSE_WORDS(_mm, i32x4, rows, words);
}

DG_INLINE i32x4 i32x4_min(i32x4 a, i32x4 b) {
    return (i32x4)_mm_min_epi32((__m128i)a, (__m128i)b);
}

DG_INLINE i32x4 i32x4_max(i32x4 a, i32x4 b) {
    return (i32x4)_mm_max_epi32((__m128i)a, (__m128i)b);
}

DG_INLINE unsigned i32x4_signs(i32x4 v) {
    return (unsigned)_mm_movemask_ps((__m128)v);
}

DG_INLINE i32x4 i32x4_shift(i32x4 v, const int32_t *last) {
    return (i32x4)_mm_alignr_epi8(_mm_cvtsi32_si128(*last), (__m128i)v, 4);
}

#define LAYOUT sixteen_rows
#define VECTOR ints
#define VECTORS 2
#define LONG_CELLS
#include "solve/sweep/kernels/strip.h"

#define LAYOUT eight_rows
#define VECTOR ints
#define VECTORS 1
#include "solve/sweep/kernels/strip.h"

#define LAYOUT four_rows
#define VECTOR i32x4
#define VECTORS 1
#include "solve/sweep/kernels/strip.h"
