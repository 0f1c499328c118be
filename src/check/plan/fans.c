/* Fans: grids for solutions that go forwards and keep only some of the ways into each cell.
 *
 * A fan leads many ways into one row. Each dips lower than the one before and ends richer, so none
 * beats another. The last loss then suits just one of them, which no forward pass can foresee:
 *
 *     0  -1   2  -3   4   0   #      a way leaves this row after a gain,
 *     0   0   0   0   0   0  -2      and this loss suits the one that dips to -1 and has 1 left
 *
 * When a row is full the fan goes on in another band of two rows, below some rows of worst losses.
 * The first column leads to every band, and a column after the zigzag joins them. */
#include "check/plan/grids.h"

typedef struct layout {
    size_t band_rows;  /* with the worst losses below it */
    size_t tail;       /* columns after the joining one */
    size_t row, col;   /* of the zigzag's latest cell */
    size_t widest;     /* the last column that any zigzag takes */
    int64_t sum;       /* along the zigzag */
    const trial *grid; /* to write in; NULL to measure */
} layout;

static int64_t richness(fan shape, size_t way) {
    return (int64_t)(shape.is_bent ? way * (way + 1) / 2 : way);
}

static size_t cells_to_move(const dg_limits *limits, int64_t change) {
    return change < 0 ? dg_ceil_div((size_t)-change, (size_t) - (int64_t)limits->least_cell)
                      : dg_ceil_div((size_t)change, (size_t)limits->most_cell);
}

static void move_sum(const dg_limits *limits, layout *l, int64_t target) {
    while (l->sum != target) {
        const int64_t cell = DG_MAX(DG_MIN(target - l->sum, limits->most_cell), limits->least_cell);
        l->sum += cell;
        l->col++;
        if (l->grid)
            l->grid->cells[l->row * l->grid->cols + l->col] = (int32_t)cell;
    }
}

static layout lay_zigzags(const checker *c, fan shape, const trial *grid) {
    const dg_limits *limits = &c->limits;
    const size_t last = shape.ways - 1,
                 thickness = cells_to_move(limits, -(int64_t)last - richness(shape, last));
    layout l = {.band_rows = 2 + thickness, .tail = thickness + limits->zero_ends, .grid = grid};
    for (size_t way = 1; way < shape.ways; way++) {
        const int64_t dip = -(int64_t)way, peak = richness(shape, way);
        const size_t length =
            cells_to_move(limits, dip - l.sum) + cells_to_move(limits, peak - dip);
        if (l.col && l.col + length + 2 + l.tail > fit_side(c, LARGE_SIDE)) {
            l.row += l.band_rows;
            l.col = 0;
            l.sum = 0;
        }
        move_sum(limits, &l, dip);
        move_sum(limits, &l, peak);
        l.widest = DG_MAX(l.widest, l.col);
    }
    return l;
}

static bool fits(const checker *c, fan shape) {
    if (c->limits.least_cell >= 0 || c->limits.most_cell <= 0)
        return false;
    const layout l = lay_zigzags(c, shape, NULL);
    return DG_MAX(l.row + 2, l.widest + 2 + l.tail) <= fit_side(c, LARGE_SIDE);
}

size_t most_ways(const checker *c) {
    size_t ways = 1;
    for (size_t step = 2048; step; step /= 2)
        ways += fits(c, (fan){.ways = ways + step}) ? step : 0;
    return ways;
}

/* From the end of the last band to the goal: along its row, and down if the grid had to be higher.
 */
static void lay_tail(const checker *c, trial *t, size_t row, size_t col, int64_t loss) {
    while (row + 1 < t->rows || col + 1 < t->cols) {
        col + 1 < t->cols ? col++ : row++;
        const int32_t cell = (int32_t)DG_MAX(-loss, c->limits.least_cell);
        t->cells[row * t->cols + col] = cell;
        loss += cell;
    }
}

trial fan_grid(checker *c, fan shape) {
    if (!fits(c, shape))
        return random_grid(c, 4, 4, 1);
    const layout l = lay_zigzags(c, shape, NULL);
    const size_t joint = l.widest + 1;
    trial t = constant_grid(c, l.row + 2, joint + 1 + l.tail, c->limits.least_cell);
    for (size_t row = 0; row < l.row + 2; row++)
        for (size_t col = 0; col <= joint; col++)
            if (row % l.band_rows < 2 || col == 0 || col == joint)
                t.cells[row * t.cols + col] = 0;
    lay_zigzags(c, shape, &t);
    lay_tail(c, &t, l.row + 1, joint, (int64_t)shape.best + richness(shape, shape.best));
    return shape.is_upright ? transposed(c, &t) : t;
}
