/* Contest input: a size line and then cells, for one case or several, perhaps after their count.
 * The size is "ROWS COLS", on one line or two, or one number for a lone square grid. */
#include "read/fast/fast.h"

typedef struct line {
    dg_text text;
    size_t words;
    size_t sizes[2]; /* the first two words, if all on the line could be sides; else 0 */
} line;

/* The separators besides spaces. A comma is one only if the format was named: otherwise the short
 * first row of a CSV file would pass for a size. */
static const char *stops(const dg_reader *reader) {
    return reader->options.format == DUNGEON_FORMAT_JUDGE ? ",;" : "";
}

/* The next line that is not blank. It has no words at the end of the text. */
static line take_line(const dg_reader *reader, dg_text *text) {
    line l = {.text = {text->end, text->end}};
    while (!l.words && text->at < text->end) {
        l.text = dg_trim(dg_take_line(text));
        bool sides = true;
        for (dg_text rest = l.text, word; dg_length(word = dg_take_word(&rest, stops(reader)));
             l.words++)
            sides = sides && l.words < 2 && dg_parse_side(word, &l.sizes[l.words]);
        if (!sides)
            l.sizes[0] = l.sizes[1] = 0;
    }
    return l;
}

/* A size line; or two lines of one side each, as if they were one. */
static line take_size(const dg_reader *reader, dg_text *text) {
    const line first = take_line(reader, text);
    dg_text rest = *text;
    if (first.words != 1 || !first.sizes[0])
        return first;
    const line second = take_line(reader, &rest);
    if (second.words != 1 || !second.sizes[0])
        return first;
    *text = rest;
    return (line){.text = {first.text.at, second.text.end},
                  .words = 2,
                  .sizes = {first.sizes[0], second.sizes[0]}};
}

/* Whether the rows and the columns stand on a line each, and the next line holds one row or all the
 * cells. */
static bool has_split_size(const dg_reader *reader, dg_text text) {
    dg_text ahead = text;
    if (take_line(reader, &ahead).words != 1)
        return false;
    const line size = take_size(reader, &text);
    const size_t words = size.sizes[1] ? take_line(reader, &text).words : 0;
    return words > 1 &&
           (words == size.sizes[1] || words == (uint64_t)size.sizes[0] * size.sizes[1]);
}

/* The text; or, as on a contest's page, what stands between "Sample Input" and "Sample Output". */
static dg_text contest_text(const dg_reader *reader) {
    dg_text rest = dg_skip_space(reader->text);
    const dg_text title = dg_take_line(&(dg_text){rest.at, dg_head_of(rest, 40).end});
    if (!dg_is_letter(dg_peek_char(title)) || !dg_contains_any(title, "input"))
        return reader->text;
    dg_take_line(&rest);
    for (dg_text ahead = dg_head_of(rest, DG_HEAD_BYTES); ahead.at < ahead.end;) {
        const dg_text next = dg_take_line(&ahead);
        if (dg_contains_any(next, "output"))
            return (dg_text){rest.at, next.at};
    }
    return rest;
}

static bool claims_judge(const dg_reader *reader) {
    dg_text text = contest_text(reader);
    if (reader->options.header != DUNGEON_GUESS || reader->options.index != DUNGEON_GUESS ||
        !dg_is_digit(dg_peek_char(dg_skip_space(text))))
        return false;
    const line first = take_line(reader, &text);
    if (!first.sizes[0])
        return false;
    if (has_split_size(reader, contest_text(reader)) ||
        (first.words == 1 && has_split_size(reader, text)))
        return true;
    const line second = take_line(reader, &text);
    if (first.words == 1)
        return second.sizes[1] || (second.words == first.sizes[0] && second.words > 1);

    return second.words == first.sizes[1] || second.words == 1 || second.words == 2 ||
           second.words == (uint64_t)first.sizes[0] * first.sizes[1];
}

