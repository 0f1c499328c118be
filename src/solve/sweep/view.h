/* A problem as the sweep sees it: from the goal, and in slack rather than need.
 *
 * A view's cell 0,0 is the goal. Its rows and columns count away from the goal, and trade places
 * when that makes rows run along memory, so every storage order and direction is the same work.
 *
 * A cell's slack is full - (need - floor), where `full` is cap - floor, or a number that no need
 * can reach. The recurrence becomes
 *
 *     slack = min(full, max(beside, below) + cell)
 *
 * The floor is gone, and every negative slack means an infinite need, so passing the cap takes no
 * test. Such a slack is called dead, and it must stay dead whatever is added to it. */
#pragma once

#include "base/os/isa.h"
#include "solve/method.h"

/* Every size at which the sweep changes its ways. Tests shrink them, so that small grids take the
 * same paths as large ones. */
typedef struct dg_tuning {
    const struct dg_kernel *kernel; /* NULL for the one that the CPU or DUNGEON_ISA chooses */
    size_t small_side;     /* up to it, and DG_SMALL_SIDE, a grid is solved in padded strips */
    size_t group_cells;    /* up to so many, the grids of a stack get a lane each */
    size_t lone_tile_rows; /* up to so many, it is one tile, and takes no heap */
    size_t least_tile_rows, most_tile_rows, most_tile_cols; /* the last is DG_TILE_COLS at most */
    size_t band_cols, thread_cells; /* the least that a thread is started for */
    size_t route_tile_rows;         /* of a route's least tile */
    size_t turn_cells; /* up to so many, a route may keep every cell's turn; 64 or more */
    struct {
        size_t least_cells;
        size_t corner; /* its side, and the band's reach from the diagonal while health is low */
        size_t narrow; /* that reach while the knight is rich */
        size_t share;  /* it may read one cell in this many, and three corners more */
    } shortcut;
} dg_tuning;

extern const dg_tuning dg_usual_tuning;

static inline const dg_tuning *dg_tuning_of(const dg_level *level) {
    return level->tuning ? level->tuning : &dg_usual_tuning;
}

#define DG_DEAD (-1)

/* The largest `full` that 32-bit lanes take whole, leaving room to add a gain as large. */
#define DG_NARROW_FULL ((1 << 30) - 1)

typedef enum dg_limits {
    DG_PLAIN,  /* no cell can be dead */
    DG_WALLED, /* walls, or a cap above DG_NARROW_FULL */
    DG_CAPPED  /* a cap within DG_NARROW_FULL, and maybe walls */
} dg_limits;

typedef struct dg_view {
    dungeon_grid grid;
    bool transposed;
    /* Whether a strip may read the cells where they lie, and not stage them as int32 first. They
     * are then adjacent along a row, and either native or long. */
    bool in_place;
    bool is_long;   /* int64, float32 or float64, with no wall's value, scale or mask */
    size_t tallest; /* strip to use */
    dg_limits limits;
    bool is_plain_between_walls; /* it has no cap, and its walls are found before they are solved */
    int64_t wall; /* what a wall reads as, in place or staged; DUNGEON_WALL if there are none */
    int64_t floor, full;
    const struct dg_kernel *kernel;
} dg_view;

/* How many threads the problem's options and its size call for. */
unsigned dg_choose_threads(const dg_level *level, uint64_t cells);

/* For a part of some larger work, which takes no other threads and reports no progress. */
static inline dg_level dg_quiet_level(const dg_level *level) {
    dg_level quiet = *level;
    quiet.work.threads = 1;
    quiet.work.progress = NULL;
    return quiet;
}

void dg_view_init(dg_view *view, const dg_level *level, bool is_transposed);

/* Written with masks, since compilers turn a choice into a branch, which walls would defeat. */
static inline int64_t dg_need_at_slack(int64_t slack, uint64_t need_at_zero, bool may_be_dead) {
    const uint64_t is_dead = may_be_dead ? (uint64_t)(slack >> 63) : 0;
    return (int64_t)(((need_at_zero - (uint64_t)slack) & ~is_dead) | is_dead >> 1);
}

static inline int64_t dg_need_of(const dg_view *view, int64_t slack) {
    return slack < 0 ? DUNGEON_INFINITE : view->full - slack + view->floor;
}

typedef struct dg_rect {
    size_t row, col, rows, cols;
} dg_rect;

/* What is kept of each cell of a rectangle: nothing, its need, or its turn. A cell's turn is a bit
 * that is set if the route goes on to the cell beside it, and not to the one below. */
typedef struct dg_cell_record {
    dg_needs needs; /* unless `at` is NULL */
    uint8_t *turns; /* NULL, or cell r,c has bit c % 8 of turns[r * pitch + c / 8] */
    size_t pitch;
} dg_cell_record;

typedef enum dg_keeping { DG_KEEPS_NOTHING, DG_KEEPS_NEEDS, DG_KEEPS_TURNS } dg_keeping;

static inline dg_keeping dg_keeping_of(const dg_cell_record *record) {
    return record->needs.at ? DG_KEEPS_NEEDS : record->turns ? DG_KEEPS_TURNS : DG_KEEPS_NOTHING;
}

/* The same record, with another cell as its first. For turns, the column is a multiple of 8. */
static inline dg_cell_record dg_cell_record_from(dg_cell_record record, size_t row, size_t col) {
    record.needs = dg_needs_from(record.needs, row, col);
    record.turns = record.turns ? record.turns + row * record.pitch + col / 8 : NULL;
    return record;
}

/* A route goes on to the cell beside if beside + lead > below, in slack. The lead is 1 if that cell
 * is to the right in the window, since right wins a tie. */
static inline int dg_lead_of_beside(const dg_view *view) {
    return !view->transposed;
}

/* A rectangle of the view with the slack along its borders, each from the goal's side:
 *
 *                top
 *            +---------+
 *        far |         | beside
 *            +---------+
 *               below       goal
 *
 * `top` may be `below`, and `far` may be `beside`. A NULL input is the edge of the view, and a
 * NULL output is not wanted. */
typedef struct dg_tile {
    dg_rect rect;
    const int64_t *below, *beside;
    int64_t *top, *far;
    dg_cell_record record; /* out */
    int64_t corner;        /* out: the slack of the cell furthest from the goal */
} dg_tile;

static inline dg_tile dg_whole_tile(const dg_view *view) {
    return (dg_tile){.rect = {.rows = view->grid.rows, .cols = view->grid.cols}};
}

/* Solves a rectangle of any size, in whichever way suits it. `far` must be NULL. */
dungeon_status dg_sweep_rect(const dg_level *level, const dg_view *view, dg_tile *whole);

enum { DG_TILE_COLS = 4096, DG_SMALL_SIDE = 96, DG_MOST_CORNER = 64 };

/* Solves a tile of up to DG_TILE_COLS columns. False if it holds a bad cell. */
bool dg_solve_tile(const dg_view *view, dg_tile *tile);
