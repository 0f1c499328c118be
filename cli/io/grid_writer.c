/* The header goes out with the first number, so work that fails before that prints nothing. */
#include "io/io.h"

#include <math.h>

static void put_npy_header(grid_writer *w) {
    enum { SIZE = 128 };
    const char kind = w->type == DUNGEON_FLOAT64 ? 'f' : 'i';
    const char prefix[] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, SIZE - 10, 0};
    char dictionary[SIZE];
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (%.12s%zu, %zu), }",
             __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>', kind,
             dungeon_type_size(w->type), w->count ? dg_words_of("%zu, ", w->count).text : "",
             w->rows, w->cols);
    memcpy(w->buffer, prefix, sizeof prefix);
    sprintf(w->buffer + sizeof prefix, "%-*s\n", SIZE - 11, dictionary);
    w->used = SIZE;
}

/* Puts as many as fit in the row and in the buffer, and returns that count. */
static size_t put_binary(grid_writer *w, const int64_t *numbers, size_t count) {
    const dungeon_type type = w->type;
    const size_t size = type == DUNGEON_INT32 ? 4 : 8, room = (sizeof w->buffer - w->used) / size;
    char *at = w->buffer + w->used;
    count = DG_MIN(count, w->cols - w->col);
    count = DG_MIN(count, room);
    for (size_t i = 0; i < count; i++, at += size) {
        const int64_t number = numbers[i];
        if (type == DUNGEON_INT32)
            memcpy(at, &(int32_t){(int32_t)number}, 4);
        else if (type == DUNGEON_INT64)
            memcpy(at, &number, 8);
        else
            memcpy(at, &(double){number == DUNGEON_INFINITE ? NAN : (double)number}, 8);
    }
    w->used += count * size;
    return count;
}

static char *put_word(char *at, const char *word) {
    while (*word)
        *at++ = *word++;
    return at;
}

static char *put_decimal(char *at, int64_t number) {
    char digits[48];
    char *first = digits + 24;
    if (number == DUNGEON_INFINITE)
        return put_word(at, "nan");
    *at = '-';
    at += number < 0;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    memcpy(at, first, 24);
    return at + (digits + 24 - first);
}

static char *put_text(char *at, const grid_writer *w, int64_t number) {
    const bool json = w->form == AS_JSON;
    if (w->count && !w->row && !w->col) /* JSON lists the grids, and CSV gives each a title */
        at += json ? sprintf(at, w->grid ? "," : "[")
                   : sprintf(at, "%s" DG_GRID_TITLE "\n", w->grid ? "\n" : "", w->grid + 1);
    if (json && !w->col)
        at = put_word(at, w->row ? " [" : "[[");
    at = json && number == DUNGEON_INFINITE ? put_word(at, "null") : put_decimal(at, number);
    const char *end_of_json = w->row + 1 < w->rows      ? "],\n"
                              : w->grid + 1 == w->count ? "]]]\n"
                                                        : "]]\n";
    if (w->col + 1 == w->cols)
        return put_word(at, json ? end_of_json : "\n");
    *at = ',';
    return at + 1;
}

bool write_numbers(grid_writer *w, const int64_t *numbers, size_t count) {
    if (w->form == AS_NPY && !w->grid && !w->row && !w->col)
        put_npy_header(w);
    for (size_t i = 0, taken = 1; i < count; i += taken) {
        if (w->form == AS_NPY)
            taken = put_binary(w, numbers + i, count - i);
        else
            w->used = (size_t)(put_text(w->buffer + w->used, w, numbers[i]) - w->buffer);
        w->col += taken;
        if (w->col == w->cols) {
            w->col = 0;
            w->row++;
        }
        if (w->row == w->rows) {
            w->row = 0;
            w->grid++;
        }
        if (w->used + 128 > sizeof w->buffer || w->grid == DG_MAX(w->count, 1)) {
            if (!write_output(w->out, w->buffer, w->used))
                return false;
            w->used = 0;
        }
    }
    return true;
}
