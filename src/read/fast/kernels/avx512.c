/* The regular row routines for AVX-512. */
#include <immintrin.h>

#include "read/fast/chunk.h"

typedef signed char bytes __attribute__((vector_size(64)));
typedef uint64_t words __attribute__((vector_size(64)));

DG_INLINE void classify(const char *at, char separator, uint64_t *digit, uint64_t *minus,
                        uint64_t *mark, uint64_t *space) {
    const __m512i text = _mm512_loadu_si512(at);
    *digit =
        _mm512_cmple_epu8_mask(_mm512_xor_si512(text, _mm512_set1_epi8('0')), _mm512_set1_epi8(9));
    *minus = _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8('-'));
    *mark = _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(separator));
    *space = _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(' '));
}

DG_INLINE __m512i four_digits(words digits) {
    __m512i pairs = _mm512_maddubs_epi16((__m512i)digits, _mm512_set1_epi16(10 | 1 << 8));
    return _mm512_madd_epi16(pairs, _mm512_set1_epi32(100 | 1 << 16));
}

DG_INLINE words combine(words a, words b, words minus_a, words minus_b) {
    __m512i values = _mm512_madd_epi16(_mm512_packs_epi32(four_digits(a), four_digits(b)),
                                       _mm512_set1_epi32(10000 | 1 << 16));
    const __m512i minus = _mm512_packs_epi32((__m512i)minus_a, (__m512i)minus_b);
    values = _mm512_mask_sub_epi32(values, _mm512_test_epi32_mask(minus, minus),
                                   _mm512_setzero_si512(), values);
    /* Packing interleaved a and b. */
    return (words)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), values);
}

#define PARSER dg_parse_row_avx512
#include "read/fast/kernels/row.h"

#define SHORT_PARSER dg_parse_short_rows_avx512
#include "read/fast/kernels/short_rows.h"
