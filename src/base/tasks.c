/* Each thread claims the next task until none is left. */
#include "base/tasks.h"

#include <stdatomic.h>

#include "base/os/os.h"

typedef struct team {
    const dg_tasks *tasks;
    atomic_size_t claimed;
    atomic_int status;
} team;

static int watch_team(double done, void *context) {
    (void)done;
    return ((team *)context)->status != DUNGEON_OK;
}

static int watch_team_and_caller(double done, void *context) {
    team *t = context;
    const dg_tasks *tasks = t->tasks;
    const size_t claimed = t->claimed, begun = DG_MIN(claimed, tasks->count);
    if (tasks->watch.progress && t->status == DUNGEON_OK &&
        tasks->watch.progress((double)(begun - 1) / (double)tasks->count, tasks->watch.context))
        t->status = DUNGEON_CANCELLED;
    return watch_team(done, t);
}

static void work(void *shared, bool is_caller) {
    team *t = shared;
    const dg_tasks *tasks = t->tasks;
    const dg_watch watch = {.progress = is_caller ? watch_team_and_caller : watch_team,
                            .context = t};
    for (size_t index; (index = t->claimed++) < tasks->count && !watch.progress(0, t);) {
        const dungeon_status status = tasks->run(tasks->shared, index, watch);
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
