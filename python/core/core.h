/* What the parts of the extension module share. A function that gives false or NULL has set an
 * exception. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "read/read.h"

#define RAISE(kind, ...) (PyErr_Format(kind, __VA_ARGS__), false)

/* Stands before a local variable that holds a new reference or NULL, as DG_OWNED does. */
#define OWNED DG_OWNED(drop_reference_at)
static inline void drop_reference_at(PyObject *const *address) {
    Py_XDECREF(*address);
}

/* ---- state.c: the objects that the module keeps, as looking one up by name takes as long as
 * solving a small grid ---- */

typedef enum kept_id {
    /* Attributes of other modules, for `find`. */
    TAKE_CELLS,
    GRID_CLASS,
    SOLUTION_CLASS,
    BLANK_SOLUTION,
    NOT_PROVED_CLASS,
    TABLE_MODEL,
    ARRAY_CLASS,
    MASKED_CLASS,
    /* These are there from the start. */
    MASK_NAME,
    CLASS_NAME,
    KEYWORD_IDS,
    KEPT_COUNT
} kept_id;

typedef struct state {
    PyObject *kept[KEPT_COUNT];
} state;

int begin_state(PyObject *module);
int visit_state(PyObject *module, visitproc visit, void *arg);
int clear_state(PyObject *module);

/* An attribute, borrowed. It imports the module if it must. */
PyObject *find(state *s, kept_id id);

/* Whether an object is of just that class. This imports nothing, and never fails. */
bool is_of_class(state *s, PyObject *object, kept_id id);

/* ---- calling.c: from the library to Python ---- */

/* Work without the GIL. Now and then it takes the GIL back, to let Ctrl-C in. */
typedef struct detached {
    PyThreadState *thread;
    double due;
} detached;

/* Its context is a `detached`. */
dungeon_progress check_signals;

/* Raises the exception that fits, and returns NULL. */
PyObject *raise_for(dungeon_status status, const dungeon_error *error);

/* Writes a remedy as a keyword argument. */
dungeon_speller spell_keyword;

PyObject *finite_or_none(int64_t number);
PyObject *make_pair(size_t first, size_t second);

/* These take over the references to their items and values, any of which may be NULL. `blank` has
 * None under each key, and its copy gets the values in the order of those keys. */
bool append(PyObject *list, PyObject *item);
PyObject *fill_in(PyObject *blank, PyObject *const *values, size_t count);

/* ---- keywords.c ---- */

/* What the keywords of a call say. It starts zeroed, and free_keywords must follow. */
typedef struct keywords {
    dg_settings settings;
    dungeon_method method;
    unsigned threads;
    PyObject *wall; /* for an array: borrowed, or NULL */
} keywords;

/* Which settings a call takes. An array that is solved has a wall and a scale too, and only a walk
 * or a report has a health. */
typedef enum purpose { FOR_SOLVING, FOR_WALKING, FOR_READING, FOR_VERIFYING } purpose;

/* The dictionary that is kept as KEYWORD_IDS. */
PyObject *make_keyword_ids(void);

/* Takes values as _keywords.plain leaves them, and raises TypeError for any other. */
bool get_keywords(state *s, PyObject *given, purpose use, keywords *k);
void free_keywords(keywords *k);

/* ---- reading.c ---- */

/* Which level of which input a _reading.Grid is. The Grid keeps that input alive. */
bool level_of_grid(PyObject *grid, const dungeon_input **input, size_t *index);

/* ---- grid.c ---- */

/* It starts zeroed, and release_grid must follow. */
typedef struct held_grid {
    dungeon_grid grid;
    Py_buffer cells, mask; /* borrowed while `obj` is set */
    double *copy;          /* of nested lists */
    /* A stack has `count` grids, and `grid` is its first. */
    size_t count;
    ptrdiff_t stride, mask_stride;
} held_grid;

/* Takes a buffer or nested sequences. */
bool hold_grid(state *s, held_grid *held, PyObject *cells, bool is_stack);
void release_grid(held_grid *held);

/* ---- call.c: one call that solves ---- */

/* It points into itself, and so cannot be copied. */
typedef struct call {
    state *state;
    PyObject *cells, *rules; /* as they were taken; the call owns them */
    keywords keywords;
    held_grid held;
    detached detached;
    dg_problem level; /* this and the error are not zeroed, as that would show on a small grid */
    dungeon_error error;
} call;

typedef PyObject *giver(call *c, PyObject *argument);

/* A kind of call: what it takes, and the function that gives its result. */
typedef struct job {
    const char *name;
    giver *give;
    purpose use;
    bool is_stack;
    /* What becomes of a map that marks no start or no goal. */
    enum { WARN_OF_ENDS, ASSUME_ENDS, IGNORE_ENDS } ends;
} job;

PyObject *run_job(PyObject *module, const job *j, PyObject *grid, PyObject *rules,
                  PyObject *argument);

/* These stand around a call of the library. The first lets go of the GIL, if that pays. The second
 * takes it back, and raises if the status is a fault. */
void detach(call *c);
bool attach(call *c, dungeon_status status);

/* ---- The jobs, in solving.c and numbers.c. _core.pyi says what each takes and gives. ---- */

giver give_health, give_solution, give_follow, give_soft_lock, give_value, give_svg;
giver give_level_file, give_needs, give_cells, give_healths, give_map_healths;

/* ---- solution.c ---- */

/* A _solving.Solution. Under free movement `found` must have its stops. */
PyObject *make_solution(const call *c, const dungeon_solution *found);

/* ---- The module's other functions ---- */

PyObject *find_stops(PyObject *module, PyObject *kept);
PyObject *read_grids(PyObject *module, PyObject *arguments);
PyObject *verify_levels(PyObject *module, PyObject *arguments);
PyObject *check_function(PyObject *module, PyObject *arguments);

extern const char min_health_doc[], solve_doc[], needs_doc[];
