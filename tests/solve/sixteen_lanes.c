/* The AVX-512 kernel's tallest layout in plain C, so that a CPU without it still tests its
 * geometry. The scan and the groups have four lanes here, as under NEON. */
#include "solve/sweep/kernels/vector.h"

typedef int32_t i32x16 __attribute__((vector_size(64)));

#define OPERATIONS(type)                          \
    static type type##_min(type a, type b) {      \
        return (a & (a < b)) | (b & (a >= b));    \
    }                                             \
    static type type##_max(type a, type b) {      \
        return a ^ b ^ type##_min(a, b);          \
    }                                             \
    static unsigned type##_signs(type v) {        \
        unsigned signs = 0;                       \
        for (size_t j = 0; j < sizeof v / 4; j++) \
            signs |= (unsigned)(v[j] < 0) << j;   \
        return signs;                             \
    }
OPERATIONS(i32x16)
#if LANES == 4
OPERATIONS(ints)
#define PIN_VECTOR(vector) (void)(vector)
#endif

static i32x16 i32x16_shift(i32x16 v, const int32_t *last) {
    for (int j = 0; j < 16; j++)
        v[j] = j < 15 ? v[j + 1] : *last;
    return v;
}

static void i32x16_load_columns(const char *cells, ptrdiff_t stride, i32x16 words[8]) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)8 * 16; i++)
        memcpy((int32_t *)words + i, cells + i % 16 * stride + i / 16 * 4, 4);
}

#include "solve/sweep/kernels/staging/stage.h"

/* Inlined and unrolled, the rest would take minutes to compile. */
#undef DG_INLINE
#define DG_INLINE static

#include "solve/sweep/kernels/solvers.h"

#define LAYOUT thirty_two_rows
#define VECTOR i32x16
#define VECTORS 2
#include "solve/sweep/kernels/strip.h"

const dg_kernel sixteen_lanes = KERNEL_WITH(&thirty_two_rows);
