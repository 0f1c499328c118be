/* Checks solutions side by side, each in a worker of its own, which prints its row into a file. */
#include <errno.h>

#include "commands/check/entry.h"

typedef struct task {
    worker worker;
    const entry *entry;
    const settings *how;
    const char *path;
    bool has_ended;
} task;

static int run_task(worker *w) {
    const task *t = (const task *)w;
    FILE *out = fopen(t->path, "wb");
    if (!out)
        return -1;
    silence_progress();
    const int result = (int)check_entry(t->entry, t->how, out);
    const bool is_written = !ferror(out);
    return !fclose(out) && is_written ? result : -1;
}

static bool start_task(task *t, const entry *e, const settings *how) {
    *t = (task){.worker = {.run = run_task},
                .entry = e,
                .how = how,
                .path = phrase("%s/row-%zu", how->workspace, e->number)};
    const bool has_started = start_worker(&t->worker);
    if (!has_started)
        remark("dungeon", "cannot start a worker: %s", strerror(errno));
    return has_started;
}

static verdict print_result(const task *t) {
    const entry killed = {.name = t->entry->name,
                          .student = t->entry->student,
                          .trouble = "the check of it was killed"};
    const int result = t->worker.result;
    FILE *row = result >= 0 && result < VERDICTS ? fopen(t->path, "rb") : NULL;
    erase_progress();
    if (!row)
        return check_entry(&killed, t->how, stdout);
    for (int c; (c = getc(row)) != EOF;)
        putchar(c);
    fclose(row);
    fflush(stdout);
    return (verdict)result;
}

bool check_entries(entries all, const settings *how, size_t counts[VERDICTS]) {
    task *list = keep_memory(all.count * sizeof *list);
    const size_t cpus = dg_usable_cpus();
    size_t started = 0, ended = 0, printed = 0;
    for (bool going = true; going ? printed < all.count : ended < started;) {
        while (going && started < all.count && started - ended < cpus &&
               (going = start_task(&list[started], &all.at[started], how)))
            started++;
        for (task *t = list + printed; t < list + started; t++)
            if (!t->has_ended && (t->has_ended = worker_has_ended(&t->worker)))
                ended++;
        going &= !pending_signal;
        while (going && printed < started && list[printed].has_ended)
            counts[print_result(&list[printed++])]++;
        show_progress((double)ended / (double)all.count);
    }
    erase_progress();
    return printed == all.count;
}
