/* Works out how a table is punctuated: its separator and its decimal mark. */
#include "read/forms/table/sample.h"

enum { SAMPLE_BYTES = 8192, FEWEST_LINES = 4, LINE_SAMPLE = 2048 };

char dg_take_separator_hint(dg_text *text) {
    dg_text start = {text->at, text->at + DG_MIN(dg_length(*text), 16)},
            line = dg_take_line(&start);
    line.at += dg_peek_char(line) == '"';
    if (!dg_starts_with(line, "sep=") || dg_length(line) < 5 ||
        !dg_is_one_of((uint32_t)line.at[4], "|\t;, "))
        return 0;
    dg_take_line(text);
    return line.at[4];
}

static void collect(dg_sample *s, dg_text text) {
    size_t digit_lines = 0, bytes = 0, barred_lines = 0;
    s->rulings = (dg_rulings){0};
    for (s->count = 0; s->count < DG_SAMPLE_LINES && text.at < text.end &&
                       (digit_lines < FEWEST_LINES || bytes < SAMPLE_BYTES);) {
        const dg_text line = dg_take_line(&text);
        barred_lines += memchr(line.at, '|', dg_length(line)) != NULL;
        if (barred_lines == 1 && dg_is_row_of_dashes(line) && dg_contains_any(line, "|- -|"))
            s->rulings.are_all = true;
        if (barred_lines == 2 && !s->rulings.under_header && dg_is_row_of_dashes(line))
            s->rulings.under_header = line.at;
        if (dg_is_ruling(s->rulings, line) || dg_is_filler(line))
            continue;
        s->lines[s->count++].line = line;
        digit_lines += dg_length(line) > LINE_SAMPLE / 8 || !dg_is_letter(dg_peek_char(line));
        bytes += dg_length(line);
    }
}

/* Tries each separator, and takes the one that yields the most cells. The first line counts for
 * half as much again. In a tie the earlier wins, so a comma or a space, which can stand within a
 * number, comes last. */
static char choose_separator(const dg_sample *s) {
    char best = ' ';
    size_t most = 0, framed = 0;
    for (size_t i = 0; i < s->count; i++)
        framed += dg_peek_char(dg_skip_space(s->lines[i].line)) == '|' &&
                  dg_trim(s->lines[i].line).end[-1] == '|';
    if (framed == s->count && s->count &&
        dg_survey_line(dg_head_of(s->lines[0].line, LINE_SAMPLE), '|').width > 1)
        return '|'; /* however a cell is mistyped */
    for (const char *separator = "|\t;, "; *separator; separator++) {
        size_t cells = 0;
        for (size_t i = 0; i < s->count; i++) {
            dg_text line = s->lines[i].line;
            line.end = line.at + DG_MIN(dg_length(line), (size_t)LINE_SAMPLE);
            const dg_survey survey = dg_survey_line(line, *separator);
            /* A title's words and numbers say nothing about the rows. */
            const size_t found = survey.count[DG_LOOKS_NUMBER] + survey.count[DG_LOOKS_WALL];
            if (dg_filled(&survey) + survey.count[DG_LOOKS_EMPTY] > 1 &&
                survey.count[DG_LOOKS_WORD] <= found && !dg_is_comment(&survey, survey.width))
                cells += found * (i ? 2 : 3);
        }
        if (cells > most) {
            most = cells;
            best = *separator;
        }
    }
    return (char)(most ? best : ';');
}

/* Whether `line` is words that follow a row and a blank line. They are the title of another table,
 * so the sample ends there. */
static bool begins_next_table(const dg_survey *row, const dg_survey *line) {
    dg_text between = {row->line.end, line->line.at};
    dg_take_line(&between);
    return between.at < between.end &&
           row->count[DG_LOOKS_NUMBER] > row->count[DG_LOOKS_WORD] + 1 && !dg_is_comment(row, 0) &&
           line->count[DG_LOOKS_WORD] > dg_numeric(line) && dg_is_prose(line, row->width) &&
           row->first_look != DG_LOOKS_MISTYPED;
}

