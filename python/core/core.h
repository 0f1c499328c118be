/* What the parts of the extension module share. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "read/read.h"

#define RAISE(kind, ...) (PyErr_Format(kind, __VA_ARGS__), false)

/* ---- state.c: the objects that the module keeps, as finding one takes as long as a small grid
 * ---- */

typedef enum kept_id {
    /* Attributes of other modules. */
    TAKE_CELLS,
    GRID_CLASS,
    SOLUTION_CLASS,
    NOT_PROVED_CLASS,
    MAKE_MODEL,
    ARRAY_CLASS,
    MASKED_CLASS,
    /* Interned strings. */
    CLASS_NAME,
    FILL_VALUE_NAME,
    MASK_NAME,
    COPY_NAME,
    OPTINFO_NAME,
    BASEDICT_NAME,
    FIRST_FIELD_NAME, /* those of _solving.Solution, in its order */
    LAST_FIELD_NAME = FIRST_FIELD_NAME + 9,
    /* Made by the parts that use them. */
    KEYWORDS,
    MODEL,
    NO_FIELDS,
    KEPT_COUNT
} kept_id;

typedef struct state {
    PyObject *kept[KEPT_COUNT];
} state;

int begin_state(PyObject *module);
int visit_state(PyObject *module, visitproc visit, void *arg);
int clear_state(PyObject *module);

/* An attribute, borrowed, or NULL with an exception set. It imports the module if it must. */
PyObject *find(state *s, kept_id id);

/* Whether an object is of just that class. This imports nothing. */
bool is_of_class(state *s, PyObject *object, kept_id id);

/* ---- calling.c: from the library to Python ---- */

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

/* Writes a remedy as a keyword argument. */
dungeon_speller spell_keyword;

/* It takes over the reference to the item, which may be NULL. False with an exception set. */
bool append(PyObject *list, PyObject *item);

/* ---- keywords.c ---- */

/* What the keywords of a call say. dg_free_settings must follow for the settings. */
typedef struct keywords {
    dg_settings settings;
    dungeon_method method;
    unsigned threads;
    PyObject *wall; /* for an array: borrowed, or NULL */
} keywords;

/* Which settings a call takes. An array that is solved has a wall and a scale too, and only a walk
 * or a report has a health. */
typedef enum purpose { FOR_READING, FOR_SOLVING, FOR_WALKING, FOR_BOTH } purpose;

/* Takes values as _keywords.plain leaves them, and raises TypeError for any other. */
bool get_keywords(state *s, PyObject *given, purpose use, keywords *k);

/* ---- reading.c ---- */

/* One level of some bytes that were read. */
typedef struct read_level {
    const dungeon_input *input;
    size_t index;
} read_level;

/* That of a _reading.Grid, which keeps it alive. False with an exception set. */
bool level_of_grid(PyObject *grid, read_level *level);

/* ---- grid.c ---- */

typedef struct held_grid {
    dungeon_grid grid;
    Py_buffer cells, mask; /* borrowed while `obj` is set */
    double *copy;          /* of nested lists */
    /* A stack has `count` grids, and `grid` is its first. */
    size_t count;
    ptrdiff_t stride, mask_stride;
} held_grid;

/* Takes a buffer or nested sequences. False with an exception set. release_grid must follow. */
bool hold_grid(state *s, held_grid *held, PyObject *cells, const keywords *k, bool is_stack);
void release_grid(held_grid *held);

/* Gives a grid the keywords' wall and scale. False with an exception set. */
bool view_as_told(dungeon_grid *grid, const keywords *k);

/* ---- call.c ---- */

/* One call that solves. It points into itself, and so cannot be copied. */
typedef struct call {
    state *state;
    PyObject *cells, *rules; /* as they were taken; the call owns them */
    keywords keywords;
    held_grid held;
    dg_problem level;
    detached detached;
    dungeon_error error;
} call;

/* What a call takes of its grid. The cells alone need no ends. */
typedef enum taking { ONE_LEVEL, A_STACK, A_WALKED_LEVEL, ONLY_CELLS } taking;

/* Unless the grid and its rules can be taken as they are, as lists and numpy's arrays mostly can,
 * this first calls _arguments.take_cells. False with an exception set. end_call must follow. */
bool begin_call(state *s, call *c, PyObject *grid, PyObject *rules, taking what);
void end_call(call *c);

/* Warns of an end that was assumed. False with an exception set, if warnings are errors. */
bool warn_of_ends(const call *c);

/* ---- solution.c ---- */

/* A _solving.Solution. Under free movement `found` must have its stops. */
PyObject *make_solution(const call *c, const dungeon_solution *found, PyObject *type);

/* ---- numbers.c ---- */

PyObject *finite_or_none(int64_t number);
PyObject *make_pair(size_t first, size_t second);

/* Room for int64, which become a masked array or lists. DUNGEON_INFINITE is masked, or None. */
typedef struct numbers {
    state *state;
    int64_t *at;
    size_t rows, cols, count;
    PyObject *shape, *array; /* NULL for lists */
    Py_buffer view;
} numbers;

/* With no rows, they are one line. False with an exception set. close_numbers must follow. */
bool open_numbers(state *s, numbers *n, size_t rows, size_t cols, bool as_array);
void close_numbers(numbers *n);

/* This needs no GIL. */
bool has_infinity(const numbers *n);

PyObject *finish_numbers(numbers *n, bool has_gaps);

/* ---- The module's functions that are not in module.c. _core.pyi gives their signatures. ---- */

PyObject *find_stops(PyObject *module, PyObject *kept);
PyObject *read_grids(PyObject *module, PyObject *arguments);
PyObject *find_healths_of_levels(PyObject *module, PyObject *arguments);
PyObject *verify_levels(PyObject *module, PyObject *arguments);
PyObject *check_function(PyObject *module, PyObject *arguments);

extern const char min_health_doc[], solve_doc[], needs_doc[];
