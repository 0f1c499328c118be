/* What the teaching methods share, and how they tell a lesson their steps. */
#pragma once

#include "solve/method.h"

/* How many routes cross so many rows and columns: C(rows + cols - 2, rows - 1). It is at least 1e29
 * if it is larger than that. */
double dg_count_routes(size_t rows, size_t cols);

/* Those across the window, as "184756 routes" or, past 64 bits, "about 2.58e118 routes". It begins
 * with "up to" if walls or a cap may leave fewer. */
dg_words dg_routes_words(const dg_level *level);

/* About three seconds of searching. Brute force on a square grid of 15 x 15 is within it. */
#define DG_MOST_STEPS 4e8

/* The tempting forward recurrence. It is often wrong, so only a lesson runs it. */
dg_method dg_forward;

/* ---- Steps. Their rows and columns are those of the window. ---- */

/* A cell whose need the memo method has asked for, and does not know yet. */
typedef struct dg_call {
    size_t row, col;
    bool asked_right; /* it had to ask for that need, which was not remembered */
} dg_call;

/* One use of the recurrence, as the method itself saw it. */
typedef struct dg_need_step {
    size_t row, col;
    int64_t cell;         /* which dg_record fills in */
    int64_t right, down;  /* the needs that were read */
    int64_t need;         /* the need that was written */
    const int64_t *slots; /* the queue or the row after that write; otherwise NULL */
    const dg_call *calls; /* memo's stack, from the start to this cell; otherwise NULL */
} dg_need_step;

/* One route that brute force walked, to the goal or to where it is cut short. */
typedef struct dg_tried_route {
    const char *moves; /* row + col of them */
    size_t row, col;   /* where it ends */
    dg_tally tally;
    int64_t best_before; /* the least that any earlier route needed */
} dg_tried_route;

/* One starting health that bisect tried, when the answer was known to be from `low` to `high`. */
typedef struct dg_guess {
    int64_t low, high, health;
    bool survives;
    const int64_t *in_hand; /* the most health after each cell of the window, or DG_UNREACHED */
} dg_guess;

#define DG_UNREACHED INT64_MIN

/* One cell at which going forwards chose between the way in from above, 0, and from the left, 1. */
typedef struct dg_forward_step {
    size_t row, col;
    int64_t cell;
    dg_tally before[2], ways[2]; /* without this cell, and with it */
    bool kept_left;              /* so it is the index of the way that is kept */
} dg_forward_step;

/* A method calls the one function that is for its kind of step. */
typedef struct dg_observer {
    void (*step)(const dg_need_step *step, void *context);
    void (*route)(const dg_tried_route *route, void *context);
    void (*guess)(const dg_guess *guess, void *context);
    void (*choice)(const dg_forward_step *step, void *context);
    void *context;
} dg_observer;

/* Whether a method must call dg_record after each step. */
static inline bool dg_is_watched(const dg_level *level, const dg_answer *answer) {
    return answer->needs.at || level->observer;
}

/* Hands a step to the table and the observer, whichever there are. */
void dg_record(const dg_level *level, const dg_answer *answer, dg_need_step step);

/* Called as a teaching method finishes a row, going up: counts its cells and reports progress. */
dungeon_status dg_finish_row(const dg_level *level, size_t row);
