/* The code cells of a Jupyter notebook, which is JSON. */
#include "run/code/code.h"

/* Returns the end of what it wrote. */
static char *write_source(dg_text string, char *out) {
    while (string.at < string.end) {
        const uint32_t c = dg_take_escaped_char(&string);
        out += dg_encode_char(!c || c == '\r' || c == 0xa0 ? ' ' : c, out);
    }
    return out;
}

/* A command such as %%script owns its whole cell, and only a few of them run that as code. %time
 * runs the rest of its line. Any other command, such as !pip, is for Jupyter alone. */
static void leave_only_code(char *cell) {
    dg_text rest = dg_text_of(cell);
    const dg_text first = dg_take_word(&rest, "");
    if (dg_starts_with(first, "%%") && !dg_is_any(first, "%%time %%capture %%prun"))
        blank(cell, 0, strlen(cell));
    for (char *line = cell; *line; line += strcspn(line, "\n"), line += *line == '\n')
        if (dg_is_one_of((uint32_t)*line, "%!") && strncmp(line, "%time ", 6) != 0 &&
            (line[1] == '%' || dg_is_letter((uint32_t)line[1])))
            blank(line, 0, strcspn(line, "\n"));
    for (char *timer = cell; (timer = strstr(timer, "%time "));) {
        const char *timed = timer + 6 + strspn(timer + 6, " \t");
        memmove(timer, timed, strlen(timed) + 1);
    }
}

/* A cell is a record at the third depth of brackets, under the key `cells`. */
const char *code_of_notebook(const char *text) {
    dg_lexer lexer = DG_LEXER(dg_text_of(text), DG_JAVASCRIPT);
    char *code = keep_memory(3 * strlen(text) + 1), *cell = code, *end = code;
    dg_text keys[4] = {{0}}; /* by depth */
    bool has_cells = false, is_code = false;
    size_t depth = 0;
    for (dg_lexeme next; (next = dg_take_lexeme(&lexer)).kind != DG_LEX_END;) {
        const bool in_cell = depth >= 3 && is_word(keys[1], "cells");
        depth += next.kind == DG_LEX_OPEN;
        has_cells |= is_word(keys[1], "cells");
        if (next.kind == DG_LEX_STRING && dg_peek_char(dg_skip_space(lexer.rest)) == ':')
            keys[depth < DG_COUNT(keys) ? depth : 0] = next.content;
        else if (next.kind == DG_LEX_STRING && in_cell && is_word(keys[3], "source"))
            end = write_source(next.content, end);
        else if (next.kind == DG_LEX_STRING && in_cell && is_word(keys[3], "cell_type"))
            is_code = is_word(next.content, "code");
        if (next.kind != DG_LEX_CLOSE || depth-- != 3 || !in_cell)
            continue;
        *(is_code ? end : cell) = '\0';
        leave_only_code(cell);
        end = cell + strlen(cell);
        if (end > cell && end[-1] != '\n')
            *end++ = '\n';
        cell = end;
    }
    *end = '\0';
    return has_cells && !depth ? code : NULL;
}
