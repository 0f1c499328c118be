/* The fields of one line of a table. */
#include "read/forms/table/table.h"

static bool is_bar(uint32_t c) {
    return c == '|' || c == 0x2502 || c == 0x2503 || c == 0x2506 || c == 0x250a || c == 0x2551;
}

static bool separates(uint32_t c, char separator) {
    return separator == ' '   ? dg_is_space(c)
           : separator == '|' ? is_bar(c)
                              : c == (uint32_t)separator;
}

dg_fields dg_split(dg_text line, char separator) {
    if (separator == ' ' || separator == '|')
        line = dg_trim(line);
    if (separator == '|' && is_bar(dg_peek_char(line)))
        dg_take_char(&line);
    if (separator == ' ' && line.at < line.end && dg_is_one_of((uint32_t)line.end[-1], ",;"))
        line.end--;
    return (dg_fields){.rest = line, .separator = separator};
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

bool dg_next_field(dg_fields *f) {
    dg_text *rest = &f->rest;
    if (f->is_last)
        return false;
    f->whole = *rest;
    f->is_last = true;
    for (bool quoted = false; f->is_last && rest->at < rest->end;) {
        const char *const at = rest->at;
        const uint32_t c = dg_take_char(rest);
        if (c == '"')
            quoted = !quoted && memchr(rest->at, '"', dg_length(*rest));
        if (quoted || !separates(c, f->separator))
            continue;
        if (f->separator == ' ')
            *rest = dg_skip_space(*rest);
        if (f->separator == ' ' && label_end(*rest)) { /* it is part of the field before it */
            rest->at = label_end(*rest);
            continue;
        }
        f->whole.end = at;
        f->is_last = false;
    }
    f->bare = bare(f->whole);
    f->count++;
    return true;
}

bool dg_is_row_of_dashes(dg_text line) {
    dg_fields f = {.rest = line, .separator = '|'};
    while (dg_next_field(&f))
        if (dg_length(dg_trim(f.whole)) && !dg_is_any(dg_trim(f.whole), "--"))
            return false;
    return f.count > 1 && dg_has_any_byte(line, "-");
}

/* A dash or two without a bar could be a cell. */
bool dg_is_filler(dg_text line) {
    bool has_dash = false, is_ruled = false;
    size_t run = 0; /* of dashes */
    for (dg_text rest = line; rest.at < rest.end;) {
        const uint32_t c = dg_take_char(&rest);
        const bool draws_box = c >= 0x2500 && c <= 0x257f;
        run = dg_is_one_of(c, "-=_~+:") ? run + 1 : 0;
        if (!run && !draws_box && !dg_is_space(c) && !dg_is_one_of(c, ",;|\""))
            return dg_starts_with(dg_skip_space(line), "```");
        has_dash |= run > 0;
        is_ruled |= run == 3 || c == '|' || draws_box;
    }
    return (!has_dash || is_ruled) && !dg_is_row_of_dashes(line);
}

static const dg_syntax any_mark = {.accounting = true, .divisor = 1};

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
        digits += dg_is_digit(dg_narrow_digit(c));
        spaces += dg_is_space(c);
        lookalikes += dg_is_one_of(c, "OoIl");
        letters += dg_is_letter(c) || (c >= 0xc0 && c < 0x2000) || (c >= 0x3040 && c < 0xff00);
    }
    const bool leads = dg_starts_like_number(field) || dg_is_one_of(dg_peek_char(field), "+-");
    if (digits && (letters == lookalikes || (leads && (letters < 3 || !spaces))))
        return DG_LOOKS_MISTYPED;
    return letters == lookalikes ? DG_LOOKS_UNCLEAR : DG_LOOKS_WORD;
}

void dg_follow_count(int64_t *next, dg_text field) {
    int32_t value;
    const bool follows = *next >= 0 && dg_parse_cell(&any_mark, field, &value) == DG_CELL &&
                         (value == *next || (value == 1 && *next == 0));
    *next = follows ? (int64_t)value + 1 : -1;
}

bool dg_begins_remark(dg_fields f) {
    if (dg_starts_with(f.bare, "//") || dg_starts_with(f.bare, "<-"))
        return true;
    if (f.separator == ' ' && dg_is_any(f.bare, "# %"))
        return dg_next_field(&f) && dg_look_of(f.bare) == DG_LOOKS_WORD;
    if (dg_look_of(f.bare) != DG_LOOKS_WORD)
        return false;
    while (dg_next_field(&f))
        if (dg_starts_like_number(f.bare))
            return false;
    return true;
}

dg_survey dg_survey_line(dg_text line, char separator) {
    dg_survey s = {.line = line, .first = {line.at, line.at}};
    int64_t all = 0, rest = 0;
    for (dg_fields f = dg_split(line, separator); dg_next_field(&f);) {
        const dg_look look = dg_look_of(f.bare);
        s.empties += look == DG_LOOKS_EMPTY;
        if (look == DG_LOOKS_EMPTY)
            continue;
        /* Only the first word after two numbers is asked, so that a line is split at most twice. */
        if (look != DG_LOOKS_NUMBER && s.numbers >= 2 &&
            s.words == (s.first_look == DG_LOOKS_WORD) && dg_begins_remark(f)) {
            for (s.remark_fields = 1; separator != ' ' && dg_next_field(&f);)
                s.remark_fields += dg_length(f.bare) > 0;
            break;
        }
        s.numbers += look == DG_LOOKS_NUMBER;
        s.numeric += look == DG_LOOKS_NUMBER || look == DG_LOOKS_MISTYPED;
        s.walls += look == DG_LOOKS_WALL;
        s.words += look == DG_LOOKS_WORD;
        s.width = f.count;
        dg_follow_count(&all, f.bare);
        if (++s.filled == 1) {
            s.lead = f.count - 1;
            s.first = f.bare;
            s.first_look = look;
        } else {
            dg_follow_count(&rest, f.bare);
        }
        if (s.filled == 2)
            s.second_look = look;
    }
    s.counts_up = all > 0;
    s.rest_counts_up = rest > 0;
    return s;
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
        return line->filled == 1 || line->words;
    return line->first_look == DG_LOOKS_WORD ? dg_starts_with(text, "# ") || !line->numeric
                                             : line->second_look == DG_LOOKS_WORD;
}

bool dg_is_prose(const dg_survey *line, size_t width) {
    const dg_text text = dg_trim(line->line);
    const bool announces =
        dg_length(text) && dg_is_one_of((uint32_t)text.end[-1], "=:") && !line->numeric;
    return (line->width != width || announces) && line->words &&
           (line->words >= line->numeric || line->words >= 2);
}
