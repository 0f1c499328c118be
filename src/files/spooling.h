/* What file.c shares with the code that unpacks gzip. */
#pragma once

#include "files/files.h"

enum { DG_PIECE = 1 << 16 };

typedef struct dg_spooling {
    dg_file *file;
    uint64_t limit; /* or 0 */
    dungeon_error *error;
    bool is_foreign;       /* the reader will refuse it, so the rest need not be waited for */
    bool has_ended;        /* a terminal tells of its end only once */
    unsigned char *piece;  /* room for one from the file */
    unsigned char *unread; /* what has been taken from the file, and not used yet */
    size_t unread_count;
} dg_spooling;

/* Replaces the unread bytes. There are none afterwards only at the end of the file. */
dungeon_status dg_refill(dg_spooling *in);
dungeon_status dg_keep_piece(dg_spooling *in, const unsigned char *bytes, size_t count);

/* Keeps the whole file unpacked, from the unread bytes on. */
dungeon_status dg_unpack(dg_spooling *in);
