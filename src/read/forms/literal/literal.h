/* Grids in brackets, in any of the popular languages. tokens.c cuts the text, literal.c finds where
 * a grid begins, and brackets.c reads it. */
#pragma once

#include "read/forms/literal/code.h"

/* Tokens are coarser than the lexer's lexemes: -1.5e3 is one, and so is std::vector<int>. */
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
    char bracket;  /* for DG_OPEN and DG_CLOSE, the opening one of the pair */
    bool attached; /* no space or comment before it */
    bool new_line; /* a line ended before it */
} dg_token;

/* A place in the text. To look ahead, take tokens from a copy. */
typedef struct dg_tokens {
    dg_lexer lexer;
    bool in_comment;    /* where a line may begin with the comment's mark */
    bool sees_all;      /* reads comments and strings like any other text */
    const char *hidden; /* NULL, or the first comment or string so far in which a grid may begin */
} dg_tokens;

dg_token dg_take_token(dg_tokens *tokens);

static inline dg_token dg_peek_token(dg_tokens tokens) {
    return dg_take_token(&tokens);
}

/* Each of the rest begins just after an opening bracket. */

typedef struct dg_row_look {
    size_t values;
    bool plain;     /* nothing else in it but separators */
    bool is_row;    /* it is meant as one, though it may have slips in it */
    bool is_matrix; /* its rows are split by semicolons or line ends, as in MATLAB */
    bool wraps;     /* a line ends after a comma */
    dg_tokens after;
} dg_row_look;

dg_row_look dg_look_at_row(dg_tokens tokens);

/* Whether the brackets are a grid. `last` is the token before them. */
bool dg_holds_rows(dg_tokens tokens, dg_token last, dg_token open);

/* These go on to just after the matching bracket. The first gives up after so many tokens. */
bool dg_skip_group(dg_tokens *tokens, size_t *patience);
dungeon_status dg_read_row(dg_reader *reader, dg_tokens *tokens, dg_token open, bool is_matrix);
dungeon_status dg_read_rows(dg_reader *reader, dg_tokens *tokens, dg_token open);
