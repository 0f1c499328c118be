/* Bytes that pile up on the heap, and move to a nameless temporary file once they are many. */
#pragma once

#include <stdio.h>

#include "base/error.h"

/* Start one zeroed, with `directory` set unless it must stay on the heap. */
typedef struct dg_spool {
    const char *directory;
    size_t heap_limit; /* 0 for 16 MiB */
    char *buffer;      /* the bytes from `written` on */
    size_t used, capacity;
    size_t written; /* to the file */
    FILE *file;     /* or NULL */
    const char *mapping;
} dg_spool;

static inline size_t dg_spool_size(const dg_spool *spool) {
    return spool->written + spool->used;
}

/* A spool that stays on the heap also serves as an array that grows. */
#define DG_ITEMS(spool, type) ((type *)(void *)(spool).buffer)
#define DG_ITEM_COUNT(spool, type) ((spool).used / sizeof(type))

dungeon_status dg_spool_append(dg_spool *spool, const void *bytes, size_t count,
                               dungeon_error *error);

/* Forgets all but the first `size` bytes. */
void dg_spool_cut(dg_spool *spool, size_t size);

/* Ends the appending, and gives all the bytes in one piece until the spool is freed. */
dungeon_status dg_spool_finish(dg_spool *spool, const char **bytes, dungeon_error *error);

void dg_spool_free(dg_spool *spool);
