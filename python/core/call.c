/* From the grid and the keywords of a call to its level. */
#include "core.h"

enum { QUICK_CELLS = 1 << 16 };

/* Gives a grid the keywords' wall and scale. */
static bool apply_wall_and_scale(dungeon_grid *grid, const keywords *k) {
    if (k->settings.numbers[DG_SET_SCALE]) {
        grid->scale = k->settings.numbers[DG_SET_SCALE];
        grid->divisor = k->settings.divisor;
    }
    if (!k->wall)
        return true;
    const double value = PyFloat_AsDouble(k->wall);
    if (PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_TypeError))
        return RAISE(PyExc_TypeError,
                     "wall must be one number, not %R; for several walls, give a masked array",
                     (PyObject *)Py_TYPE(k->wall));
    if (PyErr_Occurred() || isnan(value))
        return !PyErr_Occurred();
    if (grid->flags & DUNGEON_HAS_WALL)
        return RAISE(PyExc_ValueError,
                     "this grid has walls already; give the wall value when you read it");
    grid->flags |= DUNGEON_HAS_WALL;
    grid->wall = value;
    return true;
}

static void clear_call(state *s, call *c) {
    memset(c, 0, offsetof(call, level));
    c->state = s;
}

static bool pose(state *s, call *c, const job *j, PyObject *cells, PyObject *rules) {
    const dungeon_input *input = NULL;
    size_t index = 0;
    dg_problem *level = &c->level;
    c->cells = Py_NewRef(cells);
    c->rules = Py_NewRef(rules);
    if (!get_keywords(s, rules, j->use, &c->keywords))
        return false;
    const bool was_read = is_of_class(s, cells, GRID_CLASS) && !j->is_stack;
    if (was_read ? !level_of_grid(cells, &input, &index)
                 : !hold_grid(s, &c->held, cells, j->is_stack))
        return false;
    level->grid = c->held.grid;
    level->options = dungeon_defaults();
    level->options.method = c->keywords.method;
    level->options.threads = c->keywords.threads;
    const dungeon_status status = dg_pose(level, &c->keywords.settings, input, index, &c->error);
    if (status != DUNGEON_OK && j->ends != IGNORE_ENDS)
        return raise_for(status, &c->error);
    return apply_wall_and_scale(&level->grid, &c->keywords);
}

static void end_call(call *c) {
    free_keywords(&c->keywords);
    release_grid(&c->held);
    Py_XDECREF(c->cells);
    Py_XDECREF(c->rules);
}

/* Lists and numpy's arrays can mostly be taken as they are, with their rules. All else goes through
 * _arguments.take_cells first. */
static bool begin_call(state *s, call *c, const job *j, PyObject *grid, PyObject *rules) {
    clear_call(s, c);
    if (is_of_class(s, grid, ARRAY_CLASS) || PyList_CheckExact(grid) ||
        is_of_class(s, grid, MASKED_CLASS)) {
        if (pose(s, c, j, grid, rules))
            return true;
        if (!PyErr_ExceptionMatches(PyExc_TypeError) && !PyErr_ExceptionMatches(PyExc_ValueError))
            return false;
        PyErr_Clear();
        end_call(c);
        clear_call(s, c);
    }
    PyObject *take = find(s, TAKE_CELLS);
    OWNED PyObject *taken = take ? PyObject_CallFunctionObjArgs(take, grid, rules, NULL) : NULL;
    return taken && PyArg_ParseTuple(taken, "OO!", &grid, &PyDict_Type, &rules) &&
           pose(s, c, j, grid, rules);
}

PyObject *run_job(PyObject *module, const job *j, PyObject *grid, PyObject *rules,
                  PyObject *argument) {
    DG_OWNED(end_call) call c; /* begin_call clears it */
    if (!begin_call(PyModule_GetState(module), &c, j, grid, rules))
        return NULL;
    for (dg_end end = DG_START; c.level.is_map && j->ends == WARN_OF_ENDS && end <= DG_GOAL;
         end++) {
        const dg_words note = dg_note_on_end(&c.level, end);
        if (*note.text && PyErr_WarnEx(PyExc_UserWarning, note.text, 1) < 0)
            return NULL;
    }
    return j->give(&c, argument);
}

/* Letting go of the GIL would take longer than a small grid under the classic rule does. */
void detach(call *c) {
    const dungeon_grid *grid = &c->level.grid;
    const double cells = (double)grid->rows * (double)grid->cols * (double)DG_MAX(c->held.count, 1);
    if (cells <= QUICK_CELLS && !c->level.options.movement &&
        c->level.options.method <= DUNGEON_SWEEP)
        return;
    c->level.options.progress = check_signals;
    c->level.options.context = &c->detached;
    c->detached.thread = PyEval_SaveThread();
}

bool attach(call *c, dungeon_status status) {
    if (c->detached.thread)
        PyEval_RestoreThread(c->detached.thread);
    c->detached.thread = NULL;
    return !dg_failed(status) || raise_for(status, &c->error);
}
