/* The vectors of the instruction set that is being compiled for. Whatever C's vector operators
 * cannot say, or say slowly, is in eight_lanes.h for AVX2 and in four_lanes.h for any other CPU.
 * The two define the same names, and the second says what each one does. */
#pragma once

#include "base/base.h"

#ifdef __AVX2__
#define LANES 8
#else
#define LANES 4
#endif

typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t int_bits __attribute__((vector_size(4 * LANES)));
typedef uint64_t long_bits __attribute__((vector_size(4 * LANES)));
typedef float singles __attribute__((vector_size(4 * LANES)));
typedef double doubles __attribute__((vector_size(4 * LANES)));

/* Cells of eight bytes take two vectors. Of each four cells, `a` has the first two and `b` the
 * others, since x86 shuffles quickest within 128 bits. */
typedef struct long_cells {
    doubles a, b;
} long_cells;

#if LANES == 8
#include "solve/sweep/kernels/eight_lanes.h"
#else
#include "solve/sweep/kernels/four_lanes.h"
#endif

DG_INLINE ints in_every_lane(int32_t value) {
    return (ints){0} + value;
}

DG_INLINE ints wrapping_add(ints a, ints b) {
    return (ints)((int_bits)a + (int_bits)b);
}

DG_INLINE ints wrapping_subtract(ints a, ints b) {
    return (ints)((int_bits)a - (int_bits)b);
}
