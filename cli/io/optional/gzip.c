/* Unpacks gzip, with zlib. */
#include <errno.h>
#include <zlib.h>

#include "io/spooling.h"

const bool has_gzip = true;

/* Several gzip members count as one text, and zeros may pad them, as gzip itself has it. */
static bool unpack_members(spooling *in, z_stream *z) {
    unsigned char *piece = in->piece + PIECE;
    source *s = in->source;
    bool is_between = false, has_ended_once = false;
    while (!in->is_foreign) {
        if (!in->unread_count && !refill(in))
            return false;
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
        z->avail_out = PIECE;
        const int code = inflate(z, Z_NO_FLUSH);
        in->unread = z->next_in;
        in->unread_count = z->avail_in;
        if (code == Z_MEM_ERROR)
            return refuse(s, "cannot unpack", strerror(ENOMEM));
        if (code != Z_OK && code != Z_STREAM_END)
            return refuse(
                s, "cannot unpack",
                has_ended_once && z->total_in <= 2
                    ? "there are other bytes after the gzip data; unpack it, and join the parts"
                : code == Z_BUF_ERROR ? "the gzip data is cut short"
                                      : "the gzip data is damaged");
        if (!keep_piece(in, piece, PIECE - z->avail_out))
            return false;
        is_between = code == Z_STREAM_END && inflateReset(z) == Z_OK;
        has_ended_once |= is_between;
    }
    return true;
}

bool unpack(spooling *in) {
    z_stream z = {0};
    const bool is_well = inflateInit2(&z, MAX_WBITS + 16) == Z_OK
                             ? unpack_members(in, &z)
                             : refuse(in->source, "cannot unpack", strerror(ENOMEM));
    inflateEnd(&z);
    return is_well;
}
