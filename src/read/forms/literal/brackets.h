/* The grammar of a grid in brackets. literal.c finds where one begins; these read it. */
#pragma once

#include "read/forms/literal/names.h"
#include "read/forms/literal/tokens.h"
#include "read/reader.h"

/* Takes what stands before a row's cells, such as `new int[]{`, and gives its last bracket and how
 * many were opened. If no row begins here, that count is 0 and the token is what was found.
 * Unless `call` is NULL, a call that is not known may make the row too, and its name goes there. */
dg_token dg_take_row_start(dg_tokens *tokens, int *opened, dg_text *call);

typedef struct dg_row_look {
    size_t values;
    bool plain;     /* nothing else in it but separators */
    bool is_row;    /* it is meant as one, though it may have slips in it */
    bool is_matrix; /* its rows are split by semicolons or line ends, as in MATLAB */
    bool wraps;     /* a line ends after a comma */
    dg_tokens after;
} dg_row_look;

/* Looks at a group whose opening bracket was just taken. */
dg_row_look dg_look_at_row(dg_tokens tokens);

/* Each of these reads from just after `open` to just after its match. */
dungeon_status dg_read_row(dg_reader *reader, dg_tokens *tokens, dg_token open, bool is_matrix);
dungeon_status dg_read_rows(dg_reader *reader, dg_tokens *tokens, dg_token open);
