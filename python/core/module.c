/* dungeon._core: the calls that solve. _core.pyi gives their signatures. */
#include "core.h"

#include <stdlib.h>

#include "draw/draw.h"
#include "solve/solve.h"

enum { QUICK_CELLS = 1 << 16 };

/* Letting go of the GIL would take longer than a small grid under the classic rule does. */
static void detach(call *c) {
    const dungeon_grid *grid = &c->level.grid;
    const double cells = (double)grid->rows * (double)grid->cols * (double)DG_MAX(c->held.count, 1);
    if (cells <= QUICK_CELLS && !c->level.options.movement &&
        c->level.options.method <= DUNGEON_SWEEP)
        return;
    c->level.options.progress = check_signals;
    c->level.options.context = &c->detached;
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
    return attach(c, dungeon_solve(&c->level.grid, &c->level.options, flags, solution, &c->error));
}

static PyObject *raise_not_proved(state *s, const dungeon_solution *solution) {
    PyObject *type = find(s, NOT_PROVED_CLASS);
    PyObject *exception = type ? PyObject_CallFunction(type, "LN", (long long)solution->at_least,
                                                       finite_or_none(solution->at_most))
                               : NULL;
    if (exception)
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    return NULL;
}

static PyObject *give_proved_health(call *c) {
    dungeon_solution *solution;
    if (!solve(c, 0, &solution))
        return NULL;
    PyObject *result = dg_is_unproved(solution) ? raise_not_proved(c->state, solution)
                                                : finite_or_none(solution->at_most);
    dungeon_solution_free(solution);
    return result;
}

static PyObject *give_health(call *c, PyObject *unused) {
    int64_t health;
    (void)unused;
    if (c->level.options.movement)
        return give_proved_health(c);
    detach(c);
    return attach(c, dungeon_health(&c->level.grid, &c->level.options, &health, &c->error))
               ? finite_or_none(health)
               : NULL;
}

/* It frees the library's. */
static PyObject *wrap_solution(call *c, dungeon_solution *found) {
    PyObject *type = find(c->state, SOLUTION_CLASS);
    PyObject *result = type ? make_solution(c, found, type) : NULL;
    dungeon_solution_free(found);
    return result;
}

static PyObject *give_solution(call *c, PyObject *unused) {
    const bool is_classic = c->level.movement.directions == 2;
    dungeon_solution *found;
    (void)unused;
    return solve(c, DUNGEON_WITH_REASON | (is_classic ? DUNGEON_WITH_ROUTE : DUNGEON_WITH_STOPS),
                 &found)
               ? wrap_solution(c, found)
               : NULL;
}

static bool walk(call *c, PyObject *moves, dungeon_solution **walked) {
    const char *text = PyUnicode_AsUTF8AndSize(moves, NULL);
    if (!text)
        return false;
    detach(c);
    return attach(c, dungeon_follow(&c->level.grid, &c->level.options, text, c->level.health,
                                    DUNGEON_UNFINISHED, walked, &c->error));
}

static PyObject *give_follow(call *c, PyObject *moves) {
    dungeon_solution *walked;
    return walk(c, moves, &walked) ? wrap_solution(c, walked) : NULL;
}

static PyObject *give_soft_lock(call *c, PyObject *unused) {
    dungeon_solution *found;
    (void)unused;
    if (!solve(c, DUNGEON_WITH_SOFT_LOCK, &found))
        return NULL;
    const dungeon_place start = found->soft_lock_start;
    PyObject *result =
        found->has_soft_lock == DUNGEON_YES
            ? Py_BuildValue("OsN", Py_True, found->soft_lock_moves, make_pair(start.row, start.col))
            : Py_BuildValue("OOO", found->has_soft_lock ? Py_False : Py_None, Py_None, Py_None);
    dungeon_solution_free(found);
    return result;
}

static PyObject *give_value(call *c, PyObject *pair) {
    Py_ssize_t row, col;
    int64_t value;
    if (!PyArg_ParseTuple(pair, "nn", &row, &col) ||
        !attach(c, dungeon_cell(&c->level.grid, (size_t)row, (size_t)col, &value, &c->error)))
        return NULL;
    return value == DUNGEON_WALL ? Py_NewRef(Py_None) : PyLong_FromLongLong(value);
}

static dungeon_status fill_needs(call *c, int64_t *needs) {
    return dungeon_table(&c->level.grid, &c->level.options, needs, &c->error);
}

