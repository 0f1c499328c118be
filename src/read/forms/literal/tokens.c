/* Splits text into brackets, separators, values and names, and passes over comments. */
#include "read/forms/literal/literal.h"

/* Full-width punctuation, as on a Chinese problem page, counts as its ASCII twin. */
static uint32_t plain(uint32_t c) {
    return c > 0xff00 && c < 0xff5f && dg_is_one_of(c - 0xfee0, "[](){},;:=") ? c - 0xfee0 : c;
}

/* Takes a comment or a string, if that kind comes next. */
static bool take_lexeme(dg_tokens *tokens, dg_lexeme_kind kind, dg_lexeme *found) {
    dg_lexer ahead = tokens->lexer;
    *found = dg_take_lexeme(&ahead);
    tokens->lexer.unclosed = ahead.unclosed;
    if (found->kind != kind)
        return false;
    tokens->lexer = ahead;
    if (!tokens->hidden && !ahead.in_row &&
        (dg_contains_any(found->text, "[[ {{ [\n [\r") || found->text.end[-1] == '['))
        tokens->hidden = found->text.at;
    return true;
}

/* Takes the marks that begin a line: a quotation's >, those of a comment that is being searched, or
 * Python's prompt. A bracket follows that, unlike the "..." with which numpy leaves rows out. */
static bool take_margin(dg_tokens *tokens) {
    dg_text *const rest = &tokens->lexer.rest;
    const char *const start = rest->at;
    if (dg_starts_with(*rest, "...:") || dg_starts_with(*rest, "... ")) {
        const dg_text line = dg_skip_space((dg_text){start + 4, rest->end});
        rest->at = dg_is_one_of(dg_peek_char(line), "[]()") ? start + 4 : start;
    }
    while (dg_is_one_of(dg_peek_char(*rest), tokens->in_comment ? ">#/*%" : ">"))
        rest->at++;
    return rest->at > start;
}

/* Returns whether a line ended. A backslash is a line continuation or Markdown's escape, or else
 * begins a \n, \r or \t in a string that a program printed. */
static bool skip_space_and_comments(dg_tokens *tokens) {
    bool new_line = false;
    for (dg_text *const rest = &tokens->lexer.rest; rest->at < rest->end;) {
        dg_text next = *rest;
        uint32_t c = dg_take_char(&next);
        if (c == '\\' && dg_is_one_of(dg_peek_char(next), "nrt") &&
            !dg_is_letter(dg_peek_char((dg_text){next.at + 1, next.end})))
            c = *next.at++ == 't' ? '\t' : '\n';
        new_line |= c == '\n' || c == '\r';
        const bool may_be_comment =
            dg_is_one_of(c, "/#%") || (c == '-' && dg_peek_char(next) == '-');
        if (dg_is_space(c) || c == '\\')
            *rest = next;
        else if (!(new_line && take_margin(tokens)) &&
                 !(may_be_comment && !tokens->sees_all &&
                   take_lexeme(tokens, DG_LEX_COMMENT, &(dg_lexeme){0})))
            break;
    }
    return new_line;
}

/* An apostrophe opens a string only within a row, so prose is safe. */
static bool take_string(dg_tokens *tokens, dg_token *token) {
    const bool in_row = tokens->lexer.in_row;
    const char first = *tokens->lexer.rest.at;
    const bool may_open =
        in_row ? first == '"' || first == '\'' : first == '"' && !tokens->sees_all;
    dg_lexeme string;
    if (!may_open || !take_lexeme(tokens, DG_LEX_STRING, &string))
        return false;
    const dg_text inside = dg_trim(string.content);
    const bool is_value = in_row && (dg_starts_like_number(inside) || dg_is_wall_word(inside));
    token->kind = is_value ? DG_VALUE : DG_STRING;
    token->text = is_value ? inside : string.text;
    return true;
}

/* Takes the rest of a word. A comma within <...> is part of a type's name. */
static void take_word(dg_text *text) {
    int angles = 0;
    for (dg_text rest = *text; rest.at < rest.end; *text = rest) {
        const uint32_t c = plain(dg_take_char(&rest));
        angles += (c == '<') - (c == '>' && angles);
        const uint32_t next = dg_peek_char(rest);
        const bool separates = !angles && (c == ',' || dg_is_space(c));
        const bool begins_comment = c == '/' && (next == '/' || next == '*');
        if (c == ':' && next == ':')
            rest.at++;
        else if (separates || begins_comment || dg_is_one_of(c, "[](){};=:\"\\\n\r"))
            break;
    }
}

static void take_mark_or_word(dg_text *rest, dg_token *token) {
    const uint32_t c = plain(dg_take_char(rest));
    if (dg_is_one_of(c, "[({")) {
        token->kind = DG_OPEN;
        token->bracket = (char)c;
    } else if (dg_is_one_of(c, "])}")) {
        token->kind = DG_CLOSE;
        token->bracket = (char)(c == ')' ? '(' : c - 2);
    } else if (dg_is_one_of(c, ",;=:")) {
        token->kind = c == ',' ? DG_COMMA : c == ';' ? DG_SEMICOLON : DG_ASSIGN;
    } else {
        take_word(rest);
        const dg_text word = {token->text.at, rest->at};
        token->kind = dg_starts_like_number(word) || dg_is_wall_word(word) ? DG_VALUE : DG_NAME;
    }
    token->text.end = rest->at;
}

/* The end of a comma, or of a plain integer before one: most of any grid. Otherwise NULL. */
static const char *end_of_common_token(dg_text text) {
    if (*text.at == ',')
        return text.at + 1;
    const char *const digits = text.at += *text.at == '-';
    while (text.at < text.end && dg_is_digit((uint32_t)*text.at))
        text.at++;
    return text.at > digits && text.at < text.end && *text.at == ',' ? text.at : NULL;
}

dg_token dg_take_token(dg_tokens *tokens) {
    dg_text *const rest = &tokens->lexer.rest;
    if (*tokens->lexer.fuel < 0)
        rest->at = rest->end;
    const char *const start = rest->at;
    const char *const end = start < rest->end ? end_of_common_token(*rest) : NULL;
    dg_token token = {.kind = DG_END};
    if (end) {
        token = (dg_token){*start == ',' ? DG_COMMA : DG_VALUE, {start, end}, .attached = true};
        rest->at = end;
    } else {
        token.new_line = skip_space_and_comments(tokens);
        token.text = dg_head_of(*rest, 0);
        token.attached = rest->at == start;
        if (rest->at < rest->end && !take_string(tokens, &token))
            take_mark_or_word(rest, &token);
    }
    *tokens->lexer.fuel -= rest->at - start;
    return token;
}
