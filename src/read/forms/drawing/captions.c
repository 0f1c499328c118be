/* The lines among a drawing's that are no part of it. */
#include "read/forms/drawing/drawing.h"

enum { LONGEST_CAPTION = 200, FEWEST_LETTERS = 3 };

/* Mostly letters and digits that are no symbols: a word, or only numbers. */
static bool is_wordy(const dg_legend *legend, dg_text line) {
    size_t marks = 0, strangers = 0;
    uint32_t letters = 0; /* a bit for each that is a stranger */
    const uint32_t first = dg_peek_char(line);
    const bool is_marked =
        (first == ';' || dg_starts_with(line, "//")) && !dg_is_known_symbol(legend, first);
    bool has_symbol = false;
    if (legend->other.entry.at && first == '#' && !dg_starts_with(line, "# "))
        return false;
    while (line.at < line.end) {
        const uint32_t c = dg_take_char(&line);
        marks += !dg_is_space(c);
        has_symbol |= c != ' ' && dg_is_known_symbol(legend, c);
        if ((!dg_is_letter(c) && !dg_is_digit(c)) || dg_is_known_symbol(legend, c))
            continue;
        strangers++;
        letters |= dg_is_letter(c) ? 1U << ((c | 32) - 'a') : 0;
    }
    if (is_marked) /* or a row whose first cell is empty */
        return strangers || !has_symbol;
    return 2 * strangers > marks && (!letters || __builtin_popcount(letters) >= FEWEST_LETTERS);
}

/* Two numbers, in either order, that are the height and the width of what follows. */
static bool is_size_line(const dg_drawn_row *rows, size_t count, size_t index) {
    dg_text line = rows[index].text;
    size_t sides[2];
    if (index + 1 == count || !dg_parse_side(dg_take_word(&line, ""), &sides[0]) ||
        !dg_parse_side(dg_take_word(&line, ""), &sides[1]) || dg_length(dg_trim(line)))
        return false;
    const size_t width = dg_width_of(rows[index + 1]), height = sides[sides[0] == width];
    return (sides[0] == width || sides[1] == width) && height < count - index &&
           dg_width_of(rows[index + height]) == width;
}

static bool is_count_of_cases(const dg_drawn_row *rows, size_t count, size_t index) {
    return !index && count > 1 && dg_parse_side(dg_trim(rows[0].text), &(size_t){0}) &&
           is_size_line(rows, count, 1);
}

/* A line of words that is as wide as one of its neighbours is a row of the map. */
bool dg_is_caption(const dg_legend *legend, const dg_drawn_row *rows, size_t count, size_t index) {
    const dg_text line = dg_trim(rows[index].text);
    if (count == 1 || rows[index].is_quoted || rows[index].spelling == DG_AS_STRINGS ||
        dg_length(line) > LONGEST_CAPTION)
        return false;
    if (is_size_line(rows, count, index) || is_count_of_cases(rows, count, index) ||
        (index + 1 == count && dg_length(line) == 3 && dg_starts_with(line, "0 0") &&
         is_size_line(rows, count, 0)))
        return true;
    if (!is_wordy(legend, line))
        return false;
    if (dg_starts_with(line, "; ") && dg_is_unnamed(legend, ';'))
        return true;
    const size_t width = dg_width_of(rows[index]);
    const size_t above = index ? dg_width_of(rows[index - 1]) : 0,
                 below = index + 1 < count ? dg_width_of(rows[index + 1]) : 0;
    return above != width && below != width;
}
