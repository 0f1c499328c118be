/* From arguments to options, and from the operand to grids. */
#include "commands/job.h"

#include <stdlib.h>

static int on_progress(double done, void *context) {
    job *j = context;
    read_ahead(&j->ahead, done);
    done < 1 ? show_progress(done) : erase_progress();
    return 0;
}

bool get_rules(const arguments *parsed, dungeon_options *options) {
    int64_t threads = 0;
    size_t method = DUNGEON_AUTO;
    const bool valid =
        get_integer(parsed, OPT_THREADS, 1, 1 << 20, &threads) &&
        get_choice(parsed, OPT_METHOD, &method) &&
        get_integer(parsed, OPT_FLOOR, -DUNGEON_MAX_CELL, DUNGEON_MAX_CELL, &options->floor) &&
        get_integer(parsed, OPT_CAP, INT64_MIN, INT64_MAX, &options->cap) &&
        get_cell(parsed, OPT_FROM, &options->from_row, &options->from_col) &&
        get_cell(parsed, OPT_TO, &options->to_row, &options->to_col);
    options->threads = (unsigned)threads;
    options->method = (dungeon_method)method;
    return valid;
}

static bool get_either(const arguments *parsed, option_id yes, option_id no,
                       dungeon_choice *choice) {
    if (parsed->values[yes] && parsed->values[no])
        return complain("--%s and --%s contradict each other", all_options[yes].name,
                        all_options[no].name);
    if (parsed->values[yes] || parsed->values[no])
        *choice = parsed->values[yes] ? DUNGEON_YES : DUNGEON_NO;
    return true;
}

static bool get_reading(const arguments *parsed, dungeon_read_options *options) {
    const char *format = parsed->values[OPT_FORMAT];
    size_t listed = 0, comma = 0;
    if (format && !dg_format_named(format, &options->format)) { /* which knows other names too */
        if (!get_choice(parsed, OPT_FORMAT, &listed))
            return false;
        options->format = (dungeon_format)listed;
    }
    if (!get_choice(parsed, OPT_DECIMAL, &comma))
        return false;
    if (parsed->values[OPT_DECIMAL])
        options->decimal_comma = comma ? DUNGEON_YES : DUNGEON_NO;
    options->scale = parsed->values[OPT_SCALE];
    options->wall = parsed->values[OPT_WALL];
    options->spool_directory = temporary_directory();
    return get_either(parsed, OPT_HEADER, OPT_NO_HEADER, &options->header) &&
           get_either(parsed, OPT_INDEX, OPT_NO_INDEX, &options->index);
}

int run_job(const arguments *parsed, int (*work)(job *j)) {
    job j = {.parsed = parsed, .options = dungeon_defaults(), .reading = dungeon_read_defaults()};
    int64_t spool_limit = 8192;
    if (!get_rules(parsed, &j.options) || !get_reading(parsed, &j.reading) ||
        !get_integer(parsed, OPT_SPOOL_LIMIT, 1, 1LL << 40, &spool_limit))
        return EXIT_TROUBLE;
    if (parsed->values[OPT_QUIET])
        silence_progress();
    j.options.progress = j.reading.progress = on_progress;
    j.options.context = j.reading.context = &j;
    j.reading.threads = j.options.threads;

    const bool opened = open_source(&j.source, parsed->operand, (uint64_t)spool_limit << 20);
    const int exit_status = opened ? work(&j) : EXIT_TROUBLE;
    dungeon_input_free((dungeon_input *)j.input);
    close_source(&j.source);
    return exit_status;
}

bool succeeded(const job *j, dungeon_status status) {
    if (dg_failed(status) && source_is_whole(&j->source))
        report_error(status == DUNGEON_BAD_ARGUMENT ? NULL : j->source.name, &j->error);
    return !dg_failed(status);
}

static void print_notes(const job *j) {
    const char *note;
    for (size_t i = 0; !j->parsed->values[OPT_QUIET] && (note = dungeon_input_note(j->input, i));
         i++)
        remark(j->source.name, "note: %s", note);
}

/* Rules that do not fit a later grid of a batch are refused before any of its answers is printed.
 */
