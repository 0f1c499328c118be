/* What a move does. This is the rule of the game, in two halves. dg_find_destination says where a
 * move leads, whatever he has done so far; the search builds its graph from that. dg_try_move adds
 * what the cell does to him. Walking, play and the plain search come through it. */
#pragma once

#include "grid/links.h"
#include "grid/moves.h"

/* What he carries, and has yet to do. */
typedef struct dg_inventory {
    size_t keys[DUNGEON_MAX_KEY_NAMES];
    size_t required_left;
} dg_inventory;

/* Whether he has the keys for a cell. A door that was opened takes none. */
static inline bool dg_passes_lock(const dg_inventory *inventory, dungeon_kind kind) {
    return !(kind.flags & DUNGEON_LOCK) ||
           inventory->keys[kind.lock] >= dg_key_count(kind.lock_count);
}

static inline bool dg_passes_door(const dg_inventory *inventory, dungeon_kind kind, bool is_open) {
    return !(kind.flags & DUNGEON_DOOR) || is_open ||
           inventory->keys[kind.door] >= dg_key_count(kind.door_count);
}

/* What entering a cell for the first time does to it, or with a `sign` of -1 the opposite. */
static inline void dg_update_inventory(dg_inventory *inventory, dungeon_kind kind, int sign) {
    if (kind.flags & DUNGEON_KEY)
        inventory->keys[kind.key] += (size_t)sign * dg_key_count(kind.key_count);
    if (kind.flags & DUNGEON_DOOR)
        inventory->keys[kind.door] -= (size_t)sign * dg_key_count(kind.door_count);
    if (kind.flags & DUNGEON_REQUIRED)
        inventory->required_left -= (size_t)sign;
}

/* The knight, and what he has changed. */
typedef struct dg_knight {
    dungeon_place at;
    int64_t health;
    bool has_arrived;
    /* A bit for each cell: those that he has used up, and the goals. The classic rule has neither,
     * as it has one goal, and no cell is entered twice. */
    uint8_t *used;
    uint8_t *goals;
    dg_links links;
    dg_inventory inventory;
} dg_knight;

/* dg_close_knight must follow. He is nowhere until he has taken a step onto a start. */
dungeon_status dg_open_knight(dg_knight *knight, const dg_level *level);
void dg_close_knight(dg_knight *knight);

/* Whether he has used up a cell, or the wide thing that it is part of. */
bool dg_has_used(const dg_level *level, const dg_knight *knight, dungeon_place place);

typedef enum dg_refusal {
    DG_ALLOWED,
    DG_OFF_THE_GRID,
    DG_AFTER_THE_GOAL,
    DG_NO_DIAGONALS,
    DG_AWAY_FROM_THE_GOAL,
    DG_INTO_A_WALL,
    DG_PAST_A_WALL,
    DG_PAST_A_GATE,
    DG_PAST_A_ONE_WAY_CELL,
    DG_NOT_A_WAY_OUT, /* of a cell with `leave` */
    DG_NOT_A_WAY_IN,  /* to a cell with `enter` */
    DG_INTO_A_LOCK,
    DG_INTO_A_DOOR,
    DG_ONTO_A_BAD_CELL
} dg_refusal;

/* Where a move leads. If it is refused, `to` is the cell that it aims at. */
typedef struct dg_destination {
    dg_refusal refusal;
    dungeon_place to;
} dg_destination;

/* For a way to a neighbour that is no wall: lets corners, one-way cells and portals act on it. */
dg_destination dg_apply_kinds(const dg_level *level, const dg_links *links, dungeon_place at,
                              const dg_move *move, dg_destination way);

/* `cells` are those of the level's grid. Doors and locks count as open. */
static inline dg_destination dg_find_destination(const dg_level *level, const dg_links *links,
                                                 dg_cells cells, dungeon_place at,
                                                 const dg_move *move) {
    dg_destination way = {.to = dg_beside(at, move)};
    if (way.to.row >= level->grid.rows || way.to.col >= level->grid.cols)
        return (dg_destination){DG_OFF_THE_GRID, way.to};
    /* A product, since a branch on walls is mispredicted, and slows the graph by a third. */
    way.refusal = (dg_refusal)(dg_is_wall(cells, way.to) * DG_INTO_A_WALL);
    if (DG_UNLIKELY(move >= dg_moves + 4 || level->kinds.flags & (DUNGEON_PORTAL | DG_ONE_WAY)) &&
        !way.refusal)
        return dg_apply_kinds(level, links, at, move, way);
    return way;
}

/* A move that was tried. If it is refused, only the first two fields count. */
typedef struct dg_step {
    dg_refusal refusal;
    dungeon_place to; /* where he ends */
    int64_t value;    /* that the cell adds this time */
    int64_t health;   /* afterwards. He may die of an allowed move: this is then below the floor */
    bool uses_up;     /* the cell: its value, or what it does on his first entry */
    bool was_used;    /* it was used up earlier */
    bool arrives;     /* the walk ends there */
} dg_step;

/* Neither changes the knight. The second enters a start. */
dg_step dg_try_move(const dg_level *level, const dg_knight *knight, const dg_move *move);
dg_step dg_try_start(const dg_level *level, const dg_knight *knight, dungeon_place start);

/* Makes a move that is allowed. */
void dg_take_step(const dg_level *level, dg_knight *knight, const dg_step *step);

/* Puts back a cell that he has used up, so that one knight can serve for many walks. */
void dg_restore_cell(const dg_level *level, dg_knight *knight, dungeon_place place);

/* The end of a sentence on a move that was refused, such as "hits the wall at 1,2". */
dg_words dg_refusal_words(const dg_level *level, const dg_knight *knight, const dg_step *step);
