/* The front of check/: finds the smallest grid that breaks a solution, which a callback runs. */
#pragma once

#include "base/base.h"

/* What a contest may ask. No grid that is tried leaves these. */
typedef struct dg_limits {
    size_t least_side, most_side;
    int32_t least_cell, most_cell;
    bool zero_ends; /* the first and last cells are 0 */
} dg_limits;

enum { DG_MOST_LIMIT_SIDE = 2000 };

/* A contest's name, or a list such as sides=2..50,cells=-9..9,zero-ends. NULL for the default. */
dungeon_status dg_parse_limits(const char *text, dg_limits *limits, dungeon_error *error);
dg_names dg_contest_name;

/* A trial has one of the first four. The last is for a solution that could not be run at all. */
typedef enum verdict { PASSED, WRONG, CRASHED, SLOW, UNCHECKED, VERDICTS } verdict;
dg_names dg_verdict_name;

/* One grid put to a solution, and what came of it. */
typedef struct trial {
    size_t rows, cols;
    int32_t *cells;
    int64_t expected;
    bool weighs; /* the solution's memory is to be measured */

    verdict verdict;
    bool has_number; /* the reply was a whole number: */
    int64_t got;
    char reply[160];   /* or the cause of a crash */
    bool lacks_memory; /* the cause is that it passed the limit */
    size_t line;       /* of the crash in the solution, or 0 */
    double seconds;    /* 0 if not known, like the next */
    int64_t bytes;
    bool changed_grid;
    dg_text prints,
        log; /* its stdout and stderr, if they were kept; they last until the next run */
} trial;

typedef struct trials {
    trial *at;
    size_t count, capacity;
} trials;

static inline size_t cells_in(const trial *t) {
    return t->rows * t->cols;
}

/* Sets the right answer. */
void settle_trial(trial *t);
bool dg_is_within(const dg_limits *limits, const trial *t);

/* Sets the verdict from a reply: the answer and then, after tabs, any of the nanoseconds, the bytes
 * and whether the grid was changed. */
void judge_reply(trial *t, dg_text reply);

/* The forms in which a program may take grids. Only one of them holds several. */
enum { DG_JSON_INPUT = 0, DG_MOST_CASES = 5 };
dg_names dg_input_form_name;
size_t dg_grids_per_input(size_t form);
void dg_print_input(FILE *out, const trial *list, size_t count, size_t form);
void dg_print_grid(FILE *out, const trial *t); /* as JSON, with no line end */

/* The solution under test. */
typedef struct dg_subject {
    /* Puts trials to it in order, up to the first that fails or, with `past_wrong`, that is neither
     * right nor wrong. Returns that one's index, or the count. */
    size_t (*run)(struct dg_subject *s, trial *list, size_t count, bool past_wrong);
    void (*reset)(struct dg_subject *s); /* makes it forget the calls so far; NULL if nothing can */
    const char *code;                    /* NULL, or its source without comments */
    bool copies_grid;       /* a function of it takes a grid by value, and calls itself */
    size_t grids_per_start; /* for a program; 0 for a function, which takes any number */
    double timeout;         /* seconds, for one grid */
    bool keeps_prints;      /* the checker sets it for a run that it will show */
    bool gave_up;           /* it cannot run, or the user interrupted */
} dg_subject;

typedef struct finding {
    dg_limits limits;
    double timeout;
    size_t tried; /* grids, up to and including the first failure */
    trial shown; /* the failure; or, with the verdict PASSED, the user's own last grid or nothing */
    bool passes_alone;
    trials history;      /* if so: grids after which it fails, and then itself; or nothing */
    const char *mistake; /* its name in JSON, or NULL */
    char diagnosis[400]; /* what the failure suggests, in sentences; or empty */
    char lesson[128]; /* the options with which `explain` gives the same wrong answer; or empty */
    double time_exponent; /* the time grows like the cells to this power; 0 if that is not clear */
    const char *memory;   /* "table", "row" or "in_place"; NULL if that is not clear */
    struct block *blocks;
} finding;

/* Each ends with DUNGEON_OK or DUNGEON_NO_MEMORY, and dg_free_finding must follow. The second tries
 * only the user's own grids. The third runs nothing: the finding's history becomes a test set for
 * a judge, of which the first DG_SAMPLES are samples. */
enum { DG_SAMPLES = 2, DG_MOST_TESTS = 50 };
dungeon_status dg_check(dg_subject *s, const dg_limits *limits, uint64_t seed, finding *f);
dungeon_status dg_check_grids(dg_subject *s, trials own, finding *f);
dungeon_status dg_make_test_set(const dg_limits *limits, uint64_t seed, finding *f);
void dg_free_finding(finding *f);

/* A larger grid than this is told only by its shape. */
enum { DG_MOST_INLINE_CELLS = 64 };
void dg_tell_grid(const trial *t, FILE *out);

/* The verdict in one line, without its end; the lines after that; and the keys of its JSON. */
void dg_tell_headline(const finding *f, FILE *out);
void dg_tell_details(const finding *f, FILE *out);
void dg_put_finding(dg_json *json, const finding *f);
