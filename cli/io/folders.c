/* Paths and folders, in the same way on every system. */
#include <stdlib.h>

#include "io/io.h"

const char *temporary_directory(void) {
    const char *directory = getenv("TMPDIR");
    return directory && *directory ? directory : usual_temporary_directory();
}

const char *file_name_of(const char *path) {
    for (const char *separator; (separator = strpbrk(path, path_separators));)
        path = separator + 1;
    return path;
}

const char *path_of(const char *folder, const char *name) {
    return phrase("%s%s%s", folder, *file_name_of(folder) ? "/" : "", name);
}

void name_draft(draft *d) {
    snprintf(d->temporary, sizeof d->temporary, "%.*s.dungeon-XXXXXX",
             (int)(file_name_of(d->target) - d->target), d->target);
}

void append_name(name_list *list, const char *name) {
    list->at = keep_room(list->at, list->count, &list->capacity, sizeof *list->at);
    list->at[list->count++] = name;
}

static void take_name(void *list, const char *name) {
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
        append_name(list, phrase("%s", name));
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool list_folder(const char *path, name_list *list) {
    *list = (name_list){0};
    if (!visit_folder(path, take_name, list))
        return false;
    if (list->count)
        qsort(list->at, list->count, sizeof *list->at, by_bytes);
    return true;
}

void remove_tree(const char *path) { // NOLINT(misc-no-recursion)
    name_list list;
    if (file_kind_of(path, false) == FOLDER && list_folder(path, &list))
        for (size_t i = 0; i < list.count; i++)
            remove_tree(phrase("%s/%s", path, list.at[i]));
    remove_path(path);
}
