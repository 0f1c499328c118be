/* The verdict in words or as JSON. */
#include "check/finding.h"

#include <inttypes.h>

enum { MOST_INLINE = 64, MOST_HISTORY = 4 };

static const char *const verdicts[] = {"passed", "wrong", "crashed", "slow"};

static bool is_constant(const trial *t) {
    return !memcmp(t->cells, t->cells + 1, (cells_in(t) - 1) * sizeof *t->cells);
}

static void tell_grid(const trial *t) {
    if (cells_in(t) <= MOST_INLINE)
        print_trial(stdout, t, INPUT_JSON);
    else if (is_constant(t))
        printf("a %zux%zu grid of %d", t->rows, t->cols, t->cells[0]);
    else
        printf("a %zux%zu grid", t->rows, t->cols);
}

static void tell_history(const finding *f) {
    if (!f->history.count) {
        puts("That did not happen again in a fresh process: the answer depends on chance, on time, "
             "on memory\nthat was never set, or on state leaking between calls.");
        return;
    }
    const size_t earlier = f->history.count - 1;
    fputs("Alone it gets this grid right, so state is leaking between calls: look for a global, a "
          "static\nor a cache that is not reset. It fails after ",
          stdout);
    if (earlier > MOST_HISTORY)
        printf("%zu other grids", earlier);
    for (size_t i = 0; earlier <= MOST_HISTORY && i < earlier; i++) {
        fputs(i ? " and " : "", stdout);
        tell_grid(&f->history.at[i]);
    }
    puts(".");
}

static void tell_next_step(const finding *f) {
    const trial *t = &f->failure;
    const bool forward = f->mistake.name && !strcmp(f->mistake.name, "forward_pass");
    if (cells_in(t) > MOST_INLINE) {
        if (!is_constant(t))
            puts("--json gives the grid in full.");
    } else if (t->verdict == WRONG && !f->passes_alone) {
        printf("See why: dungeon explain %s'",
               forward && all_models[0].answer(t, all_models[0].variant) == t->got
                   ? "--method forward "
                   : "");
        print_trial(stdout, t, INPUT_JSON);
        puts("'");
    }
}

void tell_finding(const finding *f, const subject *s) {
    const trial *t = &f->failure;
    if (t->verdict == PASSED) {
        printf("passed: right on all %zu grids tried, from 1x1 to %dx%d. That is evidence, not "
               "proof.\n",
               f->tried, MOST_SIDE, MOST_SIDE);
        return;
    }
    printf("%s on ", verdicts[t->verdict]);
    tell_grid(t);
    if (t->verdict == WRONG)
        printf(": got %s, expected %" PRId64 "\n", *t->reply ? t->reply : "nothing", t->expected);
    else if (t->verdict == CRASHED)
        printf(": %s; expected %" PRId64 "\n", f->cause, t->expected);
    else
        printf(": no answer within %g s, after %zu right\n%s\n", s->timeout, f->tried - 1,
               cells_in(t) <= 36 ? "On so small a grid, that is likely an endless loop."
                                 : "Trying every route takes exponential time; one step per cell "
                                   "is enough. --timeout allows longer.");
    if (f->passes_alone)
        tell_history(f);
    if (f->mistake.name)
        puts(f->mistake.sentence);
    tell_next_step(f);
    fflush(stdout);
    if (t->verdict == CRASHED)
        print_log(stderr, &f->log, s, 16);
}

static void print_string(const char *key, const char *printable_text) {
    printf(",\"%s\":\"", key);
    for (const char *at = printable_text; *at; at++)
        printf("%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    putchar('"');
}

void print_finding_as_json(const finding *f) {
    const trial *t = &f->failure;
    printf("{\"verdict\":\"%s\",\"tried\":%zu", verdicts[t->verdict], f->tried);
    if (t->verdict != PASSED) {
        fputs(",\"grid\":", stdout);
        print_trial(stdout, t, INPUT_JSON);
        printf(",\"expected\":%" PRId64, t->expected);
    }
    if (t->verdict == WRONG && t->has_number)
        printf(",\"got\":%" PRId64, t->got);
    else if (t->verdict == WRONG)
        print_string("got", t->reply);
    if (t->verdict == CRASHED)
        print_string("cause", f->cause);
    if (f->mistake.name || f->passes_alone)
        print_string("mistake", f->mistake.name    ? f->mistake.name
                                : f->history.count ? "state_leak"
                                                   : "not_repeatable");
    for (size_t i = 0; i + 1 < f->history.count; i++) {
        fputs(i ? "," : ",\"after\":[", stdout);
        print_trial(stdout, &f->history.at[i], INPUT_JSON);
    }
    puts(f->history.count > 1 ? "]}" : "}");
}
