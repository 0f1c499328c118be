/* The small grids of a stack, in groups that have a lane for each grid. */
#include "solve/sweep/kernels/kernel.h"
#include "solve/sweep/sweep.h"

enum {
    STAGED_CELLS = 2048, /* at a time, unless one group has more */
    FETCH_BYTES = 2048   /* the least distance of a prefetch */
};

/* Whether a window's rows follow one another, in the cells and in any mask. */
static bool is_flat(const dungeon_grid *grid) {
    const ptrdiff_t cols = (ptrdiff_t)grid->cols;
    return grid->rows == 1 ||
           (grid->row_stride == cols * grid->col_stride &&
            (!grid->mask || grid->mask_row_stride == cols * grid->mask_col_stride));
}

/* How many grids the kernel may read where they lie. A row of under four cells is read past its
 * end, so there must be cells after it. */
static size_t count_in_place(const dungeon_grid *grid, dg_stack stack) {
    if (grid->type != DUNGEON_INT32 || !dg_is_native(grid) || grid->col_stride != 4)
        return 0;
    if (grid->cols >= 4)
        return stack.count;
    const bool is_packed =
        is_flat(grid) && stack.stride == 4 * (ptrdiff_t)(grid->rows * grid->cols);
    return is_packed ? DG_MAX(stack.count, 3) - 3 : 0;
}

/* Copies so many grids from `first` on as packed int32. Flat ones are the rows of one patch, which
 * like those of a view count from the last. */
static bool stage_grids(dg_view view, dg_stack stack, size_t first, size_t count, int32_t *out,
                        uintptr_t ahead) {
    const dungeon_grid grid = view.grid;
    const size_t cells = grid.rows * grid.cols, per_patch = is_flat(&grid) ? count : 1;
    dg_patch patch = {.rect = {.rows = grid.rows, .cols = grid.cols}};
    if (is_flat(&grid)) {
        view.grid.row_stride = -stack.stride;
        view.grid.mask_row_stride = -stack.mask_stride;
        patch = (dg_patch){.rect = {.rows = count, .cols = cells},
                           .ahead = {.at = ahead, .row_end = UINTPTR_MAX}};
    }
    patch.pitch = patch.rect.cols;
    for (size_t end = per_patch; end <= count; end += per_patch) {
        const ptrdiff_t last = (ptrdiff_t)(first + end - 1);
        view.grid.cells = (const char *)grid.cells + last * stack.stride;
        view.grid.mask = grid.mask ? grid.mask + last * stack.mask_stride : NULL;
        patch.out = out + end * cells - 1;
        if (!view.kernel->stage(&view, &patch))
            return false;
    }
    return true;
}

size_t dg_sweep_groups(const dg_level *first, dg_stack stack, int64_t *healths) {
    const dungeon_grid *grid = &first->window;
    dg_view view;
    dg_view_init(&view, first, false);
    const size_t lanes = view.kernel->group_lanes, cells = grid->rows * grid->cols;
    if (!lanes || grid->cols > DG_STAGE_COLS)
        return 0;
    dg_groups groups = {.cells = grid->cells,
                        .grid_stride = stack.stride,
                        .row_stride = grid->row_stride,
                        .rows = grid->rows,
                        .cols = grid->cols,
                        .count = count_in_place(grid, stack) / lanes,
                        .ahead =
                            (uintptr_t)grid->cells + lanes * (size_t)stack.stride + FETCH_BYTES};
    groups.healths = healths;
    size_t done = lanes * view.kernel->solve_groups(&view, &groups);
    if (stack.count - done < lanes)
        return done;

    const size_t most_staged = dg_ceil_div(STAGED_CELLS, cells * lanes);
    DG_FREED int32_t *room = dg_allocate(most_staged * lanes * cells + 4, sizeof *room);
    groups.cells = (const char *)room;
    groups.grid_stride = 4 * (ptrdiff_t)cells;
    groups.row_stride = 4 * (ptrdiff_t)grid->cols;
    for (bool all_fit = true; room && all_fit && stack.count - done >= lanes;) {
        groups.count = DG_MIN(most_staged, (stack.count - done) / lanes);
        const size_t count = groups.count * lanes;
        /* The kernel fetches four bytes a cell of the next grids. Of eight, staging fetches half.
         */
        const uintptr_t next = (uintptr_t)grid->cells + (done + count) * (size_t)stack.stride;
        groups.ahead = next + (dungeon_type_size(grid->type) == 8 ? 4 * count * cells : 0);
        groups.healths = healths + done;
        if (!stage_grids(view, stack, done, count, room, next))
            break;
        const size_t solved = view.kernel->solve_groups(&view, &groups);
        all_fit = solved == groups.count;
        done += solved * lanes;
    }
    return done;
}
