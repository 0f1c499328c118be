/* Ctrl-C, the console, files and folders on Windows. The manifest beside this file makes the C
 * library's arguments, variables and paths UTF-8. */
#include "base/os/windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "io/io.h"

enum { SHARED = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* Some builds of MinGW would expand a * in an argument, even one that is a grid. */
int _dowildcard = 0;

/* ---- The console. It is the shell's too, so it is left as it was found. ---- */

static UINT usual_output_page;
static DWORD usual_mode;
static bool has_escapes;

static bool get_console_mode(FILE *stream, DWORD *mode) {
    return GetConsoleMode(dg_handle_of(_fileno(stream)), mode);
}

static void restore_console(void) {
    if (usual_output_page)
        SetConsoleOutputCP(usual_output_page);
    if (has_escapes)
        SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), usual_mode);
}

static void leave_console(void) {
    fflush(stdout);
    fflush(stderr);
    restore_console();
}

static void set_up_console(void) {
    if (is_terminal(stdout) || is_terminal(stderr)) {
        usual_output_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
    }
    has_escapes = get_console_mode(stdout, &usual_mode) &&
                  SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE),
                                 usual_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    /* Or a console gets a byte at a time, which is slow and splits characters. */
    setvbuf(stdout, NULL, _IOFBF, 1 << 14);
    setvbuf(stderr, NULL, _IOFBF, 1 << 14);
    atexit(leave_console);
}

/* Not _isatty, which takes NUL for one. */
bool is_terminal(FILE *stream) {
    DWORD mode;
    return get_console_mode(stream, &mode);
}

terminal_traits traits_of(FILE *stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(dg_handle_of(_fileno(stream)), &screen))
        return (terminal_traits){0};
    return (terminal_traits){.width =
                                 (size_t)screen.srWindow.Right + 1 - (size_t)screen.srWindow.Left,
                             .has_colour = has_escapes,
                             .has_unicode = true};
}

/* ---- Ctrl-C, and faults ---- */

static const char *_Atomic lost_file_message;
static atomic_bool deferring, pending;

/* It runs on a thread of its own. FALSE ends the process; so does any answer when the console is
 * closing, and then it gives the work the few seconds that Windows allows. */
static BOOL WINAPI on_interrupt(DWORD event) {
    if (!deferring) {
        restore_console();
        return FALSE;
    }
    pending = true;
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

static LONG WINAPI on_fault(EXCEPTION_POINTERS *fault) {
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    const char *message = lost_file_message;
    DWORD written;
    if (!message || fault->ExceptionRecord->ExceptionCode != EXCEPTION_IN_PAGE_ERROR)
        return EXCEPTION_CONTINUE_SEARCH;
    if (atomic_flag_test_and_set(&reported)) /* another thread is on its way out */
        Sleep(INFINITE);
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, (DWORD)strlen(message), &written, NULL);
    restore_console();
    TerminateProcess(GetCurrentProcess(), EXIT_TROUBLE);
    return EXCEPTION_CONTINUE_SEARCH;
}

void set_up_system(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    set_up_console();
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    AddVectoredExceptionHandler(0, on_fault);
}

void set_lost_file_message(const char *message) {
    lost_file_message = message;
}

void defer_signals(void) {
    deferring = true;
}

bool pending_signal(void) {
    return pending;
}

void die_if_signalled(void) {
    deferring = false;
    if (pending)
        exit((int)STATUS_CONTROL_C_EXIT);
}

/* ---- Reading ---- */

int open_to_read(const char *path) {
    if (!path)
        return _dup(_fileno(stdin));
    const int file = dg_descriptor_for(
        CreateFileW(dg_widen(path).text, GENERIC_READ, SHARED, NULL, OPEN_EXISTING, 0, NULL),
        _O_RDONLY);
    const int failure = errno;
    errno = file < 0 && file_kind_of(path, true) == FOLDER ? EISDIR : failure;
    return file;
}

