/* Finds where comments and strings begin and end. */
#include "base/lexer.h"

#include <stdlib.h>

#define PREFIXES "rRbBuUL8@" /* of strings, as in r"..." and u8"..." */

static uint32_t char_before(const dg_lexer *lexer, ptrdiff_t distance) {
    return lexer->rest.at - lexer->start >= distance ? (uint32_t)lexer->rest.at[-distance] : ' ';
}

/* ---- Comments ---- */

/* Inside a row, # is a wall if a comma follows, or if only cells do up to the row's end. */
static bool is_wall_mark(dg_text after) {
    enum { REACH = 256 }; /* no comment looks like cells for so long */
    const char *const far = after.at + DG_MIN(dg_length(after), REACH);
    for (bool is_first = true; after.at < far; after.at++) {
        if ((is_first && *after.at == ',') || dg_is_one_of((uint32_t)*after.at, "])};"))
            return true;
        if (!dg_is_one_of((uint32_t)*after.at, "0123456789 \t,.+-#Xx"))
            return false;
        is_first = is_first && *after.at == ' ';
    }
    return far < after.end;
}

static bool begins_line_comment(const dg_lexer *lexer) {
    const dg_text text = lexer->rest, after = {text.at + 1, text.end};
    const uint32_t before = char_before(lexer, 1), next = dg_peek_char(after);
    if (lexer->dialect != DG_ANY_LANGUAGE)
        return dg_starts_with(text, lexer->dialect == DG_PYTHON ? "#" : "//");
    switch (*text.at) {
    case '/': /* not in a URL */
        return next == '/' && before != ':';
    case '#': /* not "C#", "Example #1" or a macro, nor the #( and #[ of some languages' arrays */
        if (lexer->in_row)
            return !is_wall_mark(after);
        return !dg_is_letter(before) && !dg_is_one_of(next, "([") &&
               !dg_starts_with(after, "define ") &&
               !(dg_is_digit(next) && dg_is_letter(char_before(lexer, 2)));
    case '%': /* not a percentage, nor a remainder */
        return !dg_is_name_char((char)before) && before != ')' &&
               !(lexer->in_row && dg_starts_like_number(dg_skip_space(after)));
    case '-': /* "-- old" or, after a space, "--old" */
        return !lexer->in_row && next == '-' &&
               (dg_starts_with(after, "- ") ||
                (dg_is_space(before) && dg_length(after) > 1 && dg_is_name_char(after.at[1]) &&
                 !dg_is_digit((uint32_t)after.at[1])));
    default:
        return false;
    }
}

/* Sets *found if a comment begins here. One that is never closed takes all the rest. Markdown's
 * fence counts as a comment and not as a string, so the code within it is cut like any other. */
static bool find_comment(const dg_lexer *lexer, dg_lexeme *found) {
    dg_text text = lexer->rest;
    const bool is_lua = lexer->dialect == DG_ANY_LANGUAGE && dg_starts_with(text, "--[[");
    if (is_lua || (lexer->dialect != DG_PYTHON && dg_starts_with(text, "/*")))
        text.end = dg_find_word((dg_text){text.at + 2, text.end}, is_lua ? "]]" : "*/").end;
    else if (begins_line_comment(lexer) || dg_starts_with(text, "```"))
        text = dg_take_line(&text);
    else
        return false;
    *lexer->fuel -= (int64_t)dg_length(text);
    *found = (dg_lexeme){DG_LEX_COMMENT, text};
    return true;
}

/* ---- Strings ---- */

typedef struct quoting {
    const char *content; /* where that begins; NULL if no string does */
    dg_text closer;
    enum { ONE_LINE, MANY_LINES, HERE_DOCUMENT } extent;
    bool is_raw;
} quoting;

/* The here-document of a shell or of Ruby, such as <<~EOS. */
static quoting open_here_document(dg_text text) {
    for (int i = 0; i < 6 && dg_is_one_of(dg_peek_char(text), "<~-'\" "); i++)
        text.at++;
    const dg_text name = dg_take_name(&text);
    if (dg_length(name) < 3 || *name.at < 'A' || *name.at > 'Z')
        return (quoting){0};
    return (quoting){dg_take_line(&text).end, name, HERE_DOCUMENT, .is_raw = true};
}

