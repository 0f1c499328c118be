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

/* Only what means the same to every reader: no marks but a point, and the commonest walls. */
static bool is_simple(dg_text token, bool takes_hash) {
    for (const char *at = token.at; at < token.end; at++)
        if (!dg_is_digit((uint32_t)*at) && !dg_is_one_of((uint32_t)*at, "-.+eE"))
            return dg_is_any(token, "x null nan") || (takes_hash && dg_is_any(token, "#"));
    return dg_starts_like_number(token);
}

static bool parse_cell_by_cell(const dg_reader *reader, const dg_row_shape *shape, dg_text row,
                               int32_t *cells, bool *has_wall) {
    for (size_t c = 0; c < reader->open.cols; c++) {
        const dg_text token = take_token(&row, shape);
        if (!is_simple(token, !shape->bracketed && c > 0) ||
            dg_parse_cell(&reader->syntax, token, &cells[c]) != DG_CELL)
            return false;
        *has_wall |= cells[c] == DG_INT32_WALL;
    }
    return row.at == row.end;
}

static bool apply_syntax(const dg_syntax *syntax, int32_t *cells, size_t cols, bool *has_wall) {
    int32_t any_wall = 0, any_large = 0;
    for (int i = 0; i < syntax->wall_count; i++) {
        int64_t value;
        if (!dg_decimal_to_integer(&syntax->walls[i], &value) || llabs(value) > DUNGEON_MAX_CELL)
            continue;
        const int32_t wall = (int32_t)value;
        for (size_t c = 0; c < cols; c++) {
            any_wall |= cells[c] == wall;
            cells[c] = cells[c] == wall ? DG_INT32_WALL : cells[c];
        }
    }
    *has_wall |= any_wall;
    if (!syntax->scale)
        return true;
    const int32_t most = (int32_t)(DUNGEON_MAX_CELL / llabs(syntax->scale));
    const uint32_t scale = (uint32_t)syntax->scale;
    for (size_t c = 0; c < cols; c++) {
        const int32_t is_wall = cells[c] == DG_INT32_WALL;
        any_large |= (is_wall ^ 1) & ((cells[c] > most) | (cells[c] < -most));
        cells[c] = is_wall ? DG_INT32_WALL : (int32_t)((uint32_t)cells[c] * scale);
    }
    return !any_large;
}

typedef struct kernel {
    dg_row_parser *parse_row;
    dg_short_parser *parse_short_rows;
} kernel;

static kernel kernel_for(const dg_reader *reader) {
#if defined(__x86_64__)
    if (reader->syntax.divisor == 1 && reader->isa == DG_AVX512)
        return (kernel){.parse_row = dg_parse_row_avx512,
                        .parse_short_rows = dg_parse_short_rows_avx512};
    if (reader->syntax.divisor == 1 && reader->isa == DG_AVX2)
        return (kernel){.parse_row = dg_parse_row_avx2,
                        .parse_short_rows = dg_parse_short_rows_avx2};
#endif
    (void)reader;
    return (kernel){0};
}

static bool parse_row(const dg_reader *reader, const dg_row_shape *shape, dg_text row,
                      int32_t *cells, bool *has_wall) {
    const dg_syntax *syntax = &reader->syntax;
    dg_row_parser *const parse = kernel_for(reader).parse_row;
    if (shape->has_index) {
        dg_text index = take_token(&row, shape);
        if (dg_length(index) > 2 && *index.at == '"' && index.end[-1] == '"')
            index = (dg_text){index.at + 1, index.end - 1};
        if (!is_simple(index, false) || !dg_starts_like_number(index))
            return false;
    }
    if (row.at < row.end && row.end[-1] == shape->separator)
        row.end--;
    if (parse && row.at - reader->text.at >= DG_ROW_MARGIN &&
        reader->text.end - row.end >= DG_ROW_MARGIN &&
        parse(row, shape->separator, cells, reader->open.cols))
        return (!syntax->scale && !syntax->wall_count) ||
               apply_syntax(syntax, cells, reader->open.cols, has_wall);
    return (row.at == row.end || row.end[-1] != shape->separator) &&
           parse_cell_by_cell(reader, shape, row, cells, has_wall);
}

