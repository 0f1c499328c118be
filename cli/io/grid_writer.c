/* The header goes out with the first number, so work that fails before that prints nothing. */
#include "io/io.h"

#include <math.h>

static void write_npy_header(const grid_writer *w) {
    enum { LENGTH = 118 }; /* after the first 10 bytes, so that the cells are aligned */
    const char *dictionary =
        phrase("{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (%s%zu, %zu), }",
               __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>',
               w->type == DUNGEON_FLOAT64 ? 'f' : 'i', dungeon_type_size(w->type),
               w->count ? phrase("%zu, ", w->count) : "", w->rows, w->cols);
    fwrite((char[]){'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, LENGTH, 0}, 1, 10, w->out);
    fprintf(w->out, "%-*s\n", LENGTH - 1, dictionary);
}

static char *put_binary(char *at, dungeon_type type, int64_t number) {
    if (type == DUNGEON_INT32)
        return (char *)memcpy(at, &(int32_t){(int32_t)number}, 4) + 4;
    if (type == DUNGEON_FLOAT64)
        memcpy(&number, &(double){number == DUNGEON_INFINITE ? NAN : (double)number}, 8);
    return (char *)memcpy(at, &number, 8) + 8;
}

static char *put_word(char *at, const char *word) {
    while (*word)
        *at++ = *word++;
    return at;
}

/* Several times as fast as sprintf. It may write up to 25 bytes. */
static char *put_decimal(char *at, int64_t number) {
    char digits[48];
    char *first = digits + 24;
    *at = '-';
    at += number < 0;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    memcpy(at, first, 24);
    return at + (digits + 24 - first);
}

/* A number with what stands before and after it. It moves the writer on to the next. */
static char *put_text(char *at, grid_writer *w, int64_t number) {
    const bool json = w->form == AS_JSON;
    if (w->count && !w->row && !w->col) /* JSON lists the grids, and CSV gives each a title */
        at += json ? sprintf(at, w->grid ? "," : "[")
                   : sprintf(at, "%s" DG_GRID_TITLE "\n", w->grid ? "\n" : "", w->grid + 1);
    if (json && !w->col)
        at = put_word(at, w->row ? " [" : "[[");
    at = number == DUNGEON_INFINITE ? put_word(at, json ? "null" : "nan") : put_decimal(at, number);
    if (++w->col < w->cols)
        return put_word(at, ",");
    w->col = 0;
    if (++w->row < w->rows)
        return put_word(at, json ? "],\n" : "\n");
    w->row = 0;
    const bool ends_stack = ++w->grid == w->count;
    return put_word(at, !json ? "\n" : ends_stack ? "]]]\n" : "]]\n");
}

void write_numbers(grid_writer *w, const int64_t *numbers, size_t count) {
    enum { PIECE = 512, MOST_BYTES = 64 /* for a number */ };
    const dungeon_type type = w->type;
    const bool is_binary = w->form == AS_NPY;
    if (is_binary && !w->has_begun)
        write_npy_header(w);
    w->has_begun = true;
    for (size_t first = 0; first < count; first += PIECE) {
        char piece[PIECE * MOST_BYTES], *at = piece;
        for (size_t i = first; i < DG_MIN(first + PIECE, count); i++)
            at = is_binary ? put_binary(at, type, numbers[i]) : put_text(at, w, numbers[i]);
        fwrite(piece, 1, (size_t)(at - piece), w->out);
    }
    check_output(w->out);
}
