/* Tables: a row per line, in the layout that the first lines showed. */
#include "read/forms/table/table.h"

#include <stdio.h>

#include "read/fast/fast.h"

static dungeon_status read_row(const dg_table *t, dg_text line) {
    dg_reader *reader = t->reader;
    dg_fields f = dg_split(line, t->separator);
    dg_text gap = {0}; /* the first empty cell; a fault only if the row goes on after it */
    const char *place = line.end; /* to blame if the row is too long or too short */
    while (dg_next_field(&f)) {
        const bool is_full = reader->open.in_row + t->margin + t->has_index == t->width;
        if (f.count <= t->margin) {
            if (dg_length(f.bare))
                return DG_REFUSE(reader, f.bare.at,
                                 "`%s` stands in a column that is empty in the rows above",
                                 dg_quoted(f.bare).text);
            dg_skip(reader, f.bare, DG_AS_EMPTY_COLUMN);
        } else if (f.count == t->margin + t->has_index) {
            DG_TRY(dg_refuse_totals(reader, f.bare, "row"));
            dg_skip(reader, f.whole,
                    reader->options.index == DUNGEON_YES ? DG_AS_LABEL : DG_AS_INDEX);
        } else if (!dg_length(f.bare)) {
            gap = gap.at ? gap : f.bare;
        } else if (is_full && t->takes_remarks && dg_begins_remark(f)) {
            DG_TRY(dg_refuse_totals(reader, f.bare, "row"));
            dg_skip(reader, (dg_text){f.whole.at, line.end}, DG_AS_REMARK);
            break;
        } else {
            if (reader->open.rows && reader->open.in_row == reader->open.cols)
                place = f.bare.at;
            if (f.whole.at < f.bare.at)
                dg_skip(reader, (dg_text){f.whole.at, f.bare.at}, DG_AS_LABEL);
            DG_TRY(dg_add_cell(reader, gap.at ? gap : f.bare));
            dg_skip_to(reader, f.whole.end, DG_AS_LABEL);
        }
    }
    if (gap.at && reader->open.in_row < reader->open.cols && f.count >= t->width)
        return dg_refuse_cell(reader, gap, DG_NOT_A_NUMBER);
    if (!reader->open.in_row)
        return DG_REFUSE(reader, line.at, "the row has no cells");
    return dg_end_row(reader, place);
}

static void suggest(dungeon_error *error, dg_words advice) {
    if (!error)
        return;
    const size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "; %s", advice.text);
}

/* Whether the first row is mostly words, and has rows under it. */
static bool may_be_header(const dg_table *t) {
    const dg_survey *row = t->row;
    return !t->header && row + 1 < t->end && 2 * (row->numbers + row->walls) <= row->filled &&
           (row->words || !row->numbers) && row->filled > row->walls &&
           !dg_may_be_drawn(t->reader->text);
}

/* Takes regular rows, or else one of any kind. */
static dungeon_status read_next_rows(const dg_table *t, dg_text *text) {
    dg_reader *reader = t->reader;
    const dg_row_shape shape = {.separator = t->separator,
                                .has_index = t->has_index,
                                .skips_blanks = reader->ledger.skips[DG_AS_GAP] > 0 &&
                                                t->separator != '\t' && !dg_keeps_origins(reader)};
    const char *const start = text->at;
    if (!t->margin && t->separator != '|' && text->end == reader->text.end)
        DG_TRY(dg_take_regular_rows(reader, &shape, text));
    if (text->at > start)
        return DUNGEON_OK;
    const dg_text line = dg_take_line(text);
    const dungeon_status status = reader->open.fault ? DUNGEON_BAD_INPUT : read_row(t, line);
    if (status == DUNGEON_BAD_INPUT && !reader->open.rows && may_be_header(t))
        suggest(reader->error, dg_words_of("if this line is a header, %s skips it",
                                           DG_REMEDY(reader, "header", "yes")));
    return status;
}

/* Leaves the text at the next table's title, or at its end. */
static dungeon_status read_one_table(dg_table *t, dg_text *text) {
    dg_reader *reader = t->reader;
    DG_TRY(dg_find_layout(t, *text));
    text->at = t->row->line.at;
    dg_begin_level(reader, text->at, t->header == t->sample ? (dg_text){0} : dg_title_in(t->title));
    for (bool is_over = false; !is_over;) {
        const dungeon_status status = read_next_rows(t, text);
        if (status != DUNGEON_OK && !reader->open.rows && !dg_grids_read(reader) &&
            !dg_is_of_tiles(t))
            return status; /* it may be no table at all */
        DG_TRY(dg_spoil_open_level(reader, status, text->at));
        DG_TRY(dg_skip_after_row(t, text, &is_over));
    }
    return dg_end_grid(reader);
}

/* Takes the title that `gen` gives to the grid of this number, if a row follows it. */
static bool take_title(dg_text *text, size_t number, dg_text *title) {
    *text = dg_skip_space(*text);
    *title = dg_take_line(text);
    return dg_is_title_from_gen(*title, number) && dg_starts_like_number(*text);
}

/* Takes the many small tables that `gen` writes, without sampling each. It leaves the last. */
static dungeon_status take_tables_from_gen(dg_reader *reader, char separator, dg_text *text) {
    const dg_row_shape shape = {.separator = separator};
    dg_text rest = *text, title, next;
    if (!separator || separator == '|' || text->end != reader->text.end ||
        reader->options.header == DUNGEON_YES || reader->options.index == DUNGEON_YES ||
        !take_title(&rest, dg_grids_read(reader) + 1, &title))
        return DUNGEON_OK;
    for (dg_small_grid grid = {0};; title = next) {
        grid = dg_parse_small_grid(reader, &shape, rest, grid.cols);
        rest.at = grid.text.end;
        /* Only a sample can tell what a point means, or whether one column is a map of digits. */
        if (grid.cols < 2 || dg_has_any_byte(grid.text, ".") ||
            !take_title(&rest, dg_grids_read(reader) + 2, &next))
            return DUNGEON_OK;
        dg_skip(reader, title, DG_AS_LABEL);
        dg_begin_level(reader, grid.text.at, (dg_text){title.at + 2, title.end});
        DG_TRY(dg_add_small_grid(reader));
        text->at = next.at;
    }
}

dungeon_status dg_read_tables(dg_reader *reader, dg_text text, char separator) {
    do {
        dg_table t = {.reader = reader, .separator = separator};
        DG_TRY(read_one_table(&t, &text));
        if (t.width > 1)
            separator = t.separator;
        DG_TRY(take_tables_from_gen(reader, separator, &text));
    } while (text.at < text.end);
    return DUNGEON_OK;
}

static dungeon_status read_table(dg_reader *reader) {
    dg_text text = reader->text;
    const char separator = dg_take_separator_hint(&text);
    dg_skip_to(reader, text.at, DG_AS_MARKUP);
    const dungeon_status status = dg_read_tables(reader, text, separator);
    if (status == DUNGEON_BAD_INPUT && reader->options.format == DUNGEON_FORMAT_AUTO &&
        !reader->legend.is_given && dg_may_be_drawn(text))
        suggest(reader->error,
                dg_words_of("if this is a drawn map, give %s or %s",
                            DG_REMEDY(reader, "legend", NULL), DG_REMEDY(reader, "format", "map")));
    return status;
}

const dg_form dg_table_form = {.format = DUNGEON_FORMAT_TABLE, .read = read_table};
