/* dungeon._core: its functions, whose signatures are in _core.pyi. */
#include "core.h"

/* Those that the package's own Python asks for by name. */
static const job jobs[] = {
    {.name = "healths", .give = give_healths, .is_stack = true},
    {.name = "map_healths", .give = give_map_healths, .ends = IGNORE_ENDS},
    {.name = "follow", .give = give_follow, .use = FOR_WALKING},
    {.name = "svg", .give = give_svg, .use = FOR_WALKING, .ends = ASSUME_ENDS},
    {.name = "soft_lock", .give = give_soft_lock, .use = FOR_WALKING, .ends = ASSUME_ENDS},
    {.name = "value", .give = give_value, .use = FOR_WALKING, .ends = IGNORE_ENDS},
    {.name = "cells", .give = give_cells, .ends = IGNORE_ENDS},
    {.name = "level_file", .give = give_level_file, .ends = IGNORE_ENDS}};

static PyObject *run_by_name(PyObject *module, PyObject *arguments) {
    const char *name;
    PyObject *grid, *rules, *last = Py_None;
    if (!PyArg_ParseTuple(arguments, "sOO!|O", &name, &grid, &PyDict_Type, &rules, &last))
        return NULL;
    for (size_t i = 0; i < DG_COUNT(jobs); i++)
        if (!strcmp(name, jobs[i].name))
            return run_job(module, &jobs[i], grid, rules, last);
    return PyErr_Format(PyExc_ValueError, "there is no job %s", name);
}

static bool is_like_array(state *s, PyObject *grid) {
    return is_of_class(s, grid, ARRAY_CLASS) || is_of_class(s, grid, MASKED_CLASS) ||
           (!is_of_class(s, grid, GRID_CLASS) && PyObject_HasAttrString(grid, "__array__"));
}

/* For the calls that users make directly, as a function in Python around them would take as long as
 * a small grid does. */
static PyObject *run_for_user(PyObject *module, PyObject *arguments, PyObject *given, giver *give) {
    const Py_ssize_t count = PyTuple_Size(arguments);
    const bool is_named = !count && given; /* as grid=, and then it is no rule */
    OWNED PyObject *rules = is_named ? PyDict_Copy(given) : given ? Py_NewRef(given) : PyDict_New();
    if (!rules)
        return NULL;
    OWNED PyObject *grid = is_named ? PyObject_CallMethod(rules, "pop", "s", "grid")
                                    : Py_XNewRef(PyTuple_GetItem(arguments, 0));
    if (!grid || count > 1)
        return PyErr_Format(PyExc_TypeError, "this takes one grid, and its rules as keywords");
    const bool as_array = give == give_needs && is_like_array(PyModule_GetState(module), grid);
    return run_job(module, &(job){.give = give}, grid, rules, as_array ? Py_True : Py_False);
}

static PyObject *min_health(PyObject *module, PyObject *arguments, PyObject *given) {
    return run_for_user(module, arguments, given, give_health);
}

static PyObject *solve(PyObject *module, PyObject *arguments, PyObject *given) {
    return run_for_user(module, arguments, given, give_solution);
}

static PyObject *needs(PyObject *module, PyObject *arguments, PyObject *given) {
    return run_for_user(module, arguments, given, give_needs);
}

#define DIRECT(name, function, doc)                                            \
    {                                                                          \
        .ml_name = (name), .ml_meth = (PyCFunction)(void (*)(void))(function), \
        .ml_flags = METH_VARARGS | METH_KEYWORDS, .ml_doc = (doc)              \
    }

static void free_state(void *module) {
    clear_state(module);
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {
        DIRECT("min_health", min_health, min_health_doc),
        DIRECT("solve", solve, solve_doc),
        DIRECT("needs", needs, needs_doc),
        {.ml_name = "run", .ml_meth = run_by_name, .ml_flags = METH_VARARGS},
        {.ml_name = "stops", .ml_meth = find_stops, .ml_flags = METH_O},
        {.ml_name = "check", .ml_meth = check_function, .ml_flags = METH_VARARGS},
        {.ml_name = "read", .ml_meth = read_grids, .ml_flags = METH_VARARGS},
        {.ml_name = "verify", .ml_meth = verify_levels, .ml_flags = METH_VARARGS},
        {0}};
    static PyModuleDef_Slot slots[] = {{.slot = Py_mod_exec, .value = begin_state}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT,   .m_name = "dungeon._core",
                                     .m_size = sizeof(state), .m_methods = functions,
                                     .m_slots = slots,        .m_traverse = visit_state,
                                     .m_clear = clear_state,  .m_free = free_state};
    return PyModuleDef_Init(&definition);
}
