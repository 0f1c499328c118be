/* What the scan does with a vector, in 4 lanes or 8.
 *
 * Include it after defining SCAN_VECTOR, a type of int32 lanes with load, min, max, signs,
 * any_negative and if_negative, and SCAN_LANES. */
#pragma once

#include "base/base.h"

#define SCAN_JOIN_(a, b) a##_##b
#define SCAN_JOIN(a, b) SCAN_JOIN_(a, b)
#define SCAN_MIN SCAN_JOIN(SCAN_VECTOR, min)
#define SCAN_MAX SCAN_JOIN(SCAN_VECTOR, max)
#define ANY_NEGATIVE SCAN_JOIN(SCAN_VECTOR, any_negative)
#define LOAD_COLUMNS SCAN_JOIN(SCAN_VECTOR, load)
#define SIGNS SCAN_JOIN(SCAN_VECTOR, signs)
#define IF_NEGATIVE SCAN_JOIN(SCAN_VECTOR, if_negative)

typedef SCAN_VECTOR scan_lanes;
typedef uint32_t scan_bits __attribute__((vector_size(sizeof(scan_lanes))));

/* Each lane takes the one that is named for it. Every group of four lanes is shuffled alike, as
 * that is quickest, and then the second takes from the last lane of the first. */
#if SCAN_LANES == 8
#define IN_FOURS(a, b, w, x, y, z) \
    __builtin_shufflevector(a, b, w, x, y, z, (w) + 4, (x) + 4, (y) + 4, (z) + 4)
#define REVERSED(v) __builtin_shufflevector(v, v, 7, 6, 5, 4, 3, 2, 1, 0)
#define AFTER_ONE(first, v) __builtin_shufflevector(first, v, 0, 8, 9, 10, 11, 12, 13, 14)
#define IN_PAIRS_UP(v) __builtin_shufflevector(v, v, 0, 1, 4, 5, 2, 3, 6, 7)
#define IN_PAIRS_DOWN(v) __builtin_shufflevector(v, v, 7, 6, 3, 2, 5, 4, 1, 0)
#else
#define IN_FOURS(a, b, w, x, y, z) __builtin_shufflevector(a, b, w, x, y, z)
#define REVERSED(v) __builtin_shufflevector(v, v, 3, 2, 1, 0)
#define AFTER_ONE(first, v) __builtin_shufflevector(first, v, 0, 4, 5, 6)
#define IN_PAIRS_UP(v) (v)
#define IN_PAIRS_DOWN(v) REVERSED(v)
#endif

/* In two shuffles, which the next vector waits for half as long as for one across all lanes. */
DG_INLINE scan_lanes last_in_every_lane(scan_lanes v) {
    v = IN_FOURS(v, v, 3, 3, 3, 3);
#if SCAN_LANES == 8
    DG_PIN_VECTOR(v);
    v = __builtin_shufflevector(v, v, 4, 5, 6, 7, 4, 5, 6, 7);
#endif
    return v;
}

/* Keeps the compiler from putting off a step until its result is wanted. */
DG_INLINE scan_lanes settled(scan_lanes v) {
    DG_PIN_VECTOR(v);
    return v;
}

DG_INLINE scan_lanes wrapping_add(scan_lanes a, scan_lanes b) {
    return (scan_lanes)((scan_bits)a + (scan_bits)b);
}

DG_INLINE scan_lanes wrapping_subtract(scan_lanes a, scan_lanes b) {
    return (scan_lanes)((scan_bits)a - (scan_bits)b);
}

#if SCAN_LANES == 8
/* The second four lanes take the last of the first four, and those take `first`. */
DG_INLINE scan_lanes carry_over(scan_lanes first, scan_lanes v) {
    scan_lanes ends = IN_FOURS(v, v, 3, 3, 3, 3);
    DG_PIN_VECTOR(ends);
    return __builtin_shufflevector(first, ends, 0, 1, 2, 3, 8, 9, 10, 11);
}
#endif
