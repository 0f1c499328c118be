/* Tables: a row per line, in the layout that the first lines showed. */
#include <stdio.h>

#include "read/fast/fast.h"
#include "read/forms/table/layout.h"
#include "read/forms/table/sample.h"

static dungeon_status read_row(dg_reader *reader, const dg_layout *layout, dg_text line) {
    dg_splitter splitter = dg_split(line, layout->separator);
    dg_text gap = {NULL, NULL}; /* the first empty cell; a fault only if the row goes on after it */
    const char *place = line.end;
    size_t index = 0;
    for (dg_text field; dg_next_field(&splitter, &field); index++) {
        if (index < layout->margin) {
            if (dg_length(field))
                return DG_REFUSE(reader, field.at,
                                 "`%s` stands in a column that is empty in the rows above",
                                 dg_quoted(field).text);
            dg_skip(reader, field, DG_AS_EMPTY_COLUMN);
        } else if (index == layout->margin && layout->has_index) {
            DG_TRY(dg_refuse_totals(reader, field, "row"));
            dg_skip(reader, splitter.whole,
                    reader->options.index == DUNGEON_YES ? DG_AS_LABEL : DG_AS_INDEX);
        } else if (!dg_length(field)) {
            gap = gap.at ? gap : field;
        } else if (index >= layout->width && layout->takes_remarks &&
                   reader->open.in_row + layout->margin + layout->has_index == layout->width &&
                   dg_begins_remark(splitter, field)) {
            DG_TRY(dg_refuse_totals(reader, field, "row"));
            dg_skip(reader, (dg_text){splitter.whole.at, line.end}, DG_AS_REMARK);
            break;
        } else {
            if (reader->open.rows && reader->open.in_row == reader->open.cols)
                place = field.at;
            if (splitter.whole.at < field.at)
                dg_skip(reader, (dg_text){splitter.whole.at, field.at}, DG_AS_LABEL);
            DG_TRY(dg_add_cell(reader, gap.at ? gap : field));
            dg_skip_to(reader, splitter.whole.end, DG_AS_LABEL);
        }
    }
    if (gap.at && reader->open.in_row < reader->open.cols && index >= layout->width)
        return dg_refuse_cell(reader, gap, DG_NOT_A_NUMBER);
    if (!reader->open.in_row)
        return DG_REFUSE(reader, line.at, "the row has no cells");
    return dg_end_row(reader, place);
}

static void suggest(const dg_reader *reader, const char *advice) {
    dungeon_error *error = reader->error;
    size_t used = error ? strlen(error->message) : 0;
    if (error)
        snprintf(error->message + used, sizeof error->message - used, "; %s", advice);
}

static dungeon_status read_any_row(dg_reader *reader, const dg_layout *layout, dg_text *text) {
    const dg_row_shape shape = {.separator = layout->separator,
                                .has_index = layout->has_index,
                                .skips_blanks = reader->ledger.skips[DG_AS_GAP] > 0 &&
                                                layout->separator != '\t' &&
                                                !dg_keeps_origins(reader)};
    const char *const start = text->at;
    if (!layout->margin && layout->separator != '|' && text->end == reader->text.end)
        DG_TRY(dg_take_regular_rows(reader, &shape, text));
    if (text->at > start)
        return DUNGEON_OK;
    const dg_text line = dg_take_line(text);
    const dungeon_status status =
        reader->open.fault ? DUNGEON_BAD_INPUT : read_row(reader, layout, line);
    if (status == DUNGEON_BAD_INPUT && !reader->open.rows && layout->may_be_header &&
        !dg_may_be_drawn(reader->text))
        suggest(reader, dg_words_of("if this line is a header, %s skips it",
                                    DG_REMEDY(reader, "header", "yes"))
                            .text);
    return status;
}

/* Leaves the text at the next table's title, or at its end. */
static dungeon_status read_rows(dg_reader *reader, const dg_layout *layout, dg_text *text) {
    for (*text = layout->body;;) {
        const dungeon_status status = read_any_row(reader, layout, text);
        if (status != DUNGEON_OK && !reader->open.rows && !dg_grids_read(reader) && !layout->is_map)
            return status; /* it may be no table at all */
        DG_TRY(dg_spoil_open_level(reader, status, text->at));
        dg_interval between = dg_take_interval(layout, text);
        if (text->at < text->end && between.title)
            text->at = between.lines.end = between.title;
        else if (text->at < text->end && between.footer.at && dg_starts_with(between.footer, "[,"))
            return DG_REFUSE(
                reader, between.footer.at,
                "the matrix was printed in several blocks of columns; save it with write.csv");
        else if (text->at < text->end && between.footer.at)
            return DG_REFUSE(reader, between.footer.at,
                             "`%s` is not a row of numbers, but more rows follow it; for several "
                             "grids, give each a title, and a blank line before that",
                             dg_quoted(between.footer).text);
        if (text->at == text->end || between.title)
            return dg_skip_lines(reader, layout, between.lines, DG_AS_FOOTER, false);
        DG_TRY(dg_skip_lines(reader, layout, between.lines, DG_AS_COMMENT, true));
    }
}

dungeon_status dg_read_tables(dg_reader *reader, dg_text text, char separator) {
    do {
        dg_layout layout;
        DG_TRY(dg_find_layout(reader, text, separator, &layout));
        dg_begin_level(reader, layout.body.at, layout.name);
        DG_TRY(read_rows(reader, &layout, &text));
        DG_TRY(dg_end_grid(reader));
        if (layout.width > 1)
            separator = layout.separator;
        DG_TRY(dg_take_tables_from_gen(reader, separator, &text));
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
        suggest(reader,
                dg_words_of("if this is a drawn map, give %s or %s",
                            DG_REMEDY(reader, "legend", NULL), DG_REMEDY(reader, "format", "map"))
                    .text);
    return status;
}

const dg_form dg_table_form = {
    .format = DUNGEON_FORMAT_TABLE, .name = "table", .other_names = "csv tsv", .read = read_table};
