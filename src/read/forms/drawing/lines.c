/* Finds the lines of a drawing: within fences if there are any, and without a comment's marks. */
#include "read/forms/drawing/drawing.h"
#include "read/forms/table/sample.h"

dg_text dg_take_drawn_line(dg_text *text) {
    const dg_text line = dg_take_line(text);
    if (dg_starts_with((dg_text){line.end, text->end}, "\r\r\n"))
        text->at = line.end + 3;
    return line;
}

static bool ends_with(dg_text line, const char *end) {
    return dg_length(line) >= strlen(end) &&
           dg_starts_with((dg_text){line.end - strlen(end), line.end}, end);
}

/* The EOS of a shell's or Ruby's <<EOS, or empty text. */
static dg_text heredoc_name(dg_text line) {
    while (line.at < line.end && (*line.at != '<' || !dg_starts_with(line, "<<")))
        line.at++;
    const dg_text name = dg_take_word(&line, "<~-'\"");
    const bool is_name = dg_length(name) > 2 && *name.at >= 'A' && *name.at <= 'Z';
    return is_name ? name : (dg_text){line.at, line.at};
}

/* If the line opens a fence: what the line that closes it begins with. Otherwise empty text. */
static dg_text closer_of(const dg_legend *legend, dg_text line) {
    static const struct {
        const char *opener, *closer;
    } pairs[] = {{.opener = "/*", .closer = "*/"},    {.opener = "/**", .closer = "*/"},
                 {.opener = "r#\"", .closer = "\"#"}, {.opener = "r\"(", .closer = ")\""},
                 {.opener = "[[", .closer = "]]"},    {.opener = "<pre>", .closer = "</"}};
    line = dg_trim(line);
    if ((dg_starts_with(line, "```") && !dg_find_symbol(legend, '`')) ||
        (dg_starts_with(line, "~~~") && dg_is_unnamed(legend, '~')))
        return dg_head_of(line, 3);
    if (dg_is_any(line, "map") && *line.at == 'M') /* as in the level files of roguelikes */
        return dg_text_of("ENDMAP");
    for (size_t i = 0; i < DG_COUNT(pairs); i++)
        if (ends_with(line, pairs[i].opener) && !dg_find_symbol(legend, *pairs[i].closer))
            return dg_text_of(pairs[i].closer);
    return heredoc_name(dg_find_symbol(legend, '<') ? dg_head_of(line, 0) : line);
}

static bool closes(dg_text line, dg_text closer) {
    line = dg_skip_space(line);
    return dg_length(line) >= dg_length(closer) && !memcmp(line.at, closer.at, dg_length(closer));
}

/* Takes the lines up to the closing one. Only Markdown's fence may lack that. */
static bool take_fenced(dg_text *text, dg_text closer, dg_text *inside) {
    for (*inside = *text; text->at < text->end;) {
        inside->end = text->at;
        if (closes(dg_take_drawn_line(text), closer))
            return true;
    }
    inside->end = text->end;
    return *closer.at == '`';
}

/* A comment or a string is far more often words. */
static bool is_mostly_symbols(const dg_legend *legend, dg_text text) {
    size_t known = 0, others = 0;
    while (text.at < text.end) {
        const int64_t symbol = dg_take_symbol(&text);
        const uint32_t c = dg_first_char(symbol);
        if (dg_is_known_symbol(legend, symbol))
            known += c != ' ';
        else
            others += dg_is_letter(c) || dg_is_digit(c);
    }
    return known > others;
}

static bool is_markdown_rule(const dg_legend *legend, dg_text line) {
    return dg_starts_with(dg_skip_space(line), "|") && dg_is_unnamed(legend, '-') &&
           dg_is_unnamed(legend, '|') && dg_contains_any(line, "---") && dg_is_filler(line);
}

static dungeon_status add_lines(const dg_reader *reader, dg_text text, dg_spool *rows) {
    for (const char *const start = text.at; text.at < text.end;) {
        dg_drawn_row row = {.text = dg_take_drawn_line(&text)};
        row.begins_map = row.text.at == start;
        if (!is_markdown_rule(&reader->legend, row.text))
            DG_TRY(dg_spool_append(rows, &row, sizeof row, reader->error));
    }
    return DUNGEON_OK;
}

/* A mark that the line begins with, as in a comment, a quotation or a list; or empty text. */
static dg_text mark_of(const dg_legend *legend, dg_text line) {
    const dg_text word = dg_take_word(&line, "");
    const bool is_mark =
        dg_is_any(word, "> >> // /// * -- - ; ;; %") && dg_is_unnamed(legend, (uint32_t)*word.at);
    return is_mark ? word : (dg_text){word.at, word.at};
}

static void drop_marks(const dg_legend *legend, dg_drawn_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!dg_length(mark_of(legend, rows[i].text)) && dg_length(dg_skip_space(rows[i].text)))
            return;
    for (size_t i = 0; i < count; i++)
        rows[i].text.at = mark_of(legend, rows[i].text).end;
}

dungeon_status dg_find_lines(const dg_reader *reader, dg_text text, dg_spool *rows) {
    bool has_fence = false;
    dg_take_separator_hint(&text);
    for (dg_text rest = text, inside; rest.at < rest.end;) {
        const dg_text closer = closer_of(&reader->legend, dg_take_drawn_line(&rest));
        if (dg_length(closer) && take_fenced(&rest, closer, &inside) &&
            (*closer.at == '`' || is_mostly_symbols(&reader->legend, inside))) {
            DG_TRY(add_lines(reader, inside, rows));
            has_fence = true;
        }
    }
    if (!has_fence)
        DG_TRY(add_lines(reader, text, rows));
    drop_marks(&reader->legend, DG_ITEMS(*rows, dg_drawn_row), DG_ITEM_COUNT(*rows, dg_drawn_row));
    return DUNGEON_OK;
}
