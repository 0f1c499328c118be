/* Finds the lines of a drawing: within fences if there are any, and without a comment's marks. */
#include "read/forms/drawing/drawing.h"
#include "read/forms/table/table.h"

dg_text dg_take_drawn_line(dg_text *text) {
    const dg_text line = dg_take_line(text);
    if (dg_starts_with((dg_text){line.end, text->end}, "\r\r\n"))
        text->at = line.end + 3;
    return line;
}

/* If the line opens a fence: what the line that closes it begins with. Otherwise NULL. */
static const char *closer_of(const dg_reader *reader, dg_text line) {
    const dg_legend *legend = &reader->legend;
    line = dg_trim(line);
    const dg_text end = {line.end - DG_MIN(dg_length(line), 5), line.end};
    if (dg_starts_with(line, "```") && !dg_find_symbol(legend, '`'))
        return "```";
    if (dg_starts_with(line, "~~~") && dg_is_unnamed(reader, '~'))
        return "~~~";
    if (dg_is_any(line, "map") && *line.at == 'M') /* as in the level files of roguelikes */
        return "endmap";
    if (dg_is_any(end, "<pre>") && !dg_find_symbol(legend, '<'))
        return "</";
    if (dg_is_any(line, "--[[") && !dg_find_symbol(legend, ']'))
        return "]]";
    const bool opens_comment = dg_contains_any(end, "/*") && end.end[-1] == '*';
    return opens_comment && !dg_find_symbol(legend, '*') ? "*/" : NULL;
}

/* Takes the lines up to the closing one. Only Markdown's fence may lack that. */
static bool take_fenced(dg_text *text, const char *closer, dg_text *inside) {
    for (*inside = *text; text->at < text->end;) {
        inside->end = text->at;
        if (dg_starts_with(dg_skip_space(dg_take_drawn_line(text)), closer))
            return true;
    }
    inside->end = text->end;
    return *closer == '`';
}

/* Whether a block comment holds a map. Most hold words. */
static bool holds_map(const dg_reader *reader, dg_text text) {
    const dg_census c = dg_census_of_text(reader, text);
    return c.named > c.strangers || (c.has_end[DG_START] && c.has_end[DG_GOAL] && !dg_has_words(c));
}

static bool is_markdown_rule(const dg_reader *reader, dg_text line) {
    return dg_starts_with(dg_skip_space(line), "|") && dg_is_unnamed(reader, '-') &&
           dg_is_unnamed(reader, '|') && dg_contains_any(line, "---") && dg_is_filler(line);
}

static dungeon_status add_lines(const dg_reader *reader, dg_text text, dg_spool *rows) {
    for (const char *const start = text.at; text.at < text.end;) {
        dg_drawn_row row = {.text = dg_take_drawn_line(&text)};
        row.begins_map = row.text.at == start;
        if (!is_markdown_rule(reader, row.text))
            DG_TRY(dg_spool_append(rows, &row, sizeof row, reader->error));
    }
    return DUNGEON_OK;
}

/* A mark that the line begins with, as in a comment, a quotation or a list; or empty text. */
static dg_text mark_of(const dg_reader *reader, dg_text line) {
    const dg_text word = dg_take_word(&line, "");
    const bool is_mark =
        dg_is_any(word, "> >> // /// * -- - ; ;; %") && dg_is_unnamed(reader, (uint32_t)*word.at);
    return is_mark ? word : (dg_text){word.at, word.at};
}

static void drop_marks(const dg_reader *reader, dg_drawn_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!dg_length(mark_of(reader, rows[i].text)) && dg_length(dg_skip_space(rows[i].text)))
            return;
    for (size_t i = 0; i < count; i++)
        rows[i].text.at = mark_of(reader, rows[i].text).end;
}

dungeon_status dg_find_lines(const dg_reader *reader, dg_text text, dg_spool *rows) {
    bool has_fence = false;
    dg_take_separator_hint(&text);
    for (dg_text rest = text, inside; rest.at < rest.end;) {
        const char *closer = closer_of(reader, dg_take_drawn_line(&rest));
        if (closer && take_fenced(&rest, closer, &inside) &&
            (*closer != '*' || holds_map(reader, inside))) {
            DG_TRY(add_lines(reader, inside, rows));
            has_fence = true;
        }
    }
    if (!has_fence)
        DG_TRY(add_lines(reader, text, rows));
    drop_marks(reader, DG_ITEMS(*rows, dg_drawn_row), DG_ITEM_COUNT(*rows, dg_drawn_row));
    return DUNGEON_OK;
}
