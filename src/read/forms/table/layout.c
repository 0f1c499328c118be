/* Tells a table's titles, header and index from its cells. */
#include "read/forms/table/layout.h"

#include "read/forms/table/sample.h"

/* Names and nothing that looks like a number. X and O may be among them, but not most of them. */
static bool is_names(const dg_survey *line) {
    return !dg_numeric(line) && 2 * line->count[DG_LOOKS_WORD] >= DG_MAX(dg_filled(line), 1);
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

/* How wide the rows are: as the first line of only numbers, or else as the last with numbers and
 * one name. */
static size_t usual_width(const dg_sample *s) {
    for (size_t i = 0; i < s->count; i++) {
        const dg_survey *line = &s->lines[i];
        if (line->count[DG_LOOKS_NUMBER] && line->count[DG_LOOKS_WORD] == 0 &&
            !dg_is_comment(line, 0))
            return line->width;
    }
    for (size_t i = s->count; i-- > 0;)
        if (s->lines[i].count[DG_LOOKS_NUMBER] && s->lines[i].count[DG_LOOKS_WORD] == 1)
            return s->lines[i].width;
    return 0;
}

typedef enum column { ORDINARY, COUNTS_UP, NAMED } column;

/* What the first column is like, in the rows from `first` on. */
static column first_column(const dg_sample *s, size_t first, size_t *rows) {
    bool counts = true, named = true, are_items = true;
    int32_t start = 0, value = 0;
    *rows = 0;
    for (size_t i = first; i < s->count; i++) {
        const dg_survey *line = &s->lines[i];
        if (dg_is_comment(line, s->lines[first].width) || line->width != s->lines[first].width)
            continue;
        /* As in a numbered list: "1." before cells that have no such mark. */
        dg_text first_field = line->first;
        const bool is_item =
            dg_length(first_field) > 1 && dg_is_one_of((uint32_t)first_field.end[-1], ".:)") &&
            dg_is_digit((uint32_t)dg_trim(line->line).end[-1]) &&
            !memchr(first_field.end, '.', (size_t)(line->line.end - first_field.end));
        are_items &= is_item;
        first_field.end -= is_item;
        counts = counts && dg_field_integer(first_field, &value);
        start = *rows ? start : value;
        counts = counts && (start == 0 || start == 1) && value == start + (int32_t)*rows;
        named = named && (line->first_look == DG_LOOKS_WORD ||
                          (*rows >= 2 && line->first_look != DG_LOOKS_NUMBER));
        ++*rows;
    }
    if (!*rows || s->lines[first].width - s->lines[first].lead < 2)
        return ORDINARY;
    return counts && !are_items ? COUNTS_UP : counts ? NAMED : named ? NAMED : ORDINARY;
}

/* Whether a header leaves the first column of the row under it without a name. */
static bool has_blank_corner(const dg_survey *header, const dg_survey *row) {
    return header->width - header->lead + 1 == row->width - row->lead &&
           header->lead <= row->lead + 1 &&
           (header->lead > row->lead || !header->count[DG_LOOKS_EMPTY] ||
            !row->count[DG_LOOKS_EMPTY]);
}

#define INDEX_NAMES "id index idx row rows no no. nr # n name label"

static bool names_index(const dg_survey *header) {
    return dg_is_any(header->first, INDEX_NAMES) || dg_starts_with(header->first, "unnamed") ||
           dg_starts_with(header->first, "(index)");
}

/* Column numbers are a header only beside an index, as pandas writes them: alone, they may be
 * cells. */
static bool is_numbered_header(const dg_reader *reader, const dg_sample *s, size_t i) {
    const dg_survey *line = &s->lines[i];
    size_t rows;
    if (i + 1 == s->count ||
        (first_column(s, i + 1, &rows) == ORDINARY && reader->options.index != DUNGEON_YES))
        return false;
    const dg_survey *row = line + 1;
    if (line->counts_up && has_blank_corner(line, row)) /* by blanks or by an empty field */
        return line->lead > row->lead || dg_is_space(dg_peek_char(line->line));
    return line->rest_counts_up && line->first_look == DG_LOOKS_WORD && line->width == row->width &&
           (names_index(line) || row->first_look == DG_LOOKS_NUMBER);
}

/* In a table that spaces separate, a title looks like a header with too few names. It is a header
 * only if it is indented or quoted, or if the first column is an index, which needs no name. */
static bool is_short_title(const dg_sample *s, size_t width, char separator) {
    const dg_survey *line = &s->lines[s->first_row];
    size_t rows;
    return separator == ' ' && line->width != width &&
           !dg_is_one_of(dg_peek_char(line->line), " \t\"") && s->first_row + 1 < s->count &&
           first_column(s, s->first_row + 1, &rows) == ORDINARY;
}

/* Whether a line such as "about 5", right above a single column, may be its first cell. It is then
 * refused, rather than skipped as a header. */
static bool may_be_lone_cell(const dg_sample *s, size_t width) {
    const dg_survey *line = &s->lines[s->first_row];
    return width == 1 && s->first_row + 1 < s->count && line[1].count[DG_LOOKS_NUMBER] &&
           line[1].line.at - line->line.end <= 1 + (*line->line.end == '\r') &&
           dg_survey_line(line->line, ' ').count[DG_LOOKS_NUMBER];
}

/* Sets first_row, and returns the header or NULL. */
static const dg_survey *skip_preamble(const dg_reader *reader, dg_sample *s, char separator) {
    const size_t width = usual_width(s);
    const dungeon_choice choice = reader->options.header;
    const dg_survey *header = NULL;
    for (s->first_row = 0; s->first_row < s->count; s->first_row++) {
        const dg_survey *line = &s->lines[s->first_row];
        const bool fits = line->width == width || line->width + 1 == width;
        const bool over_names = s->first_row + 1 < s->count && is_names(line + 1) &&
                                line->count[DG_LOOKS_WORD] > dg_numeric(line);
        size_t rows;
        const bool heads_index = dg_is_any(line->first, "#") && line->width == width &&
                                 !(line->count[DG_LOOKS_WORD] && dg_numeric(line)) &&
                                 s->first_row + 1 < s->count &&
                                 first_column(s, s->first_row + 1, &rows) == COUNTS_UP && rows > 1;
        if (dg_is_comment(line, width) && !heads_index)
            continue;
        if (choice == DUNGEON_GUESS && may_be_lone_cell(s, width))
            break;
        if (is_names(line) && !(fits && choice == DUNGEON_NO))
            header = (dg_filled(line) > 1 || fits) && !is_short_title(s, width, separator) ? line
                                                                                           : header;
        else if (dg_is_prose(line, width) || over_names)
            continue;
        else if (choice == DUNGEON_YES
                     ? !header || header->width + 1 < width
                     : choice == DUNGEON_GUESS && is_numbered_header(reader, s, s->first_row))
            return &s->lines[s->first_row++];
        else
            break;
    }
    return header;
}

static dungeon_status find_index(dg_reader *reader, const dg_sample *s, const dg_survey *header,
                                 dg_layout *layout) {
    const dg_survey *row = &s->lines[s->first_row];
    size_t rows;
    const column kind = first_column(s, s->first_row, &rows);
    const bool corner = header && has_blank_corner(header, row) &&
                        (header->lead > row->lead || dg_filled(header) > 1);
    const bool marked =
        header && (corner || (!is_names(header) && header->first_look == DG_LOOKS_WORD) ||
                   names_index(header));
    if (reader->options.index != DUNGEON_GUESS) {
        layout->has_index = reader->options.index == DUNGEON_YES;
        return DUNGEON_OK;
    }
    layout->has_index = (kind == NAMED && (rows > 1 || header)) || (marked && kind == COUNTS_UP) ||
                        (corner && header->lead > row->lead);
    if (layout->has_index)
        return DUNGEON_OK;
    if (marked && row->width - row->lead > 1)
        return DG_REFUSE(reader, row->first.at,
                         "by the header, the first column may be an index, but it does not count "
                         "the rows; say which it is with %s or %s",
                         DG_REMEDY(reader, "index", "yes"), DG_REMEDY(reader, "index", "no"));
    if (kind == COUNTS_UP && !layout->is_from_gen && !reader->legend.is_given &&
        (rows >= 3 || (header && rows == 2)))
        dg_doubt(reader, row->first.at,
                 "the first column was read as cells, but looks like row numbers; %s skips it",
                 DG_REMEDY(reader, "index", "yes"));
    return DUNGEON_OK;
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

static dungeon_status pass_preamble(dg_reader *reader, const dg_sample *s, const dg_survey *header,
                                    const dg_layout *layout, dg_text text) {
    const dg_survey *row = &s->lines[s->first_row];
    if (layout->is_from_gen) {
        dg_skip(reader, (dg_text){text.at, row->line.at}, DG_AS_LABEL);
        return DUNGEON_OK;
    }
    if (header) {
        const dg_text names = dg_trim(header->line);
        DG_TRY(
            dg_skip_lines(reader, layout, (dg_text){text.at, header->line.at}, DG_AS_TITLE, false));
        dg_skip(reader, header->line, DG_AS_HEADER);
        text.at = header->line.at;
        dg_take_line(&text);
        if (dg_length(names) && names.end[-1] == '\\')
            return DG_REFUSE(
                reader, names.end - 1,
                "the table was printed in several blocks of columns; save it with to_csv");
        dg_splitter splitter = dg_split(header->line, layout->separator);
        for (dg_text name; dg_next_field(&splitter, &name);)
            DG_TRY(dg_refuse_totals(reader, name, "column"));
    }
    DG_TRY(dg_skip_lines(reader, layout, (dg_text){text.at, row->line.at}, DG_AS_TITLE, false));
    if (!header && reader->options.header == DUNGEON_GUESS && !reader->legend.is_given &&
        row->counts_up && dg_filled(row) >= 3 && s->count > s->first_row + 1 &&
        !dg_grids_read(reader))
        dg_doubt(reader, row->line.at,
                 "line %zu was read as cells, but looks like column numbers; %s skips it",
                 dg_line_of(reader, row->line.at), DG_REMEDY(reader, "header", "yes"));
    return DUNGEON_OK;
}

/* Sets the table's width, which leaves out any remarks on the right, and narrows the header to
 * match. If only the first row seems to end in a remark, that word is a mistyped cell, and the
 * wider rows decide. */
static void settle_remarks(dg_sample *s, dg_survey *header, dg_layout *layout) {
    const dg_survey *row = &s->lines[s->first_row];
    size_t fields = 0, rows = 0;
    layout->width = row->width;
    for (const dg_survey *line = row; line < s->lines + s->count; line++) {
        if (dg_is_comment(line, row->width) || dg_is_prose(line, row->width))
            continue;
        rows++;
        fields = DG_MAX(fields, line->remark_fields);
        if (row->remark_fields)
            layout->width = DG_MAX(layout->width, line->width);
    }
    layout->takes_remarks = rows > 1 || (header && header->width > row->width);
    if (header && header->width > row->width)
        header->width -= DG_MIN(fields, header->width - row->width);
}

/* Once the caller has said that a comma begins a fraction, the line -4,00 is one cell. */
static bool is_column_of_fractions(const dg_reader *reader, const dg_sample *s) {
    const dg_syntax with_comma = {.decimal_mark = ','};
    dg_decimal number;
    return reader->options.decimal_comma == DUNGEON_YES && !dg_is_stored(reader) && s->count &&
           dg_parse_decimal(&with_comma, dg_trim(s->lines[s->count - 1].line), &number, NULL) ==
               DG_CELL;
}

/* Samples on until a row is found, since a preamble may fill one sample. */
static dungeon_status find_first_row(const dg_reader *reader, dg_text text, dg_sample *s,
                                     const dg_survey **header, char *separator) {
    enum { MOST_SAMPLES = 16 };
    const char *const start = dg_skip_space(text).at;
    for (int i = 0; i < MOST_SAMPLES; i++) {
        char found = dg_take_sample(s, text, *separator);
        if (found == ',' && is_column_of_fractions(reader, s))
            found = dg_take_sample(s, text, ';');
        *header = skip_preamble(reader, s, found);
        if (!s->count)
            return DG_REFUSE(reader, start, "there is no grid: no line is a row of numbers");
        if (s->first_row < s->count) {
            *separator = found;
            return DUNGEON_OK;
        }
        text.at = s->lines[s->count - 1].line.end;
    }
    return DG_REFUSE(reader, start, "there is no grid: no line near the start is a row of numbers");
}

dungeon_status dg_find_layout(dg_reader *reader, dg_text text, char separator, dg_layout *layout) {
    dg_sample s;
    const dg_survey *header;
    *layout = (dg_layout){.separator = separator};
    DG_TRY(find_first_row(reader, text, &s, &header, &layout->separator));
    const dg_survey *row = &s.lines[s.first_row];
    layout->body = (dg_text){row->line.at, text.end};
    layout->title = s.first_row ? dg_trim(s.lines[0].line) : (dg_text){text.at, text.at};
    layout->is_from_gen = !header && dg_is_title_from_gen((dg_text){text.at, row->line.at},
                                                          dg_grids_read(reader) + 1);
    layout->name = header == s.lines ? (dg_text){0} : dg_title_in(layout->title);
    layout->is_map = reader->legend.is_given && !dg_is_stored(reader);
    layout->rulings = s.rulings;
    settle_remarks(&s, header ? &s.lines[header - s.lines] : NULL, layout);
    layout->may_be_header =
        !header && s.first_row + 1 < s.count &&
        2 * (row->count[DG_LOOKS_NUMBER] + row->count[DG_LOOKS_WALL]) <= dg_filled(row) &&
        (row->count[DG_LOOKS_WORD] || !row->count[DG_LOOKS_NUMBER]) &&
        dg_filled(row) > row->count[DG_LOOKS_WALL];
    layout->margin = s.first_row + 1 < s.count || header ? row->lead : 0;
    for (const dg_survey *line = row; line < s.lines + s.count; line++)
        if (line->width == row->width)
            layout->margin = DG_MIN(layout->margin, line->lead);
    if (header && header->width == row->width)
        layout->margin = DG_MIN(layout->margin, header->lead);
    DG_TRY(pass_preamble(reader, &s, header, layout, text));
    DG_TRY(find_index(reader, &s, header, layout));
    if (header && header->width > row->width && dg_filled(header) > 1 &&
        header->line.end + 2 >= row->line.at && layout->separator != ' ')
        return DG_REFUSE(reader, row->line.end, "row 1 has %zu cell%s, but the header names %zu",
                         row->width, dg_plural(row->width), header->width);
    dg_find_accounting(reader, &s, layout->separator);
    dg_find_decimal_mark(reader, &s, layout->separator);
    return row->width == 1 ? dg_check_for_digit_map(reader, &s) : DUNGEON_OK;
}
