/* The moves, and their names. */
#pragma once

#include "grid/level.h"

typedef struct dg_move {
    const char *name, *word;
    int down, right;       /* the step that it takes: -1, 0 or 1 */
    const char *arrows[2]; /* in ASCII and in Unicode */
} dg_move;

/* The four straight moves, then the four diagonals, then one with no name. */
extern const dg_move dg_moves[];

/* The index of the move that undoes the one with this index. */
static inline unsigned dg_opposite(unsigned move) {
    return move ^ 2;
}

/* It may lie off the grid. */
static inline dungeon_place dg_beside(dungeon_place at, const dg_move *move) {
    return (dungeon_place){at.row + (size_t)move->down, at.col + (size_t)move->right};
}

const dg_move *dg_move_by(int down, int right);

/* The window's two moves, as the caller knows them. */
static inline const dg_move *dg_right(const dg_level *level) {
    return &dg_moves[level->col_direction > 0 ? 0 : dg_opposite(0)];
}

static inline const dg_move *dg_down(const dg_level *level) {
    return &dg_moves[level->row_direction > 0 ? 1 : dg_opposite(1)];
}

/* Each takes a move off the front of a route's text, or gives NULL if none stands there: a straight
 * move in either case, or a diagonal in small letters. */
const dg_move *dg_take_move(const char **moves);
const dg_move *dg_take_diagonal(const char **moves);

/* The moves, or the first of very many. */
dg_words dg_route_words(const char *moves);
