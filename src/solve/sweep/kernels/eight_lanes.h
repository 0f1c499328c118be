/* The operations of vector.h in AVX2, and those that a kernel with strips must add; see solvers.h.
 */
#pragma once

#include <immintrin.h>

#define PIN_VECTOR(vector) __asm__ volatile("" : "+v"(vector))

#define IN_FOURS(a, b, w, x, y, z) \
    __builtin_shufflevector(a, b, w, x, y, z, (w) + 4, (x) + 4, (y) + 4, (z) + 4)
#define REVERSED(v) __builtin_shufflevector(v, v, 7, 6, 5, 4, 3, 2, 1, 0)
#define AFTER_ONE(first, v) __builtin_shufflevector(first, v, 0, 8, 9, 10, 11, 12, 13, 14)
#define IN_PAIRS(v) __builtin_shufflevector(v, v, 0, 1, 4, 5, 2, 3, 6, 7)

/* Transposes the 4 x 4 words in each 128 bits of rows[0..3]. `mm` is the intrinsics' prefix. */
#define TRANSPOSE_WORDS(mm, type, rows, out)                            \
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

/* A load can fill every lane for nothing, and a blend is cheaper than an insert. */
DG_INLINE __m256i load_halves(const char *low, const char *high) {
    __m256i upper;
    __asm__("vbroadcasti128 %1, %0" : "=x"(upper) : "m"(*(const char(*)[16])high));
    return _mm256_blend_epi32(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i_u *)low)),
                              upper, 0xf0);
}

DG_INLINE void ints_load_columns(const char *cells, ptrdiff_t stride, ints words[4]) {
    const char *low = opaque(cells), *high = opaque(low + 4 * stride);
    __m256i rows[4];
#pragma GCC unroll 4
    for (int j = 0; j < 4; j++)
        rows[j] = load_halves(low + j * stride, high + j * stride);
    TRANSPOSE_WORDS(_mm256, ints, rows, words);
}

DG_INLINE ints ints_min(ints a, ints b) {
    return (ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

DG_INLINE ints ints_max(ints a, ints b) {
    return (ints)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

DG_INLINE ints ints_shift(ints v, const int32_t *last) {
#ifdef __AVX512VL__
    return (ints)_mm256_alignr_epi32(_mm256_set1_epi32(*last), (__m256i)v, 1);
#else
    /* On AMD's cores this takes half as long as one permutation across all lanes. */
    const __m256i next = _mm256_permute2x128_si256((__m256i)v, _mm256_set1_epi32(*last), 0x21);
    return (ints)_mm256_alignr_epi8(next, (__m256i)v, 4);
#endif
}

DG_INLINE unsigned ints_signs(ints v) {
    return (unsigned)_mm256_movemask_ps((__m256)v);
}

DG_INLINE ints if_negative(ints test, ints then, ints otherwise) {
    return (ints)_mm256_blendv_ps((__m256)otherwise, (__m256)then, (__m256)test);
}

DG_INLINE bool any_set(ints v) {
    return !_mm256_testz_si256((__m256i)v, (__m256i)v);
}

DG_INLINE ints load_adjacent(const char *in, size_t size) {
    if (size == 1)
        return (ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i_u *)in));
    if (size == 2)
        return (ints)_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i_u *)in));
    return (ints)_mm256_loadu_si256((const __m256i_u *)in);
}

DG_INLINE long_cells load_long_adjacent(const char *in) {
    return (long_cells){.a = (doubles)load_halves(in, in + 32),
                        .b = (doubles)load_halves(in + 16, in + 48)};
}

DG_INLINE __m256i broadcast(const char *in, size_t size) {
    __m256i cell;
    if (size == 1)
        __asm__("vpbroadcastb %1, %0" : "=x"(cell) : "m"(*(const char(*)[1])in));
    else if (size == 2)
        __asm__("vpbroadcastw %1, %0" : "=x"(cell) : "m"(*(const char(*)[2])in));
    else if (size == 4)
        __asm__("vpbroadcastd %1, %0" : "=x"(cell) : "m"(*(const char(*)[4])in));
    else
        __asm__("vpbroadcastq %1, %0" : "=x"(cell) : "m"(*(const char(*)[8])in));
    return cell;
}

#define BLEND_TWO(in, stride, size, second) \
    _mm256_blend_epi32(broadcast(in, size), broadcast((in) + (stride), size), second)

DG_INLINE __m256i load_four_apart(const char *in, ptrdiff_t stride, size_t size) {
    return _mm256_blend_epi32(BLEND_TWO(in, stride, size, 0xaa),
                              BLEND_TWO(in + 2 * stride, stride, size, 0xaa), 0xcc);
}

DG_INLINE ints load_apart(const char *in, ptrdiff_t stride, size_t size) {
    const ints cells = (ints)_mm256_blend_epi32(
        load_four_apart(in, stride, size), load_four_apart(in + 4 * stride, stride, size), 0xf0);
    return size == 4 ? cells : cells & (size == 1 ? 0xff : 0xffff);
}

DG_INLINE doubles load_pairs_apart(const char *in, ptrdiff_t stride) {
    return (doubles)_mm256_blend_epi32(BLEND_TWO(in, stride, 8, 0xcc),
                                       BLEND_TWO(in + 4 * stride, stride, 8, 0xcc), 0xf0);
}

DG_INLINE long_cells widen(ints cells, bool are_singles) {
    const __m256i paired = _mm256_permute4x64_epi64((__m256i)cells, 0xd8);
    const __m128i a = _mm256_castsi256_si128(paired), b = _mm256_extracti128_si256(paired, 1);
    return (long_cells){.a = are_singles ? _mm256_cvtps_pd((__m128)a) : _mm256_cvtepi32_pd(a),
                        .b = are_singles ? _mm256_cvtps_pd((__m128)b) : _mm256_cvtepi32_pd(b)};
}

DG_INLINE doubles round_to_singles(doubles v) {
    return _mm256_cvtps_pd(_mm256_cvtpd_ps(v));
}
