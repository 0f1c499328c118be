/* What the parts of the extension module share. */
#pragma once

#include <Python.h>

#include "grid/grid.h"

/* Work without the GIL. Now and then it takes the GIL back, to let Ctrl-C in. */
typedef struct detached {
    PyThreadState *thread;
    double due;
} detached;

/* Its context is a `detached`. */
dungeon_progress check_signals;

#define WITHOUT_GIL(d, status, call)       \
    do {                                   \
        (d)->thread = PyEval_SaveThread(); \
        (status) = (call);                 \
        PyEval_RestoreThread((d)->thread); \
    } while (0)

/* Raises the exception that fits, and returns NULL. */
PyObject *raise_for(dungeon_status status, const dungeon_error *error);

PyObject *read_grids(PyObject *module, PyObject *arguments);
PyObject *check_function(PyObject *module, PyObject *arguments);
PyObject *interrupt_thread(PyObject *module, PyObject *arguments);

/* The name of a capsule that holds a dungeon_grid which was read from text or a file. */
#define GRID_CAPSULE "dungeon.grid"

/* The input that such a capsule came from; NULL for any other object. */
const dungeon_input *input_of(PyObject *cells);

typedef struct held_grid {
    dungeon_grid grid;
    Py_buffer cells, mask; /* borrowed while `obj` is set */
    int32_t *copy;         /* of nested lists */
    /* A stack has `count` grids, and `grid` is its first. */
    size_t count;
    ptrdiff_t stride, mask_stride;
} held_grid;

typedef struct grid_request {
    PyObject *cells, *mask, *wall; /* the last two may be None */
    long long scale, divisor;      /* as in dungeon_grid */
    bool is_stack;
} grid_request;

/* False with an exception set. release_grid must follow. */
bool hold_grid(held_grid *held, grid_request request);
void release_grid(held_grid *held);

/* A place below 0 counts from the end, as in Python. False with an exception set. */
bool get_place(Py_ssize_t row, Py_ssize_t col, const dungeon_grid *grid, size_t *at_row,
               size_t *at_col);

/* Sets *index to that of a name in a list, or raises. */
bool choose_name(const char *what, const char *name, dg_names *names, size_t *index);

/* From a _problem.Movement, or None for the classic rule. False with an exception set.
 * release_movement must follow. */
bool hold_movement(dungeon_movement *movement, PyObject *given, PyObject *cells,
                   const dungeon_grid *grid);
void release_movement(dungeon_movement *movement);
