/* Seeded grids in every type and layout, and a plain simulation to judge answers by. */
#pragma once

#include "solve/sweep/view.h"

/* The cells end at a page that cannot be read or, at random, begin after one. */
typedef struct sample {
    dungeon_grid grid;
    dungeon_options options;
    char *mapping;
    size_t mapped;
    unsigned char *mask;
} sample;

typedef struct recipe {
    size_t rows, cols;
    dungeon_type type;
    int64_t least, most; /* cut to what the type holds */
    int wall_percent;
    bool any_layout; /* column order, reversed, gaps, the other byte order, a scale, a mask */
    bool any_rules;
} recipe;

sample make_sample(recipe r, uint64_t *seed);
void free_sample(sample *s);

/* Sizes under which a grid of a few tiles of this side takes every path of the sweep. */
dg_tuning small_tuning(size_t tile);

/* Whether the route reaches the goal alive. */
bool route_survives(const sample *s, const char *moves, int64_t health);

/* Whether any route does. It goes forwards, keeping the best health on reaching each cell. */
bool some_route_survives(const sample *s, int64_t health);

/* With its reason and its stops. It aborts on a fault. */
dungeon_solution *solve_whole(const dungeon_grid *grid, const dungeon_options *options);

/* dungeon_solve with a route and a reason, under this movement. NULL is the default one. */
dungeon_status solve_moving(const dungeon_grid *grid, const dungeon_options *options,
                            const dungeon_movement *movement, dungeon_solution **solution,
                            dungeon_error *error);
