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
} dg_map;

/* A bin is a wall, or faded, if most of its cells are. Cells are faded when needs are shown, when
 * the grid is impossible, and outside the window. dg_free_map must follow. */
dungeon_status dg_make_map(dg_map *map, const dungeon_solution *solution, bool needs,
                           size_t most_rows, size_t most_cols);
void dg_free_map(dg_map *map);

int dg_shade_of(const dg_map *map, double value);

static inline bool dg_is_reduced(const dg_map *map) {
    return map->bin_rows > 1 || map->bin_cols > 1;
}
