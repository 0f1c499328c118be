/* dungeon._core: the library's calls, made without the GIL. _core.pyi gives their signatures. */
#include "grid.h"

#include <time.h>

#include "read/reader.h"
#include "show/canvas.h"
#include "show/words.h"

/* Work without the GIL. Now and then it takes the GIL back, to let Ctrl-C in. */
typedef struct detached {
    PyThreadState *thread;
    double due;
} detached;

static int check_signals(double done, void *context) {
    detached *d = context;
    struct timespec clock;
    (void)done;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const double now = (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9, due = d->due;
    if (due > 0 && now < due)
        return 0;
    d->due = now + 0.1;
    if (due == 0)
        return 0;
    PyEval_RestoreThread(d->thread);
    const int interrupted = PyErr_CheckSignals();
    d->thread = PyEval_SaveThread();
    return interrupted;
}

#define WITHOUT_GIL(d, status, call)       \
    do {                                   \
        (d)->thread = PyEval_SaveThread(); \
        (status) = (call);                 \
        PyEval_RestoreThread((d)->thread); \
    } while (0)

static PyObject *raise_for(dungeon_status status, const dungeon_error *error) {
    if (status == DUNGEON_CANCELLED) /* the signal's handler has raised already */
        return NULL;
    PyObject *kind = status == DUNGEON_NO_MEMORY  ? PyExc_MemoryError
                     : status == DUNGEON_IO_ERROR ? PyExc_OSError
                                                  : PyExc_ValueError;
    if (error->line)
        return PyErr_Format(kind, "line %zu, column %zu: %s", error->line, error->column,
                            error->message);
    return PyErr_Format(kind, "%s", error->message);
}

typedef struct call {
    const dungeon_grid *grid;
    dungeon_options options;
    detached detached;
    dungeon_error error;
} call;

static PyObject *give_health(call *c) {
    int64_t health;
    dungeon_status status;
    WITHOUT_GIL(&c->detached, status, dungeon_health(c->grid, &c->options, &health, &c->error));
    return dg_failed(status)      ? raise_for(status, &c->error)
           : status == DUNGEON_OK ? PyLong_FromLongLong(health)
                                  : Py_NewRef(Py_None);
}

static PyObject *give_solution(call *c) {
    dg_solution s;
    dungeon_status status;
    WITHOUT_GIL(&c->detached, status, dg_find_solution(&s, c->grid, &c->options, &c->error));
    const dungeon_options *rules = &s.problem.options;
    PyObject *result = status != DUNGEON_OK
                           ? raise_for(status, &c->error)
                           : Py_BuildValue("Lz(nn)sL", (long long)s.health, s.walk.moves,
                                           (Py_ssize_t)rules->from_row, (Py_ssize_t)rules->from_col,
                                           dg_obstacle_name(s.obstacle), (long long)s.least_cap);
    dg_free_walk(&s.walk);
    return result;
}

static dungeon_status copy_cells(const dungeon_grid *grid, int64_t *cells, dungeon_error *error) {
    dg_problem problem;
    DG_TRY(dg_pose(&problem, grid, NULL, error));
    DG_TRY(dg_check_cells(&problem));
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        const int64_t cell = dg_decode(&problem.grid, i / grid->cols, i % grid->cols);
        cells[i] = cell == DG_WALL ? DUNGEON_INFINITE : cell;
    }
    return DUNGEON_OK;
}

/* The shape, and an int64 for each cell: its need, or its value. */
static PyObject *give_numbers(call *c, bool needs) {
    const size_t rows = c->grid->rows, cols = c->grid->cols;
    if (cols && rows > (size_t)PY_SSIZE_T_MAX / 8 / cols)
        return PyErr_NoMemory();
    PyObject *bytes = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(rows * cols * 8));
    if (!bytes)
        return NULL;
    int64_t *numbers = (int64_t *)(void *)PyByteArray_AsString(bytes);
    dungeon_status status;
    WITHOUT_GIL(&c->detached, status,
                needs ? dungeon_table(c->grid, &c->options, numbers, &c->error)
                      : copy_cells(c->grid, numbers, &c->error));
    PyObject *result = dg_failed(status)
                           ? raise_for(status, &c->error)
                           : Py_BuildValue("nnO", (Py_ssize_t)rows, (Py_ssize_t)cols, bytes);
    Py_DECREF(bytes);
    return result;
}

static PyObject *give_needs(call *c) {
    return give_numbers(c, true);
}

static PyObject *give_cells(call *c) {
    return give_numbers(c, false);
}

static dungeon_status draw(call *c, FILE *out) {
    dg_solution solution;
    dungeon_status status = dg_find_solution(&solution, c->grid, &c->options, &c->error);
    if (status == DUNGEON_OK)
        status = dg_write_svg(&solution, false, NULL, out);
    dg_free_walk(&solution.walk);
    return status;
}

static PyObject *give_svg(call *c) {
    char *text = NULL;
    size_t size;
    dungeon_status status;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return PyErr_NoMemory();
    WITHOUT_GIL(&c->detached, status, draw(c, out));
    PyObject *result = fclose(out)            ? PyErr_NoMemory()
                       : status == DUNGEON_OK ? PyUnicode_FromString(text)
                                              : raise_for(status, &c->error);
    free(text);
    return result;
}

/* A place below 0 counts from the end, as in Python. */
static bool place(Py_ssize_t given, size_t side, size_t *index) {
    *index = (size_t)given + (given < 0 ? side : 0);
    if (given < -(Py_ssize_t)side && side)
        PyErr_Format(PyExc_ValueError, "the index %zd is off a grid whose side is %zu", given,
                     side);
    return !PyErr_Occurred();
}

