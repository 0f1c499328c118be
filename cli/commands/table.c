/* dungeon table */
#include "commands/job.h"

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

/* Only floats can hold nan, and the type must be chosen before the needs are known. */
static dungeon_type npy_type(const dg_problem *problem) {
    const bool all_finite = !dg_roams(problem) && !dg_may_hold_walls(&problem->grid) &&
                            problem->options.cap == DUNGEON_INFINITE && dg_is_whole_grid(problem);
    return all_finite ? DUNGEON_INT64 : DUNGEON_FLOAT64;
}

static int write_table(job *j) {
    const char *path = j->parsed->values[OPT_OUTPUT];
    size_t form = AS_CSV;
    dg_problem problem;
    output out;
    if (!choose_ending(path, ".csv .npy", &form) || !read_one_grid(j, &problem) ||
        !open_output(&out, path))
        return EXIT_TROUBLE;
    sink s = {{&out, (grid_form)form, npy_type(&problem), problem.whole_rows, problem.whole_cols},
              &j->error};
    int64_t health;
    const dungeon_status status = dg_stream_table(&problem, write_row, &s, &health);
    if (!close_output(&out, !out.failure && succeeded(j, status) && source_is_whole(&j->source)))
        return EXIT_TROUBLE;
    if (health != DUNGEON_INFINITE)
        return EXIT_ANSWERED;
    return diagnose(j, j->first_grid, &problem, &(dg_result){0}) ? EXIT_NEGATIVE : EXIT_TROUBLE;
}

int run_table(const arguments *parsed) {
    return run_job(parsed, write_table);
}
