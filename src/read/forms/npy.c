/* numpy's .npy files, versions 1 to 3. Only the header is read; the cells stay where they are. */
#include "read/reader.h"

#define BAD(...) DG_FAIL(reader->error, DUNGEON_BAD_INPUT, __VA_ARGS__)

static bool claims_npy(const dg_reader *reader) {
    return dg_length(reader->text) >= 6 && memcmp(reader->text.at, "\x93NUMPY", 6) == 0;
}

static dungeon_status find_header(const dg_reader *reader, dg_text *header) {
    const unsigned char *bytes = (const unsigned char *)reader->text.at;
    const size_t size = dg_length(reader->text);
    if (!claims_npy(reader))
        return BAD("this is not a .npy file: it does not begin with \\x93NUMPY");
    if (size >= 7 && (bytes[6] < 1 || bytes[6] > 3))
        return BAD("the .npy file is of version %d, but only 1 to 3 are known", bytes[6]);
    const size_t start = size >= 7 && bytes[6] > 1 ? 12 : 10;
    uint64_t length = 0;
    for (size_t i = start; size >= start && i-- > 8;)
        length = length << 8 | bytes[i];
    if (start + length > size)
        return BAD("the .npy file is cut short: its header takes %llu bytes, but %zu were found",
                   (unsigned long long)(start + length), size);
    *header = (dg_text){reader->text.at + start, reader->text.at + start + length};
    return DUNGEON_OK;
}

/* The header is a Python dictionary. This gives all that follows a key, or nothing. */
static dg_text after_key(dg_text header, const char *key) {
    dg_lexer lexer = DG_LEXER(header, DG_PYTHON);
    for (dg_lexeme last = {0}, next; (next = dg_take_lexeme(&lexer)).kind != DG_LEX_END;
         last = next)
        if (dg_is_any(last.content, key) && dg_is_any(next.text, ":"))
            break;
    return dg_skip_space(lexer.rest);
}

static dungeon_status read_type(const dg_reader *reader, dg_text value, dungeon_grid *grid) {
    static const char *const codes[] = {"",   "i1", "i2", "i4", "i8", "u1",
                                        "u2", "u4", "u8", "f2", "f4", "f8"};
    const bool is_string = dg_is_one_of(dg_peek_char(value), "'\"");
    const dg_text name = dg_take_word(&value, "'\"");
    const uint32_t order = dg_peek_char(name);
    const dg_text code = {name.at + dg_is_one_of(order, "<>|="), name.end};
    if (order == (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '>' : '<'))
        grid->flags |= DUNGEON_SWAPPED;
    for (grid->type = DUNGEON_INT8; is_string && grid->type <= DUNGEON_FLOAT64; grid->type++)
        if (dg_is_same_text(code, dg_text_of(codes[grid->type])))
            return DUNGEON_OK;
    return BAD("the array's type is `%s`, but a grid holds integers or floats of up to 64 bits; "
               "convert it with astype",
               is_string ? dg_quoted(name).text : "records");
}

static dungeon_status read_shape(const dg_reader *reader, dg_text value, dungeon_grid *grid,
                                 size_t *stacked) {
    const char *close = memchr(value.at, ')', dg_length(value));
    if (dg_peek_char(value) != '(' || !close)
        return BAD("the .npy header is damaged: its shape is not a tuple");
    const dg_words shape = dg_quoted((dg_text){value.at, close + 1});
    dg_text rest = {value.at + 1, close};
    size_t count = 0;
    for (dg_text side; dg_length(side = dg_take_word(&rest, ",L")); count++) {
        *stacked = count == 2 ? grid->rows : 0;
        grid->rows = count ? grid->cols : 1;
        if (dg_is_any(side, "0"))
            return BAD("the grid has no cells: the array's shape is %s", shape.text);
        if (!dg_parse_side(side, &grid->cols))
            return BAD("the array's shape is %s, but a side is 1 to %d", shape.text,
                       DUNGEON_MAX_SIDE);
    }
    if (count < 1 || count > 3)
        return BAD("the array's shape is %s, but a grid has two dimensions and a stack of grids "
                   "three, not %zu",
                   shape.text, count);
    return DUNGEON_OK;
}

