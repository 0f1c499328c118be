/* From the grid and the keywords of a call to its level. */
#include "core.h"

/* Takes over the references to the cells and the rules. */
static bool begin_with(call *c, PyObject *cells, PyObject *rules, taking what) {
    const bool is_stack = what == A_STACK;
    read_level read = {0};
    dg_problem *level = &c->level;
    c->cells = cells;
    c->rules = rules;
    if (!get_keywords(c->state, rules, what >= A_WALKED_LEVEL ? FOR_WALKING : FOR_SOLVING,
                      &c->keywords))
        return false;
    if (is_of_class(c->state, cells, GRID_CLASS) && !is_stack) {
        if (!level_of_grid(cells, &read))
            return false;
    } else if (!hold_grid(c->state, &c->held, cells, &c->keywords, is_stack)) {
        return false;
    }
    level->options = dungeon_defaults();
    level->options.method = c->keywords.method;
    level->options.threads = c->keywords.threads;
    const dungeon_status status =
        dg_pose(level, &c->keywords.settings, read.input, read.index, &c->error);
    if (status != DUNGEON_OK && what != ONLY_CELLS)
        return raise_for(status, &c->error);
    if (read.input)
        return view_as_told(&level->grid, &c->keywords);
    level->grid = c->held.grid;
    return true;
}

/* Only these fields are cleared, as clearing them all would show on a small grid. */
static void begin_empty(state *s, call *c) {
    c->state = s;
    c->cells = c->rules = NULL;
    c->held.cells.obj = c->held.mask.obj = NULL;
    c->held.copy = NULL;
    c->held.count = 0;
    c->held.mask_stride = 0;
    c->detached = (detached){0};
}

bool begin_call(state *s, call *c, PyObject *grid, PyObject *rules, taking what) {
    begin_empty(s, c);
    if (is_of_class(s, grid, ARRAY_CLASS) || PyList_CheckExact(grid) ||
        is_of_class(s, grid, MASKED_CLASS)) {
        if (begin_with(c, Py_NewRef(grid), Py_NewRef(rules), what))
            return true;
        if (!PyErr_ExceptionMatches(PyExc_TypeError) && !PyErr_ExceptionMatches(PyExc_ValueError))
            return false;
        PyErr_Clear();
        end_call(c);
        begin_empty(s, c);
    }
    PyObject *take = find(s, TAKE_CELLS), *cells;
    PyObject *taken = take ? PyObject_CallFunctionObjArgs(take, grid, rules, NULL) : NULL;
    const bool is_well = taken && PyArg_ParseTuple(taken, "OO!", &cells, &PyDict_Type, &rules) &&
                         begin_with(c, Py_NewRef(cells), Py_NewRef(rules), what);
    Py_XDECREF(taken);
    return is_well;
}

void end_call(call *c) {
    if (c->rules) /* so it has read them */
        dg_free_settings(&c->keywords.settings);
    release_grid(&c->held);
    Py_XDECREF(c->cells);
    Py_XDECREF(c->rules);
}

bool warn_of_ends(const call *c) {
    for (dg_end end = DG_START; c->level.is_map && end <= DG_GOAL; end++) {
        const dg_words note = dg_note_on_end(&c->level, end);
        if (*note.text && PyErr_WarnEx(PyExc_UserWarning, note.text, 1) < 0)
            return false;
    }
    return true;
}
