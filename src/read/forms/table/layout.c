/* Tells a table's titles, header and index from its cells. */
#include "read/forms/table/table.h"

/* Names and nothing that looks like a number. X and O may be among them, but not most of them. */
static bool is_names(const dg_survey *line) {
    return !line->numeric && 2 * line->words >= DG_MAX(line->filled, 1);
}

/* How wide the rows are: as the first line of only numbers, or else as the last with numbers and
 * one name. */
static size_t usual_width(const dg_table *t) {
    size_t width = 0;
    for (const dg_survey *line = t->sample; line < t->end; line++) {
        if (line->numbers && !line->words && !dg_is_comment(line, 0))
            return line->width;
        width = line->numbers && line->words == 1 ? line->width : width;
    }
    return width;
}

typedef struct column {
    enum { ORDINARY, COUNTS_UP, NAMED } kind;
    size_t rows;
} column;

/* As in a numbered list: "1." before cells that have no such mark. */
static bool is_list_item(const dg_survey *line) {
    return dg_length(line->first) > 1 && dg_is_one_of((uint32_t)line->first.end[-1], ".:)") &&
           dg_is_digit((uint32_t)dg_trim(line->line).end[-1]) &&
           !dg_has_any_byte((dg_text){line->first.end, line->line.end}, ".");
}

/* What the first column is like, in the rows from `top` on. */
static column first_column(const dg_table *t, const dg_survey *top) {
    bool are_names = true, are_items = true;
    int64_t count = 0;
    size_t rows = 0;
    for (const dg_survey *line = top; line < t->end; line++) {
        if (line->width != top->width || dg_is_comment(line, top->width))
            continue;
        dg_follow_count(&count, (dg_text){line->first.at, line->first.end - is_list_item(line)});
        are_items &= is_list_item(line);
        are_names &=
            line->first_look == DG_LOOKS_WORD || (rows >= 2 && line->first_look != DG_LOOKS_NUMBER);
        rows++;
    }
    if (!rows || top->width - top->lead < 2 || (count < 0 && !are_names))
        return (column){ORDINARY, rows};
    return (column){count > 0 && !are_items ? COUNTS_UP : NAMED, rows};
}

/* Whether a header leaves the first column of the row under it without a name. */
static bool has_blank_corner(const dg_survey *header, const dg_survey *row) {
    return header->width - header->lead + 1 == row->width - row->lead &&
           header->lead <= row->lead + 1 &&
           (header->lead > row->lead || !header->empties || !row->empties);
}

static bool names_index(const dg_survey *header) {
    return dg_is_any(header->first, "id index idx row rows no no. nr # n name label") ||
           dg_starts_with(header->first, "unnamed") || dg_starts_with(header->first, "(index)");
}

/* Column numbers are a header only beside an index, as pandas writes them: alone, they may be
 * cells. */
static bool is_numbered_header(const dg_table *t, const dg_survey *line) {
    const dg_survey *row = line + 1;
    if (row == t->end ||
        (first_column(t, row).kind == ORDINARY && t->reader->options.index != DUNGEON_YES))
        return false;
    if (line->counts_up && has_blank_corner(line, row)) /* by blanks or by an empty field */
        return line->lead > row->lead || dg_is_space(dg_peek_char(line->line));
    return line->rest_counts_up && line->first_look == DG_LOOKS_WORD && line->width == row->width &&
           (names_index(line) || row->first_look == DG_LOOKS_NUMBER);
}

/* In a table that spaces separate, a title looks like a header with too few names. It is a header
 * only if it is indented or quoted, or if the first column is an index, which needs no name. */
static bool is_short_title(const dg_table *t, const dg_survey *line, size_t width) {
    return t->separator == ' ' && line->width != width &&
           !dg_is_one_of(dg_peek_char(line->line), " \t\"") && line + 1 < t->end &&
           first_column(t, line + 1).kind == ORDINARY;
}

/* Whether the # that begins a line is the name of a column of row numbers, and no comment mark. */
static bool has_hash_for_index(const dg_table *t, const dg_survey *line, size_t width) {
    if (!dg_is_any(line->first, "#") || line->width != width || (line->words && line->numeric))
        return false;
    const column below = first_column(t, line + 1);
    return below.kind == COUNTS_UP && below.rows > 1;
}

/* Whether a line such as "about 5", right above a single column, may be its first cell. It is then
 * refused, rather than skipped as a header. */
static bool may_be_lone_cell(const dg_table *t, const dg_survey *line, size_t width) {
    return width == 1 && line + 1 < t->end && line[1].numbers &&
           line[1].line.at - line->line.end <= 1 + (*line->line.end == '\r') &&
           dg_survey_line(line->line, ' ').numbers;
}

/* Goes down the sample to its first row, or to its end. The last line of names is the header. */
static void find_first_row(dg_table *t) {
    const size_t width = usual_width(t);
    const dungeon_choice choice = t->reader->options.header;
    t->header = NULL;
    for (t->row = t->sample; t->row < t->end; t->row++) {
        const dg_survey *line = t->row;
        const bool fits = line->width == width || line->width + 1 == width;
        const bool is_over_names =
            line + 1 < t->end && is_names(line + 1) && line->words > line->numeric;
        if (dg_is_comment(line, width) && !has_hash_for_index(t, line, width))
            continue;
        if (choice == DUNGEON_GUESS && may_be_lone_cell(t, line, width))
            return;
        if (is_names(line) && !(fits && choice == DUNGEON_NO)) {
            if ((line->filled > 1 || fits) && !is_short_title(t, line, width))
                t->header = t->row;
        } else if (!dg_is_prose(line, width) && !is_over_names) {
            const bool is_owed =
                choice == DUNGEON_YES && (!t->header || t->header->width + 1 < width);
            if (is_owed || (choice == DUNGEON_GUESS && is_numbered_header(t, line)))
                t->header = t->row++;
            return;
        }
    }
}

