/* From the keywords of a call to a level's settings. */
#include "core.h"

#include "solve/solve.h"

/* The keywords that are no settings of a level. */
enum { METHOD = DG_SETTING_COUNT, THREADS, UNKNOWN };

static long look_up(const char *name) {
    for (long id = 0; id < DG_SETTING_COUNT; id++)
        if (!strcmp(name, dg_remedy(spell_keyword, dg_all_settings[id].name, NULL).text))
            return id;
    return !strcmp(name, "method") ? METHOD : !strcmp(name, "threads") ? THREADS : UNKNOWN;
}

/* Those that have been met are remembered. */
static long find_keyword(state *s, PyObject *key) {
    PyObject *known = PyDict_GetItem(s->kept[KEYWORDS], key);
    if (known)
        return PyLong_AsLong(known);
    const char *name = PyUnicode_AsUTF8AndSize(key, NULL);
    const long id = name ? look_up(name) : UNKNOWN;
    PyObject *number = id != UNKNOWN ? PyLong_FromLong(id) : NULL;
    if (number)
        PyDict_SetItem(s->kept[KEYWORDS], key, number);
    Py_XDECREF(number);
    PyErr_Clear();
    return id;
}

static bool takes_cells(purpose use) {
    return use == FOR_SOLVING || use == FOR_WALKING;
}

static bool is_taken(long id, purpose use) {
    if (id >= DG_SETTING_COUNT)
        return id != UNKNOWN && use != FOR_READING;
    const bool is_for_reading = dg_all_settings[id].is_for_reading;
    if (takes_cells(use))
        return !is_for_reading || id == DG_SET_WALL || id == DG_SET_SCALE;
    return is_for_reading || use == FOR_BOTH;
}

static bool as_integer(PyObject *value, int64_t *number) {
    int overflow = 1;
    if (PyLong_CheckExact(value))
        *number = PyLong_AsLongLongAndOverflow(value, &overflow);
    return !overflow;
}

static bool as_pair(PyObject *value, int64_t *row, int64_t *col) {
    return PyTuple_CheckExact(value) && PyTuple_Size(value) == 2 &&
           as_integer(PyTuple_GetItem(value, 0), row) && as_integer(PyTuple_GetItem(value, 1), col);
}

/* An integer or a pair of them is set as it is, which is quicker than by way of its text. */
static bool set(dg_settings *settings, dg_setting_id id, PyObject *value, purpose use) {
    dungeon_error error;
    dungeon_status status;
    int64_t number, col;
    Py_ssize_t length;
    if (as_integer(value, &number)) {
        if (id == DG_SET_SCALE && takes_cells(use) && number && number == (int32_t)number) {
            settings->numbers[id] = number;
            settings->divisor = 1;
            return true;
        }
        status = dg_set_number(settings, id, number, &error);
    } else if (id <= DG_SET_TO && as_pair(value, &number, &col)) {
        status = dg_set_place(settings, (dg_end)id, number, col, &error);
    } else {
        const char *text = PyUnicode_AsUTF8AndSize(value, &length);
        if (!text)
            return false;
        status = dg_set(settings, dg_text_of(dg_all_settings[id].name),
                        (dg_text){text, text + length}, &error);
    }
    return status == DUNGEON_OK || raise_for(status, &error);
}

static bool get_method(PyObject *value, dungeon_method *method) {
    for (*method = 0; PyUnicode_Check(value) && dg_method_name(*method); ++*method)
        if (!PyUnicode_CompareWithASCIIString(value, dg_method_name(*method)))
            return true;
    return RAISE(PyExc_ValueError, "the method is %.40R, but must be one of: %s", value,
                 dg_join(dg_method_name, ", ").text);
}

static bool get_threads(PyObject *value, unsigned *threads) {
    int64_t count;
    if (!as_integer(value, &count) || count < 1 || count > 1 << 20)
        return RAISE(PyExc_ValueError, "threads is %.40R, but must be 1 to %d", value, 1 << 20);
    *threads = (unsigned)count;
    return true;
}

static bool get_keyword(long id, PyObject *value, purpose use, keywords *k) {
    if (id == METHOD)
        return get_method(value, &k->method);
    if (id == THREADS)
        return get_threads(value, &k->threads);
    if (id != DG_SET_WALL || !takes_cells(use))
        return set(&k->settings, (dg_setting_id)id, value, use);
    k->wall = value;
    return true;
}

/* A keyword whose value is None counts as not given. */
bool get_keywords(state *s, PyObject *given, purpose use, keywords *k) {
    PyObject *key, *value;
    *k = (keywords){.settings.spell = spell_keyword};
    for (Py_ssize_t place = 0; PyDict_Next(given, &place, &key, &value);) {
        const long id = find_keyword(s, key);
        if (!is_taken(id, use) && (id == UNKNOWN || value != Py_None))
            return RAISE(PyExc_TypeError, "there is no keyword argument %R", key);
        if (id == DG_SET_HEALTH && use == FOR_SOLVING && value != Py_None)
            return RAISE(PyExc_TypeError, "this finds the health; only follow and verify take one");
        if (value != Py_None && !get_keyword(id, value, use, k))
            return false;
    }
    return true;
}
