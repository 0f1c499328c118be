/* Grids with a look that invites a shortcut, such as "the first row and column have no loss" or
 * "every row is sorted". Beyond a few cells, a random grid never has one. */
#include <stdlib.h>

#include "check/plan/grids.h"

/* The parts of a grid. A region is a set of them. */
enum {
    TOP = 1 << 0,
    LEFT = 1 << 1,
    BOTTOM = 1 << 2,
    RIGHT = 1 << 3,
    START = 1 << 4,
    GOAL = 1 << 5,
    CORNERS = 1 << 6,
    DIAGONAL = 1 << 7,
    CROSS_DIAGONAL = 1 << 8,
    MIDDLE_ROW = 1 << 9,
    MIDDLE_COLUMN = 1 << 10,
    CHEQUERS = 1 << 11,
    AFTER_START = 1 << 12,
    BEFORE_GOAL = 1 << 13
};

static const unsigned regions[] = {TOP | LEFT,
                                   BOTTOM | RIGHT,
                                   TOP,
                                   LEFT,
                                   BOTTOM,
                                   RIGHT,
                                   TOP | BOTTOM,
                                   LEFT | RIGHT,
                                   TOP | RIGHT,
                                   LEFT | BOTTOM,
                                   TOP | LEFT | BOTTOM | RIGHT,
                                   START,
                                   GOAL,
                                   START | GOAL,
                                   CORNERS,
                                   DIAGONAL,
                                   CROSS_DIAGONAL,
                                   MIDDLE_ROW,
                                   MIDDLE_COLUMN,
                                   CHEQUERS,
                                   AFTER_START,
                                   BEFORE_GOAL,
                                   START | BOTTOM | RIGHT,
                                   TOP | LEFT | GOAL};

static unsigned parts_at(const trial *t, size_t r, size_t c) {
    const bool top = r == 0, left = c == 0, bottom = r + 1 == t->rows, right = c + 1 == t->cols;
    return (unsigned)(TOP * top + LEFT * left + BOTTOM * bottom + RIGHT * right +
                      START * (top && left) + GOAL * (bottom && right) +
                      CORNERS * ((top || bottom) && (left || right)) + DIAGONAL * (r == c) +
                      CROSS_DIAGONAL * (r + c + 1 == t->cols) + MIDDLE_ROW * (r == t->rows / 2) +
                      MIDDLE_COLUMN * (c == t->cols / 2) + CHEQUERS * ((r + c) % 2 == 0) +
                      AFTER_START * (r + c == 1) + BEFORE_GOAL * (r + c + 3 == t->rows + t->cols));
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

static trial contrasting_grid(checker *c, size_t rows, size_t cols, unsigned region,
                              const struct contrast *contrast) {
    trial t = constant_grid(c, rows, cols, 0);
    for (size_t i = 0; i < cells_in(&t); i++) {
        const bool is_inside = parts_at(&t, i / t.cols, i % t.cols) & region;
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

enum { KINDS = DG_COUNT(regions) + ORDERS };

const size_t look_kinds = KINDS, look_count = KINDS * DG_COUNT(contrasts);

static int64_t price_of_edge(const trial *t, bool goes_right_first) {
    int64_t sum = t->cells[0], lowest = DG_MIN(sum, 0);
    for (size_t r = 0, c = 0; r + 1 < t->rows || c + 1 < t->cols;) {
        (goes_right_first ? c + 1 < t->cols : r + 1 == t->rows) ? c++ : r++;
        sum += t->cells[r * t->cols + c];
        lowest = DG_MIN(lowest, sum);
    }
    return 1 - lowest;
}

/* How many of the answers that a shortcut would give are wrong for it. */
static int hardness(const trial *t) {
    return 2 * (t->expected > DG_MAX(1 - (int64_t)t->cells[0], 1)) +
           (t->expected < price_of_edge(t, true)) + (t->expected < price_of_edge(t, false));
}

trial look_grid(checker *c, size_t rows, size_t cols, size_t look) {
    enum { DRAWS = 6, HARDEST = 4 };
    const size_t kind = look % KINDS, variant = look / KINDS;
    trial best = {0};
    for (int draw = 0, most = -1; draw < DRAWS && most < HARDEST; draw++) {
        trial t = kind < DG_COUNT(regions)
                      ? contrasting_grid(c, rows, cols, regions[kind], &contrasts[variant])
                      : ordered_grid(c, rows, cols, (order)(kind - DG_COUNT(regions)), variant);
        fit_trial(c, &t);
        if (hardness(&t) > most) {
            most = hardness(&t);
            best = t;
        }
    }
    return best;
}
