/* Makes a Solution.
 *
 * Under the classic rule, working out its stops would take longer than solving a thin or small
 * grid, and few callers look at them. But the caller may change the grid. So the solution keeps a
 * trail: the route's cells as they were stored. Its stops are those of a grid that has just that
 * row. */
#include "core.h"

#include "explain/explain.h"

/* What stands before a trail's cells. */
typedef struct trail {
    int64_t type, flags, scale, divisor, floor, cap;
} trail;

DG_INLINE void copy_cells(const dungeon_grid *grid, const dungeon_solution *found, size_t count,
                          size_t size, char *out) {
    const char *const moves = found->moves, *const cells = grid->cells;
    ptrdiff_t strides[128], at = dg_address(grid, found->start.row, found->start.col) - cells;
    strides['R'] = grid->col_stride;
    strides['L'] = -grid->col_stride;
    strides['D'] = grid->row_stride;
    strides['U'] = -grid->row_stride;
    strides['\0'] = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; at += strides[(unsigned char)moves[i++]])
        memcpy(out + i * size, cells + at, size);
}

static PyObject *make_trail(const call *c, const dungeon_solution *found) {
    const dungeon_grid *grid = &c->level.grid;
    const trail head = {.type = grid->type,
                        .flags = grid->flags & DUNGEON_SWAPPED,
                        .scale = grid->scale,
                        .divisor = grid->divisor,
                        .floor = c->level.options.floor,
                        .cap = c->level.options.cap};
    const size_t count = strlen(found->moves) + 1, size = dungeon_type_size(grid->type);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(sizeof head + count * size));
    if (!bytes)
        return NULL;
    char *const out = (char *)memcpy(PyBytes_AsString(bytes), &head, sizeof head) + sizeof head;
    if (size == 1)
        copy_cells(grid, found, count, 1, out);
    else if (size == 2)
        copy_cells(grid, found, count, 2, out);
    else if (size == 4)
        copy_cells(grid, found, count, 4, out);
    else
        copy_cells(grid, found, count, 8, out);
    return bytes;
}

/* The bytes of each stop's first five fields, and the index of his death, the tightest or -1. */
static PyObject *pack_stops(const dungeon_solution *found) {
    const size_t size = offsetof(dungeon_stop, move);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(found->stop_count * size));
    for (size_t i = 0; bytes && i < found->stop_count; i++)
        memcpy(PyBytes_AsString(bytes) + i * size, &found->stops[i], size);
    return Py_BuildValue(
        "Nn", bytes,
        (Py_ssize_t)(found->death != DUNGEON_NOWHERE ? found->death : found->tightest));
}

PyObject *find_stops(PyObject *Py_UNUSED(module), PyObject *kept) {
    char *bytes;
    Py_ssize_t length;
    trail head = {0};
    if (PyBytes_AsStringAndSize(kept, &bytes, &length) < 0)
        return NULL;
    memcpy(&head, bytes, DG_MIN(sizeof head, (size_t)length));
    const size_t size = dungeon_type_size((dungeon_type)head.type);
    if ((size_t)length <= sizeof head || !size)
        return PyErr_Format(PyExc_ValueError, "this is not a route's trail");
    dungeon_grid row = dungeon_grid_of(bytes + sizeof head, (dungeon_type)head.type, 1,
                                       ((size_t)length - sizeof head) / size);
    row.flags = (unsigned)head.flags;
    row.scale = head.scale;
    row.divisor = head.divisor;
    dungeon_options options = dungeon_defaults();
    options.floor = head.floor;
    options.cap = head.cap;
    dungeon_solution *found;
    dungeon_error error;
    const dungeon_status status = dungeon_solve(&row, &options, DUNGEON_WITH_STOPS, &found, &error);
    PyObject *stops = dg_failed(status) ? raise_for(status, &error) : pack_stops(found);
    dungeon_solution_free(found);
    return stops;
}

static PyObject *text_or_none(const char *text) {
    return text ? PyUnicode_FromString(text) : Py_NewRef(Py_None);
}

static const char *reason_for(const dungeon_solution *found) {
    if (found->stops && found->death != DUNGEON_NOWHERE)
        return "dies";
    return found->stops && !found->has_arrived ? "unfinished" : dg_reason_name(found);
}

/* The class's own constructor, which sets each frozen field in turn, takes longer than solving a
 * small grid. So the object is handed its dictionary whole. */
PyObject *make_solution(const call *c, const dungeon_solution *found) {
    PyObject *type = find(c->state, SOLUTION_CLASS);
    PyObject *blank = type ? find(c->state, BLANK_SOLUTION) : NULL;
    if (!blank)
        return NULL;
    PyObject *const values[] = {
        finite_or_none(dg_is_unproved(found) ? DUNGEON_INFINITE : found->at_most),
        text_or_none(found->moves),
        text_or_none(reason_for(found)),
        finite_or_none(found->least_cap),
        finite_or_none(found->at_least),
        finite_or_none(found->at_most),
        found->moves ? make_pair(found->start.row, found->start.col) : Py_NewRef(Py_None),
        found->moves && !found->stops ? make_trail(c, found) : pack_stops(found),
        Py_NewRef(c->cells),
        Py_NewRef(c->rules)};
    OWNED PyObject *fields = fill_in(blank, values, DG_COUNT(values));
    PyObject *solution = fields ? PyType_GenericAlloc((PyTypeObject *)type, 0) : NULL;
    if (solution && PyObject_GenericSetDict(solution, fields, NULL) < 0)
        Py_CLEAR(solution);
    return solution;
}
