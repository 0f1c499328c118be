/* From the keywords of a call to a level's settings. */
#include "core.h"

#include "solve/solve.h"

/* The keywords that are no settings of a level. */
enum { METHOD = DG_SETTING_COUNT, THREADS };

PyObject *make_keyword_ids(void) {
    PyObject *ids = Py_BuildValue("{sisi}", "method", METHOD, "threads", THREADS);
    for (size_t id = 0; ids && id < DG_SETTING_COUNT; id++) {
        const dg_sentences name = dg_remedy(spell_keyword, dg_setting_name(id), NULL);
        OWNED PyObject *number = PyLong_FromSize_t(id);
        if (!number || PyDict_SetItemString(ids, name.text, number) < 0)
            Py_CLEAR(ids);
    }
    return ids;
}

static bool takes_cells(purpose use) {
    return use == FOR_SOLVING || use == FOR_WALKING;
}

static bool is_taken(long id, purpose use) {
    if (id >= DG_SETTING_COUNT)
        return use != FOR_READING;
    const bool is_for_reading = dg_all_settings[id].is_for_reading;
    if (takes_cells(use))
        return !is_for_reading || id == DG_SET_WALL || id == DG_SET_SCALE;
    return is_for_reading || use == FOR_VERIFYING;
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
        status = dg_set_place(settings, id, number, col, &error);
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
    k->settings.spell = spell_keyword;
    for (Py_ssize_t place = 0; PyDict_Next(given, &place, &key, &value);) {
        PyObject *known = PyDict_GetItem(s->kept[KEYWORD_IDS], key);
        if (known && value == Py_None)
            continue;
        const long id = known ? PyLong_AsLong(known) : 0;
        if (!known || !is_taken(id, use))
            return RAISE(PyExc_TypeError, "there is no keyword argument %R", key);
        if (id == DG_SET_HEALTH && use == FOR_SOLVING)
            return RAISE(PyExc_TypeError, "this finds the health; only follow and verify take one");
        if (!get_keyword(id, value, use, k))
            return false;
    }
    return true;
}

void free_keywords(keywords *k) {
    dg_free_settings(&k->settings);
}
