/* What the teaching methods share, and how they tell a lesson their steps. */
#pragma once

#include "solve/method.h"

/* They all rely on the knight never coming back to a cell. */
static inline bool dg_can_teach(const dg_level *level) {
    return !dg_roams(level);
}

/* Exact for small counts, and at least 1e29 for those that are larger than that. */
double dg_count_routes_roughly(const dg_level *level);

/* The number of routes across the window, as "184756" or, past 64 bits, "about 2.58e118". */
dg_words dg_count_routes(const dg_level *level);

/* Whether walls or a cap may leave fewer routes than those two count. */
static inline bool dg_can_cut_routes(const dg_level *level) {
    return level->window.flags & DUNGEON_HAS_WALL || level->rules.cap != DUNGEON_INFINITE;
}

/* A cell whose need the memo method has asked for, and does not know yet. */
typedef struct dg_call {
    size_t row, col;
    bool asked_right; /* it had to ask for that need, which was not remembered */
} dg_call;

/* One use of the recurrence, as the method itself saw it. */
typedef struct dg_need_step {
    size_t row, col;
    int64_t right, down;        /* the needs that were read */
    int64_t need;               /* the need that was written */
    const int64_t *memory;      /* the queue or the row after the write; NULL for the table */
    size_t written, read_right; /* places in that memory; the first held the need below */
    const dg_call *calls;       /* memo's stack, from the start to this cell; otherwise NULL */
} dg_need_step;

/* One route that brute force walked, to the goal or to where it is cut short. */
typedef struct dg_tried_route {
    dg_route route;
    int64_t lowest, need; /* the lowest running sum, and the health that the route needs */
} dg_tried_route;

/* One starting health that bisect tried, when the answer was known to be from `low` to `high`. */
typedef struct dg_guess {
    int64_t low, high, health;
    bool survives;
    const int64_t *in_hand; /* the most health after each cell of the window, or DG_UNREACHED */
} dg_guess;

#define DG_UNREACHED INT64_MIN

typedef struct dg_observer {
    void (*step)(const dg_need_step *step, void *context);
    void (*route)(const dg_tried_route *route, void *context);
    void (*guess)(const dg_guess *guess, void *context);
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

/* About three seconds of searching. Brute force on a square grid of 15 x 15 is within it. */
#define DG_MOST_STEPS 4e8

/* The most cells that a search enters; `every_start` for one search from each cell. */
double dg_brute_steps(const dg_level *level, bool every_start);

/* Fails, with the count of routes, if those steps would take more than seconds. */
dungeon_status dg_refuse_long_search(const dg_level *level, bool every_start);

/* ---- The tempting forward recurrence, which is wrong; see forward.c ---- */

typedef struct dg_forward_step {
    size_t row, col; /* in the window */
    /* The ways in from above and from the left, without this cell and with it. */
    dg_tally before[2], ways[2];
    bool kept_left; /* so it is the index of the way that is kept */
} dg_forward_step;

/* Sets *health to its answer. `see` may be NULL. */
dungeon_status dg_run_forward(const dg_level *level,
                              void (*see)(const dg_forward_step *step, void *context),
                              void *context, int64_t *health);
