/* Works out how a table is punctuated: its separator, and how it writes numbers. */
#include "read/forms/table/table.h"

enum { SAMPLE_BYTES = 8192, FEWEST_LINES = 4, LINE_SAMPLE = 2048 };

char dg_take_separator_hint(dg_text *text) {
    dg_text start = dg_head_of(*text, 16), line = dg_take_line(&start);
    line.at += dg_peek_char(line) == '"';
    if (!dg_starts_with(line, "sep=") || dg_length(line) < 5 ||
        !dg_is_one_of((uint32_t)line.at[4], "|\t;, "))
        return 0;
    dg_take_line(text);
    return line.at[4];
}

static void collect(dg_table *t, dg_text text) {
    size_t likely_rows = 0, bytes = 0, barred_lines = 0;
    for (t->end = t->sample; t->end < t->sample + DG_COUNT(t->sample) && text.at < text.end &&
                             (likely_rows < FEWEST_LINES || bytes < SAMPLE_BYTES);) {
        const dg_text line = dg_take_line(&text);
        barred_lines += dg_has_any_byte(line, "|");
        if (barred_lines == 1 && dg_is_row_of_dashes(line) && dg_contains_any(line, "|- -|"))
            t->is_ruled = true;
        if (barred_lines == 2 && !t->header_rule && dg_is_row_of_dashes(line))
            t->header_rule = line.at;
        if (dg_is_border(t, line))
            continue;
        t->end++->line = line;
        likely_rows += dg_length(line) > LINE_SAMPLE / 8 || !dg_is_letter(dg_peek_char(line));
        bytes += dg_length(line);
    }
}

/* How many cells a separator yields. The first line counts for half as much again. */
static size_t score(const dg_table *t, char separator) {
    size_t sum = 0;
    for (const dg_survey *line = t->sample; line < t->end; line++) {
        const dg_survey s = dg_survey_line(dg_head_of(line->line, LINE_SAMPLE), separator);
        const size_t cells = s.numbers + s.walls;
        /* A title's words and numbers say nothing about the rows. */
        if (s.filled + s.empties > 1 && s.words <= cells && !dg_is_comment(&s, s.width))
            sum += cells * (line == t->sample ? 3 : 2);
    }
    return sum;
}

/* In a tie the earlier wins, so a comma or a space, which can stand within a number, comes last. */
static char choose_separator(const dg_table *t) {
    bool is_framed = t->end > t->sample;
    for (const dg_survey *line = t->sample; line < t->end; line++)
        is_framed &= *dg_trim(line->line).at == '|' && dg_trim(line->line).end[-1] == '|';
    if (is_framed && dg_survey_line(dg_head_of(t->sample->line, LINE_SAMPLE), '|').width > 1)
        return '|'; /* however a cell is mistyped */
    char best = ';';
    size_t most = 0;
    for (const char *separator = "|\t;, "; *separator; separator++) {
        const size_t cells = score(t, *separator);
        if (cells > most) {
            most = cells;
            best = *separator;
        }
    }
    return best;
}

/* Once the caller has said that a comma begins a fraction, the line -4,00 is one cell. */
static bool is_column_of_fractions(const dg_table *t) {
    const dg_syntax with_comma = {.decimal_mark = ','};
    dg_decimal number;
    return t->reader->options.decimal_comma == DUNGEON_YES && !dg_is_stored(t->reader) &&
           t->end > t->sample &&
           dg_parse_decimal(&with_comma, dg_trim(t->end[-1].line), &number, NULL) == DG_CELL;
}

/* Whether `line` is words that follow a row and a blank line. They are the title of another table,
 * so the sample ends there. */
static bool begins_next_table(const dg_survey *row, const dg_survey *line) {
    dg_text between = {row->line.end, line->line.at};
    dg_take_line(&between);
    return between.at < between.end && row->numbers > row->words + 1 && !dg_is_comment(row, 0) &&
           line->words > line->numeric && dg_is_prose(line, row->width) &&
           row->first_look != DG_LOOKS_MISTYPED;
}

static void survey_all(dg_table *t, char separator) {
    t->separator = separator;
    for (dg_survey *line = t->sample; line < t->end; line++) {
        *line = dg_survey_line(line->line, separator);
        if (line > t->sample && begins_next_table(line - 1, line))
            t->end = line;
    }
}

