/* A plain file is mapped. A pipe or a gzipped file is spooled, since a grid is solved from its end.
 */

#include <errno.h>
#include <stdlib.h>

#include "args/options.h"
#include "io/spooling.h"
#include "read/read.h"

bool refuse(source *s, const char *what, const char *why) {
    dg_set_error(&s->error, "%s: %s", what, why);
    return false;
}

/* Whether an operand that names no file is meant as a grid. */
static bool is_grid_itself(const char *operand) {
    const dg_text text = dg_trim(dg_text_of(operand));
    if (strpbrk(operand, "\n\r") || dg_contains_any(text, "[[ {{ (( =") || !dg_length(text))
        return true;
    if (strpbrk(operand, "[{(") && strpbrk(operand, ",; ") &&
        dg_is_one_of((uint32_t)text.end[-1], "]});"))
        return true;
    return dg_is_one_of((uint32_t)*text.at, "[{")
               ? !dg_is_letter((uint32_t)text.end[-1])
               : dg_starts_like_number(text) && !operand[strspn(operand, "0123456789,;\t +-.#Xx")];
}

bool keep_piece(spooling *in, const unsigned char *bytes, size_t count) {
    source *s = in->source;
    if (dg_spool_size(&s->spool) + (uint64_t)count > in->limit) {
        dg_set_error(&s->error,
                     "the input is larger than the limit of %llu MiB on what is %s; raise it with "
                     "--spool-limit, or name a plain file",
                     (unsigned long long)(in->limit >> 20),
                     in->is_gzip ? "unpacked" : "taken from a pipe");
        return false;
    }
    if (!dg_spool_size(&s->spool)) /* then the reader will say what is wrong with it */
        in->is_foreign = dg_is_foreign((dg_text){(const char *)bytes, (const char *)bytes + count});
    return dg_spool_append(&s->spool, bytes, count, &s->error) == DUNGEON_OK;
}

bool refill(spooling *in) {
    in->unread = in->piece;
    in->unread_count = 0;
    while (!in->has_ended && in->unread_count < 1024) {
        const ptrdiff_t count =
            read_some(in->source->file, in->piece + in->unread_count, PIECE - in->unread_count);
        if (count < 0)
            return refuse(in->source, "cannot read", strerror(errno));
        in->unread_count += (size_t)count;
        in->has_ended = !count;
    }
    return true;
}

static bool spool_pieces(spooling *in) {
    if (!refill(in))
        return false;
    in->is_gzip = in->unread_count >= 2 && !memcmp(in->unread, "\x1f\x8b", 2);
    if (in->is_gzip)
        return unpack(in);
    while (!in->is_foreign && in->unread_count)
        if (!keep_piece(in, in->unread, in->unread_count) || (!in->is_foreign && !refill(in)))
            return false;
    return true;
}

static bool spool_file(source *s, uint64_t limit) {
    spooling in = {.source = s, .limit = limit, .piece = dg_allocate(2, PIECE)};
    s->spool = (dg_spool){.directory = temporary_directory(), .heap_limit = 4 << 20};
    const bool is_well = in.piece ? spool_pieces(&in) : refuse(s, "cannot read", strerror(ENOMEM));
    free(in.piece);
    if (!is_well || dg_spool_finish(&s->spool, &s->bytes.at, &s->error) != DUNGEON_OK)
        return false;
    s->bytes.end = s->bytes.at + dg_spool_size(&s->spool);
    return true;
}

static bool map_file(source *s) {
    size_t size;
    char magic[2];
    if (!size_of_unread_file(s->file, &size) || !read_at(s->file, magic, 2, 0) ||
        !memcmp(magic, "\x1f\x8b", 2))
        return false;
    const char *mapping = dg_map_file(s->file, size);
    if (!mapping)
        return false;
    s->bytes = s->mapping = (dg_text){mapping, mapping + size};
    snprintf(s->lost_message, sizeof s->lost_message,
             "%s: cannot read: the file shrank, or its disk failed, while it was being read\n",
             shown(s->name).text);
    set_lost_file_message(s->lost_message);
    return true;
}

static bool open_file(source *s, const char *operand) {
    const bool is_stdin = !operand || !strcmp(operand, "-");
    *s = (source){.name = is_stdin ? "stdin" : operand};
    s->file = open_to_read(is_stdin ? NULL : operand);
    return s->file >= 0;
}

bool copy_source(source *s, const char *path, uint64_t spool_limit) {
    if (!open_file(s, path))
        return refuse(s, "cannot open", strerror(errno));
    const bool is_copied = spool_file(s, spool_limit);
    dg_close(s->file);
    s->file = -1;
    return is_copied;
}

bool open_source(source *s, const char *operand, uint64_t spool_limit, bool may_be_text) {
    if (open_file(s, operand))
        return map_file(s) || spool_file(s, spool_limit) || report_error(s->name, &s->error);
    const int failure = errno;
    const bool is_stdin = s->name != operand;
    if (!is_stdin && (failure == ENOENT || failure == ENAMETOOLONG || failure == ENOTDIR) &&
        (may_be_text || is_grid_itself(operand))) {
        s->name = "argument";
        s->bytes = dg_text_of(operand);
        return true;
    }
    if (!is_stdin && failure == ENOENT && similar_command(operand))
        return complain("no such file or command: %s; did you mean `dungeon %s`?",
                        shown(operand).text, similar_command(operand));
    return refuse(s, "cannot open", strerror(failure)) || report_error(s->name, &s->error);
}

bool source_is_whole(const source *s) {
    size_t size;
    if (!s->mapping.at || !size_of_unread_file(s->file, &size) || size >= dg_length(s->mapping))
        return true;
    erase_progress();
    fputs(s->lost_message, stderr);
    return false;
}

void close_source(source *s) {
    if (s->mapping.at) {
        set_lost_file_message(NULL);
        dg_unmap_file(s->mapping.at, dg_length(s->mapping));
    }
    if (s->file >= 0)
        dg_close(s->file);
    dg_spool_free(&s->spool);
}
