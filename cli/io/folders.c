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

void name_draft(draft *d) {
    snprintf(d->temporary, sizeof d->temporary, "%.*s.dungeon-XXXXXX",
             (int)(file_name_of(d->target) - d->target), d->target);
}

static void add_name(void *context, const char *name) {
    name_list *list = context;
    if (!strcmp(name, ".") || !strcmp(name, ".."))
        return;
    if (list->count == list->capacity) {
        const char **more = keep_memory((list->capacity = 2 * list->capacity + 16) * sizeof *more);
        list->at = list->count ? memcpy(more, list->at, list->count * sizeof *more) : more;
    }
    list->at[list->count++] = phrase("%s", name);
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool list_folder(const char *path, name_list *list) {
    *list = (name_list){0};
    if (!visit_folder(path, add_name, list))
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
