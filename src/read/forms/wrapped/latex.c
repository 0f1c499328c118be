/* LaTeX's matrices, arrays and tabulars. */
#include "read/forms/wrapped/wrapped.h"

#define STYLES                                                                                \
    "hline toprule midrule bottomrule bf it rm textbf textit textrm text emph mathbf mathit " \
    "mathrm boldsymbol boxed underline quad"
#define WITH_ARGUMENT "cline color cellcolor textcolor rowcolor phantom hphantom"

/* The next \begin{...} of a table, with its arguments; or empty text at the end. */
static dg_text find_beginning(dg_text text) {
    for (dg_text found; dg_length(found = dg_find_word(text, "\\begin{"));) {
        text.at = found.end;
        const dg_text name = {text.at, dg_find_word(dg_head_of(text, 20), "}").end};
        if (!dg_contains_any(name, "matrix tabular {array array}") || dg_starts_with(name, "eqn"))
            continue;
        text.at = name.end;
        dg_take_group(&text, "[", "]");
        for (int i = 0; i < 2 && !dg_contains_any(name, "matrix"); i++)
            dg_take_group(&text, "{", "}");
        return (dg_text){found.at, text.at};
    }
    return (dg_text){text.end, text.end};
}

static bool claims_latex(const dg_reader *reader) {
    return dg_length(find_beginning(dg_head_of(reader->text, DG_WRAPPED_HEAD_BYTES)));
}

static dungeon_status blank_command(dg_reader *reader, dg_text *text) {
    const char *const start = text->at++;
    const uint32_t mark = dg_peek_char(*text);
    dg_text name = {text->at, text->at};
    while (text->at < text->end && dg_is_letter((uint32_t)*text->at))
        name.end = ++text->at;
    if (dg_is_one_of(mark, "\\,;:! "))
        text->at++;
    else if (!dg_is_any(name, STYLES " " WITH_ARGUMENT))
        return DG_REFUSE(
            reader, start,
            "`\\%s` is not worked out here; write the cell as a plain number, or X for a wall",
            dg_quoted(name).text);
    if (mark == '\\' || dg_is_any(name, WITH_ARGUMENT))
        dg_take_group(text, "[", "]");
    if (dg_is_any(name, WITH_ARGUMENT))
        dg_take_group(text, "{", "}");
    dg_blank(reader, (dg_text){start, text->at}, mark == '\\' ? '\n' : ' ');
    return DUNGEON_OK;
}

static dungeon_status blank_body(dg_reader *reader, dg_text body) {
    while (body.at < body.end) {
        const uint32_t c = (uint32_t)*body.at;
        if (c == '\\')
            DG_TRY(blank_command(reader, &body));
        else if (c == '%')
            dg_blank(reader, (dg_text){body.at, dg_take_line(&(dg_text){body.at, body.end}).end},
                     ' ');
        else if (dg_is_one_of(c, "&${}~\t\r\n"))
            dg_blank(reader, dg_head_of(body, 1), c == '&' ? '\t' : ' ');
        body.at += c != '\\';
    }
    return DUNGEON_OK;
}

/* Refuses a factor before the matrix, and a power or a factor after it. */
static dungeon_status refuse_arithmetic(const dg_reader *reader, const char *start, dg_text after) {
    dg_text before = dg_trim((dg_text){start - DG_MIN(start - reader->text.at, 20), start});
    const bool is_near = !memchr(before.end, '\n', (size_t)(start - before.end));
    if (dg_length(before) >= 6 && dg_starts_with((dg_text){before.end - 6, before.end}, "\\left"))
        before = dg_trim((dg_text){before.at, before.end - 6});
    const dg_text last = {before.end - DG_MIN(dg_length(before), 6), before.end};
    dg_take_group(&after, "{", "}");
    after = dg_skip_space(after);
    if (dg_starts_with(after, "\\right") && dg_length(after) > 7)
        after = dg_skip_space((dg_text){after.at + 7, after.end});
    const bool has_factor = is_near && dg_length(last) &&
                            (dg_is_one_of((uint32_t)last.end[-1], "0123456789-+") ||
                             dg_contains_any(last, "\\cdot \\times"));
    if (has_factor || dg_is_one_of(dg_peek_char(after), "^'+") || dg_starts_with(after, "\\cdot") ||
        dg_starts_with(after, "\\times"))
        return DG_REFUSE(
            reader, has_factor ? last.end - 1 : after.at,
            "this changes the matrix, and is not worked out here; write out the result");
    return DUNGEON_OK;
}

static dungeon_status read_latex_tables(dg_reader *reader) {
    for (dg_text text = reader->text, beginning; dg_length(beginning = find_beginning(text));) {
        const dg_text end = dg_find_word((dg_text){beginning.end, text.end}, "\\end");
        const dg_text body = {beginning.end, end.at};
        if (!dg_length(end))
            return DG_REFUSE(reader, beginning.at, "the input ends before this table's \\end");
        text.at = end.end;
        DG_TRY(refuse_arithmetic(reader, beginning.at, text));
        DG_TRY(blank_body(reader, body));
        DG_TRY(dg_read_blanked_table(reader, body));
    }
    return DUNGEON_OK;
}

static dungeon_status read_latex(dg_reader *reader) {
    return dg_read_wrapped(reader, "the LaTeX table", find_beginning(reader->text).at,
                           read_latex_tables);
}

const dg_form dg_latex_form = {
    .format = DUNGEON_FORMAT_TABLE, .is_variant = true, .claims = claims_latex, .read = read_latex};
