/* The front of grid/: cells, the rules, the window between the two ends, moves and routes. */
#pragma once

#include "base/base.h"

#define DG_BAD_CELL (INT64_MIN + 1)

/* Any cell's value, DUNGEON_WALL or DG_BAD_CELL. The fast readers are tested against this one. */
int64_t dg_decode(const dungeon_grid *grid, size_t row, size_t col);

/* A cell or need: X for a wall, and a dot for an infinite need. */
dg_words dg_value_words(int64_t value);

/* A view of int32 cells, row after row, in which this value is a wall. */
#define DG_INT32_WALL INT32_MIN
dungeon_grid dg_int32_grid(const int32_t *cells, size_t rows, size_t cols, bool has_wall);

static inline const char *dg_address(const dungeon_grid *grid, size_t row, size_t col) {
    return (const char *)grid->cells + (ptrdiff_t)row * grid->row_stride +
           (ptrdiff_t)col * grid->col_stride;
}

static inline bool dg_may_hold_walls(const dungeon_grid *grid) {
    return (grid->flags & DUNGEON_HAS_WALL) || grid->mask || grid->type >= DUNGEON_FLOAT16;
}

/* A grid and its rules, checked. Under the classic rule it is mirrored so that every method walks
 * right and down. Under free movement the window is the whole grid, as the caller has it. */
typedef struct dg_problem {
    dungeon_grid grid;             /* the window: 0,0 is the start and its last cell is the goal */
    dungeon_options options;       /* the start and goal hold no DUNGEON_LAST */
    dungeon_movement movement;     /* 2 directions stand for the classic rule */
    size_t whole_rows, whole_cols; /* of the caller's grid */
    dungeon_place origin;          /* where the window's 0,0 lies in it */
    int row_direction;             /* +1 if the goal lies down the caller's grid, -1 if up */
    int col_direction;
    dungeon_error *error;
    const struct dg_tuning *tuning;     /* for the solvers: NULL, or other than the usual */
    const struct dg_observer *observer; /* NULL, or told each step of a teaching method */
} dg_problem;

dungeon_status dg_problem_init(dg_problem *problem, const dungeon_grid *grid,
                               const dungeon_options *options, dungeon_error *error);

/* The same under a movement. With NULL or 2 directions, that is the classic rule. */
dungeon_status dg_problem_init_moving(dg_problem *problem, const dungeon_grid *grid,
                                      const dungeon_options *options,
                                      const dungeon_movement *movement, dungeon_error *error);

/* The classic rule has one start and one goal. Of any that a movement lists, it takes the last. */
dungeon_options dg_with_last_ends(dungeon_options options, const dungeon_movement *movement);

static inline bool dg_roams(const dg_problem *problem) {
    return problem->movement.directions != 2;
}

/* The ends. There is at least one of each kind, and under the classic rule only one. */
typedef enum dg_end { DG_START, DG_GOAL } dg_end;
size_t dg_end_count(const dg_problem *problem, dg_end kind);
dungeon_place dg_end_at(const dg_problem *problem, dg_end kind, size_t index);

/* Whether a cell of this value, at a place in the caller's grid, acts only once. */
static inline bool dg_acts_once(const dg_problem *problem, size_t row, size_t col, int64_t cell) {
    const dungeon_movement *movement = &problem->movement;
    const bool repeats = movement->repeat == DUNGEON_REPEAT_ALL ||
                         (movement->repeat == DUNGEON_REPEAT_LOSSES && cell < 0);
    return cell && !repeats &&
           !(movement->again && movement->again[row * problem->whole_cols + col]);
}

dg_names dg_repeat_name; /* in the order of dungeon_repeat */

/* Fails on the first bad cell of the window, going row by row from the start. */
dungeon_status dg_check_cells(const dg_problem *problem);

/* Where a row or column of the window lies in the caller's grid. */
static inline size_t dg_whole_row(const dg_problem *problem, size_t row) {
    return problem->origin.row + row * (size_t)problem->row_direction;
}

static inline size_t dg_whole_col(const dg_problem *problem, size_t col) {
    return problem->origin.col + col * (size_t)problem->col_direction;
}

static inline bool dg_is_goal(const dg_problem *problem, size_t row, size_t col) {
    return row + 1 == problem->grid.rows && col + 1 == problem->grid.cols;
}

static inline bool dg_is_whole_grid(const dg_problem *problem) {
    return problem->grid.rows == problem->whole_rows && problem->grid.cols == problem->whole_cols;
}

/* How many moves right and down lead from the start to the goal. */
static inline size_t dg_distance(const dg_problem *problem) {
    return problem->grid.rows + problem->grid.cols - 2;
}

/* Tells the progress callback, if any, and fails if it cancels. */
dungeon_status dg_report_progress(const dg_problem *problem, double done);

static inline void dg_count_read(const dg_problem *problem, uint64_t cells) {
    if (problem->options.cells_read)
        *problem->options.cells_read += cells;
}

