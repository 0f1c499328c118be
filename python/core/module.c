/* dungeon._core: the calls that solve. _core.pyi gives their signatures. */
#include "core.h"

#include <stdlib.h>

#include "draw/draw.h"
#include "read/read.h"

typedef struct call {
    const dungeon_grid *grid;
    const held_grid *held;
    dungeon_options options;
    dungeon_movement movement;
    const dungeon_input *input; /* NULL, or that which the grid was read from */
    detached detached;
    dungeon_error error;
    PyObject *allocate; /* NULL, or takes the rows and columns, and gives a buffer */
} call;

static bool roams(const call *c) {
    return c->movement.directions != 2;
}

static dungeon_status roam(call *c, const dungeon_grid *grid, dg_result *result) {
    dg_problem problem;
    DG_TRY(dg_problem_init_moving(&problem, grid, &c->options, &c->movement, &c->error));
    return dg_roam(&problem, false, result);
}

/* Under free movement, of the stack's grid with this index, or of the only one. */
static PyObject *give_bounds_of(call *c, size_t index) {
    dungeon_grid grid = *c->grid;
    dg_result result;
    dungeon_status status;
    grid.cells = (const char *)grid.cells + (ptrdiff_t)index * c->held->stride;
    if (grid.mask)
        grid.mask += (ptrdiff_t)index * c->held->mask_stride;
    WITHOUT_GIL(&c->detached, status, roam(c, &grid, &result));
    if (status != DUNGEON_OK)
        return raise_for(status, &c->error);
    return Py_BuildValue("LL", (long long)result.at_least, (long long)result.at_most);
}

static PyObject *give_bounds(call *c) {
    return give_bounds_of(c, 0);
}

static PyObject *give_many_bounds(call *c) {
    PyObject *all = PyList_New((Py_ssize_t)c->held->count);
    for (size_t i = 0; all && i < c->held->count; i++) {
        PyObject *bounds = give_bounds_of(c, i);
        if (!bounds || PyList_SetItem(all, (Py_ssize_t)i, bounds) < 0)
            Py_CLEAR(all);
    }
    return all;
}

static PyObject *give_health(call *c) {
    int64_t health;
    dungeon_status status;
    WITHOUT_GIL(&c->detached, status, dungeon_health(c->grid, &c->options, &health, &c->error));
    if (dg_failed(status))
        return raise_for(status, &c->error);
    return status == DUNGEON_OK ? PyLong_FromLongLong(health) : Py_NewRef(Py_None);
}

static PyObject *give_solution(call *c) {
    dg_solution s;
    dungeon_status status;
    WITHOUT_GIL(&c->detached, status,
                dg_find_solution(&s, c->grid, &c->options, &c->movement, &c->error));
    const dg_result *r = &s.result;
    PyObject *result =
        status != DUNGEON_OK
            ? raise_for(status, &c->error)
            : Py_BuildValue(
                  "LLzsLNn", (long long)(r->roams ? r->at_least : r->health),
                  (long long)(r->roams ? r->at_most : r->health), r->moves,
                  dg_obstacle_name(r->obstacle), (long long)r->least_cap,
                  PyBytes_FromStringAndSize((const char *)s.walk.stops,
                                            (Py_ssize_t)(s.walk.count * sizeof *s.walk.stops)),
                  (Py_ssize_t)s.walk.tightest);
    dg_free_walk(&s.walk);
    return result;
}

/* The start's cell. */
static PyObject *give_value(call *c) {
    int64_t value;
    const dungeon_status status =
        dungeon_cell(c->grid, c->options.from_row, c->options.from_col, &value, &c->error);
    if (status != DUNGEON_OK)
        return raise_for(status, &c->error);
    return value == DUNGEON_WALL ? Py_NewRef(Py_None) : PyLong_FromLongLong(value);
}