/* ReadFile would give what is typed in the console's code page. Ctrl-Z at a line's start ends it.
 */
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

ptrdiff_t read_some(int file, void *bytes, size_t count) {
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

/* It moves the file's position, unlike pread, and is called only while that is 0. */
bool read_at(int file, void *bytes, size_t count, uint64_t offset) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD done;
    const bool is_whole =
        ReadFile(dg_handle_of(file), bytes, (DWORD)count, &done, &place) && done == count;
    SetFilePointerEx(dg_handle_of(file), (LARGE_INTEGER){0}, NULL, FILE_BEGIN);
    return is_whole;
}

bool size_of_unread_file(int file, size_t *size) {
    HANDLE handle = dg_handle_of(file);
    LARGE_INTEGER position, length;
    if (GetFileType(handle) != FILE_TYPE_DISK ||
        !SetFilePointerEx(handle, (LARGE_INTEGER){0}, &position, FILE_CURRENT) ||
        position.QuadPart || !GetFileSizeEx(handle, &length))
        return false;
    *size = (size_t)length.QuadPart;
    return true;
}

void fetch_pages(const char *from, size_t count) {
    PrefetchVirtualMemory(GetCurrentProcess(), 1, &(WIN32_MEMORY_RANGE_ENTRY){(void *)from, count},
                          0);
}

/* ---- Paths and folders ---- */

const char path_separators[] = "/\\";

static bool narrow(const wchar_t *wide, char text[MOST_PATH]) {
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, MOST_PATH, NULL, NULL)) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}

