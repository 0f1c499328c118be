/* A level: all that the answer depends on, checked, and how the caller wants it worked on. */
#pragma once

#include "grid/cells.h"

typedef struct dg_rules {
    int64_t floor, cap;
    unsigned directions; /* 2 is the classic rule */
    dungeon_repeat repeat;
    int64_t step;
} dg_rules;

/* How to work on a level. None of it changes an answer that is proved. */
typedef struct dg_work {
    dungeon_method method;
    unsigned threads;
    uint64_t effort;
    const int64_t *health_in_question;
    dungeon_progress *progress;
    dungeon_peek *peek;
    void *context;
    uint64_t *cells_read;
    /* For tests: a bit for each rule of pruning that a search must do without, and the band_bits of
     * a small board. */
    unsigned rules_off, band_bits;
} dg_work;

/* The starts, or the goals. Under the classic rule there is one. Otherwise there is at least one,
 * but for the goals of a level that ends on its last required cell. */
typedef struct dg_ends {
    const dungeon_place *list; /* the caller's, if there are several */
    size_t count;
    dungeon_place last;
} dg_ends;

/* As in dungeon_movement. A grid of plain numbers has none. */
typedef struct dg_kinds {
    const uint16_t *of_cell;
    const dungeon_kind *table;
    size_t count, size;
    const unsigned char *again;
    const char *const *key_names;
    uint32_t flags;  /* of all its cells together */
    size_t required; /* cells */
} dg_kinds;

enum {
    DG_GATES = DUNGEON_DOOR | DUNGEON_LOCK,
    DG_FIRST_ENTRY =
        DUNGEON_KEY | DUNGEON_DOOR | DUNGEON_REQUIRED, /* it matters that he was there */
    DG_PUZZLE = DG_GATES | DG_FIRST_ENTRY,
    DG_ONE_WAY = 256, /* only among a level's flags: some cell has `enter` or `leave` */
    DG_PASSAGES = DUNGEON_PORTAL | DUNGEON_LANDING | DUNGEON_WIDE | DG_ONE_WAY
};

/* It borrows the caller's arrays, and can be copied. */
typedef struct dungeon_level {
    dungeon_grid grid;
    dg_kinds kinds;
    dg_ends ends[2]; /* by dg_end */
    dg_rules rules;

    /* The cells that a route can enter. Under the classic rule that is the rectangle between the
     * ends, mirrored so that every method walks right and down from 0,0. Otherwise it is all. */
    dungeon_grid window;
    dungeon_place origin; /* where the window's 0,0 lies in the grid */
    int row_direction;    /* +1 if its rows count down the grid, -1 if up */
    int col_direction;

    dg_work work;
    dungeon_error *error;
    dungeon_speller *spell;
    const struct dg_tuning *tuning;     /* for the solvers: NULL, or other than the usual */
    const struct dg_observer *observer; /* NULL, or told each step of a teaching method */
} dg_level;

dungeon_status dg_make_level(dg_level *level, const dungeon_grid *grid,
                             const dungeon_options *options, dungeon_error *error);

/* The level between its first start and its first goal, under the classic rule. */
dg_level dg_classic_level(const dg_level *level);

/* ---- Rules ---- */

static inline bool dg_roams(const dg_level *level) {
    return level->rules.directions != 2;
}

/* Whether it has something that the classic rule lacks. */
static inline bool dg_must_roam(const dg_level *level) {
    return level->rules.step || level->kinds.flags & (DG_PUZZLE | DG_PASSAGES);
}

/* What a cell that he enters does to his health. Below the floor, he is dead. */
static inline int64_t dg_health_after(const dg_rules *rules, int64_t health, int64_t cell) {
    return __builtin_add_overflow(health, cell, &health) ? rules->cap : DG_MIN(health, rules->cap);
}

/* The same backwards: the health wanted on entering a cell, given the needs of the two next ones.
 */
static inline int64_t dg_need(int64_t cell, int64_t right, int64_t down, int64_t floor,
                              int64_t cap) {
    int64_t next = DG_MIN(right, down);
    if (DG_UNLIKELY(cell == DUNGEON_WALL) || DG_UNLIKELY(next == DUNGEON_INFINITE) ||
        DG_UNLIKELY(next - cell > cap))
        return DUNGEON_INFINITE;
    return DG_MAX(next - cell, floor);
}

/* What is known of a route after some of its cells. It starts zeroed. */
typedef struct dg_tally {
    int64_t sum, lowest, peak; /* of the running sum */
    bool dead;
} dg_tally;

/* Gains past the cap are lost, so a route may never fall further from a peak than cap - floor. */
static inline dg_tally dg_add_to_tally(dg_tally tally, int64_t cell, const dg_rules *rules) {
    tally.dead |= cell == DUNGEON_WALL;
    tally.sum += cell == DUNGEON_WALL ? 0 : cell;
    tally.lowest = DG_MIN(tally.lowest, tally.sum);
    tally.peak = DG_MAX(tally.peak, tally.sum);
    tally.dead |= tally.peak - tally.sum + rules->floor > rules->cap;
    return tally;
}