static bool choose_grids(job *j, size_t first, size_t end) {
    const dungeon_options *marked = dg_input_rules(j->input);
    if (!j->parsed->values[OPT_FROM])
        j->options.from_row = marked->from_row, j->options.from_col = marked->from_col;
    if (!j->parsed->values[OPT_TO])
        j->options.to_row = marked->to_row, j->options.to_col = marked->to_col;
    j->first_grid = first, j->end_grid = end;
    for (size_t i = first; i < end; i++)
        if (!succeeded(j, dg_problem_init(&(dg_problem){0}, dungeon_input_grid(j->input, i),
                                          &j->options, &j->error)))
            return false;
    return true;
}

int answer_grids(job *j) {
    for (size_t i = j->first_grid; i < j->end_grid && j->worst != EXIT_TROUBLE; i++) {
        const int status = j->answer(j, i);
        j->worst = DG_MAX(j->worst, status);
    }
    return j->worst;
}

static bool take_batch(void *context, const dungeon_input *batch) {
    job *j = context;
    const char *chosen = j->parsed->values[OPT_GRID];
    if (chosen)
        return strtoull(chosen, NULL, 10) > dg_earlier_grids(batch) + dg_grid_count(batch);
    j->input = batch;
    if (j->answer)
        j->worst = choose_grids(j, 0, dg_grid_count(batch)) ? answer_grids(j) : EXIT_TROUBLE;
    j->input = NULL;
    return j->worst != EXIT_TROUBLE && !ferror(stdout);
}

bool read_grids(job *j) {
    const dg_intake intake = {j->streamed ? &j->options : NULL, j->streamed, take_batch, j};
    dungeon_input *input;
    plan_readahead(&j->ahead, j->source.mapping, j->streamed);
    if (!succeeded(j, dg_read_into(&intake, j->source.bytes, &j->reading, &input, &j->error)))
        return false;
    j->input = input;
    const size_t earlier = dg_earlier_grids(input), count = dg_grid_count(input);
    int64_t chosen = 0;
    if (j->worst == EXIT_TROUBLE || ferror(stdout) ||
        !get_integer(j->parsed, OPT_GRID, 1, (int64_t)(earlier + count), &chosen) ||
        !choose_grids(j, chosen ? (size_t)chosen - 1 - earlier : 0,
                      chosen ? (size_t)chosen - earlier : count))
        return false;
    print_notes(j);
    return true;
}

const dungeon_grid *begin_grid(job *j, size_t index, dg_problem *problem) {
    const dungeon_grid *grid = dungeon_input_grid(j->input, index);
    dg_problem_init(problem, grid, &j->options, &j->error); /* as read_grids found that it can */
    plan_sweep_readahead(&j->ahead, j->source.mapping, &problem->grid);
    return grid;
}

const dungeon_grid *read_one_grid(job *j, dg_problem *problem) {
    if (!read_grids(j))
        return NULL;
    const size_t count = dg_earlier_grids(j->input) + dg_grid_count(j->input);
    if (count == 1 || j->parsed->values[OPT_GRID])
        return begin_grid(j, j->first_grid, problem);
    remark(j->source.name, "there are %zu grids, but %s takes one; choose it with --grid N", count,
           j->parsed->command->name);
    return NULL;
}

bool solve_one_grid(job *j, dg_solution *solution) {
    const dungeon_grid *grid = read_one_grid(j, &solution->problem);
    return grid && succeeded(j, dg_find_solution(solution, grid, &j->options, NULL, &j->error)) &&
           source_is_whole(&j->source);
}

void report_obstacle(const job *j, size_t index, const dg_problem *problem,
                     const dg_result *result) {
    const size_t earlier = dg_earlier_grids(j->input);
    remark(j->source.name, "%simpossible: %s",
           earlier + dg_grid_count(j->input) > 1
               ? dg_words_of("grid %zu is ", earlier + index + 1).text
               : "",
           dg_obstacle_words(problem, result).text);
}

bool diagnose(job *j, size_t index, const dg_problem *problem, dg_result *result) {
    if (!succeeded(j, dungeon_diagnose(dungeon_input_grid(j->input, index), &j->options,
                                       &result->obstacle, &result->least_cap, &j->error)))
        return false;
    report_obstacle(j, index, problem, result);
    return true;
}
