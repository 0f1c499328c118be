/* Paths and folders, in the same way on every system. */
#include "io/io.h"

const char *temporary_directory(void) {
    char room[MOST_PATH];
    return phrase("%s", dg_temporary_directory(room));
}

void remove_tree(const char *path) { // NOLINT(misc-no-recursion)
    dg_spool paths = {0};
    if (dg_identify(path, false).kind == DG_FOLDER)
        dg_list_folder(path, &paths);
    for (size_t i = 0; i < DG_ITEM_COUNT(paths, char *); i++)
        remove_tree(DG_ITEMS(paths, char *)[i]);
    dg_free_paths(&paths);
    remove_path(path);
}
