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

DG_INLINE words deinterleave(words packed) {
    return (words)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                           (__m512i)packed);
}

#define INTRINSIC(name) _mm512_##name
#define KERNEL dg_rows_avx512
#include "read/fast/kernels/rows.h"
