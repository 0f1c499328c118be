/* The operations of strip.h on 256-bit vectors, which both x86 kernels use. */
#pragma once

#include <immintrin.h>

#include "solve/sweep/kernels/staging/load.h"

#define DG_PIN_VECTOR(vector) __asm__ volatile("" : "+v"(vector))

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
        rows[j] = load_halves(low + j * stride, high + j * stride);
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

/* Turns words that are float32 into int32, with the same result. */
DG_INLINE i32x8 i32x8_from_singles(i32x8 words[4]) {
    __m256i differences = _mm256_setzero_si256(), least = differences;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const __m256i whole = _mm256_cvttps_epi32((__m256)words[i]);
        differences |=
            (__m256i)_mm256_cmp_ps(_mm256_cvtepi32_ps(whole), (__m256)words[i], _CMP_NEQ_UQ);
        least = i ? _mm256_min_epi32(least, whole) : whole;
        words[i] = (i32x8)whole;
    }
    return (i32x8)differences | ((i32x8)least == INT32_MIN);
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
    /* On AMD's cores this takes half as long as one permutation across all lanes. */
    const __m256i next = _mm256_permute2x128_si256((__m256i)v, _mm256_set1_epi32(*last), 0x21);
    return (i32x8)_mm256_alignr_epi8(next, (__m256i)v, 4);
#endif
}

DG_INLINE bool i32x8_any_negative(i32x8 v) {
    return _mm256_movemask_ps((__m256)v);
}

DG_INLINE unsigned i32x8_signs(i32x8 v) {
    return (unsigned)_mm256_movemask_ps((__m256)v);
}

DG_INLINE i32x8 i32x8_if_negative(i32x8 test, i32x8 then, i32x8 otherwise) {
    return (i32x8)_mm256_blendv_ps((__m256)otherwise, (__m256)then, (__m256)test);
}

typedef int32_t i32x4 __attribute__((vector_size(16)));

DG_INLINE void i32x4_load(const char *cells, ptrdiff_t stride, i32x4 words[4]) {
    __m128i rows[4];
#pragma GCC unroll 4
    for (int j = 0; j < 4; j++)
        rows[j] = _mm_loadu_si128((const __m128i_u *)(cells + j * stride));
    DG_TRANSPOSE_WORDS(_mm, i32x4, rows, words);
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
