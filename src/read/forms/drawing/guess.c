/* Tells a drawing from words, from a table of tile numbers, and from other input. */
#include "read/forms/drawing/drawing.h"

#define SEPARATORS ",;|&[]{}()\""

bool dg_is_unnamed(const dg_reader *reader, uint32_t mark) {
    return !reader->legend.other.entry.at && !dg_named_meaning(reader, mark);
}

dg_census dg_census_of(const dg_reader *reader, const dg_drawn_row *rows, size_t count) {
    dg_census c = {0};
    for (size_t i = 0; i < count; i++) {
        dg_drawn_row row = rows[i];
        for (dg_glyph glyph; dg_take_glyph(&row, &glyph);) {
            const uint32_t first = dg_first_char(glyph.symbol);
            const dg_meaning *m = dg_named_meaning(reader, glyph.symbol);
            const bool is_alphanumeric = dg_is_letter(first) || dg_is_digit(first);
            const bool is_separator = !m && dg_is_one_of(first, ",;");
            c.separators += is_separator;
            if (dg_is_space(first) || is_separator)
                continue;
            c.marks++;
            c.named += m != NULL;
            c.walls += m && m->value == DG_INT32_WALL;
            c.scenery += m && !is_alphanumeric;
            c.strangers += !m && is_alphanumeric;
            c.letters |= !m && dg_is_letter(first) ? 1U << ((first | 32) - 'a') : 0;
            c.has_required |= m && m->kind.flags & DUNGEON_REQUIRED;
            c.has_end[DG_START] |= m && m->is_end[DG_START];
            c.has_end[DG_GOAL] |= m && m->is_end[DG_GOAL];
        }
    }
    return c;
}

static bool has_digit(dg_text text) {
    return dg_has_any_byte(text, "0123456789");
}

/* "# S # G #" is a row with spaces between its cells, but "# #S#G#" is a comment. */
static bool is_commented_out(dg_text line) {
    bool has_pair = false;
    for (const char *at = line.at; at + 1 < line.end; at++)
        has_pair |= *at != ' ' && at[1] != ' ';
    return has_pair && dg_starts_with(line, "# ");
}

/* Most of its symbols are named, and it has an end among walls or floor, as in S..G; or both walls
 * and floor, as in .#.; or something between two walls, as in #@#E#. */
static bool looks_drawn(const dg_reader *reader, dg_text line) {
    line = dg_trim(dg_head_of(line, DG_MAX_TOKEN));
    const bool is_parted = dg_has_any_byte(line, ",;\t ");
    if ((is_parted && has_digit(line)) || dg_contains_any(line, "\" ' // /* -- =") ||
        is_commented_out(line))
        return false;
    const dg_census c = dg_census_of_text(reader, line);
    const bool has_words = is_parted ? c.letters : dg_has_words(c);
    if (c.marks < 3 || 2 * c.named <= c.marks || c.walls == c.marks || !c.scenery || has_words)
        return false;
    return dg_has_an_end(c) || (c.walls && dg_contains_any(line, ".")) ||
           (!is_parted && *line.at == '#' && line.end[-1] == '#');
}

const char *dg_find_drawn_line(const dg_reader *reader, dg_text text) {
    dg_lexer lexer = DG_LEXER(text, DG_ANY_LANGUAGE);
    dg_text line = {text.at, text.at};
    for (dg_lexeme next; (next = dg_take_lexeme(&lexer)).kind != DG_LEX_END;) {
        if (next.text.at < line.end)
            continue;
        line = dg_take_line(&(dg_text){next.text.at, text.end});
        if (looks_drawn(reader, line))
            return line.at;
    }
    return NULL;
}

/* No other form could read it: it has no digit, is not all walls, and is mostly named symbols. */
static bool is_surely_drawn(const dg_reader *reader) {
    const dg_text head = dg_trim(dg_head_of(reader->text, DG_HEAD_BYTES));
    if (reader->legend.is_given || has_digit(head) || dg_peek_char(head) == '[')
        return reader->legend.is_given;
    const dg_census c = dg_census_of_text(reader, head);
    return dg_has_any_byte(head, "\r\n") && dg_has_any_byte(head, ".SG@") &&
           (2 * c.named > c.marks || dg_contains_any(head, "+-")) && !has_digit(reader->text);
}

bool dg_may_be_drawn(dg_text text) {
    text = dg_trim(dg_head_of(text, DG_MAX_TOKEN));
    return dg_has_any_byte(text, "\r\n") && dg_has_any_byte(text, "#@SG\xe2\xf0") &&
           !dg_has_any_byte(text, " ,;\t[{(");
}

typedef struct evidence {
    size_t tiles;   /* in rows of numbers */
    size_t symbols; /* in rows of named symbols and digits */
    bool has_long_word, has_lone_symbol, has_brackets;
} evidence;

