/* The lines among a drawing's that are no part of it. To take a title for a row would join two maps
 * into one, which could be beaten if either can. So a line that may be either is doubted. */
#include "read/forms/drawing/drawing.h"

enum { LONGEST_CAPTION = 200 };

/* Mostly letters and digits that are no symbols: words, or only numbers. */
static bool is_wordy(const dg_reader *reader, dg_text line) {
    const bool is_marked = (*line.at == ';' || dg_starts_with(line, "//")) &&
                           !dg_named_meaning(reader, (uint32_t)*line.at);
    if (dg_starts_with(line, "# ") && !dg_is_stored(reader))
        line.at++;
    else if (*line.at == '#' && reader->legend.other.entry.at && !dg_starts_with(line, "# "))
        return false;
    const dg_census c = dg_census_of_text(reader, line);
    if (is_marked) /* or a row whose first cell is empty */
        return c.strangers || !c.named;
    return c.letters ? 2 * c.strangers > c.marks + c.separators && dg_has_words(c)
                     : 2 * c.strangers > c.marks + (dg_is_stored(reader) ? c.separators : 0);
}

/* How many words a line has, or 0 unless all of them are numbers. */
static size_t count_numbers(dg_text line) {
    size_t count = 0;
    for (dg_text word; dg_length(word = dg_take_word(&line, ",;")); count++)
        if (!dg_starts_like_number(word))
            return 0;
    return count;
}

/* Two numbers, in either order, that are the height and the width of what follows. */
static bool is_size_line(const dg_drawn_row *rows, size_t count, size_t index) {
    dg_text line = rows[index].text;
    size_t sides[2];
    if (index + 1 == count || !dg_parse_side(dg_take_word(&line, ",x"), &sides[0]) ||
        !dg_parse_side(dg_take_word(&line, ",x"), &sides[1]) || dg_length(dg_trim(line)))
        return false;
    const size_t width = dg_width_of(rows[index + 1]), height = sides[sides[0] == width];
    return (sides[0] == width || sides[1] == width) && height < count - index &&
           dg_width_of(rows[index + height]) == width;
}

/* A contest's size line, its count of cases, or the "0 0" that ends them. */
static bool is_of_contest(const dg_drawn_row *rows, size_t count, size_t index) {
    const dg_text line = dg_trim(rows[index].text);
    return is_size_line(rows, count, index) ||
           (!index && dg_parse_side(line, &(size_t){0}) && is_size_line(rows, count, 1)) ||
           (index + 1 == count && dg_length(line) == 3 && dg_starts_with(line, "0 0") &&
            is_size_line(rows, count, 0));
}

static bool is_ruled(const dg_reader *reader, dg_text line) {
    for (; line.at < line.end; line.at++)
        if (*line.at != ' ' &&
            (!dg_is_one_of((uint32_t)*line.at, "-=") || dg_find_symbol(&reader->legend, *line.at)))
            return false;
    return true;
}

/* The line above or below one that may be a caption. */
typedef struct neighbour {
    size_t width; /* 0 if it is blank, or there is none */
    size_t numbers;
    bool is_wall; /* all along */
    bool is_edge; /* of a map: it is blank, or all walls if those that `other` makes count too */
} neighbour;

static neighbour neighbour_at(const dg_reader *reader, const dg_drawn_row *row) {
    if (!row)
        return (neighbour){.is_edge = true};
    const dg_census c = dg_census_of(reader, row, 1);
    const bool is_other_wall = reader->legend.other.value == DG_INT32_WALL && !c.strangers;
    return (neighbour){.width = dg_width_of(*row),
                       .numbers = count_numbers(row->text),
                       .is_wall = c.marks && c.walls == c.marks,
                       .is_edge = c.walls == (is_other_wall ? c.named : c.marks)};
}

/* Words as wide as the line next to them are a row, unless they stand outside a map's walls, or
 * above a map whose legend gives them no meaning. */
static bool is_wide_title(const dg_reader *reader, dg_text line, neighbour above, neighbour below) {
    const dg_census c = dg_census_of_text(reader, line);
    const bool has_spaces = memchr(line.at, ' ', dg_length(line));
    const bool is_framed = line.end[-1] == *line.at && dg_named_meaning(reader, *line.at);
    if (!c.letters || is_framed)
        return false;
    if (above.is_edge && below.is_edge)
        return has_spaces || !c.has_end[DG_START] || !c.has_end[DG_GOAL];
    return !above.width && !reader->legend.other.entry.at && (has_spaces || !dg_has_an_end(c));
}

