/* The lexer for source code. Grids in code, maps in code and the checker all cut their text with
 * it, so they agree on what a comment or a string is. */
#pragma once

#include "base/text.h"

typedef enum dg_dialect {
    DG_ANY_LANGUAGE, /* or prose: every usual comment mark counts, where it is likely to be one */
    DG_LIKE_C,       /* Java, Go and Rust too: an apostrophe quotes only one character */
    DG_JAVASCRIPT,
    DG_PYTHON
} dg_dialect;

typedef enum dg_lexeme_kind {
    DG_LEX_END,
    DG_LEX_COMMENT,
    DG_LEX_STRING,
    DG_LEX_NUMBER, /* a digit, and the letters and digits after it */
    DG_LEX_NAME,
    DG_LEX_OPEN,
    DG_LEX_CLOSE,
    DG_LEX_MARK /* any other character */
} dg_lexeme_kind;

typedef struct dg_lexeme {
    dg_lexeme_kind kind;
    dg_text text;
    dg_text content; /* of a string: without its prefix and quotes */
    bool is_raw;     /* of a string: a backslash in it stands for itself */
} dg_lexeme;

typedef struct dg_lexer {
    dg_text rest;
    const char *start; /* of the whole text */
    /* How many more bytes may be looked at, by this lexer and the copies that look ahead of it.
     * Once it is negative the text seems to end, so that no text takes more than linear time. */
    int64_t *fuel;
    dg_dialect dialect;
    bool in_row;                 /* of a grid, where # may be a wall and -- is one */
    bool has_only_short_strings; /* none in triple quotes, or of several lines */
    dg_text unclosed; /* from a quote to its line's end, if no such quote is closed there */
} dg_lexer;

static inline int64_t dg_fuel_for(dg_text text) {
    return 100 * ((int64_t)dg_length(text) + 1000);
}

/* A lexer with fuel of its own, which lasts to the end of the enclosing block. */
#define DG_LEXER(text, in_dialect) \
    ((dg_lexer){text, (text).at, .fuel = &(int64_t){dg_fuel_for(text)}, .dialect = (in_dialect)})

/* Skips white space, and takes what follows. */
dg_lexeme dg_take_lexeme(dg_lexer *lexer);

/* Takes a character off a string's content, or an escape such as \t or \u00e9. A backslash that
 * begins no known escape stands for itself. */
uint32_t dg_take_escaped_char(dg_text *content);

/* The first place of a word that begins with a mark, such as "<td", with its letters in either
 * case; or empty text at the end. */
dg_text dg_find_word(dg_text text, const char *word);

/* Whether the code has this name as a whole word. */
bool dg_mentions(dg_text code, dg_text name);

/* Takes the name that the text begins with, which may be empty. */
dg_text dg_take_name(dg_text *text);

static inline bool dg_is_name_char(char c) {
    return dg_is_letter((uint32_t)c) || dg_is_digit((uint32_t)c) || c == '_';
}
