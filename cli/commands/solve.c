/* dungeon solve */
#include <inttypes.h>
#include <stdlib.h>

#include "commands/job.h"

/* Asking after the file takes a system call, which is too slow for each of many small grids. */
static int print_result(const job *j, const dg_result *r, uint64_t cells_read, bool checks_file) {
    const bool stats = j->parsed->values[OPT_STATS];
    if (checks_file && !source_is_whole(&j->source))
        return EXIT_TROUBLE;
    erase_progress();
    if (j->parsed->values[OPT_JSON]) {
        dg_json json = {stdout};
        dg_json_open(&json, NULL, '{');
        dg_put_result(&json, r, j->parsed->values[OPT_ROUTE] || r->is_unproved);
        if (stats)
            dg_json_count(&json, "cells_read", cells_read);
        dg_json_close(&json, '}');
    } else {
        puts(dg_health_words(r).text);
        if (j->parsed->values[OPT_ROUTE] && r->moves && !r->obstacle)
            puts(r->moves);
        if (stats)
            remark(j->source.name, "read %" PRIu64 " cells; the grid has %" PRIu64, cells_read,
                   (uint64_t)r->rows * r->cols);
    }
    return exit_for_result(r);
}

/* The shortcut wants a few bytes of every row. Touching those in the mapping would make the system
 * map, or fetch from disk, many pages around each: most of the file. */
static bool peek_at_file(void *context, const char *cells, size_t bytes, char *copy) {
    const source *s = &((const job *)context)->source;
    const uintptr_t offset = (uintptr_t)cells - (uintptr_t)s->mapping.at;
    return offset < dg_length(s->mapping) && read_at(s->file, copy, bytes, offset);
}

typedef struct solved_stack {
    int64_t healths[4096]; /* of the grids that were last solved together */
    bool is_solved;
} solved_stack;

/* The grids of a stack are solved together when the first is asked for. False if that failed, so
 * that each is solved alone, up to the one that is at fault. */
static bool take_from_stack(const job *j, size_t index, int64_t *health) {
    solved_stack *stack = j->stack;
    const size_t place = (index - j->first_grid) % DG_COUNT(stack->healths),
                 count = DG_MIN(j->end_grid - index, DG_COUNT(stack->healths));
    if (!place) {
        const dungeon_grid *first = dungeon_input_grid(j->input, index),
                           *next = dungeon_input_grid(j->input, index + 1);
        dungeon_options options = j->options;
        options.progress = NULL;
        stack->is_solved =
            dg_is_stack(j->input) && count > 1 && first->rows * first->cols < 1 << 20 &&
            dungeon_health_many(first, count,
                                (const char *)next->cells - (const char *)first->cells,
                                (ptrdiff_t)(first->rows * first->cols), &options, stack->healths,
                                NULL) == DUNGEON_OK;
    }
    *health = stack->healths[place];
    return stack->is_solved;
}

static dungeon_status find_answer(job *j, const dungeon_grid *grid, const dg_problem *problem,
                                  dg_result *r) {
    dungeon_options options = problem->options;
    if (options.method == DUNGEON_AUTO && j->source.mapping.at) {
        if (dg_try_shortcut(problem, peek_at_file, r))
            return DUNGEON_OK;
        options.method = DUNGEON_SWEEP;
    }
    if (r->moves)
        return dungeon_route(grid, &options, &r->health, r->moves, r->rows + r->cols, &j->error);
    return dungeon_health(grid, &options, &r->health, &j->error);
}

static int solve_grid(job *j, size_t index) {
    uint64_t cells_read = 0;
    dg_problem problem;
    j->options.cells_read = &cells_read;
    const dungeon_grid *grid = begin_grid(j, index, &problem);
    j->options.cells_read = NULL; /* a diagnosis does not count */
    const bool routed = j->parsed->values[OPT_ROUTE];
    dg_result r = {grid->rows, grid->cols,
                   .moves = routed ? calloc(grid->rows + grid->cols, 1) : NULL};
    dungeon_status status = routed && !r.moves ? DG_NO_MEMORY(&j->error) : DUNGEON_OK;
    if (status == DUNGEON_OK &&
        (routed || j->parsed->values[OPT_STATS] || !take_from_stack(j, index, &r.health)))
        status = find_answer(j, grid, &problem, &r);
    if (status == DUNGEON_BAD_CELL && dg_is_stack(j->input)) {
        const dg_words cause = dg_words_of("%s", j->error.message);
        status = DG_FAIL(&j->error, status, "in grid %zu, %s",
                         dg_earlier_grids(j->input) + index + 1, cause.text);
    }
    const bool solved =
        succeeded(j, status) && (r.health != DUNGEON_INFINITE || diagnose(j, index, &problem, &r));
    const int exit_status =
        solved ? print_result(j, &r, cells_read,
                              index == j->first_grid || grid->rows * grid->cols > 4096)
               : EXIT_TROUBLE;
    free(r.moves);
    return exit_status;
}

/* With several starts, the moves alone do not say where they begin. */
static int roam_grid(job *j, size_t index) {
    const char *const *given = j->parsed->values;
    dg_problem problem;
    dg_result r;
    begin_grid(j, index, &problem);
    if (!succeeded(j, dg_roam(&problem, given[OPT_ROUTE] || given[OPT_JSON], &r)))
        return EXIT_TROUBLE;
    if (r.obstacle || r.is_unproved)
        report_obstacle(j, index, &problem, &r);
    if (r.moves && !given[OPT_JSON] && !given[OPT_QUIET] && dg_end_count(&problem, DG_START) > 1)
        remark(j->source.name, "note: the route begins at %zu,%zu", r.start.row, r.start.col);
    const int exit_status = print_result(j, &r, (uint64_t)r.rows * r.cols, true);
    free(r.moves);
    return exit_status;
}

/* Whether the health can be had as the text is parsed, without holding the grid. */
static bool can_stream(const job *j) {
    const char *const *given = j->parsed->values;
    return j->movement.directions == 2 && !given[OPT_LEGEND] && dg_sweeps(j->options.method) &&
           !given[OPT_ROUTE] && !given[OPT_FROM] && !given[OPT_TO] && !given[OPT_GRID];
}

static int solve_all(job *j) {
    dg_result streamed = {0};
    solved_stack stack = {0};
    j->stack = &stack;
    j->answer = j->movement.directions == 2 ? solve_grid : roam_grid;
    j->streamed = can_stream(j) ? &streamed : NULL;
    const bool was_read = read_grids(j);
    j->streamed = NULL;
    const int exit_status =
        !was_read       ? EXIT_TROUBLE
        : streamed.rows ? print_result(j, &streamed, (uint64_t)streamed.rows * streamed.cols, true)
                        : answer_grids(j);
    j->stack = NULL;
    return exit_status;
}

int run_solve(const arguments *parsed) {
    return run_job(parsed, solve_all);
}
