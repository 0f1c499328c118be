/* dungeon._core.read: grids from bytes, as capsules that the calls which solve can take. */
#include "core.h"

#include <stdlib.h>

#include "read/read.h"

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

const dungeon_input *input_of(PyObject *cells) {
    if (!PyCapsule_IsValid(cells, GRID_CAPSULE))
        return NULL;
    return ((kept_input *)PyCapsule_GetPointer(PyCapsule_GetContext(cells), NULL))->input;
}

static bool append(PyObject *list, PyObject *item) {
    const bool appended = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return appended;
}

static PyObject *list_places(const dungeon_place *places, size_t count) {
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        if (!append(list,
                    Py_BuildValue("nn", (Py_ssize_t)places[i].row, (Py_ssize_t)places[i].col)))
            Py_CLEAR(list);
    return list;
}

static PyObject *list_input(PyObject *keeper, const dungeon_input *input) {
    PyObject *grids = PyList_New(0), *notes = PyList_New(0);
    bool ok = grids && notes;
    const dungeon_grid *grid;
    const dungeon_movement *marked = dungeon_input_movement(input);
    for (size_t i = 0; ok && (grid = dungeon_input_grid(input, i)); i++) {
        PyObject *capsule = PyCapsule_New((void *)grid, GRID_CAPSULE, free_grid);
        ok = capsule && !PyCapsule_SetContext(capsule, Py_NewRef(keeper)) &&
             append(grids, Py_BuildValue("N(nn)", capsule, (Py_ssize_t)grid->rows,
                                         (Py_ssize_t)grid->cols));
    }
    for (size_t i = 0; ok && dungeon_input_note(input, i); i++)
        ok = append(notes, PyUnicode_FromString(dungeon_input_note(input, i)));
    PyObject *result =
        ok ? Py_BuildValue("OONN", grids, notes, list_places(marked->starts, marked->start_count),
                           list_places(marked->goals, marked->goal_count))
           : NULL;
    Py_XDECREF(grids);
    Py_XDECREF(notes);
    return result;
}

PyObject *read_grids(PyObject *module, PyObject *arguments) {
    detached d = {0};
    dungeon_read_options o = dungeon_read_defaults();
    dungeon_error error;
    dungeon_status status;
    PyObject *data, *result = NULL;
    const char *format;
    (void)module;
    if (!PyArg_ParseTuple(arguments, "Oszzziii", &data, &format, &o.scale, &o.wall, &o.legend,
                          &o.header, &o.index, &o.decimal_comma))
        return NULL;
    if (!dg_format_named(format, &o.format))
        return PyErr_Format(PyExc_ValueError, "the format is '%.40s', but must be one of: %s",
                            format, dg_join(dg_format_name, ", ").text);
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
