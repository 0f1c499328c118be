/* What a drawing tells, whatever it is drawn on. */
#pragma once

#include "draw/draw.h"
#include "explain/explain.h"
#include "grid/walk/stages.h"

/* The solution with the route that is to be drawn. It borrows from both arguments. */
dungeon_solution dg_as_shown(const dungeon_solution *solution, dg_showing showing);
dg_words dg_headline(const dungeon_solution *solution, dg_showing showing);

/* What ! stands for on that route, or NULL if no cell has it. */
const char *dg_alert_name(const dungeon_solution *walk);

/* How many stages get a number: all, unless there is only one or there are too many to tell apart.
 * The classic rule has none. */
size_t dg_numbered_stages(const dungeon_solution *walk);

/* Whether a stop is marked as used up. `ground` is dg_ground_of the walk, or 0. */
static inline bool dg_is_crossed_out(const dungeon_solution *walk, size_t i, int64_t ground) {
    return walk->visits && walk->visits[i].uses_up && walk->stops[i].cell != ground;
}

/* What the first few symbols of a drawn map are worth, as in "M -8   ! +10". */
dg_words dg_symbol_key(const dungeon_solution *solution);
