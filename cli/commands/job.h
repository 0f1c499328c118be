/* What every command that takes a GRID starts from: its input, and the levels in it. */
#pragma once

#include "args/options.h"
#include "read/read.h"

/* A grid with its rules. It points into itself, and so cannot be copied. */
typedef struct level {
    const dungeon_grid *grid;
    dungeon_options options;
    dungeon_movement movement;
    size_t number; /* from 1, or 0 if the input has only this one */
} level;

typedef struct job {
    const arguments *parsed;
    level flags; /* the rules that the command line gives; it has no grid */
    dungeon_read_options reading;
    uint64_t spool_limit;
    source source;
    readahead_state ahead;
    dungeon_input *input; /* once it is read */
    size_t earlier_grids; /* that came in batches, and are gone */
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

bool get_rules(const arguments *parsed, level *flags);
bool get_reading(const arguments *parsed, dungeon_read_options *options);

/* The input's level with this index, with the flags that were given in place of its own rules. */
void get_level(const arguments *parsed, const level *flags, const dungeon_input *input,
               size_t index, level *l);

/* Whether the flags that were given have a meaning under its rules. */
dungeon_status check_flags(const arguments *parsed, const level *l, dungeon_error *error);

/* ---- job.c ---- */

/* Takes the rules and the reading options from the command line, and opens nothing. */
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

void print_notes(const job *j, const selection *chosen);

/* Call before solving it, so that a file that is not in memory is fetched ahead of the work. */
void begin_level(job *j, const dungeon_input *input, size_t index, level *l);

/* For a command that takes one level: reads it, and begins it. */
bool read_one_level(job *j, level *l);

/* After a call that solves: whether its result can be given. */
bool is_solved(const job *j, dungeon_status status);

bool get_health(const job *j, const level *l, int64_t *health); /* from --health */

/* Follows --walk, from --health. The walk must be freed. */
bool get_walk(job *j, const level *l, unsigned flags, dungeon_solution **walk);

/* Says on stderr why a level is impossible, or that its answer is not proved. */
void report_reason(const job *j, const level *l, const dungeon_solution *solution);
