/* What a move does. This is the rule of the game: walking, play and the plain search all come
 * through dg_try_move, and every faster method is tested against it. */
#pragma once

#include "grid/moves.h"

/* The knight, and what he has changed. */
typedef struct dg_knight {
    dungeon_place at;
    int64_t health;
    bool has_arrived;
    /* A bit for each cell: those that he has used up, and the goals. The classic rule has neither,
     * as it has one goal, and no cell is entered twice. */
    uint8_t *used;
    uint8_t *goals;
} dg_knight;

/* dg_close_knight must follow. He is nowhere until he has taken a step onto a start. */
dungeon_status dg_open_knight(dg_knight *knight, const dg_level *level);
void dg_close_knight(dg_knight *knight);

typedef enum dg_refusal {
    DG_ALLOWED,
    DG_OFF_THE_GRID,
    DG_AFTER_THE_GOAL,
    DG_NO_DIAGONALS,
    DG_AWAY_FROM_THE_GOAL,
    DG_INTO_A_WALL,
    DG_PAST_A_WALL,
    DG_ONTO_A_BAD_CELL
} dg_refusal;

/* A move that was tried. If it is refused, only the first two fields count. */
typedef struct dg_step {
    dg_refusal refusal;
    dungeon_place to;
    int64_t value;  /* that the cell adds this time */
    int64_t health; /* afterwards. He may die of an allowed move: this is then below the floor */
    bool uses_up;   /* the cell */
    bool was_used;  /* it was used up earlier */
    bool arrives;   /* the walk ends there */
} dg_step;

/* Neither changes the knight. The second enters a start. */
dg_step dg_try_move(const dg_level *level, const dg_knight *knight, const dg_move *move);
dg_step dg_try_start(const dg_level *level, const dg_knight *knight, dungeon_place start);

/* Makes a move that is allowed. */
void dg_take_step(const dg_level *level, dg_knight *knight, const dg_step *step);

/* Puts back what he took from a cell, so that one knight can serve for many walks. */
void dg_restore_cell(const dg_level *level, dg_knight *knight, dungeon_place place);

/* The end of a sentence on a move that was refused, such as "hits the wall at 1,2". */
dg_words dg_refusal_words(const dg_level *level, const dg_knight *knight, const dg_step *step);
