/* Feeds one reader, named by FORMAT, whatever libFuzzer makes. The first byte picks the options.
 * Beyond what the sanitizers see, the fast and tolerant paths must agree, and no message may hold
 * a control character. */
#include <stdlib.h>

#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_printable(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if ((*at < ' ' && *at != '\n') || *at == 0x7f || (*at == 0xc2 && at[1] < 0xa0))
            return false;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    dungeon_read_options options = dungeon_read_defaults();
    options.format = FORMAT;
    options.scale = data[0] & 1 ? (data[0] & 2 ? "-300" : "0.25") : NULL;
    options.wall = data[0] & 4 ? "-9" : NULL;
    options.header = (dungeon_choice)((data[0] >> 3) % 3);
    options.index = (dungeon_choice)((data[0] >> 3) / 3 % 3);
    options.decimal_comma = (dungeon_choice)((data[0] >> 3) / 9 % 3);
    char legend[256] = "";
    if (FORMAT == DUNGEON_FORMAT_MAP) { /* a first line of up to that size is the legend */
        const uint8_t *end = memchr(data + 1, '\n', DG_MIN(size - 1, sizeof legend));
        const size_t length = end ? (size_t)(end - data) - 1 : 0;
        options.legend = memcpy(legend, data + 1, length);
        data += length, size -= length;
    }
    const dg_isa isa = size % 2 && dg_cpu_has(DG_AVX512) ? DG_AVX512
                       : dg_cpu_has(DG_AVX2)             ? DG_AVX2
                                                         : DG_SCALAR;
    reading slow = read_as_text((const char *)data + 1, size - 1, &options, 0, DG_SCALAR);
    reading fast = read_as_text((const char *)data + 1, size - 1, &options, 24, isa);
    if (!same_reading(&slow, &fast) || !is_printable(slow.grids) || !is_printable(slow.notes))
        abort();
    free(slow.grids);
    free(fast.grids);
    return 0;
}
