/* Many tasks that do not depend on each other, shared out among threads. */
#pragma once

#include "base/error.h"

/* What a long task reports to, so that it can be cancelled. */
typedef struct dg_listener {
    dungeon_progress *progress; /* or NULL */
    void *context;
} dg_listener;

typedef struct dg_tasks {
    dungeon_status (*run)(void *shared, size_t index, dg_listener listener);
    void *shared;
    size_t count;
    unsigned threads;     /* as in dungeon_options */
    dg_listener listener; /* is told, on the calling thread, what share of them has begun */
} dg_tasks;

/* Runs every task, unless one fails or the listener cancels. It then ends with that status. */
dungeon_status dg_run_tasks(const dg_tasks *tasks);
