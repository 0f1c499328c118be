/* Many levels under the same keywords, on threads: their healths, or a report on them. */
#include "core.h"

#include <stdlib.h>

#include "verify/verify.h"

/* A Grid, or a pair of bytes and whether they are a path. The item keeps the target alive. */
static bool get_target(state *s, PyObject *item, dg_target *target) {
    const char *bytes;
    Py_ssize_t length;
    int is_path;
    *target = (dg_target){0};
    if (is_of_class(s, item, GRID_CLASS)) {
        read_level read = {0};
        const bool is_read = level_of_grid(item, &read);
        *target = (dg_target){.input = read.input, .index = read.index};
        return is_read;
    }
    if (!PyArg_ParseTuple(item, "y#p", &bytes, &length, &is_path))
        return false;
    target->path = is_path ? bytes : NULL;
    target->text = is_path ? (dg_text){0} : (dg_text){bytes, bytes + length};
    return true;
}

/* To be freed; or NULL with an exception set. */
static dg_target *get_targets(state *s, PyObject *items) {
    dg_target *targets = dg_allocate((size_t)PyTuple_Size(items) + 1, sizeof *targets);
    if (!targets)
        return (void *)PyErr_NoMemory();
    for (Py_ssize_t i = 0; i < PyTuple_Size(items); i++) {
        if (!get_target(s, PyTuple_GetItem(items, i), &targets[i])) {
            free(targets);
            return NULL;
        }
    }
    return targets;
}

static bool has_ended_well(dungeon_status status) {
    return status == DUNGEON_OK || (status != DUNGEON_CANCELLED && PyErr_NoMemory());
}

/* ---- Healths ---- */

typedef struct solving {
    const dg_target *levels;
    const keywords *keywords;
    int64_t *healths;
} solving;

/* A level that gives no health or `impossible` gets DUNGEON_UNKNOWN. Solving it alone tells why. */
static dungeon_status find_health(void *shared, size_t index, dg_listener listener) {
    const solving *all = shared;
    const dg_target *level = &all->levels[index];
    dg_problem p = {.options = dungeon_defaults()};
    p.options.method = all->keywords->method;
    p.options.progress = listener.progress;
    p.options.context = listener.context;
    dungeon_status status = dg_pose(&p, &all->keywords->settings, level->input, level->index, NULL);
    if (status == DUNGEON_OK)
        status = dungeon_health(&p.grid, &p.options, &all->healths[index], NULL);
    if (status > DUNGEON_IMPOSSIBLE)
        all->healths[index] = DUNGEON_UNKNOWN;
    return DUNGEON_OK;
}

/* Of the first level that lacks an end. False with an exception set, if warnings are errors. */
static bool warn_of_assumed_end(const dg_target *levels, size_t count,
                                const dg_settings *settings) {
    for (size_t i = 0; i < count; i++) {
        dg_problem p = {.options = dungeon_defaults()};
        dg_pose(&p, settings, levels[i].input, levels[i].index, NULL);
        const dg_words note = dg_note_on_end(&p, p.is_assumed[DG_START] ? DG_START : DG_GOAL);
        if (*note.text)
            return PyErr_WarnFormat(PyExc_UserWarning, 2, "in the grid at index %zu, %s", i,
                                    note.text) == 0;
    }
    return true;
}

PyObject *find_healths_of_levels(PyObject *module, PyObject *arguments) {
    state *s = PyModule_GetState(module);
    PyObject *grids, *given, *result = NULL;
    int as_array;
    keywords k;
    numbers n = {0};
    detached d = {0};
    dungeon_status status;
    if (!PyArg_ParseTuple(arguments, "O!O!p", &PyTuple_Type, &grids, &PyDict_Type, &given,
                          &as_array))
        return NULL;
    dg_target *levels = get_keywords(s, given, FOR_SOLVING, &k) ? get_targets(s, grids) : NULL;
    if (levels && open_numbers(s, &n, 0, (size_t)PyTuple_Size(grids), as_array)) {
        const dg_tasks tasks = {.run = find_health,
                                .shared =
                                    &(solving){.levels = levels, .keywords = &k, .healths = n.at},
                                .count = n.count,
                                .threads = k.threads,
                                .listener = {.progress = check_signals, .context = &d}};
        WITHOUT_GIL(&d, status, dg_run_tasks(&tasks));
        if (has_ended_well(status) && warn_of_assumed_end(levels, n.count, &k.settings))
            result = finish_numbers(&n, true);
    }
    close_numbers(&n);
    free(levels);
    dg_free_settings(&k.settings);
    return result;
}

/* ---- A report ---- */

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

/* `blank` has every key, with None. Copying that is quicker than filling an empty dictionary. */
static PyObject *make_row(const dg_report_row *row, PyObject *blank) {
    dg_field fields[DG_ROW_FIELDS];
    PyObject *made = PyDict_Copy(blank), *key;
    Py_ssize_t place = 0;
    dg_list_fields(row, fields);
    for (const dg_field *field = fields; made && PyDict_Next(blank, &place, &key, NULL); field++) {
        if (field->type == DG_NULL)
            continue;
        PyObject *value = value_of(field);
        if (!value || PyDict_SetItem(made, key, value) < 0)
            Py_CLEAR(made);
        Py_XDECREF(value);
    }
    return made;
}

static PyObject *make_rows(const dg_report *report) {
    dg_field fields[DG_ROW_FIELDS];
    PyObject *blank = PyDict_New(), *rows = blank ? PyList_New(0) : NULL;
    dg_list_fields(&(dg_report_row){0}, fields);
    for (size_t k = 0; rows && k < DG_ROW_FIELDS; k++)
        if (PyDict_SetItemString(blank, fields[k].name, Py_None) < 0)
            Py_CLEAR(rows);
    for (size_t i = 0; rows && i < DG_ITEM_COUNT(report->rows, dg_report_row); i++)
        if (!append(rows, make_row(DG_ITEMS(report->rows, dg_report_row) + i, blank)))
            Py_CLEAR(rows);
    Py_XDECREF(blank);
    return rows;
}

PyObject *verify_levels(PyObject *module, PyObject *arguments) {
    state *s = PyModule_GetState(module);
    PyObject *items, *given, *result = NULL;
    const char *glob, *legend;
    int is_strict;
    keywords k;
    detached d = {0};
    dungeon_status status;
    if (!PyArg_ParseTuple(arguments, "O!O!pyy", &PyTuple_Type, &items, &PyDict_Type, &given,
                          &is_strict, &glob, &legend))
        return NULL;
    dg_target *targets = get_keywords(s, given, FOR_BOTH, &k) ? get_targets(s, items) : NULL;
    dg_report report = {.settings = &k.settings,
                        .listing = {.globs = &glob, .glob_count = *glob != '\0'},
                        .legends = &legend,
                        .legend_count = *legend != '\0',
                        .is_strict = is_strict,
                        .threads = k.threads,
                        .listener = {.progress = check_signals, .context = &d}};
    if (targets) {
        WITHOUT_GIL(&d, status, dg_verify(&report, targets, (size_t)PyTuple_Size(items)));
        if (has_ended_well(status))
            result =
                Py_BuildValue("Nn", make_rows(&report), (Py_ssize_t)report.listing.hidden_count);
    }
    dg_free_report(&report);
    free(targets);
    dg_free_settings(&k.settings);
    return result;
}
