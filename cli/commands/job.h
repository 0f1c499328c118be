/* What every command that takes a GRID starts from: its rules, its input, and its grids. */
#pragma once

#include "args/options.h"
#include "read/read.h"

typedef struct job {
    const arguments *parsed;
    dungeon_options options;
    dungeon_movement movement;
    dungeon_read_options reading;
    source source;
    const dungeon_input *input; /* or the batch that is being answered */
    readahead_state ahead;
    size_t first_grid, end_grid; /* those of the input that were asked for, once they are read */
    int (*answer)(
        struct job *j,
        size_t index);          /* NULL, or answers grids as they come; it returns an exit status */
    int worst;                  /* of those */
    dg_result *streamed;        /* NULL, or may get the result instead, as in dg_intake */
    struct solved_stack *stack; /* for `solve` alone */
    dungeon_error error;
} job;

/* Opens the input, calls `work`, cleans up, and returns the exit status. */
int run_job(const arguments *parsed, int (*work)(job *j));

/* Each function that returns false here has told the user why. */

bool get_rules(const arguments *parsed, dungeon_options *options, dungeon_movement *movement);
bool get_reading(const arguments *parsed, dungeon_read_options *options);

/* For the classic rule, which takes only the last start and the last goal. */
void note_several_ends(const arguments *parsed, const dungeon_movement *movement);

/* Whether a call went well. If not, it reports j->error. */
bool succeeded(const job *j, dungeon_status status);

bool read_grids(job *j);

/* Calls j->answer on the grids that were asked for, and returns the worst exit status so far. */
int answer_grids(job *j);

/* Call before solving a grid, so that a file that is not in memory is fetched ahead of the work. */
const dungeon_grid *begin_grid(job *j, size_t index, dg_problem *problem);

/* For a command that takes one grid: reads it, and begins it. */
const dungeon_grid *read_one_grid(job *j, dg_problem *problem);

/* The same, and solves it. dg_free_walk(&solution->walk) must follow. */
bool solve_one_grid(job *j, dg_solution *solution);

/* Follows --walk, from --health. dg_free_walk must follow. */
bool get_walk(job *j, const dg_problem *problem, dg_walk *walk);

/* Says on stderr why a grid is impossible, or that its answer is not proved. */
void report_obstacle(const job *j, size_t index, const dg_problem *problem,
                     const dg_result *result);

/* Finds that out, and says it. */
bool diagnose(job *j, size_t index, const dg_problem *problem, dg_result *result);
