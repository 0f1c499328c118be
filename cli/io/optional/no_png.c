/* Stands in for png.c where libpng or FreeType is missing. */
#include "io/io.h"

const bool has_png = false;

dungeon_status write_png(const dungeon_solution *solution, dg_showing showing, const char *name,
                         FILE *out) {
    (void)solution, (void)showing, (void)name, (void)out;
    die("this dungeon was built without PNG; write an .svg, or install pkg-config, libpng and "
        "FreeType (Debian: libpng-dev libfreetype-dev; Homebrew and MSYS2: libpng freetype) and "
        "build or install it again");
}
