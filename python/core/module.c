/* dungeon._core: the calls that solve. _core.pyi gives their signatures. */
#include "core.h"

#include <stdlib.h>

#include "draw/draw.h"
#include "explain/explain.h"
#include "solve/solve.h"

enum { QUICK_CELLS = 1 << 16 };

/* Letting go of the GIL would take longer than a small grid under the classic rule does. */
static void detach(call *c) {
    const held_grid *held = &c->held;
    const double cells =
        (double)held->grid.rows * (double)held->grid.cols * (double)DG_MAX(held->count, 1);
    if (cells <= QUICK_CELLS && !c->options.movement && c->options.method <= DUNGEON_SWEEP)
        return;
    c->options.progress = check_signals;
    c->options.context = &c->detached;
    c->detached.thread = PyEval_SaveThread();
}

/* Takes the GIL back. False with an exception set, if the status is a fault. */
static bool attach(call *c, dungeon_status status) {
    if (c->detached.thread)
        PyEval_RestoreThread(c->detached.thread);
    c->detached.thread = NULL;
    return !dg_failed(status) || raise_for(status, &c->error);
}

static bool solve(call *c, unsigned flags, dungeon_solution **solution) {
    detach(c);
    return attach(c, dungeon_solve(&c->held.grid, &c->options, flags, solution, &c->error));
}

static PyObject *raise_not_proved(const dungeon_solution *solution) {
    PyObject *package = PyImport_ImportModule("dungeon");
    PyObject *exception =
        package ? PyObject_CallMethod(package, "NotProved", "LN", (long long)solution->at_least,
                                      finite_or_none(solution->at_most))
                : NULL;
    if (exception)
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    Py_XDECREF(package);
    return NULL;
}

PyObject *give_proved_health(call *c) {
    dungeon_solution *solution;
    if (!solve(c, 0, &solution))
        return NULL;
    PyObject *result =
        dg_is_unproved(solution) ? raise_not_proved(solution) : finite_or_none(solution->at_most);
    dungeon_solution_free(solution);
    return result;
}

static PyObject *give_health(call *c, PyObject *unused) {
    int64_t health;
    (void)unused;
    if (c->options.movement)
        return give_proved_health(c);
    detach(c);
    return attach(c, dungeon_health(&c->held.grid, &c->options, &health, &c->error))
               ? finite_or_none(health)
               : NULL;
}

static PyObject *give_solution(call *c, PyObject *type) {
    dungeon_solution *s;
    if (!solve(c,
               DUNGEON_WITH_REASON |
                   (c->movement.directions == 2 ? DUNGEON_WITH_ROUTE : DUNGEON_WITH_STOPS),
               &s))
        return NULL;
    PyObject *result = make_solution(c, s, type);
    dungeon_solution_free(s);
    return result;
}

static PyObject *give_value(call *c, PyObject *pair) {
    dungeon_place place;
    int64_t value;
    if (!get_place("the cell", pair, &c->held.grid, &place) ||
        !attach(c, dungeon_cell(&c->held.grid, place.row, place.col, &value, &c->error)))
        return NULL;
    return value == DUNGEON_WALL ? Py_NewRef(Py_None) : PyLong_FromLongLong(value);
}

static dungeon_status fill_needs(call *c, int64_t *needs) {
    return dungeon_table(&c->held.grid, &c->options, needs, &c->error);
}

/* Walls become DUNGEON_INFINITE, which stands for None. */
static dungeon_status fill_cells(call *c, int64_t *cells) {
    const dungeon_grid *grid = &c->held.grid;
    c->options.movement = NULL;
    DG_TRY(dungeon_cells(grid, &c->options, cells, &c->error));
    for (size_t i = 0; i < grid->rows * grid->cols; i++)
        cells[i] = cells[i] == DUNGEON_WALL ? DUNGEON_INFINITE : cells[i];
    return DUNGEON_OK;
}

