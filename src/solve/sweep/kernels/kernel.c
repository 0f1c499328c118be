/* The kernels that this build has. */
#include "solve/sweep/kernels/lines.h"
#include "solve/sweep/kernels/staging/stage.h"

/* For any CPU. It has no strips, so every tile goes to dg_solve_portably. */
static const dg_kernel scalar = {
    .stage = stage, .narrow_line = narrow_line, .widen_line = widen_line};

extern const dg_kernel dg_neon_kernel, dg_avx2_kernel, dg_avx512_kernel;

const dg_kernel *dg_kernel_for(dg_isa isa) {
    static const dg_kernel *const kernels[DG_ISA_COUNT] = {
        [DG_SCALAR] = &scalar,
#if defined(__x86_64__)
        [DG_AVX2] = &dg_avx2_kernel,
        [DG_AVX512] = &dg_avx512_kernel,
#elif defined(__aarch64__)
        [DG_NEON] = &dg_neon_kernel,
#endif
    };
    return kernels[isa];
}
