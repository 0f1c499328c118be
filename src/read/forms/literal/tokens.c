/* Splits text into brackets, separators, values and names, and passes over comments. */
#include "read/forms/literal/tokens.h"

/* Full-width punctuation, as on a Chinese problem page, counts as its ASCII twin. */
static uint32_t plain(uint32_t c) {
    return c > 0xff00 && c < 0xff5f && dg_is_one_of(c - 0xfee0, "[](){},;:=") ? c - 0xfee0 : c;
}

static void pass_over(dg_lexer *lexer, const char *end) {
    const dg_text hidden = {lexer->rest.at, end};
    if (lexer->hid && !*lexer->hid && !lexer->in_row) {
        lexer->memory->fuel -= (int64_t)dg_length(hidden);
        *lexer->hid =
            (dg_contains_any(hidden, "[[ {{ [\n [\r") || end[-1] == '[') ? hidden.at : NULL;
    }
    lexer->rest.at = end;
}

static bool is_within(const char *place, dg_text text) {
    return text.at && place >= text.at && place <= text.end;
}

static const char *end_of_line(dg_lexer *lexer) {
    dg_lexer_memory *memory = lexer->memory;
    if (!is_within(lexer->rest.at, memory->line)) {
        memory->line = dg_take_line(&(dg_text){lexer->rest.at, lexer->rest.end});
        memory->fuel -= (int64_t)dg_length(memory->line);
    }
    return memory->line.end;
}

static const char *end_of_long_comment(dg_lexer *lexer) {
    dg_text *known = &lexer->memory->comment, text = {lexer->rest.at + 2, lexer->rest.end};
    if (!is_within(text.at, *known)) {
        for (*known = text; text.at < text.end && !dg_starts_with(text, "*/");)
            text.at++;
        known->end = text.at;
        lexer->memory->fuel -= (int64_t)dg_length(*known);
    }
    return known->end < text.end ? known->end + 2 : text.end;
}

/* Inside a row, # is a wall if a comma follows, or if nothing but cells do up to the row's end. */
static bool is_wall_mark(dg_text text) {
    text.at++;
    const char *const far =
        text.at + DG_MIN(dg_length(text), 256); /* no comment looks so for long */
    for (bool first = true; text.at < far; text.at++) {
        if ((first && *text.at == ',') || dg_is_one_of((uint32_t)*text.at, "])};"))
            return true;
        if (!dg_is_digit((uint32_t)*text.at) && !dg_is_one_of((uint32_t)*text.at, " \t,.+-#Xx"))
            return false;
        first = first && *text.at == ' ';
    }
    return far < text.end;
}

static bool starts_line_comment(const dg_lexer *lexer) {
    const dg_text text = lexer->rest;
    const uint32_t before = text.at > lexer->start ? (uint32_t)text.at[-1] : ' ';
    const uint32_t after = dg_peek_char((dg_text){text.at + 1, text.end});
    switch (*text.at) {
    case '/':
        return after == '/' && before != ':';
    case '#': /* not "Example #1", nor the #( and #[ of some languages' arrays */
        return lexer->in_row ? !is_wall_mark(text)
                             : !dg_is_letter(before) && !dg_is_one_of(after, "([") &&
                                   !(dg_is_digit(after) && text.at - lexer->start >= 2 &&
                                     dg_is_letter((uint32_t)text.at[-2]));
    case '%': /* not a percentage, nor a remainder */
        return !dg_is_digit(before) &&
               !(lexer->in_row &&
                 dg_starts_like_number(dg_skip_space((dg_text){text.at + 1, text.end})));
    case '-':
        return !lexer->in_row && dg_starts_with(text, "-- ");
    default:
        return false;
    }
}

/* Python's and IPython's prompts for a further line, unlike numpy's "..." for missing rows. */
static size_t prompt_length(dg_text text) {
    const size_t length = dg_starts_with(text, "...:") ? 4 : dg_starts_with(text, "... ") ? 3 : 0;
    for (text.at += length; length && text.at < text.end && *text.at == ' ';)
        text.at++;
    return dg_is_one_of(dg_peek_char(text), "[]()") ? length : 0;
}

/* What a line begins with because it is quoted, or in a comment that is being read. */
static size_t mark_length(const dg_lexer *lexer) {
    dg_text text = lexer->rest;
    while (text.at < text.end &&
           dg_is_one_of((uint32_t)*text.at, lexer->in_comment ? ">#/*%" : ">"))
        text.at++;
    return (size_t)(text.at - lexer->rest.at);
}

