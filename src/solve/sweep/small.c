/* One small grid, where setting up costs as much as solving. */
#include "solve/sweep/strip.h"
#include "solve/sweep/sweep.h"

enum { TINY_SIDE = 32, TINY_CELLS = 196, MOST_ROWS = 16 };

/* The textbook loop in slack, from 0 down, `height` rows at a time. False if a cell is too large.
 */
DG_INLINE bool pass_tiny(const dungeon_grid *grid, size_t row, int height, size_t size,
                         int64_t *line) {
    int64_t beside[4] = {INT64_MIN / 2, INT64_MIN / 2, INT64_MIN / 2, INT64_MIN / 2};
    const ptrdiff_t stride = grid->row_stride;
    const char *const cells = dg_address(grid, row, 0);
    uint64_t excess = 0;
    for (size_t c = grid->cols; c-- > 0;) {
        int64_t below = line[c];
#pragma GCC unroll 4
        for (int q = 0; q < height; q++) {
            int32_t narrow;
            int64_t cell;
            memcpy(size == 4 ? (void *)&narrow : &cell, cells - q * stride + c * size, size);
            cell = size == 4 ? narrow : cell;
            excess |= size == 4 ? 0 : (uint64_t)cell + (1U << 30);
            below = (int64_t)((uint64_t)DG_MAX(below, beside[q]) + (uint64_t)cell);
            below = beside[q] = DG_MIN(below, 0);
        }
        line[c] = below;
    }
    return excess >> 31 == 0;
}

DG_INLINE bool sweep_tiny(const dungeon_grid *grid, size_t size, int64_t *slack) {
    int64_t line[TINY_SIDE];
    size_t left = grid->rows;
    bool fits = true;
    for (size_t c = 0; c < grid->cols; c++)
        line[c] = c + 1 < grid->cols ? INT64_MIN / 2 : 0;
    for (; left >= 4; left -= 4)
        fits &= pass_tiny(grid, left - 1, 4, size, line);
    if (left)
        fits &= left == 3   ? pass_tiny(grid, 2, 3, size, line)
                : left == 2 ? pass_tiny(grid, 1, 2, size, line)
                            : pass_tiny(grid, 0, 1, size, line);
    *slack = line[0];
    return fits;
}

static bool are_plain(const dungeon_options *o) {
    const bool is_classic = o->size == sizeof *o && !o->movement;
    return is_classic && (unsigned)o->method <= DUNGEON_SWEEP && o->cap == DUNGEON_INFINITE &&
           o->floor >= -DUNGEON_MAX_CELL && o->floor <= DUNGEON_MAX_CELL && !o->from_row &&
           !o->from_col && o->to_row == DUNGEON_LAST && o->to_col == DUNGEON_LAST && !o->cells_read;
}

bool dg_solve_tiny(const dungeon_grid *grid, const dungeon_options *options, int64_t *health) {
    int64_t slack;
    if (!grid || grid->size != sizeof *grid || grid->rows - 1 >= TINY_SIDE ||
        grid->cols - 1 >= TINY_SIDE || grid->rows * grid->cols > TINY_CELLS || grid->flags ||
        grid->scale || grid->mask || !grid->cells || (options && !are_plain(options)) ||
        dg_choose_isa(&(dg_isa){0}, NULL) != DUNGEON_OK)
        return false;
    if (grid->type == DUNGEON_INT32 && grid->col_stride == 4)
        sweep_tiny(grid, 4, &slack);
    else if (grid->type != DUNGEON_INT64 || grid->col_stride != 8 || !sweep_tiny(grid, 8, &slack))
        return false;
    *health = (options ? options->floor : 1) - slack;
    return true;
}

/* A caller's grids most often lie one after another. If each is first asked for from its lowest
 * address up, the CPU sees one stream, and fetches the next grid early. */
static void fetch_upwards(const dungeon_grid *grid) {
    const char *const a = grid->cells, *const b = dg_address(grid, grid->rows - 1, grid->cols - 1);
    const char *const low = DG_MIN(a, b), *const high = DG_MAX(a, b);
    for (ptrdiff_t offset = 0; high - low < 16384 && offset <= high - low; offset += 64)
        (void)*(const volatile char *)(low + offset);
}

/* Each strip is staged whole, with zeros between its rows. A lane that has not begun holds the
 * worst slack, and zeros keep it so. One that has ended is read by no other. So no step need be
 * ragged. */
bool dg_solve_small(const dg_view *view, const dg_lane_layout *layout, int64_t *health) {
    enum { LEAD = 4, PITCH = DG_SMALL_SIDE + 2 * MOST_ROWS, LINE = PITCH + 2 * MOST_ROWS };
    const size_t rows = view->grid.rows, cols = view->grid.cols;
    const size_t height = layout->rows, pitch = (cols + height + LEAD + 7) / 8 * 8;
    const size_t used = (height + 1) * pitch;
    const int32_t worst = view->limits == DG_PLAIN ? 0 : DG_DEAD,
                  full = (int32_t)DG_MIN(view->full, DG_NARROW_FULL);
    _Alignas(64) int32_t cells[(MOST_ROWS + 1) * PITCH], beside[MOST_ROWS], lines[2][LINE];
    int32_t *const origin = cells + used - 9;
    int32_t *below = lines[0] + (ptrdiff_t)2 * MOST_ROWS,
            *top = lines[1] + (ptrdiff_t)2 * MOST_ROWS;
    fetch_upwards(&view->grid);
    memset(cells, 0, used * sizeof *cells);
    memset(below - LEAD, worst, (pitch + LEAD) * sizeof *below);
    memset(top + cols, worst, (pitch - cols) * sizeof *top);
    below[0] = full;
    dg_strip strip = {.view = view, .beside = beside, .full = full, .limits = view->limits};
    size_t r = 0, count;
    do {
        count = DG_MIN(rows - r, height);
        const dg_patch patch = {
            .rect = {.row = r, .rows = count, .cols = cols}, .pitch = pitch, .out = origin};
        /* It begins early, so that its last step is the one that ends its last row. */
        const size_t steps = cols + count - 1, early = -steps % LEAD;
        const dg_strip_part part = {.strip = &strip,
                                    .cells = (const char *)(origin + early),
                                    .skew = -4 * (ptrdiff_t)(pitch - 1),
                                    .first = -(ptrdiff_t)early,
                                    .count = steps + early};
        memset(beside, worst, sizeof beside);
        strip.below = below;
        strip.top = top;
        if (!view->kernel->stage(view, &patch) || !layout->middle[DUNGEON_INT32](&part))
            return false;
        top = below;
        below = strip.top;
        r += count;
    } while (r < rows);
    *health = beside[count - 1] < 0 ? DUNGEON_INFINITE : full - beside[count - 1] + view->floor;
    return true;
}
