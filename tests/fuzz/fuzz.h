/* What every fuzzer checks beyond what the sanitizers see: the fast and tolerant paths must agree,
 * and no message may hold a control character. */
#pragma once

#include <stdlib.h>

#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline bool is_printable(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if ((*at < ' ' && *at != '\n') || *at == 0x7f || (*at == 0xc2 && at[1] < 0xa0))
            return false;
    return true;
}

static inline void check_both_paths(const char *text, size_t size,
                                    const dungeon_read_options *options) {
    const dg_isa isa = size % 2 && dg_cpu_has(DG_AVX512) ? DG_AVX512
                       : dg_cpu_has(DG_AVX2)             ? DG_AVX2
                                                         : DG_SCALAR;
    reading slow = read_as_text(text, size, options, 0, DG_SCALAR);
    reading fast = read_as_text(text, size, options, 24, isa);
    if (!same_reading(&slow, &fast) || !is_printable(slow.grids) || !is_printable(slow.notes))
        abort();
    free(slow.grids);
    free(fast.grids);
}
