/* The table of needs, streamed in the order that a file wants. */
#include <stdlib.h>

#include "solve/sweep/sweep.h"
#include "solve/sweep/tiles/wavefront.h"

/* Writes one row of the view to `out`, which is the window's row at its start column. */
static void write_needs(const dg_view *view, const int64_t *slack, int64_t *out, ptrdiff_t step) {
    const dg_view copy = *view; /* which `out` cannot alias */
    for (size_t c = copy.grid.cols; c-- > 0; out += step)
        *out = dg_need_of(&copy, slack[c]);
}

/* Rows of the view, solved again a block at a time from the borders that a sweep kept. */
typedef struct blocks {
    const dg_problem *problem;
    dg_view view;
    dg_tiling tiling;
    int64_t *slack; /* a line, then the block that is held */
    size_t held;
} blocks;

static dungeon_status fetch_row(blocks *b, size_t row, int64_t *out) {
    const size_t cols = b->view.grid.cols, height = b->tiling.tile_rows;
    if (b->held != row / height) {
        b->held = row / height;
        dg_tile block = dg_tile_at(&b->tiling, b->held, 0);
        block.rect.cols = cols;
        dg_start_line(&b->view, block.rect, block.below, b->slack);
        if (!dg_solve_portably(&b->view, block.rect, b->slack, NULL, NULL, b->slack + cols, cols))
            return dg_blame_cell(b->problem);
    }
    write_needs(&b->view, b->slack + (1 + row % height) * cols, out, b->problem->col_direction);
    return DUNGEON_OK;
}

static dungeon_status stream_blocks(blocks *b, int64_t *needs, dg_row_taker *take, void *context) {
    const dg_problem *problem = b->problem;
    DG_TRY(dg_sweep_tiles(problem, &b->view, &b->tiling));
    for (size_t row = 0; row < problem->whole_rows; row++) {
        size_t from_goal = (problem->options.to_row - row) * (size_t)problem->row_direction;
        bool inside = from_goal < problem->grid.rows;
        if (!inside || problem->grid.cols < problem->whole_cols)
            for (size_t c = 0; c < problem->whole_cols; c++)
                needs[c] = DUNGEON_INFINITE;
        if (inside)
            DG_TRY(fetch_row(b, from_goal, needs + problem->options.from_col));
        DG_TRY(take(context, row, needs));
        DG_TRY(dg_report_progress(problem, (double)row / (double)problem->whole_rows));
    }
    return DUNGEON_OK;
}

static dungeon_status stream_whole(const dg_problem *problem, dg_row_taker *take, void *context,
                                   int64_t *health) {
    const size_t rows = problem->whole_rows, cols = problem->whole_cols;
    int64_t *needs = dg_allocate(rows, cols * sizeof *needs);
    if (!needs)
        return DG_NO_MEMORY(problem->error);
    dg_answer answer = {.needs = dg_place_window(problem, needs)};
    dungeon_status status = dg_solve(problem, &answer);
    *health = answer.health;
    for (size_t row = 0; status == DUNGEON_OK && row < rows; row++)
        status = take(context, row, needs + row * cols);
    free(needs);
    return status;
}

dungeon_status dg_stream_table(const dg_problem *problem, dg_row_taker *take, void *context,
                               int64_t *health) {
    if (dg_roams(problem))
        return dg_stream_roaming_table(problem, take, context, health);
    if (!dg_sweeps(problem->options.method))
        return stream_whole(problem, take, context, health);
    blocks b = {.problem = problem, .held = SIZE_MAX};
    dg_view_init(&b.view, problem, false);
    b.tiling = dg_choose_tiling(problem, &b.view);
    b.tiling.keep_tops = true;
    size_t height = 8;
    while (height * height < b.view.grid.rows)
        height += 8;
    b.tiling.tile_rows = DG_MIN(height, b.view.grid.rows);
    b.slack = dg_allocate(b.tiling.tile_rows + 1, b.view.grid.cols * sizeof *b.slack);
    int64_t *needs = dg_allocate(problem->whole_cols, sizeof *needs);
    dungeon_status status =
        b.slack && needs ? stream_blocks(&b, needs, take, context) : DG_NO_MEMORY(problem->error);
    *health = dg_need_of(&b.view, b.tiling.whole.corner);
    dg_free_tiling(&b.tiling);
    free(b.slack);
    free(needs);
    return status;
}

typedef struct table_of_needs {
    int64_t *needs;
    size_t cols;
} table_of_needs;

static dungeon_status keep_row(void *context, size_t row, const int64_t *needs) {
    const table_of_needs *table = context;
    memcpy(table->needs + row * table->cols, needs, table->cols * sizeof *needs);
    return DUNGEON_OK;
}

dungeon_status dg_fill_table(const dg_problem *problem, int64_t *needs) {
    return dg_stream_table(problem, keep_row, &(table_of_needs){needs, problem->whole_cols},
                           &(int64_t){0});
}
