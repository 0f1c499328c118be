/* What a drawing shows, whatever it is drawn on: a grid reduced to a bounded number of bins, each
 * with a shade of the palette and the route's marks. */
#pragma once

#include "draw/draw.h"
#include "explain/prose.h"

enum {
    DG_ON_ROUTE = 1,
    DG_AT_START = 2,
    DG_AT_GOAL = 4,
    DG_ALERTED = 8,
    DG_USED_UP = 16, /* its gain or loss */
    DG_SPENT = 32,   /* its key is taken, its door is open, or it is no longer required */
    DG_JUMPED_FROM = 64,
    DG_REST_OF_THING = 128 /* it is a wide thing's cell, other than the first */
};

typedef struct dg_bin {
    double sum;                     /* of its cells, or of their needs */
    uint64_t walls, bad, reachable; /* counts of its cells */
    int64_t value;                  /* the mean, DUNGEON_WALL, or DUNGEON_INFINITE for no need */
    uint8_t flags;
    uint8_t exits; /* a bit for each of dg_moves that the route leaves it by */
    uint8_t stage; /* 0, or the first numbered stage that ends in it */
} dg_bin;

typedef struct dg_map {
    const dg_level *level;
    dg_showing showing;
    dungeon_solution walk; /* the route that is drawn, which may have no stops. It is borrowed */
    dg_words headline;
    dg_sentences
        failure; /* where he dies on that route, or that he is stuck after it; or nothing */

    size_t rows, cols;         /* of bins */
    size_t bin_rows, bin_cols; /* cells in one */
    dg_bin *bins;
    uint8_t *shades;     /* of each. A higher need is shaded like a worse loss */
    int64_t least, most; /* of the values */
    int longest;         /* the characters in the longest value, or 0 if none will be written */
    bool has_wall, has_faded, has_used, has_jump;
    const char *faded; /* what it means that a bin is faded */
    dg_reach reach;    /* with cells if he is stuck; the others are then faded */
    const char *alert; /* NULL, or what is special about the cell that is marked with ! */
    dungeon_place alerted;
    size_t stages; /* their count, or 0 if there is only one or there are too many to number */
} dg_map;

/* A bin is a wall, or faded, if most of its cells are. A cell is faded if it has no need to
 * show, or is outside the window, or he is stuck and cannot reach it. dg_free_map must follow. */
dungeon_status dg_make_map(dg_map *map, const dungeon_solution *solution, dg_showing showing,
                           size_t most_rows, size_t most_cols);
void dg_free_map(dg_map *map);

/* One of so many shades that run from the least value to the most. */
uint8_t dg_shade_on_scale(const dg_map *map, int index, int count);

static inline size_t dg_bin_of(const dg_map *map, size_t row, size_t col) {
    return row / map->bin_rows * map->cols + col / map->bin_cols;
}

static inline bool dg_is_reduced(const dg_map *map) {
    return map->bin_rows > 1 || map->bin_cols > 1;
}

/* ---- What cells mean: things.c ---- */

/* A part of a cell that has an icon, such as a door or a key. */
typedef struct dg_thing {
    uint32_t flag; /* 0 for none */
    const char *noun;
    const char *letter;    /* where a cell has no symbol */
    unsigned number, keys; /* of its name; and how many it gives or takes, as in dungeon_kind */
    dg_words name;         /* which may be empty */
    uint32_t colour;       /* the same for all things of one name */
} dg_thing;

enum { DG_THINGS = DG_PUZZLE | DUNGEON_PORTAL | DUNGEON_LANDING };

/* The most telling of a kind's things. */
dg_thing dg_first_thing(const dg_level *level, dungeon_kind kind);

/* What a cell does, as in "-6:key-red". It is empty for a wall and for plain ground. */
dg_words dg_meaning_words(const dg_level *level, size_t cell);

enum { DG_MOST_LISTED = 64 };

/* It starts zeroed. */
typedef struct dg_symbol_list {
    size_t cell, count;
    uint32_t listed[DG_MOST_LISTED];
} dg_symbol_list;

/* The next symbol of a drawn map that does something, with its meaning, as in "M -8". */
bool dg_next_symbol_meaning(const dg_level *level, dg_symbol_list *list, dg_words *entry);
