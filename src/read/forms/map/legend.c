/* Parses a legend, such as "#=wall @=start M=-8 ~=-2:again space=wall". */
#include "read/forms/map/legend.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_MEANINGS = 4096, LAST_CHAR = 0x10ffff };

static dungeon_status refuse(const dg_legend *legend, dg_text entry, const char *why) {
    return DG_FAIL(legend->reader->error, DUNGEON_BAD_ARGUMENT, "in %sthe legend, `%s` %s",
                   legend->line ? dg_words_of("line %zu of ", legend->line).text : "",
                   dg_quoted(entry).text, why);
}

static bool is_flag_letter(uint32_t c) {
    return c >= 0x1f1e6 && c <= 0x1f1ff;
}

/* Accents, a keycap, skin tones and the tags of a flag. */
static bool is_attached(uint32_t c) {
    return (c >= 0x300 && c < 0x370) || c == 0x20e3 || (c >= 0x1f3fb && c <= 0x1f3ff) ||
           (c >= 0xe0020 && c <= 0xe007f);
}

/* Nothing joins onto a control character or a quote, so a joined symbol is safe in any message. */
static bool can_be_joined(uint32_t c) {
    if (c < 0x80)
        return dg_is_letter(c) || dg_is_one_of(c, "0123456789#*");
    return c > 0xa0 && (c < 0x600 || (c >= 0x2030 && c < 0x205f) || c >= 0x2100) &&
           !dg_is_space(c) && (c < 0xfff0 || c > 0xffff);
}

int64_t dg_take_symbol(dg_text *text) {
    /* The last two only choose a look. */
    enum { JOINER = 0x200d, AS_TEXT = 0xfe0e, AS_EMOJI = 0xfe0f };
    const uint32_t first = dg_take_char(text);
    uint64_t rest = 0;
    for (uint32_t last = first, c; (c = dg_peek_char(*text)) >= 0x300 && can_be_joined(first);
         last = c) {
        if (c != AS_TEXT && c != AS_EMOJI) {
            if (c != JOINER && !is_attached(c) &&
                !(last == JOINER && c >= 0x2100 && can_be_joined(c)) &&
                !(!rest && is_flag_letter(first) && is_flag_letter(c)))
                break;
            rest += c;
            rest = dg_random(&rest) >> 22 | 1;
        }
        dg_take_char(text);
    }
    return (int64_t)(rest << 21 | first);
}

/* One character, or its name. */
static bool parse_character(dg_text name, int64_t *symbol) {
    dg_text rest = name;
    *symbol = dg_take_symbol(&rest);
    if (rest.at == rest.end)
        return true;
    *symbol = dg_is_any(name, "tab") ? '\t' : ' ';
    if (!dg_starts_with(name, "u+") || dg_length(name) < 6 || dg_length(name) > 8)
        return dg_is_any(name, "space tab");
    const dg_words digits = dg_words_of("%.*s", (int)dg_length(name) - 2, name.at + 2);
    *symbol = strtol(digits.text, NULL, 16);
    return !digits.text[strspn(digits.text, "0123456789abcdefABCDEF")] && *symbol <= LAST_CHAR;
}

/* Sets the meaning's symbols. A character in a legend for tiles gets none, so it does no harm. */
static dungeon_status parse_symbols(const dg_legend *legend, dg_text entry, dg_text name,
                                    dg_meaning *m) {
    int64_t range[2];
    const bool is_range = dg_parse_range(name, range);
    if (dg_is_any(name, "other")) {
        m->least = INT64_MIN, m->most = INT64_MAX;
    } else if (is_range && (legend->has_tiles || (range[0] >= 0 && range[1] <= 9))) {
        m->least = range[0] + (legend->has_tiles ? 0 : '0');
        m->most = range[1] + (legend->has_tiles ? 0 : '0');
    } else if (parse_character(name, &m->least)) {
        m->most = m->least - legend->has_tiles;
    } else {
        return refuse(legend, entry,
                      is_range ? "names tile numbers, but the map has a character for each cell"
                               : "must begin with one character, a tile number, a range such as "
                                 "1..9, or one of the words space and other");
    }
    return DUNGEON_OK;
}

static dungeon_status parse_meaning(const dg_legend *legend, dg_text entry, dg_text text,
                                    dg_meaning *m) {
    const size_t suffix = strlen(":again");
    m->again =
        dg_length(text) >= suffix && dg_is_any((dg_text){text.end - suffix, text.end}, ":again");
    text.end -= m->again ? suffix : 0;
    m->role = dg_is_any(text, "start")  ? DG_START_CELL
              : dg_is_any(text, "goal") ? DG_GOAL_CELL
                                        : DG_PLAIN_CELL;
    m->cell = dg_is_any(text, "wall") ? DG_INT32_WALL : 0;
    if (m->cell || m->role)
        return m->again ? refuse(legend, entry, "cannot repeat: only a gain or a loss does")
                        : DUNGEON_OK;
    const dg_verdict verdict = dg_parse_cell(&legend->reader->syntax, text, &m->cell);
    if (verdict == DG_CELL)
        return DUNGEON_OK;
    return refuse(
        legend, entry,
        verdict == DG_FRACTION ? "is not a whole number; --scale 10 would count in tenths"
        : verdict == DG_OUT_OF_RANGE
            ? "is outside the range of a cell"
            : "needs a meaning after its =: a number such as -8 or -2:again, or wall, start or "
              "goal. Spaces go between entries");
}

