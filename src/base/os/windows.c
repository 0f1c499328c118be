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

struct dg_team {
    dg_team_work *work;
    void *shared;
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
};

static unsigned __stdcall run_member(void *argument) {
    dg_team *team = argument;
    team->work(team->shared, team, false);
    return 0;
}

void dg_run_team(unsigned threads, dg_team_work *work, void *shared) {
    dg_team team = {work, shared, SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
    HANDLE members[DG_MAX_THREADS];
    unsigned started = 0;
    while (started + 1 < DG_MIN(threads, DG_MAX_THREADS) &&
           (members[started] = (HANDLE)_beginthreadex(NULL, STACK_BYTES, run_member, &team,
                                                      STACK_SIZE_PARAM_IS_A_RESERVATION, NULL)))
        started++;
    work(shared, &team, true);
    while (started--) {
        WaitForSingleObject(members[started], INFINITE);
        CloseHandle(members[started]);
    }
}

void dg_lock(dg_team *team) {
    AcquireSRWLockExclusive(&team->lock);
}

void dg_unlock(dg_team *team) {
    ReleaseSRWLockExclusive(&team->lock);
}

void dg_wait(dg_team *team) {
    SleepConditionVariableSRW(&team->changed, &team->lock, INFINITE, 0);
}

void dg_wake_one(dg_team *team) {
    WakeConditionVariable(&team->changed);
}

void dg_wake_all(dg_team *team) {
    WakeAllConditionVariable(&team->changed);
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

FILE *dg_stream_for(HANDLE file, const char *mode) {
    if (file == INVALID_HANDLE_VALUE) {
        dg_set_errno();
        return NULL;
    }
    const int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (descriptor < 0)
        CloseHandle(file);
    else if (!stream)
        _close(descriptor);
    return stream;
}

HANDLE dg_handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file));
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

FILE *dg_create_unique(char *pattern, DWORD flags) {
    HANDLE file;
    do {
        dg_vary_name(pattern);
        file = CreateFileW(dg_widen(pattern).text, GENERIC_READ | GENERIC_WRITE | DELETE,
                           FILE_SHARE_DELETE, NULL, CREATE_NEW, flags, NULL);
    } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    return dg_stream_for(file, "w+b");
}

const char *dg_temporary_directory(char room[DG_MOST_PATH]) {
    wchar_t wide[DG_MOST_PATH];
    DWORD length = GetEnvironmentVariableW(L"TMPDIR", wide, DG_MOST_PATH);
    if (!length && (length = GetTempPathW(DG_MOST_PATH, wide)) && length < DG_MOST_PATH)
        wide[length - 1] = L'\0'; /* its last slash */
    return length && length < DG_MOST_PATH && dg_narrow(wide, room) ? room : ".";
}

FILE *dg_open_nameless(const char *directory) {
    char path[DG_MOST_PATH + 16], usual[DG_MOST_PATH];
    snprintf(path, sizeof path, "%s/dungeon-XXXXXX",
             *directory ? directory : dg_temporary_directory(usual));
    return dg_create_unique(path, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

const char *dg_map_file(FILE *file, size_t size) {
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

/* ---- Printing into memory: to a temporary file, which Windows keeps in its cache ---- */

FILE *dg_open_printout(dg_printout *printout) {
    *printout = (dg_printout){.file = dg_open_nameless("")};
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