static void weigh_line(const dg_reader *reader, dg_text line, evidence *e) {
    const dg_syntax syntax = {.decimal_mark = '.', .code = true};
    size_t numbers = 0, walls = 0, others = 0;
    bool is_written_as_float = false;
    for (dg_text rest = line, word; dg_length(word = dg_take_word(&rest, SEPARATORS));) {
        dg_decimal number;
        const bool is_number = dg_parse_decimal(&syntax, word, &number, NULL) == DG_CELL;
        ++*(is_number ? &numbers : dg_is_wall_word(word) ? &walls : &others);
        is_written_as_float = is_number && number.exponent >= 0 && dg_contains_any(word, ".0 e+");
        const int64_t symbol = dg_take_symbol(&word);
        e->has_long_word |= word.at < word.end;
        e->has_lone_symbol |= !is_number && symbol != 'X' && dg_named_meaning(reader, symbol);
    }
    const size_t cells = numbers + walls;
    const bool is_code = dg_contains_any(line, "[ {");
    e->has_brackets |= numbers && is_code && !dg_find_symbol(&reader->legend, '[');
    if (numbers && (is_code || (cells > others && (cells > 1 || is_written_as_float)))) {
        e->tiles += cells;
    } else if (others || cells == 1) {
        const dg_census c = dg_census_of_text(reader, line);
        e->symbols += c.named + c.strangers == c.marks && !c.letters ? c.marks : 0;
    }
}

/* Whether two rows of numbers in brackets follow one another, as in 1], [2. */
static bool has_list_of_rows(dg_text text) {
    char last[4] = "";
    for (; text.at < text.end; text.at++) {
        if (dg_is_one_of((uint32_t)*text.at, ", \t\r\n-"))
            continue;
        memmove(last, last + 1, sizeof last - 1);
        last[3] = *text.at;
        if (dg_is_digit((uint32_t)last[0]) && dg_is_one_of((uint32_t)last[1], "]}") &&
            dg_is_one_of((uint32_t)last[2], "[{") && dg_is_digit((uint32_t)last[3]) &&
            text.at[-2] != ']') /* as it is in grid[0][1] */
            return true;
    }
    return false;
}

/* Tells rows such as "1  2" and "1 11", in which a space is a cell, from a table in quotes: they
 * are equally long, but hold different counts of numbers. */
static bool are_drawn_strings(const dg_drawn_row *rows, size_t count, bool has_long_word) {
    size_t first_words = 0;
    bool is_even = true, is_table = true;
    for (size_t i = 0; i < count; i++) {
        size_t words = 0;
        if (!rows[i].is_quoted)
            return false;
        for (dg_text rest = rows[i].text; dg_length(dg_take_word(&rest, SEPARATORS));)
            words++;
        first_words = i ? first_words : words;
        is_table &= words == first_words;
        is_even &= dg_length(rows[i].text) == dg_length(rows[0].text);
    }
    return !has_long_word || (is_even && !is_table);
}

/* Whether the rows are numbers with separators between them, which another form must read. Digits
 * with spaces between them are a drawing, though, if a symbol such as S stands among them. */
static bool holds_tiles(const dg_reader *reader, const dg_drawn_row *rows, size_t count) {
    evidence e = {0};
    bool has_number = false, may_have_wide_digits = false;
    for (size_t i = 0; i < count; i++) {
        has_number |= has_digit(rows[i].text);
        may_have_wide_digits |= dg_has_any_byte(rows[i].text, "\xef"); /* their first in UTF-8 */
    }
    for (size_t i = 0; i < count && (has_number || may_have_wide_digits); i++)
        if (rows[i].spelling != DG_AS_STRINGS)
            weigh_line(reader, rows[i].text, &e);
    if (has_number && reader->legend.long_tile.at)
        return true;
    if (!has_number && reader->legend.names_numbers &&
        has_list_of_rows(dg_head_of(reader->text, DG_HEAD_BYTES)))
        return true;
    return e.tiles > e.symbols && (e.has_long_word || e.has_brackets || !e.has_lone_symbol) &&
           !are_drawn_strings(rows, count, e.has_long_word);
}

/* Without a legend, a grid in brackets goes before any map, and so does a value for walls. */
bool dg_may_be_drawing(const dg_reader *reader) {
    const dg_text head = dg_head_of(reader->text, DG_HEAD_BYTES);
    return is_surely_drawn(reader) ||
           (dg_has_any_byte(head, "#SG\"'`") && !dg_starts_with(head, DG_GRID_WORD) &&
            !reader->options.wall && !has_list_of_rows(head));
}

bool dg_is_drawing(const dg_reader *reader, const dg_drawn_row *rows, size_t count) {
    const dg_text head = dg_head_of(reader->text, DG_HEAD_BYTES);
    const bool are_strings = count && rows->rank != DG_NO_MAP;
    const bool has_map = are_strings || is_surely_drawn(reader) ||
                         (!dg_is_stored(reader) && dg_find_drawn_line(reader, head));
    return has_map && !holds_tiles(reader, rows, count);
}
