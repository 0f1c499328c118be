/* HTML tables. Each innermost table with a digit in it is a grid. */
#include "read/forms/wrapped/wrapped.h"

static dg_text first_cell(const dg_reader *reader) {
    return dg_find_word(dg_head_of(reader->text, DG_WRAPPED_HEAD_BYTES), "<td");
}

static bool claims_html(const dg_reader *reader) {
    return dg_length(first_cell(reader));
}

/* Takes the tag or comment that the text begins with. */
static dg_text take_tag(dg_text *text) {
    const dg_text tag = {text->at,
                         dg_find_word(*text, dg_starts_with(*text, "<!--") ? "-->" : ">").end};
    text->at = tag.end;
    return tag;
}

static bool spans_cells(dg_text tag) {
    for (dg_text word; dg_length(word = dg_take_word(&tag, "=\"'>"));)
        if (dg_is_any(word, "colspan rowspan") && !dg_is_any(dg_take_word(&tag, "=\"'>"), "1"))
            return true;
    return false;
}

static void blank_entity(dg_reader *reader, dg_text *text) {
    const dg_text entity = {text->at, dg_find_word(dg_head_of(*text, 10), ";").end};
    const bool is_minus = dg_is_any(entity, "&minus; &ndash; &#8722; &#8211; &#x2212; &#45;");
    if (is_minus || dg_is_any(entity, "&nbsp; &#160; &thinsp; &ensp; &emsp;"))
        dg_blank(reader, entity, is_minus ? '-' : ' ');
    text->at++;
}

static dungeon_status read_html_tables(dg_reader *reader) {
    const char *table = NULL; /* the start of the first row */
    size_t numbered_heads =
        reader->options.header != DUNGEON_GUESS || reader->options.index != DUNGEON_GUESS;
    size_t cells = 0; /* in this row */
    for (dg_text text = reader->text; text.at < text.end;) {
        if (*text.at == '&') {
            blank_entity(reader, &text);
            continue;
        }
        if (*text.at != '<' || !(dg_is_letter(dg_peek_char((dg_text){text.at + 1, text.end})) ||
                                 dg_starts_with(text, "</") || dg_starts_with(text, "<!"))) {
            if (dg_is_one_of((uint32_t)*text.at, "\t\r\n"))
                dg_blank(reader, dg_head_of(text, 1), ' ');
            text.at++;
            continue;
        }
        const dg_text tag = take_tag(&text);
        dg_text rest = tag;
        const dg_text name = dg_take_word(&rest, "<>");
        const bool is_row = dg_is_any(name, "tr"), is_cell = dg_is_any(name, "td th");
        const bool opens = dg_is_any(name, "table"), closes = dg_is_any(name, "/table");
        if (is_cell && spans_cells(tag))
            return DG_REFUSE(reader, tag.at, "this cell spans several; give each its own <td>");
        if (dg_is_any(name, "sup sub") && table)
            continue; /* left in, so that its digits cannot pass for the cell's */
        if (dg_is_any(name, "th") && dg_starts_like_number(dg_skip_space(text)) &&
            !numbered_heads++)
            dg_doubt(reader, tag.at,
                     "the numbers in <th> may be labels; %s skips a row of those, and %s a column",
                     DG_REMEDY(reader, "header", "yes"), DG_REMEDY(reader, "index", "yes"));
        cells = is_row ? 0 : cells + is_cell;
        dg_blank(reader, tag, (char)(is_row ? '\n' : is_cell && cells > 1 ? '\t' : ' '));
        if (table && closes)
            DG_TRY(dg_read_blanked_table(reader, (dg_text){table, tag.at}));
        table = opens || closes ? NULL : !table && (is_row || is_cell) ? tag.end : table;
    }
    return table ? dg_read_blanked_table(reader, (dg_text){table, reader->text.end}) : DUNGEON_OK;
}

static dungeon_status read_html(dg_reader *reader) {
    return dg_read_wrapped(reader, "the HTML table", first_cell(reader).at, read_html_tables);
}

const dg_form dg_html_form = {
    .format = DUNGEON_FORMAT_TABLE, .is_variant = true, .claims = claims_html, .read = read_html};
