/* Takes the second and later of the many small tables that `gen` writes, without sampling each. */
#include "read/fast/fast.h"
#include "read/forms/table/layout.h"

/* Takes the title that `gen` gives to the grid of this number, if a row follows it. */
static bool take_title(dg_text *text, size_t number, dg_text *title) {
    *text = dg_skip_space(*text);
    *title = dg_take_line(text);
    return dg_is_title_from_gen(*title, number) && dg_starts_like_number(*text);
}

dungeon_status dg_take_tables_from_gen(dg_reader *reader, char separator, dg_text *text) {
    const dungeon_read_options *options = &reader->options;
    const dg_row_shape shape = {.separator = separator};
    dg_text rest = *text, title, next;
    if (!separator || separator == '|' || text->end != reader->text.end ||
        options->header == DUNGEON_YES || options->index == DUNGEON_YES ||
        !take_title(&rest, dg_grids_read(reader) + 1, &title))
        return DUNGEON_OK;
    for (dg_small_grid grid = {0};; text->at = (title = next).at) {
        grid = dg_parse_small_grid(reader, &shape, rest, grid.cols);
        /* A fraction's mark, and a single column, take the sample's judgement. */
        if (!grid.rows || grid.cols < 2 || dg_has_any_byte(grid.text, "."))
            return DUNGEON_OK;
        rest.at = grid.text.end;
        if (!take_title(&rest, dg_grids_read(reader) + 2, &next))
            return DUNGEON_OK;
        dg_skip(reader, title, DG_AS_LABEL);
        dg_begin_level(reader, grid.text.at, (dg_text){title.at + 2, title.end});
        DG_TRY(dg_add_small_grid(reader));
    }
}
