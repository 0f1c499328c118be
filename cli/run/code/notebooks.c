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

/* %time runs the rest of its line. Any other command, such as !pip, is for Jupyter alone. */
static void blank_commands(char *cell, char **end) {
    char *out = cell;
    for (dg_text rest = {.at = cell, .end = *end}; rest.at < rest.end;) {
        const char *const start = rest.at;
        const dg_text line = dg_take_line(&rest);
        const bool is_command = dg_length(line) > 1 && dg_is_one_of((uint32_t)*line.at, "%!") &&
                                (line.at[1] == '%' || dg_is_letter((uint32_t)line.at[1])) &&
                                !dg_starts_with(line, "%time ");
        for (const char *at = is_command ? line.end : start; at < rest.at;)
            if (dg_starts_with((dg_text){at, line.end > at ? line.end : at}, "%time "))
                at = dg_skip_space((dg_text){at + strlen("%time"), line.end}).at;
            else
                *out++ = *at++;
    }
    *end = out;
}

/* A command such as %%script owns its whole cell, and only a few of them run that as code. */
static bool is_run(dg_text cell) {
    const dg_text first = dg_take_word(&cell, "");
    return !dg_starts_with(first, "%%") || dg_is_any(first, "%%time %%capture %%prun");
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
        end = is_code ? end : cell;
        if (!is_run((dg_text){cell, end}))
            blank(cell, 0, (size_t)(end - cell));
        blank_commands(cell, &end);
        if (end > cell && end[-1] != '\n')
            *end++ = '\n';
        cell = end;
    }
    *end = '\0';
    return has_cells && !depth ? code : NULL;
}
