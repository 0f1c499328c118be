/* The AVX2 kernel. It has no wide layout: without a 64-bit min and max, scalar rows are as fast. */
#include "solve/sweep/kernels/x86.h"

#include "solve/sweep/kernels/staging/stage.h"

#define LAYOUT dg_avx2_tall
#define RECORDS
#define VECTOR i32x8
#define CELLS i32x8
#define WORDS 4
#define VECTORS 2
#define SMALL_CELLS 1
#define LONG_CELLS
#include "solve/sweep/kernels/strip.h"

#define LAYOUT dg_avx2_short
#define RECORDS
#define VECTOR i32x8
#define CELLS i32x8
#define WORDS 4
#define VECTORS 1
#define SMALL_CELLS 0
#include "solve/sweep/kernels/strip.h"

#define LAYOUT dg_avx2_thin
#define RECORDS
#define VECTOR i32x4
#define CELLS i32x4
#define WORDS 4
#define VECTORS 1
#define SMALL_CELLS 0
#include "solve/sweep/kernels/strip.h"

#define GROUP_VECTOR i32x8
#include "solve/sweep/kernels/group.h"

#define SCAN_VECTOR i32x8
#define SCAN_LANES 8
#include "solve/sweep/kernels/scan.h"

const dg_kernel dg_avx2_kernel = {.narrow = {&dg_avx2_tall, &dg_avx2_short, &dg_avx2_thin},
                                  .stage = stage,
                                  .narrow_line = narrow_line,
                                  .widen_line = widen_line,
                                  .write_needs = write_needs,
                                  .scan = scan_rows,
                                  .group_lanes = GROUP_LANES,
                                  .solve_groups = solve_groups};
