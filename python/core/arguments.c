/* From the keywords of a call to its options. */
#include "core.h"

#include <stdlib.h>

#include "solve/solve.h"

/* clang-format off */
typedef enum keyword {
    FLOOR, CAP, WALL, START, GOAL, METHOD, THREADS, SCALE, DIRECTIONS, REPEAT, STEP, EFFORT, KEYWORDS
} keyword;

static const char *const names[KEYWORDS] = {
    "floor", "cap", "wall", "start", "goal", "method", "threads", "scale", "directions", "repeat",
    "step", "effort"};
/* clang-format on */

/* KEYWORDS if it is none. Names in source code are interned, so the last one is remembered. */
static keyword find_keyword(PyObject *key) {
    static PyObject *seen[KEYWORDS];
    for (keyword k = 0; k < KEYWORDS; k++)
        if (key == seen[k])
            return k;
    for (keyword k = 0; k < KEYWORDS && PyUnicode_Check(key); k++) {
        if (PyUnicode_CompareWithASCIIString(key, names[k]) != 0)
            continue;
        PyObject *const earlier = seen[k];
        seen[k] = Py_NewRef(key);
        Py_XDECREF(earlier);
        return k;
    }
    return KEYWORDS;
}

/* A keyword whose value is None counts as not given. */
static bool sort_keywords(PyObject *rules, PyObject *given[KEYWORDS]) {
    PyObject *key, *value;
    for (Py_ssize_t place = 0; PyDict_Next(rules, &place, &key, &value);) {
        const keyword k = find_keyword(key);
        if (k == KEYWORDS)
            return RAISE(PyExc_TypeError, "there is no keyword argument %R", key);
        given[k] = value == Py_None ? NULL : value;
    }
    return true;
}

/* These leave the result alone if the value is NULL. `part` goes on after the name. */
static bool get_integer(const char *name, const char *part, PyObject *value, int64_t least,
                        int64_t most, int64_t *number) {
    int overflow;
    if (!value)
        return true;
    *number = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (*number == -1 && PyErr_Occurred()) {
        if (!PyErr_ExceptionMatches(PyExc_TypeError))
            return false;
        PyErr_Clear();
        return RAISE(PyExc_TypeError, "%s%s is %.60R, not an integer", name, part, value);
    }
    return (!overflow && *number >= least && *number <= most) ||
           RAISE(PyExc_ValueError, "%s%s is %.60S, but must be %lld to %lld", name, part, value,
                 (long long)least, (long long)most);
}

static bool get_choice(const char *what, PyObject *value, dg_names *choices, size_t *index) {
    if (!value)
        return true;
    if (!PyUnicode_Check(value))
        return RAISE(PyExc_TypeError, "%s is %.60R, not a string", what, value);
    for (*index = 0; choices(*index); ++*index)
        if (!PyUnicode_CompareWithASCIIString(value, choices(*index)))
            return true;
    return RAISE(PyExc_ValueError, "%s is %.40R, but must be one of: %s", what, value,
                 dg_join(choices, ", ").text);
}

static bool get_index(const char *name, const char *part, PyObject *value, size_t side,
                      size_t *index) {
    int64_t given = 0;
    if (!get_integer(name, part, value, -INT64_MAX, INT64_MAX, &given))
        return false;
    *index = (size_t)given + (given < 0 ? side : 0);
    return given >= -(int64_t)side || !side ||
           RAISE(PyExc_ValueError, "the index %lld is off a grid whose side is %zu",
                 (long long)given, side);
}

bool get_place(const char *name, PyObject *pair, const dungeon_grid *grid, dungeon_place *place) {
    PyObject *parts = PySequence_Tuple(pair);
    const bool is_pair = parts && PyTuple_Size(parts) == 2;
    PyErr_Clear();
    const bool is_place =
        is_pair
            ? get_index(name, "'s row", PyTuple_GetItem(parts, 0), grid->rows, &place->row) &&
                  get_index(name, "'s column", PyTuple_GetItem(parts, 1), grid->cols, &place->col)
            : RAISE(PyExc_TypeError, "%s is %.60R, not a pair (row, col)", name, pair);
    Py_XDECREF(parts);
    return is_place;
}

static bool get_places(call *c, dg_end end, PyObject *items) {
    const size_t count = (size_t)PyTuple_Size(items);
    if (count > 1 && c->movement.directions == 2)
        return RAISE(PyExc_ValueError, "there are %zu %ss, which takes directions=4 or 8", count,
                     dg_end_name(end));
    c->ends[end] = dg_allocate(count, sizeof(dungeon_place));
    if (!c->ends[end])
        return PyErr_NoMemory();
    dg_set_ends(&c->movement, end, c->ends[end], count);
    c->options.movement = &c->movement;
    for (size_t i = 0; i < count; i++)
        if (!get_place(dg_end_name(end), PyTuple_GetItem(items, (Py_ssize_t)i), &c->held.grid,
                       &c->ends[end][i]))
            return false;
    return true;
}

static bool get_one_end(call *c, dg_end end, PyObject *pair) {
    dungeon_options *o = &c->options;
    dungeon_place place;
    if (!get_place(dg_end_name(end), pair, &c->held.grid, &place))
        return false;
    *(end == DG_START ? &o->from_row : &o->to_row) = place.row;
    *(end == DG_START ? &o->from_col : &o->to_col) = place.col;
    dg_set_ends(&c->movement, end, NULL, 0);
    return true;
}

