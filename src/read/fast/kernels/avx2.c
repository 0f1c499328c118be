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

DG_INLINE words deinterleave(words packed) {
    return (words)_mm256_permute4x64_epi64((__m256i)packed, 0xd8);
}

#define INTRINSIC(name) _mm256_##name
#define KERNEL dg_rows_avx2
#include "read/fast/kernels/rows.h"
