/* Places, names and the rules of movement, from Python's arguments. */
#include "core.h"

#include <stdlib.h>

static bool get_index(Py_ssize_t given, size_t side, size_t *index) {
    *index = (size_t)given + (given < 0 ? side : 0);
    if (given < -(Py_ssize_t)side && side)
        PyErr_Format(PyExc_ValueError, "the index %zd is off a grid whose side is %zu", given,
                     side);
    return !PyErr_Occurred();
}

bool get_place(Py_ssize_t row, Py_ssize_t col, const dungeon_grid *grid, size_t *at_row,
               size_t *at_col) {
    return get_index(row, grid->rows, at_row) && get_index(col, grid->cols, at_col);
}

bool choose_name(const char *what, const char *name, dg_names *names, size_t *index) {
    for (*index = 0; names(*index); ++*index)
        if (!strcmp(name, names(*index)))
            return true;
    PyErr_Format(PyExc_ValueError, "%s is '%.40s', but must be one of: %s", what, name,
                 dg_join(names, ", ").text);
    return false;
}

static bool hold_places(PyObject *pairs, const dungeon_grid *grid, const dungeon_place **held,
                        size_t *count) {
    *count = (size_t)PyTuple_Size(pairs);
    dungeon_place *places = dg_allocate(*count, sizeof *places);
    *held = places;
    if (!places)
        return PyErr_NoMemory();
    for (size_t i = 0; i < *count; i++) {
        Py_ssize_t row, col;
        if (!PyArg_ParseTuple(PyTuple_GetItem(pairs, (Py_ssize_t)i), "nn", &row, &col) ||
            !get_place(row, col, grid, &places[i].row, &places[i].col))
            return false;
    }
    return true;
}

bool hold_movement(dungeon_movement *movement, PyObject *given, PyObject *cells,
                   const dungeon_grid *grid) {
    const dungeon_input *input = input_of(cells);
    PyObject *starts, *goals;
    Py_ssize_t directions;
    unsigned long long effort;
    const char *repeat;
    size_t chosen;
    *movement = dungeon_movement_defaults();
    movement->directions = 2;
    if (given == Py_None)
        return true;
    if (!PyArg_ParseTuple(given, "nsKO!O!", &directions, &repeat, &effort, &PyTuple_Type, &starts,
                          &PyTuple_Type, &goals) ||
        !choose_name("repeat", repeat, dg_repeat_name, &chosen))
        return false;
    movement->directions = (size_t)directions;
    movement->repeat = (dungeon_repeat)chosen;
    movement->effort = effort;
    movement->again = input ? dungeon_input_movement(input)->again : NULL;
    return hold_places(starts, grid, &movement->starts, &movement->start_count) &&
           hold_places(goals, grid, &movement->goals, &movement->goal_count);
}

void release_movement(dungeon_movement *movement) {
    free((void *)movement->starts);
    free((void *)movement->goals);
}