/* If one is not proved, it leaves the call at that grid. */
static dungeon_status fill_healths(call *c, int64_t *healths) {
    held_grid *held = &c->held;
    if (!held->count)
        return DUNGEON_OK;
    const dungeon_status status = dungeon_health_many(
        &held->grid, held->count, held->stride, held->mask_stride, &c->options, healths, &c->error);
    for (; status == DUNGEON_NOT_PROVED && *healths != DUNGEON_UNKNOWN; healths++) {
        held->grid.cells = (const char *)held->grid.cells + held->stride;
        held->grid.mask = held->grid.mask ? held->grid.mask + held->mask_stride : NULL;
    }
    return status;
}

/* Asking takes as long as looking through a few hundred numbers. */
static bool may_have_gaps(const call *c, size_t count) {
    return count < 256 || dg_forecast_for(&c->held.grid, &c->options).may_have_gaps;
}

typedef dungeon_status filler(call *c, int64_t *numbers);

/* A table of rows and columns, or with no rows a line of numbers. */
static PyObject *give_numbers(call *c, size_t rows, size_t cols, bool as_array, filler *fill) {
    numbers n;
    PyObject *result = NULL;
    if (open_numbers(&n, rows, cols, as_array)) {
        detach(c);
        const dungeon_status status = fill(c, n.at);
        const bool has_gaps =
            as_array && !dg_failed(status) && may_have_gaps(c, n.count) && has_infinity(&n);
        if (attach(c, status))
            result = status == DUNGEON_NOT_PROVED
                         ? give_proved_health(c) /* which raises, with the bounds */
                         : finish_numbers(&n, has_gaps);
    }
    close_numbers(&n);
    return result;
}

static PyObject *give_needs(call *c, PyObject *as_array) {
    return give_numbers(c, c->held.grid.rows, c->held.grid.cols, as_array == Py_True, fill_needs);
}

static PyObject *give_cells(call *c, PyObject *as_array) {
    return give_numbers(c, c->held.grid.rows, c->held.grid.cols, as_array == Py_True, fill_cells);
}

static PyObject *give_healths(call *c, PyObject *as_array) {
    return give_numbers(c, 0, c->held.count, as_array == Py_True, fill_healths);
}

static PyObject *draw(call *c, const dungeon_solution *solution) {
    dungeon_solution *attempt;
    dg_printout printout;
    FILE *out = dg_open_printout(&printout);
    if (!out)
        return PyErr_NoMemory();
    detach(c);
    dungeon_status status = dg_find_attempt(solution, DUNGEON_INFINITE, &attempt);
    if (status == DUNGEON_OK)
        status = dg_write_svg(solution, (dg_showing){.attempt = attempt}, NULL, out);
    dungeon_solution_free(attempt);
    if (!dg_close_printout(&printout))
        status = DG_NO_MEMORY(&c->error);
    PyObject *result = attach(c, status) ? PyUnicode_FromString(printout.text) : NULL;
    free(printout.text);
    return result;
}

static PyObject *give_svg(call *c, PyObject *unused) {
    dungeon_solution *solution;
    (void)unused;
    if (!solve(c, DUNGEON_WITH_REASON | DUNGEON_WITH_STOPS, &solution))
        return NULL;
    PyObject *result = draw(c, solution);
    dungeon_solution_free(solution);
    return result;
}

static bool warn_of_ends(const call *c) {
    for (dg_end end = DG_START; c->options.movement && end <= DG_GOAL; end++) {
        const dg_words note = dg_note_on_ends(&c->options, end);
        if (*note.text && PyErr_WarnEx(PyExc_UserWarning, note.text, 1) < 0)
            return false;
    }
    return true;
}

typedef PyObject *giver(call *c, PyObject *last_argument);

/* The arguments are a grid, its rules, a function that takes them or None, and perhaps one more. */
static PyObject *run(PyObject *const *arguments, Py_ssize_t count, giver *give) {
    const bool is_question = give == give_health || give == give_solution || give == give_needs,
               is_stack = give == give_healths;
    call c;
    if (count < 3 || !PyDict_Check(arguments[1]))
        return PyErr_Format(PyExc_TypeError, "this takes a grid, its rules and a way to take them");
    const bool has_begun =
        arguments[2] == Py_None
            ? begin_call(&c, arguments[0], arguments[1], is_stack)
            : begin_any_call(&c, arguments[0], arguments[1], arguments[2], is_stack);
    PyObject *result = has_begun && (!is_question || warn_of_ends(&c))
                           ? give(&c, count > 3 ? arguments[3] : Py_None)
                           : NULL;
    end_call(&c);
    return result;
}

