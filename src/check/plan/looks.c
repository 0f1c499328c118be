/* Grids with a look that invites a shortcut, such as "the first row and column have no loss" or
 * "every row is sorted". Beyond a few cells, a random grid never has one. */
#include <stdlib.h>

#include "check/plan/grids.h"

enum { EDGE_SETS = 15, REGIONS = EDGE_SETS + 13 };

/* A region is any set of the four edges, or one of the others that are listed here. */
static bool is_in_region(const trial *t, size_t r, size_t c, size_t region) {
    const bool top = r == 0, left = c == 0, bottom = r + 1 == t->rows, right = c + 1 == t->cols;
    const bool start = top && left, goal = bottom && right;
    const size_t edges = top + 2U * left + 4U * bottom + 8U * right;
    const bool others[REGIONS - EDGE_SETS] = {
        start,
        goal,
        start || goal,
        start || bottom || right,
        goal || top || left,
        (top || bottom) && (left || right), /* the corners */
        r == c,
        r + c + 1 == t->cols, /* the other diagonal */
        r == t->rows / 2,
        c == t->cols / 2,
        (r + c) % 2 == 0,
        r + c == 1,                     /* next to the start */
        r + c + 3 == t->rows + t->cols, /* next to the goal */
    };
    return region < EDGE_SETS ? edges & (region + 1) : others[region - EDGE_SETS];
}

/* What the cells of a region are, against the rest. */
static const struct contrast {
    cell_range inside, outside;
} contrasts[] = {
    {.inside = {.least = 1, .most = 3}, .outside = {.least = -900, .most = -100}},
    {.inside = {.least = -200, .most = -100}, .outside = {.least = 0, .most = 5}},
    {.inside = {.least = -12, .most = -7}, .outside = {.least = 3, .most = 6}},
    {.inside = {.least = 0, .most = 0}, .outside = {.least = -9, .most = 2}},
    {.inside = {.least = 0, .most = 9}, .outside = {.least = -9, .most = -1}},
};

static trial contrasting_grid(checker *c, size_t rows, size_t cols, size_t region,
                              const struct contrast *contrast) {
    trial t = constant_grid(c, rows, cols, 0);
    for (size_t i = 0; i < cells_in(&t); i++) {
        const bool is_inside = is_in_region(&t, i / t.cols, i % t.cols, region);
        t.cells[i] = random_cell(c, is_inside ? contrast->inside : contrast->outside);
    }
    return t;
}

typedef enum order {
    ROWS_SORTED,
    ALL_SORTED,
    EQUAL_ROWS,
    SYMMETRIC,
    SAME_BACKWARDS,
    TWO_VALUES,
    ROUND_NUMBERS,
    ORDERS
} order;

static int by_cell(const void *a, const void *b) {
    const int32_t x = *(const int32_t *)a, y = *(const int32_t *)b;
    return (x > y) - (x < y);
}

/* A cell, given that those before it are in that order already. */
static int32_t ordered_cell(const trial *t, size_t row, size_t col, order o) {
    const size_t i = row * t->cols + col;
    switch (o) {
    case EQUAL_ROWS:
        return t->cells[col];
    case SYMMETRIC:
        return t->cells[col < row ? col * t->cols + row : i];
    case SAME_BACKWARDS:
        return t->cells[DG_MIN(i, cells_in(t) - 1 - i)];
    case TWO_VALUES:
        return t->cells[i] < 0 ? -1 : 1;
    case ROUND_NUMBERS:
        return t->cells[i] / 10 * 10;
    default:
        return t->cells[i];
    }
}

/* `turn` has a bit for reversing it, and one for transposing it. */
static trial ordered_grid(checker *c, size_t rows, size_t cols, order o, size_t turn) {
    trial t = constant_grid(c, rows, o == SYMMETRIC ? rows : cols, 0);
    const size_t cells = cells_in(&t), run = o == ALL_SORTED ? cells : t.cols;
    const int64_t most = turn % 3 || o == TWO_VALUES ? 30 : -1;
    for (size_t i = 0; i < cells; i++)
        t.cells[i] = random_cell(c, (cell_range){.least = -90, .most = most});
    for (size_t i = 0; o <= ALL_SORTED && i < cells; i += run)
        qsort(t.cells + i, run, sizeof *t.cells, by_cell);
    for (size_t row = 0; row < t.rows; row++)
        for (size_t col = 0; col < t.cols; col++)
            t.cells[row * t.cols + col] = ordered_cell(&t, row, col, o);
    trial turned = copy_trial(c, &t);
    for (size_t i = 0; (turn & 1) && i < cells; i++)
        turned.cells[i] = t.cells[cells - 1 - i];
    return turn & 2 ? transposed(c, &turned) : turned;
}

enum { KINDS = REGIONS + ORDERS };

const size_t look_kinds = KINDS, look_count = KINDS * DG_COUNT(contrasts);

trial look_grid(checker *c, size_t rows, size_t cols, size_t look) {
    const size_t kind = look % KINDS, variant = look / KINDS;
    return kind < REGIONS ? contrasting_grid(c, rows, cols, kind, &contrasts[variant])
                          : ordered_grid(c, rows, cols, (order)(kind - REGIONS), variant);
}