/* The knight must be on the floor or above it at the lowest point. */
static inline int64_t dg_tally_need(dg_tally tally, const dg_rules *rules) {
    return tally.dead ? DUNGEON_INFINITE : rules->floor - tally.lowest;
}

/* ---- Ends ---- */

static inline size_t dg_end_count(const dg_level *level, dg_end end) {
    return level->ends[end].count;
}

dungeon_place dg_end_at(const dg_level *level, dg_end end, size_t index);

/* Fails if a place is off the grid. The name says what it was meant to be. */
dungeon_status dg_check_place(const dg_level *level, const char *name, dungeon_place place);

/* ---- Cells and their kinds. A cell's index counts through the whole grid, row after row. ---- */

static inline size_t dg_cell_index(const dg_level *level, dungeon_place place) {
    return place.row * level->grid.cols + place.col;
}

static inline dungeon_place dg_cell_place(const dg_level *level, size_t cell) {
    return (dungeon_place){cell / level->grid.cols, cell % level->grid.cols};
}

/* How many keys one of a kind's counts stands for. */
static inline size_t dg_key_count(uint16_t count) {
    return count ? count : 1;
}

static inline dungeon_kind dg_kind_of(const dg_level *level, size_t cell) {
    const dg_kinds *kinds = &level->kinds;
    dungeon_kind kind = {0};
    if (kinds->of_cell)
        kind = kinds->table[kinds->of_cell[cell]];
    if (kinds->again && kinds->again[cell])
        kind.flags |= DUNGEON_AGAIN;
    return kind;
}

static inline dungeon_kind dg_kind_at(const dg_level *level, dungeon_place place) {
    return dg_kind_of(level, dg_cell_index(level, place));
}

/* Sets the kinds' flags and counts the required cells, and fails if the kinds make no sense. */
dungeon_status dg_survey_kinds(dg_level *level);

/* "red key", "key b" or "key". */
dg_words dg_key_words(const dg_level *level, unsigned name);

/* For one of a kind's counts: "the red key", "3 red keys" or "3 keys named b". */
dg_words dg_keys_words(const dg_level *level, unsigned name, uint16_t count);

/* The name with this number, safe to print. Where there is none, it is the number, but 0 is no
 * name. */
dg_words dg_name_words(const char *const *names, unsigned name);

/* A door or a lock, with its key: "the door at 3,4, for which he has no red key", or
 * "for which he has fewer than 3 red keys". */
dg_words dg_gate_words(const dg_level *level, dungeon_place place, bool is_lock);

/* Whether entering a cell of this value and kind uses up that value. */
static inline bool dg_acts_once(const dg_rules *rules, int64_t value, dungeon_kind kind) {
    const bool repeats = rules->repeat == DUNGEON_REPEAT_ALL ||
                         (rules->repeat == DUNGEON_REPEAT_LOSSES && value < 0);
    return value && !repeats && !(kind.flags & DUNGEON_AGAIN);
}

/* Whether its cells have symbols. */
static inline bool dg_is_drawn(const dg_level *level) {
    return dg_kind_of(level, 0).symbol;
}

/* A cell's symbol in UTF-8, safe to print. It is empty if the grid was not drawn. */
dg_words dg_symbol_at(const dg_level *level, size_t row, size_t col);

/* Fails, naming a cell that dg_decode calls bad. */
dungeon_status dg_refuse_bad_cell(const dg_level *level, dungeon_place place);

/* Fails on the first bad cell of the window, going row by row from the start. */
dungeon_status dg_check_cells(const dg_level *level);

/* ---- The window ---- */

/* Where a row or column of the window lies in the grid. */
static inline size_t dg_whole_row(const dg_level *level, size_t row) {
    return level->origin.row + row * (size_t)level->row_direction;
}

static inline size_t dg_whole_col(const dg_level *level, size_t col) {
    return level->origin.col + col * (size_t)level->col_direction;
}

static inline size_t dg_whole_index(const dg_level *level, size_t row, size_t col) {
    return dg_whole_row(level, row) * level->grid.cols + dg_whole_col(level, col);
}

/* For a row and a column of the whole grid. */
static inline bool dg_is_in_window(const dg_level *level, size_t row, size_t col) {
    return (row - level->origin.row) * (size_t)level->row_direction < level->window.rows &&
           (col - level->origin.col) * (size_t)level->col_direction < level->window.cols;
}

static inline bool dg_is_goal(const dg_level *level, size_t row, size_t col) {
    return row + 1 == level->window.rows && col + 1 == level->window.cols;
}

static inline bool dg_is_whole_grid(const dg_level *level) {
    return level->window.rows == level->grid.rows && level->window.cols == level->grid.cols;
}

/* How many moves right and down lead from the start to the goal. */
static inline size_t dg_distance(const dg_level *level) {
    return level->window.rows + level->window.cols - 2;
}

/* ---- Work ---- */

/* Tells the progress callback, if any, and fails if it cancels. */
dungeon_status dg_report_progress(const dg_level *level, double done);

static inline void dg_count_read(const dg_level *level, uint64_t cells) {
    if (level->work.cells_read)
        *level->work.cells_read += cells;
}
