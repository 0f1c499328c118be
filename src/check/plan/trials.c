/* Which grids are tried. Shapes come in order of their cells, each with every kind of value, so
 * the first failure is already about as small as one can be. */
#include "check/mistakes/mistakes.h"
#include "check/plan/grids.h"

enum {
    SMALL_SIDES = 6,
    EXPONENTIAL_SIDE = 25, /* no search of every route gets across it */
    FEW_WAYS = 12,
    WAYS_IN_A_ROW = 99
};

/* Some mistakes, like the forward pass, seldom show on a random grid. */
static void add_traps(checker *c, size_t rows, size_t cols, int each) {
    trial t;
    for (const model *m = all_models; m->words; m++)
        for (int i = 0; m->is_subtle && i < each * (1 + m->other_variants); i++)
            if (find_trap(c, m, m->variant + i / each, rows, cols, &t))
                add_trial(c, t);
}

static void add_small_shape(checker *c, size_t rows, size_t cols) {
    const size_t cells = rows * cols, plenty = cells <= 12 ? 240 : DG_MIN(80, 2880 / cells);
    const size_t count = DG_MAX(plenty / c->thinning, 1);
    for (int32_t value = 0; value >= -1; value--)
        add_trial(c, constant_grid(c, rows, cols, value));
    if (rows > 1 && cols > 1 &&
        (cells <= (c->thinning == 1 ? 16 : 9) || rows + cols == 2 * c->limits.least_side + 4))
        add_traps(c, rows, cols, c->thinning == 1 ? 4 : 1);
    for (size_t i = 0; i < count; i++)
        add_trial(c, random_grid(c, rows, cols, i * RANGES / count));
    add_trial(c, constant_grid(c, rows, cols, c->limits.least_cell));
    add_trial(c, constant_grid(c, rows, cols, c->limits.most_cell));
}

static void add_small(checker *c) {
    const size_t least = c->limits.least_side, most = fit_side(c, least + SMALL_SIDES - 1);
    for (size_t cells = least * least; cells <= most * most; cells++)
        for (size_t rows = least; rows <= most; rows++)
            if (cells % rows == 0 && cells / rows >= least && cells / rows <= most)
                add_small_shape(c, rows, cells / rows);
}

/* Each way in turn as the best, or some of them, evenly spread from the cheapest to the richest.
 * The grids differ only in their last loss, so a forward solution keeps the same ways in all. */
static void add_fans(checker *c, fan shape, size_t count) {
    shape.ways = DG_MIN(shape.ways, most_ways(c));
    count = DG_MIN(count, shape.ways);
    for (size_t i = 0; count > 1 && i < count; i++) {
        shape.best = i * (shape.ways - 1) / (count - 1);
        add_trial(c, fan_grid(c, shape));
    }
}

static void add_small_fans(checker *c) {
    for (size_t ways = 3; ways <= FEW_WAYS; ways += c->thinning > 1 ? FEW_WAYS - 3 : 1) {
        add_fans(c, (fan){.ways = ways}, ways);
        add_fans(c, (fan){.ways = ways, .is_bent = true, .is_upright = true}, ways);
    }
}

static void add_looks(checker *c, size_t count, size_t side, bool is_square) {
    for (size_t look = 0; look < count; look++) {
        const size_t more = is_square ? 0 : 1 + dg_random(&c->random) % 2;
        const bool is_wide = dg_random(&c->random) % 2;
        add_trial(c, look_grid(c, side + more * !is_wide, side + more * is_wide, look));
    }
}

static void add_lines(checker *c, size_t length) {
    for (size_t thickness = 1; thickness <= 2; thickness++) {
        for (size_t range = RANGES - 3; range < RANGES; range++) {
            add_trial(c, random_grid(c, thickness, length, range));
            add_trial(c, random_grid(c, length, thickness, range));
        }
    }
}

static void add_waypoint(checker *c, size_t rows, size_t cols) {
    const size_t row = dg_random(&c->random) % rows, col = dg_random(&c->random) % cols;
    add_trial(c, corridor_grid(c, rows, cols, row, col));
}

