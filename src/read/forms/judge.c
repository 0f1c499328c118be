/* Contest input: a size line and then cells, for one case or several, perhaps after their count.
 * The size is "ROWS COLS", on one line or two, or one number for a lone square grid. */
#include "read/fast/fast.h"

typedef struct line {
    dg_text text;
    size_t words;      /* a size on two lines counts as 1 */
    size_t rows, cols; /* its first and second word, if all on it could be sides; else 0 */
} line;

/* The separators besides spaces. A comma is one only if the format was named: otherwise the short
 * first row of a CSV file would pass for a size. */
static const char *stops(const dg_reader *reader) {
    return reader->options.format == DUNGEON_FORMAT_JUDGE ? ",;" : "";
}

/* The next line that is not blank. It has no words at the end of the text. */
static line take_line(const dg_reader *reader, dg_text *text) {
    line l = {.text = {text->end, text->end}};
    bool is_size = true;
    while (!l.words && text->at < text->end) {
        l.text = dg_trim(dg_take_line(text));
        for (dg_text rest = l.text, word; dg_length(word = dg_take_word(&rest, stops(reader)));
             l.words++)
            is_size = is_size && l.words < 2 && dg_parse_side(word, l.words ? &l.cols : &l.rows);
    }
    return is_size ? l : (line){l.text, l.words};
}

/* A size line; or two lines of one side each, as if they were one. */
static line take_size(const dg_reader *reader, dg_text *text) {
    const line first = take_line(reader, text);
    dg_text rest = *text;
    const line second = first.rows && !first.cols ? take_line(reader, &rest) : (line){0};
    if (!second.rows || second.cols)
        return first;
    *text = rest;
    return (line){{first.text.at, second.text.end}, 1, first.rows, second.rows};
}

static bool is_row_or_all(line cells, line size) {
    return cells.words == size.cols || cells.words == (uint64_t)size.rows * size.cols;
}

/* Whether the rows and the columns stand on a line each, and cells follow that fit them. */
static bool has_split_size(const dg_reader *reader, dg_text text) {
    const line size = take_size(reader, &text), cells = take_line(reader, &text);
    return size.words == 1 && cells.words > 1 && is_row_or_all(cells, size);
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
    const dg_text text = contest_text(reader);
    if (reader->options.header != DUNGEON_GUESS || reader->options.index != DUNGEON_GUESS ||
        !dg_is_digit(dg_peek_char(dg_skip_space(text))))
        return false;
    dg_text rest = text;
    const line first = take_line(reader, &rest);
    if (!first.rows)
        return false;
    if (!first.cols && (has_split_size(reader, text) || has_split_size(reader, rest)))
        return true;
    const line second = take_line(reader, &rest);
    if (first.cols)
        return is_row_or_all(second, first) || second.words == 1 || second.words == 2;
    return second.cols || (second.words == first.rows && second.words > 1);
}

