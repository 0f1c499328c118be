/* Lines of slack, between 64 bits and 32. They are plain loops: each kernel's file
 * includes them, so that the compiler vectorises them for that instruction set. */
#pragma once

#include "solve/sweep/kernels/kernel.h"

static bool narrow_line(const int64_t *restrict wide, int32_t *restrict narrow, size_t count,
                        int64_t base) {
    uint64_t spill = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t dead = -(uint64_t)(wide[i] < 0), offset = (uint64_t)wide[i] - (uint64_t)base;
        spill |= offset & ~dead;
        narrow[i] = (int32_t)(offset | dead);
    }
    return spill <= INT32_MAX;
}

static void widen_line(const int32_t *restrict narrow, int64_t *restrict wide, size_t count,
                       int64_t base) {
    for (size_t i = 0; i < count; i++)
        wide[i] = (narrow[i] + base) | -(int64_t)(narrow[i] < 0);
}
