/* Splits text into brackets, separators, values and names, and passes over comments. */
#include "read/forms/literal/tokens.h"

/* Full-width punctuation, as on a Chinese problem page, counts as its ASCII twin. */
static uint32_t plain(uint32_t c) {
    return c > 0xff00 && c < 0xff5f && dg_is_one_of(c - 0xfee0, "[](){},;:=") ? c - 0xfee0 : c;
}

/* Takes a comment or a string, if that kind comes next. It remembers the first in which a grid may
 * be hidden. */
static bool take_hidden(dg_tokens *tokens, dg_lexeme_kind kind, dg_lexeme *found) {
    dg_lexer ahead = tokens->lexer;
    *found = dg_take_lexeme(&ahead);
    if (found->kind != kind)
        return false;
    tokens->lexer = ahead;
    if (tokens->hid && !*tokens->hid && !ahead.in_row) {
        *ahead.fuel -= (int64_t)dg_length(found->text);
        if (dg_contains_any(found->text, "[[ {{ [\n [\r") || found->text.end[-1] == '[')
            *tokens->hid = found->text.at;
    }
    return true;
}

/* The length of a prompt that Python or IPython puts before a further line, or 0. A bracket follows
 * it, unlike the "..." with which numpy leaves rows out. */
static size_t prompt_length(dg_text text) {
    const size_t length = dg_starts_with(text, "...:") ? 4 : dg_starts_with(text, "... ") ? 3 : 0;
    for (text.at += length; length && text.at < text.end && *text.at == ' ';)
        text.at++;
    return dg_is_one_of(dg_peek_char(text), "[]()") ? length : 0;
}

/* The length of the marks that begin a line: a quotation's >, or those of a comment that is being
 * searched. */
static size_t mark_length(const dg_tokens *tokens) {
    dg_text text = tokens->lexer.rest;
    while (text.at < text.end &&
           dg_is_one_of((uint32_t)*text.at, tokens->in_comment ? ">#/*%" : ">"))
        text.at++;
    return (size_t)(text.at - tokens->lexer.rest.at);
}

static bool skip_comment(dg_tokens *tokens, bool new_line) {
    const size_t mark = new_line ? prompt_length(tokens->lexer.rest) + mark_length(tokens) : 0;
    tokens->lexer.rest.at += mark;
    *tokens->lexer.fuel -= (int64_t)mark;
    return mark || (!tokens->sees_all && take_hidden(tokens, DG_LEX_COMMENT, &(dg_lexeme){0}));
}

/* Takes the letter of a \n, \r or \t, as in a string that a program printed. */
static bool take_escaped_space(dg_text *text) {
    const bool is_one = dg_is_one_of(dg_peek_char(*text), "nrt") &&
                        !dg_is_letter(dg_peek_char((dg_text){text->at + 1, text->end}));
    text->at += is_one;
    return is_one;
}

static void skip_space(dg_tokens *tokens, dg_token *token) {
    for (; tokens->lexer.rest.at < tokens->lexer.rest.end;
         token->attached = false, --*tokens->lexer.fuel) {
        dg_text next = tokens->lexer.rest;
        const uint32_t c = dg_take_char(&next);
        token->new_line |= c == '\n' || c == '\r';
        if (c == '\\' && take_escaped_space(&next)) {
            token->after_comment = true;
            token->new_line |= next.at[-1] != 't';
        }
        if (dg_is_space(c) || c == '\\') /* a line continuation, or Markdown's escape */
            tokens->lexer.rest = next;
        else if (!dg_is_one_of(c, "/#%-.>*") || dg_is_digit(c == '-' ? dg_peek_char(next) : 0) ||
                 !skip_comment(tokens, token->new_line))
            return;
        else
            token->after_comment = true;
    }
}

