/* A stack of grids of one shape. Small ones are shared out among threads, and a large one has the
 * threads to itself. */
#include "solve/sweep/sweep.h"
#include "solve/sweep/view.h"

enum {
    LARGE_CELLS = 1 << 22,
    SWEPT_SHARE_CELLS = 1 << 18,
    CELLS_WORTH_A_THREAD = 1 << 12, /* for any method but the sweep */
    WIDEST_GROUP = 8                /* of any kernel */
};

typedef struct shared_stack {
    const dg_level *first;
    dg_stack stack;
    size_t share; /* how many grids make a task */
    bool has_groups;
    int64_t *healths;
} shared_stack;

static dg_level level_at(const dg_level *first, dg_stack stack, size_t index) {
    dg_level level = *first;
    level.grid.cells = (const char *)level.grid.cells + (ptrdiff_t)index * stack.stride;
    level.window.cells = (const char *)level.window.cells + (ptrdiff_t)index * stack.stride;
    if (level.grid.mask) {
        level.grid.mask += (ptrdiff_t)index * stack.mask_stride;
        level.window.mask += (ptrdiff_t)index * stack.mask_stride;
    }
    level.work.cells_read = NULL;
    return level;
}

/* Wherever the groups stop, one group's grids are solved alone. */
static dungeon_status solve_share(void *shared, size_t task, dg_listener listener) {
    const shared_stack *s = shared;
    const size_t end = DG_MIN((task + 1) * s->share, s->stack.count);
    dg_level first = dg_quiet_level(s->first);
    first.work.progress = listener.progress;
    first.work.context = listener.context;
    first.work.peek = NULL;
    first.error = NULL;
    for (size_t i = task * s->share; i < end;) {
        if (s->has_groups) {
            const dg_level level = level_at(&first, s->stack, i);
            dg_stack rest = s->stack;
            rest.count = end - i;
            i += dg_sweep_groups(&level, rest, &s->healths[i]);
        }
        for (const size_t next = DG_MIN(i + WIDEST_GROUP, end); i < next; i++) {
            const dg_level level = level_at(&first, s->stack, i);
            DG_TRY(dg_find_health(&level, &s->healths[i]));
        }
    }
    return DUNGEON_OK;
}

static dungeon_status solve_on_threads(const dg_level *first, dg_stack stack, int64_t *healths) {
    const size_t cells = first->window.rows * first->window.cols;
    const uint64_t all_cells = (uint64_t)cells * stack.count;
    shared_stack s = {.first = first, .stack = stack, .share = 1};
    s.healths = healths;
    unsigned threads = all_cells < CELLS_WORTH_A_THREAD ? 1 : first->work.threads;
    if (!dg_roams(first) && dg_sweeps(first->work.method)) {
        const dg_tuning *tuning = dg_tuning_of(first);
        s.has_groups = cells <= tuning->group_cells;
        const size_t unit = s.has_groups ? WIDEST_GROUP : 1;
        const size_t share_cells = DG_MIN(tuning->thread_cells, (size_t)SWEPT_SHARE_CELLS);
        s.share = dg_ceil_div(share_cells, cells * unit) * unit;
        threads = dg_choose_threads(first, all_cells);
    }
    return dg_run_tasks(&(dg_tasks){
        .run = solve_share,
        .shared = &s,
        .count = dg_ceil_div(stack.count, s.share),
        .threads = threads,
        .listener = {.progress = first->work.progress, .context = first->work.context}});
}

/* If the threads fail, the first fault is found by going through the grids in turn. */
dungeon_status dg_solve_stack(const dg_level *first, dg_stack stack, int64_t *healths) {
    const uint64_t cells = (uint64_t)first->window.rows * first->window.cols;
    dg_count_read(first, cells * stack.count);
    if (cells < LARGE_CELLS) {
        const dungeon_status status = solve_on_threads(first, stack, healths);
        if (status == DUNGEON_OK || status == DUNGEON_CANCELLED)
            return status;
    }
    for (size_t i = 0; i < stack.count; i++) {
        const dg_level level = level_at(first, stack, i);
        DG_TRY(dg_report_progress(first, (double)i / (double)stack.count));
        const dungeon_status status = dg_find_health(&level, &healths[i]);
        if (status == DUNGEON_BAD_CELL)
            dg_prefix_error(first->error, "in the grid at index %zu, ", i);
        DG_TRY(status);
    }
    return DUNGEON_OK;
}
