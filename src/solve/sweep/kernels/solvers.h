/* All of a kernel but its layouts. Beyond vector.h, it takes ints_min, ints_max, ints_signs, which
 * gives a bit for each negative lane, and PIN_VECTOR, which makes the compiler finish a value. */
#pragma once

#include "solve/sweep/kernels/group.h"
#include "solve/sweep/kernels/lines.h"
#include "solve/sweep/kernels/scan.h"
#include "solve/sweep/kernels/staging/stage.h"

/* The layouts go from the tallest to the shortest. */
#define KERNEL_WITH(...)                                                          \
    {                                                                             \
        .layouts = {__VA_ARGS__}, .stage = stage, .narrow_line = narrow_line,     \
        .widen_line = widen_line, .write_needs = write_needs, .scan = scan_block, \
        .group_lanes = LANES, .solve_groups = solve_groups                        \
    }
