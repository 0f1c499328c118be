/* What ties cells of a level to one another: portals, and things that are several cells wide. */
#pragma once

#include "grid/level.h"

/* For each name: its two portals, or its landing twice. */
typedef struct dg_portals {
    dungeon_place ends[DUNGEON_MAX_KEY_NAMES][2];
} dg_portals;

/* Fails, giving the cells, unless each name has one landing or else two portals. */
dungeon_status dg_pair_portals(const dg_level *level, dg_portals *portals);

typedef struct dg_links {
    dg_portals *portals; /* NULL if the level has none */
    size_t *first_cells; /* NULL, or for each cell the first cell of the thing that it is part of */
    size_t required;     /* things: a wide one counts once */
} dg_links;

/* dg_free_links must follow. */
dungeon_status dg_find_links(dg_links *links, const dg_level *level);
void dg_free_links(dg_links *links);

/* The cell that stands for a whole wide thing. Any other cell stands for itself. */
static inline size_t dg_thing_of(const dg_links *links, size_t cell) {
    return links->first_cells ? links->first_cells[cell] : cell;
}