static bool skip_comment(dg_lexer *lexer, bool new_line) {
    const size_t mark = new_line ? prompt_length(lexer->rest) + mark_length(lexer) : 0;
    lexer->rest.at += mark;
    lexer->memory->fuel -= (int64_t)mark;
    if (mark || lexer->sees_all)
        return mark;
    const bool is_long = dg_starts_with(lexer->rest, "/*");
    if (!is_long && !starts_line_comment(lexer))
        return false;
    pass_over(lexer, is_long ? end_of_long_comment(lexer) : end_of_line(lexer));
    return true;
}

/* Takes the letter of a \n, \r or \t, as in a string that a program printed. */
static bool take_escaped_space(dg_text *text) {
    const bool is_one = dg_is_one_of(dg_peek_char(*text), "nrt") &&
                        !dg_is_letter(dg_peek_char((dg_text){text->at + 1, text->end}));
    text->at += is_one;
    return is_one;
}

static void skip_space(dg_lexer *lexer, dg_token *token) {
    for (; lexer->rest.at < lexer->rest.end; token->attached = false, lexer->memory->fuel--) {
        dg_text next = lexer->rest;
        const uint32_t c = dg_take_char(&next);
        token->new_line |= c == '\n' || c == '\r';
        if (c == '\\' && take_escaped_space(&next)) {
            token->after_comment = true;
            token->new_line |= next.at[-1] != 't';
        }
        if (dg_is_space(c) || c == '\\') /* a line continuation, or Markdown's escape */
            lexer->rest = next;
        else if (!dg_is_one_of(c, "/#%-.>*") || dg_is_digit(c == '-' ? dg_peek_char(next) : 0) ||
                 !skip_comment(lexer, token->new_line))
            return;
        else
            token->after_comment = true;
    }
}

/* A string ends on its line. An apostrophe opens one only within a row, so prose is safe. */
static bool take_string(dg_lexer *lexer, dg_token *token) {
    const char quote = *lexer->rest.at;
    const char *at = lexer->rest.at + 1;
    if (((quote == '\'' || lexer->sees_all) && !lexer->in_row) ||
        is_within(at, lexer->memory->unclosed))
        return false;
    for (; at < lexer->rest.end && *at != '\n' && *at != '\r'; at++, lexer->memory->fuel--) {
        if (*at == '\\' && at + 1 < lexer->rest.end) {
            at++;
        } else if (*at == quote) {
            const dg_text inside = dg_trim((dg_text){lexer->rest.at + 1, at});
            const bool value = dg_starts_like_number(inside) || dg_is_wall_word(inside);
            token->kind = value && lexer->in_row ? DG_VALUE : DG_STRING;
            token->text = token->kind == DG_VALUE ? inside : (dg_text){lexer->rest.at, at + 1};
            pass_over(lexer, at + 1);
            return true;
        }
    }
    lexer->memory->unclosed = (dg_text){lexer->rest.at, at};
    return false;
}

/* Its first character is taken already. A comma within <...> is part of a type's name. */
static void take_word(dg_lexer *lexer, dg_token *token) {
    int angles = 0;
    for (dg_text rest = lexer->rest; rest.at < rest.end; lexer->rest = rest) {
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
    token->text.end = lexer->rest.at;
    token->kind =
        dg_starts_like_number(token->text) || dg_is_wall_word(token->text) ? DG_VALUE : DG_NAME;
}

/* A comma, a square bracket or a plain integer before one of those: most of any grid. */
static bool take_common_token(dg_lexer *lexer, dg_token *token) {
    const char *at = lexer->rest.at, *const end = lexer->rest.end;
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
    token->text = (dg_text){lexer->rest.at, at};
    lexer->rest.at = at;
    return true;
}

dg_token dg_take_token(dg_lexer *lexer) {
    dg_token token = {.kind = DG_END, .attached = true};
    if (--lexer->memory->fuel < 0)
        lexer->rest.at = lexer->rest.end;
    if (lexer->rest.at < lexer->rest.end && take_common_token(lexer, &token))
        return token;
    skip_space(lexer, &token);
    token.text = (dg_text){lexer->rest.at, lexer->rest.at};
    if (lexer->rest.at == lexer->rest.end ||
        (dg_is_one_of((uint32_t)*lexer->rest.at, "\"'") && take_string(lexer, &token)))
        return token;
    const uint32_t c = plain(dg_take_char(&lexer->rest));
    token.text.end = lexer->rest.at;
    if (dg_is_one_of(c, "[({")) {
        token.kind = DG_OPEN;
        token.bracket = (char)c;
    } else if (dg_is_one_of(c, "])}")) {
        token.kind = DG_CLOSE;
        token.bracket = (char)(c == ')' ? '(' : c - 2);
    } else if (dg_is_one_of(c, ",;=:")) {
        token.kind = c == ',' ? DG_COMMA : c == ';' ? DG_SEMICOLON : DG_ASSIGN;
    } else {
        take_word(lexer, &token);
    }
    lexer->memory->fuel -= (int64_t)dg_length(token.text);
    return token;
}
