/* dungeon._core.read: the levels in some bytes or a file, in a capsule that each Grid refers to. */
#include "core.h"

#include <errno.h>
#include <stdlib.h>

#include "files/files.h"

#define CAPSULE "dungeon.reading"

typedef struct reading {
    dg_file file;    /* it stays open only if cells lie in its bytes */
    PyObject *bytes; /* NULL, or the caller's, likewise */
    dungeon_input *input;
} reading;

static void free_reading(PyObject *capsule) {
    reading *r = PyCapsule_GetPointer(capsule, CAPSULE);
    dungeon_input_free(r->input);
    dg_close_file(&r->file);
    Py_XDECREF(r->bytes);
    free(r);
}

bool level_of_grid(PyObject *grid, read_level *level) {
    PyObject *place = PyObject_GetAttrString(grid, "_place"), *capsule;
    const reading *r = NULL;
    Py_ssize_t index = 0;
    if (place && PyArg_ParseTuple(place, "On", &capsule, &index))
        r = PyCapsule_GetPointer(capsule, CAPSULE);
    Py_XDECREF(place);
    if (r && (size_t)index >= dungeon_input_count(r->input))
        return PyErr_Format(PyExc_ValueError, "this Grid was not made by reading");
    *level = (read_level){.input = r ? r->input : NULL, .index = (size_t)index};
    return r;
}

static bool is_npy(dg_text bytes) {
    return dg_length(bytes) && *bytes.at == '\x93';
}

/* The cells of a .npy file stay where they are, so they must not change with the file. */
static dungeon_status open_path(dg_file *file, const char *path, dungeon_error *error) {
    DG_TRY(dg_open_file(file, path, (dg_opening){.may_map = true}, error));
    if (!is_npy(file->mapping))
        return DUNGEON_OK;
    dg_close_file(file);
    return dg_open_file(file, path, (dg_opening){0}, error);
}

static dungeon_status read_input(reading *r, const char *path, dg_text text,
                                 const dg_settings *settings, const dungeon_read_options *options,
                                 dungeon_error *error) {
    r->file = (dg_file){.name = "the text", .bytes = text};
    if (path)
        DG_TRY(open_path(&r->file, path, error));
    DG_TRY(dg_read_file(&r->file, &(dg_sink){0}, settings, options, &r->input, error));
    if (!is_npy(r->file.bytes)) {
        dg_close_file(&r->file);
        r->file = (dg_file){0};
    }
    return DUNGEON_OK;
}

static PyObject *list_reading(PyObject *capsule, const reading *r) {
    PyObject *shapes = PyList_New(0), *notes = PyList_New(0);
    const char *note;
    bool is_well = shapes && notes;
    const dungeon_grid *grid;
    for (size_t i = 0; is_well && (grid = dungeon_input_grid(r->input, i)); i++)
        is_well = append(shapes, make_pair(grid->rows, grid->cols));
    for (size_t i = 0; is_well && (note = dungeon_input_note(r->input, i)); i++)
        is_well = append(notes, PyUnicode_FromString(note));
    PyObject *result = is_well ? Py_BuildValue("OOO", capsule, shapes, notes) : NULL;
    Py_XDECREF(shapes);
    Py_XDECREF(notes);
    return result;
}

/* `data` is a path as bytes, or else what is to be read. */
static bool fill_reading(reading *r, PyObject *data, bool is_path, const dg_settings *settings) {
    dungeon_read_options options = dg_reading_of(settings);
    detached d = {0};
    dungeon_error error;
    dungeon_status status;
    Py_buffer view;
    if (PyObject_GetBuffer(data, &view, PyBUF_SIMPLE) < 0)
        return false;
    const dg_text text = {view.buf, (const char *)view.buf + view.len};
    options.threads = 0;
    options.progress = check_signals;
    options.context = &d;
    WITHOUT_GIL(&d, status,
                read_input(r, is_path ? text.at : NULL, text, settings, &options, &error));
    r->bytes = is_npy(text) ? Py_NewRef(data) : NULL;
    PyBuffer_Release(&view);
    errno = r->file.failure;
    if (status != DUNGEON_OK && is_path && errno)
        return PyErr_SetFromErrnoWithFilename(PyExc_OSError, PyBytes_AsString(data));
    return status == DUNGEON_OK || raise_for(status, &error);
}

PyObject *read_grids(PyObject *module, PyObject *arguments) {
    PyObject *data, *given, *result = NULL;
    int is_path;
    keywords k;
    if (!PyArg_ParseTuple(arguments, "OpO!", &data, &is_path, &PyDict_Type, &given))
        return NULL;
    reading *r = calloc(1, sizeof *r);
    PyObject *capsule = r ? PyCapsule_New(r, CAPSULE, free_reading) : PyErr_NoMemory();
    if (!capsule || !r) {
        free(r);
        return NULL;
    }
    if (get_keywords(PyModule_GetState(module), given, FOR_READING, &k) &&
        fill_reading(r, data, is_path, &k.settings))
        result = list_reading(capsule, r);
    dg_free_settings(&k.settings);
    Py_DECREF(capsule);
    return result;
}
