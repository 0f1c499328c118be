/* The file is filled by writes and mapped only to be read, so a full disk is an error. */
#include "base/spool.h"

#include <errno.h>
#include <stdlib.h>

#include "base/os/os.h"

static dungeon_status fail(dungeon_error *error) {
    if (errno == ENOMEM)
        return DG_FAIL(
            error, DUNGEON_NO_MEMORY,
            "out of memory: there is no address space left to map the input; see ulimit -v");
    return DG_FAIL(error, DUNGEON_IO_ERROR,
                   "cannot keep the input in a temporary file: %s; TMPDIR names another place",
                   strerror(errno));
}

static dungeon_status write_out(dg_spool *spool, const char *bytes, size_t count,
                                dungeon_error *error) {
    if (!spool->file)
        spool->file = dg_open_nameless(spool->directory);
    if (!spool->file || fseeko(spool->file, (off_t)spool->written, SEEK_SET) != 0 ||
        (count && fwrite(bytes, 1, count, spool->file) != count) || fflush(spool->file) != 0)
        return fail(error);
    spool->written += count;
    return DUNGEON_OK;
}

static dungeon_status flush(dg_spool *spool, dungeon_error *error) {
    size_t used = spool->used;
    spool->used = 0;
    return write_out(spool, spool->buffer, used, error);
}

dungeon_status dg_spool_append(dg_spool *spool, const void *bytes, size_t count,
                               dungeon_error *error) {
    const size_t limit = spool->heap_limit ? spool->heap_limit : 16 << 20;
    if (spool->directory && (spool->used + count > limit || (spool->file && count >= 1 << 16))) {
        DG_TRY(flush(spool, error));
        return write_out(spool, bytes, count, error);
    }
    if (count > spool->capacity - spool->used) {
        size_t capacity = DG_MAX(spool->capacity, 256);
        while (capacity - spool->used < count && capacity <= SIZE_MAX / 4)
            capacity *= 2;
        char *grown = capacity - spool->used < count ? NULL : realloc(spool->buffer, capacity);
        if (!grown)
            return DG_NO_MEMORY(error);
        spool->buffer = grown;
        spool->capacity = capacity;
    }
    if (count)
        memcpy(spool->buffer + spool->used, bytes, count);
    spool->used += count;
    return DUNGEON_OK;
}

void dg_spool_cut(dg_spool *spool, size_t size) {
    spool->written = DG_MIN(spool->written, size);
    spool->used = size - spool->written;
}

dungeon_status dg_spool_finish(dg_spool *spool, const char **bytes, dungeon_error *error) {
    *bytes = spool->buffer ? spool->buffer : "";
    if (!spool->written)
        return DUNGEON_OK;
    DG_TRY(flush(spool, error));
    free(spool->buffer);
    spool->buffer = NULL;
    *bytes = spool->mapping = dg_map_file(spool->file, spool->written);
    return spool->mapping ? DUNGEON_OK : fail(error);
}

void dg_spool_free(dg_spool *spool) {
    if (spool->mapping)
        dg_unmap_file(spool->mapping, spool->written);
    if (spool->file)
        fclose(spool->file);
    free(spool->buffer);
    *spool = (dg_spool){0};
}
