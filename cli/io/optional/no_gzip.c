/* Stands in for gzip.c where zlib is missing. */
#include "io/spooling.h"

const bool has_gzip = false;

bool unpack(spooling *in) {
    return refuse(in->source, "cannot unpack",
                  "this dungeon was built without gzip; unpack the file first, or install zlib "
                  "(Debian: zlib1g-dev; Homebrew and MSYS2: zlib) and build or install it again");
}