/* Walls become DUNGEON_INFINITE, which stands for None. */
static dungeon_status fill_cells(call *c, int64_t *cells) {
    const dungeon_grid *grid = &c->level.grid;
    c->level.options.movement = NULL;
    DG_TRY(dungeon_cells(grid, &c->level.options, cells, &c->error));
    for (size_t i = 0; i < grid->rows * grid->cols; i++)
        cells[i] = cells[i] == DUNGEON_WALL ? DUNGEON_INFINITE : cells[i];
    return DUNGEON_OK;
}

/* If one is not proved, it leaves the call at that grid. */
static dungeon_status fill_healths(call *c, int64_t *healths) {
    const held_grid *held = &c->held;
    if (!held->count)
        return DUNGEON_OK;
    const dungeon_status status =
        dungeon_health_many(&c->level.grid, held->count, held->stride, held->mask_stride,
                            &c->level.options, healths, &c->error);
    for (; status == DUNGEON_NOT_PROVED && *healths != DUNGEON_UNKNOWN; healths++) {
        c->level.grid.cells = (const char *)c->level.grid.cells + held->stride;
        c->level.grid.mask = c->level.grid.mask ? c->level.grid.mask + held->mask_stride : NULL;
    }
    return status;
}

/* Asking takes as long as looking through a few hundred numbers. */
static bool may_have_gaps(const call *c, size_t count) {
    return count < 256 || dg_forecast_for(&c->level.grid, &c->level.options).may_have_gaps;
}

typedef dungeon_status filler(call *c, int64_t *numbers);

