/* What the parts of the extension module share. */
#pragma once

#include <Python.h>

#include "base/base.h"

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

/* A function or class of the package, which is found when it is first wanted and then kept. */
PyObject *find_in(const char *module_name, const char *name, PyObject **found);

PyObject *find_stops(PyObject *module, PyObject *kept);
PyObject *read_grids(PyObject *module, PyObject *arguments);
PyObject *find_healths_of_levels(PyObject *module, PyObject *arguments);
PyObject *verify_levels(PyObject *module, PyObject *arguments);
PyObject *check_function(PyObject *module, PyObject *arguments);
PyObject *interrupt_thread(PyObject *module, PyObject *arguments);

extern const char min_health_doc[], solve_doc[], needs_doc[];

/* Writes a remedy as a keyword argument. */
dungeon_speller spell_keyword;

#define RAISE(kind, ...) (PyErr_Format(kind, __VA_ARGS__), false)

/* What a capsule holds for a grid that was read from text or a file. */
typedef struct read_grid {
    const dungeon_input *input;
    size_t index;
} read_grid;

/* NULL for any other object. */
const read_grid *as_read_grid(PyObject *cells);

typedef struct held_grid {
    dungeon_grid grid;
    Py_buffer cells, mask; /* borrowed while `obj` is set */
    int32_t *copy;         /* of nested lists */
    /* A stack has `count` grids, and `grid` is its first. */
    size_t count;
    ptrdiff_t stride, mask_stride;
} held_grid;

typedef struct grid_request {
    PyObject *cells, *wall;   /* the second may be NULL */
    long long scale, divisor; /* as in dungeon_grid */
    bool is_stack;
} grid_request;

/* `held` starts as begin_empty_call leaves it. False with an exception set. release_grid must
 * follow. */
bool hold_grid(held_grid *held, grid_request request);
void release_grid(held_grid *held);

/* Whether it is of just that class of numpy's. */
bool is_array(PyObject *object);
bool is_masked_array(PyObject *object);

/* One call that solves. It points into itself, and so cannot be copied. */
typedef struct call {
    PyObject *cells, *rules;     /* borrowed */
    PyObject *taken, *own_rules; /* NULL, or those two if they were made for this call */
    held_grid held;
    dungeon_options options; /* its movement is NULL if the classic defaults do */
    dungeon_movement movement;
    dungeon_place *ends[2]; /* NULL, or the lists that were given, by dg_end */
    detached detached;
    dungeon_error error;
} call;

/* Takes cells and a dictionary of rules, as _arguments.py leaves them. False with an exception set.
 * end_call must follow. */
bool begin_call(call *c, PyObject *cells, PyObject *rules, bool is_stack);

/* The same for any grid and rules. Unless they can be taken as they are, as lists and numpy's
 * arrays mostly can, it first calls take(grid, rules), which is _arguments.take_cells. */
bool begin_any_call(call *c, PyObject *grid, PyObject *rules, PyObject *take, bool is_stack);
void end_call(call *c);

/* One with no cells, and the default rules. */
void begin_empty_call(call *c);

PyObject *finite_or_none(int64_t number);
PyObject *make_pair(size_t first, size_t second);

/* The health, or an exception with the bounds if it is not proved. */
PyObject *give_proved_health(call *c);

/* A pair, in which a number below 0 counts from the end. False with an exception set. */
bool get_place(const char *name, PyObject *pair, const dungeon_grid *grid, dungeon_place *place);

/* Once, before make_solution. False with an exception set. */
bool prepare_solutions(void);

/* A _solving.Solution. Under free movement `found` must have its stops. */
PyObject *make_solution(const call *c, const dungeon_solution *found, PyObject *type);

/* Room for int64, which become a masked array or lists. DUNGEON_INFINITE is masked, or None. */
typedef struct numbers {
    int64_t *at;
    size_t rows, cols, count;
    PyObject *shape, *array; /* NULL for lists */
    Py_buffer view;
} numbers;

/* With no rows, they are one line. False with an exception set. close_numbers must follow. */
bool open_numbers(numbers *n, size_t rows, size_t cols, bool as_array);
void close_numbers(numbers *n);

/* This needs no GIL. */
bool has_infinity(const numbers *n);

/* An array gets a mask only if it has gaps. */
PyObject *finish_numbers(numbers *n, bool has_gaps);
