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

PyObject *finite_or_none(int64_t number) {
    return number == DUNGEON_INFINITE ? Py_NewRef(Py_None) : PyLong_FromLongLong(number);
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

/* Those of _solving.Solution, in its order. */
static const char *const field_names[] = {"health",  "moves",  "reason",    "least_cap", "at_least",
                                          "at_most", "_stops", "_tightest", "_cells",    "_rules"};
static PyObject *field_keys[DG_COUNT(field_names)];
static PyObject *no_fields; /* a dictionary with each of them */

static bool make_field_keys(void) {
    no_fields = PyDict_New();
    for (size_t i = 0; no_fields && i < DG_COUNT(field_names); i++) {
        field_keys[i] = PyUnicode_InternFromString(field_names[i]);
        if (!field_keys[i] || PyDict_SetItem(no_fields, field_keys[i], Py_None) < 0)
            return false;
    }
    return no_fields;
}

static PyObject *text_or_none(const char *text) {
    return text ? PyUnicode_FromString(text) : Py_NewRef(Py_None);
}

/* The class's own constructor, which sets each frozen field in turn, takes longer than a small
 * grid.
 */
static PyObject *make_solution(const call *c, const dungeon_solution *s, PyObject *type) {
    PyObject *values[DG_COUNT(field_names)] = {
        finite_or_none(dg_is_unproved(s) ? DUNGEON_INFINITE : s->at_most),
        text_or_none(s->moves),
        text_or_none(dg_reason_name(s)),
        finite_or_none(s->least_cap),
        finite_or_none(s->at_least),
        finite_or_none(s->at_most),
        PyBytes_FromStringAndSize((const char *)s->stops,
                                  (Py_ssize_t)(s->stop_count * sizeof *s->stops)),
        PyLong_FromSsize_t((Py_ssize_t)s->tightest),
        Py_NewRef(c->cells),
        PyDict_Copy(c->rules)};
    PyObject *fields = PyDict_Copy(no_fields);
    for (size_t i = 0; i < DG_COUNT(values); i++) {
        if (!values[i] || (fields && values[i] != Py_None &&
                           PyDict_SetItem(fields, field_keys[i], values[i]) < 0))
            Py_CLEAR(fields);
        Py_XDECREF(values[i]);
    }
    PyObject *solution = fields ? PyType_GenericAlloc((PyTypeObject *)type, 0) : NULL;
    if (solution && PyObject_GenericSetDict(solution, fields, NULL) < 0)
        Py_CLEAR(solution);
    Py_XDECREF(fields);
    return solution;
}

static PyObject *give_solution(call *c, PyObject *type) {
    dungeon_solution *s;
    if (!solve(c, DUNGEON_WITH_REASON | DUNGEON_WITH_STOPS, &s))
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

/* One more than DUNGEON_INFINITE has its top bit set, as few other numbers do. */
static bool may_hold_infinity(const int64_t *numbers, size_t count) {
    uint64_t bits = 0;
    for (size_t first = 0; first < count && !(bits >> 63); first += 256)
        for (size_t i = first; i < DG_MIN(first + 256, count); i++)
            bits |= (uint64_t)numbers[i] + 1;
    return bits >> 63;
}

/* So many int64 with their shape, and whether any could be infinite. `allocate` gives the room, so
 * that numpy can give its own memory, which is in huge pages. */
static PyObject *give_numbers(call *c, PyObject *allocate, size_t rows, size_t cols,
                              dungeon_status (*fill)(call *c, int64_t *numbers)) {
    Py_buffer room;
    PyObject *result = NULL;
    if (cols && rows > (size_t)PY_SSIZE_T_MAX / 8 / cols)
        return PyErr_NoMemory();
    PyObject *numbers = PyObject_CallFunction(allocate, "nn", (Py_ssize_t)rows, (Py_ssize_t)cols);
    if (numbers && PyObject_GetBuffer(numbers, &room, PyBUF_WRITABLE) == 0) {
        detach(c);
        const dungeon_status status = fill(c, room.buf);
        const bool has_gaps = dg_forecast_for(&c->held.grid, &c->options).may_have_gaps &&
                              !dg_failed(status) && may_hold_infinity(room.buf, rows * cols);
        if (attach(c, status))
            result = status == DUNGEON_NOT_PROVED
                         ? give_proved_health(c) /* which raises, with the bounds */
                         : Py_BuildValue("nnOO", (Py_ssize_t)rows, (Py_ssize_t)cols, numbers,
                                         has_gaps ? Py_True : Py_False);
        PyBuffer_Release(&room);
    }
    Py_XDECREF(numbers);
    return result;
}

static PyObject *give_needs(call *c, PyObject *allocate) {
    return give_numbers(c, allocate, c->held.grid.rows, c->held.grid.cols, fill_needs);
}

static PyObject *give_cells(call *c, PyObject *allocate) {
    return give_numbers(c, allocate, c->held.grid.rows, c->held.grid.cols, fill_cells);
}

static PyObject *give_healths(call *c, PyObject *allocate) {
    return give_numbers(c, allocate, 1, c->held.count, fill_healths);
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

/* A function of the package, which is found when it is first wanted. */
static PyObject *find_in(const char *module_name, const char *name, PyObject **found) {
    PyObject *module = *found ? NULL : PyImport_ImportModule(module_name);
    if (module)
        *found = PyObject_GetAttrString(module, name);
    Py_XDECREF(module);
    return *found;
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
ENTRY(needs)
ENTRY(cells)
ENTRY(svg)
ENTRY(value)

#define FAST(name) \
    { .ml_name = #name, .ml_meth = (PyCFunction)(void (*)(void))(name), .ml_flags = METH_FASTCALL }
#define PLAIN(name, function) \
    { .ml_name = (name), .ml_meth = (function), .ml_flags = METH_VARARGS }

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {DIRECT("min_health", min_health, min_health_doc),
                                      DIRECT("solve", solve_grid, solve_doc),
                                      FAST(healths),

                                      FAST(needs),
                                      FAST(cells),
                                      FAST(svg),
                                      FAST(value),
                                      PLAIN("check", check_function),
                                      PLAIN("interrupt", interrupt_thread),
                                      PLAIN("read", read_grids),
                                      PLAIN("healths_of_levels", find_healths_of_levels),
                                      PLAIN("verify", verify_levels),
                                      {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "dungeon._core",
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (module && (!make_field_keys() ||
                   PyModule_AddStringConstant(module, "VERSION", dungeon_version()) < 0))
        Py_CLEAR(module);
    return module;
}