/* A table of rows and columns, or with no rows a line of numbers. */
static PyObject *give_numbers(call *c, size_t rows, size_t cols, bool as_array, filler *fill) {
    numbers n;
    PyObject *result = NULL;
    if (open_numbers(c->state, &n, rows, cols, as_array)) {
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
    return give_numbers(c, c->level.grid.rows, c->level.grid.cols, as_array == Py_True, fill_needs);
}

static PyObject *give_cells(call *c, PyObject *as_array) {
    return give_numbers(c, c->level.grid.rows, c->level.grid.cols, as_array == Py_True, fill_cells);
}

static PyObject *give_healths(call *c, PyObject *as_array) {
    return give_numbers(c, 0, c->held.count, as_array == Py_True, fill_healths);
}

/* Closes it. `status` is that of the work that printed. */
static PyObject *take_printout(call *c, dg_printout *printout, dungeon_status status) {
    if (!dg_close_printout(printout))
        status = DG_NO_MEMORY(&c->error);
    PyObject *result = attach(c, status) ? PyUnicode_FromString(printout->text) : NULL;
    free(printout->text);
    return result;
}

static PyObject *draw(call *c, const dungeon_solution *solution, const dungeon_solution *walked) {
    dungeon_solution *attempt = NULL;
    dg_printout printout;
    FILE *out = dg_open_printout(&printout);
    if (!out)
        return PyErr_NoMemory();
    detach(c);
    dungeon_status status =
        walked ? DUNGEON_OK : dg_find_attempt(solution, c->level.health, &attempt);
    if (status == DUNGEON_OK)
        status = dg_write_svg(solution, (dg_showing){.walk = walked, .attempt = attempt},
                              c->level.name, out);
    dungeon_solution_free(attempt);
    return take_printout(c, &printout, status);
}

static PyObject *give_svg(call *c, PyObject *moves) {
    dungeon_solution *solution = NULL, *walked = NULL;
    const bool is_ready = solve(c, DUNGEON_WITH_REASON | DUNGEON_WITH_STOPS, &solution) &&
                          (moves == Py_None || walk(c, moves, &walked));
    PyObject *result = is_ready ? draw(c, solution, walked) : NULL;
    dungeon_solution_free(walked);
    dungeon_solution_free(solution);
    return result;
}

static PyObject *give_level_file(call *c, PyObject *unused) {
    dg_printout printout;
    FILE *out = dg_open_printout(&printout);
    (void)unused;
    return out ? take_printout(c, &printout, dg_write_level(&c->level, out, &c->error))
               : PyErr_NoMemory();
}

typedef PyObject *giver(call *c, PyObject *last_argument);

static PyObject *run(PyObject *module, PyObject *grid, PyObject *rules, giver *give,
                     PyObject *last) {
    const bool takes_only_cells =
        give == give_cells || give == give_value || give == give_level_file;
    const bool is_for_solution = give == give_svg || give == give_soft_lock;
    const bool has_warned = takes_only_cells || is_for_solution;
    const taking what = give == give_healths                     ? A_STACK
                        : takes_only_cells                       ? ONLY_CELLS
                        : is_for_solution || give == give_follow ? A_WALKED_LEVEL
                                                                 : ONE_LEVEL;
    call c;
    const bool is_begun = begin_call(PyModule_GetState(module), &c, grid, rules, what) &&
                          (has_warned || warn_of_ends(&c));
    PyObject *result = is_begun ? give(&c, last) : NULL;
    end_call(&c);
    return result;
}

static PyObject *run_for_package(PyObject *module, PyObject *const *arguments, Py_ssize_t count,
                                 giver *give) {
    if (count != 3 || !PyDict_Check(arguments[1]))
        return PyErr_Format(PyExc_TypeError, "this takes a grid, its rules and one more argument");
    return run(module, arguments[0], arguments[1], give, arguments[2]);
}

static bool is_like_array(state *s, PyObject *grid) {
    return is_of_class(s, grid, ARRAY_CLASS) || is_of_class(s, grid, MASKED_CLASS) ||
           (!is_of_class(s, grid, GRID_CLASS) && PyObject_HasAttrString(grid, "__array__"));
}

/* For the calls that users make directly, as a function in Python around them would take as long as
 * a small grid does. */
static PyObject *run_for_user(PyObject *module, PyObject *arguments, PyObject *keywords_given,
                              giver *give) {
    const Py_ssize_t count = PyTuple_Size(arguments);
    PyObject *rules = !keywords_given ? PyDict_New()
                      : count         ? Py_NewRef(keywords_given)
                                      : PyDict_Copy(keywords_given),
             *result = NULL;
    PyObject *grid = Py_XNewRef(count == 1        ? PyTuple_GetItem(arguments, 0)
                                : rules && !count ? PyDict_GetItemString(rules, "grid")
                                                  : NULL);
    if (rules && !grid)
        PyErr_Format(PyExc_TypeError, "this takes one grid, and its rules as keywords");
    if (rules && grid && (count || PyDict_DelItemString(rules, "grid") == 0)) {
        const bool as_array = give == give_needs && is_like_array(PyModule_GetState(module), grid);
        result = run(module, grid, rules, give, as_array ? Py_True : Py_False);
    }
    Py_XDECREF(grid);
    Py_XDECREF(rules);
    return result;
}

static PyObject *min_health(PyObject *module, PyObject *arguments, PyObject *given) {
    return run_for_user(module, arguments, given, give_health);
}

static PyObject *solve_grid(PyObject *module, PyObject *arguments, PyObject *given) {
    return run_for_user(module, arguments, given, give_solution);
}

static PyObject *needs(PyObject *module, PyObject *arguments, PyObject *given) {
    return run_for_user(module, arguments, given, give_needs);
}

#define DIRECT(name, function, doc)                                            \
    {                                                                          \
        .ml_name = (name), .ml_meth = (PyCFunction)(void (*)(void))(function), \
        .ml_flags = METH_VARARGS | METH_KEYWORDS, .ml_doc = (doc)              \
    }

#define ENTRY(name)                                                                         \
    static PyObject *name(PyObject *module, PyObject *const *arguments, Py_ssize_t count) { \
        return run_for_package(module, arguments, count, give_##name);                      \
    }
ENTRY(healths)
ENTRY(cells)
ENTRY(svg)
ENTRY(value)
ENTRY(follow)
ENTRY(soft_lock)
ENTRY(level_file)

#define FAST(name) \
    { .ml_name = #name, .ml_meth = (PyCFunction)(void (*)(void))(name), .ml_flags = METH_FASTCALL }
#define PLAIN(name, function) \
    { .ml_name = (name), .ml_meth = (function), .ml_flags = METH_VARARGS }

static void free_state(void *module) {
    clear_state(module);
}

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
        FAST(follow),
        FAST(soft_lock),
        FAST(level_file),
        {.ml_name = "stops", .ml_meth = find_stops, .ml_flags = METH_O},
        PLAIN("check", check_function),
        PLAIN("read", read_grids),
        PLAIN("healths_of_levels", find_healths_of_levels),
        PLAIN("verify", verify_levels),
        {0}};
    static PyModuleDef_Slot slots[] = {{.slot = Py_mod_exec, .value = begin_state}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT,   .m_name = "dungeon._core",
                                     .m_size = sizeof(state), .m_methods = functions,
                                     .m_slots = slots,        .m_traverse = visit_state,
                                     .m_clear = clear_state,  .m_free = free_state};
    return PyModuleDef_Init(&definition);
}
