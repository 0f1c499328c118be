/* dungeon solve */
#include "solve/solve.h"

#include <inttypes.h>
#include <stdlib.h>

#include "commands/job.h"
#include "explain/explain.h"

enum {
    MOST_TOGETHER = 4096,
    SMALL_GRID = 4096,         /* cells. To check the file's size after each would take too long */
    LARGEST_TOGETHER = 1 << 20 /* cells */
};

typedef struct solving {
    job *job;
    dg_lower_rows lower; /* of a grid that is solved as it is read */
    dg_problem streamed; /* its rules */
    int worst;           /* exit status so far */
} solving;

static void print_stats(const job *j, dg_json *json, uint64_t cells_read, size_t rows,
                        size_t cols) {
    if (j->parsed->values[OPT_STATS] && json)
        dg_json_count(json, "cells_read", cells_read);
    else if (j->parsed->values[OPT_STATS])
        remark(j->source->name, "read %" PRIu64 " cells; the grid has %" PRIu64, cells_read,
               (uint64_t)rows * cols);
}

/* For a level that has an answer, and of which nothing else is wanted. */
static void print_health(const job *j, size_t rows, size_t cols, int64_t health) {
    dg_json json = {.out = stdout};
    if (j->parsed->values[OPT_JSON]) {
        dg_json_open(&json, NULL, '{');
        dg_put_health(&json, rows, cols, health);
        print_stats(j, &json, (uint64_t)rows * cols, rows, cols);
        dg_json_close(&json, '}');
    } else {
        printf("%" PRId64 "\n", health);
        print_stats(j, NULL, (uint64_t)rows * cols, rows, cols);
    }
}

/* The same for grids of one shape, up to the first that has none. It returns how many. */
static size_t print_healths(const job *j, const dungeon_grid *grid, const int64_t *healths,
                            size_t most) {
    size_t count = 0;
    for (; count < most && healths[count] != DUNGEON_INFINITE; count++)
        if (j->parsed->values[OPT_JSON])
            print_health(j, grid->rows, grid->cols, healths[count]);
    if (!j->parsed->values[OPT_JSON])
        write_numbers(&(grid_writer){.out = stdout, .rows = count, .cols = 1}, healths, count);
    return count;
}

static void print_solution(const job *j, const dungeon_solution *solution) {
    const char *const *given = j->parsed->values;
    dg_json json = {.out = stdout};
    report_reason(j, solution);
    if (given[OPT_JSON]) {
        dg_json_open(&json, NULL, '{');
        dg_put_outcome(&json, solution, given[OPT_ROUTE] || dg_is_unproved(solution));
        print_stats(j, &json, *j->level.options.cells_read, j->level.grid.rows, j->level.grid.cols);
        dg_json_close(&json, '}');
        return;
    }
    const bool has_route = given[OPT_ROUTE] && solution->moves;
    if (has_route && !given[OPT_QUIET] && dg_has_choice_of_start(solution))
        remark(j->source->name, "note: the route begins at %zu,%zu", solution->start.row,
               solution->start.col);
    puts(dg_bounds_text(solution->at_least, solution->at_most).text);
    if (has_route)
        puts(solution->moves);
    print_stats(j, NULL, *j->level.options.cells_read, j->level.grid.rows, j->level.grid.cols);
}

static int answer_one(job *j, selection chosen, size_t index) {
    const unsigned flags =
        DUNGEON_WITH_REASON | (j->parsed->values[OPT_ROUTE] ? DUNGEON_WITH_ROUTE : 0);
    uint64_t cells_read = 0;
    dungeon_solution *solution;
    begin_level(j, chosen.input, index);
    j->level.options.cells_read = &cells_read;
    const dungeon_status status =
        dungeon_solve(&j->level.grid, &j->level.options, flags, &solution, &j->error);
    if (status == DUNGEON_BAD_CELL && j->number)
        dg_prefix_error(&j->error, "in grid %zu, ", j->number);
    require(j, status);
    if (index == chosen.first || j->level.grid.rows * j->level.grid.cols > SMALL_GRID)
        check_source(j->source);
    print_solution(j, solution);
    const int exit_status = exit_for_solution(solution);
    dungeon_solution_free(solution);
    j->level.options.cells_read = NULL;
    return exit_status;
}