static dungeon_status refuse_short(const dg_reader *reader, line size, size_t rows, size_t cols) {
    const size_t found = reader->open.rows;
    if (!reader->open.in_row)
        return DG_REFUSE(reader, size.text.at, "%zu row%s promised, but %zu found", rows,
                         dg_plural(rows), found);
    return DG_REFUSE(reader, size.text.at, "%zux%zu cells promised, but %zu found", rows, cols,
                     found * cols + reader->open.in_row);
}

/* If the first line is a row, each must be. Otherwise the cells may be spread in any way. */
static dungeon_status read_cells(dg_reader *reader, dg_text *text, line size,
                                 const dg_row_shape *shape) {
    const size_t rows = size.sizes[0], cols = size.sizes[size.words - 1];
    bool by_rows = false;
    for (bool first = true; reader->open.rows < rows; first = false) {
        line l = take_line(reader, text);
        by_rows |= first && l.words == cols;
        if (!l.words)
            return refuse_short(reader, size, rows, cols);
        if (by_rows && l.words != cols)
            return DG_REFUSE(reader, l.text.at,
                             "row %zu has %zu cell%s, but the size on line %zu promises %zu",
                             reader->open.rows + 1, l.words, dg_plural(l.words),
                             dg_line_of(reader, size.text.at), cols);
        for (dg_text word; dg_length(word = dg_take_word(&l.text, stops(reader)));) {
            if (reader->open.rows == rows)
                return DG_REFUSE(reader, word.at, "%zux%zu cells promised, but more follow", rows,
                                 cols);
            DG_TRY(dg_add_cell(reader, word));
            if (reader->open.in_row == cols)
                DG_TRY(dg_end_row(reader, word.at));
        }
        if (by_rows)
            DG_TRY(dg_take_regular_rows(reader, shape, text));
    }
    return DUNGEON_OK;
}

static dungeon_status read_case(dg_reader *reader, dg_text *text, line size) {
    const size_t rows = size.sizes[0], cols = size.sizes[size.words - 1];
    const dg_row_shape shape = {.separator = ' ', .skips_blanks = true, .rows = rows};
    dg_skip(reader, size.text, DG_AS_SIZE);
    dg_begin_level(reader, size.text.at, (dg_text){0});
    const dg_small_grid small = dg_grids_read(reader)
                                    ? dg_parse_small_grid(reader, &shape, *text, cols)
                                    : (dg_small_grid){0};
    if (small.rows == rows && small.cols == cols) {
        text->at = small.text.end;
        return dg_add_small_grid(reader);
    }
    dg_text after = *text;
    const dungeon_status status = read_cells(reader, text, size, &shape);
    if (status == DUNGEON_BAD_INPUT) { /* whoever verifies goes on after its rows */
        for (size_t row = 0; row < rows && after.at < after.end; row++)
            take_line(reader, &after);
        *text = after;
    }
    DG_TRY(dg_spoil_open_level(reader, status, text->at));
    return dg_end_grid(reader);
}

static bool is_end_mark(const dg_reader *reader, line l, dg_text rest) {
    return l.words == 2 && dg_is_any(dg_take_word(&l.text, stops(reader)), "0") &&
           dg_is_any(dg_take_word(&l.text, stops(reader)), "0") && !take_line(reader, &rest).words;
}

/* Reads cases to the end of the text; exactly `promised` of them unless that is 0. */
static dungeon_status read_cases(dg_reader *reader, dg_text text, size_t promised) {
    size_t found = 0;
    for (line size; (size = take_size(reader, &text)).words; found++) {
        if (found && is_end_mark(reader, size, text)) {
            dg_skip(reader, size.text, DG_AS_SIZE);
            break;
        }
        if (promised && found == promised)
            return DG_REFUSE(reader, size.text.at, "%zu case%s promised, but more follows",
                             promised, dg_plural(promised));
        if (!size.sizes[1])
            return DG_REFUSE(
                reader, size.text.at,
                "%s`%s` is not a size line: two numbers from 1 to %d, rows then columns",
                found ? "the promised rows are over, and " : "", dg_quoted(size.text).text,
                DUNGEON_MAX_SIDE);
        DG_TRY(read_case(reader, &text, size));
    }
    if (found < DG_MAX(promised, 1))
        return DG_REFUSE(reader, dg_skip_space(contest_text(reader)).at,
                         "%zu case%s promised, but %zu found", DG_MAX(promised, 1),
                         dg_plural(DG_MAX(promised, 1)), found);
    return DUNGEON_OK;
}

