/* What every command that takes a GRID starts from: its input, and the levels in it. */
#pragma once

#include "args/options.h"

typedef struct job {
    const arguments *parsed;
    dg_settings settings; /* that the command line gives */
    dungeon_options work; /* how to work on a level; its rules are the defaults */
    dungeon_read_options reading;
    uint64_t spool_limit;
    source source;
    dg_text ahead; /* of a mapped file that is worked on backwards: what is still to be fetched */
    dungeon_input *input; /* once it is read */
    size_t earlier_grids; /* that came in batches, and are gone */
    dg_problem level;     /* the one that was last begun */
    size_t number;        /* of that, from 1; or 0 if the input has no other */
    dungeon_error error;
} job;

/* The grids of an input, or of one batch of it, that were asked for. */
typedef struct selection {
    const dungeon_input *input;
    size_t first, end;
} selection;

/* Opens the input, calls `work`, cleans up, and returns the exit status. */
int run_job(const arguments *parsed, int (*work)(job *j));

/* Each function that returns false here has told the user why. */

/* ---- rules.c: what the command line says ---- */

/* dg_free_settings must follow. */
bool get_settings(const arguments *parsed, dg_settings *settings);
bool get_work(const arguments *parsed, dungeon_options *work);

/* ---- job.c ---- */

/* Takes the settings from the command line, and opens nothing. dg_free_settings must follow. */
bool begin_job(const arguments *parsed, job *j);

/* Whether a call went well. If not, it reports j->error. */
bool succeeded(const job *j, dungeon_status status);

/* Sets j->input. */
bool read_input(job *j, const dg_sink *sink);

/* For a sink: passes over a batch, unless it holds the grid that --grid names. */
bool pass_batch(void *j, const dungeon_input *batch);

/* How many levels from this one on differ only in their cells: 1 to `most`. */
size_t count_alike(const selection *chosen, size_t first, size_t most);

/* Rules that do not fit a later grid are refused here, before any answer is printed. */
bool select_grids(job *j, const dungeon_input *input, selection *chosen);

void print_notes(job *j, const selection *chosen);

/* Sets j->level to one that was selected. If it lies in a file, that is fetched ahead of the work.
 */
void begin_level(job *j, const dungeon_input *input, size_t index);

/* For a command that takes one level: reads it, and begins it. */
bool read_one_level(job *j);

/* dungeon_solve for j->level. */
dungeon_status solve_level(job *j, unsigned flags, dungeon_solution **solution);

/* After a call that solves: whether its result can be given. */
bool is_solved(const job *j, dungeon_status status);

/* Follows --walk, from the player's health. The walk must be freed. */
bool get_walk(job *j, unsigned flags, dungeon_solution **walk);

/* Says on stderr why a level is impossible, or that its answer is not proved. */
void report_reason(const job *j, const dungeon_solution *solution);
