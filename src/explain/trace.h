/* A trace runs a lesson's method twice: once to count its steps, and once to tell some of them. */
#pragma once

#include "explain/prose.h"

enum { DG_MOST_COLUMNS = 16 };

/* Changes to some cells of the window, after which going forwards is wrong. */
typedef struct dg_forward_trap {
    size_t count; /* 0 if none was found */
    dungeon_place places[3];
    int64_t cells[3];
    int64_t offered, health; /* its answer then, and the true one */
} dg_forward_trap;

dungeon_status dg_build_forward_trap(const dg_level *level, dg_forward_trap *trap);

/* The steps as the command prints them, with a line for each. */
typedef struct dg_step_table {
    dg_words titles[DG_MOST_COLUMNS];
    int widths[DG_MOST_COLUMNS];
    size_t columns;
    dg_spool texts;    /* a string for each column of each line */
    dg_sentences last; /* the last step in words */
} dg_step_table;

typedef struct dg_trace {
    const dungeon_solution *solution;
    const dg_level *level; /* the solution's */
    const struct dg_lesson *lesson;

    /* Steps are cells, routes or guesses. Counted from 0, those that are told are the ones before
     * `head`, and those from `tail` up to `end`. They go to the data or the scene, if there is
     * one, and otherwise to the table. */
    uint64_t head, tail, end;
    dg_json *data, *scene;
    dg_step_table table;
    int64_t *labels;       /* of a scene, for each cell of the whole grid */
    dungeon_status status; /* a fault in telling a step, which the method itself cannot return */

    /* What the method has done so far. */
    uint64_t count, cells_read;
    uint64_t shortcuts;   /* needs that the memo knew, or routes that were cut short */
    int64_t best;         /* the health that it answers */
    dungeon_solution own; /* the route that it ends with, if it finds one itself */
    bool has_dropped;     /* going forwards forgot a way that it should have kept */
    dg_forward_step drop; /* the step at which it did */
    dg_forward_trap trap; /* if going forwards was right */
} dg_trace;

typedef enum dg_memory { DG_A_TABLE, DG_A_ROW, DG_A_ROUTE } dg_memory;

/* Each has a file under lessons/, and a row in lessons.c. */
typedef struct dg_lesson {
    const char *name, *title;
    const char *caption; /* what a scene's labels are */
    const char *legend;  /* how to read the command's table of steps */
    bool shows_needs;    /* after that table */
    dg_memory memory;

    dg_method *method;
    dg_observer observer; /* whose context is the trace */

    dg_teller *introduce;
    void (*conclude)(const dg_trace *trace, dg_prose *prose);
    void (*put_ending)(const dg_trace *trace); /* NULL, or adds keys to the data or the scene */
} dg_lesson;

/* Runs the method from its beginning. dg_close_trace must follow the last run. */
dungeon_status dg_run_trace(dg_trace *trace);
void dg_close_trace(dg_trace *trace);

/* ---- For a lesson ---- */

/* Counts a step. If that is to be told, it returns true. The lesson then adds its columns, and its
 * keys to the data or the scene, and ends the step. */
bool dg_begin_step(dg_trace *trace);
void dg_end_step(dg_trace *trace, dg_sentences words);

/* dg_begin_step for a step that works out a cell of the window. It labels that cell, and begins the
 * columns and the keys with it. `direction` is as for dg_put_focus. */
bool dg_begin_cell_step(dg_trace *trace, size_t row, size_t col, int64_t label, int direction);

/* A remark is a last column that is set flush left. */
void dg_add_column(dg_trace *trace, const char *title, dg_words text);
void dg_add_remark(dg_trace *trace, const char *title, dg_words text);

/* Labels a cell of the window, unless the scene is of a step before the last that was counted. */
void dg_label(dg_trace *trace, size_t row, size_t col, int64_t value);

/* How many numbers the method holds. */
uint64_t dg_numbers_held(const dg_trace *trace);

/* Its time and its memory, each in big-O and for this grid. */
void dg_tell_cost(const dg_trace *trace, const char *time, dg_words steps, dg_prose *prose);
