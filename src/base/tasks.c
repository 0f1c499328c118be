/* Each thread claims the next task until none is left. */
#include "base/tasks.h"

#include <stdatomic.h>

#include "base/os/os.h"

typedef struct team {
    const dg_tasks *tasks;
    atomic_size_t claimed;
    atomic_int status;
} team;

static int listen_to_team(double done, void *context) {
    (void)done;
    return ((team *)context)->status != DUNGEON_OK;
}

static int listen_and_tell_caller(double done, void *context) {
    team *t = context;
    const dg_tasks *tasks = t->tasks;
    const size_t claimed = t->claimed, begun = DG_MIN(claimed, tasks->count);
    if (tasks->listener.progress && t->status == DUNGEON_OK &&
        tasks->listener.progress((double)(begun - 1) / (double)tasks->count,
                                 tasks->listener.context))
        t->status = DUNGEON_CANCELLED;
    return listen_to_team(done, t);
}

static void work(void *shared, dg_team *threads, bool is_caller) {
    (void)threads;
    team *t = shared;
    const dg_tasks *tasks = t->tasks;
    const dg_listener listener = {.progress = is_caller ? listen_and_tell_caller : listen_to_team,
                                  .context = t};
    for (size_t index; (index = t->claimed++) < tasks->count && !listener.progress(0, t);) {
        const dungeon_status status = tasks->run(tasks->shared, index, listener);
        if (status != DUNGEON_OK)
            atomic_compare_exchange_strong(&t->status, &(int){DUNGEON_OK}, (int)status);
    }
}

dungeon_status dg_run_tasks(const dg_tasks *tasks) {
    team t = {.tasks = tasks};
    const size_t wanted = DG_MIN(tasks->count, tasks->threads ? tasks->threads : DG_MAX_THREADS);
    const unsigned cpus = wanted > 1 ? dg_usable_cpus() : 1;
    dg_run_team((unsigned)DG_MIN(wanted, cpus), work, &t);
    return (dungeon_status)t.status;
}