/* One pair, or several. */
static bool get_ends(call *c, dg_end end, PyObject *given) {
    if (!given)
        return true;
    PyObject *items = PyUnicode_Check(given) ? NULL : PySequence_Tuple(given);
    PyErr_Clear();
    const bool are_several =
        items && PyTuple_Size(items) && PySequence_Check(PyTuple_GetItem(items, 0));
    const bool is_well = are_several
                             ? get_places(c, end, items)
                             : get_one_end(c, end, items && PyIter_Check(given) ? items : given);
    Py_XDECREF(items);
    return is_well;
}

static bool get_directions(PyObject *value, size_t *directions) {
    const double number = value ? PyFloat_AsDouble(value) : (double)*directions;
    PyErr_Clear();
    if (number != 2 && number != 4 && number != 8)
        return RAISE(PyExc_ValueError, "directions is %.60R, but must be 2, 4 or 8", value);
    *directions = (size_t)number;
    return true;
}

static bool get_movement(call *c, PyObject *const given[KEYWORDS]) {
    dungeon_movement *m = &c->movement;
    size_t repeat = m->repeat;
    int64_t effort = (int64_t)m->effort;
    if (!get_directions(given[DIRECTIONS], &m->directions) ||
        !get_choice("repeat", given[REPEAT], dg_repeat_name, &repeat) ||
        !get_integer("step", "", given[STEP], 0, DUNGEON_MAX_CELL, &m->step) ||
        !get_integer("effort", "", given[EFFORT], 1, INT64_MAX, &effort))
        return false;
    if (!given[DIRECTIONS] && m->directions == 2 && ((given[REPEAT] && repeat) || given[EFFORT]))
        return RAISE(PyExc_ValueError,
                     "repeat and effort have no meaning unless directions is 4 or 8");
    m->repeat = (dungeon_repeat)repeat;
    m->effort = (uint64_t)effort;
    if (given[DIRECTIONS] || given[STEP])
        c->options.movement = m;
    return get_ends(c, DG_START, given[START]) && get_ends(c, DG_GOAL, given[GOAL]);
}

static bool get_options(dungeon_options *o, PyObject *const given[KEYWORDS]) {
    int64_t threads = 0;
    size_t method = DUNGEON_AUTO;
    if (!get_integer("floor", "", given[FLOOR], -INT64_MAX, INT64_MAX, &o->floor) ||
        !get_integer("cap", "", given[CAP], -INT64_MAX, INT64_MAX, &o->cap) ||
        !get_integer("threads", "", given[THREADS], 1, 1 << 20, &threads) ||
        !get_choice("the method", given[METHOD], dg_method_name, &method))
        return false;
    o->threads = (unsigned)threads;
    o->method = (dungeon_method)method;
    return true;
}

/* A ratio, or a small integer. */
static bool get_scale(PyObject *scale, grid_request *request) {
    if (!PyLong_CheckExact(scale))
        return PyTuple_CheckExact(scale)
                   ? PyArg_ParseTuple(scale, "LL", &request->scale, &request->divisor)
                   : RAISE(PyExc_TypeError, "the scale is no ratio");
    int64_t whole = 0;
    const bool fits = get_integer("scale", "", scale, -INT32_MAX, INT32_MAX, &whole);
    request->scale = whole;
    return fits && (whole || RAISE(PyExc_ValueError, "the scale is 0"));
}

void begin_empty_call(call *c) {
    c->held.cells.obj = c->held.mask.obj = NULL;
    c->held.copy = NULL;
    c->held.count = 0;
    c->held.mask_stride = 0;
    c->taken = c->own_rules = NULL;
    c->options = dungeon_defaults();
    c->options.spell = spell_keyword;
    c->movement = dungeon_movement_defaults();
    c->movement.directions = 2;
    c->ends[DG_START] = c->ends[DG_GOAL] = NULL;
    c->detached = (detached){0};
}

bool begin_call(call *c, PyObject *cells, PyObject *rules, bool is_stack) {
    PyObject *given[KEYWORDS] = {0};
    begin_empty_call(c);
    c->cells = cells;
    c->rules = rules;
    if (!sort_keywords(rules, given))
        return false;
    grid_request request = {.cells = cells,

                            .wall = given[WALL],
                            .divisor = 1,
                            .is_stack = is_stack};
    if (given[SCALE] && !get_scale(given[SCALE], &request))
        return false;
    const read_grid *read = as_read_grid(cells);
    if (read)
        dungeon_input_level(read->input, read->index, &c->options, &c->movement);
    return hold_grid(&c->held, request) && get_options(&c->options, given) &&
           get_movement(c, given);
}

static bool is_plain(PyObject *grid) {
    return PyList_CheckExact(grid) || is_array(grid) || is_masked_array(grid);
}

bool begin_any_call(call *c, PyObject *grid, PyObject *rules, PyObject *take, bool is_stack) {
    if (is_plain(grid)) {
        if (begin_call(c, grid, rules, is_stack))
            return true;
        if (!PyErr_ExceptionMatches(PyExc_TypeError) && !PyErr_ExceptionMatches(PyExc_ValueError))
            return false;
        PyErr_Clear();
        end_call(c);
    }
    begin_empty_call(c);
    PyObject *own_rules = PyDict_Copy(rules);
    PyObject *taken = own_rules ? PyObject_CallFunctionObjArgs(take, grid, own_rules, NULL) : NULL;
    const bool is_well = taken && begin_call(c, taken, own_rules, is_stack);
    c->taken = taken;
    c->own_rules = own_rules;
    return is_well;
}

void end_call(call *c) {
    Py_XDECREF(c->taken);
    Py_XDECREF(c->own_rules);
    release_grid(&c->held);
    free(c->ends[DG_START]);
    free(c->ends[DG_GOAL]);
}