/* The recurrence: the health wanted on entering a cell, given the needs of the two next cells. */
static inline int64_t dg_need(int64_t cell, int64_t right, int64_t down, int64_t floor,
                              int64_t cap) {
    int64_t next = DG_MIN(right, down);
    if (DG_UNLIKELY(cell == DUNGEON_WALL) || DG_UNLIKELY(next == DUNGEON_INFINITE) ||
        DG_UNLIKELY(next - cell > cap))
        return DUNGEON_INFINITE;
    return DG_MAX(next - cell, floor);
}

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

const dg_move *dg_move_by(int down, int right);

/* The window's two moves, as the caller knows them. */
const dg_move *dg_right(const dg_problem *problem);
const dg_move *dg_down(const dg_problem *problem);

/* Each takes a move off the front of a route's text, or gives NULL if none stands there: a straight
 * move in either case, or a diagonal in small letters. */
const dg_move *dg_take_move(const char **moves);
const dg_move *dg_take_diagonal(const char **moves);

/* Whether a route has small letters, and all of them pair up as diagonals. */
bool dg_may_be_diagonal(const char *moves);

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
dg_words dg_route_words(dg_route route);

/* What more there is to a stop under free movement. Of a long loop, such as (RL)*1000, the walk has
 * stops only for the first three rounds and the last. */
typedef struct dg_visit {
    uint64_t moves;  /* that lead up to the stop, those left out included */
    size_t letters;  /* of the route's text, likewise; in a loop, all of the loop's */
    uint64_t rounds; /* of the loop that it is part of, or 0 */
    /* What the rounds that are left out just before it add to his health, and up to how much. */
    int64_t skipped_gain, ceiling;
    bool uses_up;  /* the cell */
    bool is_spent; /* the cell was used up earlier, so the stop's value is 0 */
} dg_visit;

/* A route with its stops, whose places are in the caller's grid. */
typedef struct dg_walk {
    dg_route route;
    dungeon_stop *stops;
    dg_visit *visits; /* one for each stop, or NULL under the classic rule */
    size_t count;
    int64_t start;   /* the health that it was walked with */
    size_t death;    /* the stop at which health fell below the floor, or DUNGEON_NOWHERE */
    size_t tightest; /* the stop at which it would with one less, or DUNGEON_NOWHERE */
    bool arrived;    /* the last stop is a goal */
} dg_walk;

/* As dungeon_walk, but a death is DUNGEON_OK. Of several starts, it takes the one from which the
 * moves need least. dg_free_walk must follow. */
dungeon_status dg_walk_route(const dg_problem *problem, const char *moves, int64_t start,
                             dg_walk *walk);

/* The same from one of the starts, for moves that may stop short of a goal. */
dungeon_status dg_walk_part(const dg_problem *problem, dungeon_place from, const char *moves,
                            int64_t start, dg_walk *walk);
void dg_free_walk(dg_walk *walk);

/* The health with which he enters stop i, and how many moves he has made by then. */
int64_t dg_health_before(const dg_walk *walk, size_t i);

static inline uint64_t dg_moves_to(const dg_walk *walk, size_t i) {
    return walk->visits ? walk->visits[i].moves : i;
}

/* A part of a walk under free movement. It ends with a gain, a loop, or the walk itself. */
typedef struct dg_stage {
    size_t number;      /* from 1 */
    size_t first, last; /* its stops, of which the start is never one */
    size_t loop;        /* the first stop of the loop that it ends with, or 0 */
} dg_stage;

/* Goes from a zeroed stage to the first, and so on. False after the last. */
bool dg_next_stage(const dg_walk *walk, dg_stage *stage);

/* The moves from one stop to a later one, or the first of very many. Neither is within a loop. */
dg_words dg_moves_between(const dg_walk *walk, size_t from, size_t to);

/* The loss on most of a long walk's stops, such as hunger's, or 0. It is not worth pointing out. */
int64_t dg_ground_of(const dg_walk *walk);

/* Whether a walk may go on by this move. He may still die of it. */
bool dg_may_move(const dg_problem *problem, const dg_walk *walk, const dg_move *move);

/* The move that leads from stop i to the next. */
const dg_move *dg_move_after(const dg_walk *walk, size_t i);

/* What is known of a route after some of its cells. It starts zeroed. */
typedef struct dg_tally {
    int64_t sum, lowest, peak; /* of the running sum */
    bool dead;
} dg_tally;

/* Gains past the cap are lost, so a route may never fall further from a peak than cap - floor. */
static inline dg_tally dg_add_to_tally(dg_tally tally, int64_t cell, const dungeon_options *rules) {
    tally.dead |= cell == DUNGEON_WALL;
    tally.sum += cell == DUNGEON_WALL ? 0 : cell;
    tally.lowest = DG_MIN(tally.lowest, tally.sum);
    tally.peak = DG_MAX(tally.peak, tally.sum);
    tally.dead |= tally.peak - tally.sum + rules->floor > rules->cap;
    return tally;
}

/* The knight must be on the floor or above it at the lowest point. */
static inline int64_t dg_tally_need(dg_tally tally, const dungeon_options *rules) {
    return tally.dead ? DUNGEON_INFINITE : rules->floor - tally.lowest;
}
