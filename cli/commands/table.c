/* dungeon table */
#include "commands/job.h"
#include "solve/solve.h"

static dungeon_status write_row(void *context, size_t row, const int64_t *needs) {
    grid_writer *w = context;
    for (size_t c = 0; w->form == AS_NPY && w->type == DUNGEON_FLOAT64 && c < w->cols; c++)
        if (needs[c] > 1LL << 53 && needs[c] != DUNGEON_INFINITE)
            die("the need of cell %zu,%zu is past 2^53, which float64 cannot hold; write a .csv "
                "file",
                row, c);
    write_numbers(w, needs, w->cols);
    return DUNGEON_OK;
}

int run_table(const arguments *parsed) {
    const grid_form form = (grid_form)choose_ending(given(parsed, "output"), ".csv .npy", AS_CSV);
    job *j = open_one_level(parsed);
    /* Only floats can hold nan, and the type must be chosen before the needs are known. */
    const bool may_have_gaps = dg_forecast_for(&j->level.grid, &j->level.options).may_have_gaps;
    grid_writer writer = {.out = open_output(given(parsed, "output")),
                          .form = form,
                          .type = may_have_gaps ? DUNGEON_FLOAT64 : DUNGEON_INT64,
                          .rows = j->level.grid.rows,
                          .cols = j->level.grid.cols};
    const dungeon_status status =
        dg_stream_table(&j->level.grid, &j->level.options, write_row, &writer, &j->error);
    require_result(j, status);
    close_output(writer.out);
    if (status == DUNGEON_OK)
        return EXIT_ANSWERED;
    solve_level(j, DUNGEON_WITH_REASON);
    report_reason(j);
    return EXIT_NEGATIVE;
}
