/* Threads, the clock, CPUs and files on Windows. */
#include "base/os/windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/random.h"

/* ---- Threads ---- */

enum { STACK_BYTES = 1 << 20 };

typedef struct team_work {
    void (*work)(void *, bool);
    void *shared;
} team_work;

static unsigned __stdcall run_member(void *argument) {
    const team_work *task = argument;
    task->work(task->shared, false);
    return 0;
}

void dg_run_team(unsigned threads, void (*work)(void *shared, bool is_caller), void *shared) {
    team_work task = {.work = work, .shared = shared};
    HANDLE members[DG_MAX_THREADS];
    unsigned started = 0;
    while (started + 1 < threads && started + 1 < DG_MAX_THREADS &&
           (members[started] = (HANDLE)_beginthreadex(NULL, STACK_BYTES, run_member, &task,
                                                      STACK_SIZE_PARAM_IS_A_RESERVATION, NULL)))
        started++;
    work(shared, true);
    while (started--) {
        WaitForSingleObject(members[started], INFINITE);
        CloseHandle(members[started]);
    }
}

typedef struct monitor_parts {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} monitor_parts;

_Static_assert(sizeof(monitor_parts) <= sizeof(dg_monitor), "dg_monitor is too small");

static monitor_parts *parts_of(dg_monitor *monitor) {
    return (monitor_parts *)monitor;
}

void dg_monitor_init(dg_monitor *monitor) {
    InitializeSRWLock(&parts_of(monitor)->lock);
    InitializeConditionVariable(&parts_of(monitor)->changed);
}

void dg_monitor_destroy(dg_monitor *monitor) {
    (void)monitor; /* neither part holds anything */
}

void dg_lock(dg_monitor *monitor) {
    AcquireSRWLockExclusive(&parts_of(monitor)->lock);
}

void dg_unlock(dg_monitor *monitor) {
    ReleaseSRWLockExclusive(&parts_of(monitor)->lock);
}

void dg_wait(dg_monitor *monitor) {
    SleepConditionVariableSRW(&parts_of(monitor)->changed, &parts_of(monitor)->lock, INFINITE, 0);
}

void dg_wake_one(dg_monitor *monitor) {
    WakeConditionVariable(&parts_of(monitor)->changed);
}

void dg_wake_all(dg_monitor *monitor) {
    WakeAllConditionVariable(&parts_of(monitor)->changed);
}

/* ---- The clock and the CPUs ---- */

double dg_seconds(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

unsigned dg_usable_cpus(void) {
    DWORD_PTR allowed, present;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed)
        return (unsigned)__builtin_popcountll(allowed);
    return DG_MAX(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1); /* it spans several groups */
}

/* Windows gives them only to a process with a special privilege. */
void dg_prefer_huge_pages(void *memory, size_t size) {
    (void)memory, (void)size;
}

/* ---- Files ---- */

dg_wide dg_widen(const char *path) {
    dg_wide wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text, DG_MOST_PATH))
        wide.text[0] = L'\0';
    return wide;
}

bool dg_narrow(const wchar_t *wide, char text[DG_MOST_PATH]) {
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, DG_MOST_PATH, NULL, NULL)) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}

bool dg_set_errno(void) {
    static const struct {
        int number;
        DWORD errors[8];
    } table[] = {{ENOENT,
                  {ERROR_FILE_NOT_FOUND, ERROR_PATH_NOT_FOUND, ERROR_INVALID_NAME,
                   ERROR_BAD_PATHNAME, ERROR_INVALID_DRIVE, ERROR_BAD_NETPATH, ERROR_BAD_NET_NAME}},
                 {EACCES,
                  {ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_LOCK_VIOLATION,
                   ERROR_WRITE_PROTECT, ERROR_USER_MAPPED_FILE}},
                 {ENOMEM, {ERROR_NOT_ENOUGH_MEMORY, ERROR_OUTOFMEMORY, ERROR_COMMITMENT_LIMIT}},
                 {ENOSPC, {ERROR_DISK_FULL, ERROR_HANDLE_DISK_FULL}},
                 {EEXIST, {ERROR_FILE_EXISTS, ERROR_ALREADY_EXISTS}},
                 {ENOEXEC, {ERROR_BAD_EXE_FORMAT, ERROR_EXE_MACHINE_TYPE_MISMATCH}},
                 {ENAMETOOLONG, {ERROR_FILENAME_EXCED_RANGE}},
                 {ENOTDIR, {ERROR_DIRECTORY}},
                 {ENOTEMPTY, {ERROR_DIR_NOT_EMPTY}}};
    const DWORD error = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < DG_COUNT(table); i++)
        for (const DWORD *known = table[i].errors; *known; known++)
            if (*known == error)
                errno = table[i].number;
    return false;
}

