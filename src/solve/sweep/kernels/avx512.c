/* The AVX-512 kernel: that of AVX2, and a taller strip. */
#include "solve/sweep/kernels/x86.h"

typedef int32_t i32x16 __attribute__((vector_size(64)));

DG_INLINE void i32x16_load_columns(const char *cells, ptrdiff_t stride, i32x16 words[8]) {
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
        TRANSPOSE_WORDS(_mm512, __m512i, rows, fours[half]);
    }
    const __m512i early = _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13);
    const __m512i late = _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        words[i] = (i32x16)_mm512_permutex2var_epi64(fours[0][i], early, fours[1][i]);
        words[i + 4] = (i32x16)_mm512_permutex2var_epi64(fours[0][i], late, fours[1][i]);
    }
}

DG_INLINE i32x16 i32x16_min(i32x16 a, i32x16 b) {
    return (i32x16)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

DG_INLINE i32x16 i32x16_max(i32x16 a, i32x16 b) {
    return (i32x16)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

DG_INLINE unsigned i32x16_signs(i32x16 v) {
    return _mm512_movepi32_mask((__m512i)v);
}

DG_INLINE i32x16 i32x16_shift(i32x16 v, const int32_t *last) {
    return (i32x16)_mm512_alignr_epi32(_mm512_set1_epi32(*last), (__m512i)v, 1);
}

#define LAYOUT thirty_two_rows
#define VECTOR i32x16
#define VECTORS 2
#include "solve/sweep/kernels/strip.h"

const dg_kernel dg_avx512_kernel =
    KERNEL_WITH(&thirty_two_rows, &sixteen_rows, &eight_rows, &four_rows);