static dungeon_status read_square(dg_reader *reader, dg_text text, line size) {
    DG_TRY(read_case(reader, &text, size));
    const line extra = take_line(reader, &text);
    if (extra.words)
        return DG_REFUSE(reader, extra.text.at, "%zu rows promised, but more follow",
                         size.sizes[0]);
    return DUNGEON_OK;
}

static void note_size(dg_reader *reader, line size) {
    if (reader->options.format == DUNGEON_FORMAT_AUTO)
        dg_skip(reader, size.text, DG_AS_GUESSED_SIZE);
}

static dungeon_status read_contest(dg_reader *reader) {
    dg_text rest = contest_text(reader);
    dg_skip_to(reader, rest.at, DG_AS_TITLE);
    const line first = take_line(reader, &rest);
    if (first.words != 1 || !first.sizes[0] || has_split_size(reader, contest_text(reader))) {
        note_size(reader, first);
        return read_cases(reader, contest_text(reader), 0);
    }
    dg_text ahead = rest;
    const line second = take_line(reader, &ahead);
    if (second.sizes[1] || has_split_size(reader, rest)) {
        dg_skip(reader, first.text, DG_AS_SIZE);
        dungeon_status status = read_cases(reader, rest, first.sizes[0]);
        const bool two_by_two = first.sizes[0] == 2 && take_line(reader, &ahead).words == 2 &&
                                !take_line(reader, &ahead).words;
        if (status != DUNGEON_BAD_INPUT || !two_by_two || dg_is_streaming(reader))
            return status;
        dg_start_over(reader);
        dg_skip_to(reader, contest_text(reader).at, DG_AS_TITLE);
    }
    note_size(reader, first);
    return read_square(reader, rest, first);
}

/* The number of lines if each has two words, as in a table of two columns; otherwise 0. */
static size_t count_pairs(const dg_reader *reader) {
    dg_text text = contest_text(reader);
    size_t lines = 0;
    for (line l; (l = take_line(reader, &text)).words; lines++)
        if (l.words != 2)
            return 0;
    return lines;
}

extern const dg_form dg_table_form;

static dungeon_status read_judge(dg_reader *reader) {
    const size_t pairs = reader->options.format == DUNGEON_FORMAT_AUTO ? count_pairs(reader) : 0;
    const dg_sink *sink = reader->sink;
    reader->sink = pairs ? NULL : sink; /* nothing is answered while it may yet be a table */
    const dungeon_status status = read_contest(reader);
    reader->sink = sink;
    if (status == DUNGEON_OK && pairs && reader->legend.is_given) {
        dg_start_over(reader);
        dg_doubt(reader, reader->text.at,
                 "the first line may be tiles or a size; say which with %s or %s",
                 DG_REMEDY(reader, "format", "table"), DG_REMEDY(reader, "format", "judge"));
        return dg_table_form.read(reader);
    }
    if (status == DUNGEON_OK && pairs) {
        const dungeon_grid *grid = dg_grids(reader->input);
        return DG_REFUSE(reader, dg_skip_space(contest_text(reader)).at,
                         "this is either a %zux2 table or a size line and %zux%zu cells; say which "
                         "with %s or %s",
                         pairs, grid->rows, grid->cols, DG_REMEDY(reader, "format", "table"),
                         DG_REMEDY(reader, "format", "judge"));
    }
    if (status == DUNGEON_OK && contest_text(reader).end < reader->text.end)
        dg_skip(reader, (dg_text){contest_text(reader).end, reader->text.end}, DG_AS_FOOTER);
    reader->is_declined = status == DUNGEON_BAD_INPUT && pairs;
    return status;
}

const dg_form dg_judge_form = {.format = DUNGEON_FORMAT_JUDGE,
                               .name = "judge",
                               .other_names = "",
                               .claims = claims_judge,
                               .read = read_judge};
