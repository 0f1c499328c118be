/* Pieces of text that came from outside, and how to show them safely. */
#pragma once

#include "base/error.h"

typedef struct dg_text {
    const char *at, *end;
} dg_text;

static inline dg_text dg_text_of(const char *string) {
    return (dg_text){string, string + strlen(string)};
}

static inline size_t dg_length(dg_text text) {
    return (size_t)(text.end - text.at);
}

static inline dg_text dg_head_of(dg_text text, size_t bytes) {
    return (dg_text){text.at, text.at + DG_MIN(dg_length(text), bytes)};
}

static inline bool dg_is_same_text(dg_text a, dg_text b) {
    return dg_length(a) == dg_length(b) && (!dg_length(a) || !memcmp(a.at, b.at, dg_length(a)));
}

static inline bool dg_is_digit(uint32_t c) {
    return c - '0' <= 9;
}

static inline bool dg_is_letter(uint32_t c) {
    return (c | 32) - 'a' < 26;
}

/* Whether an ASCII character other than NUL is in the set. */
static inline bool dg_is_one_of(uint32_t c, const char *set) {
    for (; *set; set++)
        if (c == (uint32_t)*set)
            return true;
    return false;
}

uint32_t dg_take_wide_char(dg_text *text);

/* Takes a character off text that is not empty. A byte that is not UTF-8 is Windows-1252. */
static inline uint32_t dg_take_char(dg_text *text) {
    return (unsigned char)*text->at < 0x80 ? (uint32_t)*text->at++ : dg_take_wide_char(text);
}

/* The first character, or 0. */
static inline uint32_t dg_peek_char(dg_text text) {
    return text.at < text.end ? dg_take_char(&text) : 0;
}

/* Writes up to four bytes of UTF-8, and returns how many. */
size_t dg_encode_char(uint32_t c, char *out);

/* Spaces of any width, tabs and line ends. */
static inline bool dg_is_space(uint32_t c) {
    if (c < 0x80)
        return c == ' ' || (c >= '\t' && c <= '\r');
    return c == 0xa0 || (c >= 0x2000 && c <= 0x200f) || c == 0x2028 || c == 0x2029 || c == 0x202f ||
           c == 0x2060 || c == 0x3000 || c == 0xfeff;
}

dg_text dg_skip_space(dg_text text);
dg_text dg_trim(dg_text text);

/* Takes a line off the text, without its end: LF, CRLF, CR or a Unicode line separator. */
dg_text dg_take_line(dg_text *text);

/* For a line that is not the first. Python's csv module ends lines with CR CR LF on Windows, which
 * seems to put an empty line after each. */
static inline bool dg_is_half_of_line_end(dg_text line, const char *end) {
    return line.at + 1 < end && line.at[0] == '\r' && line.at[1] == '\n' && line.at[-1] == '\r';
}

/* Takes a run of characters up to a space or one of `stops`, after skipping those. */
dg_text dg_take_word(dg_text *text, const char *stops);

/* If the text begins with one of the marks `opening`, takes all up to the `closing` one that pairs
 * with it. */
bool dg_take_group(dg_text *text, const char *opening, const char *closing);

/* East Asian keyboards type digits of full width. */
static inline uint32_t dg_narrow_digit(uint32_t c) {
    return c >= 0xff10 && c <= 0xff19 ? c - 0xff10 + '0' : c;
}

/* Any of the dashes that are typed for one. */
static inline bool dg_is_minus(uint32_t c) {
    return c == '-' || c == 0x2212 || (c >= 0x2010 && c <= 0x2014) || c == 0xfe63 || c == 0xff0d;
}

/* Takes a sign, if there is one. True for a minus. */
static inline bool dg_take_sign(dg_text *token) {
    const uint32_t c = dg_peek_char(*token);
    if (c == '+' || dg_is_minus(c))
        dg_take_char(token);
    return dg_is_minus(c);
}

/* Whether the token begins as a number does, however it goes on. */
static inline bool dg_starts_like_number(dg_text token) {
    dg_take_sign(&token);
    token.at += dg_peek_char(token) == '.';
    return dg_is_digit(dg_narrow_digit(dg_peek_char(token)));
}

/* Sets *size if the token is a plain number from 1 to DUNGEON_MAX_SIDE. */
bool dg_parse_side(dg_text token, size_t *size);

/* Sets `range` from text such as -9..9, low to high, or from one number for both ends. */
bool dg_parse_range(dg_text text, int64_t range[2]);

/* These ignore the case of ASCII letters. `words` is in lower case, with spaces between. */
bool dg_starts_with(dg_text text, const char *prefix);
bool dg_is_any(dg_text text, const char *words);
bool dg_contains_any(dg_text text, const char *words);

static inline bool dg_has_any_byte(dg_text text, const char *bytes) {
    while (*bytes && !memchr(text.at, *bytes, dg_length(text)))
        bytes++;
    return *bytes;
}

/* Copies text as UTF-8 that is safe on a terminal, with control characters spelled like \x1b and
 * "..." for what does not fit. Returns the characters written. The capacity is at least 16. */
size_t dg_make_printable(dg_text text, char *out, size_t capacity);

/* Short text that can be returned and passed on by value. */
typedef struct dg_words {
    char text[192];
} dg_words;

dg_words dg_words_of(const char *format, ...) DG_PRINTF(1, 2);

/* A paragraph's worth of text. It starts zeroed. */
typedef struct dg_sentences {
    char text[1024];
} dg_sentences;

void dg_append(dg_sentences *sentences, const char *format, ...) DG_PRINTF(2, 3);

/* The start of a user's text, for a message: printf("`%s`", dg_quoted(token).text). */
dg_words dg_quoted(dg_text text);

/* A remedy as the face spells it, for a message. `spell` and `value` may be NULL. */
dg_sentences dg_remedy(dungeon_speller *spell, const char *option, const char *value);

/* A list of names, such as the methods': gives each in turn, and NULL past the last. */
typedef const char *dg_names(size_t index);

/* All of them in one text, with `between` between each two. */
dg_words dg_join(dg_names *names, const char *between);
