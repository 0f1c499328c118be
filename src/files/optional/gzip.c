/* Unpacks gzip, with zlib. */
#include <zlib.h>

#include "files/optional/optional.h"

const bool dg_has_gzip = true;

/* Several gzip members count as one text, and zeros may pad them, as gzip itself has it. */
static dungeon_status unpack_members(dg_spooling *in, z_stream *z) {
    unsigned char piece[DG_PIECE];
    bool is_between = false, has_ended_once = false;
    while (!in->is_foreign) {
        if (!in->unread_count)
            DG_TRY(dg_refill(in));
        if (is_between && !in->unread_count)
            break;
        if (is_between && !*in->unread) {
            in->unread++;
            in->unread_count--;
            continue;
        }
        z->next_in = in->unread;
        z->avail_in = (unsigned)in->unread_count;
        z->next_out = piece;
        z->avail_out = sizeof piece;
        const int code = inflate(z, Z_NO_FLUSH);
        in->unread = z->next_in;
        in->unread_count = z->avail_in;
        if (code == Z_MEM_ERROR)
            return DG_NO_MEMORY(in->error);
        if (code != Z_OK && code != Z_STREAM_END)
            return DG_FAIL(
                in->error, DUNGEON_BAD_INPUT, "cannot unpack: %s",
                has_ended_once && z->total_in <= 2
                    ? "there are other bytes after the gzip data; unpack it, and join the parts"
                : code == Z_BUF_ERROR ? "the gzip data is cut short"
                                      : "the gzip data is damaged");
        DG_TRY(dg_keep_piece(in, piece, sizeof piece - z->avail_out));
        is_between = code == Z_STREAM_END && inflateReset(z) == Z_OK;
        has_ended_once |= is_between;
    }
    return DUNGEON_OK;
}

dungeon_status dg_unpack(dg_spooling *in) {
    z_stream z = {0};
    const dungeon_status status =
        inflateInit2(&z, MAX_WBITS + 16) == Z_OK ? unpack_members(in, &z) : DG_NO_MEMORY(in->error);
    inflateEnd(&z);
    return status;
}