/* Each value that a cell may have, where it decides the answer: heavy losses come after it. */
static void add_every_value(checker *c) {
    const dg_limits *limits = &c->limits;
    const int64_t step = 1 + ((int64_t)limits->most_cell - limits->least_cell) / 4096;
    const size_t length = fit_side(c, LARGE_SIDE), each = (length - 1) / 2;
    for (int64_t value = limits->least_cell; each >= 8 && value <= limits->most_cell;) {
        trial t = constant_grid(c, 1, length, limits->least_cell);
        for (size_t i = 1; i <= each && value <= limits->most_cell; i++, value += step)
            t.cells[i] = (int32_t)value;
        add_trial(c, t);
    }
}

/* Thin grids are cheap, so every length is tried, both ways. */
static void add_thin(checker *c) {
    const size_t most = c->limits.most_side;
    add_lines(c, 20);
    for (size_t side = c->limits.least_side + SMALL_SIDES; side < most; side++) {
        if (side > LARGE_SIDE && (side + 1) % 32 > 2 && side % 50 && side + 1 < most)
            continue;
        add_trial(c, losses_grid(c, 2, side));
        add_trial(c, losses_grid(c, side, 2));
    }
    add_lines(c, most);
    add_every_value(c);
}

/* A memo's mark for "not known yet" is one of a few numbers, in needs, sums or dips. */
static void add_plateaus(checker *c) {
    const int32_t low = c->limits.least_cell, high = c->limits.most_cell;
    const int32_t values[] = {
        0, -1, 1, -2, 2, low, low + (low < high), low + 2 * (low / 2 < high / 2), high};
    for (size_t i = 0; i < DG_COUNT(values); i++) {
        add_trial(c, plateau_grid(c, EXPONENTIAL_SIDE, 0, values[i]));
        add_trial(c, plateau_grid(c, EXPONENTIAL_SIDE, values[i], 0));
    }
    add_trial(c, constant_grid(c, EXPONENTIAL_SIDE, EXPONENTIAL_SIDE, 1));
}

/* The jump from 10 to 25 is from what any exponential solution can do to what none can, so the size
 * at which one is slow does not depend on the machine. Each new size begins with plain losses, so
 * that a solution which is slow only on some values is seen to be. */
static void add_middling(checker *c) {
    add_trial(c, losses_grid(c, EXPONENTIAL_SIDE, EXPONENTIAL_SIDE));
    add_plateaus(c);
    for (size_t i = 0; i < 240 / c->thinning; i++) {
        const size_t a = random_side(c, 2, 24), b = random_side(c, 7, 24);
        const size_t rows = i % 2 ? a : b, cols = a + b - rows;
        add_trial(c, random_grid(c, rows, cols, i / 2 % RANGES));
        if (i % 4 < 2)
            add_waypoint(c, rows, cols);
    }
    for (size_t i = 0; i < 144; i += c->thinning) /* a route through each cell */
        add_trial(c, corridor_grid(c, 12, 12, i / 12, i % 12));
    for (size_t side = fit_side(c, 7); side <= fit_side(c, 40); side++)
        add_trial(c, losses_grid(c, side, side));
}

/* Fans too wide for any number of ways that a solution might keep. The widest is a large grid. */
static void add_wide_fans(checker *c) {
    const size_t most = most_ways(c);
    add_fans(c, (fan){.ways = 500}, c->thinning > 1 ? 4 : 12);
    if (most > 500) {
        add_trial(c, fan_grid(c, (fan){.ways = most, .best = most - 1}));
        add_trial(c, fan_grid(c, (fan){.ways = most, .best = 0, .is_upright = true}));
        add_trial(c, fan_grid(c, (fan){.ways = most, .best = most / 2 - 1}));
    }
}

