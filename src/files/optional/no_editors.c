/* Stands in for editors/ where a library is missing. */
#include "files/optional/optional.h"

const bool dg_has_editors = false;

dungeon_status dg_import(dg_file *file, const dg_sink *sink, bool joins,
                         const dungeon_read_options *options, dungeon_input **input,
                         dungeon_error *error) {
    (void)file, (void)sink, (void)joins, (void)options, (void)input;
    return DG_FAIL(error, DUNGEON_BAD_INPUT,
                   "this dungeon was built without Tiled and LDtk; install expat, Jansson and zlib "
                   "(Debian: libexpat1-dev libjansson-dev zlib1g-dev; Homebrew and MSYS2: expat "
                   "jansson zlib) and build or install it again");
}
