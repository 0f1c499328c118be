/* The front of solve/: what the faces need beyond the public calls. */
#pragma once

#include "grid/grid.h"

/* In the order of dungeon_method. */
dg_names dg_method_name;

/* Whether a method is the sweep, perhaps after the shortcut, rather than one that teaches. */
bool dg_sweeps(dungeon_method method);

typedef struct dg_result {
    size_t rows, cols;
    int64_t health;
    char *moves; /* NULL unless a route was asked for */
    dungeon_obstacle obstacle;
    int64_t least_cap;
    /* The rest is for free movement. A result that is not proved has no health and no obstacle, and
     * its moves, if there are any, survive on `at_most`. */
    bool roams, is_unproved;
    int64_t at_least, at_most;
    dungeon_place start, goal; /* of the moves */
} dg_result;

#define DG_DEFAULT_EFFORT 8000000

static inline uint64_t dg_effort_of(const dg_problem *problem) {
    return problem->movement.effort ? problem->movement.effort : DG_DEFAULT_EFFORT;
}

/* Solves a problem under free movement. The result's moves must be freed. */
dungeon_status dg_roam(const dg_problem *problem, bool wants_route, dg_result *result);

/* The health as `solve` prints it: 7, impossible, 12..15 or 12.. */
dg_words dg_health_words(const dg_result *result);

/* The same as a heading, such as "Least starting health: 7". */
dg_words dg_result_heading(const dg_result *result);

/* What is known of a result that is not proved, as the rest of a sentence. */
dg_words dg_bounds_words(const dg_problem *problem, const dg_result *result);

/* Adds its keys to an open object. */
void dg_put_result(dg_json *json, const dg_result *result, bool with_route);

/* Why a grid is impossible: the name in JSON, and the rest of a sentence. */
const char *dg_obstacle_name(dungeon_obstacle obstacle);
dg_words dg_obstacle_words(const dg_problem *problem, const dg_result *result);

/* A result with its route walked: what every lesson and picture starts from. */
typedef struct dg_solution {
    dg_problem problem;
    dungeon_grid whole; /* the caller's grid */
    dg_result result;   /* its moves are the walk's */
    dg_walk walk;       /* without stops if no way through is known */
    /* NULL, or the character that each cell had in its map. It is for the caller to set. */
    const uint32_t *symbols;
} dg_solution;

/* An impossible or unproved grid is DUNGEON_OK here. `movement` is as in dg_problem_init_moving.
 * dg_free_walk(&solution->walk) must follow. */
dungeon_status dg_find_solution(dg_solution *solution, const dungeon_grid *grid,
                                const dungeon_options *options, const dungeon_movement *movement,
                                dungeon_error *error);

/* A cell's symbol in UTF-8, safe to print. It is empty if the grid was not drawn. */
dg_words dg_symbol_at(const dg_solution *solution, size_t row, size_t col);

/* Copies a few bytes of cells more cheaply than touching their page would, or returns false. */
typedef bool dg_peek(void *context, const char *cells, size_t bytes, char *copy);

/* The shortcut alone, for cells in a mapped file. `peek` gets the options' context. If it proves
 * the answer, it sets the result's health and any moves. */
bool dg_try_shortcut(const dg_problem *problem, dg_peek *peek, dg_result *result);

/* Takes one row of needs. A status other than DUNGEON_OK ends the work with that status. */
typedef dungeon_status dg_row_taker(void *context, size_t row, const int64_t *needs);

/* Hands over the table of the caller's whole grid row by row, top to bottom, and sets the health.
 * Under `auto` and `sweep` it holds only about 2 * sqrt(rows) rows. Under free movement it is
 * refused where cells that are used up could change a need. */
dungeon_status dg_stream_table(const dg_problem *problem, dg_row_taker *take, void *context,
                               int64_t *health);

/* The same into one array, row after row. */
dungeon_status dg_fill_table(const dg_problem *problem, int64_t *needs);

/* Exact for small counts, and at least 1e29 for those that are larger than that. */
double dg_count_routes_roughly(const dg_problem *problem);

/* The number of routes across the window, as "184756" or, past 64 bits, "about 2.58e118". */
dg_words dg_count_routes(const dg_problem *problem);
