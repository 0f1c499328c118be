/* The front of solve/: what the faces need beyond the public calls, which is lists of names, and
 * ways to work on more than memory holds. */
#pragma once

#include "base/base.h"

dg_names dg_method_name; /* in the order of dungeon_method */

#define DG_BRIEF_EFFORT 200000

/* More flags for dungeon_solve. The *verdict* is whether the health in question, or else the cap,
 * gets through. Once that is known, the first lets memory run out without a failure, and leaves the
 * health and the least cap a brief effort. The second gives the soft lock a brief one. An effort
 * that the caller has set is never made brief. */
enum { DG_VERDICT_FIRST = 1 << 16, DG_BRIEF_SOFT_LOCK = 1 << 17 };

/* What can be said of a level before it is solved. */
typedef struct dg_forecast {
    /* The cells that will be read in one pass, from the last to the first. They are NULL if the
     * method has no such order. */
    dungeon_grid pass;
    bool may_have_gaps; /* some need in its table may be infinite */
} dg_forecast;

dg_forecast dg_forecast_for(const dungeon_grid *grid, const dungeon_options *options);

/* Takes one row of needs. A status other than DUNGEON_OK ends the work with that status. */
typedef dungeon_status dg_row_taker(void *context, size_t row, const int64_t *needs);

/* As dungeon_table, but it hands over the rows one by one, from the top. The sweep then holds only
 * about 2 * sqrt(rows) of them. */
dungeon_status dg_stream_table(const dungeon_grid *grid, const dungeon_options *options,
                               dg_row_taker *take, void *context, dungeon_error *error);

/* The lower part of a grid that is solved as its rows arrive, in blocks, the last block first. It
 * starts zeroed. Free `line` afterwards. */
typedef struct dg_lower_rows {
    size_t rows, cols;
    int64_t health; /* if they were the whole grid */
    int64_t *line;
} dg_lower_rows;

/* Whether these options allow that. */
bool dg_can_solve_by_rows(const dungeon_options *options);

dungeon_status dg_add_rows_above(dg_lower_rows *lower, const dungeon_grid *block,
                                 const dungeon_options *options, dungeon_error *error);

/* As dungeon_solve with stops, for a level whose bounds, route and reason were found elsewhere,
 * such as in another process. It ends with DUNGEON_OK unless it fails. */
dungeon_status dg_restore_solution(const dungeon_grid *grid, const dungeon_options *options,
                                   const dungeon_solution *found, dungeon_solution **solution,
                                   dungeon_error *error);
