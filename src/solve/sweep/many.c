/* A stack of grids of one shape. Small ones get a lane each, and threads take the stack in shares.
 */
#include <stdatomic.h>
#include <stdlib.h>

#include "solve/sweep/kernels/kernel.h"
#include "solve/sweep/sweep.h"

enum {
    SHARE_CELLS = 1 << 18,
    STAGED_CELLS = 2048, /* at a time, unless one group has more */
    FETCH_BYTES = 2048   /* the least distance of a prefetch */
};

typedef struct stack_work {
    const dg_level *first;
    dg_stack stack;
    int64_t *healths;
    dg_view view;         /* the rules and the kernel, with the first window as it lies */
    size_t cells;         /* of a window */
    size_t lanes;         /* 0 if each grid is solved alone */
    size_t share, staged; /* in grids */
    atomic_size_t claimed;
    atomic_int status;
} stack_work;

static dungeon_grid grid_at(const stack_work *s, size_t index) {
    dungeon_grid grid = s->first->window;
    grid.cells = (const char *)grid.cells + (ptrdiff_t)index * s->stack.stride;
    grid.mask = grid.mask ? grid.mask + (ptrdiff_t)index * s->stack.mask_stride : NULL;
    return grid;
}

static dungeon_status solve_alone(const stack_work *s, size_t index) {
    return dg_solve_one_of(s->first, s->stack, index, (dg_listener){0}, s->healths);
}

/* Whether a window's rows follow one another, in the cells and in any mask. */
static bool is_flat(const dungeon_grid *grid) {
    const ptrdiff_t cols = (ptrdiff_t)grid->cols;
    return grid->rows == 1 ||
           (grid->row_stride == cols * grid->col_stride &&
            (!grid->mask || grid->mask_row_stride == cols * grid->mask_col_stride));
}

static bool is_packed(const stack_work *s) {
    const dungeon_grid *grid = &s->first->window;
    const ptrdiff_t cells = (ptrdiff_t)s->cells;
    return is_flat(grid) && s->stack.stride == cells * grid->col_stride &&
           (!grid->mask || s->stack.mask_stride == cells * grid->mask_col_stride);
}

static bool stage_block(dg_view *view, size_t rows, size_t cols, int32_t *out, uintptr_t ahead) {
    for (size_t c = 0; c < cols; c += DG_STAGE_COLS) {
        dg_patch patch = {
            .rect = {.col = c, .rows = rows, .cols = DG_MIN(cols - c, (size_t)DG_STAGE_COLS)},
            .pitch = cols,
            .ahead = {.at = ahead ? ahead + 4 * c : 0, .row_end = UINTPTR_MAX}};
        patch.out = out + c;
        if (!view->kernel->stage(view, &patch))
            return false;
    }
    return true;
}

/* Copies grids as packed int32, in the longest runs that their layout has. */
static bool stage_grids(const stack_work *s, size_t first, size_t count, int32_t *out,
                        uintptr_t ahead) {
    dg_view view = s->view;
    view.grid = grid_at(s, first);
    if (is_packed(s))
        return stage_block(&view, 1, count * s->cells, out, ahead);
    if (is_flat(&view.grid)) {
        view.grid.row_stride = s->stack.stride;
        view.grid.mask_row_stride = s->stack.mask_stride;
        return stage_block(&view, count, s->cells, out, 0);
    }
    for (size_t i = 0; i < count; i++) {
        view.grid = grid_at(s, first + i);
        if (!stage_block(&view, view.grid.rows, view.grid.cols, out + i * s->cells, 0))
            return false;
    }
    return true;
}

/* How many of these grids the kernel may read where they lie. A row of under four cells is read
 * past its end, so there must be cells after it. */
static size_t count_in_place(const stack_work *s, size_t first, size_t count) {
    const dungeon_grid *grid = &s->first->window;
    if (grid->type != DUNGEON_INT32 || !dg_is_native(grid) || grid->col_stride != 4)
        return 0;
    if (grid->cols < 4)
        count = is_packed(s) ? DG_MIN(count, DG_MAX(s->stack.count - first, 3) - 3) : 0;
    return count / s->lanes * s->lanes;
}

