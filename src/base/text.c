/* Characters, lines and words. None of it depends on the locale. */
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

uint32_t dg_take_wide_char(dg_text *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *at = (const unsigned char *)text->at;
    const size_t leading_ones = (size_t)__builtin_clz(~((unsigned)*at << 24));
    const size_t length = leading_ones >= 2 && leading_ones <= 4 ? leading_ones : 0;
    uint32_t c = *at & (0xffU >> (length + 1));
    size_t i = 1;
    for (; i < length && i < dg_length(*text) && (at[i] & 0xc0) == 0x80; i++)
        c = c << 6 | (at[i] & 0x3fU);
    if (i == length && c >= least[length] && c <= 0x10ffff && (c < 0xd800 || c > 0xdfff)) {
        text->at += length;
        return c;
    }
    text->at++;
    return *at == 0x96 ? 0x2013 : *at; /* Windows-1252 as Latin-1, apart from its dash */
}

size_t dg_encode_char(uint32_t c, char *out) {
    const size_t length = 1U + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, c >>= 6)
        out[i] = (char)(0x80 | (c & 0x3f));
    out[0] = (char)(length == 1 ? c : (0xf00U >> length) | c);
    return length;
}

dg_text dg_skip_space(dg_text text) {
    for (dg_text rest = text; rest.at < rest.end && dg_is_space(dg_take_char(&rest));)
        text = rest;
    return text;
}

/* Characters are decoded only forwards, so this goes back to the last visible one of ASCII first.
 */
dg_text dg_trim(dg_text text) {
    dg_text tail = {text.end, text.end};
    text = dg_skip_space(text);
    while (tail.at > text.at && (signed char)tail.at[-1] <= ' ')
        tail.at--;
    for (text.end = tail.at; tail.at < tail.end;)
        if (!dg_is_space(dg_take_char(&tail)))
            text.end = tail.at;
    return text;
}

dg_text dg_take_line(dg_text *text) {
    dg_text line = *text;
    while (text->at < text->end) {
        const char *at = text->at;
        while (at + 1 < text->end && (signed char)*at > '\r')
            at++;
        text->at = at;
        uint32_t c = dg_take_char(text);
        if (c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029) {
            text->at += c == '\r' && text->at < text->end && *text->at == '\n';
            line.end = at;
            break;
        }
    }
    return line;
}

static bool matches(const char *at, const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((dg_is_letter((uint32_t)at[i]) ? at[i] | 32 : at[i]) != word[i])
            return false;
    return true;
}

bool dg_starts_with(dg_text text, const char *prefix) {
    return dg_length(text) >= strlen(prefix) && matches(text.at, prefix, strlen(prefix));
}

static bool find_word(dg_text text, const char *words, bool anywhere) {
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (!anywhere && length != dg_length(text))
            continue;
        const int first = *words | 32; /* a quick test, which ignores case */
        for (size_t i = 0; i + length <= dg_length(text); i++)
            if ((text.at[i] | 32) == first && matches(text.at + i, words, length))
                return true;
    }
    return false;
}

bool dg_is_any(dg_text text, const char *words) {
    return find_word(text, words, false);
}

bool dg_contains_any(dg_text text, const char *words) {
    return find_word(text, words, true);
}

/* Controls, the marks that reorder text around them, and what XML cannot hold. */
static bool is_unsafe(uint32_t c) {
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

size_t dg_make_printable(dg_text text, char *out, size_t capacity) {
    size_t used = 0, characters = 0;
    while (text.at < text.end && used + 10 <= capacity) {
        uint32_t c = dg_take_char(&text);
        if (c != '\t' && is_unsafe(c)) {
            size_t length = (size_t)snprintf(out + used, 7, c < 0x100 ? "\\x%02x" : "\\u%04x", c);
            used += length;
            characters += length;
        } else {
            used += dg_encode_char(c == '\t' ? ' ' : c, out + used);
            characters++;
        }
    }
    snprintf(out + used, capacity - used, "%s", text.at < text.end ? "..." : "");
    return characters + strlen(out + used);
}

void dg_append(dg_sentences *sentences, const char *format, ...) {
    const size_t used = strlen(sentences->text);
    va_list rest;
    va_start(rest, format);
    vsnprintf(sentences->text + used, sizeof sentences->text - used, format, rest);
    va_end(rest);
}

dg_words dg_quoted(dg_text text) {
    dg_words quote;
    dg_make_printable(text, quote.text, 64);
    return quote;
}

dg_words dg_words_of(const char *format, ...) {
    dg_words words;
    va_list rest;
    va_start(rest, format);
    vsnprintf(words.text, sizeof words.text, format, rest);
    va_end(rest);
    return words;
}

dg_sentences dg_remedy(dungeon_speller *spell, const char *option, const char *value) {
    dg_sentences remedy = {""};
    if (spell)
        spell(option, value, remedy.text, sizeof remedy.text);
    else if (!value)
        dg_append(&remedy, "%s", option);
    else
        dg_append(&remedy, strpbrk(value, " =") ? "%s='%s'" : "%s=%s", option, value);
    return remedy;
}

dg_words dg_join(dg_names *names, const char *between) {
    dg_words all = {""};
    for (size_t i = 0; names(i); i++)
        all = dg_words_of("%s%s%s", all.text, i ? between : "", names(i));
    return all;
}

dg_text dg_take_word(dg_text *text, const char *stops) {
    dg_text word = {text->at, text->at};
    while (text->at < text->end) {
        uint32_t c = dg_take_char(text);
        if (!dg_is_space(c) && !dg_is_one_of(c, stops))
            word.end = text->at;
        else if (word.at < word.end)
            break;
        else
            word.at = word.end = text->at;
    }
    text->at = word.end;
    return word;
}

bool dg_take_group(dg_text *text, const char *opening, const char *closing) {
    if (!dg_is_one_of(dg_peek_char(*text), opening))
        return false;
    int depth = 0;
    do
        depth +=
            dg_is_one_of((uint32_t)*text->at, opening) - dg_is_one_of((uint32_t)*text->at, closing);
    while (++text->at < text->end && depth);
    return true;
}

bool dg_parse_side(dg_text token, size_t *size) {
    uint64_t value = 0;
    for (; token.at < token.end && value <= DUNGEON_MAX_SIDE; token.at++) {
        if (!dg_is_digit((uint32_t)*token.at))
            return false;
        value = value * 10 + (uint64_t)(*token.at - '0');
    }
    *size = (size_t)value;
    return value >= 1 && value <= DUNGEON_MAX_SIDE;
}

bool dg_parse_range(dg_text text, int64_t range[2]) {
    const dg_words copy = dg_quoted(text);
    char *end;
    range[0] = range[1] = strtoll(copy.text, &end, 10);
    const char *last = copy.text;
    if (end > last && !strncmp(end, "..", 2))
        range[1] = strtoll(last = end + 2, &end, 10);
    return end > last && !*end && range[0] <= range[1] && range[0] > INT64_MIN &&
           range[1] < INT64_MAX;
}