/* Lua's [[ also begins a list of lists, so it counts only at the end of a line, and if no such list
 * goes on below. */
static bool opens_lua_string(dg_text text) {
    return (dg_starts_with(text, "[[\n") || dg_starts_with(text, "[[\r")) &&
           !dg_is_one_of(dg_peek_char(dg_skip_space((dg_text){text.at + 2, text.end})), "\"'[");
}

/* An apostrophe may also stand in a word, or begin one of Rust's lifetimes, as in &'a. */
static bool is_mere_apostrophe(const dg_lexer *lexer, dg_text text) {
    const uint32_t before = text.at > lexer->rest.at ? ' ' : char_before(lexer, 1);
    const bool is_in_doubt =
        lexer->dialect == DG_LIKE_C ||
        (lexer->dialect == DG_ANY_LANGUAGE && (dg_is_letter(before) || dg_is_one_of(before, "&<")));
    return is_in_doubt && (dg_length(text) < 3 || (text.at[1] != '\\' && text.at[2] != '\''));
}

/* A string in quotes, perhaps with a prefix such as r or u8. */
static quoting open_quotes(const dg_lexer *lexer) {
    const bool may_be_long = !lexer->has_only_short_strings;
    dg_text text = lexer->rest, prefix = {text.at, text.at};
    while (dg_length(prefix) < 2 && dg_length(text) > 1 &&
           dg_is_one_of((uint32_t)*text.at, PREFIXES))
        prefix.end = ++text.at;
    const char quote = *text.at;
    if (!dg_is_one_of((uint32_t)quote, "\"'`") ||
        (quote == '\'' && is_mere_apostrophe(lexer, text)))
        return (quoting){0};
    const bool is_triple = may_be_long && dg_starts_with(text, (char[]){quote, quote, quote, '\0'});
    const dg_text mark = dg_head_of(text, is_triple ? 3 : 1);
    /* In Rust or a shell, a plain quote at the end of a line begins a string of several lines. */
    const bool ends_line = may_be_long && lexer->dialect == DG_ANY_LANGUAGE &&
                           (dg_starts_with(text, "\"\n") || dg_starts_with(text, "\"\r"));
    return (quoting){mark.end, mark, is_triple || quote == '`' || ends_line ? MANY_LINES : ONE_LINE,
                     .is_raw = dg_contains_any(prefix, "r @") ||
                               (quote == '`' && lexer->dialect == DG_LIKE_C)};
}

static quoting open_string(const dg_lexer *lexer) {
    const dg_text text = lexer->rest;
    if (dg_starts_with(text, "r#\"")) /* Rust */
        return (quoting){text.at + 3, dg_text_of("\"#"), MANY_LINES, .is_raw = true};
    if (dg_starts_with(text, "r\"(") && *text.at == 'R') /* C++ */
        return (quoting){text.at + 3, dg_text_of(")\""), MANY_LINES, .is_raw = true};
    if (lexer->dialect == DG_ANY_LANGUAGE && opens_lua_string(text))
        return (quoting){text.at + 2, dg_text_of("]]"), MANY_LINES, .is_raw = true};
    if (lexer->dialect == DG_ANY_LANGUAGE && dg_starts_with(text, "<<"))
        return open_here_document(text);
    return open_quotes(lexer);
}

/* The name stands alone, unlike the one that a shift such as 1 << BITS might seem to wait for. */
static bool ends_here_document(dg_text text, dg_text name) {
    text.at += dg_length(name);
    return text.at == text.end || dg_is_one_of((uint32_t)*text.at, "\r\n;");
}

