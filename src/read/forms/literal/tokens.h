/* The tokens of a bracket literal, in any of the popular languages. */
#pragma once

#include "read/number.h"

enum { DG_MAX_NESTING = 64 };

typedef enum dg_token_kind {
    DG_END,
    DG_OPEN,
    DG_CLOSE,
    DG_COMMA,
    DG_SEMICOLON,
    DG_VALUE, /* begins like a number, is a wall, or is either of those in quotes */
    DG_NAME,  /* any other run of letters and the like, such as vec! or List<int> or ... */
    DG_STRING,
    DG_ASSIGN /* = or : */
} dg_token_kind;

typedef struct dg_token {
    dg_token_kind kind;
    dg_text text;
    char bracket;       /* for DG_OPEN and DG_CLOSE, the opening one of the pair */
    bool attached;      /* no space before it */
    bool new_line;      /* a line ended before it */
    bool after_comment; /* or after anything else that was passed over and is not just space */
} dg_token;

/* Shared by a lexer and its copies, which look ahead, so that none searches a long line again. */
typedef struct dg_lexer_memory {
    dg_text line;    /* no line ends within it, but one does at its end */
    dg_text comment; /* likewise for the end of a long comment */
    dg_text
        unclosed; /* from a quote that closes nowhere to its line's end; no string begins there */
    /* Bytes that may still be looked at. It is a multiple of the text's length, so that no text
     * takes more than linear time. With none left, the text seems to end. */
    int64_t fuel;
} dg_lexer_memory;

typedef struct dg_lexer {
    dg_text rest;
    const char *start;
    dg_lexer_memory *memory;
    bool in_comment;  /* where a line may begin with the comment's mark */
    bool in_row;      /* where # may be a wall */
    bool sees_all;    /* reads comments and strings like any other text */
    const char **hid; /* NULL, or gets the first comment or string in which a grid may begin */
} dg_lexer;

dg_token dg_take_token(dg_lexer *lexer);

static inline dg_token dg_peek_token(dg_lexer lexer) {
    lexer.hid = NULL;
    return dg_take_token(&lexer);
}
