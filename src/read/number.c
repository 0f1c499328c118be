/* Numbers stay decimal until they are scaled, so 0.29 times 100 is 29. */
#include "read/number.h"

#include <stdio.h>
#include <stdlib.h>

bool dg_is_bracketed_number(dg_text token) {
    return dg_length(token) > 2 && *token.at == '(' && token.end[-1] == ')' &&
           dg_is_digit((uint32_t)token.at[1]);
}

bool dg_is_wall_word(dg_text token) {
    if (dg_length(token) > 32)
        return false;
    if (dg_is_any(token, "x # -- wall null none nil na n/a #n/a <na> pd.na \u2588"))
        return true;
    dg_take_sign(&token);
    for (const char *at = token.at; at < token.end; at++) /* np.nan, Double.NaN, f64::NAN */
        if ((*at == '.' || *at == ':') && dg_is_letter((uint32_t)*token.at))
            token.at = at + 1 < token.end && at[1] == ':' ? token.at : at + 1;
    return dg_is_any(token, "nan inf infinity");
}

/* The points, commas and other marks among a number's digits. */
typedef struct marks {
    int count;
    uint32_t first, last;
    int digits_before;   /* the last */
    bool follows_groups; /* the last: there is no mark before it, or those split thousands */
    bool splits_groups;  /* all are alike, and would split thousands if three digits follow */
} marks;

static bool is_group_mark(uint32_t c) {
    return c == '\'' || c == 0x2019 || c == 0xa0 || c == 0x202f || c == 0x2009;
}

static bool is_grouped(marks m, const dg_decimal *number) {
    return m.splits_groups && number->count == m.digits_before + 3;
}

static marks take_mantissa(dg_text *token, bool code, dg_decimal *number) {
    marks m = {0};
    for (dg_text rest = *token; rest.at < rest.end; *token = rest) {
        const uint32_t c = dg_narrow_digit(dg_take_char(&rest));
        if (dg_is_digit(c)) {
            number->digits[number->count++] = (char)c;
        } else if (c == '.' || c == ',' || is_group_mark(c)) {
            const bool may_lead =
                number->count >= 1 && number->count <= 3 && *number->digits != '0';
            m.follows_groups = !m.count || is_grouped(m, number);
            m.splits_groups = m.count ? m.follows_groups && c == m.first : may_lead;
            m.first = m.count++ ? m.first : c;
            m.last = c;
            m.digits_before = number->count;
        } else if (c != '_' || !code || !number->count) {
            break;
        }
    }
    return m;
}

/* Decides whether the last mark is the decimal one, and sets the exponent to match. A mark between
 * thousands shows the other of point and comma to be the decimal one. */
static dg_verdict place_point(marks m, uint32_t known, dg_decimal *number, char *shown) {
    const bool grouped = is_grouped(m, number) && m.first != known;
    const bool pointed = m.follows_groups && !is_group_mark(m.last) &&
                         (!known || m.last == known) && (m.count == 1 || m.first != m.last) &&
                         (m.last == '.' || (m.digits_before && m.digits_before < number->count));
    if (grouped == pointed)
        return grouped ? DG_TWO_MARKS : DG_NOT_A_NUMBER;
    if (pointed)
        number->exponent = m.digits_before - number->count;
    if (shown && !is_group_mark(m.last))
        *shown = (m.last == '.') == pointed ? '.' : ',';
    return DG_CELL;
}

static void take_exponent(dg_text *token, dg_decimal *number) {
    if (!dg_is_one_of(dg_peek_char(*token), "eE"))
        return;
    dg_text rest = {token->at + 1, token->end};
    const bool negative = dg_take_sign(&rest);
    int exponent = 0;
    for (; dg_is_digit(dg_peek_char(rest)); *token = rest)
        exponent = DG_MIN(exponent, 100000) * 10 + (*rest.at++ - '0');
    number->exponent += negative ? -exponent : exponent;
}

static void take_hexadecimal(dg_text *token, dg_decimal *number) {
    const dg_words copy = dg_words_of("%.*s", (int)dg_length(*token), token->at);
    char *end;
    number->count = snprintf(number->digits, 24, "%llu", strtoull(copy.text, &end, 16));
    token->at += end - copy.text;
}

static void strip_zeros(dg_decimal *number) {
    int zeros = 0;
    for (; number->count && number->digits[number->count - 1] == '0'; number->count--)
        number->exponent++;
    while (zeros < number->count && number->digits[zeros] == '0')
        zeros++;
    number->count -= zeros;
    memmove(number->digits, number->digits + zeros, (size_t)number->count);
    if (!number->count) {
        number->negative = false;
        number->exponent = 0;
    }
}

/* A lone lower-case l is left out: it is as likely a mistyped 1. */
static bool is_suffix(dg_text rest) {
    return !(dg_length(rest) == 1 && *rest.at == 'l') &&
           dg_is_any(
               rest,
               "l ll u ul ull f d m n i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize f32 f64");
}

