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
const dg_move *dg_right(const dg_level *level);
const dg_move *dg_down(const dg_level *level);

/* Each takes a move off the front of a route's text, or gives NULL if none stands there: a straight
 * move in either case, or a diagonal in small letters. */
const dg_move *dg_take_move(const char **moves);
const dg_move *dg_take_diagonal(const char **moves);

typedef struct dg_route {
    char *moves;   /* a string */
    size_t length; /* in letters */
} dg_route;

/* The route must have room for it, and the move must be straight. */
static inline void dg_add_move(dg_route *route, const dg_move *move) {
    route->moves[route->length++] = *move->name;
    route->moves[route->length] = '\0';
}

/* The moves, or the first of very many. */
dg_words dg_route_words(const char *moves);