bool dg_is_caption(const dg_reader *reader, const dg_drawn_row *rows, size_t count, size_t index) {
    const dg_text line = dg_trim(rows[index].text);
    const bool is_stored = dg_is_stored(reader);
    if (count == 1 || rows[index].is_quoted || !dg_length(line))
        return false;
    if (!is_stored && is_ruled(reader, line))
        return true;
    if (dg_length(line) > LONGEST_CAPTION)
        return false;
    if (is_of_contest(rows, count, index))
        return true;
    const dg_census c = dg_census_of_text(reader, (dg_text){line.at + (*line.at == '#'), line.end});
    if (c.named && !c.strangers) /* as in nearly every row of a map */
        return false;
    const bool is_words = is_wordy(reader, line);
    if (is_words && dg_starts_with(line, "; ") && dg_is_unnamed(reader, ';'))
        return true;
    if (!is_words && (is_stored || c.named || !c.marks))
        return false;
    const neighbour above = neighbour_at(reader, index ? &rows[index - 1] : NULL),
                    below = neighbour_at(reader, index + 1 < count ? &rows[index + 1] : NULL);
    const size_t width = dg_width_of(rows[index]), numbers = count_numbers(line);
    const bool is_aligned = above.width == width || below.width == width;
    if (is_stored)
        return !is_aligned;
    if (!is_words) /* such as L2 or *****, with no named symbol in it */
        return below.is_wall && (above.is_wall || (!above.width && !is_aligned && c.strangers));
    if (numbers > 1 && (above.numbers == numbers || below.numbers == numbers))
        return false; /* a table of numbers is no title */
    return !is_aligned || is_wide_title(reader, line, above, below);
}

/* All rows begin with "# ", and that is not a wall with a corridor behind another. */
static bool may_be_comment(const dg_reader *reader, const dg_drawn_row *rows, size_t count) {
    bool is_open = false, is_spaced = true;
    for (size_t i = 0; i < count; i++) {
        const dg_text line = dg_trim(rows[i].text);
        if (!dg_starts_with(line, "# "))
            return false;
        is_open |= line.at[2] != '#';
        for (size_t k = 1; k < dg_length(line); k += 2)
            is_spaced &= line.at[k] == ' ' || line.at[k] & 0x80;
    }
    return is_open && !is_spaced && count > 1 && !dg_find_symbol(&reader->legend, ' ');
}

static bool may_be_code(const dg_reader *reader, dg_text line) {
    return (dg_contains_any(line, "], =[ ={") || dg_starts_with(line, "[")) &&
           dg_contains_any(line, ",") && !dg_named_meaning(reader, ',') &&
           !dg_named_meaning(reader, '[');
}

void dg_doubt_rows(dg_reader *reader, const dg_drawn_row *rows, size_t count) {
    if (rows->is_quoted)
        return;
    if (may_be_comment(reader, rows, count))
        dg_doubt(reader, rows->text.at,
                 "each line begins with `# `; if that marks a comment, take it off, and if it is a "
                 "wall and a floor, say %s",
                 DG_REMEDY(reader, "legend", "space=0"));
    /* Without `other`, the symbols of such lines are refused anyway. */
    const char *title = NULL;
    size_t titles = 0;
    for (size_t i = 0; i < count && reader->legend.other.entry.at; i++) {
        const dg_text line = dg_trim(dg_head_of(rows[i].text, LONGEST_CAPTION));
        const dg_census c = dg_census_of_text(reader, line);
        if (may_be_code(reader, line))
            dg_doubt(reader, line.at,
                     "this line looks like code, but no list in it is a map; if its brackets and "
                     "commas are cells, name them in the legend");
        if (!c.scenery && !c.walls && dg_has_words(c) && is_wordy(reader, line) && !titles++)
            title = line.at;
    }
    if (title && 2 * titles < count)
        dg_doubt(reader, title,
                 "this line may be a title or a row; put a blank line between a title and its "
                 "map, or name the row's symbols in the legend");
}
