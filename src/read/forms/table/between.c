/* The lines of a table that hold no row: each is skipped for its reason, or refused. */
#include "read/forms/table/table.h"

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

dungeon_status dg_refuse_totals(const dg_reader *reader, dg_text name, const char *what) {
    dg_text word = name;
    word.end -= word.at < word.end && word.end[-1] == ':';
    for (dg_text rest = word, next; dg_length(next = dg_take_word(&rest, "_"));)
        word = next; /* the last, as in "Row total" */
    if (!dg_is_any(word, "total totals sum sums subtotal mean average"))
        return DUNGEON_OK;
    return DG_REFUSE(reader, name.at,
                     "the %s named `%s` seems to sum up the others; delete it, or "
                     "rename it if it holds cells",
                     what, dg_quoted(name).text);
}

/* "# grid 3" above the third grid says only what the order of the answers does. */
bool dg_is_title_from_gen(dg_text text, size_t number) {
    size_t written;
    text = dg_trim(text);
    if (!dg_starts_with(text, DG_GRID_WORD))
        return false;
    text.at += strlen(DG_GRID_WORD);
    return dg_parse_side(text, &written) && written == number;
}

/* Why a blank line or a border is skipped. Words in its place would be skipped as `words_as`. */
static dg_reason reason_for_border(const dg_table *t, dg_text line, dg_reason words_as) {
    if (line.at == t->header_rule)
        return t->reader->open.rows ? DG_AS_RULE : DG_AS_MARKUP;
    if (dg_is_row_of_dashes(line))
        return DG_AS_BORDER;
    const bool is_empty_row = t->separator != ' ' &&
                              memchr(line.at, t->separator, dg_length(line)) &&
                              !dg_length(dg_take_word(&(dg_text){line.at, line.end}, ",;|\""));
    if (is_empty_row && words_as != DG_AS_FOOTER)
        return DG_AS_EMPTY_ROW;
    if (words_as != DG_AS_COMMENT) /* it is not between two rows */
        return DG_AS_MARKUP;
    if (!dg_length(dg_trim(line)))
        return DG_AS_GAP;
    return t->separator == '|' ? DG_AS_MARKUP : DG_AS_DIVIDER;
}

static dungeon_status skip_lines(const dg_table *t, dg_text lines, dg_reason words_as) {
    while (lines.at < lines.end) {
        const dg_text line = dg_take_line(&lines);
        if (dg_is_border(t, line)) {
            dg_skip(t->reader, line, reason_for_border(t, line, words_as));
            continue;
        }
        const dg_survey survey = dg_survey_line(line, t->separator);
        const bool is_comment = dg_is_comment(&survey, t->reader->open.rows ? t->width : 0);
        DG_TRY(refuse_partial_print(t->reader, line));
        dg_skip(t->reader, line, is_comment ? DG_AS_COMMENT : words_as);
    }
    return DUNGEON_OK;
}

dungeon_status dg_skip_preamble(const dg_table *t, const char *start) {
    dg_text above = {start, t->row->line.at};
    if (t->is_from_gen) {
        dg_skip(t->reader, above, DG_AS_LABEL);
        return DUNGEON_OK;
    }
    if (t->header) {
        const dg_text names = t->header->line;
        DG_TRY(skip_lines(t, (dg_text){start, names.at}, DG_AS_TITLE));
        dg_skip(t->reader, names, DG_AS_HEADER);
        if (dg_trim(names).end[-1] == '\\')
            return DG_REFUSE(
                t->reader, dg_trim(names).end - 1,
                "the table was printed in several blocks of columns; save it with to_csv");
        for (dg_fields f = dg_split(names, t->separator); dg_next_field(&f);)
            DG_TRY(dg_refuse_totals(t->reader, f.bare, "column"));
        above.at = names.at;
        dg_take_line(&above);
    }
    return skip_lines(t, above, DG_AS_TITLE);
}

/* Whether a line is a comment or prose, and no row. One that begins like a number is a row, without
 * the cost of a survey. */
static bool is_remark(const dg_table *t, dg_text line, bool *is_comment) {
    const uint32_t first = dg_peek_char(dg_skip_space(line));
    if (dg_is_digit(first) || first == '-')
        return false;
    const dg_survey survey = dg_survey_line(line, t->separator);
    *is_comment = dg_is_comment(&survey, t->width);
    /* One word among numbers is a row with slips in it, unless it is a label such as "Output:". */
    const bool is_row =
        survey.words == 1 && survey.numbers && (survey.first.end[-1] != ':' || t->has_index);
    return *is_comment || (dg_is_prose(&survey, t->width) && !is_row);
}

static size_t count_words(dg_text text) {
    size_t count = 0;
    while (dg_length(dg_take_word(&text, "")))
        count++;
    return count;
}

/* Whether two comments begin with the same mark, and then have the same first word or as many
 * words. "# level 1" and "# level 2 (hard)" are alike; "# level 1" and "# tricky" are not. */
static bool are_alike(dg_text a, dg_text b) {
    return dg_peek_char(a) == dg_peek_char(b) &&
           (count_words(a) == count_words(b) ||
            dg_is_same_text(dg_take_word(&a, "#/%"), dg_take_word(&b, "#/%")));
}

/* Where this table has a title, another begins at words after a blank line, or at a comment that is
 * like the title. A table of tiles also ends at any line that is neither a row nor a border between
 * two. */
dungeon_status dg_skip_after_row(const dg_table *t, dg_text *text, bool *is_over) {
    const char *const start = text->at, *next_table = NULL;
    dg_text footer = {0}; /* the first line that is words, but no comment */
    bool after_blank = false, is_comment = false;
    for (dg_text rest = *text; rest.at < rest.end; *text = rest) {
        if (dg_is_digit((uint32_t)*rest.at) || (*rest.at == '-' && dg_starts_like_number(rest)))
            break; /* nearly always, so a long line is not searched for its end twice */
        const dg_text line = dg_take_line(&rest), words = dg_trim(line);
        const bool is_border = dg_is_border(t, line);
        if (!is_border && !is_remark(t, line, &is_comment))
            break;
        after_blank |= !dg_length(words);
        const bool is_within_map = (is_border && dg_length(words) && t->separator == '|') ||
                                   dg_is_half_of_line_end(line, text->end);
        const bool is_title =
            !is_border && dg_length(t->title) && !dg_starts_with(words, "output") &&
            (after_blank || (is_comment && are_alike(dg_head_of(t->title, 200), words)));
        if (!next_table && (is_title || (dg_is_of_tiles(t) && !is_within_map)))
            next_table = line.at;
        if (!footer.at && !is_border && !is_comment)
            footer = words;
    }
    *is_over = text->at == text->end || next_table;
    if (next_table && text->at < text->end)
        text->at = next_table;
    if (!*is_over && dg_starts_with(footer, "[,"))
        return DG_REFUSE(
            t->reader, footer.at,
            "the matrix was printed in several blocks of columns; save it with write.csv");
    if (!*is_over && footer.at)
        return DG_REFUSE(t->reader, footer.at,
                         "`%s` is not a row of numbers, but more rows follow it; for several "
                         "grids, give each a title, and a blank line before that",
                         dg_quoted(footer).text);
    return skip_lines(t, (dg_text){start, text->at}, *is_over ? DG_AS_FOOTER : DG_AS_COMMENT);
}
