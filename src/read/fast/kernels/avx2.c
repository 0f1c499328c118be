/* The regular row routines for AVX2. */
#include <immintrin.h>

#include "read/fast/chunk.h"

typedef signed char bytes __attribute__((vector_size(32)));
typedef uint64_t words __attribute__((vector_size(32)));

DG_INLINE uint64_t bits(bytes low, bytes high) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)low) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8((__m256i)high) << 32;
}

DG_INLINE bytes digits_in(bytes text) { /* moves '0' to the lowest signed byte */
    return (bytes)_mm256_add_epi8((__m256i)text, _mm256_set1_epi8(128 - '0')) < -118;
}

DG_INLINE void classify(const char *at, char separator, uint64_t *digit, uint64_t *minus,
                        uint64_t *mark, uint64_t *space) {
    bytes low, high;
    memcpy(&low, at, sizeof low);
    memcpy(&high, at + sizeof low, sizeof high);
    *digit = bits(digits_in(low), digits_in(high));
    *minus = bits(low == '-', high == '-');
    *mark = bits(low == (signed char)separator, high == (signed char)separator);
    *space = bits(low == ' ', high == ' ');
}

DG_INLINE __m256i four_digits(words digits) {
    __m256i pairs = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(10 | 1 << 8));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 | 1 << 16));
}

DG_INLINE words combine(words a, words b, words minus_a, words minus_b) {
    __m256i values = _mm256_madd_epi16(_mm256_packs_epi32(four_digits(a), four_digits(b)),
                                       _mm256_set1_epi32(10000 | 1 << 16));
    __m256i positive = _mm256_cmpeq_epi32(_mm256_packs_epi32((__m256i)minus_a, (__m256i)minus_b),
                                          _mm256_setzero_si256());
    values = _mm256_sub_epi32(positive, _mm256_xor_si256(values, positive));
    return (words)_mm256_permute4x64_epi64(values, 0xd8); /* packing interleaved a and b */
}

#define PARSER dg_parse_row_avx2
#include "read/fast/kernels/row.h"

#define SHORT_PARSER dg_parse_short_rows_avx2
#include "read/fast/kernels/short_rows.h"
