/* A plain file is mapped. A pipe or a gzipped file is spooled, since a grid is solved from its end.
 */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "args/options.h"
#include "read/read.h"

enum { PIECE = 1 << 17 };

const char *temporary_directory(void) {
    const char *directory = getenv("TMPDIR");
    return directory && *directory ? directory : "/tmp";
}

static bool refuse(const source *s, const char *what, const char *why) {
    remark(s->name, "%s: %s", what, why);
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

typedef struct spooling {
    source *source;
    uint64_t limit;
    bool is_gzip, is_foreign;
} spooling;

static bool keep_piece(spooling *in, const unsigned char *bytes, size_t count) {
    source *s = in->source;
    dungeon_error error;
    if (dg_spool_size(&s->spool) + (uint64_t)count > in->limit) {
        remark(s->name,
               "the input is larger than the limit of %llu MiB on what is %s; raise it with "
               "--spool-limit, or name a plain file",
               (unsigned long long)(in->limit >> 20),
               in->is_gzip ? "unpacked" : "taken from a pipe");
        return false;
    }
    if (!dg_spool_size(&s->spool)) /* then the reader will say what is wrong with it */
        in->is_foreign = dg_is_foreign((dg_text){(const char *)bytes, (const char *)bytes + count});
    return dg_spool_append(&s->spool, bytes, count, &error) == DUNGEON_OK ||
           report_error(s->name, &error);
}

/* Fills the stream's input, which is empty afterwards only at the end of the file. */
static bool refill(const source *s, z_stream *z) {
    static unsigned char piece[PIECE];
    z->next_in = piece;
    z->avail_in = 0;
    for (ssize_t count = 1; count && z->avail_in < 1024;) {
        count = read(s->file, piece + z->avail_in, sizeof piece - z->avail_in);
        if (count < 0 && errno != EINTR)
            return refuse(s, "cannot read", strerror(errno));
        z->avail_in += (unsigned)DG_MAX(count, 0);
    }
    return true;
}

/* Several gzip members count as one text, and zeros may pad them, as gzip itself has it. */
static bool unpack(spooling *in, z_stream *z) {
    static unsigned char piece[PIECE];
    const source *s = in->source;
    bool is_between = false, has_ended_once = false;
    while (!in->is_foreign) {
        if (!z->avail_in && !refill(s, z))
            return false;
        if (is_between && !z->avail_in)
            break;
        if (is_between && !*z->next_in) {
            z->next_in++, z->avail_in--;
            continue;
        }
        z->next_out = piece, z->avail_out = sizeof piece;
        const int code = inflate(z, Z_NO_FLUSH);
        if (code == Z_MEM_ERROR)
            return refuse(s, "cannot unpack", strerror(ENOMEM));
        if (code != Z_OK && code != Z_STREAM_END)
            return refuse(
                s, "cannot unpack",
                has_ended_once && z->total_in <= 2
                    ? "there are other bytes after the gzip data; unpack it, and join the parts"
                : code == Z_BUF_ERROR ? "the gzip data is cut short"
                                      : "the gzip data is damaged");
        if (!keep_piece(in, piece, sizeof piece - z->avail_out))
            return false;
        is_between = code == Z_STREAM_END && inflateReset(z) == Z_OK;
        has_ended_once |= is_between;
    }
    return true;
}

static bool spool_file(source *s, uint64_t limit) {
    spooling in = {s, limit};
    z_stream z = {0};
    dungeon_error error;
    s->spool = (dg_spool){.directory = temporary_directory(), .heap_limit = 4 << 20};
    bool is_well = refill(s, &z);
    in.is_gzip = is_well && z.avail_in >= 2 && !memcmp(z.next_in, "\x1f\x8b", 2);
    if (in.is_gzip) {
        is_well = inflateInit2(&z, MAX_WBITS + 16) == Z_OK
                      ? unpack(&in, &z)
                      : refuse(s, "cannot unpack", strerror(ENOMEM));
        inflateEnd(&z);
    }
    while (is_well && !in.is_gzip && !in.is_foreign && z.avail_in)
        is_well = keep_piece(&in, z.next_in, z.avail_in) && (in.is_foreign || refill(s, &z));
    if (!is_well)
        return false;
    if (dg_spool_finish(&s->spool, &s->bytes.at, &error) != DUNGEON_OK)
        return report_error(s->name, &error);
    s->bytes.end = s->bytes.at + dg_spool_size(&s->spool);
    return true;
}

static bool map_file(source *s) {
    struct stat status;
    char magic[2];
    if (fstat(s->file, &status) != 0 || !S_ISREG(status.st_mode) ||
        lseek(s->file, 0, SEEK_CUR) != 0 || pread(s->file, magic, 2, 0) != 2 ||
        !memcmp(magic, "\x1f\x8b", 2))
        return false;
    const char *mapping = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, s->file, 0);
    if (mapping == MAP_FAILED)
        return false;
    s->bytes = s->mapping = (dg_text){mapping, mapping + status.st_size};
    snprintf(s->lost_message, sizeof s->lost_message,
             "%s: cannot read: the file shrank, or its disk failed, while it was being read\n",
             shown(s->name).text);
    set_lost_file_message(s->lost_message);
    return true;
}

bool open_source(source *s, const char *operand, uint64_t spool_limit, bool may_be_text) {
    const bool is_stdin = !operand || !strcmp(operand, "-");
    *s = (source){.name = is_stdin ? "stdin" : operand};
    s->file = is_stdin ? dup(STDIN_FILENO) : open(operand, O_RDONLY | O_CLOEXEC);
    if (s->file >= 0)
        return map_file(s) || spool_file(s, spool_limit);
    const int failure = errno;
    if (!is_stdin && (failure == ENOENT || failure == ENAMETOOLONG || failure == ENOTDIR) &&
        (may_be_text || is_grid_itself(operand))) {
        s->name = "argument";
        s->bytes = dg_text_of(operand);
        return true;
    }
    if (!is_stdin && failure == ENOENT && similar_command(operand))
        return complain("no such file or command: %s; did you mean `dungeon %s`?",
                        shown(operand).text, similar_command(operand));
    return refuse(s, "cannot open", strerror(failure));
}

bool source_is_whole(const source *s) {
    struct stat status;
    if (!s->mapping.at || fstat(s->file, &status) != 0 ||
        (size_t)status.st_size >= dg_length(s->mapping))
        return true;
    erase_progress();
    fputs(s->lost_message, stderr);
    return false;
}

void close_source(source *s) {
    set_lost_file_message(NULL);
    if (s->mapping.at)
        munmap((void *)s->mapping.at, dg_length(s->mapping));
    if (s->file >= 0)
        close(s->file);
    dg_spool_free(&s->spool);
}
