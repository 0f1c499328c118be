/* The front of files/: from a path to the levels in it, for the command and for Python. Nothing
 * here prints, exits or keeps anything between calls, so any thread may call it. Paths are UTF-8 on
 * Windows. */
#pragma once

#include "read/read.h"

/* ---- What differs between systems, in os/. A call that fails sets errno. ---- */

extern const char dg_path_separators[];

/* A link that is not followed is special, as pipes and devices are. */
typedef enum dg_file_kind { DG_NO_FILE, DG_PLAIN_FILE, DG_FOLDER, DG_SPECIAL_FILE } dg_file_kind;

/* Which file something is, under whatever name. */
typedef struct dg_identity {
    dg_file_kind kind;
    uint64_t volume, number, size;
} dg_identity;

dg_identity dg_identify(const char *path, bool follows_links);
dg_identity dg_identify_open(FILE *file);

static inline bool dg_is_same_file(dg_identity a, dg_identity b) {
    return a.number && a.number == b.number && a.volume == b.volume;
}

/* Calls dg_add_path for each name in a folder. */
bool dg_read_folder(const char *folder, dg_spool *paths);

FILE *dg_open_to_read(const char *path);                       /* or NULL */
ptrdiff_t dg_read_some(FILE *file, void *bytes, size_t count); /* 0 at the end; -1 on failure */

/* ---- The files that some paths stand for ---- */

const char *dg_file_name(const char *path); /* what follows its last separator */

/* `endings` is like ".tmx .tmj", in lower case. The path may be NULL. */
bool dg_has_ending(const char *path, const char *endings);

/* Appends the two, joined, to `paths`, unless the name is . or .. */
bool dg_add_path(dg_spool *paths, const char *folder, const char *name);

/* Appends the path of all that a folder holds to `paths`, as char *, in the order of their bytes.
 * False after setting errno. dg_free_paths must follow. */
bool dg_list_folder(const char *folder, dg_spool *paths);
void dg_free_paths(dg_spool *paths);

/* Whether the end of a path fits a glob, which has ?, * and [a-z] within a name, and ** for any
 * number of folders. One that ends in a separator names folders. The case of ASCII is ignored. */
bool dg_fits_glob(const char *glob, const char *path);

typedef struct dg_listed {
    char *path;    /* it begins with the path that was named */
    char *trouble; /* NULL, or why it is not to be opened, as for a pipe or a broken link */
    bool is_named; /* rather than found in a folder */
} dg_listed;

/* Set the first three fields, and leave the rest zeroed. dg_free_listing must follow. */
typedef struct dg_listing {
    const char *const *globs; /* a file in a folder must fit one, if there are any */
    size_t glob_count;
    bool (*skips_folder)(const char *path); /* or NULL */
    dg_spool files;                         /* of dg_listed */
    size_t hidden_count; /* files and folders left out because their names begin with a dot */
} dg_listing;

/* Adds the files in and under a folder, which may be none, or else the path itself. Linked folders
 * come after the others, and no folder is entered twice. It fails only for want of memory. */
dungeon_status dg_list_path(dg_listing *listing, const char *path);
void dg_free_listing(dg_listing *listing);

/* ---- An open file ---- */

typedef struct dg_opening {
    uint64_t spool_limit; /* on bytes that are copied or unpacked; 0 if the user cannot set it */
    bool may_map;         /* faster, but the bytes change with the file, and fault if it shrinks */
    dg_spool *files_read; /* NULL, or gets the dg_identity of each plain file, also a tileset */
} dg_opening;

/* For text that is in memory already, set only the name and the bytes. */
typedef struct dg_file {
    const char *name; /* for messages: the path, or "stdin" */
    dg_text bytes;    /* unpacked */
    const char *path; /* borrowed; or NULL */
    dg_opening how;
    int failure;      /* the errno, if it could not be opened or read */
    bool is_no_level; /* it was refused as a picture, a tileset or the like */
    dg_text mapping;  /* the same as `bytes` if it is mapped, and otherwise empty */
    FILE *stream;     /* of a mapped file */
    dg_spool spool;
} dg_file;

/* NULL stands for stdin. dg_close_file must follow, even if this fails. */
dungeon_status dg_open_file(dg_file *file, const char *path, dg_opening how, dungeon_error *error);

/* Like dg_read_into, but it takes the files of Tiled and LDtk too, and needs an `error`. The
 * options are those of the settings, with the caller's ways of working. The input may point into
 * the file. */
dungeon_status dg_read_file(dg_file *file, const dg_sink *sink, const dg_settings *settings,
                            const dungeon_read_options *options, dungeon_input **input,
                            dungeon_error *error);

void dg_close_file(dg_file *file); /* which may be all zeros */

extern const bool dg_has_gzip, dg_has_editors;
