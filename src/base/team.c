/* Starts and joins threads. */
#include "base/team.h"

#include <pthread.h>

/* Far below the usual 8 MiB, which would count against a limit on data size. */
enum { STACK_BYTES = 1 << 20 };

typedef struct job {
    void (*work)(void *, bool);
    void *shared;
} job;

static void *run_job(void *argument) {
    const job *j = argument;
    j->work(j->shared, false);
    return NULL;
}

void dg_run_team(unsigned threads, void (*work)(void *shared, bool is_caller), void *shared) {
    job j = {work, shared};
    pthread_t members[DG_MAX_THREADS];
    pthread_attr_t attributes;
    unsigned started = 0;
    if (threads > 1 && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started + 1 < threads && started + 1 < DG_MAX_THREADS &&
               pthread_create(&members[started], &attributes, run_job, &j) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    work(shared, true);
    while (started)
        pthread_join(members[--started], NULL);
}
