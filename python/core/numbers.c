/* The jobs that give many numbers, as lists or as numpy's masked array. The library writes them as
 * int64. DUNGEON_INFINITE then becomes None, or is masked. */
#include "core.h"

#include "solve/solve.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Only for DUNGEON_INFINITE does adding 1 turn the top bit on. Unlike a comparison of int64, this
 * test can be made in vectors on any CPU. */
static uint64_t top_bit_if_infinite(int64_t number) {
    return ((uint64_t)number + 1) & ~(uint64_t)number;
}

static bool has_infinity(const int64_t *numbers, size_t count) {
    enum { CHUNK = 512 };
    uint64_t bits = 0;
    for (size_t first = 0; first < count && !(bits >> 63); first += CHUNK) {
#pragma GCC unroll 4
        for (size_t i = first; i < DG_MIN(first + CHUNK, count); i++)
            bits |= top_bit_if_infinite(numbers[i]);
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

static bool mask_infinities(state *s, PyObject *table, const int64_t *numbers, size_t count) {
    OWNED PyObject *mask = PyObject_GetAttr(table, s->kept[MASK_NAME]);
    DG_OWNED(PyBuffer_Release) Py_buffer view = {0};
    if (!mask || PyObject_GetBuffer(mask, &view, PyBUF_WRITABLE) < 0)
        return false;
    fill_mask(numbers, view.buf, count);
    return true;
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

static PyObject *make_rows(const int64_t *from, size_t rows, size_t cols) {
    PyObject *list = PyList_New(0);
    for (size_t r = 0; list && r < rows; r++)
        if (!append(list, make_list(from + r * cols, cols)) || PyErr_CheckSignals() < 0)
            Py_CLEAR(list);
    return list;
}

/* It is not filled in yet, and nothing is masked. numpy.ma's constructor takes longer than solving
 * 10,000 cells. So it is made as a bare subclass of ndarray, and then given its fields and class.
 */
static PyObject *make_masked_array(state *s, PyObject *shape) {
    PyObject *model = find(s, TABLE_MODEL), *bare, *int64, *zeros, *boolean, *copy_fill_value,
             *blank;
    if (!model || !find(s, MASKED_CLASS) ||
        !PyArg_UnpackTuple(model, "", 6, 6, &bare, &int64, &zeros, &boolean, &copy_fill_value,
                           &blank))
        return NULL;
    OWNED PyObject *array = PyObject_CallFunctionObjArgs(bare, shape, int64, NULL);
    OWNED PyObject *empty = array ? PyDict_New() : NULL;
    PyObject *mask = empty ? PyObject_CallFunctionObjArgs(zeros, shape, boolean, NULL) : NULL;
    if (!mask)
        return NULL;
    PyObject *const own[] = {mask, PyObject_CallNoArgs(copy_fill_value), Py_NewRef(empty),
                             Py_NewRef(empty)};
    OWNED PyObject *fields = fill_in(blank, own, DG_COUNT(own));
    const bool is_made = fields && PyObject_GenericSetDict(array, fields, NULL) == 0 &&
                         PyObject_SetAttr(array, s->kept[CLASS_NAME], s->kept[MASKED_CLASS]) == 0;
    return is_made ? Py_NewRef(array) : NULL;
}

/* Room for the numbers. That of an array comes from numpy, whose memory is in huge pages. */
static PyObject *make_room(state *s, size_t rows, size_t cols, bool as_array) {
    if (cols > PY_SSIZE_T_MAX / sizeof(int64_t) / DG_MAX(rows, 1))
        return PyErr_NoMemory();
    if (!as_array)
        return PyByteArray_FromStringAndSize(
            NULL, (Py_ssize_t)(DG_MAX(rows, 1) * cols * sizeof(int64_t)));
    OWNED PyObject *shape = rows ? make_pair(rows, cols) : PyLong_FromSize_t(cols);
    return shape ? make_masked_array(s, shape) : NULL;
}

/* Asking the library takes as long as looking through a few hundred numbers. */
static bool may_have_gaps(const call *c, size_t count) {
    return count < 256 || c->level.input ||
           dg_forecast_for(&c->level.grid, &c->level.options).may_have_gaps;
}

typedef dungeon_status filler(call *c, int64_t *numbers);

/* A table of rows and columns, or with no rows a line of numbers. */
static PyObject *give_numbers(call *c, size_t rows, size_t cols, PyObject *array_or_not,
                              filler *fill) {
    const bool as_array = array_or_not == Py_True;
    OWNED PyObject *room = make_room(c->state, rows, cols, as_array);
    DG_OWNED(PyBuffer_Release) Py_buffer view = {0};
    if (!room || PyObject_GetBuffer(room, &view, PyBUF_WRITABLE) < 0)
        return NULL;
    int64_t *numbers = view.buf;
    const size_t count = (size_t)view.len / sizeof *numbers;
    detach(c);
    const dungeon_status status = fill(c, numbers);
    const bool has_gaps =
        as_array && !dg_failed(status) && may_have_gaps(c, count) && has_infinity(numbers, count);
    if (!attach(c, status) || (has_gaps && !mask_infinities(c->state, room, numbers, count)))
        return NULL;
    if (status == DUNGEON_NOT_PROVED)
        return give_health(c, NULL); /* which raises, with the bounds */
    if (as_array)
        return Py_NewRef(room);
    return rows ? make_rows(numbers, rows, cols) : make_list(numbers, cols);
}

/* ---- A number for each cell ---- */

static dungeon_status fill_needs(call *c, int64_t *needs) {
    return dungeon_table(&c->level.grid, &c->level.options, needs, &c->error);
}

PyObject *give_needs(call *c, PyObject *as_array) {
    return give_numbers(c, c->level.grid.rows, c->level.grid.cols, as_array, fill_needs);
}

/* Walls become DUNGEON_INFINITE, which stands for None. */
static dungeon_status fill_cells(call *c, int64_t *cells) {
    const dungeon_grid *grid = &c->level.grid;
    c->level.options.movement = NULL;
    DG_TRY(dungeon_cells(grid, &c->level.options, cells, &c->error));
    for (size_t i = 0; i < grid->rows * grid->cols; i++)
        cells[i] = cells[i] == DUNGEON_WALL ? DUNGEON_INFINITE : cells[i];
    return DUNGEON_OK;
}

PyObject *give_cells(call *c, PyObject *as_array) {
    return give_numbers(c, c->level.grid.rows, c->level.grid.cols, as_array, fill_cells);
}

/* ---- A health for each grid ---- */

/* If one is not proved, it leaves the call at that grid. */
static dungeon_status fill_healths(call *c, int64_t *healths) {
    const held_grid *held = &c->held;
    if (!held->count)
        return DUNGEON_OK;
    const dungeon_status status =
        dungeon_health_many(&c->level.grid, held->count, held->stride, held->mask_stride,
                            &c->level.options, healths, &c->error);
    for (; status == DUNGEON_NOT_PROVED && *healths != DUNGEON_UNKNOWN; healths++) {
        c->level.grid.cells = (const char *)c->level.grid.cells + held->stride;
        c->level.grid.mask = c->level.grid.mask ? c->level.grid.mask + held->mask_stride : NULL;
    }
    return status;
}

PyObject *give_healths(call *c, PyObject *as_array) {
    return give_numbers(c, 0, c->held.count, as_array, fill_healths);
}

typedef struct maps {
    const call *call;
    int64_t *healths;
} maps;

/* A map that gives no health or `impossible` gets DUNGEON_UNKNOWN. Solving it alone tells why. */
static dungeon_status find_health(void *shared, size_t index, dg_listener listener) {
    const maps *all = shared;
    const call *c = all->call;
    dg_problem p = {.options = dungeon_defaults()};
    p.options.method = c->keywords.method;
    p.options.progress = listener.progress;
    p.options.context = listener.context;
    dungeon_status status = dg_pose(&p, &c->keywords.settings, c->level.input, index, NULL);
    if (status == DUNGEON_OK)
        status = dungeon_health(&p.grid, &p.options, &all->healths[index], NULL);
    if (status > DUNGEON_IMPOSSIBLE)
        all->healths[index] = DUNGEON_UNKNOWN;
    return DUNGEON_OK;
}

static dungeon_status fill_map_healths(call *c, int64_t *healths) {
    const dungeon_options *options = &c->level.options;
    return dg_run_tasks(&(dg_tasks){.run = find_health,
                                    .shared = &(maps){.call = c, .healths = healths},
                                    .count = c->held.count,
                                    .threads = options->threads,
                                    .listener = {options->progress, options->context}});
}

/* It warns of the first map that lacks an end. */
PyObject *give_map_healths(call *c, PyObject *as_array) {
    c->held.count = dungeon_input_count(c->level.input);
    dg_words note = {""};
    for (size_t i = 0; i < c->held.count && !*note.text; i++) {
        dg_problem p = {.options = dungeon_defaults()};
        dg_pose(&p, &c->keywords.settings, c->level.input, i, NULL);
        note = dg_note_on_end(&p, p.is_assumed[DG_START] ? DG_START : DG_GOAL);
        if (*note.text && PyErr_WarnFormat(PyExc_UserWarning, 2, "in the grid at index %zu, %s", i,
                                           note.text) < 0)
            return NULL;
    }
    return give_numbers(c, 0, c->held.count, as_array, fill_map_healths);
}
