/* A buffer is viewed where it is. Nested sequences are copied as doubles, as their cells are
 * objects. */
#include "core.h"

#include <math.h>
#include <stdlib.h>

static bool view_buffer(held_grid *held, const Py_buffer *view, bool is_stack) {
    /* By the letter of a format, the smallest type of its kind. */
    static const unsigned char kinds[256] = {
        ['b'] = DUNGEON_INT8,    ['h'] = DUNGEON_INT8,    ['i'] = DUNGEON_INT8,
        ['l'] = DUNGEON_INT8,    ['q'] = DUNGEON_INT8,    ['n'] = DUNGEON_INT8,
        ['B'] = DUNGEON_UINT8,   ['H'] = DUNGEON_UINT8,   ['I'] = DUNGEON_UINT8,
        ['L'] = DUNGEON_UINT8,   ['Q'] = DUNGEON_UINT8,   ['N'] = DUNGEON_UINT8,
        ['e'] = DUNGEON_FLOAT16, ['f'] = DUNGEON_FLOAT16, ['d'] = DUNGEON_FLOAT16};
    const char *const format = view->format ? view->format : "B";
    const bool has_order = *format && format[1] && strchr("@=<>!", *format);
    const char *const code = format + has_order;
    const dungeon_type first = *code && !code[1] ? kinds[(unsigned char)*code] : 0;
    dungeon_type type = first;
    while (first && type < first + 3 && dungeon_type_size(type) != (size_t)view->itemsize)
        type++;
    if (!first || dungeon_type_size(type) != (size_t)view->itemsize)
        return RAISE(
            PyExc_TypeError,
            "cells must be integers or floats of up to 64 bits, but the buffer's format is '%s'",
            format);
    if (view->ndim != 2 + is_stack)
        return is_stack
                   ? RAISE(PyExc_ValueError,
                           "a stack of grids has three dimensions, but this has %d", view->ndim)
                   : RAISE(PyExc_ValueError, "a grid has two dimensions, but this has %d%s",
                           view->ndim, view->ndim == 3 ? "; min_health_many takes a stack" : "");
    held->grid = dungeon_grid_of(view->buf, type, (size_t)view->shape[is_stack],
                                 (size_t)view->shape[is_stack + 1]);
    held->count = is_stack ? (size_t)view->shape[0] : 0;
    held->stride =
        view->strides ? view->strides[0] : held->grid.row_stride * (ptrdiff_t)held->grid.rows;
    if (view->strides) {
        held->grid.row_stride = view->strides[is_stack];
        held->grid.col_stride = view->strides[is_stack + 1];
    }
    if (has_order && strchr(PY_LITTLE_ENDIAN ? ">!" : "<", *format))
        held->grid.flags |= DUNGEON_SWAPPED;
    return true;
}

/* An array in which nothing is masked may have a mask of no dimensions. */
static bool view_mask(state *s, held_grid *held, PyObject *cells) {
    const Py_buffer *view = &held->mask;
    if (is_of_class(s, cells, ARRAY_CLASS))
        return true;
    if (!is_of_class(s, cells, MASKED_CLASS) &&
        !(s->kept[MASKED_CLASS] &&
          PyObject_TypeCheck(cells, (PyTypeObject *)s->kept[MASKED_CLASS])))
        return true;
    OWNED PyObject *mask = PyObject_GetAttr(cells, s->kept[MASK_NAME]);
    if (!mask || PyObject_GetBuffer(mask, &held->mask, PyBUF_STRIDED_RO) < 0)
        return false;
    if (!view->ndim)
        return true;
    if (view->ndim != held->cells.ndim || view->itemsize != 1 ||
        memcmp(view->shape, held->cells.shape, (size_t)view->ndim * sizeof *view->shape) != 0)
        return RAISE(PyExc_ValueError, "the mask does not have the grid's shape");
    held->grid.mask = view->buf;
    held->mask_stride = view->strides[0];
    held->grid.mask_row_stride = view->strides[view->ndim - 2];
    held->grid.mask_col_stride = view->strides[view->ndim - 1];
    return true;
}

static bool is_pandas_na(PyObject *cell) {
    PyObject *pandas = PyDict_GetItemString(PyImport_GetModuleDict(), "pandas");
    OWNED PyObject *na = pandas ? PyObject_GetAttrString(pandas, "NA") : NULL;
    PyErr_Clear();
    return na == cell;
}

/* A float32 of numpy's stands for the decimal that it prints as, and not for the double of the same
 * value. */
