/* The ways to solve some rows of a tile. */
#pragma once

#include "solve/sweep/kernels/kernel.h"

typedef enum dg_strip_end { DG_STRIP_SOLVED, DG_STRIP_OVERFLOW, DG_STRIP_BAD_CELL } dg_strip_end;

/* In narrow slack: in its layout, or else by the scan. */
dg_strip_end dg_solve_strip(dg_strip *strip);

/* In 64 bits, and so without the strip's own borders. `line` goes in as what is below and comes out
 * as the top, and `beside` comes out as the far border. False if there is a bad cell. */
bool dg_solve_portably(dg_strip *strip, int64_t *line, int64_t *beside);

/* Takes up to DG_STAGE_COLS columns, from `first` on. False if there is a bad cell. */
bool dg_load_block(dg_strip *strip, size_t first, dg_block *block);

/* The health of a small grid, with no ragged steps. False if it has a bad cell, or overflows. */
bool dg_solve_small(const dg_view *view, const dg_lane_layout *layout, int64_t *health);
