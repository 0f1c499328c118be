/* The few grids that a judge gets: one or two for each kind of mistake that the full plan tries. */
#include "check/plan/grids.h"

enum { MOST_TRAPS = 9 };

/* The problem's usual example where the limits allow it, and the smallest grid. */
static void add_samples(checker *c) {
    static const int32_t classic[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5};
    trial t = random_grid(c, 3, 3, 1);
    if (t.rows == 3)
        memcpy(t.cells, classic, sizeof classic);
    add_trial(c, t);
    add_trial(c, constant_grid(c, 1, 1, 0));
}

/* A small grid for each mistake that seldom shows on a random one. */
static void add_traps(checker *c) {
    size_t count = 0;
    trial t;
    for (const model *m = all_models; m->words; m++)
        for (int i = 0; m->is_subtle && i <= m->other_variants && count < MOST_TRAPS; i++, count++)
            if (find_trap(c, m, m->variant + i, 3 + count % 3, 3 + count / 3, &t))
                add_trial(c, t);
}

/* No more than DG_MOST_TESTS. */
trials plan_test_set(checker *c) {
    const size_t most = c->limits.most_side, large = fit_side(c, LARGE_SIDE);
    const size_t ways = DG_MIN(most_ways(c), 500);
    const int32_t low = c->limits.least_cell, high = c->limits.most_cell;
    add_samples(c);
    trial rich_start = losses_grid(c, 3, 3), rich_goal = losses_grid(c, 3, 3);
    rich_start.cells[0] = rich_goal.cells[cells_in(&rich_goal) - 1] = high;
    add_trial(c, constant_grid(c, 1, 1, low));
    add_trial(c, constant_grid(c, 1, 1, high));
    add_trial(c, random_grid(c, 1, 7, 2));
    add_trial(c, random_grid(c, 7, 1, 2));
    add_trial(c, rich_start);
    add_trial(c, rich_goal);
    add_trial(c, random_grid(c, 4, 6, RANGES - 3));
    add_trial(c, random_grid(c, 6, 4, RANGES - 3));
    add_trial(c, look_grid(c, 5, 5, SAFE_TOP_AND_LEFT));
    add_trial(c, fan_grid(c, (fan){.ways = 3, .best = 1, .is_bent = true}));
    add_trial(c, fan_grid(c, (fan){.ways = 12, .best = 7, .is_upright = true}));
    add_traps(c);
    /* Sides at which tables and keys are often cut. */
    add_trial(c, losses_grid(c, 16, 32));
    add_trial(c, losses_grid(c, 32, 64));
    add_trial(c, losses_grid(c, 64, 128));
    add_trial(c, losses_grid(c, 128, 101));
    add_trial(c, losses_grid(c, 101, 16));
    add_trial(c, losses_grid(c, 1, most));
    add_trial(c, losses_grid(c, most, 1));
    add_trial(c, corridor_grid(c, 3, most, 0, SIZE_MAX));
    add_trial(c, corridor_grid(c, 3, most, SIZE_MAX, 0));
    add_trial(c, corridor_grid(c, most, 3, 0, SIZE_MAX));
    add_trial(c, corridor_grid(c, most, 3, SIZE_MAX, 0));
    add_trial(c, fan_grid(c, (fan){.ways = ways, .best = ways * 3 / 8}));
    add_trial(c, fan_grid(c, (fan){.ways = ways, .best = ways * 5 / 8, .is_upright = true}));
    add_trial(c, plateau_grid(c, large, 0, 0));
    add_trial(c, plateau_grid(c, 40, 0, -1));
    add_trial(c, plateau_grid(c, 40, -1, 0));
    add_trial(c, plateau_grid(c, 40, 0, low));
    add_trial(c, random_grid(c, 30, 30, 0));
    add_trial(c, random_grid(c, 40, 60, 2));
    add_trial(c, corridor_grid(c, most, most, 0, SIZE_MAX));
    add_trial(c, corridor_grid(c, most, most, SIZE_MAX, 0));
    add_trial(c, corridor_grid(c, large, large, large / 4, large * 3 / 4));
    add_trial(c, losses_grid(c, most, most));
    add_trial(c, random_grid(c, most - 1, most, RANGES - 3));
    add_trial(c, random_grid(c, large, large, RANGES - 2));
    add_trial(c, random_grid(c, large / 2, large, 2));
    add_trial(c, constant_grid(c, most, most, low));
    add_trial(c, constant_grid(c, most, most, high));
    return c->plan;
}