/* Sets *found if a string begins here, and is closed. */
static void find_string(dg_lexer *lexer, dg_lexeme *found) {
    const quoting q = open_string(lexer);
    const dg_text unclosed = lexer->unclosed;
    if (!q.content || (unclosed.at && q.content > unclosed.at && q.content <= unclosed.end &&
                       *unclosed.at == *q.closer.at))
        return;
    const bool has_escapes = !q.is_raw || lexer->dialect == DG_PYTHON;
    bool is_line_start = false;
    dg_text text = {q.content, lexer->rest.end};
    for (; text.at < text.end; text.at++) {
        const dg_text mark = dg_head_of(text, dg_length(q.closer));
        if (dg_is_same_text(mark, q.closer) &&
            (q.extent != HERE_DOCUMENT || (is_line_start && ends_here_document(text, mark)))) {
            *found = (dg_lexeme){DG_LEX_STRING, .text = {lexer->rest.at, mark.end},
                                 .content = {q.content, mark.at}, .is_raw = q.is_raw};
            return;
        }
        const bool ends_line = *text.at == '\n' || *text.at == '\r';
        if (ends_line && q.extent == ONE_LINE)
            break;
        is_line_start = ends_line || (is_line_start && dg_is_space((uint32_t)*text.at));
        if (*text.at == '\\' && has_escapes && dg_length(text) > 1)
            text.at += dg_starts_with(text, "\\\r\n") ? 2 : 1;
        --*lexer->fuel;
    }
    if (q.extent == ONE_LINE)
        lexer->unclosed = (dg_text){q.closer.at, text.at};
}

/* ---- All else ---- */

static dg_lexeme find_plain(dg_text text) {
    const char *const start = text.at;
    const uint32_t c = dg_peek_char(text);
    if (dg_length(dg_take_name(&text)))
        return (dg_lexeme){dg_is_digit(c) ? DG_LEX_NUMBER : DG_LEX_NAME, {start, text.at}};
    dg_take_char(&text);
    const dg_lexeme_kind kind = dg_is_one_of(c, "[({")   ? DG_LEX_OPEN
                                : dg_is_one_of(c, "])}") ? DG_LEX_CLOSE
                                                         : DG_LEX_MARK;
    return (dg_lexeme){kind, {start, text.at}};
}

dg_lexeme dg_take_lexeme(dg_lexer *lexer) {
    dg_text *rest = &lexer->rest;
    *rest = *lexer->fuel < 0 ? (dg_text){rest->end, rest->end} : dg_skip_space(*rest);
    if (!rest->at || rest->at == rest->end)
        return (dg_lexeme){.kind = DG_LEX_END, .text = *rest};
    dg_lexeme found = find_plain(*rest);
    if (dg_is_one_of((uint32_t)*rest->at, "/#%-\"'`[<" PREFIXES) && !find_comment(lexer, &found))
        find_string(lexer, &found);
    rest->at = found.text.end;
    return found;
}

dg_text dg_find_word(dg_text text, const char *word) {
    for (; (text.at = memchr(text.at, *word, dg_length(text))); text.at++)
        if (dg_starts_with(text, word))
            return dg_head_of(text, strlen(word));
    return (dg_text){text.end, text.end};
}

dg_text dg_take_name(dg_text *text) {
    dg_text name = {text->at, text->at};
    while (text->at < text->end && dg_is_name_char(*text->at))
        name.end = ++text->at;
    return name;
}

bool dg_mentions(dg_text code, dg_text name) {
    for (; code.at < code.end; code.at += code.at < code.end)
        if (dg_is_same_text(dg_take_name(&code), name))
            return dg_length(name);
    return false;
}

/* The four digits of a \u. Without them, it stands for a u. */
static uint32_t take_hexadecimal(dg_text *text) {
    const dg_words digits = dg_words_of("%.*s", (int)DG_MIN(dg_length(*text), 4), text->at);
    if (strspn(digits.text, "0123456789abcdefABCDEF") < 4)
        return 'u';
    text->at += 4;
    return (uint32_t)strtoul(digits.text, NULL, 16);
}

uint32_t dg_take_escaped_char(dg_text *content) {
    if (*content->at != '\\' || dg_length(*content) < 2 ||
        !dg_is_one_of((uint32_t)content->at[1], "\\\"'`/nrtu"))
        return dg_take_char(content);
    const uint32_t letter = (uint32_t)content->at[1];
    content->at += 2;
    if (letter != 'u')
        return letter == 'n' ? '\n' : letter == 'r' ? '\r' : letter == 't' ? '\t' : letter;
    const uint32_t c = take_hexadecimal(content);
    if (c >> 10 != 0xd800 >> 10 || !dg_starts_with(*content, "\\ud"))
        return c;
    content->at += 2; /* the second of a surrogate pair */
    return 0x10000 + ((c & 1023) << 10 | (take_hexadecimal(content) & 1023));
}
