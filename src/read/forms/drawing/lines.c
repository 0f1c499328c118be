/* The lines of a drawing, and those among them that are not part of it. */
#include "read/forms/drawing/drawing.h"

enum { LONGEST_CAPTION = 200, FEWEST_LETTERS = 3 };

/* Some programs on Windows end a line with two carriage returns and a line feed. */
static dg_text take_line(dg_text *text) {
    const dg_text line = dg_take_line(text);
    if (dg_starts_with((dg_text){line.end, text->end}, "\r\r\n"))
        text->at = line.end + 3;
    return line;
}

static bool is_fence(const dg_legend *legend, dg_text line) {
    return dg_starts_with(dg_skip_space(line), "```") && !dg_find_symbol(legend, '`');
}

dungeon_status dg_find_lines(const dg_reader *reader, dg_text text, dg_spool *rows) {
    bool has_fence = false, is_inside = true, begins_map = true;
    while (text.at < text.end) {
        const dg_text line = take_line(&text);
        if (is_fence(&reader->legend, line)) {
            if (!has_fence)
                dg_spool_cut(rows, 0);
            is_inside = !has_fence || !is_inside;
            has_fence = begins_map = true;
        } else if (is_inside) {
            const dg_drawn_row row = {.text = line, .begins_map = begins_map};
            DG_TRY(dg_spool_append(rows, &row, sizeof row, reader->error));
            begins_map = false;
        }
    }
    return DUNGEON_OK;
}

/* Mostly letters and digits that are no symbols: a word, or only numbers. */
static bool is_wordy(const dg_legend *legend, dg_text line) {
    size_t marks = 0, strangers = 0;
    uint32_t letters = 0; /* a bit for each that is a stranger */
    if (dg_starts_with(line, ";") || dg_starts_with(line, "//"))
        return !dg_is_known_symbol(legend, *line.at);
    while (line.at < line.end) {
        const uint32_t c = dg_take_char(&line);
        marks += !dg_is_space(c);
        if ((!dg_is_letter(c) && !dg_is_digit(c)) || dg_is_known_symbol(legend, c))
            continue;
        strangers++;
        letters |= dg_is_letter(c) ? 1U << ((c | 32) - 'a') : 0;
    }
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
    if (is_size_line(rows, count, index) || is_count_of_cases(rows, count, index))
        return true;
    if (!is_wordy(legend, line))
        return false;
    const size_t width = dg_width_of(rows[index]);
    const size_t above = index ? dg_width_of(rows[index - 1]) : 0,
                 below = index + 1 < count ? dg_width_of(rows[index + 1]) : 0;
    return above != width && below != width;
}
