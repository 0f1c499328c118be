/* Changes a few cells of the user's grid so that going forwards is wrong on it.
 *
 *     S - +      A large loss at the goal makes the route with the highest sum the best one. Often
 *     . . .      that is enough. Otherwise a large gain, the bait, draws that route along an edge,
 *     . . G      and a loss before the bait raises its price. Where it leaves the edge, it meets a
 *                way with a lower price, and is forgotten.
 *
 * The changes are doubled until they outweigh the grid's own cells. */
#include <stdlib.h>

#include "explain/trace.h"

enum { MOST_CELLS = 1 << 20, BAITS = 4 /* places for one */ };

/* Tries the first `count` changes, at this size. The trap gets that count if they work. */
static dungeon_status try_changes(const dg_level *copy, size_t count, int64_t size,
                                  dg_forward_trap *trap) {
    static const int64_t weights[] = {-4, 2, -1}; /* the goal, the bait, and the cell before it */
    int32_t *cells[DG_COUNT(weights)];
    for (size_t i = 0; i < count; i++) {
        cells[i] = (void *)dg_address(&copy->window, trap->places[i].row, trap->places[i].col);
        trap->cells[i] = *cells[i] + weights[i] * size;
        if (*cells[i] == DG_INT32_WALL || llabs(trap->cells[i]) > DUNGEON_MAX_CELL)
            return DUNGEON_OK;
    }
    for (size_t i = 0; i < count; i++)
        *cells[i] = (int32_t)trap->cells[i];
    dg_answer truth = {0}, offer = {0};
    DG_TRY(dg_row(copy, &truth));
    DG_TRY(dg_forward(copy, &offer));
    for (size_t i = 0; i < count; i++)
        *cells[i] = (int32_t)(trap->cells[i] - weights[i] * size);
    trap->health = truth.health;
    trap->offered = offer.health;
    trap->count = trap->offered == truth.health ? 0 : count;
    return DUNGEON_OK;
}

/* The fewest cells first. On an open grid of 3 x 3 or more, the first place for the bait is sure to
 * work at some size. The others, down the side and further along, may work sooner or avoid a wall.
 */
static dungeon_status try_size(const dg_level *copy, int64_t size, dg_forward_trap *trap) {
    const size_t rows = copy->window.rows, cols = copy->window.cols;
    trap->places[0] = (dungeon_place){rows - 1, cols - 1};
    DG_TRY(try_changes(copy, 1, size, trap));
    for (size_t i = 0; i < 2 * (size_t)BAITS && !trap->count; i++) {
        const size_t down = i % 2, distance = 2 + i % BAITS / 2;
        trap->places[1] = (dungeon_place){down * distance, !down * distance};
        trap->places[2] = (dungeon_place){down * (distance - 1), !down * (distance - 1)};
        if (distance < (down ? rows : cols))
            DG_TRY(try_changes(copy, 2 + i / BAITS, size, trap));
    }
    return DUNGEON_OK;
}

dungeon_status dg_build_forward_trap(const dg_level *level, dg_forward_trap *trap) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    *trap = (dg_forward_trap){0};
    if (rows < 2 || cols < 2 || (uint64_t)rows * cols > MOST_CELLS)
        return DUNGEON_OK;
    DG_FREED int32_t *cells = NULL;
    DG_TRY(DG_NEW(cells, rows * cols, level->error));
    int64_t worst = 1;
    for (size_t i = 0; i < rows * cols; i++) {
        const int64_t cell = dg_decode(&level->window, i / cols, i % cols);
        cells[i] = cell == DUNGEON_WALL ? DG_INT32_WALL : (int32_t)cell;
        worst = DG_MAX(worst, cell == DUNGEON_WALL ? 0 : llabs(cell));
    }
    dg_level copy = *level;
    copy.window = dg_int32_grid(cells, rows, cols, true);
    copy.work = (dg_work){0};
    const int64_t floor = level->rules.floor;
    int64_t largest = DG_MIN(floor + 4 * worst * (int64_t)(rows + cols), level->rules.cap) - floor;
    if (worst > DUNGEON_MAX_CELL) /* the copy has taken the lowest int32 for a wall */
        largest = 0;
    for (int64_t size = 1; size <= largest && !trap->count; size *= 2)
        DG_TRY(try_size(&copy, size, trap));
    return DUNGEON_OK;
}
