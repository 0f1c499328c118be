/* Takes the symbols off a row, and tells its cells from the white space and commas around them. */
#include "read/forms/drawing/drawing.h"

enum { WIDEST_GAP = 3 };

static int64_t take_escaped(dg_text *text) {
    if (*text->at != '\\')
        return dg_take_symbol(text);
    const uint32_t c = dg_take_escaped_char(text);
    text->at += dg_starts_with(*text, "\\ufe0f") ? 6 : 0; /* which only chooses a look */
    return c;
}

static bool take_quoted_cell(dg_text *text, dg_glyph *glyph) {
    dg_lexer lexer = DG_LEXER(*text, DG_ANY_LANGUAGE);
    dg_lexeme cell;
    do
        cell = dg_take_lexeme(&lexer);
    while (cell.kind != DG_LEX_STRING && cell.kind != DG_LEX_END);
    *text = lexer.rest;
    glyph->token = cell.content;
    glyph->symbol = dg_length(cell.content) ? take_escaped(&cell.content) : ' ';
    return cell.kind == DG_LEX_STRING;
}

bool dg_take_glyph(dg_drawn_row *row, dg_glyph *glyph) {
    dg_text *text = &row->text;
    if (row->spelling == DG_AS_STRINGS)
        return take_quoted_cell(text, glyph);
    if (text->at == text->end)
        return false;
    glyph->token.at = text->at;
    if (row->spelling == DG_WITH_ESCAPES)
        glyph->symbol = take_escaped(text);
    else if (dg_length(*text) > 1 && !((text->at[0] | text->at[1]) & 0x80))
        glyph->symbol = (unsigned char)*text->at++; /* nothing joins two ASCII characters */
    else
        glyph->symbol = dg_take_symbol(text);
    glyph->token.end = text->at;
    return true;
}

static bool is_space(int64_t symbol) {
    return symbol == dg_first_char(symbol) && dg_is_space((uint32_t)symbol);
}

static bool is_layout(const dg_drawing *d, int64_t symbol) {
    return is_space(symbol) || (d->separator && symbol == d->separator);
}

size_t dg_width_of(dg_drawn_row row) {
    size_t width = 0, count = 0;
    for (dg_glyph glyph; dg_take_glyph(&row, &glyph);) {
        count += count || !is_space(glyph.symbol);
        width = is_space(glyph.symbol) ? width : count;
    }
    return width;
}

/* Whether the mark stands between every two symbols of each row, and some row has two. */
static bool separates(uint32_t mark, const dg_drawn_row *rows, size_t count) {
    bool is_between = false;
    for (size_t i = 0; i < count; i++) {
        dg_drawn_row row = rows[i];
        bool has_symbol = false, is_parted = true;
        for (dg_glyph glyph; !row.is_caption && dg_take_glyph(&row, &glyph);) {
            if (glyph.symbol == mark) {
                is_parted = true;
            } else if (!is_space(glyph.symbol)) {
                if (!is_parted)
                    return false;
                is_between |= has_symbol;
                has_symbol = true;
                is_parted = false;
            }
        }
    }
    return is_between;
}

uint32_t dg_find_separator(const dg_reader *reader, const dg_drawn_row *rows, size_t count) {
    for (const char *mark = ",;\t|"; *mark && count && rows->spelling != DG_AS_STRINGS; mark++)
        if ((*mark == '|' ? dg_is_unnamed(reader, '|') : !dg_find_symbol(&reader->legend, *mark)) &&
            separates((uint32_t)*mark, rows, count))
            return (uint32_t)*mark;
    return 0;
}

bool dg_is_blank_row(const dg_drawing *d, const dg_drawn_row *row) {
    dg_drawn_row rest = *row;
    for (dg_glyph glyph; dg_take_glyph(&rest, &glyph);)
        if (!is_layout(d, glyph.symbol))
            return false;
    return !row->is_quoted;
}

/* The start of a row that is only layout, and that another text begins with too. */
static dg_text shared_margin(const dg_drawing *d, dg_text row, dg_text other) {
    dg_text margin = {row.at, row.at};
    while (row.at < row.end && other.at < other.end && is_layout(d, dg_peek_char(row)) &&
           dg_take_char(&row) == dg_take_char(&other))
        margin.end = row.at;
    return margin;
}

