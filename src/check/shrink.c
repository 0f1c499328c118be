/* Makes a failing grid smaller. It cuts out rows and columns, many at a time first, then moves the
 * values towards 0, and repeats both while either helps. */
#include "check/trial.h"

#include <stdlib.h>

/* In cells. A program is started for each grid, and a function again after each crash. */
enum { BUDGET = 2000000, COST_OF_CALL = 100, COST_OF_PROGRAM = 3000, COST_OF_CRASH = 12000 };

typedef struct shrinker {
    checker *checker;
    trial *best;
    int64_t budget;
    bool (*suits)(const trial *t);
} shrinker;

static bool can_go_on(const shrinker *k) {
    return k->budget > 0 && !k->checker->subject->gave_up;
}

/* True if the candidate is the new best. */
static bool attempt(shrinker *k, trial candidate) {
    dg_subject *s = k->checker->subject;
    fit_trial(k->checker, &candidate);
    const bool is_new =
        cells_in(&candidate) != cells_in(k->best) ||
        memcmp(candidate.cells, k->best->cells, cells_in(k->best) * sizeof(int32_t)) != 0;
    const bool fails = is_new && can_go_on(k) && !s->run(s, &candidate, 1, false) && !s->gave_up;
    const int64_t call = fails && candidate.verdict > WRONG ? COST_OF_CRASH : COST_OF_CALL;
    if (is_new)
        k->budget -= (int64_t)cells_in(&candidate) + (s->grids_per_start ? COST_OF_PROGRAM : call);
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
    for (size_t i = 0; cells <= 12 && i < cells; i++) {
        for (size_t j = 0; j < i; j++) {
            trial pair = copy_trial(k->checker, k->best);
            pair.cells[i] -= (pair.cells[i] > 0) - (pair.cells[i] < 0);
            pair.cells[j] -= (pair.cells[j] > 0) - (pair.cells[j] < 0);
            changed |= attempt(k, pair);
        }
    }
    return changed;
}

void shrink(checker *c, trial *failing, bool (*suits)(const trial *t)) {
    shrinker k = {.checker = c, .best = failing, .budget = BUDGET, .suits = suits};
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

/* Replays the last trial before the failing one, then the last two, four and so on. A program can
 * only remember those that it was given in the same start. */
trials find_history(checker *c, const trial *list, size_t failing) {
    dg_subject *s = c->subject;
    const size_t most = s->grids_per_start ? DG_MIN(failing, s->grids_per_start - 1) : failing;
    for (size_t count = 1; count < 2 * most && !s->gave_up; count *= 2) {
        const size_t earlier = DG_MIN(count, most);
        trial *again = take_memory(c, (earlier + 1) * sizeof *again);
        memcpy(again, list + failing - earlier, (earlier + 1) * sizeof *again);
        s->reset(s);
        if (s->run(s, again, earlier + 1, true) >= earlier && again[earlier].verdict != PASSED)
            return (trials){.at = again, .count = earlier + 1};
    }
    return (trials){0};
}