int dg_descriptor_for(HANDLE file, int mode) {
    if (file == INVALID_HANDLE_VALUE) {
        dg_set_errno();
        return -1;
    }
    const int descriptor = _open_osfhandle((intptr_t)file, mode | _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

HANDLE dg_handle_of(int file) {
    return (HANDLE)_get_osfhandle(file);
}

void dg_vary_name(char *name) {
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    uint64_t seed = (uint64_t)now.QuadPart ^ (uint64_t)GetCurrentThreadId() << 40;
    char *const end = name + strlen(name);
    for (char *at = end - 6; at < end; at++)
        seed += (uint64_t)*at << 8 * (end - at); /* in case the clock has not moved */
    for (char *at = end - 6; at < end; at++)
        *at = (char)dg_random_in(&seed, 'a', 'z');
}

HANDLE dg_create_unique(char *pattern, DWORD flags) {
    HANDLE file;
    do {
        dg_vary_name(pattern);
        file = CreateFileW(dg_widen(pattern).text, GENERIC_READ | GENERIC_WRITE | DELETE,
                           FILE_SHARE_DELETE, NULL, CREATE_NEW, flags, NULL);
    } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    return file;
}

const char *dg_temporary_directory(char room[DG_MOST_PATH]) {
    wchar_t wide[DG_MOST_PATH];
    DWORD length = GetEnvironmentVariableW(L"TMPDIR", wide, DG_MOST_PATH);
    if (!length && (length = GetTempPathW(DG_MOST_PATH, wide)) && length < DG_MOST_PATH)
        wide[length - 1] = L'\0'; /* its last slash */
    return length && length < DG_MOST_PATH && dg_narrow(wide, room) ? room : ".";
}

int dg_open_nameless(const char *directory) {
    char path[DG_MOST_PATH], usual[DG_MOST_PATH];
    directory = *directory ? directory : dg_temporary_directory(usual);
    if (snprintf(path, sizeof path, "%s/dungeon-XXXXXX", directory) >= (int)sizeof path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    return dg_descriptor_for(
        dg_create_unique(path, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE), _O_RDWR);
}

bool dg_write_at(int file, const char *bytes, size_t count, uint64_t offset) {
    for (DWORD done; count; bytes += done, count -= done, offset += done) {
        OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
        if (!WriteFile(dg_handle_of(file), bytes, (DWORD)DG_MIN(count, 1 << 24), &done, &place))
            return dg_set_errno();
    }
    return true;
}

void dg_close(int file) {
    _close(file);
}

const char *dg_map_file(int file, size_t size) {
    HANDLE section = CreateFileMappingW(dg_handle_of(file), NULL, PAGE_READONLY, 0, 0, NULL);
    const char *mapping = section ? MapViewOfFile(section, FILE_MAP_READ, 0, 0, size) : NULL;
    if (!mapping)
        dg_set_errno();
    if (section)
        CloseHandle(section); /* the view keeps it */
    return mapping;
}

void dg_unmap_file(const char *mapping, size_t size) {
    (void)size;
    UnmapViewOfFile(mapping);
}

/* ---- Printing into memory. Windows keeps a temporary file in its cache while there is room. ----
 */

FILE *dg_open_printout(dg_printout *printout) {
    const int file = dg_open_nameless("");
    *printout = (dg_printout){.file = file < 0 ? NULL : _fdopen(file, "w+b")};
    if (file >= 0 && !printout->file)
        _close(file);
    return printout->file;
}

bool dg_close_printout(dg_printout *printout) {
    FILE *file = printout->file;
    if (!file)
        return false;
    const int64_t size = fflush(file) || ferror(file) ? -1 : _ftelli64(file);
    char *text = size < 0 ? NULL : calloc((size_t)size + 1, 1);
    rewind(file);
    const bool is_whole = text && fread(text, 1, (size_t)size, file) == (size_t)size;
    fclose(file);
    if (!is_whole)
        free(text);
    *printout = is_whole ? (dg_printout){.text = text, .size = (size_t)size} : (dg_printout){0};
    return is_whole;
}
