/* A stack of grids of one shape. Small ones are shared out among threads, and a large one has the
 * threads to itself. */
#include "solve/sweep/sweep.h"

enum { LARGE_CELLS = 1 << 22, CELLS_WORTH_A_THREAD = 1 << 12 };

static dg_level level_at(const dg_level *first, dg_stack stack, size_t index) {
    dg_level level = *first;
    dg_shift_level(&level, (ptrdiff_t)index * stack.stride, (ptrdiff_t)index * stack.mask_stride);
    level.work.cells_read = NULL;
    return level;
}

dungeon_status dg_solve_one_of(const dg_level *first, dg_stack stack, size_t index,
                               dg_listener listener, int64_t *healths) {
    dg_level level = level_at(first, stack, index);
    level.work.threads = 1;
    level.work.progress = listener.progress;
    level.work.context = listener.context;
    level.work.peek = NULL;
    level.error = NULL;
    return dg_find_health(&level, &healths[index]);
}

typedef struct shared_stack {
    const dg_level *first;
    dg_stack stack;
    int64_t *healths;
} shared_stack;

static dungeon_status run_task(void *shared, size_t index, dg_listener listener) {
    const shared_stack *s = shared;
    return dg_solve_one_of(s->first, s->stack, index, listener, s->healths);
}

static dungeon_status solve_on_threads(const dg_level *first, dg_stack stack, int64_t *healths) {
    const uint64_t cells = (uint64_t)first->window.rows * first->window.cols * stack.count;
    shared_stack shared = {.first = first, .stack = stack};
    shared.healths = healths;
    if (!dg_roams(first) && dg_sweeps(first->work.method))
        return dg_sweep_stack(first, stack, healths);
    return dg_run_tasks(&(dg_tasks){
        .run = run_task,
        .shared = &shared,
        .count = stack.count,
        .threads = cells < CELLS_WORTH_A_THREAD ? 1 : first->work.threads,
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