static bool convert_unusual(PyObject *borrowed, size_t r, size_t c, double *out) {
    OWNED PyObject *cell = Py_NewRef(borrowed); /* as its own code may take it out of its row */
    *out = cell == Py_None || is_pandas_na(cell) ? NAN : PyFloat_AsDouble(cell);
    const bool is_numpys_fraction =
        fabs(*out) < DUNGEON_MAX_CELL && *out != (int32_t)*out && PyObject_CheckBuffer(cell);
    OWNED PyObject *text = is_numpys_fraction ? PyObject_Str(cell) : NULL;
    OWNED PyObject *number = text ? PyFloat_FromString(text) : NULL;
    *out = number ? PyFloat_AsDouble(number) : *out;
    if (!PyErr_Occurred())
        return true;
    if (PyErr_ExceptionMatches(PyExc_OverflowError))
        return RAISE(PyExc_ValueError, "cell %zu,%zu is far outside the range of a cell", r, c);
    if (!PyErr_ExceptionMatches(PyExc_TypeError))
        return false;
    PyErr_Clear();
    return RAISE(PyExc_TypeError, "cell %zu,%zu is %.60R, not a number or None%s", r, c, cell,
                 PyUnicode_Check(cell) ? "; symbols take a legend" : "");
}

static bool copy_row(held_grid *held, PyObject *row, size_t r) {
    const size_t cols = held->grid.cols;
    double *out = held->copy + r * cols;
    if ((size_t)PyList_Size(row) != cols)
        return RAISE(PyExc_ValueError, "row %zu has %zd cells, but row 0 has %zu", r,
                     PyList_Size(row), cols);
    for (size_t c = 0; c < cols; c++) {
        PyObject *cell = PyList_GetItem(row, (Py_ssize_t)c);
        if (!cell)
            return false;
        int overflow = !PyFloat_CheckExact(cell);
        out[c] = PyLong_CheckExact(cell) ? (double)PyLong_AsLongAndOverflow(cell, &overflow)
                 : overflow              ? 0
                                         : PyFloat_AsDouble(cell);
        if (overflow && !convert_unusual(cell, r, c, &out[c]))
            return false;
    }
    return true;
}

/* A new reference to the object as a list, or NULL; with no exception if it is not a sequence. */
static PyObject *as_list(PyObject *object) {
    if (PyList_CheckExact(object))
        return Py_NewRef(object);
    return PySequence_Check(object) && !PyUnicode_Check(object) && !PyBytes_Check(object)
               ? PySequence_List(object)
               : NULL;
}

static bool copy_rows(held_grid *held, PyObject *rows) {
    const size_t count = (size_t)PyList_Size(rows);
    held->grid = dungeon_grid_of(NULL, DUNGEON_FLOAT64, count, 0);
    for (size_t r = 0; r < count; r++) {
        OWNED PyObject *item = Py_XNewRef(PyList_GetItem(rows, (Py_ssize_t)r));
        OWNED PyObject *row = item ? as_list(item) : NULL;
        if (!row)
            return !PyErr_Occurred() &&
                   RAISE(PyExc_TypeError, "row %zu is %.60R, not a sequence of cells", r, item);
        if (r == 0) {
            const size_t cols = (size_t)PyList_Size(row);
            if (!(held->copy = dg_allocate(count, cols * sizeof *held->copy)))
                return PyErr_NoMemory();
            held->grid = dungeon_grid_of(held->copy, DUNGEON_FLOAT64, count, cols);
        }
        if (!copy_row(held, row, r) || (r % 64 == 63 && PyErr_CheckSignals() < 0))
            return false;
    }
    return true;
}

bool hold_grid(state *s, held_grid *held, PyObject *cells, bool is_stack) {
    if (PyObject_CheckBuffer(cells))
        return PyObject_GetBuffer(cells, &held->cells, PyBUF_RECORDS_RO) == 0 &&
               view_buffer(held, &held->cells, is_stack) && view_mask(s, held, cells);
    if (is_stack)
        return RAISE(PyExc_TypeError,
                     "a stack is a three-dimensional array, or a list of grids, not %R",
                     (PyObject *)Py_TYPE(cells));
    OWNED PyObject *rows = as_list(cells);
    if (!rows && !PyErr_Occurred())
        PyErr_Format(PyExc_TypeError, "a grid is rows of cells or an array, not %.60R", cells);
    return rows && copy_rows(held, rows);
}

void release_grid(held_grid *held) {
    PyBuffer_Release(&held->cells);
    PyBuffer_Release(&held->mask);
    free(held->copy);
}
