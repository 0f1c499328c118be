/* The whole command, from start to exit, on files in the page cache. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/statvfs.h>

#include "bench.h"

static entry *enter_command(contest *c, const char *name, const char *format, ...) DG_PRINTF(3, 4);

static entry *enter_command(contest *c, const char *name, const char *format, ...) {
    entry *e = enter(c, (dungeon_grid){0}, "%s", name);
    e->run = run_process;
    va_list rest;
    va_start(rest, format);
    vsnprintf(e->command, sizeof e->command, format, rest);
    va_end(rest);
    return e;
}

static entry *enter_peer(contest *c, const char *name, const char *request) {
    entry *e = have_peers() ? enter_command(c, name, "%s", request) : NULL;
    if (e)
        e->run = run_peer;
    return e;
}

static bool has_room(double bytes, const char *what) {
    struct statvfs disk;
    if (statvfs(".", &disk) == 0 && (double)disk.f_bavail * (double)disk.f_frsize > 1.5 * bytes &&
        has_memory(bytes))
        return true;
    printf("| **%s: skipped, for want of disk or memory** | | | | |\n", what);
    return false;
}

static void shell(const char *script) {
    if (system(script))
        exit(1);
}

void bench_npy(void) {
    const size_t side = large_side();
    if (!has_room(4.0 * (double)side * (double)side, ".npy"))
        return;
    shell(dg_words_of("./dungeon gen %zux%zu --max 300 -o grid.npy && sync", side, side).text);
    contest *c = begin_contest((double)side * (double)side, "The command, on all CPUs");
    const entry *loop = enter_command(c, "a plain C loop", "./bench loop grid.npy");
    const entry *copy = enter_command(c, "dd", "dd if=grid.npy of=/dev/null bs=256k status=none");
    const entry *ours = enter_command(c, dg_words_of("an int32 .npy of %zu × %zu", side, side).text,
                                      "./dungeon grid.npy");
    hold_contest(c);
    print_row(c, ours, (rivals){.peers = {loop}, .limit = copy}, "");
    shell("rm grid.npy");
}

static void bench_many_grids(const char *ending) {
    shell(dg_words_of(
              "./dungeon gen 8x8 --count 200000 -o many.%s && ./dungeon gen 3600x3600 -o one.%s",
              ending, ending)
              .text);
    contest *c = begin_contest(0, "%s", "");
    entry *many =
        enter_command(c, dg_words_of("200,000 grids of 8 × 8 in a .%s, on one thread", ending).text,
                      "./dungeon --threads 1 many.%s", ending);
    const entry *one =
        enter_command(c, "one grid of as many cells", "./dungeon --threads 1 one.%s", ending);
    many->answer_group = 1;
    hold_contest(c);
    print_row(c, many, (rivals){.limit = one}, "0.33× the limit");
    shell("rm many.* one.*");
}

static void bench_tiny_grids(void) {
    shell("yes '[[1,-2],[-3,4]]' | head -n 5000000 > tiny.json");
    contest *c = begin_contest(0, "%s", "");
    const entry *all = enter_command(c, "five million 2 × 2 grids in JSON, within 64 MiB",
                                     "prlimit --data=67108864 ./dungeon tiny.json");
    hold_contest(c);
    print_row(c, all, (rivals){0}, "");
    shell("rm tiny.json");
}

void bench_text(void) {
    if (!has_room(5e8, "text"))
        return;
    shell("./dungeon gen 20000x1000 --max 300 -o grid.csv && ./dungeon gen 20000x1000 --max 300 -o "
          "lines.json &&"
          "{ seq -s, -f 'c%g (m)' 1000; cat grid.csv; echo 'Source: survey [3]'; } > titled.csv &&"
          "{ printf '{\"dungeon\": '; tr -d ' \\n' < lines.json; echo '}'; } > wrapped.json &&"
          "sed '5000s/^/# a remark\\n/; 15000s/[^,]*$/\"&\"/' grid.csv > odd.csv && sync");
    contest *c = begin_contest(2e7, "%s", "");
    const entry *csv = enter_command(c, "a CSV of 92 MB", "./dungeon grid.csv");
    const entry *odd[] = {
        enter_command(c, "with brackets in a header and a footer", "./dungeon -q titled.csv"),
        enter_command(c, "with a comment and a quoted cell", "./dungeon -q odd.csv"),
        enter_command(c, "as JSON within an object", "./dungeon wrapped.json")};
    const entry *loop = enter_command(c, "a C loop on strtol", "./bench strtol grid.csv");
    const entry *lines = enter_command(c, "wc -l", "wc -l grid.csv");
    const entry *polars = enter_peer(c, "polars, loading only", "grid.csv");
    hold_contest(c);
    print_row(c, csv, (rivals){.peers = {polars, loop}, .limit = lines}, "5× the peer");
    for (size_t i = 0; i < DG_COUNT(odd); i++)
        print_row(c, odd[i], (rivals){.limit = csv}, "0.67× the limit");
    shell("rm grid.csv lines.json titled.csv wrapped.json odd.csv");
    bench_many_grids("csv");
    bench_many_grids("json");
    bench_tiny_grids();
}

void bench_check(void) {
    shell(
        "awk '/^=== / { on = $2 == \"row.py\"; next } on' solutions.txt > row.py && mkdir class &&"
        "for i in $(seq 30); do cp row.py class/$i.py; done");
    contest *c = begin_contest(0, "%s", "");
    const entry *right =
        enter_command(c, "`check` passes a right Python solution", "./dungeon check row.py");

    const entry *class =
        enter_command(c, "`check` on a folder of 30 of them", "./dungeon check class");
    hold_contest(c);
    print_row(c, right, (rivals){0}, "3 s");
    print_row(c, class, (rivals){0}, "60 s");
}
