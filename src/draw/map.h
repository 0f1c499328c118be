/* A grid reduced to a bounded number of bins, each with a shade of the palette. */
#pragma once

#include "draw/draw.h"
#include "grid/solution.h"

typedef struct dg_map {
    size_t rows, cols;         /* of bins */
    size_t bin_rows, bin_cols; /* cells in one */
    bool shows_needs;          /* rather than cells; a higher need is shaded like a worse loss */
    int64_t *values;           /* the mean of each, DUNGEON_WALL, or DUNGEON_INFINITE for no need */
    uint8_t *shades;
    int64_t least, most; /* of the values */
    int longest;         /* value, in characters */
    bool has_wall, has_faded;
    /* The faded bins are those that he cannot reach, rather than those that cannot reach the goal.
     */
    bool shows_reach;
    bool has_barrier; /* as in dg_reach */
    dungeon_place barrier;
} dg_map;

/* A bin is a wall, or faded, if most of its cells are. Cells are faded when needs are shown, when
 * the level is impossible or a walk leaves him stuck, and outside the window. dg_free_map must
 * follow. */
dungeon_status dg_make_map(dg_map *map, const dungeon_solution *solution, bool needs,
                           size_t most_rows, size_t most_cols);
void dg_free_map(dg_map *map);

int dg_shade_of(const dg_map *map, double value);

static inline size_t dg_bin_of(const dg_map *map, size_t row, size_t col) {
    return row / map->bin_rows * map->cols + col / map->bin_cols;
}

static inline const char *dg_faded_words(const dg_map *map) {
    return map->shows_reach ? "out of his reach" : "cannot reach the goal";
}

static inline bool dg_is_reduced(const dg_map *map) {
    return map->bin_rows > 1 || map->bin_cols > 1;
}