void dg_take_sample(dg_table *t, dg_text text, char separator) {
    collect(t, text);
    survey_all(t, (char)(separator ? separator : choose_separator(t)));
    if (t->separator == ',' && is_column_of_fractions(t))
        survey_all(t, ';');
}

/* From the first number that shows it. Otherwise it is a point, unless the table may be European:
 * then it stays open, and a number such as 1.234 is refused. */
static char find_decimal_mark(const dg_table *t) {
    const dg_syntax either = {.accounting = t->reader->syntax.accounting};
    bool has_integer = false, has_comma = false;
    if (t->reader->options.decimal_comma != DUNGEON_GUESS)
        return t->reader->options.decimal_comma == DUNGEON_YES ? ',' : '.';
    for (const dg_survey *line = t->row; line < t->end; line++) {
        for (dg_fields f = dg_split(line->line, t->separator);
             f.count < LINE_SAMPLE && dg_next_field(&f);) {
            dg_decimal number;
            char shown = 0;
            const dg_verdict verdict = dg_parse_decimal(&either, f.bare, &number, &shown);
            if (verdict == DG_CELL && shown)
                return shown;
            has_integer |= verdict == DG_CELL;
            has_comma |= verdict == DG_TWO_MARKS && dg_has_any_byte(f.bare, ",");
        }
    }
    return has_comma || (has_integer && t->separator != ',' && t->separator != ' ') ? '\0' : '.';
}

/* Whether the rows have cells like (4), and no minus. */
static bool is_accounting(const dg_table *t) {
    bool has_brackets = false;
    bool are_asides = t->separator == ' '; /* as in "5 (3) 7 (2)" */
    for (const dg_survey *line = t->row; line < t->end; line++) {
        if (line->words && line->numeric <= 1)
            continue;
        for (dg_fields f = dg_split(dg_head_of(line->line, LINE_SAMPLE), t->separator);
             dg_next_field(&f);) {
            if (dg_starts_like_number(f.bare) &&
                !dg_is_one_of((uint32_t)*f.bare.at, "+.0123456789"))
                return false;
            has_brackets |= dg_is_bracketed_number(f.bare);
            are_asides &= dg_is_bracketed_number(f.bare) == (f.count % 2 == 0);
        }
    }
    return has_brackets && !are_asides;
}

/* Lines of equally many digits are refused if one has a leading zero, or is too long for a cell.
 * Otherwise they are one column, as `gen` and `table` write it. */
static dungeon_status check_for_digit_map(const dg_table *t) {
    dg_reader *reader = t->reader;
    const size_t length = dg_length(dg_trim(t->row->line));
    const char *zero = NULL;
    if (reader->options.format != DUNGEON_FORMAT_AUTO || reader->legend.is_given ||
        t->end - t->row < 2 || length < 2)
        return DUNGEON_OK;
    for (const dg_survey *row = t->row; row < t->end; row++) {
        const dg_text line = dg_trim(row->line);
        for (const char *at = line.at; row->numeric && at < line.end; at++)
            if (!dg_is_digit((uint32_t)*at) || dg_length(line) != length)
                return DUNGEON_OK;
        if (row->numeric && !zero && (*line.at == '0' || length > 10))
            zero = line.at;
    }
    if (zero)
        return DG_REFUSE(
            reader, zero,
            "each line may be one number, or a row with a digit for each cell; put "
            "spaces between the cells, name the digits with %s, or take one column with %s",
            DG_REMEDY(reader, "legend", NULL), DG_REMEDY(reader, "format", "table"));
    if (length > 2)
        dg_doubt(
            reader, t->row->line.at,
            "each line was read as one number; if each digit is a cell, put spaces between them");
    return DUNGEON_OK;
}

dungeon_status dg_find_notation(const dg_table *t) {
    dg_syntax *syntax = &t->reader->syntax;
    if (!syntax->accounting && is_accounting(t)) {
        syntax->accounting = true;
        dg_note(t->reader, "numbers in round brackets were read as losses, as in accounts");
    }
    syntax->decimal_mark = find_decimal_mark(t);
    return t->row->width == 1 ? check_for_digit_map(t) : DUNGEON_OK;
}
