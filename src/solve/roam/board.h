/* A board: the copy of a level that free movement is solved on. It has a border of walls, so a
 * neighbour is always one addition away, and a cell is named by its index.
 *
 * A large board lies in bands of rows, each stored column by column. A path then finds the cells
 * above and below it close by in memory too. A small board has bands of one row. */
#pragma once

#include "solve/solver.h"

/* A cell's marks. The low bits are its way: see paths.h. */
enum { DG_WAY = 15, DG_IS_WALL = 16, DG_IS_START = 32, DG_IS_GOAL = 64, DG_IS_ONCE = 128 };

/* How many cells of each sort a level has. Goals do not count if he enters only one, and last. */
typedef struct dg_census {
    size_t potions, monsters; /* gains and losses that are used up */
    size_t springs, hazards;  /* those that repeat. A step that costs counts as a hazard */
} dg_census;

static inline void dg_count_cell(dg_census *census, int32_t cell, bool once) {
    census->potions += cell > 0 && once;
    census->monsters += cell < 0 && once;
    census->springs += cell > 0 && !once;
    census->hazards += cell < 0 && !once;
}

enum { DG_BAND_BITS = 4 };

typedef struct dg_board {
    const dg_level *level;
    uint32_t width, size; /* with the border, and the size with walls that fill the last band */
    unsigned band_bits;   /* the logarithm of a band's height, up to DG_BAND_BITS */
    uint32_t band_mask;
    int32_t *cells;
    uint8_t *marks;
    uint8_t *things;      /* NULL, or the flags of each cell that are among DG_PUZZLE */
    bool is_puzzle_only;  /* every value is 0, and so is the step */
    bool keeps_dead_ends; /* in its graph, as a door that leads nowhere can still take a key */
    int64_t step;
    unsigned directions;
    /* For each row of a band, what each of dg_moves adds to an index, modulo 2^32. */
    uint32_t steps[1 << DG_BAND_BITS][8];
    dg_census census;
    dg_spool required; /* of uint32_t */
} dg_board;

static inline bool dg_is_puzzle(const dg_level *level) {
    return level->kinds.flags & DG_PUZZLE;
}

static inline bool dg_has_gains(const dg_board *board) {
    return board->census.potions || board->census.springs;
}

static inline bool dg_takes_search(const dg_board *board) {
    return dg_is_puzzle(board->level) ||
           (dg_has_gains(board) && (board->census.potions || board->census.monsters));
}

/* The second leaves out all that has to do with health, and the third makes one that is all walls.
 * dg_free_board must follow each. Where a level ends on its last required cell, all of those are
 * marked as goals. */
dungeon_status dg_make_board(dg_board *board, const dg_level *level);
dungeon_status dg_make_puzzle_board(dg_board *board, const dg_level *level);
dungeon_status dg_make_blank_board(dg_board *board, const dg_level *level, size_t rows,
                                   size_t cols);
void dg_free_board(dg_board *board);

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

/* With a branch, so that on a small board the step need not wait for the cell. */
static inline uint32_t dg_neighbour(const dg_board *board, uint32_t cell, unsigned move) {
    if (DG_UNLIKELY(board->band_mask))
        return cell + board->steps[cell & board->band_mask][move];
    return cell + board->steps[0][move];
}

static inline uint32_t dg_end_cell(const dg_board *board, dg_end end, size_t index) {
    return dg_index_of(board, dg_end_at(board->level, end, index));
}

/* The cells on which the walk may end. */
static inline size_t dg_goal_count(const dg_board *board) {
    const size_t count = dg_end_count(board->level, DG_GOAL);
    return count ? count : DG_ITEM_COUNT(board->required, uint32_t);
}

static inline uint32_t dg_goal_cell(const dg_board *board, size_t index) {
    return dg_end_count(board->level, DG_GOAL) ? dg_end_cell(board, DG_GOAL, index)
                                               : DG_ITEMS(board->required, uint32_t)[index];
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
    for (unsigned move = 0; DG_UNLIKELY(board->things) && move < 4; move++)
        clear &=
            ~((unsigned)((board->things[dg_neighbour(board, cell, move)] & DG_GATES) != 0) << move);
    for (unsigned move = 4; move < 8; move++)
        open |= (unsigned)!(board->marks[dg_neighbour(board, cell, move)] & (shut | DG_IS_WALL))
                << move;
    return open & ((clear & (clear >> 1 | clear << 3)) << 4 | 15);
}

/* Takes the lowest move out of such bits. */
static inline unsigned dg_next_move(unsigned *moves) {
    const unsigned move = (unsigned)__builtin_ctz(*moves);
    *moves &= *moves - 1;
    return move;
}
