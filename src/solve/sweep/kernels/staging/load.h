/* Loads a vector of cells as they are stored, from any stride, and reads no byte between them. */
#pragma once

#include "base/base.h"

#ifdef __AVX2__
#include <immintrin.h>
#define STAGE_LANES 8
#else
#define STAGE_LANES 4
#endif

typedef int32_t ints __attribute__((vector_size(4 * STAGE_LANES)));
typedef uint32_t int_bits __attribute__((vector_size(4 * STAGE_LANES)));
typedef float singles __attribute__((vector_size(4 * STAGE_LANES)));
typedef double doubles __attribute__((vector_size(4 * STAGE_LANES)));

/* Cells of eight bytes take two vectors. Of each four cells, `a` has the first two and `b` the
 * others, since x86 shuffles quickest within 128 bits. */
typedef struct long_cells {
    doubles a, b;
} long_cells;

#if STAGE_LANES == 8

#define HALVES(v, i)                                                                       \
    __builtin_shufflevector((singles)(v).a, (singles)(v).b, i, 2 + (i), 8 + (i), 10 + (i), \
                            4 + (i), 6 + (i), 12 + (i), 14 + (i))

DG_INLINE ints load_adjacent(const char *in, size_t size) {
    if (size == 1)
        return (ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i_u *)in));
    if (size == 2)
        return (ints)_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i_u *)in));
    return (ints)_mm256_loadu_si256((const __m256i_u *)in);
}

/* A load can fill every lane for nothing, and a blend is cheaper than an insert. */
DG_INLINE __m256i load_halves(const char *low, const char *high) {
    __m256i upper;
    __asm__("vbroadcasti128 %1, %0" : "=x"(upper) : "m"(*(const char(*)[16])high));
    return _mm256_blend_epi32(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i_u *)low)),
                              upper, 0xf0);
}

DG_INLINE long_cells load_long_adjacent(const char *in) {
    return (long_cells){.a = (doubles)load_halves(in, in + 32),
                        .b = (doubles)load_halves(in + 16, in + 48)};
}

DG_INLINE __m256i in_every_lane(const char *in, size_t size) {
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
    _mm256_blend_epi32(in_every_lane(in, size), in_every_lane((in) + (stride), size), second)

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

#else

#define HALVES(v, i) \
    __builtin_shufflevector((singles)(v).a, (singles)(v).b, i, 2 + (i), 4 + (i), 6 + (i))

DG_INLINE int32_t load_one(const char *in, size_t size) {
    uint16_t half;
    int32_t word;
    if (size == 1)
        return (unsigned char)*in;
    memcpy(size == 2 ? (void *)&half : &word, in, size);
    return size == 2 ? half : word;
}

DG_INLINE ints load_apart(const char *in, ptrdiff_t stride, size_t size) {
    return (ints){load_one(in, size), load_one(in + stride, size), load_one(in + 2 * stride, size),
                  load_one(in + 3 * stride, size)};
}

DG_INLINE ints load_adjacent(const char *in, size_t size) {
    uint8_t __attribute__((vector_size(4))) bytes;
    uint16_t __attribute__((vector_size(8))) halves;
    ints whole;
    memcpy(size == 1 ? (void *)&bytes : size == 2 ? (void *)&halves : &whole, in, 4 * size);
    return size == 1   ? __builtin_convertvector(bytes, ints)
           : size == 2 ? __builtin_convertvector(halves, ints)
                       : whole;
}

DG_INLINE doubles load_pairs_apart(const char *in, ptrdiff_t stride) {
    uint64_t first, second;
    memcpy(&first, in, 8);
    memcpy(&second, in + stride, 8);
    return (doubles)(uint64_t __attribute__((vector_size(16)))){first, second};
}

DG_INLINE long_cells load_long_adjacent(const char *in) {
    long_cells cells;
    memcpy(&cells, in, sizeof cells);
    return cells;
}

DG_INLINE long_cells widen(ints cells, bool are_singles) {
    const singles real = (singles)cells;
    return are_singles ? (long_cells){.a = {real[0], real[1]}, .b = {real[2], real[3]}}
                       : (long_cells){.a = {cells[0], cells[1]}, .b = {cells[2], cells[3]}};
}

/* Without `volatile`, gcc 12 drops both conversions. */
DG_INLINE doubles round_to_singles(doubles v) {
    const volatile float first = (float)v[0], second = (float)v[1];
    return (doubles){first, second};
}

#endif

DG_INLINE long_cells load_long_apart(const char *in, ptrdiff_t stride) {
    return (long_cells){.a = load_pairs_apart(in, stride),
                        .b = load_pairs_apart(in + 2 * stride, stride)};
}

DG_INLINE ints low_halves(long_cells cells) {
    return (ints)HALVES(cells, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

DG_INLINE ints high_halves(long_cells cells) {
    return (ints)HALVES(cells, __BYTE_ORDER__ != __ORDER_BIG_ENDIAN__);
}

/* Turns round the bytes of each cell of 2, 4 or 8 bytes. */
DG_INLINE ints swap_bytes(ints cells, size_t size) {
    typedef uint64_t long_bits __attribute__((vector_size(sizeof cells)));
    int_bits v = (int_bits)cells;
    v = (v >> 8 & 0x00ff00ff) | (v & 0x00ff00ff) << 8;
    if (size >= 4)
        v = v >> 16 | v << 16;
    if (size == 8)
        v = (int_bits)((long_bits)v >> 32 | (long_bits)v << 32);
    return (ints)v;
}

/* By a mask whose lanes are all ones or 0. */
DG_INLINE ints choose(ints mask, ints then, ints otherwise) {
#if STAGE_LANES == 8
    return (ints)_mm256_blendv_ps((__m256)otherwise, (__m256)then, (__m256)mask);
#else
    return (then & mask) | (otherwise & ~mask);
#endif
}

DG_INLINE bool any_set(ints v) {
#if STAGE_LANES == 8
    return !_mm256_testz_si256((__m256i)v, (__m256i)v);
#else
    return v[0] | v[1] | v[2] | v[3];
#endif
}
