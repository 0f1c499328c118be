/* The NEON kernel. */
#include <arm_neon.h>

#include "solve/sweep/kernels/vector.h"

#define PIN_VECTOR(vector) __asm__ volatile("" : "+w"(vector))

DG_INLINE ints ints_min(ints a, ints b) {
    return (ints)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

DG_INLINE ints ints_max(ints a, ints b) {
    return (ints)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

DG_INLINE unsigned ints_signs(ints v) {
    return (unsigned)vaddvq_s32((int32x4_t)(v >> 31 & (ints){1, 2, 4, 8}));
}

#include "solve/sweep/kernels/solvers.h"

#define LAYOUT sixteen_rows
#define VECTOR ints
#define VECTORS 4
#include "solve/sweep/kernels/strip.h"

#define LAYOUT eight_rows
#define VECTOR ints
#define VECTORS 2
#include "solve/sweep/kernels/strip.h"

const dg_kernel dg_neon_kernel = KERNEL_WITH(&sixteen_rows, &eight_rows);
