/* dungeon._core.check: the checker, calling back into Python for each grid. */
#include "core.h"

#include <stdlib.h>

#include "check/check.h"

typedef struct caller {
    dg_subject base;
    PyObject *run;
    PyObject *outcome; /* of the latest call, which owns its texts */
} caller;

/* False with an exception set, such as KeyboardInterrupt. */
static bool run_one(caller *c, trial *t) {
    const char *how, *reply, *prints;
    Py_ssize_t line;
    Py_CLEAR(c->outcome);
    c->outcome = PyObject_CallFunction(c->run, "y#nii", (const char *)t->cells,
                                       (Py_ssize_t)(cells_in(t) * sizeof *t->cells),
                                       (Py_ssize_t)t->cols, t->weighs, c->base.keeps_prints);
    if (!c->outcome || !PyArg_ParseTuple(c->outcome, "ssns", &how, &reply, &line, &prints))
        return false;
    judge_reply(t, dg_text_of(reply));
    t->prints = dg_text_of(prints);
    if (*how) {
        t->verdict = strcmp(how, dg_verdict_name(SLOW)) ? CRASHED : SLOW;
        t->line = (size_t)line;
        t->has_number = false;
        dg_make_printable(dg_text_of(reply), t->reply, sizeof t->reply);
    }
    return true;
}

static size_t run(dg_subject *base, trial *list, size_t count, bool past_wrong) {
    for (size_t i = 0; i < count; i++) {
        base->gave_up = base->gave_up || !run_one((caller *)base, &list[i]);
        if (base->gave_up || list[i].verdict > (past_wrong ? WRONG : PASSED))
            return i;
    }
    return count;
}

/* A line of JSON, and then the words. */
static PyObject *describe(const finding *f) {
    dg_printout printout;
    dg_json json = {.out = dg_open_printout(&printout)};
    if (!json.out)
        return PyErr_NoMemory();
    dg_json_open(&json, NULL, '{');
    dg_put_finding(&json, f);
    dg_json_close(&json, '}');
    dg_tell_headline(f, json.out);
    fputc('\n', json.out);
    dg_tell_details(f, json.out);
    PyObject *result =
        dg_close_printout(&printout) ? PyUnicode_FromString(printout.text) : PyErr_NoMemory();
    free(printout.text);
    return result;
}

PyObject *check_function(PyObject *Py_UNUSED(module), PyObject *arguments) {
    caller c = {.base = {.run = run}};
    const char *spec;
    unsigned long long seed;
    dg_limits limits;
    dungeon_error error;
    finding f;
    if (!PyArg_ParseTuple(arguments, "OsKds", &c.run, &spec, &seed, &c.base.timeout, &c.base.code))
        return NULL;
    if (dg_parse_limits(spec, &limits, &error) != DUNGEON_OK)
        return raise_for(DUNGEON_BAD_ARGUMENT, &error);
    const dungeon_status status = dg_check(&c.base, &limits, seed, &f);
    PyObject *result = NULL;
    if (!c.base.gave_up)
        result = status == DUNGEON_OK ? describe(&f) : PyErr_NoMemory();
    Py_XDECREF(c.outcome);
    dg_free_finding(&f);
    return result;
}