/* If the first line is a row, each must be. Otherwise the cells may be spread in any way. */
static dungeon_status read_cells(dg_reader *reader, dg_text *text, line size,
                                 const dg_row_shape *shape) {
    const size_t rows = size.rows, cols = size.cols;
    const bool by_rows = take_line(reader, &(dg_text){text->at, text->end}).words == cols;
    while (reader->open.rows < rows) {
        line l = take_line(reader, text);
        if (!l.words && !reader->open.in_row)
            return DG_REFUSE(reader, size.text.at, "%zu row%s promised, but %zu found", rows,
                             dg_plural(rows), reader->open.rows);
        if (!l.words)
            return DG_REFUSE(reader, size.text.at, "%zux%zu cells promised, but %zu found", rows,
                             cols, reader->open.rows * cols + reader->open.in_row);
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
    const dg_row_shape shape = {.separator = ' ', .skips_blanks = true, .rows = size.rows};
    dg_skip(reader, size.text, DG_AS_SIZE);
    dg_begin_level(reader, size.text.at, (dg_text){0});
    const dg_small_grid small = dg_parse_small_grid(reader, &shape, *text, size.cols);
    if (small.rows == size.rows && small.cols == size.cols) {
        text->at = small.text.end;
        return dg_add_small_grid(reader);
    }
    const dg_text cells = *text;
    const dungeon_status status = read_cells(reader, text, size, &shape);
    if (status == DUNGEON_BAD_INPUT) { /* whoever verifies goes on after its rows */
        *text = cells;
        for (size_t row = 0; row < size.rows && text->at < text->end; row++)
            take_line(reader, text);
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
        if (found && !size.rows && is_end_mark(reader, size, text)) {
            dg_skip(reader, size.text, DG_AS_SIZE);
            break;
        }
        if (promised && found == promised)
            return DG_REFUSE(reader, size.text.at, "%zu case%s promised, but more follows",
                             promised, dg_plural(promised));
        if (!size.cols)
            return DG_REFUSE(
                reader, size.text.at,
                "%s`%s` is not a size line: two numbers from 1 to %d, rows then columns",
                found ? "the promised rows are over, and " : "", dg_quoted(size.text).text,
                DUNGEON_MAX_SIDE);
        DG_TRY(read_case(reader, &text, size));
    }
    promised = DG_MAX(promised, 1);
    if (found < promised)
        return DG_REFUSE(reader, dg_skip_space(contest_text(reader)).at,
                         "%zu case%s promised, but %zu found", promised, dg_plural(promised),
                         found);
    return DUNGEON_OK;
}

/* A lone number on the first line is half of a size, or else the count of the cases if a size
 * follows, or else a square's side. The last two look alike in a square of 2. */
static dungeon_status read_contest(dg_reader *reader, dg_text text) {
    dg_text rest = text;
    line first = take_line(reader, &rest);
    const bool is_lone = first.rows && !first.cols && !has_split_size(reader, text);
    dg_skip_to(reader, text.at, DG_AS_TITLE);
    dg_text ahead = rest;
    if (is_lone && (take_line(reader, &ahead).cols || has_split_size(reader, rest))) {
        dg_skip(reader, first.text, DG_AS_SIZE);
        const dungeon_status status = read_cases(reader, rest, first.rows);
        const bool is_square = first.rows == 2 && take_line(reader, &ahead).words == 2 &&
                               !take_line(reader, &ahead).words;
        if (status != DUNGEON_BAD_INPUT || !is_square || dg_is_streaming(reader))
            return status;
        dg_start_over(reader);
        dg_skip_to(reader, text.at, DG_AS_TITLE);
    }
    if (reader->options.format == DUNGEON_FORMAT_AUTO)
        dg_skip(reader, first.text, DG_AS_GUESSED_SIZE);
    if (!is_lone)
        return read_cases(reader, text, 0);
    first.cols = first.rows;
    DG_TRY(read_case(reader, &rest, first));
    const line extra = take_line(reader, &rest);
    return extra.words
               ? DG_REFUSE(reader, extra.text.at, "%zu rows promised, but more follow", first.rows)
               : DUNGEON_OK;
}

/* The number of lines if each has two words, as in a table of two columns; otherwise 0. */
static size_t count_pairs(const dg_reader *reader, dg_text text) {
    size_t lines = 0;
    for (line l; (l = take_line(reader, &text)).words; lines++)
        if (l.words != 2)
            return 0;
    return lines;
}

static dungeon_status read_judge(dg_reader *reader) {
    const dg_text text = contest_text(reader);
    const size_t pairs =
        reader->options.format == DUNGEON_FORMAT_AUTO ? count_pairs(reader, text) : 0;
    const dg_sink *sink = reader->sink;
    reader->sink = pairs ? NULL : sink; /* nothing is answered while it may yet be a table */
    const dungeon_status status = read_contest(reader, text);
    reader->sink = sink;
    reader->is_declined = status == DUNGEON_BAD_INPUT && pairs;
    DG_TRY(status);
    if (pairs && reader->legend.is_given) {
        dg_start_over(reader);
        dg_doubt(reader, reader->text.at,
                 "the first line may be tiles or a size; say which with %s or %s",
                 DG_REMEDY(reader, "format", "table"), DG_REMEDY(reader, "format", "judge"));
        return dg_table_form.read(reader);
    }
    const dungeon_grid *grid = dg_grids(reader->input);
    if (pairs)
        return DG_REFUSE(reader, dg_skip_space(text).at,
                         "this is either a %zux2 table or a size line and %zux%zu cells; say which "
                         "with %s or %s",
                         pairs, grid->rows, grid->cols, DG_REMEDY(reader, "format", "table"),
                         DG_REMEDY(reader, "format", "judge"));
    if (text.end < reader->text.end)
        dg_skip(reader, (dg_text){text.end, reader->text.end}, DG_AS_FOOTER);
    return DUNGEON_OK;
}

const dg_form dg_judge_form = {
    .format = DUNGEON_FORMAT_JUDGE, .claims = claims_judge, .read = read_judge};
