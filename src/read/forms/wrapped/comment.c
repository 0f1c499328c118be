/* A table in a comment or a quotation, where no row of numbers stands outside one. */
#include "read/forms/wrapped/wrapped.h"

typedef struct walker {
    dg_text rest;
    bool in_block;    /* between the marks of a long comment, or triple quotes */
    bool met_outside; /* a row that is in no comment, which ends the search */
} walker;

/* How many cells a line has, or 0 if it is mostly words. A mistyped number counts, so that its row
 * is refused rather than left out. */
static size_t count_cells(dg_text text) {
    size_t count[DG_LOOKS] = {0};
    if (memchr(text.at, '=', dg_length(text)))
        return 0;
    for (dg_text word; dg_length(word = dg_take_word(&text, ",;|"));)
        if (*word.at != '(' || word.end[-1] != ')' || dg_is_bracketed_number(word))
            count[dg_look_of(word)]++;
    const size_t cells = count[DG_LOOKS_NUMBER] + count[DG_LOOKS_WALL] + count[DG_LOOKS_MISTYPED];
    return cells > count[DG_LOOKS_WORD] && cells > count[DG_LOOKS_MISTYPED] ? cells : 0;
}

/* The marks of a comment that a line begins with, or empty text. */
static dg_text marks_of(dg_text line) {
    dg_text rest = line = dg_skip_space(line);
    while (dg_is_one_of(dg_peek_char(rest), "#/*>%!"))
        rest.at++;
    const bool is_comment = !dg_length(rest) || dg_is_space(dg_peek_char(rest)) ||
                            dg_starts_like_number(rest) || *line.at == '/';
    return (dg_text){line.at, is_comment ? rest.at : line.at};
}

/* Takes a line, and gives it without its marks. Returns whether it is in a comment. */
static bool take_line(walker *w, dg_text *content) {
    const dg_text line = dg_take_line(&w->rest), marks = marks_of(line);
    const dg_text close = dg_find_word(line, "*/"), quotes = dg_find_word(line, "\"\"\"");
    const bool is_comment = w->in_block || dg_length(marks);
    if (dg_length(close) || dg_contains_any(line, "/*"))
        w->in_block = !dg_length(close);
    else if (dg_length(quotes) && !dg_contains_any((dg_text){quotes.end, line.end}, "\"\"\""))
        w->in_block = !w->in_block;
    *content = (dg_text){marks.end, DG_MAX(close.at, marks.end)};
    return is_comment;
}

/* The next two or more rows that follow one another in a comment, with any borders and blank lines
 * between them; or empty text. */
static dg_text take_rows(walker *w) {
    dg_text rows = {0}, content;
    size_t count = 0;
    while (w->rest.at < w->rest.end && !w->met_outside) {
        const char *const start = w->rest.at;
        const bool is_comment = take_line(w, &content);
        const size_t cells = count_cells(content);
        w->met_outside = cells && !is_comment;
        if (!is_comment || (!cells && !dg_is_filler(content))) {
            if (count > 1)
                break;
            count = 0;
        } else if (cells) { /* a row of one cell does not count, but is kept to be refused */
            rows = (dg_text){count ? rows.at : start, content.end};
            count += cells > 1;
        }
    }
    return count > 1 ? rows : (dg_text){0};
}

static bool claims_comment(const dg_reader *reader) {
    walker w = {.rest = dg_head_of(reader->text, DG_HEAD_BYTES)};
    bool has_rows = false;
    if (!dg_contains_any(dg_head_of(w.rest, 4096), "# / * > % \"\"\""))
        return false;
    while (dg_length(take_rows(&w)))
        has_rows = true;
    return has_rows && !w.met_outside;
}

static dungeon_status read_comment_tables(dg_reader *reader) {
    walker w = {.rest = reader->text};
    for (dg_text rows; dg_length(rows = take_rows(&w));) {
        const dg_words advice =
            dg_words_of("; %s reads # as a wall", DG_REMEDY(reader, "format", "table"));
        if (!dg_grids_read(reader))
            dg_note(
                reader,
                "the grid was read from the comment on line %zu, and all other text was skipped%s",
                dg_line_of(reader, rows.at), *dg_skip_space(rows).at == '#' ? advice.text : "");
        for (dg_text rest = rows; rest.at < rest.end;) {
            const dg_text line = dg_take_line(&rest), marks = marks_of(line);
            if (dg_length(marks))
                dg_blank(reader,
                         (dg_text){marks.at, dg_skip_space((dg_text){marks.end, line.end}).at},
                         ' ');
        }
        dg_skip_to(reader, rows.at, DG_AS_SURROUNDINGS);
        DG_TRY(dg_read_tables(reader, rows, 0));
    }
    if (w.met_outside)
        return DG_REFUSE(reader, dg_trim((dg_text){reader->text.at, w.rest.at}).end,
                         "there are rows both in a comment and outside it; keep one of them");
    return DUNGEON_OK;
}

static dungeon_status read_comment(dg_reader *reader) {
    return dg_read_wrapped(reader, "the table in the comment",
                           take_rows(&(walker){reader->text}).at, read_comment_tables);
}

const dg_form dg_comment_form = {.claims = claims_comment, .read = read_comment};
