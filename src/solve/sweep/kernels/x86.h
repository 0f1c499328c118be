/* The operations of strip.h on 256-bit vectors, which both x86 kernels use. */
#pragma once

#include <immintrin.h>

#include "base/base.h"

#define DG_PIN_VECTOR(vector) __asm__("" : "+v"(vector))

typedef int32_t i32x8 __attribute__((vector_size(32)));

/* Transposes the 4 x 4 words in each 128 bits of rows[0..3]. `mm` is the intrinsics' prefix. */
#define DG_TRANSPOSE_WORDS(mm, type, rows, out)                         \
    do {                                                                \
        __auto_type low01 = mm##_unpacklo_epi32((rows)[0], (rows)[1]);  \
        __auto_type low23 = mm##_unpacklo_epi32((rows)[2], (rows)[3]);  \
        __auto_type high01 = mm##_unpackhi_epi32((rows)[0], (rows)[1]); \
        __auto_type high23 = mm##_unpackhi_epi32((rows)[2], (rows)[3]); \
        (out)[0] = (type)mm##_unpacklo_epi64(low01, low23);             \
        (out)[1] = (type)mm##_unpackhi_epi64(low01, low23);             \
        (out)[2] = (type)mm##_unpacklo_epi64(high01, high23);           \
        (out)[3] = (type)mm##_unpackhi_epi64(high01, high23);           \
    } while (0)

/* Hides where a pointer came from. Otherwise the compiler works out every row's offset ahead of
 * the loop, runs out of registers, and fetches each one back before its load. */
DG_INLINE const char *opaque(const char *pointer) {
    __asm__("" : "+r"(pointer));
    return pointer;
}

/* Lane j of words[i] becomes the i-th 32 bits at cells + j * stride. */
DG_INLINE void i32x8_load(const char *cells, ptrdiff_t stride, i32x8 words[4]) {
    const char *low = opaque(cells), *high = opaque(low + 4 * stride);
    __m256i rows[4];
#pragma GCC unroll 4
    for (int j = 0; j < 4; j++)
        rows[j] = _mm256_loadu2_m128i((const __m128i_u *)(high + j * stride),
                                      (const __m128i_u *)(low + j * stride));
    DG_TRANSPOSE_WORDS(_mm256, i32x8, rows, words);
}

/* The same for int64 or float64 cells. Unless all are whole and within 31 bits, it sets a sign bit
 * in the result. */
DG_INLINE i32x8 i32x8_load_long(const char *cells, ptrdiff_t stride, i32x8 words[4],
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
            DG_PIN_VECTOR(rows[j]);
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
    words[0] = (i32x8)_mm256_permute2f128_ps(even[0], even[1], 0x20);
    words[1] = (i32x8)_mm256_permute2f128_ps(odd[0], odd[1], 0x20);
    words[2] = (i32x8)_mm256_permute2f128_ps(even[0], even[1], 0x31);
    words[3] = (i32x8)_mm256_permute2f128_ps(odd[0], odd[1], 0x31);
    return (i32x8)~_mm256_cmpeq_epi64(_mm256_srli_epi64(biased, 31), _mm256_setzero_si256());
}

DG_INLINE i32x8 i32x8_min(i32x8 a, i32x8 b) {
    return (i32x8)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

DG_INLINE i32x8 i32x8_max(i32x8 a, i32x8 b) {
    return (i32x8)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

/* Each lane takes the next one's value, and the last takes *last. */
DG_INLINE i32x8 i32x8_shift(i32x8 v, const int32_t *last) {
#ifdef __AVX512VL__
    return (i32x8)_mm256_alignr_epi32(_mm256_set1_epi32(*last), (__m256i)v, 1);
#else
    __m256i turned =
        _mm256_permutevar8x32_epi32((__m256i)v, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0));
    return (i32x8)_mm256_blend_epi32(turned, _mm256_set1_epi32(*last), 0x80);
#endif
}

DG_INLINE bool i32x8_any_negative(i32x8 v) {
    return _mm256_movemask_ps((__m256)v);
}

#define DG_WRITE_FOUR_NEEDS write_four_needs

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
