/* Checks solutions side by side, each in a worker of its own, which cleans up after itself. */
#include <errno.h>

#include "commands/check/entry.h"

/* One check, from its start until its result is printed. */
typedef struct task {
    worker worker;
    const entry *entry;
    const settings *how;
    FILE *file;
    int result;
    char *text; /* NULL until it has ended */
} task;

static int run_task(worker *w) {
    const task *t = (const task *)w;
    silence_progress();
    const int result = (int)check_entry(t->entry, t->how, t->file);
    return fflush(t->file) || ferror(t->file) ? -1 : result;
}

static bool start_task(task *t, const entry *e, const settings *how) {
    const int file = dg_open_nameless("");
    *t = (task){.worker = {.run = run_task},
                .entry = e,
                .how = how,
                .file = file < 0 ? NULL : fdopen(file, "w+b")};
    return (t->file && start_worker(&t->worker)) ||
           complain("cannot start a worker: %s; it needs a file in TMPDIR, and a process",
                    strerror(errno));
}

static bool has_finished(task *t) {
    if (t->text || !worker_has_ended(&t->worker, &t->result))
        return false;
    const long end = fseek(t->file, 0, SEEK_END) ? -1 : ftell(t->file);
    const size_t size = (size_t)DG_MAX(end, 0);
    t->text = keep_memory(size + 1);
    rewind(t->file);
    if (end < 0 || fread(t->text, 1, size, t->file) != size)
        t->result = -1;
    fclose(t->file);
    return true;
}

static verdict print_result(const task *t) {
    const entry killed = {.name = t->entry->name,
                          .student = t->entry->student,
                          .trouble = "the check of it was killed"};
    erase_progress();
    if (t->result < 0 || t->result >= VERDICTS)
        return check_entry(&killed, t->how, stdout);
    fputs(t->text, stdout);
    fflush(stdout);
    return (verdict)t->result;
}

bool check_entries(entries all, const settings *how, size_t counts[VERDICTS]) {
    task *list = keep_memory(all.count * sizeof *list);
    const size_t cpus = dg_usable_cpus();
    size_t started = 0, finished = 0, taken = 0;
    for (bool going = true; going ? taken < all.count : finished < started;) {
        while (going && started < all.count && started - finished < cpus &&
               (going = start_task(&list[started], &all.at[started], how)))
            started++;
        for (size_t i = taken; i < started; i++) {
            if (pending_signal() && !list[i].text)
                pass_signal_to(&list[i].worker);
            finished += has_finished(&list[i]);
        }
        for (going &= !pending_signal(); going && taken < started && list[taken].text; taken++)
            counts[print_result(&list[taken])]++;
        show_progress((double)finished / (double)all.count);
        rest_a_moment();
    }
    erase_progress();
    return taken == all.count;
}
