/* Files and folders on Linux, macOS and other POSIX systems. */
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files/files.h"

const char dg_path_separators[] = "/";

static dg_identity identity_from(const struct stat *status) {
    return (dg_identity){.kind = S_ISREG(status->st_mode)   ? DG_PLAIN_FILE
                                 : S_ISDIR(status->st_mode) ? DG_FOLDER
                                                            : DG_SPECIAL_FILE,
                         .volume = (uint64_t)status->st_dev,
                         .number = status->st_ino,
                         .size = (uint64_t)status->st_size};
}

dg_identity dg_identify(const char *path, bool follows_links) {
    struct stat status;
    return (follows_links ? stat : lstat)(path, &status) ? (dg_identity){0}
                                                         : identity_from(&status);
}

dg_identity dg_identify_open(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) ? (dg_identity){0} : identity_from(&status);
}

bool dg_read_folder(const char *folder, dg_spool *paths) {
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    for (const struct dirent *entry; errno = 0, (entry = readdir(entries));)
        if (!dg_add_path(paths, folder, entry->d_name))
            break;
    const int failure = errno;
    closedir(entries);
    errno = failure;
    return !failure;
}

FILE *dg_open_to_read(const char *path) {
    FILE *file = fopen(path, "rbe"); /* e: no child inherits it */
    if (!file && errno == EILSEQ)    /* on macOS, no file can have a name that is not UTF-8 */
        errno = ENOENT;
    return file;
}

ptrdiff_t dg_read_some(FILE *file, void *bytes, size_t count) {
    ssize_t done;
    while ((done = read(fileno(file), bytes, count)) < 0 && errno == EINTR)
        continue;
    return done;
}
