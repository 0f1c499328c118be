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

bool level_of_grid(PyObject *grid, const dungeon_input **input, size_t *index) {
    OWNED PyObject *place = PyObject_GetAttrString(grid, "_place");
    PyObject *capsule;
    Py_ssize_t number;
    if (!place || !PyArg_ParseTuple(place, "On", &capsule, &number))
        return false;
    const reading *r = PyCapsule_GetPointer(capsule, CAPSULE);
    if (!r || (size_t)number >= dungeon_input_count(r->input))
        return RAISE(PyExc_ValueError, "this Grid was not made by reading");
    *input = r->input;
    *index = (size_t)number;
    return true;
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

/* `data` is a path, or else what is to be read. */
static dungeon_status read_input(reading *r, dg_text data, bool is_path,
                                 const dg_settings *settings, detached *d, dungeon_error *error) {
    dungeon_read_options options = dg_reading_of(settings);
    options.threads = 0;
    options.progress = check_signals;
    options.context = d;
    r->file = (dg_file){.name = "the text", .bytes = data};
    if (is_path)
        DG_TRY(open_path(&r->file, data.at, error));
    DG_TRY(dg_read_file(&r->file, &(dg_sink){0}, settings, &options, &r->input, error));
    if (!is_npy(r->file.bytes)) {
        dg_close_file(&r->file);
        r->file = (dg_file){0};
    }
    return DUNGEON_OK;
}

static PyObject *list_reading(PyObject *capsule, const dungeon_input *input) {
    OWNED PyObject *shapes = PyList_New(0);
    OWNED PyObject *notes = PyList_New(0);
    const char *note;
    bool is_well = shapes && notes;
    const dungeon_grid *grid;
    for (size_t i = 0; is_well && (grid = dungeon_input_grid(input, i)); i++)
        is_well = append(shapes, make_pair(grid->rows, grid->cols));
    for (size_t i = 0; is_well && (note = dungeon_input_note(input, i)); i++)
        is_well = append(notes, PyUnicode_FromString(note));
    return is_well ? PyTuple_Pack(3, capsule, shapes, notes) : NULL;
}

PyObject *read_grids(PyObject *module, PyObject *arguments) {
    PyObject *data, *given;
    int is_path;
    DG_OWNED(free_keywords) keywords k = {0};
    if (!PyArg_ParseTuple(arguments, "SpO!", &data, &is_path, &PyDict_Type, &given) ||
        !get_keywords(PyModule_GetState(module), given, FOR_READING, &k))
        return NULL;
    reading *r = calloc(1, sizeof *r);
    OWNED PyObject *capsule = r ? PyCapsule_New(r, CAPSULE, free_reading) : PyErr_NoMemory();
    if (!capsule || !r) {
        free(r);
        return NULL;
    }
    const dg_text text = {PyBytes_AsString(data), PyBytes_AsString(data) + PyBytes_Size(data)};
    r->bytes = is_npy(text) ? Py_NewRef(data) : NULL;
    dungeon_error error;
    detached d = {.thread = PyEval_SaveThread()};
    const dungeon_status status = read_input(r, text, is_path, &k.settings, &d, &error);
    PyEval_RestoreThread(d.thread);
    errno = r->file.failure;
    if (status != DUNGEON_OK && is_path && errno)
        return PyErr_SetFromErrnoWithFilename(PyExc_OSError, text.at);
    return status == DUNGEON_OK ? list_reading(capsule, r->input) : raise_for(status, &error);
}
