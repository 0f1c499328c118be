/* The lines of a table that hold no row: each is skipped for its reason, or refused. */
#include "read/forms/table/layout.h"

/* R, pandas and MATLAB add a line when they print only part of a grid, or print it in blocks. Such
 * a grid is refused. */
static dungeon_status refuse_partial_print(const dg_reader *reader, dg_text line) {
    const char *const start = dg_skip_space(line).at;
    dg_text last = {line.at, line.at};
    bool after_columns = false;
    for (dg_text word; dg_length(word = dg_take_word(&line, ",.:()[]")); last = word) {
        if (dg_is_any(word, "omitted truncated") ||
            (dg_is_any(last, "more") &&
             dg_is_any(word, "row rows column columns variable variables")))
            return DG_REFUSE(reader, start,
                             "this line says that cells were left out when the grid was printed; "
                             "save them all, as with write.csv or to_csv");
        if (after_columns && dg_is_any(word, "through"))
            return DG_REFUSE(reader, start,
                             "the matrix was printed in several blocks of columns; save it with "
                             "writematrix or csvwrite");
        after_columns = dg_is_any(last, "columns") && dg_starts_like_number(word);
    }
    return DUNGEON_OK;
}

/* Separators and nothing else, where a border would have dashes too. */
static bool is_empty_row(dg_text line, char separator) {
    return separator != ' ' && memchr(line.at, separator, dg_length(line)) &&
           !dg_length(dg_take_word(&line, ",;|\""));
}

dungeon_status dg_skip_lines(dg_reader *reader, const dg_layout *layout, dg_text lines,
                             dg_reason words_as, bool is_inside) {
    while (lines.at < lines.end) {
        const dg_text line = dg_take_line(&lines);
        if (line.at == layout->rulings.under_header) {
            dg_skip(reader, line, reader->open.rows ? DG_AS_RULE : DG_AS_MARKUP);
        } else if (dg_is_ruling(layout->rulings, line)) {
            dg_skip(reader, line, DG_AS_BORDER);
        } else if (!dg_is_filler(line)) {
            const dg_survey survey = dg_survey_line(line, layout->separator);
            DG_TRY(refuse_partial_print(reader, line));
            dg_skip(reader, line,
                    dg_is_comment(&survey, reader->open.rows ? layout->width : 0) ? DG_AS_COMMENT
                                                                                  : words_as);
        } else if (is_empty_row(line, layout->separator) && words_as != DG_AS_FOOTER) {
            dg_skip(reader, line, DG_AS_EMPTY_ROW);
        } else {
            const dg_reason border = layout->separator == '|' ? DG_AS_MARKUP : DG_AS_DIVIDER;
            dg_skip(reader, line,
                    !is_inside                 ? DG_AS_MARKUP
                    : dg_length(dg_trim(line)) ? border
                                               : DG_AS_GAP);
        }
    }
    return DUNGEON_OK;
}

/* Whether a line is a comment or prose, and no row. One that begins like a number is a row, without
 * the cost of a survey. */
static bool is_remark(const dg_layout *layout, dg_text line, bool *is_comment) {
    const uint32_t first = dg_peek_char(dg_skip_space(line));
    if (dg_is_digit(first) || first == '-')
        return false;
    const dg_survey survey = dg_survey_line(line, layout->separator);
    *is_comment = dg_is_comment(&survey, layout->width);
    /* One word among numbers is a row with slips in it, unless it is a label such as "Output:". */
    const bool is_row = survey.count[DG_LOOKS_WORD] == 1 && survey.count[DG_LOOKS_NUMBER] &&
                        (survey.first.end[-1] != ':' || layout->has_index);
    return *is_comment || (dg_is_prose(&survey, layout->width) && !is_row);
}

static size_t count_words(dg_text text) {
    size_t count = 0;
    while (dg_length(dg_take_word(&text, "")))
        count++;
    return count;
}

/* As "# level 1" and "# level 2" are: one mark, and then one first word or count of words. */
static bool are_alike(dg_text a, dg_text b) {
    const bool same_mark = dg_peek_char(a) == dg_peek_char(b),
               same_count = count_words(a) == count_words(b);
    const dg_text x = dg_take_word(&a, "#/%"), y = dg_take_word(&b, "#/%");
    return same_mark &&
           (same_count || (dg_length(x) == dg_length(y) && !memcmp(x.at, y.at, dg_length(x))));
}

/* Where this table has a title, another begins at words after a blank line, or at a comment that is
 * like the title. A map also ends at any line that is neither a row nor a border between two. */
dg_interval dg_take_interval(const dg_layout *layout, dg_text *text) {
    dg_interval found = {.lines = {text->at, text->at}};
    bool after_blank = false, is_comment = false;
    for (dg_text rest = *text; rest.at < rest.end; *text = rest) {
        const uint32_t first = dg_peek_char(rest);
        if (dg_is_digit(first) || (first == '-' && dg_starts_like_number(rest)))
            break; /* nearly always, so a long line is not searched for its end twice */
        const dg_text line = dg_take_line(&rest), words = dg_trim(line);
        after_blank |= !dg_length(words);
        const bool is_border = dg_is_ruling(layout->rulings, line) || dg_is_filler(line);
        if (!is_border && !is_remark(layout, line, &is_comment))
            break;
        const bool is_within_map = (is_border && dg_length(words) && layout->separator == '|') ||
                                   dg_is_half_of_line_end(line, text->end);
        if (layout->is_map && !found.title && !is_within_map)
            found.title = line.at;
        if (is_border)
            continue;
        if (!found.footer.at && !is_comment)
            found.footer = words;
        if (!found.title && dg_length(layout->title) && !dg_starts_with(words, "output") &&
            (after_blank || (is_comment && are_alike(dg_head_of(layout->title, 200), words))))
            found.title = line.at;
    }
    found.lines.end = text->at;
    return found;
}
