/* What makes a level of the cells that a form has read: a level file's rules, and the legend, which
 * says what each symbol of a drawing is, or each number in a table of tiles. */
#pragma once

#include "grid/level.h"
#include "read/number.h"

#define DG_NO_SYMBOL (-1)
#define DG_COMBINED "combined-" /* begins the entries that are made for an editor's map */

/* One entry, such as M=-8. A digit is both a symbol and a tile. */
typedef struct dg_meaning {
    dg_text entry;
    int64_t symbol;      /* or DG_NO_SYMBOL */
    int64_t least, most; /* its range of tiles, which is empty for other symbols than digits */
    int32_t value;
    bool is_end[2]; /* by dg_end */
    dungeon_kind kind;
} dg_meaning;

enum { DG_NAME_BYTES = 32, DG_LISTED_UNKNOWNS = 24 };

/* The names of keys and portals, in the order in which the legend first has them. */
typedef struct dg_key_names {
    size_t count;
    const char *list[DUNGEON_MAX_KEY_NAMES];
    char texts[DUNGEON_MAX_KEY_NAMES][DG_NAME_BYTES];
} dg_key_names;

/* The first few symbols or tiles that were found to have no meaning. */
typedef struct dg_unknowns {
    struct {
        int64_t code;
        dg_text token; /* where a symbol first stands; NULL for a tile */
        uint64_t times;
    } list[DG_LISTED_UNKNOWNS];
    size_t count;
    bool has_more;
} dg_unknowns;

/* It starts zeroed. */
typedef struct dg_legend {
    bool is_given;        /* so whatever form the input has, its cells are symbols or tiles */
    bool is_insisted;     /* the format is `map`, so the input is one even if it looks foreign */
    bool names_things;    /* it is read for an editor's file, so an entry may begin with any word */
    bool serves_editors;  /* it has a `layer:` entry, so a text map passes over such words */
    bool has_named_tiles; /* some cells are from dg_name_tile */
    bool names_numbers;   /* some entry is for a digit, a tile or a range */
    dg_text long_tile;    /* empty, or the first entry for a number that is not one digit */
    bool has_key[DUNGEON_MAX_KEY_NAMES]; /* of each name */
    bool has_end[2];                     /* among the entries other than `other` */
    dg_spool meanings;                   /* a later one wins */
    dg_meaning other; /* for all that has no entry and no default, unless its entry is empty */
    /* NULL unless a drawing is read. Each of its cells is then an index into `by_kind`. */
    const dg_meaning *defaults; /* up to one without a symbol */
    dg_spool by_kind;           /* a dg_meaning for each kind of cell */
    struct dg_known_tile {
        int32_t tile;
        uint16_t kind; /* 0 if the slot is empty */
        bool is_flipped;
    } known_tiles[256]; /* the last that was looked up, for each value of its lowest byte */
    dg_unknowns unknowns;
} dg_legend;

struct dg_reader;

/* Takes a level file's header off the reader's text, if there is one. Then it sets the reader's
 * scale, walls and legend, from that and from its options. */
dungeon_status dg_open_level(struct dg_reader *reader);

/* Fails if a level file has a setting below the line `map`, where it would pass for a title. */
dungeon_status dg_check_for_late_setting(const struct dg_reader *reader);

/* Turns the tiles or symbols in the reader's grids into values, kinds and ends. The grids are then
 * without their addresses. It fails if the legend leaves any without a meaning. */
dungeon_status dg_apply_legend(struct dg_reader *reader);

/* For an input that holds maps: sets the kinds of one, and those ends that it marks. */
void dg_give_marks(const dungeon_input *input, size_t index, dungeon_movement *movement);

static inline size_t dg_count_ends(const dungeon_movement *movement, dg_end end) {
    return end == DG_START ? movement->start_count : movement->goal_count;
}

/* Adds the entries of one line. `where` is like "line 3 of ", or empty. */
dungeon_status dg_parse_legend_line(struct dg_reader *reader, dg_text line, const char *where);
dungeon_status dg_parse_legend(struct dg_reader *reader, dg_text text); /* of all its lines */

void dg_count_unknown(dg_unknowns *unknowns, int64_t code, dg_text token);

/* Fails if any were counted, with a legend to fill in, and then forgets them. */
dungeon_status dg_check_unknowns(struct dg_reader *reader);

/* The entry that names it, or NULL. Defaults and `other` do not count. */
const dg_meaning *dg_find_symbol(const dg_legend *legend, int64_t symbol);
const dg_meaning *dg_find_tile(const dg_legend *legend, int64_t tile);

/* ---- Symbols and tiles ---- */

extern const dg_meaning dg_drawn_defaults[], dg_benchmark_defaults[];

/* A drawn symbol's entry, or else its default, or NULL. For the second, `other` counts too. */
const dg_meaning *dg_named_meaning(const struct dg_reader *reader, int64_t symbol);
const dg_meaning *dg_meaning_of_symbol(const struct dg_reader *reader, int64_t symbol);

/* Takes what shows as one character off text that is not empty. That may be several, such as the
 * parts of a joined emoji. The first is then in the symbol's low bits, and a hash of the rest
 * above. */
int64_t dg_take_symbol(dg_text *text);

static inline uint32_t dg_first_char(int64_t symbol) {
    return (uint32_t)symbol & 0x1fffff;
}

/* A symbol as a legend spells it. */
dg_words dg_symbol_words(int64_t symbol);

/* For a number outside the range of a cell: reads it as the 32 bits of a tile that Tiled flipped.
 */
dg_verdict dg_parse_flipped_tile(const dg_syntax *syntax, dg_text token, int32_t *cell);

/* In code, a constant such as the W of [0, W, 1] may stand among tile numbers. If the legend names
 * that symbol, this gives it a number for dg_find_tile, from a range that no editor writes. */
enum { DG_FIRST_NAMED_TILE = -(1 << 27) };
bool dg_name_tile(dg_legend *legend, dg_text token, int32_t *cell);

/* A flipped tile is its plain one, unless the legend names its number, signed or unsigned. */
int64_t dg_unflip(const dg_legend *legend, int64_t tile, bool *was_flipped);
