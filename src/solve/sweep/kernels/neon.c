/* The NEON kernel. It has no wide layout: there is no 64-bit min or max. */
#include <arm_neon.h>

#include "solve/sweep/kernels/staging/stage.h"

#define DG_PIN_VECTOR(vector) __asm__ volatile("" : "+w"(vector))

typedef int32_t i32x4 __attribute__((vector_size(16)));

DG_INLINE void i32x4_load(const char *cells, ptrdiff_t stride, i32x4 words[4]) {
    int32x4_t rows[4];
    for (int j = 0; j < 4; j++)
        memcpy(&rows[j], cells + j * stride, sizeof rows[j]);
    int32x4x2_t even = vzipq_s32(rows[0], rows[2]), odd = vzipq_s32(rows[1], rows[3]);
    int32x4x2_t low = vzipq_s32(even.val[0], odd.val[0]), high = vzipq_s32(even.val[1], odd.val[1]);
    words[0] = (i32x4)low.val[0];
    words[1] = (i32x4)low.val[1];
    words[2] = (i32x4)high.val[0];
    words[3] = (i32x4)high.val[1];
}

DG_INLINE i32x4 i32x4_min(i32x4 a, i32x4 b) {
    return (i32x4)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

DG_INLINE i32x4 i32x4_max(i32x4 a, i32x4 b) {
    return (i32x4)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

DG_INLINE bool i32x4_any_negative(i32x4 v) {
    return vminvq_s32((int32x4_t)v) < 0;
}

DG_INLINE unsigned i32x4_signs(i32x4 v) {
    return (unsigned)vaddvq_s32((int32x4_t)(v >> 31 & (i32x4){1, 2, 4, 8}));
}

DG_INLINE i32x4 i32x4_if_negative(i32x4 test, i32x4 then, i32x4 otherwise) {
    return (i32x4)vbslq_s32(vcltzq_s32((int32x4_t)test), (int32x4_t)then, (int32x4_t)otherwise);
}

DG_INLINE i32x4 i32x4_shift(i32x4 v, const int32_t *last) {
    return (i32x4)vextq_s32((int32x4_t)v, vld1q_dup_s32(last), 1);
}

#define LAYOUT dg_neon_tall
#define RECORDS
#define VECTOR i32x4
#define CELLS i32x4
#define WORDS 4
#define VECTORS 4
#define SMALL_CELLS 1
#include "solve/sweep/kernels/strip.h"

#define LAYOUT dg_neon_short
#define RECORDS
#define VECTOR i32x4
#define CELLS i32x4
#define WORDS 4
#define VECTORS 2
#define SMALL_CELLS 0
#include "solve/sweep/kernels/strip.h"

#define GROUP_VECTOR i32x4
#include "solve/sweep/kernels/group.h"

#define SCAN_VECTOR i32x4
#define SCAN_LANES 4
#include "solve/sweep/kernels/scan.h"

const dg_kernel dg_neon_kernel = {.narrow = {&dg_neon_tall, &dg_neon_short},
                                  .stage = stage,
                                  .narrow_line = narrow_line,
                                  .widen_line = widen_line,
                                  .write_needs = write_needs,
                                  .scan = scan_rows,
                                  .group_lanes = GROUP_LANES,
                                  .solve_groups = solve_groups};