trials plan_trials(checker *c) {
    /* First, so that they are the very grids that `dungeon tests` writes for this seed. */
    const trials judges = plan_test_set(c);
    c->plan = (trials){0};
    c->thinning = c->subject->grids_per_start ? 20 : 1;
    add_small(c);
    add_small_fans(c);
    for (size_t side = 3; c->thinning == 1 && side <= SMALL_SIDES; side++)
        add_looks(c, look_count, side, side % 2 == 0);
    if (c->limits.least_side <= 10) { /* otherwise such grids would be neither thin nor middling */
        add_trial(c, random_grid(c, 8, 8, RANGES - 2));
        add_trial(c, random_grid(c, 10, 10, RANGES - 2));
        add_thin(c);
        add_fans(c, (fan){.ways = WAYS_IN_A_ROW}, WAYS_IN_A_ROW / c->thinning);
        add_middling(c);
    }
    add_looks(c, c->thinning == 1 ? look_count : look_kinds, 11, true);
    add_looks(c, c->thinning == 1 ? look_count : 0, 9, false);
    add_looks(c, c->thinning == 1 ? look_kinds : 0, 26, true);
    add_trial(c, losses_grid(c, 64, 64));
    add_trial(c, losses_grid(c, 100, 100));
    add_trial(c, losses_grid(c, 128, 128));
    for (size_t i = 0; i < 6; i++) {
        const size_t cols =
            random_side(c, 30, 128); /* apart, so that every compiler draws it first */
        add_waypoint(c, random_side(c, 30, 128), cols);
    }
    for (size_t i = 0; i < judges.count; i++)
        add_trial(c, judges.at[i]);
    add_wide_fans(c);
    return c->plan;
}

/* A mistake that takes a large grid to show needs probes that are as large. */
static void add_probes_like(checker *c, const trial *failure) {
    const size_t ways = DG_MIN(failure->rows, failure->cols) > 2 ? SIZE_MAX : 500;
    for (size_t i = 0; cells_in(failure) <= 2500 && i < 96; i++) {
        const size_t rows = failure->rows + i % (failure->rows > SMALL_SIDES ? 8 : 2);
        const size_t cols = failure->cols + i / 3 % (failure->cols > SMALL_SIDES ? 8 : 2);
        add_trial(c, random_grid(c, rows, cols, RANGES - 1 - i % 2));
    }
    if (DG_MAX(failure->rows, failure->cols) > WAYS_IN_A_ROW && failure->verdict == WRONG)
        add_fans(c, (fan){.ways = ways}, 16);
}

/* Grids that no forward solution gets wrong, but a search from the goal does. */
static void add_backward_traps(checker *c, size_t count) {
    for (size_t tries = 0; count && tries < 4000; tries++) {
        const trial t = random_grid(c, 2 + tries % 2, 3, 1);
        if (has_one_best_way(&t) && answer_by_dijkstra(&t, BACKWARDS) != t.expected) {
            add_trial(c, t);
            count--;
        }
    }
}

trials plan_probes(checker *c, const trial *failure) {
    const bool few = c->subject->grids_per_start;
    const size_t least = c->limits.least_side;
    c->plan = (trials){0};
    for (size_t i = 0; i < 24; i++) /* squares first, as a few crashes end the probing */
        add_trial(c, random_grid(c, least + i % 6, least + i % 6, RANGES - 1 - i / 6));
    for (size_t i = 0; i < (few || least > 10 ? 50 : 400); i++)
        add_trial(c,
                  random_grid(c, least + i % 5, least + i / 5 % 5, dg_random(&c->random) % RANGES));
    for (size_t i = 0; i < 12; i++) /* on most of which one way is plainly best */
        add_trial(c, losses_grid(c, least + 1 + i % 3, least + 1 + i / 4));
    add_backward_traps(c, few ? 3 : 12);
    add_traps(c, 2, 4, few ? 1 : 4);
    add_traps(c, 4, 4, few ? 3 : 8);
    add_traps(c, 3, 5, few ? 2 : 8);
    for (size_t length = 12; length <= LARGE_SIDE; length += few ? 188 : 47)
        add_lines(c, length);
    add_fans(c, (fan){.ways = FEW_WAYS, .is_bent = true}, FEW_WAYS);
    add_fans(c, (fan){.ways = WAYS_IN_A_ROW}, 16);
    if (DG_MAX(failure->rows, failure->cols) > least + SMALL_SIDES - 1)
        add_probes_like(c, failure);
    return c->plan;
}
