/* dungeon table */
#include "commands/job.h"
#include "solve/solve.h"

typedef struct sink {
    grid_writer writer;
    dungeon_error *error;
} sink;

static dungeon_status write_row(void *context, size_t row, const int64_t *needs) {
    sink *s = context;
    if (s->writer.form == AS_NPY && s->writer.type == DUNGEON_FLOAT64)
        for (size_t c = 0; c < s->writer.cols; c++)
            if (needs[c] > 1LL << 53 && needs[c] != DUNGEON_INFINITE)
                return DG_FAIL(s->error, DUNGEON_TOO_LARGE,
                               "the need of cell %zu,%zu is past 2^53, which float64 cannot hold; "
                               "write a .csv file",
                               row, c);
    return write_numbers(&s->writer, needs, s->writer.cols) ? DUNGEON_OK : DUNGEON_IO_ERROR;
}

static int report_impossible(job *j) {
    dungeon_solution *solution;
    const bool is_known = succeeded(j, solve_level(j, DUNGEON_WITH_REASON, &solution));
    if (is_known)
        report_reason(j, solution);
    dungeon_solution_free(solution);
    return is_known ? EXIT_NEGATIVE : EXIT_TROUBLE;
}

static int write_table(job *j) {
    const char *path = j->parsed->values[OPT_OUTPUT];
    size_t form = AS_CSV;
    output out;
    if (!choose_ending(path, ".csv .npy", &form) || !read_one_level(j) || !open_output(&out, path))
        return EXIT_TROUBLE;
    /* Only floats can hold nan, and the type must be chosen before the needs are known. */
    const bool may_have_gaps = dg_forecast_for(&j->level.grid, &j->level.options).may_have_gaps;
    sink s = {.writer = {.out = &out,
                         .form = (grid_form)form,
                         .type = may_have_gaps ? DUNGEON_FLOAT64 : DUNGEON_INT64,
                         .rows = j->level.grid.rows,
                         .cols = j->level.grid.cols},
              .error = &j->error};
    const dungeon_status status =
        dg_stream_table(&j->level.grid, &j->level.options, write_row, &s, &j->error);
    if (!close_output(&out, !out.failure && is_solved(j, status)))
        return EXIT_TROUBLE;
    return status == DUNGEON_OK ? EXIT_ANSWERED : report_impossible(j);
}

int run_table(const arguments *parsed) {
    return run_job(parsed, write_table);
}
