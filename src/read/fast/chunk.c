/* Parses the rows in one chunk of regular text: by vector where it can, and else cell by cell. */
#include <stdlib.h>

#include "read/fast/chunk.h"

static bool is_blank(char c, const dg_row_shape *shape) {
    return c == ' ' || (c == '\t' && shape->separator != '\t') ||
           (shape->bracketed && (c == '\n' || c == '\r'));
}

static dg_text trim(dg_text text, const dg_row_shape *shape) {
    while (text.at < text.end && is_blank(*text.at, shape))
        text.at++;
    while (text.at < text.end && is_blank(text.end[-1], shape))
        text.end--;
    return text;
}

static dg_text take_token(dg_text *row, const dg_row_shape *shape) {
    dg_text token = {row->at, row->at};
    while (token.end < row->end && *token.end != shape->separator &&
           !(shape->separator == ' ' && *token.end == '\t'))
        token.end++;
    row->at = token.end + (token.end < row->end);
    *row = trim(*row, shape);
    return trim(token, shape);
}

/* Whether all forms read it alike: a number with no mark but a point, or a common wall word. */
static bool is_simple(dg_text token, bool takes_hash) {
    for (const char *at = token.at; at < token.end; at++)
        if (!dg_is_digit((uint32_t)*at) && !dg_is_one_of((uint32_t)*at, "-.+eE"))
            return dg_is_any(token, "x null nan") || (takes_hash && dg_is_any(token, "#"));
    return dg_starts_like_number(token);
}

static bool holds(const int32_t *cells, size_t count, int32_t value) {
    int32_t found = 0;
    for (size_t i = 0; i < count; i++)
        found |= cells[i] == value;
    return found;
}

static int32_t *next_cells(const dg_chunk *chunk) {
    return chunk->cells + chunk->rows * chunk->cols;
}

static bool parse_cell_by_cell(dg_chunk *chunk, dg_text row) {
    int32_t *const cells = next_cells(chunk);
    for (size_t c = 0; c < chunk->cols; c++) {
        const dg_text token = take_token(&row, &chunk->shape);
        if (!is_simple(token, !chunk->shape.bracketed && c > 0) ||
            dg_parse_cell(&chunk->reader->syntax, token, &cells[c]) != DG_CELL)
            return false;
    }
    chunk->has_wall |= row.at == row.end && holds(cells, chunk->cols, DG_INT32_WALL);
    return row.at == row.end;
}

/* Applies the wall values and the scale to the integers that a vector routine has just parsed.
 * False if one is then too large. */
static bool apply_syntax(dg_chunk *chunk, size_t count) {
    const dg_syntax *syntax = &chunk->reader->syntax;
    int32_t *const cells = next_cells(chunk), any_wall = 0, any_large = 0;
    for (int i = 0; i < syntax->wall_count; i++) {
        int64_t value;
        if (!dg_decimal_to_integer(&syntax->walls[i], &value) || llabs(value) > DUNGEON_MAX_CELL)
            continue;
        const int32_t wall = (int32_t)value;
        for (size_t c = 0; c < count; c++) {
            any_wall |= cells[c] == wall;
            cells[c] = cells[c] == wall ? DG_INT32_WALL : cells[c];
        }
    }
    chunk->has_wall |= any_wall;
    if (!syntax->scale)
        return true;
    const int32_t most = (int32_t)(DUNGEON_MAX_CELL / llabs(syntax->scale));
    const uint32_t scale = (uint32_t)syntax->scale;
    for (size_t c = 0; c < count; c++) {
        const int32_t is_wall = cells[c] == DG_INT32_WALL;
        any_large |= (is_wall ^ 1) & ((cells[c] > most) | (cells[c] < -most));
        cells[c] = is_wall ? DG_INT32_WALL : (int32_t)((uint32_t)cells[c] * scale);
    }
    return !any_large;
}

static const dg_row_kernel *const kernels[DG_ISA_COUNT] = {
    [DG_SCALAR] = NULL,
#if defined(__x86_64__)
    [DG_AVX2] = &dg_rows_avx2,
    [DG_AVX512] = &dg_rows_avx512,
#endif
};

/* NULL unless vector routines may read around this text, and the scale is a whole number. */
static const dg_row_kernel *kernel_for(const dg_reader *reader, dg_text text) {
    const bool has_margins =
        text.at - reader->text.at >= DG_ROW_MARGIN && reader->text.end - text.end >= DG_ROW_MARGIN;
    return has_margins && reader->syntax.divisor == 1 ? kernels[reader->isa] : NULL;
}

