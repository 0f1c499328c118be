/* Threads, the clock, CPUs and files on Linux, macOS and other POSIX systems. */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
#include "base/os/os.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"

/* ---- Threads ---- */

/* Far below the usual 8 MiB, which would count against a limit on data size. */
enum { STACK_BYTES = 1 << 20 };

struct dg_team {
    dg_team_work *work;
    void *shared;
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

static void *run_member(void *argument) {
    dg_team *team = argument;
    team->work(team->shared, team, false);
    return NULL;
}

void dg_run_team(unsigned threads, dg_team_work *work, void *shared) {
    dg_team team = {work, shared, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    pthread_t members[DG_MAX_THREADS];
    pthread_attr_t attributes;
    unsigned started = 0;
    if (threads > 1 && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started + 1 < DG_MIN(threads, DG_MAX_THREADS) &&
               pthread_create(&members[started], &attributes, run_member, &team) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    work(shared, &team, true);
    while (started)
        pthread_join(members[--started], NULL);
    pthread_cond_destroy(&team.changed);
    pthread_mutex_destroy(&team.lock);
}

void dg_lock(dg_team *team) {
    pthread_mutex_lock(&team->lock);
}

void dg_unlock(dg_team *team) {
    pthread_mutex_unlock(&team->lock);
}

void dg_wait(dg_team *team) {
    pthread_cond_wait(&team->changed, &team->lock);
}

void dg_wake_one(dg_team *team) {
    pthread_cond_signal(&team->changed);
}

void dg_wake_all(dg_team *team) {
    pthread_cond_broadcast(&team->changed);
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

const char *dg_temporary_directory(char room[DG_MOST_PATH]) {
    const char *chosen = getenv("TMPDIR");
    snprintf(room, DG_MOST_PATH, "%s", chosen && *chosen ? chosen : "/tmp");
    return room;
}

FILE *dg_open_nameless(const char *directory) {
    char path[DG_MOST_PATH + 16], usual[DG_MOST_PATH];
    snprintf(path, sizeof path, "%s/dungeon-XXXXXX",
             *directory ? directory : dg_temporary_directory(usual));
    const int descriptor = mkstemp(path);
    if (descriptor < 0)
        return NULL;
    unlink(path);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    FILE *file = fdopen(descriptor, "w+b");
    if (!file)
        close(descriptor);
    return file;
}

const char *dg_map_file(FILE *file, size_t size) {
    const char *mapping = mmap(NULL, size, PROT_READ, MAP_SHARED, fileno(file), 0);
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
