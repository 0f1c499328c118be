/* Puts a failure down to a mistake, where the solution's answers to the probes bear that out. */
#include "check/mistakes/mistakes.h"

enum { LEAST_EVIDENCE = 5 };

static bool fits_variant(const model *m, int variant, const trial *probes, size_t count) {
    for (const trial *t = probes; t < probes + count; t++)
        if (t->verdict > WRONG || !t->has_number || t->got != m->answer(t, variant))
            return false;
    return true;
}

/* The first that explains the failure itself and every probe, or NULL. */
static const model *find_model(const char *code, const trial *failure, const trial *probes,
                               size_t count) {
    for (const model *m = all_models; m->words; m++)
        for (int variant = m->variant; variant <= m->variant + m->other_variants; variant++)
            if (fits_variant(m, variant, failure, 1) && fits_variant(m, variant, probes, count) &&
                (!m->shows_in || m->shows_in(code)))
                return m;
    return NULL;
}

/* For a reply that is no number. */
static void advise_on_reply(finding *f, const dg_subject *s) {
    const dg_text reply = dg_text_of(f->shown.reply);
    if (s->grids_per_start && dg_has_any_byte(f->shown.prints, "0123456789")) {
        DIAGNOSE(f, "number_not_last",
                 "The last word that it prints is taken as its answer, so that must be the "
                 "number, with nothing after it.");
    } else if (dg_is_any(reply, "none undefined")) {
        DIAGNOSE(f, NULL,
                 "It returns nothing. The judge takes the value that is returned, not what is "
                 "printed.");
    } else if (!s->grids_per_start && dg_has_any_byte(reply, "([{,'")) {
        DIAGNOSE(f, "not_only_health", "Return the health alone, as a whole number.");
    }
}

static bool has_one_reply(const trial *probes, size_t count) {
    for (const trial *t = probes; t < probes + count; t++)
        if (t->verdict > WRONG || !t->has_number || t->got != probes->got)
            return false;
    return true;
}

bool is_as_in_forward_lesson(const trial *t) {
    return t->verdict == WRONG && t->has_number && answer_forwards(t, LOWEST_THEN_SUM) == t->got;
}

/* An answer that is too low dies even on the best route. Many routes may need one that is too
 * high, so a route is shown only where it is the solution's own. */
void choose_lesson(finding *f) {
    const trial *t = &f->shown;
    char route[DG_MOST_INLINE_CELLS] = "";
    if (t->verdict != WRONG || !t->has_number || t->got < 1 || cells_in(t) > DG_MOST_INLINE_CELLS)
        return;
    if (f->mistake && !strncmp(f->mistake, "forward", 7) && is_as_in_forward_lesson(t))
        snprintf(f->lesson, sizeof f->lesson, "--method forward ");
    else if (t->got < t->expected && find_route(t, t->expected, route) && *route)
        snprintf(f->lesson, sizeof f->lesson, "--walk %s --health %lld ", route, (long long)t->got);
    else if (f->mistake && !strcmp(f->mistake, "greedy_step") &&
             (walk_greedily(t, 0, route) == t->got || walk_greedily(t, 1, route) == t->got))
        snprintf(f->lesson, sizeof f->lesson, "--walk %s ", route);
}

/* A sanitizer's report of an overflow names the numbers. Small cells cannot add up to one near
 * INT_MAX or LLONG_MAX, so the solution began with that number. */
static bool overflows_from_largest(const finding *f) {
    const dg_text cause = dg_text_of(f->shown.reply);
    return f->shown.verdict == CRASHED && strstr(cause.at, "cannot be represented") &&
           dg_contains_any(cause, "2147483 922337203685477") &&
           DG_MAX(f->limits.most_cell, -f->limits.least_cell) <= 100000;
}

/* Right up to some answer, and from there on stuck at one reply. */
static bool is_capped(const trial *probes, size_t count, const trial **lowest_wrong) {
    int64_t highest_right = 0;
    *lowest_wrong = NULL;
    for (const trial *t = probes; t < probes + count; t++) {
        if (t->verdict > WRONG ||
            (t->verdict == WRONG && *lowest_wrong && strcmp(t->reply, (*lowest_wrong)->reply) != 0))
            return false;
        if (t->verdict == PASSED)
            highest_right = DG_MAX(highest_right, t->expected);
        else if (!*lowest_wrong || t->expected < (*lowest_wrong)->expected)
            *lowest_wrong = t;
    }
    return *lowest_wrong && highest_right >= 50 && highest_right < (*lowest_wrong)->expected;
}

