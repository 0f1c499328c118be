/* What file.c shares with the parts that need a library: gzip, and the editors' formats. */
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

/* The arguments of dg_read_file, for a file of Tiled or LDtk. */
typedef struct dg_import_call {
    dg_file *file;
    bool is_verifying, joins;
    dungeon_read_options options;
    dungeon_input **input;
    dungeon_error *error;
} dg_import_call;

dungeon_status dg_import(const dg_import_call *call);
