/* Takes the second and later of many small tables without sampling each. A table is *plain* if it
 * is one title and regular rows, of which dg_find_layout would have nothing to say. */
#include "read/fast/fast.h"
#include "read/forms/table/layout.h"

/* It counts the rows from 0 or 1, as far as the first two show. */
static bool may_have_index(dg_text rows) {
    int32_t first, second;
    dg_text rest = rows;
    if (!dg_field_integer(dg_take_word(&rest, ",;"), &first) || (first != 0 && first != 1))
        return false;
    dg_take_line(&rows);
    return rows.at == rows.end ||
           (dg_field_integer(dg_take_word(&rows, ",;"), &second) && second == first + 1);
}

static bool is_only_title(const dg_layout *layout) {
    const dg_survey line = dg_survey_line(layout->title, layout->separator);
    if (dg_is_filler(layout->title) || dg_is_comment(&line, layout->width))
        return !dg_is_filler(layout->title);
    return dg_is_prose(&line, layout->width) &&
           (dg_numeric(&line) || (dg_filled(&line) == 1 && line.width + 1 < layout->width));
}

static bool is_plain(const dg_layout *layout, dg_text rows) {
    const bool has_point = memchr(rows.at, '.', dg_length(rows));
    if (layout->width < 2 || (has_point && layout->separator != ','))
        return false;
    if (layout->is_from_gen && !has_point)
        return true;
    return dg_starts_like_number(rows) && !may_have_index(rows) &&
           (layout->is_from_gen || is_only_title(layout));
}

/* The blank line before the next title from `gen`, if a row follows that; else empty text. */
static dg_text find_gen_gap(const dg_reader *reader, dg_text text) {
    const char *const start = text.at;
    const bool has_blank = !dg_length(dg_take_line(&text));
    const dg_text title = dg_take_line(&text);
    const bool is_found = has_blank && dg_is_title_from_gen(title, dg_grids_read(reader) + 2) &&
                          dg_starts_like_number(text);
    return (dg_text){start, is_found ? title.at : start};
}

/* Leaves the text as it is unless it begins with a plain table that another follows. */
static dungeon_status take_plain_table(dg_reader *reader, char separator, dg_small_grid *grid,
                                       dg_text *text) {
    const dg_row_shape shape = {.separator = separator};
    dg_text rest = *text;
    const dg_text title = dg_take_line(&rest);
    DG_TRY(dg_parse_small_grid(reader, &shape, rest, grid));
    const dg_layout layout = {.separator = separator,
                              .width = grid->cols,
                              .title = dg_trim(title),
                              .is_from_gen =
                                  dg_is_title_from_gen(title, dg_grids_read(reader) + 1)};
    if (!grid->rows || !is_plain(&layout, grid->text))
        return DUNGEON_OK;
    rest.at = grid->text.end;
    dg_text gap = find_gen_gap(reader, rest);
    if (!dg_length(gap)) {
        const dg_interval between = dg_take_interval(&layout, &rest);
        if (!between.title || rest.at == rest.end)
            return DUNGEON_OK;
        gap.end = between.title;
        if (dg_length(dg_skip_space(gap))) /* a footer */
            return DUNGEON_OK;
    }
    if (layout.is_from_gen)
        dg_skip(reader, title, DG_AS_LABEL);
    else
        DG_TRY(dg_skip_lines(reader, &layout, title, DG_AS_TITLE, false));
    DG_TRY(dg_add_small_grid(reader, &shape, grid));
    text->at = gap.end;
    return DUNGEON_OK;
}

dungeon_status dg_take_plain_tables(dg_reader *reader, char separator, dg_text *text) {
    const dungeon_read_options *options = &reader->options;
    dg_small_grid grid = {0};
    if (!separator || separator == '|' || text->end != reader->text.end ||
        options->header == DUNGEON_YES || options->index == DUNGEON_YES)
        return DUNGEON_OK;
    reader->syntax.decimal_mark = options->decimal_comma == DUNGEON_YES ? ',' : '.';
    for (const char *start = NULL; text->at != start;) {
        start = text->at;
        DG_TRY(take_plain_table(reader, separator, &grid, text));
    }
    return DUNGEON_OK;
}