/* `other` goes first, below even the defaults. */
static dungeon_status add_meaning(dg_legend *legend, dg_text entry, dg_meaning m) {
    const size_t count = DG_ITEM_COUNT(legend->meanings, dg_meaning);
    if (count == MOST_MEANINGS)
        return refuse(legend, entry, "is one entry too many; ranges such as 1..40=wall take fewer");
    DG_TRY(dg_spool_append(&legend->meanings, &m, sizeof m, legend->reader->error));
    dg_meaning *all = DG_ITEMS(legend->meanings, dg_meaning);
    for (size_t i = 0; i < count; i++)
        if (!all[i].is_default && all[i].least == m.least && all[i].most == m.most)
            dg_note(legend->reader, "in the legend, `%s` overrules an earlier entry",
                    dg_quoted(entry).text);
    if (m.least == INT64_MIN) {
        size_t place = 0;
        while (place < count && all[place].least == INT64_MIN)
            place++;
        memmove(all + place + 1, all + place, (count - place) * sizeof *all);
        all[place] = m;
    }
    legend->has_again |= m.again;
    return DUNGEON_OK;
}

/* Like dg_take_word, to which the joiner in an emoji would be a space. */
static dg_text take_entry(dg_text *line) {
    *line = dg_skip_space(*line);
    const char *start = line->at;
    while (line->at < line->end && !dg_is_space(dg_peek_char(*line)))
        dg_take_symbol(line);
    return (dg_text){start, line->at};
}

/* Takes a line off a legend, without its comment: that begins with a # that is a word by itself. */
static dg_text take_entries(dg_text *text) {
    const dg_text line = dg_take_line(text);
    for (dg_text rest = line, word; dg_length(word = take_entry(&rest));)
        if (dg_is_any(word, "#") && dg_peek_char(dg_skip_space(rest)) != '=')
            return (dg_text){line.at, word.at};
    return line;
}

/* The part of an entry before its =, which may itself be an =. Its end is NULL if there is none. */
static dg_text name_of(dg_text entry) {
    return (dg_text){entry.at, memchr(entry.at + 1, '=', dg_length(entry) - 1)};
}

bool dg_names_tiles(const char *legend) {
    int64_t range[2];
    for (dg_text text = dg_text_of(legend ? legend : ""); text.at < text.end;)
        for (dg_text line = take_entries(&text), entry; dg_length(entry = take_entry(&line));)
            if (name_of(entry).end && dg_parse_range(name_of(entry), range) &&
                (range[0] < 0 || range[1] > 9))
                return true;
    return false;
}

static dungeon_status parse_entries(dg_legend *legend, dg_text text, bool are_defaults) {
    for (size_t number = 1; text.at < text.end; number++) {
        dg_text line = take_entries(&text);
        legend->line = number > 1 || text.at < text.end ? number : 0;
        for (dg_text entry; dg_length(entry = take_entry(&line));) {
            const dg_text name = name_of(entry);
            dg_meaning m = {.is_default = are_defaults};
            if (!name.end)
                return refuse(legend, entry,
                              "is not SYMBOL=MEANING, with no space around the =, like M=-8");
            DG_TRY(parse_symbols(legend, entry, name, &m));
            DG_TRY(parse_meaning(legend, entry, (dg_text){name.end + 1, entry.end}, &m));
            DG_TRY(add_meaning(legend, entry, m));
        }
    }
    return DUNGEON_OK;
}

dungeon_status dg_parse_legend(dg_legend *legend, const char *defaults) {
    const char *own = legend->reader->options.legend;
    DG_TRY(parse_entries(legend, dg_text_of(defaults), true));
    return parse_entries(legend, dg_text_of(own ? own : ""), false);
}

dg_meaning *dg_meaning_of(dg_legend *legend, int64_t symbol) {
    const size_t slot = (uint64_t)symbol % DG_RECALLED;
    if (legend->recalled[slot].meaning && legend->recalled[slot].symbol == symbol)
        return legend->recalled[slot].meaning;
    for (size_t i = DG_ITEM_COUNT(legend->meanings, dg_meaning); i-- > 0;) {
        dg_meaning *m = DG_ITEMS(legend->meanings, dg_meaning) + i;
        if (symbol < m->least || symbol > m->most)
            continue;
        legend->recalled[slot].symbol = symbol;
        return legend->recalled[slot].meaning = m;
    }
    return NULL;
}

dg_words dg_symbol_words(const dg_legend *legend, int64_t symbol) {
    dg_words plain = {""};
    if (legend->has_tiles)
        return dg_words_of("%" PRId64, symbol);
    if (symbol == ' ' || symbol == '\t')
        return dg_words_of(symbol == ' ' ? "space" : "tab");
    dg_encode_char((uint32_t)symbol, plain.text);
    const bool is_visible = symbol && !dg_is_space((uint32_t)symbol) &&
                            !strcmp(dg_quoted(dg_text_of(plain.text)).text, plain.text);
    return is_visible ? plain : dg_words_of("U+%04X", (unsigned)symbol);
}
