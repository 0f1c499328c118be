/* Tokens, and what is no code: comments and strings. */
#include "run/code/code.h"

void blank(char *text, size_t from, size_t to) {
    for (size_t i = from; i < to; i++)
        text[i] = text[i] == '\n' ? '\n' : ' ';
}

static const char *past(const char *at, const char *close) {
    const char *end = strstr(at, close);
    return end ? end + strlen(close) : at + strlen(at);
}

/* What `#if 0` hides, through its `#else` or `#endif`, which become a matching `#if 1`'s. */
static const char *skip_disabled(const char *at) {
    int depth = 0;
    for (const char *line = past(at, "\n"); *line; line = past(line, "\n")) {
        const char *word = line + strspn(line, " \t");
        depth += !strncmp(word, "#if", 3);
        if (!depth && (!strncmp(word, "#el", 3) || !strncmp(word, "#endif", 6)))
            return line;
        depth -= !strncmp(word, "#endif", 6);
    }
    return at;
}

static const char *skip_comment(const char *at, dialect d) {
    if (d == AS_PYTHON ? *at == '#' : !strncmp(at, "//", 2))
        return at + strcspn(at, "\n");
    return d != AS_PYTHON && !strncmp(at, "/*", 2) ? past(at + 2, "*/") : at;
}

static const char *skip_string(const char *at, dialect d) {
    if (!strncmp(at, "\"\"\"", 3) || (d == AS_PYTHON && !strncmp(at, "\'\'\'", 3)))
        return past(at + 3, *at == '"' ? "\"\"\"" : "\'\'\'");
    if (*at == '`')
        return past(at + 1, "`");
    const bool is_character =
        *at == '\'' && at[1] && (at[1] == '\\' || at[2] == '\''); /* not Rust's 'a */
    if (*at != '"' && !is_character && !(*at == '\'' && d >= AS_JAVASCRIPT))
        return at;
    const char *end = at + 1;
    while (*end && *end != *at && *end != '\n')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return end + (*end == *at);
}

char *strip_code(const char *text, dialect d) {
    char *code = phrase("%s", text);
    for (const char *at = text; *at;) {
        if (d == AS_C && !strncmp(at, "#if 0", 5) && skip_disabled(at) != at) {
            const char *end = skip_disabled(at);
            blank(code, (size_t)(at + 5 - text), (size_t)(end - text));
            at = end;
        }
        const char *comment_end = skip_comment(at, d),
                   *end = comment_end > at ? comment_end : skip_string(at, d);
        blank(code, (size_t)(at - text), (size_t)(end - text));
        if (end > comment_end)
            code[at - text] = '0';
        at = DG_MAX(end, at + 1);
    }
    return code;
}

static bool is_name_char(char c) {
    return dg_is_letter((uint32_t)c) || dg_is_digit((uint32_t)c) || c == '_' || c == '$' ||
           (c & 0x80);
}

dg_text take_token(const char **at) {
    *at += strspn(*at, " \t\r\n\f");
    dg_text token = {.at = *at, .end = *at + (**at != '\0')};
    while (is_name_char(*token.at) && is_name_char(*token.end))
        token.end++;
    *at = token.end;
    return token;
}

bool is_name(dg_text token) {
    return dg_length(token) && is_name_char(*token.at) && !dg_is_digit((uint32_t)*token.at);
}

bool same_text(dg_text a, dg_text b) {
    return dg_length(a) == dg_length(b) && (!dg_length(a) || !memcmp(a.at, b.at, dg_length(a)));
}

bool is_word(dg_text token, const char *words) {
    for (dg_text rest = dg_text_of(words); rest.at < rest.end;)
        if (same_text(token, dg_take_word(&rest, "")))
            return true;
    return false;
}

bool mentions(dg_text code, dg_text name) {
    for (const char *at = code.at; at < code.end && *at;)
        if (same_text(take_token(&at), name) && at <= code.end)
            return true;
    return false;
}

dg_text find_words(const char *code, const char *words) {
    for (; *code; take_token(&code)) {
        const char *at = code, *wanted = words;
        for (;;) {
            const dg_text want = take_token(&wanted), have = take_token(&at);
            if (*want.at == '*' ? !is_name_char(*have.at)
                                : dg_length(want) != dg_length(have) ||
                                      memcmp(want.at, have.at, dg_length(want)) != 0)
                break;
            if (!*wanted)
                return have;
        }
    }
    return (dg_text){.at = code, .end = code};
}
