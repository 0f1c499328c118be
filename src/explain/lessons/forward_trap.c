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

enum { MOST_CELLS = 1 << 20, BAIT = 2 /* moves from the start */ };

typedef struct trial {
    dg_level level; /* whose window is `cells` */
    int32_t *cells;
    int64_t largest; /* size that is worth trying */
    dg_forward_trap *trap;
} trial;

/* Makes the first `count` changes, at this size. The trap gets that count if they work. */
static dungeon_status try_changes(const trial *t, size_t count, int64_t size) {
    static const int64_t weights[] = {-4, 2, -1}; /* the goal, the bait, and the cell before it */
    dg_forward_trap *trap = t->trap;
    int32_t *cells[DG_COUNT(weights)];
    for (size_t i = 0; i < count; i++) {
        cells[i] = &t->cells[trap->places[i].row * t->level.window.cols + trap->places[i].col];
        trap->cells[i] = *cells[i] + weights[i] * size;
        if (*cells[i] == DG_INT32_WALL || llabs(trap->cells[i]) > DUNGEON_MAX_CELL)
            return DUNGEON_OK;
    }
    for (size_t i = 0; i < count; i++)
        *cells[i] = (int32_t)trap->cells[i];
    dg_answer truth = {0};
    DG_TRY(dg_row(&t->level, &truth));
    DG_TRY(dg_run_forward(&t->level, NULL, NULL, &trap->offered));
    for (size_t i = 0; i < count; i++)
        *cells[i] = (int32_t)(trap->cells[i] - weights[i] * size);
    trap->health = truth.health;
    trap->count = trap->offered == truth.health ? 0 : count;
    return DUNGEON_OK;
}

/* The fewest cells first, with the bait along the top and then down the side. */
static dungeon_status try_all(const trial *t) {
    const size_t rows = t->level.window.rows, cols = t->level.window.cols;
    dg_forward_trap *trap = t->trap;
    for (size_t count = 1; count <= DG_COUNT(trap->cells); count++) {
        for (size_t down = 0; down < DG_MIN(count, 2) && !trap->count; down++) {
            trap->places[0] = (dungeon_place){rows - 1, cols - 1};
            trap->places[1] = (dungeon_place){down * BAIT, !down * BAIT};
            trap->places[2] = (dungeon_place){down, !down};
            const bool fits = count == 1 || (down ? rows : cols) > BAIT;
            for (int64_t size = 1; fits && size <= t->largest && !trap->count; size *= 2)
                DG_TRY(try_changes(t, count, size));
        }
    }
    return DUNGEON_OK;
}

dungeon_status dg_build_forward_trap(const dg_level *level, dg_forward_trap *trap) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    *trap = (dg_forward_trap){0};
    if (rows < 2 || cols < 2 || (uint64_t)rows * cols > MOST_CELLS)
        return DUNGEON_OK;
    trial t = {.level = *level, .cells = dg_allocate(rows * cols, sizeof *t.cells), .trap = trap};
    if (!t.cells)
        return DG_NO_MEMORY(level->error);
    int64_t worst = 1;
    for (size_t i = 0; i < rows * cols; i++) {
        const int64_t cell = dg_decode(&level->window, i / cols, i % cols);
        t.cells[i] = cell == DUNGEON_WALL ? DG_INT32_WALL : (int32_t)cell;
        worst = DG_MAX(worst, cell == DUNGEON_WALL ? 0 : llabs(cell));
    }
    t.largest = 4 * worst * (int64_t)(rows + cols);
    t.level.window = dg_int32_grid(t.cells, rows, cols, true);
    t.level.work = (dg_work){0};
    /* The copy has taken the lowest int32 for a wall. */
    const dungeon_status status = worst > DUNGEON_MAX_CELL ? DUNGEON_OK : try_all(&t);
    free(t.cells);
    return status;
}
