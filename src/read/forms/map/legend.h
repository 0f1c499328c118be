/* A legend says what each symbol of a map is. A symbol is a character or, in a table of tiles, a
 * number. */
#pragma once

#include "read/reader.h"

typedef enum dg_role { DG_PLAIN_CELL, DG_START_CELL, DG_GOAL_CELL } dg_role;

typedef struct dg_meaning {
    int64_t least, most; /* of the symbols that have it */
    int32_t cell;
    dg_role role;
    bool again, is_default, is_used;
} dg_meaning;

enum { DG_LISTED_SYMBOLS = 24, DG_RECALLED = 256 };

/* It starts zeroed, but for the first two fields. Free `meanings` afterwards. */
typedef struct dg_legend {
    dg_reader *reader;
    bool has_tiles;
    dg_spool meanings; /* a later one wins */
    bool has_again, keeps_symbols;
    struct {
        int64_t symbol;
        dg_meaning *meaning;
    } recalled[DG_RECALLED];
    struct {
        int64_t symbol;
        uint64_t count;
        const char *place; /* NULL, or where it first stands in the text */
    } unknown[DG_LISTED_SYMBOLS];
    size_t unknown_count;
    bool has_more_unknown;
    size_t line; /* of the legend, that is being parsed; 0 if it has only one */
} dg_legend;

/* Takes the reader's legend, on top of some defaults that are written in the same way. */
dungeon_status dg_parse_legend(dg_legend *legend, const char *defaults);

/* Whether a legend, which may be NULL, names a number that no single character could be. */
bool dg_names_tiles(const char *legend);

/* Takes what shows as one character off text that is not empty. That may be several, such as the
 * parts of a joined emoji. The first is then in the symbol's low bits, and a hash of the rest
 * above. */
int64_t dg_take_symbol(dg_text *text);

static inline uint32_t dg_first_char(int64_t symbol) {
    return (uint32_t)symbol & 0x1fffff;
}

/* NULL if it has none. */
dg_meaning *dg_meaning_of(dg_legend *legend, int64_t symbol);

/* A symbol as a legend spells it. */
dg_words dg_symbol_words(const dg_legend *legend, int64_t symbol);

/* ---- From symbols to a grid ---- */

/* Adds a cell to the open row. DUNGEON_WALL is a wall in any legend. `place` may be NULL. */
dungeon_status dg_add_symbol(dg_legend *legend, int64_t symbol, const char *place);

/* Ends the grid, and notes the defaults that were used. It fails if any symbol was unknown. */
dungeon_status dg_end_map(dg_legend *legend);

/* ---- The two kinds of map ---- */

bool dg_is_benchmark_map(dg_text text);
dungeon_status dg_read_drawing(dg_legend *legend);
