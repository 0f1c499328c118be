/* What differs between systems in reading files and folders. The build takes posix.c or windows.c.
 * A call that fails sets errno. */
#pragma once

#include "base/base.h"

extern const char dg_path_separators[];

/* A link that is not followed is special, as pipes and devices are. */
typedef enum dg_file_kind { DG_NO_FILE, DG_PLAIN_FILE, DG_FOLDER, DG_SPECIAL_FILE } dg_file_kind;

/* Which file something is, under whatever name. */
typedef struct dg_identity {
    dg_file_kind kind;
    uint64_t volume, number, size;
} dg_identity;

dg_identity dg_identify(const char *path, bool follows_links);
dg_identity dg_identify_open(int file);

static inline bool dg_is_same_file(dg_identity a, dg_identity b) {
    return a.number && a.number == b.number && a.volume == b.volume;
}

/* Gives `take` each name in a folder, also . and .. if it has them, until that returns false. */
bool dg_visit_folder(const char *path, bool (*take)(void *context, const char *name),
                     void *context);

int dg_open_to_read(const char *path);                       /* NULL for stdin; -1 on failure */
ptrdiff_t dg_read_some(int file, void *bytes, size_t count); /* 0 at the end; -1 on failure */
bool dg_is_at_start(int file);                               /* of a plain file */
