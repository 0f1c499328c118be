/* Threads, the clock, CPUs and files on Linux, macOS and other POSIX systems. */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include "base/os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"

/* ---- Threads ---- */

/* Far below the usual 8 MiB, which would count against a limit on data size. */
enum { STACK_BYTES = 1 << 20 };

typedef struct team_work {
    void (*work)(void *, bool);
    void *shared;
} team_work;

static void *run_member(void *argument) {
    const team_work *task = argument;
    task->work(task->shared, false);
    return NULL;
}

void dg_run_team(unsigned threads, void (*work)(void *shared, bool is_caller), void *shared) {
    team_work task = {.work = work, .shared = shared};
    pthread_t members[DG_MAX_THREADS];
    pthread_attr_t attributes;
    unsigned started = 0;
    if (threads > 1 && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started + 1 < threads && started + 1 < DG_MAX_THREADS &&
               pthread_create(&members[started], &attributes, run_member, &task) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    work(shared, true);
    while (started)
        pthread_join(members[--started], NULL);
}

typedef struct monitor_parts {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} monitor_parts;

_Static_assert(sizeof(monitor_parts) <= sizeof(dg_monitor), "dg_monitor is too small");

static monitor_parts *parts_of(dg_monitor *monitor) {
    return (monitor_parts *)monitor;
}

void dg_monitor_init(dg_monitor *monitor) {
    static const monitor_parts fresh = {.lock = PTHREAD_MUTEX_INITIALIZER,
                                        .changed = PTHREAD_COND_INITIALIZER};
    memcpy(monitor, &fresh, sizeof fresh);
}

void dg_monitor_destroy(dg_monitor *monitor) {
    pthread_cond_destroy(&parts_of(monitor)->changed);
    pthread_mutex_destroy(&parts_of(monitor)->lock);
}

void dg_lock(dg_monitor *monitor) {
    pthread_mutex_lock(&parts_of(monitor)->lock);
}

void dg_unlock(dg_monitor *monitor) {
    pthread_mutex_unlock(&parts_of(monitor)->lock);
}

void dg_wait(dg_monitor *monitor) {
    pthread_cond_wait(&parts_of(monitor)->changed, &parts_of(monitor)->lock);
}

void dg_wake_one(dg_monitor *monitor) {
    pthread_cond_signal(&parts_of(monitor)->changed);
}

void dg_wake_all(dg_monitor *monitor) {
    pthread_cond_broadcast(&parts_of(monitor)->changed);
}

/* ---- The clock and the CPUs ---- */

double dg_seconds(void) {
    struct timespec now;
#ifdef __APPLE__ /* whose CLOCK_MONOTONIC goes on while the computer sleeps */
    clock_gettime(CLOCK_UPTIME_RAW, &now);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

unsigned dg_cpu_quota(const char *path) {
    char text[64], *rest;
    FILE *file = fopen(path, "r");
    if (!file)
        return 0;
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    const long long quota = strtoll(text, &rest, 10), period = strtoll(rest, NULL, 10);
    return quota > 0 && period > 0 ? (unsigned)((quota - 1) / period + 1) : 0;
}

unsigned dg_usable_cpus(void) {
    long cpus = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cpus = CPU_COUNT(&allowed);
    unsigned quota = cpus > 1 ? dg_cpu_quota("/sys/fs/cgroup/cpu.max") : 0;
    if (quota && quota < cpus)
        cpus = quota;
#endif
    return cpus > 1 ? (unsigned)cpus : 1;
}

void dg_prefer_huge_pages(void *memory, size_t size) {
    const size_t huge = 2 << 20, skipped = -(uintptr_t)memory % huge;
    if (!memory || size < skipped + 2 * huge)
        return;
#ifdef MADV_HUGEPAGE
    madvise((char *)memory + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
#endif
}

/* ---- Files ---- */

const char *
dg_temporary_directory(char room[DG_MOST_PATH]) { // NOLINT(readability-non-const-parameter)
    const char *chosen = getenv("TMPDIR");
    (void)room;
    return chosen && *chosen ? chosen : "/tmp";
}

int dg_open_nameless(const char *directory) {
    char path[DG_MOST_PATH];
    snprintf(path, sizeof path, "%s/dungeon-XXXXXX",
             *directory ? directory : dg_temporary_directory(path));
    const int file = mkstemp(path);
    if (file >= 0) {
        unlink(path);
        fcntl(file, F_SETFD, FD_CLOEXEC);
    }
    return file;
}

bool dg_write_at(int file, const char *bytes, size_t count, uint64_t offset) {
    while (count) { /* macOS refuses a count above INT_MAX */
        const ssize_t result = pwrite(file, bytes, DG_MIN(count, 1 << 30), (off_t)offset);
        if (result < 0 && errno != EINTR)
            return false;
        const size_t done = (size_t)DG_MAX(result, 0);
        bytes += done;
        count -= done;
        offset += done;
    }
    return true;
}

void dg_close(int file) {
    close(file);
}

const char *dg_map_file(int file, size_t size) {
    const char *mapping = mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0);
    return mapping == MAP_FAILED ? NULL : mapping;
}

void dg_unmap_file(const char *mapping, size_t size) {
    munmap((void *)mapping, size);
}

/* ---- Printing into memory ---- */

FILE *dg_open_printout(dg_printout *printout) {
    *printout = (dg_printout){0};
    return printout->file = open_memstream(&printout->text, &printout->size);
}

bool dg_close_printout(dg_printout *printout) {
    if (!printout->file)
        return false;
    const bool had_error = ferror(printout->file);
    if (fclose(printout->file) == 0 && !had_error && printout->text)
        return true;
    free(printout->text);
    *printout = (dg_printout){0};
    return false;
}
