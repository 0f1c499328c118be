/* The symbols of a row that is written in code: with escapes, or as a string for each cell. */
#include <stdlib.h>

#include "read/forms/drawing/drawing.h"

/* The four digits of a \u. Without them, it stands for a u. */
static uint32_t take_hexadecimal(dg_text *text) {
    const dg_words digits = dg_words_of("%.*s", (int)DG_MIN(dg_length(*text), 4), text->at);
    if (strspn(digits.text, "0123456789abcdefABCDEF") < 4)
        return 'u';
    text->at += 4;
    return (uint32_t)strtoul(digits.text, NULL, 16);
}

/* A backslash that begins no known escape stands for itself. */
static int64_t take_escaped(dg_text *text) {
    if (*text->at != '\\' || dg_length(*text) < 2 ||
        !dg_is_one_of((uint32_t)text->at[1], "\\\"'`/tu"))
        return dg_take_symbol(text);
    const char letter = text->at[1];
    text->at += 2;
    if (letter != 'u')
        return letter == 't' ? '\t' : letter;
    uint32_t c = take_hexadecimal(text);
    if (c >> 10 == 0xd800 >> 10 && dg_starts_with(*text, "\\ud")) { /* a surrogate pair */
        text->at += 2;
        c = 0x10000 + ((c & 1023) << 10 | (take_hexadecimal(text) & 1023));
    }
    text->at += dg_starts_with(*text, "\\ufe0f") ? 6 : 0; /* which only chooses a look */
    return c;
}

static bool take_quoted_cell(dg_text *text, dg_glyph *glyph) {
    dg_lexer_memory memory = dg_memory_for(*text);
    dg_lexer lexer = {.rest = *text, .start = text->at, .memory = &memory};
    dg_lexeme cell;
    do
        cell = dg_take_lexeme(&lexer);
    while (cell.kind != DG_LEX_STRING && cell.kind != DG_LEX_END);
    *text = lexer.rest;
    glyph->token = cell.content;
    glyph->symbol = dg_length(cell.content) ? take_escaped(&cell.content) : ' ';
    return cell.kind == DG_LEX_STRING;
}

bool dg_take_any_glyph(dg_drawn_row *row, dg_glyph *glyph) {
    dg_text *text = &row->text;
    if (row->spelling == DG_AS_STRINGS)
        return take_quoted_cell(text, glyph);
    if (text->at == text->end)
        return false;
    glyph->token.at = text->at;
    glyph->symbol = row->spelling == DG_AS_DRAWN ? dg_take_symbol(text) : take_escaped(text);
    glyph->token.end = text->at;
    return true;
}
