/* The files in and under a folder. */
#include <errno.h>
#include <stdlib.h>

#include "files/files.h"

const char *dg_file_name(const char *path) {
    for (const char *separator; (separator = strpbrk(path, dg_path_separators));)
        path = separator + 1;
    return path;
}

bool dg_has_ending(const char *path, const char *endings) {
    return path && strrchr(path, '.') && dg_is_any(dg_text_of(strrchr(path, '.')), endings);
}

bool dg_add_path(dg_spool *paths, const char *folder, const char *name) {
    if (!strcmp(name, ".") || !strcmp(name, ".."))
        return true;
    char *path = malloc(strlen(folder) + strlen(name) + 2);
    if (path && dg_spool_append(paths, &path, sizeof path, NULL) == DUNGEON_OK) {
        sprintf(path, "%s%s%s", folder, *dg_file_name(folder) ? "/" : "", name);
        return true;
    }
    free(path);
    errno = ENOMEM;
    return false;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool dg_list_folder(const char *folder, dg_spool *paths) {
    if (!dg_read_folder(folder, paths))
        return false;
    if (paths->used)
        qsort(paths->buffer, DG_ITEM_COUNT(*paths, char *), sizeof(char *), by_bytes);
    return true;
}

void dg_free_paths(dg_spool *paths) {
    for (size_t i = 0; i < DG_ITEM_COUNT(*paths, char *); i++)
        free(DG_ITEMS(*paths, char *)[i]);
    dg_spool_free(paths);
}

typedef struct folder_walk {
    dg_listing *listing;
    const char *root;
    dg_spool entered;  /* of dg_identity */
    dg_spool links;    /* of char *: the linked folders, which wait for the others */
    size_t links_done; /* while it is 0, no folder can be met twice */
} folder_walk;

static bool add_file(folder_walk *w, const char *path, const char *trouble) {
    const dg_listed file = {.path = strdup(path),
                            .trouble = trouble ? strdup(trouble) : NULL,
                            .is_named = path == w->root};
    if (file.path && !file.trouble == !trouble &&
        dg_spool_append(&w->listing->files, &file, sizeof file, NULL) == DUNGEON_OK)
        return true;
    free(file.path);
    free(file.trouble);
    return false;
}

static bool add_unreadable(folder_walk *w, const char *path) {
    return add_file(w, path, dg_words_of("cannot read: %s", strerror(errno)).text);
}

static bool is_wanted(const dg_listing *listing, const char *path) {
    for (size_t i = 0; i < listing->glob_count; i++)
        if (dg_fits_glob(listing->globs[i], path))
            return true;
    return !listing->glob_count;
}

static bool enter(folder_walk *w, const char *folder);

static bool visit(folder_walk *w, const char *path) { // NOLINT(misc-no-recursion)
    dg_listing *listing = w->listing;
    const dg_file_kind own = dg_identify(path, false).kind;
    const dg_file_kind kind = own == DG_SPECIAL_FILE ? dg_identify(path, true).kind : own;
    if (kind != DG_FOLDER && kind != DG_NO_FILE && !is_wanted(listing, path))
        return true;
    if (*dg_file_name(path) == '.') {
        listing->hidden_count++;
        return true;
    }
    if (kind == DG_NO_FILE) /* it may stand for a folder, so no glob rules it out */
        return add_unreadable(w, path);
    if (kind == DG_SPECIAL_FILE)
        return add_file(w, path, "this is a pipe or a device; name it by itself to have it read");
    if (kind == DG_PLAIN_FILE)
        return add_file(w, path, NULL);
    if (listing->skips_folder && listing->skips_folder(path))
        return true;
    return own == DG_FOLDER ? enter(w, path) : dg_add_path(&w->links, "", path);
}

static bool enter(folder_walk *w, const char *folder) { // NOLINT(misc-no-recursion)
    const dg_identity self = dg_identify(folder, true);
    for (size_t i = 0; w->links_done && i < DG_ITEM_COUNT(w->entered, dg_identity); i++)
        if (dg_is_same_file(self, DG_ITEMS(w->entered, dg_identity)[i]))
            return true;
    DG_OWNED(dg_free_paths) dg_spool paths = {0};
    bool ok = dg_spool_append(&w->entered, &self, sizeof self, NULL) == DUNGEON_OK &&
              (dg_list_folder(folder, &paths) || add_unreadable(w, folder));
    for (size_t i = 0; ok && i < DG_ITEM_COUNT(paths, char *); i++)
        ok = visit(w, DG_ITEMS(paths, char *)[i]);
    return ok;
}

dungeon_status dg_list_path(dg_listing *listing, const char *path) {
    folder_walk w = {.listing = listing, .root = path};
    bool ok =
        dg_identify(path, true).kind == DG_FOLDER ? enter(&w, path) : add_file(&w, path, NULL);
    while (ok && w.links_done < DG_ITEM_COUNT(w.links, char *))
        ok = enter(&w, DG_ITEMS(w.links, char *)[w.links_done++]);
    dg_spool_free(&w.entered);
    dg_free_paths(&w.links);
    return ok ? DUNGEON_OK : DUNGEON_NO_MEMORY;
}

void dg_free_listing(dg_listing *listing) {
    for (size_t i = 0; i < DG_ITEM_COUNT(listing->files, dg_listed); i++) {
        free(DG_ITEMS(listing->files, dg_listed)[i].path);
        free(DG_ITEMS(listing->files, dg_listed)[i].trouble);
    }
    dg_spool_free(&listing->files);
}
