/* Ctrl-C, the console, files and folders on Windows. The manifest beside this file makes the C
 * library's arguments, variables and paths UTF-8. */
#include "base/os/windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include "io/io.h"

/* Some builds of MinGW would expand a * in an argument, even one that is a grid. */
int _dowildcard = 0;

/* ---- The console. It is the shell's too, so it is left as it was found. ---- */

static UINT usual_output_page;
static DWORD usual_mode;
static bool has_escapes;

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
    has_escapes = GetConsoleMode(dg_handle_of(stdout), &usual_mode) &&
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
    return GetConsoleMode(dg_handle_of(stream), &mode);
}

dg_terminal terminal_of(FILE *stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(dg_handle_of(stream), &screen))
        return (dg_terminal){.out = stream};
    return (dg_terminal){.out = stream,
                         .width = (size_t)(screen.srWindow.Right - screen.srWindow.Left) + 1,
                         .colour = has_escapes,
                         .unicode = true};
}

/* ---- Ctrl-C, and faults ---- */

const char *_Atomic lost_file_message;
atomic_bool defers_signals;
atomic_int pending_signal;

/* It runs on a thread of its own. FALSE ends the process; so does any answer when the console is
 * closing, and then it gives the work the few seconds that Windows allows. */
static BOOL WINAPI on_interrupt(DWORD event) {
    if (!defers_signals) {
        restore_console();
        return FALSE;
    }
    pending_signal = true;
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

void exit_in_trouble(void) {
    exit(EXIT_TROUBLE);
}

void die_if_signalled(void) {
    defers_signals = false;
    if (pending_signal)
        exit((int)STATUS_CONTROL_C_EXIT);
}

/* ---- Reading ---- */

bool read_at(FILE *file, void *bytes, size_t count, uint64_t offset) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD done;
    return ReadFile(dg_handle_of(file), bytes, (DWORD)count, &done, &place) && done == count;
}

void fetch_pages(const char *from, size_t count) {
    PrefetchVirtualMemory(GetCurrentProcess(), 1, &(WIN32_MEMORY_RANGE_ENTRY){(void *)from, count},
                          0);
}

/* ---- Paths and folders ---- */

bool find_real_path(const char *path, char real[MOST_PATH]) {
    wchar_t full[DG_MOST_PATH];
    HANDLE file = CreateFileW(dg_widen(path).text, 0, DG_SHARED, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return dg_set_errno();
    DWORD length = GetFinalPathNameByHandleW(file, full, DG_MOST_PATH, 0);
    CloseHandle(file);
    if (!length) /* as on some RAM disks */
        length = GetFullPathNameW(dg_widen(path).text, DG_MOST_PATH, full, NULL);
    if (!length || length >= DG_MOST_PATH) {
        errno = ENAMETOOLONG;
        return false;
    }
    /* Few programs take the forms \\?\C:\folder and \\?\UNC\server\share. */
    size_t skipped = wcsncmp(full, L"\\\\?\\", 4) ? 0 : 4;
    if (!wcsncmp(full, L"\\\\?\\UNC\\", 8))
        full[skipped = 6] = L'\\';
    return dg_narrow(full + skipped, real);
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

/* ---- The draft. Windows itself removes a file that is doomed, however the command ends. ---- */

static void doom(FILE *file, bool is_doomed) {
    FILE_DISPOSITION_INFO fate = {is_doomed};
    SetFileInformationByHandle(dg_handle_of(file), FileDispositionInfo, &fate, sizeof fate);
}

FILE *open_draft(char *pattern, const char *target) {
    (void)target;
    FILE *draft = dg_create_unique(pattern, FILE_ATTRIBUTE_NORMAL);
    if (draft)
        doom(draft, true);
    return draft;
}

bool place_draft(FILE *draft, const char *path, const char *target) {
    doom(draft, false);
    if (fclose(draft) == 0 && move(path, target, MOVEFILE_REPLACE_EXISTING))
        return true;
    const int failure = errno;
    remove_path(path);
    errno = failure;
    return false;
}
