/* What every command that takes a GRID starts from: its input, and the levels in it. */
#pragma once

#include "args/options.h"

typedef struct job {
    const arguments *parsed;
    const dg_settings *settings; /* that the command line gives */
    dungeon_options work;        /* how to work on a level; its rules are the defaults */
    dungeon_read_options reading;
    source *source;
    dg_text ahead; /* of a mapped file that is worked on backwards: what is still to be fetched */
    dungeon_input *input;       /* once it is read */
    size_t earlier_grids;       /* that came in batches, and are gone */
    const dungeon_input *batch; /* the input, or a batch of it that is being answered */
    size_t first, end;          /* the grids in that which were asked for */
    dg_problem level;           /* the one that was last begun */
    size_t number;              /* of that, from 1; or 0 if the input has no other */
    dungeon_solution *best, *walk, *attempt; /* for that level, as in dg_showing; or NULL */
    uint64_t cells_read;                     /* in solving it */
    dungeon_error error;
} job;

/* ---- rules.c: what the command line says ---- */

const dg_settings *get_settings(const arguments *parsed);
unsigned get_threads(const arguments *parsed);
uint64_t get_spool_limit(const arguments *parsed); /* in bytes */

/* ---- job.c ---- */

/* Opens the input. The job lasts to the end. */
job *open_job(const arguments *parsed);

/* Dies of j->error if a call has failed. */
void require(const job *j, dungeon_status status);

/* The same for a call whose result is about to be given, so that the file must still be whole. */
void require_result(const job *j, dungeon_status status);

/* Sets j->input. */
void read_input(job *j, const dg_sink *sink);

/* For a sink: passes over a batch, unless it holds the grid that --grid names. */
bool pass_batch(void *j, const dungeon_input *batch);

/* Sets j->batch and its range. Rules that do not fit a later grid are refused here, before any
 * answer is printed. The next three work on that range. */
void select_grids(job *j, const dungeon_input *batch);

/* How many levels from this one on differ only in their cells: 1 to `most`. */
size_t count_alike(const job *j, size_t first, size_t most);

void print_notes(job *j);

/* Sets j->level. If it lies in a file, that is fetched ahead of the work. */
void begin_level(job *j, size_t index);

/* For a command that takes one level: opens the job, reads that level, and begins it. */
job *open_one_level(const arguments *parsed);

void solve_level(job *j, unsigned flags); /* sets j->best */
void follow_walk(job *j, unsigned flags); /* sets j->walk, by --walk and the player's health */

/* Says on stderr why j->best is impossible, or that its answer is not proved. */
void report_reason(const job *j);
