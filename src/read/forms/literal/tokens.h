/* The tokens of a grid in brackets, in any of the popular languages. They are coarser than the
 * lexer's lexemes: -1.5e3 is one, and so is std::vector<int>. Comments are passed over. */
#pragma once

#include "read/number.h"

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

typedef struct dg_tokens {
    dg_lexer lexer;
    bool in_comment;  /* where a line may begin with the comment's mark */
    bool sees_all;    /* reads comments and strings like any other text */
    const char **hid; /* NULL, or gets the first comment or string in which a grid may begin */
} dg_tokens;

dg_token dg_take_token(dg_tokens *tokens);

static inline dg_token dg_peek_token(dg_tokens tokens) {
    tokens.hid = NULL;
    return dg_take_token(&tokens);
}
