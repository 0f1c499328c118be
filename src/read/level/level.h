/* What makes a level of the cells that a form has read: a level file's rules, and the legend. */
#pragma once

#include "grid/level.h"
#include "read/level/legend.h"

struct dg_reader;

/* Takes a level file's header off the reader's text, if there is one. Then it sets the reader's
 * scale, walls and legend, from that and from its options. */
dungeon_status dg_open_level(struct dg_reader *reader);

/* Fails if a level file has a setting below the line `map`, where it would pass for a title. */
dungeon_status dg_check_for_late_setting(const struct dg_reader *reader);

/* What a legend says of the cells of all grids, beyond their values. Zeroed, it says nothing. */
typedef struct dg_marks {
    dg_spool kinds;   /* dungeon_kind */
    dg_spool kind_of; /* uint16_t, for each cell */
    const char *kinds_of_cells;
    dg_spool ends[2]; /* of dungeon_place, by dg_end */
    dg_spool shares;  /* where each grid's part of those begins, and where the last one's ends */
} dg_marks;

/* Turns the tiles or symbols in the reader's grids into values, and sets the input's marks. The
 * grids are then without their addresses. It fails if the legend leaves any without a meaning. */
dungeon_status dg_apply_legend(struct dg_reader *reader);

/* Sets the kinds of a grid, and those ends that it marks. */
void dg_give_marks(const dg_marks *marks, size_t index, dungeon_movement *movement);
void dg_free_marks(dg_marks *marks);