static bool parse_row(dg_chunk *chunk, dg_text row) {
    const char separator = chunk->shape.separator;
    if (dg_length(row) + 1 < 2 * chunk->cols)
        return false;
    if (chunk->shape.has_index) {
        dg_text index = take_token(&row, &chunk->shape);
        if (dg_length(index) > 2 && *index.at == '"' && index.end[-1] == '"')
            index = (dg_text){index.at + 1, index.end - 1};
        if (!is_simple(index, false) || !dg_starts_like_number(index))
            return false;
    }
    row.end -= row.at < row.end && row.end[-1] == separator;
    const dg_row_kernel *kernel = kernel_for(chunk->reader, row);
    if (kernel && kernel->parse_row(row, separator, next_cells(chunk), chunk->cols))
        return apply_syntax(chunk, chunk->cols);
    return (row.at == row.end || row.end[-1] != separator) && parse_cell_by_cell(chunk, row);
}

/* Counts the rows that were just parsed, whose text ends at `end`. */
static void keep_rows(dg_chunk *chunk, size_t rows, const char *end) {
    const int32_t watched = chunk->reader->watched;
    chunk->saw_watched |=
        watched != DG_INT32_WALL && holds(next_cells(chunk), rows * chunk->cols, watched);
    chunk->rows += rows;
    chunk->rest.at = chunk->parsed.end = end;
}

/* Takes one regular row, or a blank line where those are allowed. */
static bool take_row(dg_chunk *chunk) {
    const dg_row_shape *shape = &chunk->shape;
    const char *const text_end = chunk->reader->text.end;
    dg_text row = dg_head_of(chunk->rest, dg_longest_row(chunk->cols));
    const char *const end = memchr(row.at, dg_row_end(shape), dg_length(row));
    if (!end && (shape->bracketed || row.end != text_end))
        return false;
    const char *const next = end ? end + 1 : text_end;
    row.end = end ? end : text_end;
    row.end -= row.at < row.end && row.end[-1] == '\r';
    row = trim(row, shape);
    if (shape->bracketed) {
        row = trim((dg_text){row.at + (*row.at == ','), row.end}, shape);
        /* Brackets with a name right after them are a type's size, as in Go's [4]int. */
        if (*row.at != '[' || next == text_end || !dg_is_one_of((uint32_t)*next, ",] \t\r\n"))
            return false;
        row = trim((dg_text){row.at + 1, row.end}, shape);
    }
    if (row.at == row.end && shape->skips_blanks)
        chunk->rest.at = next;
    else if (parse_row(chunk, row))
        keep_rows(chunk, 1, next);
    return chunk->rest.at == next;
}

static bool take_short_rows(dg_chunk *chunk, size_t most_rows) {
    const dg_reader *reader = chunk->reader;
    dg_text rest = {chunk->rest.at, chunk->rest.at};
    const dg_row_kernel *kernel = kernel_for(reader, rest);
    if (!kernel || chunk->cols > DG_MOST_SHORT_COLS || chunk->shape.has_index)
        return false;
    rest.end = DG_MIN(chunk->rest.end, reader->text.end - DG_ROW_MARGIN);
    const size_t rows =
        kernel->parse_short_rows(&rest, &chunk->shape, chunk->cols, most_rows, next_cells(chunk));
    if (!rows || !apply_syntax(chunk, rows * chunk->cols))
        return false;
    keep_rows(chunk, rows, rest.at);
    return true;
}

/* Whether the grid ends here: with the text, at its closing bracket, or at a blank line. */
static bool is_at_end(const dg_row_shape *shape, dg_text text) {
    return text.at == text.end ||
           (shape->bracketed ? *text.at == ']' : *text.at == '\n' && !shape->skips_blanks);
}

void dg_parse_rows(dg_chunk *chunk, size_t most_rows) {
    chunk->parsed = (dg_text){chunk->rest.at, chunk->rest.at};
    while (chunk->rows < most_rows && !is_at_end(&chunk->shape, chunk->rest))
        if (!take_short_rows(chunk, most_rows - chunk->rows) && !take_row(chunk))
            return;
}

bool dg_begin_chunk(dg_chunk *chunk, const dg_reader *reader, const dg_row_shape *shape,
                    dg_text text) {
    /* A cell and its separator take two bytes or more. Pages that stay unused cost nothing. */
    const size_t most = dg_length(text) / 2 + 1 + DG_ROW_MARGIN;
    if (chunk->capacity < most) {
        free(chunk->cells);
        chunk->cells = dg_allocate(most + most / 8, sizeof *chunk->cells);
        chunk->capacity = chunk->cells ? most + most / 8 : 0;
    }
    chunk->reader = reader;
    chunk->shape = *shape;
    chunk->cols = reader->open.cols;
    chunk->rest = text;
    chunk->rows = 0;
    chunk->has_wall = chunk->saw_watched = false;
    return chunk->cells;
}

void dg_free_chunk(dg_chunk *chunk) {
    free(chunk->cells);
    dg_spool_free(&chunk->runs);
}
