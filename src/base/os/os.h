/* What differs between systems: threads, the clock, CPUs, and files that stand in for memory.
 * The build takes posix.c or windows.c. A call that fails sets errno. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* ---- Threads ---- */

enum { DG_MAX_THREADS = 256 };

/* Calls work(shared, true) on this thread and work(shared, false) on up to threads - 1 new ones,
 * and returns when all have. A thread that cannot be started is left out, so the work must be
 * claimed piece by piece rather than dealt out. */
void dg_run_team(unsigned threads, void (*work)(void *shared, bool is_caller), void *shared);

/* Room for a lock and a condition variable. It must not move between init and destroy. */
typedef struct dg_monitor {
    uint64_t room[16];
} dg_monitor;

void dg_monitor_init(dg_monitor *monitor);
void dg_monitor_destroy(dg_monitor *monitor);
void dg_lock(dg_monitor *monitor);
void dg_unlock(dg_monitor *monitor);
void dg_wait(dg_monitor *monitor); /* unlocks it meanwhile, and may return for no reason */
void dg_wake_one(dg_monitor *monitor);
void dg_wake_all(dg_monitor *monitor);

/* ---- The clock and the CPUs ---- */

/* Seconds on a clock that never goes back. */
double dg_seconds(void);

/* The CPUs that this process may really use, after its affinity and its container's quota. */
unsigned dg_usable_cpus(void);

/* The whole CPUs that a cgroup's file cpu.max allows, or 0 for all. Windows lacks this call. */
unsigned dg_cpu_quota(const char *path);

/* Asks for huge pages under a block of memory that is about to be used all over, where the system
 * has them. With small ones, most of the time would go to looking up addresses. */
void dg_prefer_huge_pages(void *memory, size_t size);

/* ---- Files, by their descriptors. Paths are UTF-8 on Windows. ---- */

enum { DG_MOST_PATH = 4096 };

/* TMPDIR, or else the system's own place. It may be put in `room`. */
const char *dg_temporary_directory(char room[DG_MOST_PATH]);

/* A file that is gone once it is closed, and that no child inherits; or -1. An empty `directory`
 * stands for the temporary one. */
int dg_open_nameless(const char *directory);
bool dg_write_at(int file, const char *bytes, size_t count, uint64_t offset); /* all of them */
void dg_close(int file);

/* The start of a file, to be read; or NULL. */
const char *dg_map_file(int file, size_t size);
void dg_unmap_file(const char *mapping, size_t size);

/* ---- Printing into memory, as with open_memstream ---- */

/* It must not move while it is open. */
typedef struct dg_printout {
    FILE *file;
    char *text; /* after a close that succeeded, with a NUL after it; the caller frees it */
    size_t size;
} dg_printout;

FILE *dg_open_printout(dg_printout *printout); /* or NULL */
bool dg_close_printout(dg_printout *printout); /* false also if it was not opened */
