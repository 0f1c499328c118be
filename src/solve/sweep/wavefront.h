/* Solves a rectangle of a view tile by tile, on one thread or several. */
#pragma once

#include "solve/sweep/view.h"

/* A rectangle cut into tiles. With `keep`, the borders between all tiles outlive the sweep. */
typedef struct dg_tiling {
    dg_tile whole; /* its corner is set, and any `top`; `far` must be NULL */
    size_t tile_rows, tile_cols;
    bool keep_tops, keep_fars;
    unsigned threads;
    size_t down, across; /* how many tiles; set by the sweep, like the borders */
    int64_t *tops, *fars;
} dg_tiling;

/* A tiling of a rectangle, in the tiles and threads that sweep it fastest. */
dg_tiling dg_choose_tiling(const dg_level *level, const dg_tile *whole);

/* It reports progress if the rectangle is the whole view. Whatever it returns, dg_free_tiling must
 * follow. */
dungeon_status dg_sweep_tiles(const dg_level *level, const dg_view *view, dg_tiling *tiling);
void dg_free_tiling(dg_tiling *tiling);

/* Tile i,j with its borders. */
dg_tile dg_tile_at(const dg_tiling *tiling, size_t i, size_t j);
