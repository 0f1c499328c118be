/* The functions behind the models: each is a small solution with one thing wrong, in variants. */
#pragma once

#include "check/trial.h"

#define NEVER (INT64_MAX / 4)

static inline int64_t cell_at(const trial *t, size_t r, size_t c) {
    return t->cells[r * t->cols + c];
}

/* ---- Going forwards ---- */

/* The first part of a route: its sum, and the lowest that the sum has been. */
typedef struct way {
    int64_t lowest, sum;
} way;

static inline way extend(way w, int64_t cell) {
    return (way){.lowest = DG_MIN(w.lowest, w.sum + cell), .sum = w.sum + cell};
}

/* The rules by which one way is kept per cell. */
enum {
    LOWEST_THEN_SUM, /* as `dungeon explain --method forward` has it */
    LOWEST_THEN_LEFT,
    LOWEST_THEN_ABOVE,
    LOWEST_BEFORE_CELL,
    SUM_THEN_LOWEST,
    SUM_THEN_LEFT,
    SUM_THEN_ABOVE,
    TOTAL_ONLY
};
int64_t answer_forwards(const trial *t, int rule);
int64_t answer_greedily(const trial *t, int right_on_tie);
int64_t walk_greedily(const trial *t, int right_on_tie, char *route); /* which gets its moves */

/* Whether, wherever two ways meet, one has both the higher sum and the higher lowest. */
bool has_one_best_way(const trial *t);

/* Whether some route has this price. It may try them all. Its moves go to `route`, or NULL. */
bool find_route(const trial *t, int64_t price, char *route);

/* ---- Searching ---- */

/* So many variants go forwards, and as many from BACKWARDS on go from the goal. */
enum { DIJKSTRA_VARIANTS = 16, BACKWARDS = 16 };
int64_t answer_by_dijkstra(const trial *t, int variant);

enum { MARK_VARIANTS = 8 };
int64_t answer_with_marks(const trial *t, int variant);
int64_t answer_when_dead(const trial *t, int variant);

/* ---- Going backwards ---- */

/* The true recurrence, with one slip. */
enum {
    ZERO_ALLOWED,
    ZERO_UNTIL_END,
    NO_FLOOR,
    FIRST_SKIPPED,
    LAST_SKIPPED,
    WORSE_WAY,
    GOAL_UNFLOORED,
    FLOOR_OF_ZERO,
    ONE_TOO_MANY,
    CELL_ADDED,
    GAINS_IGNORED,
    GOAL_AS_LOSS,
    FROM_THE_START,
    WORST_CELL_ONLY,
    ONE_AT_THE_RIGHT,
    ONE_BELOW,
    EDGES_OVERFLOW,
    GOAL_OVERFLOWS_TOO,
    SMALL_BORDER /* the first of BORDER_VARIANTS, each with another need off the grid */
};
enum { BORDER_VARIANTS = 12 };
int64_t answer_backwards(const trial *t, int slip);

enum { SHARED_ROW_VARIANTS = 8 };
int64_t answer_in_shared_rows(const trial *t, int variant);

/* Recursion with a memo whose key fails to tell cells apart. The variant is a key times
 * MEMO_VARIANTS, and up to that many more. */
enum { MEMO_VARIANTS = 8 };
enum { BY_COLUMN, BY_VALUE, BY_DIGITS, BY_TENS, BY_HUNDREDS, BY_ROW_COUNT, BY_SUM, BY_PRODUCT };
int64_t answer_with_memo(const trial *t, int variant);
