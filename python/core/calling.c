/* From the library to Python: signals and errors. */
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
    PyObject *kind = status == DUNGEON_IO_ERROR ? PyExc_OSError : PyExc_ValueError;
    kind = status == DUNGEON_NO_MEMORY ? PyExc_MemoryError : kind;
    if (error->line)
        return PyErr_Format(kind, "line %zu, column %zu: %s", error->line, error->column,
                            error->message);
    return PyErr_Format(kind, "%s", error->message);
}

bool append(PyObject *list, PyObject *item) {
    const bool is_appended = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return is_appended;
}
