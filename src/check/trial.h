/* What the parts of the checker share. */
#pragma once

#include <setjmp.h>

#include "check/check.h"

/* All memory belongs to the finding, and is freed with it. Running out ends the check at once. */
typedef struct checker {
    dg_subject *subject;
    finding *finding;
    dg_limits limits;
    uint64_t random;
    trials plan;     /* the list that is being made */
    size_t thinning; /* of the many small grids, the plan takes one in this many */
    jmp_buf out_of_memory;
} checker;

void *take_memory(checker *c, size_t bytes); /* zeroed */

trial new_trial(checker *c, size_t rows, size_t cols); /* of zeros */
trial copy_trial(checker *c, const trial *t);
trial transposed(checker *c, const trial *t);

/* Moves the cells into the limits, and settles the trial. */
void fit_trial(const checker *c, trial *t);
void add_trial(checker *c, trial t); /* fits it, and appends it to the plan */

/* What to try, small grids first, with all of a judge's tests; grids on which the classic mistakes
 * differ from each other; and a judge's tests alone. */
trials plan_trials(checker *c);
trials plan_probes(checker *c, const trial *failure);
trials plan_test_set(checker *c);

/* Heavy losses, so that every cell of the best route counts, and few needs are alike. */
trial losses_grid(checker *c, size_t rows, size_t cols);
trial constant_grid(checker *c, size_t rows, size_t cols, int32_t value);

/* Replaces the trial by smaller ones with the same verdict, while it finds any. Unless `suits` is
 * NULL, that must take each too. Its effort is bounded by counts, not by the clock, so one seed
 * gives one result. */
void shrink(checker *c, trial *failing, bool (*suits)(const trial *t));

/* For a trial that passes alone: finds few of the trials before it after which it fails, in a
 * fresh process. Returns them and then it, or nothing if the failure does not come back. */
trials find_history(checker *c, const trial *list, size_t failing);

/* A small solution with one of the classic things wrong. */
typedef struct model {
    const char *name;                   /* in JSON; variants of one mistake share it */
    const char *words;                  /* the rest of "It answers as ... would." */
    const char *advice;                 /* sentences to follow that, or NULL */
    bool (*shows_in)(const char *code); /* NULL, or what the code must show for that to be said */
    int64_t (*answer)(const trial *t, int variant);
    int variant, other_variants; /* the others follow it, and differ in details such as ties */
    bool is_subtle;              /* right on most small grids */
} model;

extern const model all_models[]; /* up to one without words */

/* Judges by probes that the solution has been put to. A model must match every one, and so be
 * wrong in the same way on several. */
void name_mistake(finding *f, const dg_subject *s, const trial *probes, size_t count);

/* Whether the lesson on going forwards gives the trial's wrong answer too. */
bool is_as_in_forward_lesson(const trial *t);
void choose_lesson(finding *f);

/* Signs in a solution's code, which may be NULL. */
bool repeats_a_row(const char *code);
bool has_a_memo(const char *code);
bool may_hold_a_grid(const char *code);

/* For a solution that is slow or lacks memory on a large grid: whether its copies explain that. */
bool blame_copies(checker *c);

/* For a solution that passed, how its time and memory grow; for one that was slow on list[slow],
 * why. */
void measure_growth(checker *c);
void explain_slowness(checker *c, const trial *list, size_t slow);

/* Sets the finding's mistake, which may be NULL, and its diagnosis. */
#define DIAGNOSE(f, its_mistake, ...) \
    ((f)->mistake = (its_mistake), snprintf((f)->diagnosis, sizeof(f)->diagnosis, __VA_ARGS__))
