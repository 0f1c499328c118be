/* What file.c shares with the parts that need a library: gzip, and the editors' formats. */
#pragma once

#include "files/files.h"

enum { DG_PIECE = 1 << 16 };

static inline bool dg_is_gzip(dg_text bytes) {
    return dg_starts_with(bytes, "\x1f\x8b");
}

/* Appends to the file's spool, within its limit. Sets *is_hopeless if the file's start shows that
 * the reader will refuse it, so that the rest need not be waited for. */
dungeon_status dg_keep_piece(dg_file *file, const char *bytes, size_t count, bool *is_hopeless,
                             dungeon_error *error);

/* Gives dg_keep_piece what the packed bytes hold. */
dungeon_status dg_unpack(dg_text packed, dg_file *file, dungeon_error *error);

/* dg_read_file for a file of Tiled or LDtk. */
dungeon_status dg_import(dg_file *file, const dg_sink *sink, bool joins,
                         const dungeon_read_options *options, dungeon_input **input,
                         dungeon_error *error);
