/* Lines of slack, between 64 bits, 32 bits and needs. They are plain loops: each kernel's file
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

/* The needs go `step` apart. */
static inline void write_needs(const int32_t *restrict slack, int64_t *restrict needs, size_t count,
                               ptrdiff_t step, int64_t need_at_zero) {
    size_t left = count;
#ifdef DG_WRITE_FOUR_NEEDS
    for (; step == -1 && left >= 4; left -= 4)
        DG_WRITE_FOUR_NEEDS(slack + left - 4, needs - (left - 1), true, need_at_zero);
    for (; step == 1 && left >= 4; left -= 4)
        DG_WRITE_FOUR_NEEDS(slack + left - 4, needs + left - 4, false, need_at_zero);
#endif
    for (size_t i = 0; i < left; i++)
        needs[(ptrdiff_t)i * step] = slack[i] < 0 ? DUNGEON_INFINITE : need_at_zero - slack[i];
}
