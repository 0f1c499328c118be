/* dungeon._core.read: grids from bytes, as capsules that the calls which solve can take. */
#include "core.h"

#include <stdlib.h>

#include "read/read.h"

#define GRID_CAPSULE "dungeon.grid"

/* What was read. Each grid's capsule keeps it alive. */
typedef struct kept_input {
    dungeon_input *input;
    PyObject *bytes; /* NULL, or those that it may still point into */
} kept_input;

static void free_input(PyObject *capsule) {
    kept_input *kept = PyCapsule_GetPointer(capsule, NULL);
    dungeon_input_free(kept->input);
    Py_XDECREF(kept->bytes);
    free(kept);
}

static void free_grid(PyObject *capsule) {
    free(PyCapsule_GetPointer(capsule, GRID_CAPSULE));
    Py_XDECREF((PyObject *)PyCapsule_GetContext(capsule));
}

const read_grid *as_read_grid(PyObject *cells) {
    return PyCapsule_CheckExact(cells) && PyCapsule_IsValid(cells, GRID_CAPSULE)
               ? PyCapsule_GetPointer(cells, GRID_CAPSULE)
               : NULL;
}

static bool append(PyObject *list, PyObject *item) {
    const bool appended = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return appended;
}

static PyObject *wrap_grid(PyObject *keeper, const dungeon_input *input, size_t index) {
    const dungeon_grid *grid = dungeon_input_grid(input, index);
    read_grid *read = malloc(sizeof *read);
    if (!read)
        return PyErr_NoMemory();
    *read = (read_grid){.input = input, .index = index};
    PyObject *capsule = PyCapsule_New(read, GRID_CAPSULE, free_grid);
    if (!capsule) {
        free(read);
        return NULL;
    }
    PyCapsule_SetContext(capsule, Py_NewRef(keeper));
    return Py_BuildValue("N(nn)", capsule, (Py_ssize_t)grid->rows, (Py_ssize_t)grid->cols);
}

static PyObject *list_input(PyObject *keeper, const dungeon_input *input) {
    PyObject *grids = PyList_New(0), *notes = PyList_New(0);
    bool ok = grids && notes;
    for (size_t i = 0; ok && i < dungeon_input_count(input); i++)
        ok = append(grids, wrap_grid(keeper, input, i));
    for (size_t i = 0; ok && dungeon_input_note(input, i); i++)
        ok = append(notes, PyUnicode_FromString(dungeon_input_note(input, i)));
    PyObject *result = ok ? Py_BuildValue("OO", grids, notes) : NULL;
    Py_XDECREF(grids);
    Py_XDECREF(notes);
    return result;
}

/* A .npy file's cells stay where they are, so it must come as bytes, which cannot change. */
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
    o.spell = spell_keyword;
    Py_buffer view;
    kept_input *kept = calloc(1, sizeof *kept);
    PyObject *keeper = kept ? PyCapsule_New(kept, NULL, free_input) : PyErr_NoMemory();
    if (!keeper)
        free(kept);
    else if (kept && PyObject_GetBuffer(data, &view, PyBUF_SIMPLE) == 0) {
        kept->bytes = PyBytes_Check(data) ? Py_NewRef(data) : NULL;
        WITHOUT_GIL(&d, status, dungeon_read(view.buf, (size_t)view.len, &o, &kept->input, &error));
        PyBuffer_Release(&view);
        result = status == DUNGEON_OK ? list_input(keeper, kept->input) : raise_for(status, &error);
    }
    Py_XDECREF(keeper);
    return result;
}