static bool is_oblong(const trial *t) {
    return t->rows != t->cols;
}

static bool is_line(const trial *t) {
    return t->rows == 1 || t->cols == 1;
}

/* What every solution does that keeps only some ways into a cell, whichever those are: it is right
 * where one way is best in every respect, and elsewhere it gives the price of a worse route. */
static bool drops_ways(const trial *probes, size_t count) {
    size_t hard_passes = 0, worse_routes = 0;
    for (const trial *t = probes; t < probes + count; t++) {
        const bool has_few_routes = cells_in(t) <= 49 || DG_MIN(t->rows, t->cols) <= 3;
        if (t->verdict == PASSED) {
            hard_passes += t->expected > 1 && !is_line(t) && has_one_best_way(t);
            continue;
        }
        if (t->verdict > WRONG || !t->has_number || t->got < t->expected || has_one_best_way(t) ||
            (has_few_routes && !find_route(t, t->got, NULL)))
            return false;
        worse_routes += has_few_routes; /* on a larger grid, its answer may be the price of none */
    }
    return worse_routes >= LEAST_EVIDENCE && hard_passes >= LEAST_EVIDENCE;
}

/* Whether it fails on a good share of one kind of shape, and passes many of the others and all. */
static bool fails_only_on(bool (*kind)(const trial *t), const trial *probes, size_t count) {
    size_t inside = 0, failures = 0, hard_passes = 0;
    for (const trial *t = probes; t < probes + count; t++) {
        if (t->verdict != PASSED && !kind(t))
            return false;
        inside += kind(t);
        failures += t->verdict != PASSED;
        hard_passes += !kind(t) && t->expected > 1;
    }
    return 5 * failures >= inside && hard_passes >= 2 * LEAST_EVIDENCE;
}

void name_mistake(finding *f, const dg_subject *s, const trial *probes, size_t count) {
    size_t failures = 0;
    const trial *stuck;
    for (size_t i = 0; i < count; i++)
        failures += probes[i].verdict != PASSED;
    if (overflows_from_largest(f)) {
        DIAGNOSE(f, "overflow",
                 "It adds to a number at the end of its type's range, such as INT_MAX for off "
                 "the grid. Choose between the two ways first, or take a smaller number such as "
                 "1000000000.");
        return;
    }
    if (f->shown.verdict == WRONG && !f->shown.has_number)
        advise_on_reply(f, s);
    if (failures < LEAST_EVIDENCE || *f->diagnosis)
        return;
    const model *m = find_model(s->code, &f->shown, probes, count);
    if (m) {
        DIAGNOSE(f, m->name, "It answers as %s would.%s%s", m->words, m->advice ? " " : "",
                 m->advice ? m->advice : "");
    } else if (has_one_reply(probes, count) && probes->got > 1 && may_hold_a_grid(s->code)) {
        DIAGNOSE(f, "fixed_answer",
                 "It gives %s for every grid. If it solves one that is written in its code, have "
                 "it solve the one that it is given instead.",
                 probes->reply);
    } else if (is_capped(probes, count, &stuck)) {
        DIAGNOSE(f, "capped_search",
                 "It gives %s for every large answer, as a search with too low a bound would. "
                 "Answers reach %lld.",
                 stuck->reply,
                 1 - (2 * (long long)f->limits.most_side - 1 - 2 * f->limits.zero_ends) *
                         f->limits.least_cell);
    } else if (drops_ways(probes, count)) {
        DIAGNOSE(f, "forward_ways",
                 "It misses the best route only where a dearer way into a cell has more health "
                 "left, as a solution would that goes forwards and keeps some of the ways. "
                 "Which one is best depends on the cells to come, so no fixed number of ways is "
                 "enough. From the goal backwards, one need per cell is.");
    } else if (fails_only_on(is_line, probes, count)) {
        DIAGNOSE(f, "wrong_border",
                 "It fails only on a single row or column, as code with a wrong border would.");
    } else if (fails_only_on(is_oblong, probes, count)) {
        DIAGNOSE(f, "square_assumed",
                 "It fails only where rows and columns differ in number, as code "
                 "that assumes a square grid would.");
    }
}