/* Takes samples until one has a row, since a preamble may fill several. */
static dungeon_status sample_rows(dg_table *t, dg_text text) {
    enum { MOST_SAMPLES = 16 };
    const char *const start = dg_skip_space(text).at, given = t->separator;
    for (int i = 0; i < MOST_SAMPLES; i++) {
        *t = (dg_table){.reader = t->reader};
        dg_take_sample(t, text, given);
        if (t->end == t->sample)
            return DG_REFUSE(t->reader, start, "there is no grid: no line is a row of numbers");
        find_first_row(t);
        if (t->row < t->end)
            return DUNGEON_OK;
        text.at = t->end[-1].line.end;
    }
    return DG_REFUSE(t->reader, start,
                     "there is no grid: no line near the start is a row of numbers");
}

/* Sets the margin and the width. That leaves out any remarks on the right, and the header is
 * narrowed to match. If only the first row seems to end in a remark, that word is a mistyped cell,
 * and the wider rows decide. */
static void find_columns(dg_table *t) {
    const dg_survey *row = t->row;
    size_t remark_fields = 0, rows = 0;
    t->width = row->width;
    t->margin = row + 1 < t->end || t->header ? row->lead : 0;
    for (const dg_survey *line = row; line < t->end; line++) {
        if (line->width == row->width)
            t->margin = DG_MIN(t->margin, line->lead);
        if (dg_is_comment(line, row->width) || dg_is_prose(line, row->width))
            continue;
        rows++;
        remark_fields = DG_MAX(remark_fields, line->remark_fields);
        if (row->remark_fields)
            t->width = DG_MAX(t->width, line->width);
    }
    const bool names_more = t->header && t->header->width > row->width;
    t->takes_remarks = rows > 1 || names_more;
    if (names_more)
        t->header->width -= DG_MIN(remark_fields, t->header->width - row->width);
    if (t->header && t->header->width == row->width)
        t->margin = DG_MIN(t->margin, t->header->lead);
}

static dungeon_status guess_index(dg_table *t) {
    dg_reader *reader = t->reader;
    const dg_survey *row = t->row, *header = t->header;
    const column first = first_column(t, row);
    const bool has_corner = header && has_blank_corner(header, row);
    const bool is_under_blank = has_corner && header->lead > row->lead;
    const bool is_announced =
        header && ((has_corner && header->filled > 1) || names_index(header) ||
                   (!is_names(header) && header->first_look == DG_LOOKS_WORD));
    t->has_index = is_under_blank || (first.kind == NAMED && (first.rows > 1 || header)) ||
                   (is_announced && first.kind == COUNTS_UP);
    if (t->has_index)
        return DUNGEON_OK;
    if (is_announced && row->width - row->lead > 1)
        return DG_REFUSE(reader, row->first.at,
                         "by the header, the first column may be an index, but it does not count "
                         "the rows; say which it is with %s or %s",
                         DG_REMEDY(reader, "index", "yes"), DG_REMEDY(reader, "index", "no"));
    if (first.kind == COUNTS_UP && !t->is_from_gen && !reader->legend.is_given &&
        first.rows >= (header ? 2 : 3))
        dg_doubt(reader, row->first.at,
                 "the first column was read as cells, but looks like row numbers; %s skips it",
                 DG_REMEDY(reader, "index", "yes"));
    return DUNGEON_OK;
}

dungeon_status dg_find_layout(dg_table *t, dg_text text) {
    dg_reader *reader = t->reader;
    DG_TRY(sample_rows(t, text));
    const dg_survey *row = t->row, *header = t->header;
    t->title = row > t->sample ? dg_trim(t->sample->line) : dg_head_of(text, 0);
    t->is_from_gen = !header && dg_is_title_from_gen((dg_text){text.at, row->line.at},
                                                     dg_grids_read(reader) + 1);
    find_columns(t);
    DG_TRY(dg_skip_preamble(t, text.at));
    const bool may_lack_header = !header && !t->is_from_gen && !dg_grids_read(reader) &&
                                 reader->options.header == DUNGEON_GUESS &&
                                 !reader->legend.is_given;
    if (may_lack_header && row->counts_up && row->filled >= 3 && row + 1 < t->end)
        dg_doubt(reader, row->line.at,
                 "line %zu was read as cells, but looks like column numbers; %s skips it",
                 dg_line_of(reader, row->line.at), DG_REMEDY(reader, "header", "yes"));
    t->has_index = reader->options.index == DUNGEON_YES;
    if (reader->options.index == DUNGEON_GUESS)
        DG_TRY(guess_index(t));
    if (header && header->width > row->width && header->filled > 1 &&
        header->line.end + 2 >= row->line.at && t->separator != ' ')
        return DG_REFUSE(reader, row->line.end, "row 1 has %zu cell%s, but the header names %zu",
                         row->width, dg_plural(row->width), header->width);
    return dg_find_notation(t);
}