/* Solves the grids from one on that are alike, and so evenly spaced, together. It returns how many
 * that is. A health is DUNGEON_INFINITE if its grid must yet be solved alone, to find out why. */
static size_t solve_together(job *j, selection chosen, size_t first, int64_t *healths) {
    const char *const *given = j->parsed->values;
    const size_t most = given[OPT_ROUTE] || given[OPT_STATS] ? 1 : MOST_TOGETHER;
    const size_t count = count_alike(chosen, first, most);
    healths[0] = DUNGEON_INFINITE;
    if (count == 1)
        return count;
    begin_level(j, chosen.input, first);
    j->level.options.progress = NULL;
    const size_t cells = j->level.grid.rows * j->level.grid.cols;
    const char *second = dungeon_input_grid(chosen.input, first + 1)->cells;
    if (cells >= LARGEST_TOGETHER ||
        !dg_forecast_for(&j->level.grid, &j->level.options).pass.cells ||
        dungeon_health_many(&j->level.grid, count, second - (const char *)j->level.grid.cells,
                            (ptrdiff_t)cells, &j->level.options, healths, NULL) != DUNGEON_OK)
        for (size_t i = 0; i < count; i++)
            healths[i] = DUNGEON_INFINITE;
    return count;
}

static void answer_all(solving *s, selection chosen) {
    job *j = s->job;
    int64_t healths[MOST_TOGETHER];
    for (size_t first = chosen.first, count; first < chosen.end; first += count) {
        count = solve_together(j, chosen, first, healths);
        if (count > 1 && (first == chosen.first || count > 64))
            check_source(j->source);
        for (size_t i = 0; i < count; i++) {
            i += print_healths(j, dungeon_input_grid(chosen.input, first), healths + i, count - i);
            const int exit_status = i < count ? answer_one(j, chosen, first + i) : EXIT_ANSWERED;
            s->worst = DG_MAX(s->worst, exit_status);
        }
    }
    check_output(stdout);
}

static bool take_batch(void *context, const dungeon_input *batch) {
    solving *s = context;
    if (!s->job->parsed->values[OPT_GRID])
        answer_all(s, select_grids(s->job, batch));
    return pass_batch(s->job, batch);
}

static dungeon_status take_rows(void *context, const dungeon_grid *block) {
    solving *s = context;
    return dg_add_rows_above(&s->lower, block, &s->streamed.options, &s->job->error);
}

/* Whether the health can be had as the text is parsed, without holding the grid. */
static bool can_stream(solving *s) {
    const job *j = s->job;
    s->streamed.options = j->work;
    return !j->parsed->values[OPT_ROUTE] && !j->parsed->values[OPT_GRID] &&
           dg_pose(&s->streamed, j->settings, NULL, 0, NULL) == DUNGEON_OK &&
           dg_can_solve_by_rows(&s->streamed.options);
}

int run_solve(const arguments *parsed) {
    job *j = open_job(parsed);
    solving s = {.job = j};
    dg_sink sink = {
        .context = &s, .take_rows = can_stream(&s) ? take_rows : NULL, .take_batch = take_batch};
    read_input(j, &sink);
    free(s.lower.line);
    const bool was_streamed = !dungeon_input_count(j->input) && !j->earlier_grids;
    const bool is_answered = was_streamed && s.lower.health != DUNGEON_INFINITE;
    if (was_streamed && !is_answered) { /* to find out why takes all its cells */
        sink.take_rows = NULL;
        read_input(j, &sink);
    }
    const selection chosen = select_grids(j, j->input);
    print_notes(j, chosen);
    answer_all(&s, chosen);
    if (is_answered) {
        check_source(j->source);
        print_health(j, s.lower.rows, s.lower.cols, s.lower.health);
    }
    return s.worst;
}
