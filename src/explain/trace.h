/* The steps of a method, as it reported them: a few of them, and how many there were. */
#pragma once

#include "explain/prose.h"
#include "solve/teaching/teaching.h"

enum { DG_SHOWN_SLOTS = 8, DG_SHOWN_MOVES = 40, DG_SHOWN_SUMS = 12 };

/* The label of a cell that the method has not come to. */
#define DG_BLANK (INT64_MIN + 1)

typedef struct dg_traced_route {
    char moves[DG_SHOWN_MOVES + 1]; /* the first of them */
    int64_t sums[DG_SHOWN_SUMS];    /* likewise */
    int64_t lowest, price, best_before;
    size_t row, col; /* of its last cell: the goal, or where a wall or the cap ends it */
    int64_t fall;    /* there, from the running sum's peak */
} dg_traced_route;

typedef struct dg_traced {
    uint64_t number; /* from 0 */
    union {
        struct {
            dg_need_step step;
            bool recalled;     /* by memo: the need to the right */
            size_t first_slot; /* of a few of the queue or row, around the one written */
            int64_t slots[DG_SHOWN_SLOTS];
        };
        dg_forward_step forward;
        dg_guess guess;
        dg_traced_route route;
    };
} dg_traced;

/* ---- Grids on which going forwards is wrong ---- */

/* Changes to one or two cells of the window, after which it is wrong. */
typedef struct dg_forward_trap {
    size_t count; /* 0 if none was found */
    dungeon_place places[2];
    int64_t cells[2];
    int64_t offered, health; /* its answer then, and the true one */
} dg_forward_trap;

/* Tries one cell before two, and small changes before large, for a bounded time. */
dungeon_status dg_find_forward_trap(const dg_level *level, dg_forward_trap *trap);

enum { DG_EXAMPLE_CELLS = 12 };

/* A small grid on which it is wrong under the level's floor and cap. It has no rows if the cap is
 * the floor, as there is none then. */
typedef struct dg_forward_example {
    size_t rows, cols;
    int32_t cells[DG_EXAMPLE_CELLS];
} dg_forward_example;

dg_forward_example dg_example_against_forward(const dg_rules *rules);

/* ---- Traces and lessons ---- */

typedef struct dg_trace {
    const dungeon_solution *solution;
    const struct dg_lesson *lesson;
    uint64_t total;              /* steps: cells, routes or guesses */
    uint64_t expected;           /* about as many, or 0 if that cannot be foreseen */
    uint64_t cells_read, memory; /* the second in numbers held */
    dg_traced *steps;
    size_t kept, limit;
    int64_t *table;       /* the whole grid's needs, or NULL if it has more than DG_TABLE_CELLS */
    dungeon_solution own; /* the route that the method ends with, if it finds one itself */

    /* For a scene, only the last of the first `taken` steps is kept, with how things stood then. */
    uint64_t taken;
    int64_t *labels; /* for each cell of the whole grid; NULL unless for a scene */
    dg_route route;  /* that the step is on */

    uint64_t recalls; /* by memo */
    int64_t best;     /* the health that the method answers, or brute force's best so far */
    bool dropped;     /* going forwards dropped the way that it should have kept, here: */
    dg_forward_step drop;
    dg_forward_trap trap; /* if it was right */
    uint64_t cut_routes;  /* by brute force */
} dg_trace;

/* A line of a table. */
typedef struct dg_columns {
    dg_words texts[16];
    size_t count;
    bool ends_in_remark; /* which is set flush left */
} dg_columns;

static inline void dg_add_column(dg_columns *line, dg_words text) {
    line->texts[line->count++] = text;
}

/* Each has a file under lessons/, and a row in lessons.c. */
typedef struct dg_lesson {
    const char *name, *title;
    const char *caption; /* what a scene's labels are, or NULL if it has none */
    bool steps_are_routes, finds_needs;
    dungeon_status (*run)(dg_trace *trace);
    dungeon_status (*look_further)(dg_trace *trace); /* NULL, or work for the conclusion alone */

    void (*introduce)(const dg_trace *trace, dg_prose *prose);
    dg_sentences (*narrate)(const dg_trace *trace, const dg_traced *step);
    void (*conclude)(const dg_trace *trace, dg_prose *prose);

    /* For the command: how to read the table of steps, its titles, and a step's line. */
    const char *legend;
    void (*name_columns)(const dg_trace *trace, dg_columns *line);
    void (*fill_columns)(const dg_trace *trace, const dg_traced *step, dg_columns *line);

    /* These add keys to an open object. The last three may be NULL. */
    void (*put_step)(dg_json *json, const dg_trace *trace, const dg_traced *step);
    void (*put_ending)(dg_json *json, const dg_trace *trace);
    void (*put_scene)(dg_json *json, const dg_trace *trace, const dg_traced *step);
    void (*put_last_scene)(dg_json *json, const dg_trace *trace);
} dg_lesson;

/* The first keeps up to `limit` steps, 2 or more. The second is for a scene. dg_free_trace must
 * follow either. */
dungeon_status dg_run_trace(dg_trace *trace, const dungeon_solution *solution,
                            const dg_lesson *lesson, size_t limit);
dungeon_status dg_run_trace_to(dg_trace *trace, const dungeon_solution *solution,
                               const dg_lesson *lesson, uint64_t taken);
void dg_free_trace(dg_trace *trace);

/* The i-th of the kept steps, in order. */
const dg_traced *dg_traced_at(const dg_trace *trace, size_t i);

/* ---- For a lesson's `run` ---- */

/* Runs a method under an observer. With `own_route`, it also sets trace->own. */
dungeon_status dg_watch(dg_trace *trace, dungeon_method method, dg_observer observer,
                        bool own_route);

/* Counts a step, and gives the room to keep it in, or NULL if it is not wanted. */
dg_traced *dg_keep_step(dg_trace *trace);

/* Labels a cell of the window, if the scene includes the step that was last counted. */
void dg_label(dg_trace *trace, size_t row, size_t col, int64_t value);

/* ---- A whole trace, written out ---- */

void dg_explain_in_words(const dg_trace *trace, FILE *out);
void dg_explain_in_json(const dg_trace *trace, FILE *out);
void dg_put_lesson_scene(const dg_trace *trace, FILE *out);

/* ---- Parts of JSON ---- */

/* Opens an object with the result and the best route. */
dg_json dg_begin_answer(const dungeon_solution *solution, FILE *out);

/* Adds a place in the window, and its cell, to an open object. */
void dg_put_place(dg_json *json, const dg_level *level, size_t row, size_t col);
void dg_put_walk(dg_json *json, const char *key, const dungeon_solution *walk);

/* A scene's cell in focus, and the cells that it reads: those after it if `direction` is 1, those
 * before it if -1, and none if 0. */
void dg_put_focus(dg_json *json, const dg_level *level, size_t row, size_t col, int direction);
void dg_put_labels(dg_json *json, const dg_level *level, const int64_t *labels,
                   const char *caption);

/* A scene's route, as the places that trace->route passes. */
void dg_put_route_so_far(dg_json *json, const dg_trace *trace);

/* A scene's answer: a headline, and the best route or why there is none. */
void dg_put_answer(dg_json *json, const dungeon_solution *solution, const dungeon_solution *best);

#define DG_NEEDS_CAPTION "Each cell's value, and under it its need. \u221e means no way."
