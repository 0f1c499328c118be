/* A grid reduced to a bounded number of bins, each with a shade of the palette and the route's
 * marks. */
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

typedef struct dg_bin_marks {
    uint8_t flags;
    uint8_t exits; /* a bit for each of dg_moves that the route leaves it by */
    uint8_t stage; /* 0, or the first numbered stage that ends in it */
} dg_bin_marks;

typedef struct dg_map {
    size_t rows, cols;         /* of bins */
    size_t bin_rows, bin_cols; /* cells in one */
    bool shows_needs;          /* rather than cells; a higher need is shaded like a worse loss */
    int64_t *values;           /* the mean of each, DUNGEON_WALL, or DUNGEON_INFINITE for no need */
    uint8_t *shades;
    dg_bin_marks *marks;
    int64_t least, most; /* of the values */
    int longest;         /* value, in characters */
    bool has_wall, has_faded, has_used, has_jump;
    const char *faded; /* what it means that a bin is faded */
    dg_reach reach;    /* with cells if he is stuck; the others are then faded */
    const char *alert; /* NULL, or what is special about the cell that is marked with ! */
    dungeon_place alerted;
    size_t stages; /* that get a number: all, unless there is only one or too many to tell apart */
} dg_map;

/* A bin is a wall, or faded, if most of its cells are. A cell is faded if it has no need to
 * show, or is outside the window, or he is stuck and cannot reach it. dg_free_map must follow. */
dungeon_status dg_make_map(dg_map *map, const dungeon_solution *solution, dg_showing showing,
                           size_t most_rows, size_t most_cols);
void dg_free_map(dg_map *map);

int dg_shade_of(const dg_map *map, double value);

static inline size_t dg_bin_of(const dg_map *map, size_t row, size_t col) {
    return row / map->bin_rows * map->cols + col / map->bin_cols;
}

static inline bool dg_is_reduced(const dg_map *map) {
    return map->bin_rows > 1 || map->bin_cols > 1;
}
