/* The AVX2 kernel. */
#include "solve/sweep/kernels/x86.h"

const dg_kernel dg_avx2_kernel = KERNEL_WITH(&sixteen_rows, &eight_rows, &four_rows);
