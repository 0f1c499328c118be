/* Tells a drawing from a table of tile numbers, and from other input. */
#include "read/forms/drawing/drawing.h"

#define SEPARATORS ",;|&[]{}()\""

bool dg_is_known_symbol(const dg_legend *legend, int64_t symbol) {
    return (symbol < 0x80 && dg_is_one_of((uint32_t)symbol, "#X. SG")) ||
           dg_find_symbol(legend, symbol);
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

typedef struct evidence {
    size_t tiles;   /* in rows of numbers */
    size_t symbols; /* in rows of known symbols */
    bool has_long_word, has_lone_symbol;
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
    if (numbers && (is_code || (cells > others && (cells > 1 || is_written_as_float))))
        e->tiles += cells;
    else if (others || cells == 1)
        e->symbols += count_known(legend, line);
}

/* Digits with spaces between them are a drawing too, if a symbol such as S stands among them. */
bool dg_holds_tiles(const dg_legend *legend, const dg_drawn_row *rows, size_t count) {
    evidence e = {0};
    bool has_number = false;
    for (size_t i = 0; i < count; i++) {
        has_number |= has_digit(rows[i].text);
        if (rows[i].spelling != DG_AS_STRINGS)
            weigh_line(legend, rows[i].text, &e);
    }
    if (has_number && dg_find_long_tile(legend))
        return true;
    return e.tiles > e.symbols && (e.has_long_word || !e.has_lone_symbol);
}

bool dg_is_benchmark_map(dg_text text) {
    text = dg_head_of(text, DG_MAX_TOKEN);
    const dg_text key = dg_take_word(&text, ""), value = dg_take_word(&text, "");
    return dg_is_any(key, "type") && dg_length(value) &&
           dg_is_any(dg_take_word(&text, ""), "height width");
}
