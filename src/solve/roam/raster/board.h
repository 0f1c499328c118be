/* A board: a compact copy of a *raster*, which is a level of nothing but walls, gains and losses.
 * It is there for speed on millions of cells, and is tested against the plain search. It has a
 * border of walls, so a neighbour is always one addition away, and a cell is named by its index.
 *
 * A large board lies in bands of rows, each stored column by column. A path then finds the cells
 * above and below it close by in memory too. A small board has bands of one row. */
#pragma once

#include "base/spool.h"
#include "solve/solver.h"

/* A cell's marks. The low bits are its way: see paths.h. */
enum { DG_WAY = 15, DG_IS_WALL = 16, DG_IS_START = 32, DG_IS_GOAL = 64, DG_IS_ONCE = 128 };

enum { DG_BAND_BITS = 4 };

typedef struct dg_board {
    const dg_level *level;
    uint32_t width, size; /* with the border, and the size with walls that fill the last band */
    unsigned band_bits;   /* the logarithm of a band's height, up to DG_BAND_BITS */
    uint32_t band_mask;
    int32_t *cells;
    uint8_t *marks;
    dg_spool goals; /* of uint32_t: the cells that are marked as such */
    int64_t floor, cap, step;
    unsigned directions;
    /* For each row of a band, what each of dg_moves adds to an index, modulo 2^32. */
    uint32_t steps[1 << DG_BAND_BITS][8];
    size_t gains, used_up; /* how many cells are so, apart from the goals */
} dg_board;

static inline bool dg_is_raster(const dg_level *level) {
    return !(level->kinds.flags & (DG_PUZZLE | DG_PASSAGES));
}

/* Whether a cell's need depends on the way there, so that it takes a search. */
static inline bool dg_outgrows_board(const dg_board *board) {
    return board->gains && board->used_up;
}

/* The second makes one that is all walls. A board belongs to a dg_paths, and is freed with it. */
dungeon_status dg_make_board(dg_board *board, const dg_level *level);
dungeon_status dg_make_blank_board(dg_board *board, const dg_level *level, size_t rows,
                                   size_t cols);

/* The cell must be no wall, and no goal yet. */
dungeon_status dg_add_goal(dg_board *board, uint32_t cell);

static inline uint32_t dg_index_of(const dg_board *board, dungeon_place place) {
    const size_t row = place.row + 1,
                 column = (row >> board->band_bits) * board->width + place.col + 1;
    return (uint32_t)(column << board->band_bits | (row & board->band_mask));
}

static inline dungeon_place dg_place_of(const dg_board *board, uint32_t cell) {
    const uint32_t column = cell >> board->band_bits;
    const uint32_t row = column / board->width << board->band_bits | (cell & board->band_mask);
    return (dungeon_place){row - 1, column % board->width - 1};
}

/* It branches so that, on a small board, loading the step need not wait for `cell`. */
static inline uint32_t dg_neighbour(const dg_board *board, uint32_t cell, unsigned move) {
    if (DG_UNLIKELY(board->band_mask))
        return cell + board->steps[cell & board->band_mask][move];
    return cell + board->steps[0][move];
}

/* A bit for each move from a cell that meets no wall, and no neighbour with one of the marks
 * `shut`. Diagonal 4 + k squeezes past the straight moves k and k + 1. */
static inline unsigned dg_open_moves(const dg_board *board, uint32_t cell, unsigned shut) {
    unsigned open = 0, clear = 0;
    for (unsigned move = 0; move < 4; move++) {
        const unsigned marks = board->marks[dg_neighbour(board, cell, move)];
        clear |= (unsigned)!(marks & DG_IS_WALL) << move;
        open |= (unsigned)!(marks & (shut | DG_IS_WALL)) << move;
    }
    if (board->directions == 4)
        return open;
    for (unsigned move = 4; move < 8; move++)
        open |= (unsigned)!(board->marks[dg_neighbour(board, cell, move)] & (shut | DG_IS_WALL))
                << move;
    return open & ((clear & (clear >> 1 | clear << 3)) << 4 | 15);
}

/* Removes the lowest move from a result of dg_open_moves, and returns it. */
static inline unsigned dg_next_move(unsigned *moves) {
    const unsigned move = (unsigned)__builtin_ctz(*moves);
    *moves &= *moves - 1;
    return move;
}
