/* Stands in for gzip.c where zlib is missing. */
#include "files/optional/optional.h"

const bool dg_has_gzip = false;

dungeon_status dg_unpack(dg_text packed, dg_file *file, dungeon_error *error) {
    (void)packed, (void)file;
    return DG_FAIL(error, DUNGEON_BAD_INPUT,
                   "cannot unpack: this dungeon was built without gzip; unpack the file first, or "
                   "install zlib (Debian: zlib1g-dev; Homebrew and MSYS2: zlib) and build or "
                   "install it again");
}
