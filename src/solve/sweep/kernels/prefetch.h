/* Fetches the next strip while this one is solved. A strip reads many rows at once, which memory
 * serves badly; here they are asked for one after another, at the same pace. */
#pragma once

#include "base/base.h"

typedef struct dg_prefetcher {
    uintptr_t at, row_end; /* not pointers, as they may stray past the grid; `at` is 0 for none */
    ptrdiff_t stride;
    size_t row_bytes;
} dg_prefetcher;

/* In place of none, one that keeps asking for a line that is at hand, so that no loop need test. */
DG_INLINE dg_prefetcher dg_prefetcher_or_idle(dg_prefetcher ahead, const void *at_hand) {
    return ahead.at ? ahead
                    : (dg_prefetcher){.at = (uintptr_t)at_hand, .row_end = (uintptr_t)at_hand};
}

DG_INLINE void dg_prefetch(const dg_prefetcher *ahead, int line) {
    __builtin_prefetch((const char *)(ahead->at + 64 * (uintptr_t)line), 0, 2);
}

DG_INLINE void dg_advance_prefetch(dg_prefetcher *ahead, int bytes) {
    ahead->at += (uintptr_t)bytes;
    if (ahead->at >= ahead->row_end) {
        ahead->row_end += (uintptr_t)ahead->stride;
        ahead->at = ahead->row_end - ahead->row_bytes;
    }
}