static bool choose_method(const char *name, dungeon_method *method) {
    for (*method = DUNGEON_AUTO; dg_method_name(*method); ++*method)
        if (!strcmp(name, dg_method_name(*method)))
            return true;
    PyErr_Format(PyExc_ValueError,
                 "the method is '%.40s', but must be auto, sweep, brute, table, queue or row",
                 name);
    return false;
}

static PyObject *run(PyObject *arguments, PyObject *(*give)(call *c)) {
    PyObject *cells, *mask, *wall, *result = NULL;
    long long floor, cap;
    Py_ssize_t ends[4];
    const char *method;
    held_grid held;
    call c = {&held.grid, dungeon_defaults()};
    dungeon_options *o = &c.options;
    if (!PyArg_ParseTuple(arguments, "OOOLL(nn)(nn)sI", &cells, &mask, &wall, &floor, &cap,
                          &ends[0], &ends[1], &ends[2], &ends[3], &method, &o->threads))
        return NULL;
    o->floor = floor;
    o->cap = cap;
    o->progress = check_signals;
    o->context = &c.detached;
    if (hold_grid(&held, cells, mask, wall) && choose_method(method, &o->method) &&
        place(ends[0], held.grid.rows, &o->from_row) &&
        place(ends[1], held.grid.cols, &o->from_col) &&
        place(ends[2], held.grid.rows, &o->to_row) && place(ends[3], held.grid.cols, &o->to_col))
        result = give(&c);
    release_grid(&held);
    return result;
}

#define ENTRY(name)                                                \
    static PyObject *name(PyObject *module, PyObject *arguments) { \
        (void)module;                                              \
        return run(arguments, give_##name);                        \
    }
ENTRY(health)
ENTRY(solution)
ENTRY(needs)
ENTRY(cells)
ENTRY(svg)

/* What was read, with the bytes that it may still point into. Each grid's capsule keeps it alive.
 */
typedef struct kept_input {
    dungeon_input *input;
    Py_buffer bytes;
} kept_input;

static void free_input(PyObject *capsule) {
    kept_input *kept = PyCapsule_GetPointer(capsule, NULL);
    dungeon_input_free(kept->input);
    PyBuffer_Release(&kept->bytes);
    free(kept);
}

static void free_grid(PyObject *capsule) {
    Py_XDECREF((PyObject *)PyCapsule_GetContext(capsule));
}

static bool append(PyObject *list, PyObject *item) {
    const bool appended = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return appended;
}

static PyObject *list_input(PyObject *keeper, const dungeon_input *input) {
    PyObject *grids = PyList_New(0), *notes = PyList_New(0);
    bool ok = grids && notes;
    const dungeon_grid *grid;
    for (size_t i = 0; ok && (grid = dungeon_input_grid(input, i)); i++) {
        PyObject *capsule = PyCapsule_New((void *)grid, GRID_CAPSULE, free_grid);
        ok = capsule && !PyCapsule_SetContext(capsule, Py_NewRef(keeper)) &&
             append(grids, Py_BuildValue("N(nn)", capsule, (Py_ssize_t)grid->rows,
                                         (Py_ssize_t)grid->cols));
    }
    for (size_t i = 0; ok && dungeon_input_note(input, i); i++)
        ok = append(notes, PyUnicode_FromString(dungeon_input_note(input, i)));
    PyObject *result = ok ? PyTuple_Pack(2, grids, notes) : NULL;
    Py_XDECREF(grids);
    Py_XDECREF(notes);
    return result;
}

static PyObject *read_grids(PyObject *module, PyObject *arguments) {
    detached d = {0};
    dungeon_read_options o = dungeon_read_defaults();
    dungeon_error error;
    dungeon_status status;
    PyObject *data, *result = NULL;
    const char *format;
    (void)module;
    if (!PyArg_ParseTuple(arguments, "Oszziii", &data, &format, &o.scale, &o.wall, &o.header,
                          &o.index, &o.decimal_comma))
        return NULL;
    if (!dg_format_named(format, &o.format))
        return PyErr_Format(
            PyExc_ValueError,
            "the format is '%.40s', but must be auto, literal, table, judge, npy or esri", format);
    o.threads = 0;
    o.progress = check_signals;
    o.context = &d;
    kept_input *kept = calloc(1, sizeof *kept);
    PyObject *keeper = kept ? PyCapsule_New(kept, NULL, free_input) : PyErr_NoMemory();
    if (!keeper)
        free(kept);
    else if (kept && PyObject_GetBuffer(data, &kept->bytes, PyBUF_SIMPLE) == 0) {
        WITHOUT_GIL(
            &d, status,
            dungeon_read(kept->bytes.buf, (size_t)kept->bytes.len, &o, &kept->input, &error));
        result = status == DUNGEON_OK ? list_input(keeper, kept->input) : raise_for(status, &error);
    }
    Py_XDECREF(keeper);
    return result;
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {{"health", health, METH_VARARGS},
                                      {"solution", solution, METH_VARARGS},
                                      {"needs", needs, METH_VARARGS},
                                      {"cells", cells, METH_VARARGS},
                                      {"svg", svg, METH_VARARGS},
                                      {"read", read_grids, METH_VARARGS},
                                      {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "dungeon._core",
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddStringConstant(module, "VERSION", dungeon_version()) < 0)
        Py_CLEAR(module);
    return module;
}