static dungeon_status copy_cells(const dungeon_grid *grid, int64_t *cells, dungeon_error *error) {
    dg_problem problem;
    DG_TRY(dg_problem_init(&problem, grid, NULL, error));
    DG_TRY(dg_check_cells(&problem));
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        const int64_t cell = dg_decode(&problem.grid, i / grid->cols, i % grid->cols);
        cells[i] = cell == DUNGEON_WALL ? DUNGEON_INFINITE : cell;
    }
    return DUNGEON_OK;
}

/* Asks `allocate` for so many int64, so that numpy can give its own memory, which is in huge pages.
 */
static PyObject *make_room(const call *c, size_t rows, size_t cols, Py_buffer *room) {
    if (cols && rows > (size_t)PY_SSIZE_T_MAX / 8 / cols) {
        PyErr_NoMemory();
        return NULL;
    }
    PyObject *numbers =
        PyObject_CallFunction(c->allocate, "nn", (Py_ssize_t)rows, (Py_ssize_t)cols);
    if (numbers && PyObject_GetBuffer(numbers, room, PyBUF_WRITABLE) < 0)
        Py_CLEAR(numbers);
    return numbers;
}

typedef enum wanted { NEEDS, CELLS, HEALTHS } wanted;

static dungeon_status find_roaming_needs(call *c, int64_t *needs) {
    dg_problem problem;
    DG_TRY(dg_problem_init_moving(&problem, c->grid, &c->options, &c->movement, &c->error));
    return dg_fill_table(&problem, needs);
}

static dungeon_status fill(call *c, wanted what, int64_t *numbers) {
    const held_grid *held = c->held;
    if (what == HEALTHS)
        return held->count ? dungeon_health_many(c->grid, held->count, held->stride,
                                                 held->mask_stride, &c->options, numbers, &c->error)
                           : DUNGEON_OK;
    if (what == NEEDS && roams(c))
        return find_roaming_needs(c, numbers);
    return what == NEEDS ? dungeon_table(c->grid, &c->options, numbers, &c->error)
                         : copy_cells(c->grid, numbers, &c->error);
}

/* An int64 for each cell or grid, with their shape, and whether any could be infinite. */
static PyObject *give_numbers(call *c, wanted what) {
    const size_t rows = what == HEALTHS ? 1 : c->grid->rows,
                 cols = what == HEALTHS ? c->held->count : c->grid->cols;
    Py_buffer room = {0};
    dungeon_status status;
    dg_problem problem;
    PyObject *numbers = make_room(c, rows, cols, &room);
    if (!numbers)
        return NULL;
    WITHOUT_GIL(&c->detached, status, fill(c, what, room.buf));
    const bool has_gaps = dg_may_hold_walls(c->grid) || c->options.cap != DUNGEON_INFINITE ||
                          (dg_problem_init(&problem, c->grid, &c->options, NULL) == DUNGEON_OK &&
                           !dg_is_whole_grid(&problem));
    PyObject *result = dg_failed(status) ? raise_for(status, &c->error)
                                         : Py_BuildValue("nnOO", (Py_ssize_t)rows, (Py_ssize_t)cols,
                                                         numbers, has_gaps ? Py_True : Py_False);
    PyBuffer_Release(&room);
    Py_DECREF(numbers);
    return result;
}

static PyObject *give_needs(call *c) {
    return give_numbers(c, NEEDS);
}

static PyObject *give_cells(call *c) {
    return give_numbers(c, CELLS);
}

static PyObject *give_healths(call *c) {
    return give_numbers(c, HEALTHS);
}

static dungeon_status draw(call *c, FILE *out) {
    dg_solution solution;
    dungeon_status status =
        dg_find_solution(&solution, c->grid, &c->options, &c->movement, &c->error);
    solution.symbols = c->input ? dg_input_symbols(c->input) : NULL;
    if (status == DUNGEON_OK)
        status = dg_write_svg(&solution, (dg_showing){0}, NULL, out);
    dg_free_walk(&solution.walk);
    return status;
}