char dg_take_sample(dg_sample *s, dg_text text, char separator) {
    collect(s, text);
    if (!separator)
        separator = choose_separator(s);
    for (size_t i = 0; i < s->count; i++) {
        s->lines[i] = dg_survey_line(s->lines[i].line, separator);
        if (i && begins_next_table(&s->lines[i - 1], &s->lines[i]))
            s->count = i;
    }
    return separator;
}

void dg_find_decimal_mark(dg_reader *reader, const dg_sample *s, char separator) {
    dg_syntax *syntax = &reader->syntax;
    bool integers = false, commas = false;
    syntax->decimal_mark = 0;
    for (size_t i = s->first_row; i < s->count && !syntax->decimal_mark; i++) {
        dg_splitter splitter = dg_split(s->lines[i].line, separator);
        size_t fields = 0;
        for (dg_text field;
             !syntax->decimal_mark && fields++ < LINE_SAMPLE && dg_next_field(&splitter, &field);) {
            dg_decimal number;
            char shown = 0;
            dg_verdict verdict = dg_parse_decimal(syntax, field, &number, &shown);
            integers |= verdict == DG_CELL && !shown;
            commas |= verdict == DG_TWO_MARKS && memchr(field.at, ',', dg_length(field));
            syntax->decimal_mark = (char)(verdict == DG_CELL ? shown : 0);
        }
    }
    if (reader->options.decimal_comma != DUNGEON_GUESS)
        syntax->decimal_mark = reader->options.decimal_comma == DUNGEON_YES ? ',' : '.';
    else if (!syntax->decimal_mark && !commas &&
             (separator == ',' || separator == ' ' || !integers))
        syntax->decimal_mark = '.';
}

void dg_find_accounting(dg_reader *reader, const dg_sample *s, char separator) {
    bool has_brackets = false, has_minus = false;
    bool are_asides = separator == ' '; /* as in "5 (3) 7 (2)" */
    for (size_t i = s->first_row; i < s->count; i++) {
        const dg_text line = dg_head_of(s->lines[i].line, LINE_SAMPLE);
        dg_splitter splitter = dg_split(line, separator);
        size_t index = 0;
        for (dg_text field; !s->lines[i].count[DG_LOOKS_WORD] || dg_numeric(&s->lines[i]) > 1;) {
            if (!dg_next_field(&splitter, &field))
                break;
            has_brackets |= dg_is_bracketed_number(field);
            has_minus |=
                dg_starts_like_number(field) && !dg_is_one_of((uint32_t)*field.at, "+.0123456789");
            are_asides &= dg_is_bracketed_number(field) == index++ % 2;
        }
    }
    if (has_brackets && !has_minus && !are_asides && !reader->syntax.accounting) {
        reader->syntax.accounting = true;
        dg_note(reader, "numbers in round brackets were read as losses, as in accounts");
    }
}

/* Lines of equally many digits are refused if one has a leading zero, or is too long for a cell.
 * Otherwise they are one column, as `gen` and `table` write it. */
dungeon_status dg_check_for_digit_map(dg_reader *reader, const dg_sample *s) {
    const size_t length = dg_length(dg_trim(s->lines[s->first_row].line));
    const char *zero = NULL;
    if (reader->options.format != DUNGEON_FORMAT_AUTO || reader->legend.is_given ||
        s->count - s->first_row < 2 || length < 2)
        return DUNGEON_OK;
    for (size_t i = s->first_row; i < s->count; i++) {
        const dg_text line = dg_trim(s->lines[i].line);
        if (!dg_numeric(&s->lines[i]))
            continue;
        for (const char *at = line.at; at < line.end; at++)
            if (!dg_is_digit((uint32_t)*at) || dg_length(line) != length)
                return DUNGEON_OK;
        zero = !zero && (*line.at == '0' || length > 10) ? line.at : zero;
    }
    if (zero)
        return DG_REFUSE(
            reader, zero,
            "each line may be one number, or a row with a digit for each cell; put "
            "spaces between the cells, name the digits with %s, or take one column with %s",
            DG_REMEDY(reader, "legend", NULL), DG_REMEDY(reader, "format", "table"));
    if (length > 2)
        dg_doubt(
            reader, s->lines[s->first_row].line.at,
            "each line was read as one number; if each digit is a cell, put spaces between them");
    return DUNGEON_OK;
}
