/* The objects that the module keeps. Each interpreter, and each new import, has its own. */
#include "core.h"

static const struct {
    const char *module, *name;
} sources[] = {[TAKE_CELLS] = {.module = "dungeon._arguments", .name = "take_cells"},
               [GRID_CLASS] = {.module = "dungeon._reading", .name = "Grid"},
               [SOLUTION_CLASS] = {.module = "dungeon._solving", .name = "Solution"},
               [BLANK_SOLUTION] = {.module = "dungeon._solving", .name = "BLANK_SOLUTION"},
               [NOT_PROVED_CLASS] = {.module = "dungeon._solving", .name = "NotProved"},
               [TABLE_MODEL] = {.module = "dungeon._numbers", .name = "MODEL"},
               [ARRAY_CLASS] = {.module = "numpy", .name = "ndarray"},
               [MASKED_CLASS] = {.module = "numpy.ma", .name = "MaskedArray"}};

int begin_state(PyObject *module) {
    state *s = PyModule_GetState(module);
    s->kept[MASK_NAME] = PyUnicode_InternFromString("_mask");
    s->kept[CLASS_NAME] = PyUnicode_InternFromString("__class__");
    s->kept[KEYWORD_IDS] = make_keyword_ids();
    if (PyErr_Occurred())
        return -1;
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
    OWNED PyObject *module = s->kept[id] ? NULL : PyImport_ImportModule(sources[id].module);
    if (module)
        s->kept[id] = PyObject_GetAttrString(module, sources[id].name);
    return s->kept[id];
}

bool is_of_class(state *s, PyObject *object, kept_id id) {
    const bool can_be_found =
        !s->kept[id] && PyDict_GetItemString(PyImport_GetModuleDict(), sources[id].module);
    if (can_be_found && !find(s, id))
        PyErr_Clear();
    return (PyObject *)Py_TYPE(object) == s->kept[id];
}
