/* A table in a comment or a quotation, where no row of numbers stands outside one. */
#include "read/forms/wrapped/wrapped.h"

typedef struct walker {
    dg_text rest;
    bool in_block; /* between the marks of a long comment, or triple quotes */
} walker;

typedef struct line {
    dg_text mark, content;
    bool is_comment;
    size_t cells; /* 0 if it is no row */
} line;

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

static line take_line(walker *w) {
    const dg_text whole = dg_take_line(&w->rest);
    line l = {.content = dg_skip_space(whole), .is_comment = w->in_block};
    l.mark.at = l.content.at;
    while (l.content.at < l.content.end && dg_is_one_of((uint32_t)*l.content.at, "#/*>%!"))
        l.content.at++;
    l.mark.end = l.content.at;
    if (dg_length(l.mark) &&
        (dg_is_space(dg_peek_char(l.content)) || dg_starts_like_number(l.content) ||
         !dg_length(l.content) || *l.mark.at == '/'))
        l.is_comment = true;
    else
        l.content.at = l.mark.end = l.mark.at;
    const dg_text close = dg_find_word(whole, "*/"), quotes = dg_find_word(whole, "\"\"\"");
    if (dg_length(close) || dg_length(dg_find_word(whole, "/*")))
        w->in_block = !dg_length(close);
    else if (dg_length(quotes) &&
             !dg_length(dg_find_word((dg_text){quotes.end, whole.end}, "\"\"\"")))
        w->in_block = !w->in_block;
    l.content.end = DG_MAX(close.at, l.content.at);
    l.cells = count_cells(l.content);
    return l;
}

/* The next two or more rows that follow one another in a comment, with any borders and blank lines
 * between them; or empty text. *outside is set, and the search ends, at a row that is in none. */
static dg_text take_rows(walker *w, walker *start, bool *outside) {
    dg_text rows = {NULL, NULL};
    size_t count = 0;
    while (w->rest.at < w->rest.end && !*outside) {
        const walker before = *w;
        const line l = take_line(w);
        *outside = l.cells && !l.is_comment;
        if (l.cells > 1 && l.is_comment) {
            if (!count++)
                *start = before;
            rows = (dg_text){start->rest.at, l.content.end};
        } else if (!(l.is_comment && (l.cells || dg_is_filler(l.content)))) {
            if (count > 1)
                break;
            count = 0;
        } else if (l.cells && count) {
            rows.end = l.content.end; /* a short row, to be refused */
        }
    }
    return count > 1 ? rows : (dg_text){w->rest.at, w->rest.at};
}

static const char *find_first_rows(const dg_reader *reader) {
    walker w = {.rest = dg_head_of(reader->text, DG_HEAD_BYTES)}, start;
    const char *first = NULL;
    bool outside = false;
    if (!dg_contains_any(dg_head_of(w.rest, 4096), "# / * > % \"\"\""))
        return NULL;
    for (dg_text rows; dg_length(rows = take_rows(&w, &start, &outside));)
        first = first ? first : rows.at;
    return outside ? NULL : first;
}

static bool claims_comment(const dg_reader *reader) {
    return find_first_rows(reader);
}

static dungeon_status read_comment_tables(dg_reader *reader) {
    walker w = {.rest = reader->text}, start;
    bool outside = false;
    for (dg_text rows; dg_length(rows = take_rows(&w, &start, &outside));) {
        const char mark = (char)dg_peek_char(dg_skip_space(rows));
        while (start.rest.at < rows.end) {
            const line l = take_line(&start);
            if (dg_length(l.mark))
                dg_blank(reader, (dg_text){l.mark.at, dg_skip_space(l.content).at}, ' ');
        }
        if (!dg_grids_read(reader))
            dg_note(
                reader,
                "the grid was read from the comment on line %zu, and all other text was skipped%s",
                dg_line_of(reader, rows.at),
                mark == '#'
                    ? dg_words_of("; %s reads # as a wall", DG_REMEDY(reader, "format", "table"))
                          .text
                    : "");
        dg_skip_to(reader, rows.at, DG_AS_SURROUNDINGS);
        DG_TRY(dg_read_tables(reader, rows, 0));
    }
    if (outside)
        return DG_REFUSE(reader, dg_trim((dg_text){reader->text.at, w.rest.at}).end,
                         "there are rows both in a comment and outside it; keep one of them");
    return DUNGEON_OK;
}

static dungeon_status read_comment(dg_reader *reader) {
    return dg_read_wrapped(reader, "the table in the comment", find_first_rows(reader),
                           read_comment_tables);
}

const dg_form dg_comment_form = {
    .format = DUNGEON_FORMAT_AUTO, .claims = claims_comment, .read = read_comment};
