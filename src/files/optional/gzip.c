/* Unpacks gzip, with zlib. */
#define ZLIB_CONST
#include <zlib.h>

#include "files/optional/optional.h"

const bool dg_has_gzip = true;

/* Several gzip members count as one text, and zeros may pad them, as gzip itself has it. */
dungeon_status dg_unpack(dg_text packed, dg_file *file, dungeon_error *error) {
    DG_OWNED(inflateEnd) z_stream z = {0};
    char piece[DG_PIECE];
    if (inflateInit2(&z, MAX_WBITS + 16) != Z_OK)
        return DG_NO_MEMORY(error);
    for (bool is_hopeless = false; !is_hopeless;) {
        z.next_in = (const Bytef *)packed.at;
        z.avail_in = (unsigned)DG_MIN(dg_length(packed), 1 << 30);
        z.next_out = (Bytef *)piece;
        z.avail_out = sizeof piece;
        const int code = inflate(&z, Z_NO_FLUSH);
        packed.at = (const char *)z.next_in;
        if (code == Z_MEM_ERROR)
            return DG_NO_MEMORY(error);
        if (code != Z_OK && code != Z_STREAM_END)
            return DG_FAIL(error, DUNGEON_BAD_INPUT, "cannot unpack: the gzip data is %s",
                           code == Z_BUF_ERROR ? "cut short" : "damaged");
        DG_TRY(dg_keep_piece(file, piece, sizeof piece - z.avail_out, &is_hopeless, error));
        if (code == Z_OK)
            continue;
        while (dg_length(packed) && !*packed.at)
            packed.at++;
        if (!dg_is_gzip(packed))
            return !dg_length(packed) ? DUNGEON_OK
                                      : DG_FAIL(error, DUNGEON_BAD_INPUT,
                                                "cannot unpack: there are other bytes after the "
                                                "gzip data; unpack it, and join the parts");
        inflateReset(&z);
    }
    return DUNGEON_OK;
}
