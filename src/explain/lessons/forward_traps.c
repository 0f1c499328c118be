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

typedef struct change {
    size_t cell;
    int64_t size;
} change;

/* Bit i of `signs` says whether change i raises its cell or lowers it. */
static void try_signs(trial *t, const change *changes, size_t count, unsigned signs) {
    const size_t cols = t->level.window.cols;
    dg_forward_trap *trap = t->trap;
    int32_t old[DG_COUNT(trap->cells)];
    t->work_left -= (int64_t)t->count;
    for (size_t i = 0; i < count; i++) {
        old[i] = t->cells[changes[i].cell];
        trap->places[i] = (dungeon_place){changes[i].cell / cols, changes[i].cell % cols};
        trap->cells[i] = old[i] + (signs >> i & 1 ? changes[i].size : -changes[i].size);
        if (old[i] == DG_INT32_WALL || llabs(trap->cells[i]) > DUNGEON_MAX_CELL)
            return;
    }
    for (size_t i = 0; i < count; i++)
        t->cells[changes[i].cell] = (int32_t)trap->cells[i];
    trap->count = is_wrong(t) ? count : 0;
    for (size_t i = 0; i < count; i++)
        t->cells[changes[i].cell] = old[i];
}

static void try_changes(trial *t, const change *changes, size_t count) {
    for (unsigned signs = 0; signs < 1U << count && goes_on(t); signs++)
        try_signs(t, changes, count, signs);
}

static void try_each_pair(trial *t, int64_t first_size, int64_t second_size) {
    for (size_t first = 0; first < t->count; first++) {
        for (size_t second = first + 1; second < t->count && goes_on(t); second++) {
            const change changes[] = {{.cell = first, .size = first_size},
                                      {.cell = second, .size = second_size}};
            try_changes(t, changes, DG_COUNT(changes));
        }
    }
}

static void try_single_changes(trial *t) {
    t->work_left = MOST_WORK;
    for (int64_t size = 1; size <= DUNGEON_MAX_CELL && goes_on(t); size += 1 + size / FINE)
        for (size_t cell = 0; cell < t->count; cell++)
            try_changes(t, &(change){.cell = cell, .size = size}, 1);
}

static void try_pairs(trial *t, int64_t grain) {
    t->work_left = MOST_WORK;
    for (int64_t total = 2; total <= DUNGEON_MAX_CELL && goes_on(t); total += 1 + total / grain)
        for (int64_t size = 1; size < total; size += 1 + size / grain)
            try_each_pair(t, size, total - size);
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
