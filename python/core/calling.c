/* From the library to Python: signals, errors and small values. */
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

void spell_keyword(const char *option, const char *value, char *text, size_t room) {
    const char *name = !strcmp(option, "from") ? "start" : !strcmp(option, "to") ? "goal" : option;
    if (!value)
        snprintf(text, room, "%s", name);
    else if (!strcmp(value, "yes") || !strcmp(value, "no"))
        snprintf(text, room, "%s=%s", name, *value == 'y' ? "True" : "False");
    else
        snprintf(text, room, value[strspn(value, "-0123456789")] ? "%s='%s'" : "%s=%s", name,
                 value);
}

PyObject *raise_for(dungeon_status status, const dungeon_error *error) {
    if (status == DUNGEON_CANCELLED) /* the signal's handler has raised already */
        return NULL;
    if (status == DUNGEON_NO_MEMORY)
        return PyErr_NoMemory();
    PyObject *kind = status == DUNGEON_IO_ERROR ? PyExc_OSError : PyExc_ValueError;
    if (error->line)
        return PyErr_Format(kind, "line %zu, column %zu: %s", error->line, error->column,
                            error->message);
    return PyErr_Format(kind, "%s", error->message);
}

PyObject *finite_or_none(int64_t number) {
    return number == DUNGEON_INFINITE ? Py_NewRef(Py_None) : PyLong_FromLongLong(number);
}

PyObject *make_pair(size_t first, size_t second) {
    OWNED PyObject *a = PyLong_FromSize_t(first);
    OWNED PyObject *b = PyLong_FromSize_t(second);
    return a && b ? PyTuple_Pack(2, a, b) : NULL;
}

bool append(PyObject *list, PyObject *item) {
    OWNED PyObject *owned = item;
    return owned && PyList_Append(list, owned) == 0;
}

/* Copying a dictionary is quicker than filling an empty one. */
PyObject *fill_in(PyObject *blank, PyObject *const *values, size_t count) {
    PyObject *made = PyDict_Copy(blank), *key;
    Py_ssize_t place = 0;
    for (size_t i = 0; i < count; i++) {
        OWNED PyObject *value = values[i];
        const bool is_wanted = made && PyDict_Next(blank, &place, &key, NULL) && value != Py_None;
        if (is_wanted && (!value || PyDict_SetItem(made, key, value) < 0))
            Py_CLEAR(made);
    }
    return made;
}