/* Only to ask about it. */
static HANDLE look_at(const char *path, DWORD flags) {
    return CreateFileW(dg_widen(path).text, FILE_READ_ATTRIBUTES, SHARED, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
}

file_kind file_kind_of(const char *path, bool follows_links) {
    wchar_t full[DG_WIDE_PATH];
    const DWORD length = GetFullPathNameW(dg_widen(path).text, DG_WIDE_PATH, full, NULL);
    if (length && length < DG_WIDE_PATH && !wcsncmp(full, L"\\\\.\\", 4))
        return SPECIAL_FILE; /* NUL, CON or a pipe, which a look would use up */
    HANDLE file = look_at(path, follows_links ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    if (file == INVALID_HANDLE_VALUE) {
        dg_set_errno();
        return NO_FILE;
    }
    FILE_ATTRIBUTE_TAG_INFO info;
    if (!GetFileInformationByHandleEx(file, FileAttributeTagInfo, &info, sizeof info))
        info = (FILE_ATTRIBUTE_TAG_INFO){GetFileAttributesW(dg_widen(path).text)};
    CloseHandle(file);
    /* A junction is a link too, but a file that is kept in the cloud is none. */
    if (!follows_links && (info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
        IsReparseTagNameSurrogate(info.ReparseTag))
        return SPECIAL_FILE;
    return info.FileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FOLDER : PLAIN_FILE;
}

bool find_real_path(const char *path, char real[MOST_PATH]) {
    wchar_t full[DG_WIDE_PATH];
    HANDLE file = look_at(path, 0);
    if (file == INVALID_HANDLE_VALUE)
        return dg_set_errno();
    DWORD length = GetFinalPathNameByHandleW(file, full, DG_WIDE_PATH, 0);
    CloseHandle(file);
    if (!length) /* as on some RAM disks */
        length = GetFullPathNameW(dg_widen(path).text, DG_WIDE_PATH, full, NULL);
    if (!length || length >= DG_WIDE_PATH) {
        errno = ENAMETOOLONG;
        return false;
    }
    /* Few programs take the forms \\?\C:\folder and \\?\UNC\server\share. */
    size_t skipped = wcsncmp(full, L"\\\\?\\", 4) ? 0 : 4;
    if (!wcsncmp(full, L"\\\\?\\UNC\\", 8))
        full[skipped = 6] = L'\\';
    return narrow(full + skipped, real);
}

const char *usual_temporary_directory(void) {
    wchar_t wide[MAX_PATH + 1];
    char path[MOST_PATH];
    if (!GetTempPathW(DG_COUNT(wide), wide) || !narrow(wide, path))
        return ".";
    return phrase("%.*s", (int)strlen(path) - 1, path); /* without its last slash */
}

bool visit_folder(const char *path, void (*take)(void *context, const char *name), void *context) {
    WIN32_FIND_DATAW found;
    char name[MOST_PATH];
    HANDLE search = FindFirstFileW(dg_widen(phrase("%s/*", path)).text, &found);
    if (search == INVALID_HANDLE_VALUE) /* the first: an empty drive, which has no . and .. */
        return GetLastError() == ERROR_FILE_NOT_FOUND || dg_set_errno();
    do
        if (narrow(found.cFileName, name))
            take(context, name);
    while (FindNextFileW(search, &found));
    const bool is_whole = GetLastError() == ERROR_NO_MORE_FILES || dg_set_errno();
    FindClose(search);
    return is_whole;
}

bool make_folder(const char *path) {
    return CreateDirectoryW(dg_widen(path).text, NULL) || dg_set_errno();
}

bool make_unique_folder(char *pattern) {
    for (dg_vary_name(pattern); !make_folder(pattern); dg_vary_name(pattern))
        if (errno != EEXIST)
            return false;
    return true;
}

/* A virus scanner may hold a new file for a moment, as Windows holds a program that just ended. */
static bool is_worth_retrying(int *tries) {
    const DWORD error = GetLastError();
    if ((error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED) || ++*tries > 20)
        return dg_set_errno();
    Sleep(25);
    return true;
}

static bool move(const char *from, const char *to, DWORD flags) {
    for (int tries = 0; !MoveFileExW(dg_widen(from).text, dg_widen(to).text, flags);)
        if (!is_worth_retrying(&tries))
            return false;
    return true;
}

bool move_folder(const char *from, const char *to) {
    RemoveDirectoryW(dg_widen(to).text);
    return move(from, to, 0);
}

void remove_path(const char *path) {
    const dg_wide wide = dg_widen(path);
    const DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return;
    if (attributes & FILE_ATTRIBUTE_READONLY)
        SetFileAttributesW(wide.text, FILE_ATTRIBUTE_NORMAL);
    int tries = 0;
    while (!(attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW : DeleteFileW)(wide.text) &&
           is_worth_retrying(&tries))
        continue;
}

/* ---- Drafts. Windows itself removes one that is still doomed, however the command ends. ---- */

static bool doom(int file, bool is_doomed) {
    FILE_DISPOSITION_INFO fate = {is_doomed};
    return SetFileInformationByHandle(dg_handle_of(file), FileDispositionInfo, &fate, sizeof fate);
}

FILE *open_draft(draft *d, const char *path) {
    if (find_real_path(path, d->target)) {
        if (_waccess(dg_widen(d->target).text, W_OK) != 0)
            return NULL;
    } else if (errno != ENOENT || snprintf(d->target, MOST_PATH, "%s", path) >= MOST_PATH) {
        return NULL;
    }
    name_draft(d);
    const int descriptor =
        dg_descriptor_for(dg_create_unique(d->temporary, FILE_ATTRIBUTE_NORMAL), _O_WRONLY);
    if (descriptor < 0)
        return NULL;
    doom(descriptor, true);
    FILE *file = _fdopen(descriptor, "wb");
    if (!file)
        _close(descriptor);
    return file;
}

bool close_draft(draft *d, FILE *file, bool wanted) {
    if (wanted)
        doom(_fileno(file), false);
    const bool is_closed = fclose(file) == 0;
    if (wanted && is_closed && move(d->temporary, d->target, MOVEFILE_REPLACE_EXISTING))
        return true;
    const int failure = errno;
    remove_path(d->temporary);
    errno = failure;
    return !wanted;
}
