/* What a map's cells are written with: symbols that may be several characters, and tile numbers. */
#include <inttypes.h>

#include "read/reader.h"

#define WALL(c) \
    { .symbol = (c), .value = DG_INT32_WALL }

const dg_meaning dg_drawn_defaults[] = {WALL('#'),
                                        WALL('X'),
                                        {.symbol = '.'},
                                        {.symbol = ' '},
                                        {.symbol = 'S', .is_end[DG_START] = true},
                                        {.symbol = 'G', .is_end[DG_GOAL] = true},
                                        {.symbol = 0}};
const dg_meaning dg_benchmark_defaults[] = {WALL('@'),       WALL('O'),       WALL('T'),
                                            WALL('W'),       {.symbol = '.'}, {.symbol = 'G'},
                                            {.symbol = 'S'}, {.symbol = 0}};

/* Once the legend names a start, S has no default; and likewise a goal and G. */
const dg_meaning *dg_named_meaning(const dg_reader *reader, int64_t symbol) {
    const dg_legend *legend = &reader->legend;
    const dg_meaning *entry = dg_find_symbol(legend, symbol);
    if (entry)
        return entry;
    const dg_meaning *usual = legend->defaults ? legend->defaults : dg_drawn_defaults;
    while (usual->symbol && usual->symbol != symbol)
        usual++;
    const bool *named = reader->input->names_end;
    const bool is_replaced =
        (usual->is_end[DG_START] && named[DG_START]) || (usual->is_end[DG_GOAL] && named[DG_GOAL]);
    return !usual->symbol || (is_replaced && !dg_is_stored(reader)) ? NULL : usual;
}

/* A tab is as wide as an editor likes, so `other` does not make one cell of it. */
const dg_meaning *dg_meaning_of_symbol(const dg_reader *reader, int64_t symbol) {
    const dg_meaning *named = dg_named_meaning(reader, symbol), *other = &reader->legend.other;
    return named || !other->entry.at || (symbol == '\t' && !dg_is_stored(reader)) ? named : other;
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

dg_words dg_symbol_words(int64_t symbol) {
    dg_words plain = {""};
    if (symbol == ' ' || symbol == '\t')
        return dg_words_of(symbol == ' ' ? "space" : "tab");
    dg_encode_char((uint32_t)symbol, plain.text);
    const bool is_visible = symbol && !dg_is_space((uint32_t)symbol) &&
                            !strcmp(dg_quoted(dg_text_of(plain.text)).text, plain.text);
    return is_visible ? plain : dg_words_of("U+%04X", (unsigned)symbol);
}

/* Tiled keeps the ways in which a tile is flipped in the top four of its number's 32 bits. */
enum { FIRST_FLIP = 1 << 28 };

/* Tile 0, flipped, has the bits of a wall. So it is stored as the last tile, flipped. */
#define FLIPPED_ZERO (INT32_MIN + FIRST_FLIP - 1)

/* Those just below 2^32 would be small negative numbers, which name tiles of their own. */
dg_verdict dg_parse_flipped_tile(const dg_syntax *syntax, dg_text token, int32_t *cell) {
    dg_decimal number;
    int64_t value;
    if (dg_parse_decimal(syntax, token, &number, NULL) != DG_CELL ||
        !dg_decimal_to_integer(&number, &value))
        return DG_OUT_OF_RANGE;
    value -= value > 0 ? (int64_t)1 << 32 : 0;
    if (value < INT32_MIN || value >= -FIRST_FLIP / 2)
        return DG_OUT_OF_RANGE;
    *cell = value == INT32_MIN ? FLIPPED_ZERO : (int32_t)value;
    return DG_CELL;
}

bool dg_name_tile(dg_legend *legend, dg_text token, int32_t *cell) {
    const dg_meaning *m = dg_length(token) ? dg_find_symbol(legend, dg_take_symbol(&token)) : NULL;
    if (!m || dg_length(token))
        return false;
    *cell = DG_FIRST_NAMED_TILE + (int32_t)(m - DG_ITEMS(legend->meanings, dg_meaning));
    legend->has_named_tiles = true;
    return true;
}

int64_t dg_unflip(const dg_legend *legend, int64_t tile, bool *was_flipped) {
    if (tile >= -FIRST_FLIP / 2 && tile < FIRST_FLIP)
        return tile;
    tile = tile == FLIPPED_ZERO ? INT32_MIN : tile;
    if (dg_find_tile(legend, tile))
        return tile;
    if (dg_find_tile(legend, (uint32_t)tile))
        return (uint32_t)tile;
    *was_flipped = true;
    return tile & (FIRST_FLIP - 1);
}