static dungeon_status place_cells(dg_reader *reader, dg_text data, bool by_columns, size_t count,
                                  dungeon_grid *grid) {
    const size_t size = dungeon_type_size(grid->type);
    const __uint128_t cells = (__uint128_t)grid->rows * grid->cols * count;
    if (cells * size > dg_length(data))
        return BAD("the .npy file is cut short: its header promises %.0f bytes of cells "
                   "(%zux%zu), but %zu were found",
                   (double)cells * (double)size, grid->rows, grid->cols, dg_length(data));
    if (cells * size < dg_length(data))
        return BAD("the .npy file has %zu bytes of cells, but its header promises %zu (%zux%zu); "
                   "save one array to a file",
                   dg_length(data), (size_t)cells * size, grid->rows, grid->cols);
    grid->cells = data.at;
    grid->row_stride = (ptrdiff_t)(by_columns ? size * count : size * grid->cols);
    grid->col_stride = (ptrdiff_t)(by_columns ? size * count * grid->rows : size);
    return DUNGEON_OK;
}

/* A grid has room for one wall value, so several become a mask. */
static dungeon_status mask_walls(dg_reader *reader, dungeon_grid *grid, size_t grids,
                                 ptrdiff_t stride) {
    const int count = reader->syntax.wall_count;
    const char *mask;
    dg_level levels[DG_MOST_WALLS];
    for (int i = 0; i < count; i++) {
        dungeon_grid with_wall = *grid;
        with_wall.wall = dg_decimal_to_double(&reader->syntax.walls[i]);
        DG_TRY(dg_make_level(&levels[i], &with_wall, NULL, reader->error));
    }
    for (size_t r = 0; r < grids * grid->rows; r++) {
        for (int i = 1; i < count; i++)
            levels[i].grid.cells = (const char *)grid->cells + (ptrdiff_t)(r / grid->rows) * stride;
        for (size_t c = 0; c < grid->cols; c++) {
            bool is_wall = false;
            for (int i = 1; i < count; i++)
                is_wall |= dg_decode(&levels[i].grid, r % grid->rows, c) == DUNGEON_WALL;
            DG_TRY(dg_spool_append(&reader->input->mask, &is_wall, 1, reader->error));
        }
    }
    DG_TRY(dg_spool_finish(&reader->input->mask, &mask, reader->error));
    grid->mask = (const unsigned char *)mask;
    grid->mask_row_stride = (ptrdiff_t)grid->cols;
    grid->mask_col_stride = 1;
    return DUNGEON_OK;
}

static dungeon_status read_npy(dg_reader *reader) {
    dg_text header;
    DG_TRY(find_header(reader, &header));
    const dg_text type = after_key(header, "descr"), shape = after_key(header, "shape");
    dg_text order = after_key(header, "fortran_order");
    order = dg_take_word(&order, ",}");
    if (!dg_length(type) || !dg_length(shape) || !dg_is_any(order, "true false"))
        return BAD("the .npy header is damaged: it needs a descr, a fortran_order and a shape");

    dungeon_grid grid = dungeon_grid_of(NULL, DUNGEON_INT8, 0, 0);
    DG_TRY(read_type(reader, type, &grid));
    size_t stacked = 0;
    DG_TRY(read_shape(reader, shape, &grid, &stacked));
    const size_t count = DG_MAX(stacked, 1);
    const bool by_columns = dg_is_any(order, "true");
    const ptrdiff_t stride =
        (ptrdiff_t)(dungeon_type_size(grid.type) * (by_columns ? 1 : grid.rows * grid.cols));
    DG_TRY(place_cells(reader, (dg_text){header.end, reader->text.end}, by_columns, count, &grid));
    grid.scale = reader->syntax.scale;
    grid.divisor = reader->syntax.divisor;
    if (reader->syntax.wall_count) {
        grid.flags |= DUNGEON_HAS_WALL;
        grid.wall = dg_decimal_to_double(&reader->syntax.walls[0]);
    }
    if (reader->syntax.wall_count > 1)
        DG_TRY(mask_walls(reader, &grid, count, stride));
    dg_skip_to(reader, header.end, DG_AS_SIZE);
    dg_account_for(reader, (dg_text){header.end, reader->text.end});
    if (stacked && grid.cols <= 4 &&
        !dg_is_reading_map(reader)) /* it may be a picture's channels */
        dg_note(reader, "the array was read as a stack of %zu grid%s of %zux%zu", count,
                dg_plural(count), grid.rows, grid.cols);
    for (size_t i = 0; i < count; i++) {
        DG_TRY(dg_add_grid(reader, &grid));
        grid.cells = (const char *)grid.cells + stride;
        grid.mask = grid.mask ? grid.mask + grid.rows * grid.cols : NULL;
    }
    return DUNGEON_OK;
}

const dg_form dg_npy_form = {
    .format = DUNGEON_FORMAT_NPY, .is_binary = true, .claims = claims_npy, .read = read_npy};
