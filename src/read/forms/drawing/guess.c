/* Tells a drawing from a table of tile numbers, and from other input. */
#include "read/forms/drawing/drawing.h"

#define SEPARATORS ",;|&[]{}()\""

bool dg_is_known_symbol(const dg_legend *legend, int64_t symbol) {
    return (symbol < 0x80 && dg_is_one_of((uint32_t)symbol, "#X. SG")) ||
           dg_find_symbol(legend, symbol);
}

bool dg_is_unnamed(const dg_legend *legend, uint32_t mark) {
    return !legend->other.entry.at && !dg_is_known_symbol(legend, mark);
}

static bool has_digit(dg_text text) {
    while (text.at < text.end && !dg_is_digit((uint32_t)*text.at))
        text.at++;
    return text.at < text.end;
}

/* It is surely one if no other form could read it: it has no digit, is not all walls, and is made
 * mostly of the marks that maps are drawn with. It may be one if it has lines of unbroken symbols.
 */
dg_likeness dg_likeness_to_drawing(dg_text text) {
    const dg_text head = dg_trim(dg_head_of(text, DG_HEAD_BYTES));
    size_t lines = 0, marks = 0, others = 0;
    bool has_floor = false, has_symbol = false, is_broken = false;
    for (dg_text rest = head; rest.at < rest.end; lines++) {
        for (dg_text line = dg_trim(dg_take_line(&rest)); line.at < line.end;) {
            const uint32_t c = dg_take_char(&line);
            has_floor |= dg_is_one_of(c, ".SG@");
            has_symbol |= c >= 0x2100 || dg_is_one_of(c, "#@SG");
            is_broken |= dg_is_one_of(c, " ,;\t[{(");
            if (is_broken && dg_is_digit(c))
                return DG_NOT_DRAWN;
            *(dg_is_one_of(c, "#.XSG-+|") ? &marks : &others) += !dg_is_space(c);
        }
    }
    if (lines > 1 && has_floor && marks > others && dg_peek_char(head) != '[' && !has_digit(text))
        return DG_SURELY_DRAWN;
    return lines > 1 && has_symbol && !is_broken ? DG_PERHAPS_DRAWN : DG_NOT_DRAWN;
}

bool dg_may_hold_strings(dg_text text) {
    return dg_length(text) <= DG_HEAD_BYTES && !has_digit(text) && dg_contains_any(text, "\" ' `");
}

typedef struct evidence {
    size_t tiles;   /* in rows of numbers */
    size_t symbols; /* in rows of known symbols */
    bool has_long_word, has_lone_symbol, has_brackets;
} evidence;

static size_t count_known(const dg_legend *legend, dg_text line) {
    size_t count = 0;
    while (line.at < line.end) {
        const int64_t symbol = dg_take_symbol(&line);
        if (dg_is_space(dg_first_char(symbol)))
            continue;
        if (!dg_is_known_symbol(legend, symbol) && !(symbol >= '0' && symbol <= '9'))
            return 0;
        count++;
    }
    return count;
}

static void weigh_line(const dg_legend *legend, dg_text line, evidence *e) {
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
        e->has_lone_symbol |= !is_number && symbol != 'X' && dg_is_known_symbol(legend, symbol);
    }
    const size_t cells = numbers + walls;
    const bool is_code = dg_contains_any(line, "[ {");
    e->has_brackets |= numbers && is_code && !dg_find_symbol(legend, '[');
    if (numbers && (is_code || (cells > others && (cells > 1 || is_written_as_float))))
        e->tiles += cells;
    else if (others || cells == 1)
        e->symbols += count_known(legend, line);
}

bool dg_has_list_of_rows(dg_text text) {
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

static bool names_a_number(const dg_legend *legend) {
    for (size_t i = 0; i < DG_ITEM_COUNT(legend->meanings, dg_meaning); i++)
        if (DG_ITEMS(legend->meanings, dg_meaning)[i].least <=
            DG_ITEMS(legend->meanings, dg_meaning)[i].most)
            return true;
    return false;
}

/* Strings of one length that hold different counts of numbers are drawn with digits and spaces. */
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

/* Digits with spaces between them are a drawing too, if a symbol such as S stands among them. */
bool dg_holds_tiles(const dg_reader *reader, const dg_drawn_row *rows, size_t count) {
    const dg_legend *legend = &reader->legend;
    evidence e = {0};
    bool has_number = false;
    for (size_t i = 0; i < count; i++) {
        has_number |= has_digit(rows[i].text);
        if (rows[i].spelling != DG_AS_STRINGS)
            weigh_line(legend, rows[i].text, &e);
    }
    if (has_number && dg_find_long_tile(legend))
        return true;
    if (!has_number && names_a_number(legend) &&
        dg_has_list_of_rows(dg_head_of(reader->text, DG_HEAD_BYTES)))
        return true;
    return e.tiles > e.symbols && (e.has_long_word || e.has_brackets || !e.has_lone_symbol) &&
           !are_drawn_strings(rows, count, e.has_long_word);
}

bool dg_is_benchmark_map(dg_text text) {
    text = dg_head_of(text, DG_MAX_TOKEN);
    const dg_text key = dg_take_word(&text, ""), value = dg_take_word(&text, "");
    return dg_is_any(key, "type") && dg_length(value) &&
           dg_is_any(dg_take_word(&text, ""), "height width");
}
