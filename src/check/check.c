/* Tries grids until one fails, confirms and shrinks it, and looks for the mistake. */
#include "check/trial.h"

enum { MOST_PROBE_CRASHES = 8 };

static dg_text keep_text(checker *c, dg_text text) {
    char *copy = take_memory(c, dg_length(text) + 1);
    if (text.at)
        memcpy(copy, text.at, dg_length(text));
    return (dg_text){.at = copy, .end = copy + dg_length(text)};
}

static void record(checker *c, const trial *t) {
    trial *shown = &c->finding->shown;
    *shown = copy_trial(c, t);
    shown->prints = keep_text(c, t->prints);
    shown->log = keep_text(c, t->log);
}

/* Runs it in a fresh process, keeping what it prints. */
static bool passes_afresh(dg_subject *s, trial *t) {
    if (s->reset)
        s->reset(s);
    s->keeps_prints = true;
    const bool passes = s->run(s, t, 1, false);
    s->keeps_prints = false;
    return passes;
}

/* Runs the trial afresh. If it fails then too, it becomes the finding. */
static bool confirm(checker *c, trial t) {
    const bool fails = !passes_afresh(c->subject, &t) && !c->subject->gave_up;
    if (fails)
        record(c, &t);
    return fails;
}

/* Forward passes differ in which way they keep. This shows a grid on which the lesson keeps the
 * same as the solution. */
static void show_as_in_lesson(checker *c, const trial *probes, size_t count) {
    const trial *smallest = NULL;
    for (const trial *t = probes; t < probes + count; t++)
        if (is_as_in_forward_lesson(t) && (!smallest || cells_in(t) < cells_in(smallest)))
            smallest = t;
    if (!smallest)
        return;
    trial small = *smallest;
    shrink(c, &small, is_as_in_forward_lesson);
    confirm(c, small);
}

/* Each crash costs a new process, so it stops after a few. */
static void probe(checker *c) {
    dg_subject *s = c->subject;
    finding *f = c->finding;
    const trials probes = plan_probes(c, &f->shown);
    size_t done = 0;
    for (int crashes = 0; done < probes.count && crashes < MOST_PROBE_CRASHES && !s->gave_up;
         crashes++) {
        done += s->run(s, probes.at + done, probes.count - done, true);
        if (done < probes.count && probes.at[done++].verdict == SLOW)
            break;
    }
    name_mistake(f, s, probes.at, done);
    if (f->mistake && !strcmp(f->mistake, "forward_pass") && !is_as_in_forward_lesson(&f->shown))
        show_as_in_lesson(c, probes.at, done);
}

/* For list[failing], which was wrong or crashed. */
static void investigate(checker *c, const trial *list, size_t failing) {
    dg_subject *s = c->subject;
    finding *f = c->finding;
    if (list[failing].lacks_memory && blame_copies(c))
        return;
    f->passes_alone = !confirm(c, list[failing]);
    if (f->passes_alone && list[failing].lacks_memory) { /* which proves no state to leak */
        f->passes_alone = false;
        DIAGNOSE(f, NULL,
                 "Given this grid alone, it stays within that limit. Look for copies of the "
                 "grid, and for memory that is never freed.");
        return;
    }
    if (f->passes_alone) {
        if (s->reset)
            f->history = find_history(c, list, failing);
        f->mistake = f->history.count ? "state_leak" : "not_repeatable";
    } else if (f->shown.verdict != SLOW) {
        trial small = f->shown;
        shrink(c, &small, NULL);
        confirm(c, small);
        if (s->reset)
            s->reset(s); /* so that no more of its prints are kept */
        probe(c);
        choose_lesson(f);
    } else {
        blame_copies(c);
    }
    if (!f->mistake && !s->reset)
        DIAGNOSE(f, NULL,
                 "If it is right on this grid alone, then state is leaking between calls.");
}

dungeon_status dg_check(dg_subject *s, const dg_limits *limits, uint64_t seed, finding *f) {
    checker c = {.subject = s, .finding = f, .limits = *limits, .random = seed};
    *f = (finding){.limits = *limits, .timeout = s->timeout};
    if (setjmp(c.out_of_memory))
        return DUNGEON_NO_MEMORY;
    const trials plan = plan_trials(&c);
    const size_t first = s->run(s, plan.at, plan.count, false);
    f->tried = DG_MIN(first + 1, plan.count);
    if (s->gave_up)
        return DUNGEON_OK;
    if (first == plan.count) {
        measure_growth(&c);
        return DUNGEON_OK;
    }
    record(&c, &plan.at[first]);
    f->shown.verdict == SLOW ? explain_slowness(&c, plan.at, first)
                             : investigate(&c, plan.at, first);
    return DUNGEON_OK;
}

dungeon_status dg_check_grids(dg_subject *s, trials own, finding *f) {
    checker c = {.subject = s, .finding = f};
    *f = (finding){.timeout = s->timeout};
    if (setjmp(c.out_of_memory))
        return DUNGEON_NO_MEMORY;
    while (f->tried < own.count && f->shown.verdict == PASSED && !s->gave_up) {
        trial t = own.at[f->tried++];
        passes_afresh(s, &t);
        record(&c, &t);
    }
    choose_lesson(f);
    return DUNGEON_OK;
}

dungeon_status dg_make_test_set(const dg_limits *limits, uint64_t seed, finding *f) {
    checker c = {.finding = f, .limits = *limits, .random = seed};
    *f = (finding){.limits = *limits};
    if (setjmp(c.out_of_memory))
        return DUNGEON_NO_MEMORY;
    f->history = plan_test_set(&c);
    return DUNGEON_OK;
}