/* Takes the text of the next row's cells. An empty one is a blank line. */
static bool take_row(const dg_reader *reader, const dg_row_shape *shape, dg_text *text,
                     dg_text *row) {
    *row = dg_head_of(*text, dg_longest_row(reader));
    const char *end = memchr(row->at, dg_row_end(shape), dg_length(*row));
    if (!end && (shape->bracketed || row->end != reader->text.end))
        return false;
    row->end = end ? end : row->end;
    text->at = end ? end + 1 : text->end;
    row->end -= row->at < row->end && row->end[-1] == '\r';
    const char *const marks = !shape->bracketed ? "" : shape->opens_grid ? "[[" : ",[";
    for (const char *mark = marks; *mark; mark++) {
        *row = trim(*row, shape);
        if (row->at == row->end || *row->at++ != *mark)
            return false;
    }
    *row = trim(*row, shape);
    if (!shape->bracketed)
        return row->at < row->end || shape->skips_blanks;
    /* With a name after it, it would be a type's size. */
    return row->at < row->end && text->at < reader->text.end &&
           dg_is_one_of((uint32_t)*text->at, ",] \t\r\n");
}

dungeon_status dg_begin_chunk(dg_chunk *chunk, dg_text text) {
    /* A cell and its separator take two bytes or more. Pages that stay unused cost nothing. */
    const size_t most = dg_length(text) / 2 + 1 + DG_ROW_MARGIN;
    if (chunk->capacity < most) {
        free(chunk->cells);
        chunk->cells = dg_allocate(most + most / 8, sizeof *chunk->cells);
        chunk->capacity = chunk->cells ? most + most / 8 : 0;
    }
    chunk->rest = text;
    chunk->end = NULL;
    chunk->rows = 0;
    chunk->has_wall = chunk->saw_watched = false;
    return chunk->cells ? DUNGEON_OK : DUNGEON_NO_MEMORY;
}

static bool holds(const int32_t *cells, size_t count, int32_t value) {
    int32_t found = 0;
    for (size_t i = 0; i < count; i++)
        found |= cells[i] == value;
    return found;
}

/* Each of these two takes rows off the text, and returns their number. */
static size_t take_short_rows(const dg_reader *reader, const dg_row_shape *shape, dg_text *text,
                              size_t most_rows, int32_t *cells, bool *has_wall) {
    const dg_syntax *syntax = &reader->syntax;
    const size_t cols = reader->open.cols;
    dg_short_parser *const parse = kernel_for(reader).parse_short_rows;
    if (!parse || cols > DG_MOST_SHORT_COLS || shape->has_index ||
        text->at - reader->text.at < DG_ROW_MARGIN || reader->text.end - text->at < DG_ROW_MARGIN)
        return 0;
    dg_text rest = {text->at, DG_MIN(text->end, reader->text.end - DG_ROW_MARGIN)};
    const size_t rows = parse(&rest, shape, cols, most_rows, cells);
    if ((syntax->scale || syntax->wall_count) &&
        !apply_syntax(syntax, cells, rows * cols, has_wall))
        return 0;
    text->at = rest.at;
    return rows;
}

static size_t take_any_row(const dg_reader *reader, const dg_row_shape *shape, dg_text *text,
                           int32_t *cells, bool *has_wall) {
    dg_text rest = *text, row;
    if (!take_row(reader, shape, &rest, &row))
        return 0;
    const bool has_cells = row.at < row.end;
    if (has_cells && (dg_length(row) + 1 < 2 * reader->open.cols ||
                      !parse_row(reader, shape, row, cells, has_wall)))
        return 0;
    *text = rest;
    return has_cells;
}

/* What a grid ends with, which no row begins with. */
static bool is_at_end(const dg_row_shape *shape, dg_text text) {
    return text.at == text.end ||
           (shape->bracketed ? *text.at == ']' : *text.at == '\n' && !shape->skips_blanks);
}

void dg_parse_rows(const dg_reader *reader, const dg_row_shape *shape, dg_chunk *chunk,
                   size_t most_rows) {
    const size_t cols = reader->open.cols;
    dg_row_shape next = *shape;
    while (chunk->rows < most_rows && !is_at_end(shape, chunk->rest)) {
        const char *const start = chunk->rest.at;
        int32_t *cells = chunk->cells + chunk->rows * cols;
        bool has_wall = false;
        size_t rows =
            take_short_rows(reader, &next, &chunk->rest, most_rows - chunk->rows, cells, &has_wall);
        if (!rows) {
            has_wall = false;
            rows = take_any_row(reader, &next, &chunk->rest, cells, &has_wall);
        }
        if (chunk->rest.at == start)
            return;
        chunk->has_wall |= has_wall;
        chunk->saw_watched |=
            reader->watched != DG_INT32_WALL && holds(cells, rows * cols, reader->watched);
        chunk->end = rows ? chunk->rest.at : chunk->end;
        chunk->rows += rows;
        next.opens_grid = false;
    }
}

void dg_free_chunk(dg_chunk *chunk) {
    free(chunk->cells);
    dg_spool_free(&chunk->pieces);
}