/* For the calls that users make directly, as a function in Python around them would take as long as
 * a small grid does. */
static PyObject *run_directly(PyObject *arguments, PyObject *keywords, giver *give,
                              PyObject *last) {
    static PyObject *take_cells;
    const Py_ssize_t count = PyTuple_Size(arguments);
    PyObject *rules = !keywords ? PyDict_New()
                      : count   ? Py_NewRef(keywords)
                                : PyDict_Copy(keywords),
             *result = NULL;
    PyObject *grid = Py_XNewRef(count == 1        ? PyTuple_GetItem(arguments, 0)
                                : rules && !count ? PyDict_GetItemString(rules, "grid")
                                                  : NULL);
    if (rules && !grid)
        PyErr_Format(PyExc_TypeError, "this takes one grid, and its rules as keywords");
    if (rules && grid && (count || PyDict_DelItemString(rules, "grid") == 0) &&
        find_in("dungeon._arguments", "take_cells", &take_cells))
        result = run((PyObject *[]){grid, rules, take_cells, last}, 4, give);
    Py_XDECREF(grid);
    Py_XDECREF(rules);
    return result;
}

static PyObject *min_health(PyObject *module, PyObject *arguments, PyObject *keywords) {
    (void)module;
    return run_directly(arguments, keywords, give_health, Py_None);
}

static PyObject *solve_grid(PyObject *module, PyObject *arguments, PyObject *keywords) {
    static PyObject *type;
    (void)module;
    return find_in("dungeon._solving", "Solution", &type)
               ? run_directly(arguments, keywords, give_solution, type)
               : NULL;
}

static PyObject *needs(PyObject *module, PyObject *arguments, PyObject *keywords) {
    static PyObject *read_class;
    (void)module;
    PyObject *grid = PyTuple_Size(arguments) ? PyTuple_GetItem(arguments, 0)
                     : keywords              ? PyDict_GetItemString(keywords, "grid")
                                             : NULL;
    if (!find_in("dungeon._reading", "Grid", &read_class))
        return NULL;
    const bool as_array = grid && (is_array(grid) || is_masked_array(grid) ||
                                   (!PyObject_TypeCheck(grid, (PyTypeObject *)read_class) &&
                                    PyObject_HasAttrString(grid, "__array__")));
    return run_directly(arguments, keywords, give_needs, as_array ? Py_True : Py_False);
}

#define DIRECT(name, function, doc)                                            \
    {                                                                          \
        .ml_name = (name), .ml_meth = (PyCFunction)(void (*)(void))(function), \
        .ml_flags = METH_VARARGS | METH_KEYWORDS, .ml_doc = (doc)              \
    }

#define ENTRY(name)                                                                         \
    static PyObject *name(PyObject *module, PyObject *const *arguments, Py_ssize_t count) { \
        (void)module;                                                                       \
        return run(arguments, count, give_##name);                                          \
    }
ENTRY(healths)
ENTRY(cells)
ENTRY(svg)
ENTRY(value)

#define FAST(name) \
    { .ml_name = #name, .ml_meth = (PyCFunction)(void (*)(void))(name), .ml_flags = METH_FASTCALL }
#define PLAIN(name, function) \
    { .ml_name = (name), .ml_meth = (function), .ml_flags = METH_VARARGS }

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {
        DIRECT("min_health", min_health, min_health_doc),
        DIRECT("solve", solve_grid, solve_doc),
        DIRECT("needs", needs, needs_doc),
        FAST(healths),
        FAST(cells),
        FAST(svg),
        FAST(value),
        {.ml_name = "stops", .ml_meth = find_stops, .ml_flags = METH_O},
        PLAIN("check", check_function),
        PLAIN("interrupt", interrupt_thread),
        PLAIN("read", read_grids),
        PLAIN("healths_of_levels", find_healths_of_levels),
        PLAIN("verify", verify_levels),
        {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "dungeon._core",
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (module && (!prepare_solutions() ||
                   PyModule_AddStringConstant(module, "VERSION", dungeon_version()) < 0))
        Py_CLEAR(module);
    return module;
}
