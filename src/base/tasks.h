/* Many tasks that do not depend on each other, shared out among threads. */
#pragma once

#include "base/error.h"

/* What a long task reports to, so that it can be cancelled. */
typedef struct dg_watch {
    dungeon_progress *progress; /* or NULL */
    void *context;
} dg_watch;

typedef struct dg_tasks {
    dungeon_status (*run)(void *shared, size_t index, dg_watch watch);
    void *shared;
    size_t count;
    unsigned threads; /* as in dungeon_options */
    dg_watch watch;   /* is told, on the calling thread, what share of them has begun */
} dg_tasks;

/* Runs every task, unless one fails or the watch cancels. It then ends with that status. */
dungeon_status dg_run_tasks(const dg_tasks *tasks);
