/* What differs between systems: threads, the clock, CPUs, and files that stand in for memory.
 * The build takes posix.c or windows.c. A call that fails sets errno. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* ---- Threads ---- */

enum { DG_MAX_THREADS = 256 };

/* Threads that work side by side. They have one lock, and one condition to wait on. */
typedef struct dg_team dg_team;
typedef void dg_team_work(void *shared, dg_team *team, bool is_caller);

/* Calls `work` on this thread and on up to threads - 1 new ones, and returns when all have. A
 * thread that cannot be started is left out, so the work must be claimed piece by piece rather than
 * dealt out. */
void dg_run_team(unsigned threads, dg_team_work *work, void *shared);

void dg_lock(dg_team *team);
void dg_unlock(dg_team *team);
void dg_wait(dg_team *team); /* unlocks it meanwhile, and may return for no reason */
void dg_wake_one(dg_team *team);
void dg_wake_all(dg_team *team);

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

/* ---- Files. Paths are UTF-8 on Windows. ---- */

enum { DG_MOST_PATH = 4096 };

/* TMPDIR, or else the system's own place. It may be put in `room`. */
const char *dg_temporary_directory(char room[DG_MOST_PATH]);

/* A file that is gone once it is closed, and that no child inherits; or NULL. An empty `directory`
 * stands for the temporary one. */
FILE *dg_open_nameless(const char *directory);

/* The start of a file, to be read; or NULL. */
const char *dg_map_file(FILE *file, size_t size);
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
