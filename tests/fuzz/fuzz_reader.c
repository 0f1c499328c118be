/* Feeds one reader, named by FORMAT, whatever libFuzzer makes. The first byte picks the options. */
#include "fuzz/fuzz.h"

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
    char legend[256];
    if (options.format == DUNGEON_FORMAT_MAP) { /* a first line of up to that size is the legend */
        const uint8_t *end = memchr(data + 1, '\n', DG_MIN(size - 1, sizeof legend));
        const size_t length = end ? (size_t)(end - data) - 1 : 0;
        legend[length] = 0;
        options.legend = memcpy(legend, data + 1, length);
        data += length;
        size -= length;
    }
    check_both_paths((const char *)data + 1, size - 1, &options);
    return 0;
}
