/* The objects that the module keeps. Each interpreter, and each new import, has its own. */
#include "core.h"

static const struct {
    const char *module; /* NULL for a string */
    const char *name;
} sources[KEPT_COUNT] = {[TAKE_CELLS] = {.module = "dungeon._arguments", .name = "take_cells"},
                         [GRID_CLASS] = {.module = "dungeon._reading", .name = "Grid"},
                         [SOLUTION_CLASS] = {.module = "dungeon._solving", .name = "Solution"},
                         [NOT_PROVED_CLASS] = {.module = "dungeon._solving", .name = "NotProved"},
                         [MAKE_MODEL] = {.module = "dungeon._numbers", .name = "make_model"},
                         [ARRAY_CLASS] = {.module = "numpy", .name = "ndarray"},
                         [MASKED_CLASS] = {.module = "numpy.ma", .name = "MaskedArray"},
                         [CLASS_NAME] = {.name = "__class__"},
                         [FILL_VALUE_NAME] = {.name = "_fill_value"},
                         [MASK_NAME] = {.name = "_mask"},
                         [COPY_NAME] = {.name = "__copy__"},
                         [OPTINFO_NAME] = {.name = "_optinfo"},
                         [BASEDICT_NAME] = {.name = "_basedict"},
                         [FIRST_FIELD_NAME] = {.name = "health"},
                         {.name = "moves"},
                         {.name = "reason"},
                         {.name = "least_cap"},
                         {.name = "at_least"},
                         {.name = "at_most"},
                         {.name = "_start"},
                         {.name = "_route"},
                         {.name = "_cells"},
                         {.name = "_rules"}};

int begin_state(PyObject *module) {
    state *s = PyModule_GetState(module);
    if (!(s->kept[NO_FIELDS] = PyDict_New()) || !(s->kept[KEYWORDS] = PyDict_New()))
        return -1;
    for (kept_id id = CLASS_NAME; id <= LAST_FIELD_NAME; id++) {
        if (!(s->kept[id] = PyUnicode_InternFromString(sources[id].name)))
            return -1;
        if (id >= FIRST_FIELD_NAME && PyDict_SetItem(s->kept[NO_FIELDS], s->kept[id], Py_None) < 0)
            return -1;
    }
    return PyModule_AddStringConstant(module, "VERSION", dungeon_version());
}

int visit_state(PyObject *module, visitproc visit, void *arg) {
    const state *s = PyModule_GetState(module);
    for (kept_id id = 0; id < KEPT_COUNT; id++)
        Py_VISIT(s->kept[id]);
    return 0;
}

int clear_state(PyObject *module) {
    state *s = PyModule_GetState(module);
    for (kept_id id = 0; id < KEPT_COUNT; id++)
        Py_CLEAR(s->kept[id]);
    return 0;
}

PyObject *find(state *s, kept_id id) {
    PyObject *module = s->kept[id] ? NULL : PyImport_ImportModule(sources[id].module);
    if (module)
        s->kept[id] = PyObject_GetAttrString(module, sources[id].name);
    Py_XDECREF(module);
    return s->kept[id];
}

bool is_of_class(state *s, PyObject *object, kept_id id) {
    const bool can_be_found =
        !s->kept[id] && PyDict_GetItemString(PyImport_GetModuleDict(), sources[id].module);
    if (can_be_found && !find(s, id))
        PyErr_Clear();
    return (PyObject *)Py_TYPE(object) == s->kept[id];
}
