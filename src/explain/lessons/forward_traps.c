/* Grids on which going forwards is wrong: one that is near the user's own, and a stock one. */
#include <stdlib.h>

#include "explain/trace.h"

enum {
    MOST_CELLS = 4096,
    MOST_WORK = 1 << 22, /* cells that are solved, in each of three rounds */
    FINE = 64,           /* past this size, not every change is tried */
    COARSE = 6           /* likewise in the last round, which so gets further */
};

typedef struct trial {
    dg_level level; /* whose window is `cells` */
    int32_t *cells;
    size_t count;
    int64_t work_left;
    dg_forward_trap *trap;
    dungeon_status status;
} trial;

static bool goes_on(const trial *t) {
    return !t->trap->count && t->work_left > 0 && t->status == DUNGEON_OK;
}

static bool is_wrong(trial *t) {
    dg_answer truth = {0};
    t->status = dg_row(&t->level, &truth);
    if (t->status == DUNGEON_OK)
        t->status = dg_run_forward(&t->level, NULL, NULL, &t->trap->offered);
    t->trap->health = truth.health;
    return t->status == DUNGEON_OK && t->trap->offered != truth.health;
}

/* Raises or lowers a cell by `size`. If `rest` is not 0, a later cell then changes by that. */
static void try_change(trial *t, size_t cell, int64_t size, int64_t rest, size_t depth) {
    const int32_t old = t->cells[cell];
    for (int sign = -1; sign <= 1 && goes_on(t); sign += 2) {
        const int64_t changed = old + sign * size;
        t->work_left -= (int64_t)t->count;
        if (old == DG_INT32_WALL || llabs(changed) > DUNGEON_MAX_CELL)
            continue;
        t->cells[cell] = (int32_t)changed;
        t->trap->places[depth] =
            (dungeon_place){cell / t->level.window.cols, cell % t->level.window.cols};
        t->trap->cells[depth] = changed;
        if (!rest && is_wrong(t))
            t->trap->count = depth + 1;
        for (size_t other = cell + 1; rest && other < t->count && goes_on(t); other++)
            try_change(t, other, rest, 0, depth + 1);
    }
    t->cells[cell] = old;
}

static void try_single_changes(trial *t) {
    t->work_left = MOST_WORK;
    for (int64_t size = 1; size <= DUNGEON_MAX_CELL && goes_on(t); size += 1 + size / FINE)
        for (size_t cell = 0; cell < t->count; cell++)
            try_change(t, cell, size, 0, 0);
}

static void try_pairs(trial *t, int64_t grain) {
    t->work_left = MOST_WORK;
    for (int64_t total = 2; total <= DUNGEON_MAX_CELL && goes_on(t); total += 1 + total / grain)
        for (int64_t size = 1; size < total; size += 1 + size / grain)
            for (size_t cell = 0; cell < t->count; cell++)
                try_change(t, cell, size, total - size, 0);
}

dungeon_status dg_find_forward_trap(const dg_level *level, dg_forward_trap *trap) {
    const size_t rows = level->window.rows, cols = level->window.cols;
    *trap = (dg_forward_trap){0};
    if (rows < 2 || cols < 2 || (uint64_t)rows * cols > MOST_CELLS)
        return DUNGEON_OK;
    int32_t cells[MOST_CELLS];
    trial t = {.level = *level, .cells = cells, .count = rows * cols, .trap = trap};
    for (size_t i = 0; i < t.count; i++) {
        const int64_t cell = dg_decode(&level->window, i / cols, i % cols);
        if (cell == DG_INT32_WALL) /* a loss that the copy would take for a wall */
            return DUNGEON_OK;
        cells[i] = cell == DUNGEON_WALL ? DG_INT32_WALL : (int32_t)cell;
    }
    t.level.window = dg_int32_grid(cells, rows, cols, true);
    t.level.work = (dg_work){0};
    try_single_changes(&t);
    try_pairs(&t, FINE);
    try_pairs(&t, COARSE);
    return t.status;
}

/* The first takes a cap of 3 above the floor. In the second, the way along the top loses to the cap
 * what it gains, so its cells are multiples of the room between the two. */
dg_forward_example dg_example_against_forward(const dg_rules *rules) {
    const dg_forward_example roomy = {
        .rows = 3, .cols = 3, .cells = {1, -3, 3, 0, -2, 0, -3, -3, -3}};
    dg_forward_example tight = {
        .rows = 3, .cols = 4, .cells = {0, 1, -1, -2, -1, -2, 0, -2, 1, 0, 0, -1}};
    if (rules->cap >= rules->floor + 3)
        return roomy;
    for (size_t i = 0; i < DG_EXAMPLE_CELLS; i++)
        tight.cells[i] *= (int32_t)(rules->cap - rules->floor);
    return rules->cap > rules->floor ? tight : (dg_forward_example){0};
}
