/* Rounds, medians and the table. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

contest *begin_contest(double cells, const char *format, ...) {
    static contest c;
    c = (contest){.cells = cells};
    va_list rest;
    va_start(rest, format);
    vsnprintf(c.title, sizeof c.title, format, rest);
    va_end(rest);
    return &c;
}

entry *enter(contest *c, dungeon_grid grid, const char *format, ...) {
    if (c->count == MOST_ENTRIES)
        abort();
    entry *e = &c->entries[c->count++];
    *e = (entry){.run = run_library, .grid = grid, .options = dungeon_defaults()};
    e->options.method = DUNGEON_SWEEP;

    va_list rest;
    va_start(rest, format);
    vsnprintf(e->name, sizeof e->name, format, rest);
    va_end(rest);
    return e;
}

void hold_contest(contest *c) {
    int64_t answers[MOST_ENTRIES];
    long repeats[MOST_ENTRIES] = {0};
    bool is_long[MOST_ENTRIES] = {
        0}; /* it is timed in every third round, which then counts thrice */
    for (size_t i = 0; i < c->count; i++) { /* warm up, and repeat what is too quick to time */
        const entry *e = &c->entries[i];
        double start = dg_seconds();
        answers[i] = e->run(e);
        double seconds = dg_seconds() - start;
        is_long[i] = seconds > 3;
        if (!is_long[i]) {
            start = dg_seconds();
            e->run(e);
            seconds = dg_seconds() - start;
        }
        repeats[i] = 1 + (long)(0.02 / seconds);
        for (size_t k = 0; k < i && answers[i] != NO_ANSWER; k++) {
            if (answers[k] == NO_ANSWER || c->entries[k].answer_group != e->answer_group ||
                answers[k] == answers[i])
                continue;
            fprintf(stderr, "%s: %s and %s disagree\n", c->title, c->entries[k].name, e->name);
            exit(1);
        }
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < c->count; i++) {
            entry *e = &c->entries[i];
            if (is_long[i] && round % 3) {
                e->seconds[round] = e->seconds[round - 1];
                continue;
            }
            const double start = dg_seconds();
            for (long n = 0; n < repeats[i]; n++)
                e->run(e);
            e->seconds[round] = (dg_seconds() - start) / (double)repeats[i];
        }
    }
    if (*c->title)
        printf("| **%s** | | | | |\n", c->title);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void print_spread(double *values, size_t count, const char *unit) {
    qsort(values, count, sizeof *values, by_size);
    const int places = values[count / 2] < 0.1 ? 3 : values[count / 2] < 10 ? 2 : 1;
    printf(" %.*f%s (%.*f–%.*f)", places, values[count / 2], unit, places, values[0], places,
           values[count - 1]);
}

static double total_seconds(const entry *e) {
    double total = 0;
    for (int round = 0; round < ROUNDS; round++)
        total += e->seconds[round];
    return total;
}

static void print_ratio(const entry *e, const entry *other) {
    double ratios[ROUNDS];
    for (int round = 0; other && round < ROUNDS; round++)
        ratios[round] = other->seconds[round] / e->seconds[round];
    if (other) {
        print_spread(ratios, ROUNDS, "×");
        printf(" %s", other->name);
    }
    printf(" |");
}

void print_row(const contest *c, const entry *e, rivals against, const char *target) {
    double speeds[ROUNDS];
    const entry *fastest = NULL;
    for (size_t i = 0; i < DG_COUNT(against.peers); i++)
        if (against.peers[i] &&
            (!fastest || total_seconds(against.peers[i]) < total_seconds(fastest)))
            fastest = against.peers[i];
    for (int round = 0; round < ROUNDS; round++)
        speeds[round] = c->cells > 0 ? c->cells / e->seconds[round] * 1e-9 : e->seconds[round];
    printf("| %s |", e->name);
    print_spread(speeds, ROUNDS, c->cells > 0 ? "" : " s");
    printf(" |");
    print_ratio(e, fastest);
    print_ratio(e, against.limit);
    printf(" %s |\n", target);
    fflush(stdout);
}
