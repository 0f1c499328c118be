/* Stands in for editors/ where a library is missing. */
#include "files/optional/optional.h"

const bool dg_has_editors = false;

dungeon_status dg_import(const dg_import_call *call) {
    return DG_FAIL(call->error, DUNGEON_BAD_INPUT,
                   "this dungeon was built without Tiled and LDtk; install expat, Jansson and zlib "
                   "(Debian: libexpat1-dev libjansson-dev zlib1g-dev; Homebrew and MSYS2: expat "
                   "jansson zlib) and build or install it again");
}