static void drop_margin(dg_drawing *d) {
    dg_text margin = {NULL, NULL};
    for (const dg_drawn_row *row = d->rows; row < d->rows + d->row_count; row++) {
        const dg_text own = shared_margin(d, row->text, row->text);
        if (!row->is_outdented && own.end < row->text.end)
            margin = margin.at ? shared_margin(d, margin, own) : own;
    }
    if (dg_length(margin))
        dg_note(d->reader, "the margin that all lines share was dropped; with %s it is cells",
                DG_REMEDY(d->reader, "legend", "space=0"));
    for (dg_drawn_row *row = d->rows; row < d->rows + d->row_count; row++)
        row->text.at = shared_margin(d, row->text, margin).end;
}

/* Whether the symbols stand in columns with `gap` spaces between them, as in "S . G". A gap of two
 * or three is more often floor, so it takes two rows or more, each full and with three symbols or
 * more. */
static bool is_spaced(const dg_drawing *d) {
    bool has_neighbours = false; /* two symbols in columns next to each other */
    for (size_t i = 0; i < d->row_count; i++) {
        dg_drawn_row row = d->rows[i];
        size_t place = 0, symbols = 0, next_place = 0;
        for (dg_glyph glyph; dg_take_glyph(&row, &glyph); place++) {
            if (is_space(glyph.symbol))
                continue;
            if (d->gap == 1 ? place % 2 : place != next_place)
                return false;
            has_neighbours |= symbols++ && place == next_place;
            next_place = place + d->gap + 1;
        }
        if (d->gap > 1 && (symbols < 3 || d->row_count < 2))
            return false;
    }
    return has_neighbours;
}

/* The empty cell after a row's last separator is there too, as a spreadsheet writes it. */
static bool take_field(const dg_drawing *d, dg_drawn_row *row, dg_glyph *cell) {
    const bool is_there = row->text.at < row->text.end || row->is_after_separator;
    row->is_after_separator = false;
    for (dg_glyph glyph; !row->is_after_separator && dg_take_glyph(row, &glyph);) {
        row->is_after_separator = glyph.symbol == d->separator;
        if (!row->is_after_separator && (!is_space(glyph.symbol) || !dg_length(cell->token)))
            *cell = glyph;
    }
    return is_there;
}

bool dg_take_drawn_cell(const dg_drawing *d, dg_drawn_row *row, dg_glyph *cell) {
    dg_glyph glyph;
    *cell = (dg_glyph){.symbol = ' ', .token = {row->text.at, row->text.at}};
    if (d->separator)
        return take_field(d, row, cell);
    if (!dg_take_glyph(row, &glyph))
        return false;
    *cell = glyph;
    for (size_t i = 0; i < d->gap; i++)
        dg_take_glyph(row, &glyph);
    return true;
}

/* Spaces at the end of a line are cells only as far as some symbol reaches. */
static void measure(dg_drawing *d, bool counts_spaces) {
    size_t shortest = SIZE_MAX;
    d->cols = 0;
    for (size_t i = 0; i < d->row_count; i++) {
        dg_drawn_row row = d->rows[i];
        size_t count = 0;
        for (dg_glyph cell; dg_take_drawn_cell(d, &row, &cell);) {
            const bool is_last_gap = row.text.at == row.text.end && !row.is_after_separator &&
                                     d->separator && !dg_length(cell.token);
            count++;
            if ((counts_spaces && !is_last_gap) || !is_space(cell.symbol))
                d->cols = DG_MAX(d->cols, count);
        }
        shortest = DG_MIN(shortest, count);
    }
    d->is_ragged = shortest < d->cols;
}

void dg_lay_out(dg_drawing *d) {
    const bool is_all_cells =
        !d->row_count || d->keeps_spaces || d->rows->spelling == DG_AS_STRINGS;
    if (!is_all_cells)
        drop_margin(d);
    d->gap = is_all_cells || d->separator ? 0 : WIDEST_GAP;
    while (d->gap && !is_spaced(d))
        d->gap--;
    if (d->gap)
        dg_note(d->reader, "the spacing between the symbols was dropped; with %s it is cells",
                DG_REMEDY(d->reader, "legend", "space=0"));
    measure(d, is_all_cells);
}