dg_verdict dg_parse_decimal(const dg_syntax *syntax, dg_text token, dg_decimal *number,
                            char *shown_mark) {
    if (dg_length(token) > DG_MAX_TOKEN)
        return dg_starts_like_number(token) ? DG_TOO_LONG : DG_NOT_A_NUMBER;
    const bool is_loss = syntax->accounting && dg_is_bracketed_number(token);
    dg_verdict verdict = DG_CELL;
    token = (dg_text){token.at + is_loss, token.end - is_loss};
    number->negative = is_loss || dg_take_sign(&token);
    number->count = number->exponent = 0;
    if (syntax->code && dg_starts_with(token, "0x")) {
        take_hexadecimal(&token, number);
    } else {
        const marks m = take_mantissa(&token, syntax->code, number);
        const bool is_fraction = m.count == 1 && !syntax->decimal_mark &&
                                 (syntax->never_grouped || dg_is_one_of(dg_peek_char(token), "eE"));
        if (m.count)
            verdict = place_point(m, is_fraction ? m.first : (uint32_t)syntax->decimal_mark, number,
                                  shown_mark);
        take_exponent(&token, number);
    }
    if (!number->count || (token.at != token.end && !(syntax->code && is_suffix(token))))
        return DG_NOT_A_NUMBER;
    strip_zeros(number);
    return verdict;
}

static bool are_equal(const dg_decimal *a, const dg_decimal *b) {
    return a->negative == b->negative && a->count == b->count && a->exponent == b->exponent &&
           memcmp(a->digits, b->digits, (size_t)a->count) == 0;
}

static void multiply(dg_decimal *number, int64_t scale, int64_t divisor) {
    enum { ROOM = 20 };
    const uint64_t factor = (uint64_t)llabs(scale); /* below 10^18, so a carry fits */
    uint64_t carry = 0;
    for (int i = number->count + ROOM; i-- > 0; carry /= 10) {
        carry += i >= ROOM ? (uint64_t)(number->digits[i - ROOM] - '0') * factor : 0;
        number->digits[i] = (char)('0' + carry % 10);
    }
    number->count += ROOM;
    number->negative ^= scale < 0;
    for (; divisor > 1; divisor /= 10)
        number->exponent--;
    strip_zeros(number);
}

/* Rounds down. The number has at most 18 digits before its point. */
static int64_t floor_of(const dg_decimal *number) {
    int64_t value = 0;
    for (int i = 0; i < number->count + number->exponent; i++)
        value = value * 10 + (i < number->count ? number->digits[i] - '0' : 0);
    return number->negative ? -value - (number->exponent < 0) : value;
}

bool dg_decimal_to_integer(const dg_decimal *number, int64_t *value) {
    if (number->exponent < 0 || number->count + number->exponent > 18)
        return false;
    *value = floor_of(number);
    return true;
}

double dg_decimal_to_double(const dg_decimal *number) {
    char text[DG_MAX_TOKEN + 48]; /* with no point, so that the locale does not matter */
    snprintf(text, sizeof text, "%s0%.*se%d", number->negative ? "-" : "", number->count,
             number->digits, number->exponent);
    return strtod(text, NULL);
}

/* The usual cell, without the cost of the general case. */
static bool parse_short_integer(dg_text token, int32_t *cell) {
    const bool negative = token.at < token.end && *token.at == '-';
    int32_t value = 0;
    token.at += negative;
    if (token.at == token.end || dg_length(token) > 9)
        return false;
    for (; token.at < token.end; token.at++) {
        if (!dg_is_digit((uint32_t)*token.at))
            return false;
        value = value * 10 + (*token.at - '0');
    }
    *cell = negative ? -value : value;
    return true;
}

dg_verdict dg_parse_cell(const dg_syntax *syntax, dg_text token, int32_t *cell) {
    if (!syntax->scale && !syntax->wall_count && parse_short_integer(token, cell))
        return DG_CELL;
    dg_decimal number;
    *cell = DG_INT32_WALL;
    dg_verdict verdict = dg_parse_decimal(syntax, token, &number, NULL);
    if (verdict != DG_CELL)
        return dg_is_wall_word(token) ? DG_CELL : verdict;
    for (int i = 0; i < syntax->wall_count; i++)
        if (are_equal(&number, &syntax->walls[i]))
            return DG_CELL;
    if (syntax->scale)
        multiply(&number, syntax->scale, syntax->divisor);
    if (number.count + number.exponent > 10)
        return DG_OUT_OF_RANGE;
    const int64_t value = floor_of(&number);
    if (llabs(value) > DUNGEON_MAX_CELL)
        return DG_OUT_OF_RANGE;
    *cell = (int32_t)value;
    return number.exponent < 0 && !syntax->scale ? DG_FRACTION : DG_CELL;
}
