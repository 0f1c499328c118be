/* Tokens, and what is no code: comments and strings. */
#include "run/code/code.h"

void blank(char *text, size_t from, size_t to) {
    for (size_t i = from; i < to; i++)
        text[i] = text[i] == '\n' ? '\n' : ' ';
}

/* The end of what `#if 0` hides: the next #else, #elif or #endif. */
static const char *skip_disabled(const char *at) {
    const char *end = at;
    while ((end = strstr(end + 1, "#e")) && !dg_is_one_of((uint32_t)end[2], "ln"))
        continue;
    return end ? end : at;
}

char *strip_code(const char *text, dialect d) {
    char *code = phrase("%s", text);
    dg_lexer lexer = DG_LEXER(dg_text_of(text), DG_LIKE_C);
    lexer.dialect = d == AS_PYTHON ? DG_PYTHON : d == AS_JAVASCRIPT ? DG_JAVASCRIPT : DG_LIKE_C;
    for (dg_lexeme next; (next = dg_take_lexeme(&lexer)).kind != DG_LEX_END;) {
        const char *const at = next.text.at;
        if (d == AS_C && !strncmp(at, "#if 0", 5) && skip_disabled(at) != at) {
            lexer.rest.at = skip_disabled(at);
            blank(code, (size_t)(at + 5 - text), (size_t)(lexer.rest.at - text));
        }
        if (next.kind == DG_LEX_COMMENT || next.kind == DG_LEX_STRING)
            blank(code, (size_t)(at - text), (size_t)(next.text.end - text));
        if (next.kind == DG_LEX_STRING)
            code[at - text] = '0';
    }
    return code;
}

static bool is_name_char(char c) {
    return dg_is_name_char(c) || c == '$' || (c & 0x80);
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

bool is_word(dg_text token, const char *words) {
    for (dg_text rest = dg_text_of(words); rest.at < rest.end;)
        if (dg_is_same_text(token, dg_take_word(&rest, "")))
            return true;
    return false;
}

bool mentions(dg_text code, const char *words) {
    for (dg_text rest = dg_text_of(words); rest.at < rest.end;)
        if (dg_mentions(code, dg_take_word(&rest, "")))
            return true;
    return false;
}

size_t count_marks(dg_text text, const char *marks) {
    size_t count = 0;
    for (const char *at = text.at; at < text.end; at++)
        count += dg_is_one_of((uint32_t)*at, marks);
    return count;
}

dg_text find_words(const char *code, const char *words) {
    for (; *code; take_token(&code)) {
        const char *at = code, *wanted = words;
        for (;;) {
            const dg_text want = take_token(&wanted), have = take_token(&at);
            if (*want.at == '*' ? !is_name_char(*have.at) : !dg_is_same_text(want, have))
                break;
            if (!*wanted)
                return have;
        }
    }
    return (dg_text){.at = code, .end = code};
}
