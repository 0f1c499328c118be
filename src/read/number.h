/* One cell as text: a decimal number, read exactly, or a word for a wall. */
#pragma once

#include "read/read.h"

enum { DG_MOST_WALLS = 16 }; /* values that the user may give */
enum { DG_MAX_TOKEN = 400 }; /* bytes; room for any double printed with %f */

/* digits * 10^exponent, with no zero at either end of the digits. Zero has none. */
typedef struct dg_decimal {
    bool negative;
    int count, exponent;
    char digits[DG_MAX_TOKEN + 24];
} dg_decimal;

/* How the numbers of one input are written, and what to make of them. */
typedef struct dg_syntax {
    char decimal_mark;      /* '.' or ',', or 0 while the input has not shown which */
    bool never_grouped;     /* either mark begins a fraction, unless decimal_mark names one */
    bool accounting;        /* (4) is -4 */
    bool code;              /* suffixes such as 5L and 5i32, and hexadecimal */
    int64_t scale, divisor; /* no scale if 0; the divisor is a power of ten */
    dg_decimal walls[DG_MOST_WALLS + 1]; /* the user's, and the file's own */
    int wall_count;
} dg_syntax;

typedef enum dg_verdict {
    DG_CELL, /* a number or a wall */
    DG_NOT_A_NUMBER,
    DG_TOO_LONG,
    DG_TWO_MARKS, /* 1,234: a fraction or a thousand */
    DG_FRACTION,
    DG_OUT_OF_RANGE
} dg_verdict;

/* If the token proves which the decimal mark is, that goes to `shown_mark` unless it is NULL. */
dg_verdict dg_parse_decimal(const dg_syntax *syntax, dg_text token, dg_decimal *number,
                            char *shown_mark);

dg_verdict dg_parse_cell(const dg_syntax *syntax, dg_text token, int32_t *cell);

bool dg_is_wall_word(dg_text token);
bool dg_is_bracketed_number(dg_text token); /* like (4) */

/* Sets *value if the number is whole and has at most 18 digits. */
bool dg_decimal_to_integer(const dg_decimal *number, int64_t *value);

double dg_decimal_to_double(const dg_decimal *number);
