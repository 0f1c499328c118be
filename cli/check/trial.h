/* One grid put to a solution, and what came of it. */
#ifndef CHECK_TRIAL_H
#define CHECK_TRIAL_H

#include <stdio.h>

#include "base/base.h"

/* The classic limits, which no trial leaves. */
enum { MOST_SIDE = 200, MOST_CELL = 1000 };

typedef enum verdict { PASSED, WRONG, CRASHED, SLOW } verdict;

typedef struct trial {
    size_t rows, cols;
    int32_t *cells;
    int64_t expected;
    verdict verdict;
    bool has_number; /* the reply was a whole number: */
    int64_t got;
    char reply[64];
} trial;

typedef struct trials {
    trial *at;
    size_t count, capacity;
} trials;

/* The checker's own needs are a few megabytes, so it exits if it cannot have them. */
void *must_allocate(void *old, size_t count, size_t size);

/* Zeros, until the caller fills it and calls settle_trial. */
trial new_trial(size_t rows, size_t cols);
trial copy_trial(const trial *t);
void settle_trial(trial *t);

/* Settles the trial, and takes its cells. */
void add_trial(trials *list, trial t);
void free_trials(trials *list);

static inline size_t cells_in(const trial *t) {
    return t->rows * t->cols;
}

/* Sets the verdict from what the solution printed. */
void judge_reply(trial *t, const char *reply, size_t length);

/* In the order of INPUT_FORMS. */
typedef enum input_form {
    INPUT_JSON,
    INPUT_JUDGE,
    INPUT_CASES,
    INPUT_CSV,
    INPUT_ROWS,
    INPUT_HARNESS
} input_form;
#define INPUT_FORMS "json judge cases csv rows"

/* With no line end. */
void print_trial(FILE *out, const trial *t, input_form form);

/* What to try, small grids first. With `few`, about one in twenty of the many small ones. */
trials plan_trials(uint64_t seed, bool few);

/* Grids on which the classic mistakes differ from each other. */
trials plan_probes(uint64_t seed, bool few);

#endif
