/* Greedy: cut rows and columns, in large runs first, then move values towards 0, and again. */
#include "check/trial.h"

#include <stdlib.h>

enum { BUDGET = 2000000, COST_OF_CALL = 100, COST_OF_START = 12000 }; /* in cells */

typedef struct shrinker {
    checker *checker;
    dg_subject *subject;
    trial *best;
    int64_t budget;
    bool (*suits)(const trial *t);
} shrinker;

static bool can_go_on(const shrinker *k) {
    return k->budget > 0 && !k->subject->gave_up;
}

/* True if the candidate is the new best. */
static bool attempt(shrinker *k, trial candidate) {
    const size_t starts = k->subject->starts;
    fit_trial(k->checker, &candidate);
    const bool is_new =
        cells_in(&candidate) != cells_in(k->best) ||
        memcmp(candidate.cells, k->best->cells, cells_in(k->best) * sizeof(int32_t)) != 0;
    const bool fails = is_new && can_go_on(k) &&
                       !k->subject->run(k->subject, &candidate, 1, false) && !k->subject->gave_up;
    if (is_new)
        k->budget -= (int64_t)(cells_in(&candidate) + COST_OF_CALL +
                               (k->subject->starts - starts) * COST_OF_START /
                                   (k->subject->grids_per_start ? 4 : 1));
    if (fails && candidate.verdict == SLOW)
        k->budget -= BUDGET / 2;
    if (!fails || candidate.verdict != k->best->verdict || (k->suits && !k->suits(&candidate)))
        return false;
    *k->best = candidate;
    return true;
}

static trial without(const shrinker *k, bool rows, size_t first, size_t count) {
    const trial *t = k->best;
    trial cut = new_trial(k->checker, t->rows - (rows ? count : 0), t->cols - (rows ? 0 : count));
    for (size_t i = 0, kept = 0; i < cells_in(t); i++)
        if ((rows ? i / t->cols : i % t->cols) - first >= count)
            cut.cells[kept++] = t->cells[i];
    return cut;
}

/* Of a long side, only the runs at its ends are tried: there are too many in between. */
static bool cut_lines(shrinker *k, bool rows) {
    const size_t *side = rows ? &k->best->rows : &k->best->cols;
    bool changed = false;
    for (size_t run = 1024; run; run /= 2) {
        for (size_t first = 0; run + k->checker->limits.least_side <= *side &&
                               first + run <= *side && can_go_on(k);) {
            if (attempt(k, without(k, rows, first, run)))
                changed = true;
            else
                first = *side > 12 * run && !first ? *side - run : first + run;
        }
    }
    return changed;
}

/* Moves a run of cells towards 0: by dividing them or, for a divisor of 1, by `step`. */
static bool lessen(shrinker *k, size_t first, size_t count, int32_t divisor, int32_t step) {
    trial candidate = copy_trial(k->checker, k->best);
    for (int32_t *cell = candidate.cells + first;
         cell < candidate.cells + DG_MIN(first + count, cells_in(&candidate)); cell++)
        *cell = *cell / divisor - step * ((*cell >= step) - (*cell <= -step));
    return attempt(k, candidate);
}

static int32_t largest_step(int32_t cell) {
    return cell ? 1 << (31 - __builtin_clz((unsigned)abs(cell))) : 0;
}

static bool lessen_values(shrinker *k) {
    enum { TO_ZERO = INT32_MAX, FEW = 64 };
    const size_t cells = cells_in(k->best);
    bool changed = lessen(k, 0, cells, TO_ZERO, 0);
    while (lessen(k, 0, cells, 2, 0))
        changed = true;
    for (size_t run = cells / 2; run && (cells <= FEW || run >= cells / 8); run /= 2)
        for (size_t first = 0; first < cells; first += run)
            changed |= lessen(k, first, run, TO_ZERO, 0);
    for (size_t i = 0; cells <= FEW && i < cells; i++)
        for (int32_t step = largest_step(k->best->cells[i]); step; step /= 2)
            while (lessen(k, i, 1, 1, step))
                changed = true;
    /* Two cells that balance each other can only move together. */
    for (size_t i = 0; cells <= 12 && cells && i < cells * cells; i++) {
        trial pair = copy_trial(k->checker, k->best);
        for (size_t end = 0, at = i / cells; end < 2 && i / cells < i % cells;
             end++, at = i % cells)
            pair.cells[at] -= (pair.cells[at] > 0) - (pair.cells[at] < 0);
        changed |= attempt(k, pair);
    }
    return changed;
}

void shrink(checker *c, trial *failing, bool (*suits)(const trial *t)) {
    shrinker k = {
        .checker = c, .subject = c->subject, .best = failing, .budget = BUDGET, .suits = suits};
    /* What fails on a large answer fails on the fewest cells when each is the worst loss. */
    trial harsh = copy_trial(c, failing);
    for (size_t i = 0; cells_in(&harsh) > 36 && i < cells_in(&harsh); i++)
        harsh.cells[i] = c->limits.least_cell;
    attempt(&k, harsh);
    for (bool changed = true; changed && can_go_on(&k);) {
        changed = cut_lines(&k, true);
        changed |= cut_lines(&k, false);
        changed |= lessen_values(&k);
    }
}

/* Runs list[first] to list[end - 1], then the failing one, in a fresh process. */
static trials replay(checker *c, const trial *list, size_t first, size_t end, size_t failing) {
    trials history = {0};
    for (size_t i = first; i <= end; i++)
        add_trial(c, &history, list[i < end ? i : failing]);
    if (!history.at)
        return history;
    dg_subject *s = c->subject;
    s->reset(s);
    const size_t last = history.count - 1;
    if (s->run(s, history.at, history.count, true) < last || history.at[last].verdict == PASSED ||
        s->gave_up)
        history.count = 0;
    return history;
}

trials find_history(checker *c, const trial *list, size_t failing) {
    const size_t reach = c->subject->grids_per_start - 1; /* all of them, for a function */
    size_t first = failing - DG_MIN(failing, reach), end = failing;
    trials history = replay(c, list, first, end, failing);
    while (history.count > 2) {
        const size_t middle = first + (end - first) / 2;
        trials shorter = replay(c, list, middle, end, failing);
        if (shorter.count)
            first = middle;
        else if ((shorter = replay(c, list, first, middle, failing)).count)
            end = middle;
        else
            break;

        history = shorter;
    }
    return history;
}
