/* Runs jobs side by side, each in a worker of its own, which cleans up after itself. */
#include <errno.h>

#include "io/io.h"
#include "run/process.h"

typedef struct job {
    worker worker;
    const jobs *all;
    size_t index;
    FILE *file;
    int result;
    char *text; /* NULL until it has ended */
} job;

static int run_job(worker *w) {
    const job *j = (const job *)w;
    silence_progress();
    const int result = j->all->run(j->all->context, j->index, j->file);
    return fflush(j->file) || ferror(j->file) ? -1 : result;
}

static bool start_job(job *j, const jobs *all, size_t index) {
    const int file = dg_open_nameless(temporary_directory());
    *j = (job){{run_job}, all, index, file < 0 ? NULL : fdopen(file, "w+b")};
    return (j->file && start_worker(&j->worker)) ||
           complain("cannot start a worker: %s; it needs a file in TMPDIR, and a process",
                    strerror(errno));
}

static bool has_finished(job *j) {
    if (j->text || !worker_has_ended(&j->worker, &j->result))
        return false;
    const long end = fseek(j->file, 0, SEEK_END) ? -1 : ftell(j->file);
    const size_t size = (size_t)DG_MAX(end, 0);
    j->text = keep_memory(size + 1);
    rewind(j->file);
    if (end < 0 || fread(j->text, 1, size, j->file) != size)
        j->result = -1;
    fclose(j->file);
    return true;
}

bool run_jobs(const jobs *all) {
    job *list = keep_memory(all->count * sizeof *list);
    const size_t cpus = dg_usable_cpus();
    size_t started = 0, finished = 0, taken = 0;
    for (bool going = true; going ? taken < all->count : finished < started;) {
        while (going && started < all->count && started - finished < cpus &&
               (going = start_job(&list[started], all, started)))
            started++;
        for (size_t i = taken; i < started; i++) {
            if (pending_signal() && !list[i].text)
                pass_signal_to(&list[i].worker);
            finished += has_finished(&list[i]);
        }
        for (going &= !pending_signal(); going && taken < started && list[taken].text; taken++) {
            erase_progress();
            all->take(all->context, taken, list[taken].result, list[taken].text);
        }
        show_progress((double)finished / (double)all->count);
        rest_a_moment();
    }
    erase_progress();
    return taken == all->count;
}