static PyObject *give_svg(call *c) {
    dg_printout printout;
    dungeon_status status;
    FILE *out = dg_open_printout(&printout);
    if (!out)
        return PyErr_NoMemory();
    WITHOUT_GIL(&c->detached, status, draw(c, out));
    if (!dg_close_printout(&printout))
        status = DG_NO_MEMORY(&c->error);
    PyObject *result =
        status == DUNGEON_OK ? PyUnicode_FromString(printout.text) : raise_for(status, &c->error);
    free(printout.text);
    return result;
}

static PyObject *run(PyObject *arguments, PyObject *(*give)(call *c)) {
    PyObject *result = NULL, *movement;
    grid_request request = {.is_stack = give == give_healths || give == give_many_bounds};
    long long floor, cap;
    Py_ssize_t ends[4];
    const char *method;
    size_t chosen;
    held_grid held;
    call c = {&held.grid, &held, dungeon_defaults()};
    dungeon_options *o = &c.options;
    if (!PyArg_ParseTuple(arguments, "OOOLL(nn)(nn)sI(LL)O|O", &request.cells, &request.mask,
                          &request.wall, &floor, &cap, &ends[0], &ends[1], &ends[2], &ends[3],
                          &method, &o->threads, &request.scale, &request.divisor, &movement,
                          &c.allocate))
        return NULL;
    o->floor = floor;
    o->cap = cap;
    o->progress = check_signals;
    o->context = &c.detached;
    c.input = input_of(request.cells);
    if (hold_grid(&held, request) && choose_name("the method", method, dg_method_name, &chosen) &&
        get_place(ends[0], ends[1], &held.grid, &o->from_row, &o->from_col) &&
        get_place(ends[2], ends[3], &held.grid, &o->to_row, &o->to_col) &&
        hold_movement(&c.movement, movement, request.cells, &held.grid)) {
        o->method = (dungeon_method)chosen;
        result = give(&c);
    }
    release_movement(&c.movement);
    release_grid(&held);
    return result;
}

/* The health of a small grid under the plain rules, with nothing to parse and the GIL kept. None
 * leaves a large or faulty grid to the usual call. */
static PyObject *quick_health(PyObject *module, PyObject *cells) {
    enum { MOST_CELLS = 1 << 16 };
    held_grid held;
    int64_t health;
    (void)module;
    const bool is_solved = hold_grid(&held, (grid_request){cells, Py_None, Py_None}) &&
                           held.grid.rows * held.grid.cols <= MOST_CELLS &&
                           dungeon_health(&held.grid, NULL, &health, NULL) == DUNGEON_OK;
    release_grid(&held);
    PyErr_Clear();
    return is_solved ? PyLong_FromLongLong(health) : Py_NewRef(Py_None);
}

#define ENTRY(name)                                                \
    static PyObject *name(PyObject *module, PyObject *arguments) { \
        (void)module;                                              \
        return run(arguments, give_##name);                        \
    }
ENTRY(health)
ENTRY(healths)
ENTRY(bounds)
ENTRY(many_bounds)
ENTRY(solution)
ENTRY(needs)
ENTRY(cells)
ENTRY(svg)
ENTRY(value)

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {{"health", health, METH_VARARGS},
                                      {"quick_health", quick_health, METH_O},
                                      {"healths", healths, METH_VARARGS},
                                      {"bounds", bounds, METH_VARARGS},
                                      {"many_bounds", many_bounds, METH_VARARGS},
                                      {"solution", solution, METH_VARARGS},
                                      {"needs", needs, METH_VARARGS},
                                      {"cells", cells, METH_VARARGS},
                                      {"svg", svg, METH_VARARGS},
                                      {"value", value, METH_VARARGS},
                                      {"check", check_function, METH_VARARGS},
                                      {"interrupt", interrupt_thread, METH_VARARGS},
                                      {"read", read_grids, METH_VARARGS},
                                      {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "dungeon._core",
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddStringConstant(module, "VERSION", dungeon_version()) < 0)
        Py_CLEAR(module);
    return module;
}
