/* The stages in which a walk is told and drawn. */
#pragma once

#include "grid/solution.h"

/* A part of a walk. It ends with a gain, a key, a required cell, a loop, or the walk itself. */
typedef struct dg_stage {
    size_t number;      /* from 1 */
    size_t first, last; /* its stops, of which the start is never one */
    size_t loop;        /* the first stop of the loop that it ends with, or 0 */
} dg_stage;

/* Goes from a zeroed stage to the first, and so on. False after the last. */
bool dg_next_stage(const dungeon_solution *walk, dg_stage *stage);

/* The stage with that number, or the last if there are fewer. */
dg_stage dg_stage_numbered(const dungeon_solution *walk, size_t number);

/* Whether a cell is drawn as plain ground. A loss there, such as hunger's, is not pointed out. */
static inline bool dg_is_ground(const dg_level *level, size_t row, size_t col) {
    return dg_is_one_of(dg_kind_at(level, (dungeon_place){row, col}).symbol, ". ");
}
