/* Runs one function on several threads at once. */
#ifndef DG_TEAM_H
#define DG_TEAM_H

#include <stdbool.h>

enum { DG_MAX_THREADS = 256 };

/* Calls work(shared, true) on this thread and work(shared, false) on up to threads - 1 new ones,
 * and returns when all have. A thread that cannot be started is left out, so the work must be
 * claimed piece by piece rather than dealt out. */
void dg_run_team(unsigned threads, void (*work)(void *shared, bool is_caller), void *shared);

#endif
