/* The code cells of a Jupyter notebook, which is JSON. */
#include <stdlib.h>

#include "run/code/code.h"

/* Each of these moves *at past what it takes, and to the end of the text if that is not JSON. */
static bool take_mark(const char **at, char mark) {
    *at += strspn(*at, " \t\r\n");
    const bool is_there = **at == mark;
    *at += is_there;
    return is_there;
}

/* With its escapes, and without its quotes. */
static dg_text take_string(const char **at) {
    if (!take_mark(at, '"'))
        *at += strlen(*at);
    dg_text string = {.at = *at, .end = *at};
    while (*string.end && *string.end != '"')
        string.end += string.end[0] == '\\' && string.end[1] ? 2 : 1;
    *at = string.end + (*string.end != '\0');
    return string;
}

static void skip_value(const char **at) {
    for (int depth = 0; **at && (depth || !dg_is_one_of((uint32_t) * *at, ",]}"));) {
        depth += dg_is_one_of((uint32_t) * *at, "[{") - dg_is_one_of((uint32_t) * *at, "]}");
        if (**at == '"')
            take_string(at);
        else
            ++*at;
    }
}

/* Where the value of a key begins in the object at `at`; NULL if it has none. */
static const char *member(const char *at, const char *key) {
    for (bool more = take_mark(&at, '{'); more; more = take_mark(&at, ',')) {
        const bool is_it = is_word(take_string(&at), key);
        if (take_mark(&at, ':') && is_it)
            return at;
        skip_value(&at);
    }
    return NULL;
}

static uint32_t take_escape(dg_text *string) {
    const uint32_t c = dg_take_char(string);
    if (c != 'u' || dg_length(*string) < 4)
        return c == 'n' ? '\n' : c == 't' ? '\t' : dg_is_one_of(c, "rfb") ? ' ' : c;
    char digits[5] = "";
    memcpy(digits, string->at, 4);
    string->at += 4;
    const uint32_t code = (uint32_t)strtoul(digits, NULL, 16);
    const bool is_half = code >= 0xd800 && code < 0xe000; /* of an emoji, which no code needs */
    return is_half ? '_' : !code || code == 0xa0 ? ' ' : code;
}

/* A source is a string, or a list of them. Returns the end of what it wrote. */
static char *write_source(const char *at, char *out) {
    const bool is_list = take_mark(&at, '[');
    for (bool more = !take_mark(&at, ']'); more; more = is_list && take_mark(&at, ',')) {
        for (dg_text string = take_string(&at); string.at < string.end;) {
            const char c = *string.at++;
            if (c == '\\' && string.at < string.end)
                out += dg_encode_char(take_escape(&string), out);
            else
                *out++ = c;
        }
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
static bool is_taken(dg_text cell, bool are_files) {
    const dg_text first = dg_take_word(&cell, "");
    if (are_files)
        return dg_is_any(first, "%%writefile %%file");
    return !dg_starts_with(first, "%%") || dg_is_any(first, "%%time %%capture %%prun");
}

const char *code_of_notebook(const char *text, bool are_files) {
    const char *at = member(text, "cells");
    if (!at || !take_mark(&at, '['))
        return NULL;
    char *code = keep_memory(strlen(text) + 1), *end = code;
    do {
        const char *type = member(at, "cell_type"), *lines = member(at, "source");
        char *cell = end;
        if (type && lines && is_word(take_string(&type), "code"))
            end = write_source(lines, cell);
        if (!is_taken((dg_text){cell, end}, are_files))
            blank(cell, 0, (size_t)(end - cell));
        blank_commands(cell, &end);
        if (end > cell && end[-1] != '\n')
            *end++ = '\n';
        skip_value(&at);
    } while (take_mark(&at, ','));
    *end = '\0';
    return take_mark(&at, ']') ? code : NULL;
}
