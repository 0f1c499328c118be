/* Many levels, each with rules of its own, on threads. A batch of calls is prepared under the GIL,
 * and then solved without it. */
#include "core.h"

#include <stdlib.h>

#include "explain/explain.h"
#include "verify/verify.h"

enum { BATCH = 512 };

typedef struct item {
    call call;
    bool is_unreadable; /* its call's error then says why */
    dungeon_status status;
    int64_t health;
    dg_report_row row;
} item;

typedef struct batch {
    item *items;
    size_t count;
    int64_t players_health;
    bool is_strict;
    dg_beatability worst;
    Py_ssize_t lacking[2]; /* how many maps mark no such end, by dg_end */
    PyObject *keys[DG_ROW_FIELDS];
} batch;

/* What is asked of each level, and how the answer becomes an object. */
typedef struct question {
    dungeon_status (*run)(void *shared, size_t index, dg_listener listener);
    PyObject *(*give)(batch *b, item *it);
} question;

static dungeon_status find_health(void *shared, size_t index, dg_listener listener) {
    item *it = &((batch *)shared)->items[index];
    call *c = &it->call;
    c->options.progress = listener.progress;
    c->options.context = listener.context;
    it->status = dungeon_health(&c->held.grid, &c->options, &it->health, &c->error);
    c->options.progress = NULL;
    return DUNGEON_OK;
}

static PyObject *give_health(batch *b, item *it) {
    (void)b;
    if (it->status == DUNGEON_NOT_PROVED)
        return give_proved_health(&it->call); /* which raises, with the bounds */
    return dg_failed(it->status) ? raise_for(it->status, &it->call.error)
                                 : finite_or_none(it->health);
}

static dungeon_status find_row(void *shared, size_t index, dg_listener listener) {
    const batch *b = shared;
    item *it = &b->items[index];
    const call *c = &it->call;
    return it->is_unreadable
               ? dg_reject(&c->error, &it->row)
               : dg_verify(&c->held.grid, &c->options, b->players_health, listener, &it->row);
}

static PyObject *value_of(const dg_field *field) {
    if (field->type == DG_NULL)
        return Py_NewRef(Py_None);
    if (field->type == DG_STRING)
        return PyUnicode_FromString(field->string);
    return field->type == DG_TRUTH ? PyBool_FromLong((long)field->number)
                                   : PyLong_FromLongLong(field->number);
}

static PyObject *give_row(batch *b, item *it) {
    dg_field fields[DG_ROW_FIELDS];
    PyObject *row = PyDict_New();
    b->worst = DG_MAX(b->worst, dg_counts_as(&it->row, b->is_strict));
    for (dg_end end = DG_START; !it->is_unreadable && end <= DG_GOAL; end++)
        b->lacking[end] += dg_lacks_end(&it->call.held.grid, &it->call.movement, end);
    dg_list_fields(&it->row, fields);
    for (size_t k = 0; row && k < DG_ROW_FIELDS; k++) {
        b->keys[k] = b->keys[k] ? b->keys[k] : PyUnicode_InternFromString(fields[k].name);
        PyObject *value = b->keys[k] ? value_of(&fields[k]) : NULL;
        if (!value || PyDict_SetItem(row, b->keys[k], value) < 0)
            Py_CLEAR(row);
        Py_XDECREF(value);
    }
    return row;
}

/* A level is a pair of cells and rules, or a string that says why it could not be read. */
static bool begin_item(item *it, PyObject *level) {
    PyObject *cells, *rules;
    it->row = (dg_report_row){0};
    it->is_unreadable = PyUnicode_Check(level);
    begin_empty_call(&it->call);
    if (!it->is_unreadable)
        return PyArg_ParseTuple(level, "OO!", &cells, &PyDict_Type, &rules) &&
               begin_call(&it->call, cells, rules, false);
    const char *message = PyUnicode_AsUTF8AndSize(level, NULL);
    dg_set_error(&it->call.error, "%s", message ? message : "");
    return message;
}

static bool run_batch(batch *b, const question *q, unsigned threads) {
    detached d = {0};
    dungeon_status status;
    const dg_tasks tasks = {.run = q->run,
                            .shared = b,
                            .count = b->count,
                            .threads = threads,
                            .listener = {.progress = check_signals, .context = &d}};
    for (size_t i = 0; b->count > 1 && i < b->count; i++)
        b->items[i].call.options.threads = 1;
    WITHOUT_GIL(&d, status, dg_run_tasks(&tasks));
    return status == DUNGEON_OK || (status != DUNGEON_CANCELLED && PyErr_NoMemory());
}

static bool answer_batch(batch *b, const question *q, PyObject *levels, PyObject *answers) {
    const Py_ssize_t first = PyList_Size(answers);
    const size_t count = DG_MIN((size_t)(PyTuple_Size(levels) - first), (size_t)BATCH);
    unsigned threads = 0;
    bool is_well = true;
    for (b->count = 0; is_well && b->count < count; b->count++) {
        item *it = &b->items[b->count];
        is_well = begin_item(it, PyTuple_GetItem(levels, first + (Py_ssize_t)b->count));
        threads = it->is_unreadable ? threads : it->call.options.threads;
    }
    is_well = is_well && run_batch(b, q, threads) && PyErr_CheckSignals() == 0;
    for (item *it = b->items; it < b->items + b->count; it++) {
        PyObject *answer = is_well ? q->give(b, it) : NULL;
        is_well = answer && PyList_Append(answers, answer) == 0;
        Py_XDECREF(answer);
        dg_clear_row(&it->row);
        end_call(&it->call);
    }
    return is_well;
}

static PyObject *answer_all(batch *b, const question *q, PyObject *levels) {
    b->items =
        dg_allocate(DG_MIN((size_t)PyTuple_Size(levels) + 1, (size_t)BATCH), sizeof *b->items);
    if (!b->items)
        return PyErr_NoMemory();
    PyObject *answers = PyList_New(0);
    while (answers && PyList_Size(answers) < PyTuple_Size(levels))
        if (!answer_batch(b, q, levels, answers))
            Py_CLEAR(answers);
    for (size_t k = 0; k < DG_ROW_FIELDS; k++)
        Py_XDECREF(b->keys[k]);
    free(b->items);
    return answers;
}

PyObject *find_healths_of_levels(PyObject *module, PyObject *arguments) {
    PyObject *levels;
    (void)module;
    if (!PyArg_ParseTuple(arguments, "O!", &PyTuple_Type, &levels))
        return NULL;
    return answer_all(&(batch){0}, &(question){.run = find_health, .give = give_health}, levels);
}

PyObject *verify_levels(PyObject *module, PyObject *arguments) {
    PyObject *levels;
    long long health;
    int is_strict;
    (void)module;
    if (!PyArg_ParseTuple(arguments, "O!Lp", &PyTuple_Type, &levels, &health, &is_strict))
        return NULL;
    batch b = {.players_health = health, .is_strict = is_strict};
    PyObject *rows = answer_all(&b, &(question){.run = find_row, .give = give_row}, levels);
    return rows ? Py_BuildValue("Nsnn", rows, dg_beatability_name(b.worst), b.lacking[DG_START],
                                b.lacking[DG_GOAL])
                : NULL;
}
