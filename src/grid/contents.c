/* What a level's cells hold: their values, their kinds and their symbols. */
#include "grid/level.h"

uint32_t dg_flags_in(const dg_level *level) {
    uint32_t flags = level->kinds.again ? DUNGEON_AGAIN : 0;
    for (size_t i = 0; i < level->kinds.count; i++)
        flags |= level->kinds.table[i].flags;
    return flags;
}

dg_words dg_symbol_at(const dg_level *level, size_t row, size_t col) {
    const uint32_t c = dg_kind_of(level, dg_cell_index(level, (dungeon_place){row, col})).symbol;
    dg_words symbol = {""};
    if (!dg_is_drawn(level))
        return symbol;
    dg_encode_char(c, symbol.text);
    const bool is_safe = c && !strcmp(dg_quoted(dg_text_of(symbol.text)).text, symbol.text);
    return is_safe ? symbol : dg_words_of("?");
}

dungeon_status dg_refuse_bad_cell(const dg_level *level, dungeon_place place) {
    return DG_FAIL(level->error, DUNGEON_BAD_CELL, "cell %zu,%zu %s", place.row, place.col,
                   dg_why_bad(&level->grid, place, level->spell).text);
}

dungeon_status dg_check_cells(const dg_level *level) {
    const dungeon_grid *window = &level->window;
    if (dg_is_native(window))
        return DUNGEON_OK;
    for (size_t row = 0; row < window->rows; row++) {
        for (size_t col = 0; col < window->cols; col++)
            if (dg_decode(window, row, col) == DG_BAD_CELL)
                return dg_refuse_bad_cell(
                    level, (dungeon_place){dg_whole_row(level, row), dg_whole_col(level, col)});
        DG_TRY(dg_report_progress(level, 0));
    }
    return DUNGEON_OK;
}

static dungeon_status read_cell(const dg_level *level, dungeon_place place, int64_t *value) {
    const int64_t cell = dg_decode(&level->grid, place.row, place.col);
    if (cell == DG_BAD_CELL)
        return dg_refuse_bad_cell(level, place);
    *value = cell;
    return DUNGEON_OK;
}

dungeon_status dungeon_cell(const dungeon_grid *grid, size_t row, size_t col, int64_t *value,
                            dungeon_error *error) {
    if (!value)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "value is NULL");
    dg_level level;
    DG_TRY(dg_make_level(&level, grid, NULL, error));
    const dungeon_place place = dg_without_last(&level.grid, (dungeon_place){row, col});
    DG_TRY(dg_check_place(&level, "cell", place));
    return read_cell(&level, place, value);
}

dungeon_status dungeon_cells(const dungeon_grid *grid, const dungeon_options *options,
                             int64_t *values, dungeon_error *error) {
    if (!values)
        return DG_FAIL(error, DUNGEON_BAD_ARGUMENT, "values is NULL");
    dg_level level;
    DG_TRY(dg_make_level(&level, grid, options, error));
    for (size_t row = 0; row < level.grid.rows; row++)
        for (size_t col = 0; col < level.grid.cols; col++)
            DG_TRY(read_cell(&level, (dungeon_place){row, col}, values++));
    return DUNGEON_OK;
}