/* An apostrophe opens a string only within a row, so prose is safe. */
static bool take_string(dg_tokens *tokens, dg_token *token) {
    const bool in_row = tokens->lexer.in_row;
    dg_lexeme string;
    if ((!in_row && (*tokens->lexer.rest.at == '\'' || tokens->sees_all)) ||
        !take_hidden(tokens, DG_LEX_STRING, &string))
        return false;
    const dg_text inside = dg_trim(string.content);
    const bool is_value = in_row && (dg_starts_like_number(inside) || dg_is_wall_word(inside));
    token->kind = is_value ? DG_VALUE : DG_STRING;
    token->text = is_value ? inside : string.text;
    return true;
}

/* Its first character is taken already. A comma within <...> is part of a type's name. */
static void take_word(dg_tokens *tokens, dg_token *token) {
    int angles = 0;
    for (dg_text rest = tokens->lexer.rest; rest.at < rest.end; tokens->lexer.rest = rest) {
        const uint32_t c = plain(dg_take_char(&rest));
        if (dg_is_digit(c))
            continue;
        if (c == ':' && dg_peek_char(rest) == ':') {
            rest.at++;
            continue;
        }
        angles += (c == '<') - (c == '>' && angles);
        if (dg_is_one_of(c, "[](){};=:\"\\\n\r") || (!angles && (c == ',' || dg_is_space(c))) ||
            (c == '/' && dg_is_one_of(dg_peek_char(rest), "/*")))
            break;
    }
    token->text.end = tokens->lexer.rest.at;
    token->kind =
        dg_starts_like_number(token->text) || dg_is_wall_word(token->text) ? DG_VALUE : DG_NAME;
}

/* A comma, a square bracket or a plain integer before one of those: most of any grid. */
static bool take_common_token(dg_tokens *tokens, dg_token *token) {
    const char *at = tokens->lexer.rest.at, *const end = tokens->lexer.rest.end;
    if (*at == ',' || *at == '[' || *at == ']') {
        token->kind = *at == ',' ? DG_COMMA : *at == '[' ? DG_OPEN : DG_CLOSE;
        token->bracket = *at++ == ',' ? '\0' : '[';
    } else {
        const char *const digits = at += *at == '-';
        while (at < end && at < digits + 12 && dg_is_digit((uint32_t)*at))
            at++;
        if (at == digits || at == end || (*at != ',' && *at != ']'))
            return false;
        token->kind = DG_VALUE;
    }
    token->text = (dg_text){tokens->lexer.rest.at, at};
    tokens->lexer.rest.at = at;
    return true;
}

dg_token dg_take_token(dg_tokens *tokens) {
    dg_token token = {.kind = DG_END, .attached = true};
    if (--*tokens->lexer.fuel < 0)
        tokens->lexer.rest.at = tokens->lexer.rest.end;
    if (tokens->lexer.rest.at < tokens->lexer.rest.end && take_common_token(tokens, &token))
        return token;
    skip_space(tokens, &token);
    token.text = (dg_text){tokens->lexer.rest.at, tokens->lexer.rest.at};
    if (tokens->lexer.rest.at == tokens->lexer.rest.end ||
        (dg_is_one_of((uint32_t)*tokens->lexer.rest.at, "\"'") && take_string(tokens, &token)))
        return token;
    const uint32_t c = plain(dg_take_char(&tokens->lexer.rest));
    token.text.end = tokens->lexer.rest.at;
    if (dg_is_one_of(c, "[({")) {
        token.kind = DG_OPEN;
        token.bracket = (char)c;
    } else if (dg_is_one_of(c, "])}")) {
        token.kind = DG_CLOSE;
        token.bracket = (char)(c == ')' ? '(' : c - 2);
    } else if (dg_is_one_of(c, ",;=:")) {
        token.kind = c == ',' ? DG_COMMA : c == ';' ? DG_SEMICOLON : DG_ASSIGN;
    } else {
        take_word(tokens, &token);
    }
    *tokens->lexer.fuel -= (int64_t)dg_length(token.text);
    return token;
}