static dungeon_status solve_in_lanes(const stack_work *s, size_t first, size_t end, int32_t *room) {
    const dungeon_grid *grid = &s->first->window;
    for (size_t count; end - first >= s->lanes; first += count) {
        const char *const cells = grid_at(s, first).cells;
        dg_groups groups = {.cells = cells,
                            .grid_stride = s->stack.stride,
                            .row_stride = grid->row_stride,
                            .rows = grid->rows,
                            .cols = grid->cols,
                            .healths = s->healths + first};
        count = count_in_place(s, first, end - first);
        groups.ahead =
            (uintptr_t)cells + (uintptr_t)((ptrdiff_t)s->lanes * s->stack.stride) + FETCH_BYTES;
        if (!count) {
            count = DG_MIN(s->staged, (end - first) / s->lanes * s->lanes);
            const ptrdiff_t span = (ptrdiff_t)count * s->stack.stride;
            if (!stage_grids(s, first, count, room, (uintptr_t)cells + (uintptr_t)span))
                return DUNGEON_BAD_CELL;
            groups.cells = (const char *)room;
            groups.grid_stride = 4 * (ptrdiff_t)s->cells;
            groups.row_stride = 4 * (ptrdiff_t)grid->cols;
            groups.ahead = (uintptr_t)cells +
                           (uintptr_t)(span + (dungeon_type_size(grid->type) == 8 ? span / 2 : 0));
        }
        groups.count = count / s->lanes;
        if (!s->view.kernel->solve_groups(&s->view, &groups))
            for (size_t i = first; i < first + count; i++)
                DG_TRY(s->healths[i] == DG_OVERFLOWED ? solve_alone(s, i) : DUNGEON_OK);
    }
    for (; first < end; first++)
        DG_TRY(solve_alone(s, first));
    return DUNGEON_OK;
}

static void work(void *shared, bool is_caller) {
    stack_work *s = shared;
    int32_t *room = s->lanes ? calloc(s->staged * s->cells + 4, sizeof *room) : NULL;
    dungeon_status status = s->lanes && !room ? DUNGEON_NO_MEMORY : DUNGEON_OK;
    for (size_t first; status == DUNGEON_OK && s->status == DUNGEON_OK &&
                       (first = atomic_fetch_add(&s->claimed, s->share)) < s->stack.count;) {
        const size_t end = DG_MIN(first + s->share, s->stack.count);
        status = is_caller ? dg_report_progress(s->first, (double)first / (double)s->stack.count)
                           : DUNGEON_OK;
        if (status == DUNGEON_OK && s->lanes)
            status = solve_in_lanes(s, first, end, room);
        for (size_t i = first; status == DUNGEON_OK && !s->lanes && i < end; i++)
            status = solve_alone(s, i);
    }
    int none = DUNGEON_OK;
    if (status == DUNGEON_CANCELLED)
        s->status = (int)status;
    else
        atomic_compare_exchange_strong(&s->status, &none, (int)status);
    free(room);
}

dungeon_status dg_sweep_stack(const dg_level *first, dg_stack stack, int64_t *healths) {
    stack_work s = {
        .first = first, .stack = stack, .cells = first->window.rows * first->window.cols};
    s.healths = healths;
    dg_view_init(&s.view, first, false);
    s.view.grid = first->window;
    s.view.direction = 1;
    s.view.in_place = false;
    if (s.cells <= dg_tuning_of(first)->group_cells && first->window.cols <= DG_STAGE_COLS)
        s.lanes = s.view.kernel->group_lanes;
    const size_t unit = DG_MAX(s.lanes, 1),
                 share_cells = DG_MIN(dg_tuning_of(first)->thread_cells, (size_t)SHARE_CELLS);
    s.share = dg_ceil_div(share_cells, s.cells * unit) * unit;
    s.staged = dg_ceil_div(STAGED_CELLS, s.cells * unit) * unit;
    dg_run_team(dg_choose_threads(first, (uint64_t)s.cells * stack.count), work, &s);
    return (dungeon_status)s.status;
}
