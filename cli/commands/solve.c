/* dungeon solve */
#include "solve/solve.h"

#include <inttypes.h>
#include <stdlib.h>

#include "commands/job.h"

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

/* Ends an answer's object, if `json` has one open, and adds what --stats asks for. */
static void end_answer(const job *j, dg_json *json, uint64_t cells_read, uint64_t cells) {
    if (given(j->parsed, "stats") && json->depth)
        dg_json_count(json, "cells_read", cells_read);
    else if (given(j->parsed, "stats"))
        remark(j->source->name, "read %" PRIu64 " cells; the grid has %" PRIu64, cells_read, cells);
    if (json->depth)
        dg_json_close(json, '}');
}

/* For grids of one shape that were read whole, and of which only the health is wanted. */
static void print_healths(const job *j, size_t rows, size_t cols, const int64_t *healths,
                          size_t count) {
    const bool as_json = given(j->parsed, "json"), has_stats = given(j->parsed, "stats");
    if (!as_json)
        write_numbers(&(grid_writer){.out = stdout, .rows = count, .cols = 1}, healths, count);
    for (size_t i = 0; (as_json || has_stats) && i < count; i++) {
        dg_json json = {.out = stdout};
        if (as_json) {
            dg_json_open(&json, NULL, '{');
            dg_put_health(&json, rows, cols, healths[i]);
        }
        end_answer(j, &json, (uint64_t)rows * cols, (uint64_t)rows * cols);
    }
}

static void print_in_lines(const job *j) {
    const bool has_route = given(j->parsed, "route") && j->best->moves;
    if (has_route && !given(j->parsed, "quiet") && dg_has_choice_of_start(j->best))
        remark(j->source->name, "note: the route begins at %zu,%zu", j->best->start.row,
               j->best->start.col);
    puts(dg_bounds_text(j->best->at_least, j->best->at_most).text);
    if (has_route)
        puts(j->best->moves);
}

static int answer_one(job *j, size_t index) {
    const bool with_route = given(j->parsed, "route");
    begin_level(j, index);
    const uint64_t cells = (uint64_t)j->level.grid.rows * j->level.grid.cols;
    j->cells_read = 0;
    j->level.options.cells_read = &j->cells_read;
    dungeon_solution_free(j->best);
    const dungeon_status status = dungeon_solve(
        &j->level.grid, &j->level.options,
        DUNGEON_WITH_REASON | (with_route ? DUNGEON_WITH_ROUTE : 0), &j->best, &j->error);
    if (status == DUNGEON_BAD_CELL && j->number)
        dg_prefix_error(&j->error, "in grid %zu, ", j->number);
    require(j, status);
    if (index == j->first || cells > SMALL_GRID)
        check_source(j->source);
    report_reason(j);
    dg_json json = {.out = stdout};
    if (given(j->parsed, "json")) {
        dg_json_open(&json, NULL, '{');
        dg_put_outcome(&json, j->best, with_route || dg_is_unproved(j->best));
    } else {
        print_in_lines(j);
    }
    end_answer(j, &json, j->cells_read, cells);
    return exit_for_solution(j->best);
}

/* Solves the grids from one on that are alike, and so evenly spaced, together. It returns how many
 * that is. A health is DUNGEON_INFINITE if its grid must yet be solved alone, to find out why. */
static size_t solve_together(job *j, size_t first, int64_t *healths) {
    const size_t most = given(j->parsed, "route") || given(j->parsed, "stats") ? 1 : MOST_TOGETHER;
    const size_t count = count_alike(j, first, most);
    healths[0] = DUNGEON_INFINITE;
    if (count == 1)
        return count;
    begin_level(j, first);
    j->level.options.progress = NULL;
    const size_t cells = j->level.grid.rows * j->level.grid.cols;
    const char *second = dungeon_input_grid(j->batch, first + 1)->cells;
    if (cells >= LARGEST_TOGETHER ||
        !dg_forecast_for(&j->level.grid, &j->level.options).pass.cells ||
        dungeon_health_many(&j->level.grid, count, second - (const char *)j->level.grid.cells,
                            (ptrdiff_t)cells, &j->level.options, healths, NULL) != DUNGEON_OK)
        for (size_t i = 0; i < count; i++)
            healths[i] = DUNGEON_INFINITE;
    return count;
}

static void answer_all(solving *s) {
    job *j = s->job;
    int64_t healths[MOST_TOGETHER];
    for (size_t first = j->first, count; first < j->end; first += count) {
        count = solve_together(j, first, healths);
        if (count > 1 && (first == j->first || count > 64))
            check_source(j->source);
        const dungeon_grid *grid = dungeon_input_grid(j->batch, first);
        for (size_t i = 0, end = 0; i < count; i = ++end) {
            while (end < count && healths[end] != DUNGEON_INFINITE)
                end++;
            print_healths(j, grid->rows, grid->cols, healths + i, end - i);
            const int exit_status = end < count ? answer_one(j, first + end) : EXIT_ANSWERED;
            s->worst = DG_MAX(s->worst, exit_status);
        }
    }
    check_output(stdout);
}

static bool take_batch(void *context, const dungeon_input *batch) {
    solving *s = context;
    if (!given(s->job->parsed, "grid")) {
        select_grids(s->job, batch);
        answer_all(s);
    }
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
    return !given(j->parsed, "route") && !given(j->parsed, "grid") &&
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
    select_grids(j, j->input);
    print_notes(j);
    answer_all(&s);
    if (is_answered) {
        check_source(j->source);
        print_healths(j, s.lower.rows, s.lower.cols, &s.lower.health, 1);
    }
    return s.worst;
}
