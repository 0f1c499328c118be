/* Seeded grids, each kind aimed at a kind of mistake. */
#include "check/plan/grids.h"

size_t fit_side(const checker *c, size_t side) {
    return DG_MAX(DG_MIN(side, c->limits.most_side), c->limits.least_side);
}

size_t random_side(checker *c, size_t least, size_t most) {
    return (size_t)dg_random_in(&c->random, (int64_t)fit_side(c, least),
                                (int64_t)fit_side(c, most));
}

static trial blank(checker *c, size_t rows, size_t cols) {
    return new_trial(c, fit_side(c, rows), fit_side(c, cols));
}

int32_t random_cell(checker *c, cell_range range) {
    const int64_t low = DG_MIN(DG_MAX(range.least, c->limits.least_cell), c->limits.most_cell);
    const int64_t high = DG_MAX(DG_MIN(range.most, c->limits.most_cell), low);
    return (int32_t)dg_random_in(&c->random, low, high);
}

static void fill(checker *c, trial *t, size_t range) {
    const int64_t low = c->limits.least_cell, high = c->limits.most_cell;
    const cell_range ranges[RANGES] = {{.least = -3, .most = 3},
                                       {.least = -10, .most = 10},
                                       {.least = -9, .most = 4},
                                       {.least = -4, .most = 9},
                                       {.least = -100, .most = 100},
                                       {.least = low, .most = high},
                                       {.least = low, .most = high * 3 / 10},
                                       {.least = low, .most = low + DG_MAX(-low / 10, 1)}};
    for (size_t i = 0; i < cells_in(t); i++)
        t->cells[i] = random_cell(c, ranges[range]);
    fit_trial(c, t);
}

trial random_grid(checker *c, size_t rows, size_t cols, size_t range) {
    trial t = blank(c, rows, cols);
    fill(c, &t, range);
    return t;
}

trial losses_grid(checker *c, size_t rows, size_t cols) {
    return random_grid(c, rows, cols, RANGES - 1);
}

trial constant_grid(checker *c, size_t rows, size_t cols, int32_t value) {
    trial t = blank(c, rows, cols);
    for (size_t i = 0; i < cells_in(&t); i++)
        t.cells[i] = value;
    fit_trial(c, &t);
    return t;
}

/* Where the ends must be 0, the cells next to them stand in. */
trial plateau_grid(checker *c, size_t side, int32_t first, int32_t last) {
    trial t = blank(c, side, side);
    for (size_t i = 0; i < cells_in(&t); i++) {
        const size_t moves = i / t.cols + i % t.cols, inset = c->limits.zero_ends;
        t.cells[i] = moves == inset ? first : 0;
        t.cells[i] = moves + inset + 2 == t.rows + t.cols ? last : t.cells[i];
    }
    return t;
}

trial corridor_grid(checker *c, size_t rows, size_t cols, size_t row, size_t col) {
    trial t = blank(c, rows, cols);
    const int64_t low = c->limits.least_cell;
    for (size_t i = 0; i < cells_in(&t); i++)
        t.cells[i] = random_cell(c, (cell_range){.least = low, .most = low / 2});
    const size_t ends[2][2] = {{DG_MIN(row, t.rows - 1), DG_MIN(col, t.cols - 1)},
                               {t.rows - 1, t.cols - 1}};
    for (size_t leg = 0, r = 0, k = 0; leg < 2;) {
        const size_t downs = ends[leg][0] - r, rights = ends[leg][1] - k;
        t.cells[r * t.cols + k] =
            random_cell(c, (cell_range){.least = DG_MIN(low / 50, -1), .most = -1});
        if (!downs && !rights)
            leg++;
        else if (dg_random(&c->random) % (downs + rights) < downs)
            r++;
        else
            k++;
    }
    return t;
}

bool find_trap(checker *c, const model *m, int variant, size_t rows, size_t cols, trial *t) {
    *t = blank(c, rows, cols);
    for (size_t tries = 0; tries < 1 + 8000 / cells_in(t); tries++) {
        fill(c, t, tries % 3);
        if (m->answer(t, variant) != t->expected)
            return true;
    }
    return false;
}
