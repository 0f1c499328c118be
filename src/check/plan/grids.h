/* The kinds of grid that plans are made of. Each takes sides that it moves into the limits. */
#pragma once

#include "check/trial.h"

enum {
    RANGES = 8,
    LARGE_SIDE = 200 /* past it only a few grids are tried, as each takes long */
};

typedef struct cell_range {
    int64_t least, most;
} cell_range;

int32_t random_cell(checker *c, cell_range range); /* as far as the limits allow */

size_t fit_side(const checker *c, size_t side);
size_t random_side(checker *c, size_t least, size_t most);

/* Cells from one of RANGES ranges. The first three are narrow, and the last three the widest. */
trial random_grid(checker *c, size_t rows, size_t cols, size_t range);

/* Zeros between the two ends, so that nearly every cell has the same need. */
trial plateau_grid(checker *c, size_t side, int32_t first, int32_t last);

/* Heavy losses everywhere but on one route of light ones, which winds through the given cell. */
trial corridor_grid(checker *c, size_t rows, size_t cols, size_t row, size_t col);

/* A grid with one of `look_count` looks: patterns that invite a shortcut. The first `look_kinds`
 * have each pattern once, and the rest repeat them with other values. */
enum { SAFE_TOP_AND_LEFT = 2 }; /* the look with no loss in the first row and column */
extern const size_t look_kinds, look_count;
trial look_grid(checker *c, size_t rows, size_t cols, size_t look);

/* Ways of which none beats another, and a last loss that suits only one: see fans.c. */
typedef struct fan {
    size_t ways, best; /* the best is counted from 0, the cheapest */
    bool is_bent;      /* no weighing of price against health favours a way between the two ends */
    bool is_upright;   /* the ways meet in a column */
} fan;

size_t most_ways(const checker *c);    /* of a straight fan, within the limits and LARGE_SIDE */
trial fan_grid(checker *c, fan shape); /* a small random grid, if the limits have no room for it */

/* Sets *t to a small grid on which a classic mistake shows, if some tries find one. */
bool find_trap(checker *c, const model *m, int variant, size_t rows, size_t cols, trial *t);
