/* dungeon._core.verify: a report on many levels, as a dictionary for each. */
#include "core.h"

#include "verify/verify.h"

/* A Grid, or a pair of bytes and whether they are a path. The item keeps the target alive. */
static bool get_target(state *s, PyObject *item, dg_target *target) {
    const char *bytes;
    Py_ssize_t length;
    int is_path;
    if (is_of_class(s, item, GRID_CLASS))
        return level_of_grid(item, &target->input, &target->index);
    if (!PyArg_ParseTuple(item, "y#p", &bytes, &length, &is_path))
        return false;
    *target = is_path ? (dg_target){.path = bytes} : (dg_target){.text = {bytes, bytes + length}};
    return true;
}

/* As in JSON, a place is a list. */
static PyObject *make_place(dungeon_place place) {
    return Py_BuildValue("[nn]", (Py_ssize_t)place.row, (Py_ssize_t)place.col);
}

static PyObject *make_list(const dg_field *field) {
    PyObject *list = PyList_New(0);
    for (int64_t i = 0; list && i < field->number; i++)
        if (!append(list, make_place(field->places[i])))
            Py_CLEAR(list);
    for (dg_text rest = dg_text_of(field->string ? field->string : ""); list && dg_length(rest);) {
        const dg_text line = dg_take_line(&rest);
        if (!append(list, PyUnicode_DecodeUTF8(line.at, (Py_ssize_t)dg_length(line), "replace")))
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *value_of(const dg_field *field) {
    switch (field->type) {
    case DG_NULL:
        return Py_NewRef(Py_None);
    case DG_NUMBER:
        return PyLong_FromLongLong(field->number);
    case DG_TRUTH:
        return PyBool_FromLong((long)field->number);
    case DG_STRING:
        return PyUnicode_DecodeUTF8(field->string, (Py_ssize_t)strlen(field->string), "replace");
    case DG_PLACE:
        return make_place(*field->places);
    default:
        return make_list(field);
    }
}

static PyObject *make_rows(const dg_report *report) {
    dg_field fields[DG_ROW_FIELDS];
    PyObject *values[DG_ROW_FIELDS];
    OWNED PyObject *blank = PyDict_New();
    PyObject *rows = blank ? PyList_New(0) : NULL;
    dg_list_fields(&(dg_report_row){0}, fields);
    for (size_t k = 0; rows && k < DG_ROW_FIELDS; k++)
        if (PyDict_SetItemString(blank, fields[k].name, Py_None) < 0)
            Py_CLEAR(rows);
    for (size_t i = 0; rows && i < DG_ITEM_COUNT(report->rows, dg_report_row); i++) {
        dg_list_fields(DG_ITEMS(report->rows, dg_report_row) + i, fields);
        for (size_t k = 0; k < DG_ROW_FIELDS; k++)
            values[k] = value_of(&fields[k]);
        if (!append(rows, fill_in(blank, values, DG_ROW_FIELDS)))
            Py_CLEAR(rows);
    }
    return rows;
}

PyObject *verify_levels(PyObject *module, PyObject *arguments) {
    state *s = PyModule_GetState(module);
    PyObject *items, *given;
    const char *glob, *legend;
    int is_strict;
    DG_OWNED(free_keywords) keywords k = {0};
    if (!PyArg_ParseTuple(arguments, "O!O!pyy", &PyTuple_Type, &items, &PyDict_Type, &given,
                          &is_strict, &glob, &legend) ||
        !get_keywords(s, given, FOR_VERIFYING, &k))
        return NULL;
    const size_t count = (size_t)PyTuple_Size(items);
    DG_FREED dg_target *targets = dg_allocate_zeroed(count + 1, sizeof *targets);
    if (!targets)
        return PyErr_NoMemory();
    for (size_t i = 0; i < count; i++)
        if (!get_target(s, PyTuple_GetItem(items, (Py_ssize_t)i), &targets[i]))
            return NULL;
    detached d = {.thread = PyEval_SaveThread()};
    DG_OWNED(dg_free_report)
    dg_report report = {.settings = &k.settings,
                        .listing = {.globs = &glob, .glob_count = *glob != '\0'},
                        .legends = &legend,
                        .legend_count = *legend != '\0',
                        .is_strict = is_strict,
                        .threads = k.threads,
                        .listener = {.progress = check_signals, .context = &d}};
    const dungeon_status status = dg_verify(&report, targets, count);
    PyEval_RestoreThread(d.thread);
    if (status != DUNGEON_OK)
        return status == DUNGEON_CANCELLED ? NULL : PyErr_NoMemory();
    return Py_BuildValue("Nn", make_rows(&report), (Py_ssize_t)report.listing.hidden_count);
}
