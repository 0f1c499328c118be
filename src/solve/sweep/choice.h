/* Which way a view is solved. Every choice among the kernel's solvers is made here. */
#pragma once

#include "solve/sweep/kernels/kernel.h"

/* Whether the rows and columns of a grid should trade places. */
bool dg_is_better_transposed(const dungeon_grid *grid, dg_keeping keeping);

/* Sets the layout and the number of rows of a tile's next strip. The last may have fewer rows than
 * its layout, if the tile's `top` is not wanted. */
void dg_choose_strip(dg_strip *strip, const dg_tile *tile, size_t rows_left);

/* The layout in which dg_solve_small should find the health of a whole view, or NULL. */
const dg_lane_layout *dg_choose_padded_layout(const dg_view *view, const dg_tuning *tuning);

/* The size of the tiles whose borders a route should keep, or no rows if it should keep the turns.
 */
dg_rect dg_choose_route_tile(dg_rect whole, const dg_tuning *tuning);
