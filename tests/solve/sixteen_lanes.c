/* The AVX-512 kernel's layouts in plain C, so that a CPU without it still tests their geometry. */
#include "solve/sweep/kernels/staging/stage.h"

#define DG_PIN_VECTOR(vector) (void)(vector)

#define OPERATIONS(type, lane, lanes)                                            \
    typedef lane type __attribute__((vector_size((lanes) * sizeof(lane))));      \
    static type type##_min(type a, type b) {                                     \
        return (a & (a < b)) | (b & (a >= b));                                   \
    }                                                                            \
    static type type##_max(type a, type b) {                                     \
        return a ^ b ^ type##_min(a, b);                                         \
    }                                                                            \
    static __attribute__((unused)) type type##_shift(type v, const lane *last) { \
        for (int j = 0; j < (lanes); j++)                                        \
            v[j] = j + 1 < (lanes) ? v[j + 1] : *last;                           \
        return v;                                                                \
    }
OPERATIONS(i32x16, int32_t, 16)
OPERATIONS(i64x8, int64_t, 8)
OPERATIONS(i32x8, int32_t, 8)

static bool i32x8_any_negative(i32x8 v) {
    return (v[0] | v[1] | v[2] | v[3] | v[4] | v[5] | v[6] | v[7]) < 0;
}

static unsigned i32x8_signs(i32x8 v) {
    unsigned signs = 0;
    for (int j = 0; j < 8; j++)
        signs |= (unsigned)(v[j] < 0) << j;
    return signs;
}

static i32x8 i32x8_if_negative(i32x8 test, i32x8 then, i32x8 otherwise) {
    return (then & (test < 0)) | (otherwise & (test >= 0));
}

static void load(const char *cells, ptrdiff_t stride, void *out, ptrdiff_t lanes, ptrdiff_t words) {
    for (ptrdiff_t i = 0; i < words * lanes; i++)
        memcpy((int32_t *)out + i, cells + i % lanes * stride + i / lanes * 4, 4);
}
#define i32x16_load(cells, stride, out) load(cells, stride, out, 16, 8)
#define i32x8_load(cells, stride, out) load(cells, stride, out, 8, 4)

/* Inlined and unrolled, this would take minutes to compile. */
#undef DG_INLINE
#define DG_INLINE static

#define LAYOUT test_tall
#define VECTOR i32x16
#define CELLS i32x16
#define WORDS 8
#define VECTORS 2
#define SMALL_CELLS 1
#include "solve/sweep/kernels/strip.h"

#define LAYOUT test_wide
#define VECTOR i64x8
#define CELLS i32x8
#define WORDS 4
#define VECTORS 1
#define SMALL_CELLS 0
#include "solve/sweep/kernels/strip.h"

#define GROUP_VECTOR i32x8
#include "solve/sweep/kernels/group.h"

#define SCAN_VECTOR i32x8
#define SCAN_LANES 8
#include "solve/sweep/kernels/scan.h"

const dg_kernel sixteen_lanes = {.narrow = {&test_tall},
                                 .wide = &test_wide,
                                 .stage = stage,
                                 .narrow_line = narrow_line,
                                 .widen_line = widen_line,
                                 .write_needs = write_needs,
                                 .scan = scan_rows,
                                 .group_lanes = GROUP_LANES,
                                 .solve_groups = solve_groups};
