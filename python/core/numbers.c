/* Numbers for Python. Tables of them are given as lists or as numpy's masked arrays.
 *
 * numpy.ma's constructor takes longer than solving 10,000 cells. So an array is made as a bare
 * subclass of ndarray, and then given the class and the fields of the model in _numbers.py. */
#include "core.h"

#include <stdlib.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

PyObject *finite_or_none(int64_t number) {
    return number == DUNGEON_INFINITE ? Py_NewRef(Py_None) : PyLong_FromLongLong(number);
}

PyObject *make_pair(size_t first, size_t second) {
    PyObject *a = PyLong_FromSize_t(first), *b = PyLong_FromSize_t(second);
    PyObject *pair = a && b ? PyTuple_Pack(2, a, b) : NULL;
    Py_XDECREF(a);
    Py_XDECREF(b);
    return pair;
}

/* The items of what _numbers.make_model returns. */
typedef enum model_part {
    BARE_CLASS,
    FINAL_CLASS,
    FIELDS,
    FILL_VALUE,
    INT64,
    ZEROS,
    BOOL
} model_part;

static bool find_model(state *s) {
    if (!s->kept[MODEL] && find(s, MAKE_MODEL))
        s->kept[MODEL] = PyObject_CallNoArgs(s->kept[MAKE_MODEL]);
    return s->kept[MODEL];
}

static PyObject *part_of_model(const numbers *n, model_part part) {
    return PyTuple_GetItem(n->state->kept[MODEL], part);
}

/* numpy gives the room for an array, as its memory is in huge pages. */
bool open_numbers(state *s, numbers *n, size_t rows, size_t cols, bool as_array) {
    *n = (numbers){.state = s, .rows = rows, .cols = cols};
    if (__builtin_mul_overflow(DG_MAX(rows, 1), cols, &n->count) || n->count > PY_SSIZE_T_MAX / 8)
        return PyErr_NoMemory();
    if (!as_array)
        return (n->at = dg_allocate(n->count, sizeof *n->at)) || PyErr_NoMemory();
    if (find_model(s) && (n->shape = rows ? make_pair(rows, cols) : PyLong_FromSize_t(cols)))
        n->array = PyObject_CallFunctionObjArgs(part_of_model(n, BARE_CLASS), n->shape,
                                                part_of_model(n, INT64), NULL);
    if (!n->array || PyObject_GetBuffer(n->array, &n->view, PyBUF_WRITABLE) < 0)
        return false;
    n->at = n->view.buf;
    return true;
}

void close_numbers(numbers *n) {
    if (!n->array)
        free(n->at);
    PyBuffer_Release(&n->view);
    Py_XDECREF(n->array);
    Py_XDECREF(n->shape);
}

/* One more than DUNGEON_INFINITE has its top bit set, as only negative numbers have otherwise. Such
 * a test takes vectors on any CPU. */
static uint64_t top_bit_if_infinite(int64_t number) {
    return ((uint64_t)number + 1) & ~(uint64_t)number;
}

bool has_infinity(const numbers *n) {
    enum { CHUNK = 512 };
    uint64_t bits = 0;
    for (size_t first = 0; first < n->count && !(bits >> 63); first += CHUNK) {
#pragma GCC unroll 4
        for (size_t i = first; i < DG_MIN(first + CHUNK, n->count); i++)
            bits |= top_bit_if_infinite(n->at[i]);
    }
    return bits >> 63;
}

/* No finite need comes near DUNGEON_INFINITE, so the upper half tells. */
static void fill_mask(const int64_t *restrict from, bool *restrict mask, size_t count) {
    size_t i = 0;
#ifdef __SSE2__ /* for which gcc's own loop takes three times as long */
    for (; i + 16 <= count; i += 16) {
        __m128i fours[4];
        for (size_t k = 0; k < 4; k++) {
            const float *const halves = (const float *)(const void *)(from + i + 4 * k);
            const __m128 upper =
                _mm_shuffle_ps(_mm_loadu_ps(halves), _mm_loadu_ps(halves + 4), 0xdd);
            fours[k] = _mm_cmpeq_epi32((__m128i)upper, _mm_set1_epi32(INT32_MAX));
        }
        const __m128i bytes = _mm_packs_epi16(_mm_packs_epi32(fours[0], fours[1]),
                                              _mm_packs_epi32(fours[2], fours[3]));
        _mm_storeu_si128((__m128i_u *)(mask + i), bytes & _mm_set1_epi8(1));
    }
#endif
    for (; i < count; i++)
        mask[i] = (int32_t)(from[i] >> 32) == INT32_MAX;
}

static PyObject *make_mask(const numbers *n, bool has_gaps) {
    Py_buffer view;
    PyObject *mask = PyObject_CallFunctionObjArgs(part_of_model(n, ZEROS), n->shape,
                                                  part_of_model(n, BOOL), NULL);
    if (!mask || !has_gaps)
        return mask;
    if (PyObject_GetBuffer(mask, &view, PyBUF_WRITABLE) < 0) {
        Py_DECREF(mask);
        return NULL;
    }
    fill_mask(n->at, view.buf, n->count);
    PyBuffer_Release(&view);
    return mask;
}

/* It takes over the reference to the value, which may be NULL. */
static bool set_field(const numbers *n, PyObject *fields, kept_id name, PyObject *value) {
    const bool is_set = value && PyDict_SetItem(fields, n->state->kept[name], value) == 0;
    Py_XDECREF(value);
    return is_set;
}

static PyObject *finish_array(const numbers *n, bool has_gaps) {
    PyObject *fields = PyDict_Copy(part_of_model(n, FIELDS));
    const bool is_well =
        fields &&
        set_field(n, fields, FILL_VALUE_NAME,
                  PyObject_CallMethodObjArgs(part_of_model(n, FILL_VALUE),
                                             n->state->kept[COPY_NAME], NULL)) &&
        set_field(n, fields, OPTINFO_NAME, PyDict_New()) &&
        set_field(n, fields, BASEDICT_NAME, PyDict_New()) &&
        set_field(n, fields, MASK_NAME, make_mask(n, has_gaps)) &&
        PyObject_GenericSetDict(n->array, fields, NULL) == 0 &&
        PyObject_SetAttr(n->array, n->state->kept[CLASS_NAME], part_of_model(n, FINAL_CLASS)) == 0;
    Py_XDECREF(fields);
    return is_well ? Py_NewRef(n->array) : NULL;
}

static PyObject *make_list(const int64_t *from, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *item = finite_or_none(from[i]);
        if (!item || PyList_SetItem(list, (Py_ssize_t)i, item) < 0)
            Py_CLEAR(list);
    }
    return list;
}

PyObject *finish_numbers(numbers *n, bool has_gaps) {
    if (n->array)
        return finish_array(n, has_gaps);
    if (!n->rows)
        return make_list(n->at, n->cols);
    PyObject *rows = PyList_New((Py_ssize_t)n->rows);
    for (size_t r = 0; rows && r < n->rows; r++) {
        PyObject *row = make_list(n->at + r * n->cols, n->cols);
        if (!row || PyList_SetItem(rows, (Py_ssize_t)r, row) < 0 || PyErr_CheckSignals() < 0)
            Py_CLEAR(rows);
    }
    return rows;
}
