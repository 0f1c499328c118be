/* Signals and errors, from the library to Python. */
#include "core.h"

int check_signals(double done, void *context) {
    detached *d = context;
    (void)done;
    const double now = dg_seconds(), due = d->due;
    if (due > 0 && now < due)
        return 0;
    d->due = now + 0.1;
    if (due == 0)
        return 0;
    PyEval_RestoreThread(d->thread);
    const int interrupted = PyErr_CheckSignals();
    d->thread = PyEval_SaveThread();
    return interrupted;
}

/* The library's messages name the command's options. */
static PyObject *in_keywords(PyObject *message) {
    static const char *const words[][2] = {{"--scale ", "scale="},
                                           {"--legend '", "legend='"},
                                           {"--legend", "legend"},
                                           {"--repeat all", "repeat='all'"},
                                           {"--format map", "format='map'"}};
    for (size_t i = 0; message && i < DG_COUNT(words); i++) {
        PyObject *changed = PyObject_CallMethod(message, "replace", "ss", words[i][0], words[i][1]);
        Py_DECREF(message);
        message = changed;
    }
    return message;
}

PyObject *raise_for(dungeon_status status, const dungeon_error *error) {
    if (status == DUNGEON_CANCELLED) /* the signal's handler has raised already */
        return NULL;
    PyObject *kind = status == DUNGEON_IO_ERROR ? PyExc_OSError : PyExc_ValueError;
    kind = status == DUNGEON_NO_MEMORY ? PyExc_MemoryError : kind;
    PyObject *message =
        in_keywords(error->line ? PyUnicode_FromFormat("line %zu, column %zu: %s", error->line,
                                                       error->column, error->message)
                                : PyUnicode_FromFormat("%s", error->message));
    if (message)
        PyErr_SetObject(kind, message);
    Py_XDECREF(message);
    return NULL;
}
