/* The jobs that give one result for one level: a health, a solution, a cell or a text. */
#include "core.h"

#include <stdlib.h>

#include "draw/draw.h"
#include "solve/solve.h"

#define OWNED_SOLUTION DG_OWNED(free_solution_at) dungeon_solution
static void free_solution_at(dungeon_solution *const *address) {
    dungeon_solution_free(*address);
}

static bool solve(call *c, unsigned flags, dungeon_solution **solution) {
    detach(c);
    return attach(c, dungeon_solve(&c->level.grid, &c->level.options, flags, solution, &c->error));
}

static bool walk(call *c, PyObject *moves, dungeon_solution **walked) {
    const char *text = PyUnicode_AsUTF8AndSize(moves, NULL);
    if (!text)
        return false;
    detach(c);
    return attach(c, dungeon_follow(&c->level.grid, &c->level.options, text, c->level.health,
                                    DUNGEON_UNFINISHED, walked, &c->error));
}

/* It raises NotProved, with the bounds, if the search runs out of effort. */
static PyObject *search_for_health(call *c) {
    OWNED_SOLUTION *found = NULL;
    if (!solve(c, 0, &found))
        return NULL;
    if (!dg_is_unproved(found))
        return finite_or_none(found->at_most);
    PyObject *type = find(c->state, NOT_PROVED_CLASS);
    OWNED PyObject *bounds =
        Py_BuildValue("LN", (long long)found->at_least, finite_or_none(found->at_most));
    if (type && bounds)
        PyErr_SetObject(type, bounds);
    return NULL;
}

PyObject *give_health(call *c, PyObject *Py_UNUSED(argument)) {
    int64_t health;
    if (c->level.options.movement)
        return search_for_health(c);
    detach(c);
    const dungeon_status status =
        dungeon_health(&c->level.grid, &c->level.options, &health, &c->error);
    return attach(c, status) ? finite_or_none(health) : NULL;
}

PyObject *give_solution(call *c, PyObject *Py_UNUSED(argument)) {
    const unsigned route =
        c->level.movement.directions == 2 ? DUNGEON_WITH_ROUTE : DUNGEON_WITH_STOPS;
    OWNED_SOLUTION *found = NULL;
    return solve(c, DUNGEON_WITH_REASON | route, &found) ? make_solution(c, found) : NULL;
}

PyObject *give_follow(call *c, PyObject *moves) {
    OWNED_SOLUTION *walked = NULL;
    return walk(c, moves, &walked) ? make_solution(c, walked) : NULL;
}

PyObject *give_soft_lock(call *c, PyObject *Py_UNUSED(argument)) {
    OWNED_SOLUTION *found = NULL;
    if (!solve(c, DUNGEON_WITH_SOFT_LOCK, &found))
        return NULL;
    if (found->has_soft_lock != DUNGEON_YES)
        return Py_BuildValue("OOO", found->has_soft_lock ? Py_False : Py_None, Py_None, Py_None);
    const dungeon_place start = found->soft_lock_start;
    return Py_BuildValue("OsN", Py_True, found->soft_lock_moves, make_pair(start.row, start.col));
}

PyObject *give_value(call *c, PyObject *pair) {
    Py_ssize_t row, col;
    int64_t value;
    if (!PyArg_ParseTuple(pair, "nn", &row, &col) ||
        !attach(c, dungeon_cell(&c->level.grid, (size_t)row, (size_t)col, &value, &c->error)))
        return NULL;
    return value == DUNGEON_WALL ? Py_NewRef(Py_None) : PyLong_FromLongLong(value);
}

/* Closes it. `status` is that of the work that printed. */
static PyObject *take_printout(call *c, dg_printout *printout, dungeon_status status) {
    if (!dg_close_printout(printout))
        status = DG_NO_MEMORY(&c->error);
    DG_FREED char *text = printout->text;
    return attach(c, status) ? PyUnicode_FromString(text) : NULL;
}

PyObject *give_svg(call *c, PyObject *moves) {
    OWNED_SOLUTION *found = NULL;
    OWNED_SOLUTION *walked = NULL;
    OWNED_SOLUTION *attempt = NULL;
    if (!solve(c, DUNGEON_WITH_REASON | DUNGEON_WITH_STOPS, &found) ||
        (moves != Py_None && !walk(c, moves, &walked)))
        return NULL;
    dg_printout printout;
    FILE *out = dg_open_printout(&printout);
    if (!out)
        return PyErr_NoMemory();
    detach(c);
    dungeon_status status = walked ? DUNGEON_OK : dg_find_attempt(found, c->level.health, &attempt);
    const dg_showing showing = {.walk = walked, .attempt = attempt};
    if (status == DUNGEON_OK)
        status = dg_write_svg(found, showing, c->level.name, out);
    return take_printout(c, &printout, status);
}

PyObject *give_level_file(call *c, PyObject *Py_UNUSED(argument)) {
    dg_printout printout;
    FILE *out = dg_open_printout(&printout);
    return out ? take_printout(c, &printout, dg_write_level(&c->level, out, &c->error))
               : PyErr_NoMemory();
}
