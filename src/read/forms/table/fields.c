/* The fields of one line of a table. */
#include "read/forms/table/fields.h"

static bool is_bar(uint32_t c) {
    return c == '|' || c == 0x2502 || c == 0x2503 || c == 0x2506 || c == 0x250a || c == 0x2551;
}

static bool separates(uint32_t c, char separator) {
    return separator == ' '   ? dg_is_space(c)
           : separator == '|' ? is_bar(c)
                              : c == (uint32_t)separator;
}

dg_splitter dg_split(dg_text line, char separator) {
    if (separator == ' ' || separator == '|')
        line = dg_trim(line);
    if (separator == '|' && is_bar(dg_peek_char(line)))
        dg_take_char(&line);
    if (separator == ' ' && line.at < line.end && dg_is_one_of((uint32_t)line.end[-1], ",;"))
        line.end--;
    return (dg_splitter){.rest = line, .separator = separator};
}

/* A label is in round brackets and has no digit, like (K) or (start). Returns its end. */
static const char *label_end(dg_text text) {
    if (dg_peek_char(text) != '(')
        return NULL;
    for (const char *at = text.at + 1;
         at < text.end && at < text.at + 40 && !dg_is_digit((uint32_t)*at); at++)
        if (*at == ')')
            return at + 1;
    return NULL;
}

static dg_text unwrap(dg_text field) {
    while (dg_length(field) >= 2 && *field.at == field.end[-1] &&
           dg_is_one_of((uint32_t)*field.at, "\"'*`"))
        field = dg_trim((dg_text){field.at + 1, field.end - 1});
    return field;
}

static dg_text bare(dg_text field) {
    field = dg_trim(field);
    if (field.at == field.end ||
        (dg_is_digit((uint32_t)field.end[-1]) && !dg_is_one_of((uint32_t)*field.at, "('\\")))
        return field;
    field = unwrap(field);
    dg_text number = field;
    number.at += dg_starts_with(number, "\\-"); /* Markdown's escape */
    number.at += dg_peek_char(number) == '\'';  /* how a spreadsheet marks a number as text */
    const char *open = memchr(number.at, '(', dg_length(number));
    const char *close = open ? label_end((dg_text){open, number.end}) : NULL;
    if (close && open == number.at)
        number.at = close;
    else if (close == number.end)
        number.end = open;
    number = unwrap(dg_trim(number));
    return dg_starts_like_number(number) || dg_is_wall_word(number) ? number : field;
}

bool dg_next_field(dg_splitter *splitter, dg_text *field) {
    dg_text *rest = &splitter->rest;
    const char separator = splitter->separator;
    if (splitter->done)
        return false;
    *field = *rest;
    splitter->done = true;
    for (bool quoted = false; rest->at < rest->end;) {
        const char *at = rest->at;
        const uint32_t c = dg_take_char(rest);
        if (c == '"')
            quoted = !quoted && memchr(rest->at, '"', dg_length(*rest));
        if (quoted || !separates(c, separator))
            continue;
        if (separator == ' ') {
            *rest = dg_skip_space(*rest);
            const char *label = label_end(*rest);
            if (label) {
                rest->at = label;
                continue;
            }
        }
        field->end = at;
        splitter->done = false;
        break;
    }
    splitter->whole = *field;
    *field = bare(*field);
    return true;
}

bool dg_is_row_of_dashes(dg_text line) {
    size_t bars = 0, walls = 0;
    bool is_after_wall = false;
    while (line.at < line.end) {
        const uint32_t c = dg_take_char(&line);
        if (c == '-' && dg_peek_char(line) == '-' && !is_after_wall) {
            line.at++;
            walls++;
            is_after_wall = true;
        } else if (is_bar(c)) {
            bars++;
            is_after_wall = false;
        } else if (!dg_is_space(c)) {
            return false;
        }
    }
    return bars && walls;
}

bool dg_is_filler(dg_text line) {
    const dg_text whole = line;
    size_t dashes = 0, run = 0, longest = 0;
    bool ruled = false;
    if (dg_starts_with(dg_skip_space(line), "```"))
        return true;
    while (line.at < line.end) {
        const uint32_t c = dg_take_char(&line);
        const bool dash = dg_is_one_of(c, "-=_~+:");
        if (!dash && !dg_is_space(c) && !dg_is_one_of(c, ",;|\"") && (c < 0x2500 || c > 0x257f))
            return false;
        ruled |= c == '|' || (c >= 0x2500 && c <= 0x257f);
        dashes += dash;
        run = dash ? run + 1 : 0;
        longest = DG_MAX(longest, run);
    }
    return (!dashes || ruled || longest >= 3) && !dg_is_row_of_dashes(whole);
}

static const dg_syntax any_mark = {.accounting = true, .divisor = 1};

bool dg_field_integer(dg_text field, int32_t *value) {
    return dg_parse_cell(&any_mark, field, value) == DG_CELL && *value != DG_INT32_WALL;
}

