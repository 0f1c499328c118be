/* From a Python object to a dungeon_grid. */
#ifndef CORE_GRID_H
#define CORE_GRID_H

#include <Python.h>

#include "base/base.h"

/* The name of a capsule that holds a dungeon_grid which was read from text or a file. */
#define GRID_CAPSULE "dungeon.grid"

typedef struct held_grid {
    dungeon_grid grid;
    Py_buffer cells, mask; /* borrowed while `obj` is set */
    int32_t *copy;         /* of nested lists */
} held_grid;

/* `mask` and `wall` may be None. False with an exception set. release_grid must follow. */
bool hold_grid(held_grid *held, PyObject *cells, PyObject *mask, PyObject *wall);
void release_grid(held_grid *held);

#endif
