/* Stands in for png.c where libpng or FreeType is missing. */
#include "io/io.h"

const bool has_png = false;

dungeon_status write_png(const dungeon_solution *solution, dg_showing showing, const char *name,
                         FILE *out, dungeon_error *error) {
    (void)solution;
    (void)showing;
    (void)name;
    (void)out;
    return DG_FAIL(
        error, DUNGEON_BAD_ARGUMENT,
        "this dungeon was built without PNG; write an .svg, or install pkg-config, libpng "
        "and FreeType (Debian: libpng-dev libfreetype-dev; Homebrew and MSYS2: libpng "
        "freetype) and build or install it again");
}