dg_look dg_look_of(dg_text field) {
    int32_t cell;
    if (field.at == field.end)
        return DG_LOOKS_EMPTY;
    const dg_verdict verdict = dg_parse_cell(&any_mark, field, &cell);
    if (verdict != DG_NOT_A_NUMBER)
        return verdict == DG_CELL && cell == DG_INT32_WALL ? DG_LOOKS_WALL : DG_LOOKS_NUMBER;
    if (*field.at == '[' && field.end[-1] == ']' && (field.at[1] == ',' || field.end[-2] == ','))
        return DG_LOOKS_WORD; /* R's names for rows and columns: [1,] and [,1] */
    if ((*field.at == '#' && dg_is_one_of((uint32_t)field.end[-1], "!?") &&
         dg_length(field) < 16) ||
        dg_starts_with(field, "err:"))
        return DG_LOOKS_MISTYPED; /* a spreadsheet's error, such as #DIV/0! */
    size_t digits = 0, letters = 0, lookalikes = 0, spaces = 0;
    for (dg_text rest = field; rest.at < rest.end;) {
        const uint32_t c = dg_take_char(&rest);
        digits += dg_is_digit(c) || (c >= 0xff10 && c <= 0xff19);
        spaces += dg_is_space(c);
        lookalikes += dg_is_one_of(c, "OoIl");
        letters += dg_is_letter(c) || (c >= 0xc0 && c < 0x2000) || (c >= 0x3040 && c < 0xff00);
    }
    const bool leads = dg_starts_like_number(field) || dg_is_one_of(dg_peek_char(field), "+-");
    if (digits && (letters == lookalikes || (leads && (letters < 3 || !spaces))))
        return DG_LOOKS_MISTYPED;
    return letters == lookalikes ? DG_LOOKS_UNCLEAR : DG_LOOKS_WORD;
}

/* Follows fields that count up from 0 or 1. `next` starts at -1, and ends at -2 if they do not. */
static void follow_count(int64_t *next, dg_text field) {
    int32_t value;
    bool follows = *next != -2 && dg_field_integer(field, &value) &&
                   (*next == -1 ? value == 0 || value == 1 : value == *next);
    *next = follows ? (int64_t)value + 1 : -2;
}

bool dg_begins_remark(dg_splitter splitter, dg_text field) {
    const bool is_marked = dg_starts_with(field, "//") || dg_starts_with(field, "<-");
    const bool after_mark = splitter.separator == ' ' && dg_is_any(field, "# %");
    if (after_mark && !dg_next_field(&splitter, &field))
        return false;
    if (!is_marked && dg_look_of(field) != DG_LOOKS_WORD)
        return false;
    if (is_marked || after_mark)
        return true;
    while (dg_next_field(&splitter, &field))
        if (dg_starts_like_number(field))
            return false;
    return true;
}

dg_survey dg_survey_line(dg_text line, char separator) {
    dg_survey survey = {.line = line, .first = {line.at, line.at}};
    dg_splitter splitter = dg_split(line, separator);
    int64_t all = -1, rest = -1;
    size_t index = 0, filled = 0;
    for (dg_text field; dg_next_field(&splitter, &field); index++) {
        const dg_look look = dg_look_of(field);
        /* Only the first word after two numbers is asked, so that a line is split at most twice. */
        if (look != DG_LOOKS_NUMBER && look != DG_LOOKS_EMPTY &&
            survey.count[DG_LOOKS_NUMBER] >= 2 &&
            survey.count[DG_LOOKS_WORD] == (survey.first_look == DG_LOOKS_WORD) &&
            dg_begins_remark(splitter, field)) {
            for (survey.remark_fields = 1; separator != ' ' && dg_next_field(&splitter, &field);)
                survey.remark_fields += dg_length(field) > 0;
            break;
        }
        survey.count[look]++;
        if (look == DG_LOOKS_EMPTY)
            continue;
        survey.width = index + 1;
        follow_count(&all, field);
        if (filled == 0) {
            survey.lead = index;
            survey.first = field;
            survey.first_look = look;
        } else {
            follow_count(&rest, field);
        }
        if (filled++ == 1)
            survey.second_look = look;
    }
    survey.counts_up = all > 0;
    survey.rest_counts_up = rest > 0;
    return survey;
}

bool dg_is_comment(const dg_survey *line, size_t width) {
    const dg_text text = dg_skip_space(line->line);
    if (dg_starts_with(text, "//") || dg_starts_with(text, "%"))
        return true;
    /* # is also a wall, and begins a spreadsheet's errors, so a line that could be a row is one. */
    if (!dg_starts_with(text, "#") ||
        (line->first_look == DG_LOOKS_MISTYPED && !dg_starts_with(text, "# ")))
        return false;
    if (line->width != width)
        return dg_filled(line) == 1 || line->count[DG_LOOKS_WORD];
    return line->first_look == DG_LOOKS_WORD ? dg_starts_with(text, "# ") || !dg_numeric(line)
                                             : line->second_look == DG_LOOKS_WORD;
}

bool dg_is_prose(const dg_survey *line, size_t width) {
    const dg_text text = dg_trim(line->line);
    const bool announces =
        dg_length(text) && dg_is_one_of((uint32_t)text.end[-1], "=:") && !dg_numeric(line);
    return (line->width != width || announces) && line->count[DG_LOOKS_WORD] &&
           (line->count[DG_LOOKS_WORD] >= dg_numeric(line) || line->count[DG_LOOKS_WORD] >= 2);
}
