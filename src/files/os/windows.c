/* Files and folders on Windows. */
#include "base/os/windows.h"

#include <errno.h>

#include "files/files.h"

const char dg_path_separators[] = "/\\";

static dg_identity identity_from(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION info;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &info))
        return (dg_identity){.kind = DG_SPECIAL_FILE};
    return (dg_identity){.kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DG_FOLDER
                                                                                  : DG_PLAIN_FILE,
                         .volume = info.dwVolumeSerialNumber,
                         .number = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                         .size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow};
}

dg_identity dg_identify(const char *path, bool follows_links) {
    wchar_t full[DG_MOST_PATH];
    const DWORD length = GetFullPathNameW(dg_widen(path).text, DG_MOST_PATH, full, NULL);
    /* A device or a pipe, such as NUL or CON, is not opened here: a pipe takes only one client. */
    if (length && length < DG_MOST_PATH && !wcsncmp(full, L"\\\\.\\", 4))
        return (dg_identity){.kind = DG_SPECIAL_FILE};
    HANDLE file = CreateFileW(
        dg_widen(path).text, FILE_READ_ATTRIBUTES, DG_SHARED, NULL, OPEN_EXISTING,
        FILE_FLAG_BACKUP_SEMANTICS | (follows_links ? 0 : FILE_FLAG_OPEN_REPARSE_POINT), NULL);
    if (file == INVALID_HANDLE_VALUE) {
        dg_set_errno();
        return (dg_identity){0};
    }
    dg_identity found = identity_from(file);
    FILE_ATTRIBUTE_TAG_INFO tag;
    /* A junction is a link too, but a file that is kept in the cloud is none. */
    if (!follows_links &&
        GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
        (tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
        IsReparseTagNameSurrogate(tag.ReparseTag))
        found.kind = DG_SPECIAL_FILE;
    CloseHandle(file);
    return found;
}

dg_identity dg_identify_open(FILE *file) {
    return identity_from(dg_handle_of(file));
}

bool dg_read_folder(const char *folder, dg_spool *paths) {
    WIN32_FIND_DATAW found;
    char name[DG_MOST_PATH + 2];
    snprintf(name, sizeof name, "%s/*", folder);
    HANDLE search = FindFirstFileW(dg_widen(name).text, &found);
    if (search == INVALID_HANDLE_VALUE) /* an empty drive has no file at all, not even . or .. */
        return GetLastError() == ERROR_FILE_NOT_FOUND || dg_set_errno();
    bool is_well;
    do
        is_well = dg_narrow(found.cFileName, name) && dg_add_path(paths, folder, name);
    while (is_well && FindNextFileW(search, &found));
    is_well = is_well && (GetLastError() == ERROR_NO_MORE_FILES || dg_set_errno());
    FindClose(search);
    return is_well;
}

FILE *dg_open_to_read(const char *path) {
    FILE *file = dg_stream_for(
        CreateFileW(dg_widen(path).text, GENERIC_READ, DG_SHARED, NULL, OPEN_EXISTING, 0, NULL),
        "rb");
    const int failure = errno;
    errno = !file && dg_identify(path, true).kind == DG_FOLDER ? EISDIR : failure;
    return file;
}

/* ReadFile would give what is typed in the console's code page. A line of Ctrl-Z ends it. */
static ptrdiff_t read_console(HANDLE console, char *bytes, size_t count) {
    enum { MOST_UNITS = 4096, END_MARK = 0x1a };
    wchar_t units[MOST_UNITS + 1];
    DWORD done = 0, more = 0;
    /* A unit takes three bytes at most, and one more unit may be needed to end a pair. */
    bool is_well =
        ReadConsoleW(console, units, (DWORD)DG_MIN(count / 3 - 1, MOST_UNITS), &done, NULL);
    if (is_well && done && IS_HIGH_SURROGATE(units[done - 1]))
        is_well = ReadConsoleW(console, units + done, 1, &more, NULL);
    if (!is_well) {
        dg_set_errno();
        return -1;
    }
    if (!done || units[0] == END_MARK)
        return 0;
    return WideCharToMultiByte(CP_UTF8, 0, units, (int)(done + more), bytes,
                               (int)DG_MIN(count, 3 * DG_COUNT(units)), NULL, NULL);
}

ptrdiff_t dg_read_some(FILE *file, void *bytes, size_t count) {
    HANDLE handle = dg_handle_of(file);
    DWORD done = 0, mode;
    bool is_well;
    if (count >= 6 && GetConsoleMode(handle, &mode))
        return read_console(handle, bytes, count);
    do /* a writer may send no bytes down a pipe, which is not its end */
        is_well = ReadFile(handle, bytes, (DWORD)DG_MIN(count, 1 << 24), &done, NULL);
    while (is_well && !done && PeekNamedPipe(handle, NULL, 0, NULL, NULL, NULL));
    if (is_well || GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF)
        return (ptrdiff_t)done;
    dg_set_errno();
    return -1;
}
