/* Makes samples, and walks them forwards. */
#include "support/samples.h"

#include <math.h>
#include <stdlib.h>

#include "support/pages.h"

static bool one_in(uint64_t *seed, int n) {
    return dg_random_in(seed, 1, n) == 1;
}

static char *map_guarded(sample *s, size_t bytes, bool guard_first) {
    const size_t page = page_size(), inner = dg_ceil_div(bytes, page) * page;
    s->mapped = inner + 2 * page;
    s->mapping = map_between_guards(s->mapped);
    return s->mapping + page + (guard_first ? 0 : inner - bytes);
}

static uint16_t to_half(double value) {
    if (__builtin_isnan(value) || value == 0)
        return __builtin_isnan(value) ? 0x7e00 : 0;
    int exponent;
    double fraction = frexp(fabs(value), &exponent);
    return (uint16_t)((value < 0) << 15 | (exponent + 14) << 10 | ((int)(fraction * 2048) & 1023));
}

static void store(const dungeon_grid *grid, size_t row, size_t col, double value) {
    const size_t size = dungeon_type_size(grid->type);
    const float single = (float)value;
    uint64_t bits = grid->type == DUNGEON_FLOAT16 ? to_half(value)
                    : __builtin_isnan(value)      ? 0
                                                  : (uint64_t)(int64_t)value;
    if (grid->type >= DUNGEON_FLOAT32)
        memcpy(&bits, size == 4 ? (const void *)&single : &value, size);
    if (grid->flags & DUNGEON_SWAPPED)
        bits = __builtin_bswap64(bits) >> (64 - 8 * size);
    memcpy((char *)dg_address(grid, row, col), &bits, size);
}

static void lay_out(sample *s, recipe r, uint64_t *seed) {
    dungeon_grid *grid = &s->grid;
    const bool by_columns = r.any_layout && one_in(seed, 3);
    const size_t gap = r.any_layout && one_in(seed, 5) ? (size_t)dg_random_in(seed, 2, 3) : 1;
    *grid =
        dungeon_grid_of(NULL, r.type, by_columns ? r.cols : r.rows, by_columns ? r.rows : r.cols);
    grid->cells =
        map_guarded(s, r.rows * r.cols * dungeon_type_size(r.type) * gap, one_in(seed, 2));
    grid->row_stride *= (ptrdiff_t)gap;
    grid->col_stride *= (ptrdiff_t)gap;
    if (by_columns)
        dg_transpose(grid);
    if (!r.any_layout)
        return;
    const bool up = one_in(seed, 3), left = one_in(seed, 3);
    dg_reorient(grid, up ? r.rows - 1 : 0, left ? r.cols - 1 : 0, up ? -1 : 1, left ? -1 : 1);
    grid->flags |= one_in(seed, 10) ? DUNGEON_SWAPPED : 0;
    if (one_in(seed, 8)) {
        grid->divisor = dg_random_in(seed, 1, 10) << (one_in(seed, 4) ? 22 : 0);
        grid->scale = dg_random_in(seed, 1, grid->divisor) * (one_in(seed, 2) ? -1 : 1);
    }
    if (r.wall_percent && one_in(seed, 6)) {
        grid->mask = s->mask = calloc(r.rows, r.cols);
        grid->mask_row_stride = (ptrdiff_t)r.cols;
        grid->mask_col_stride = 1;
        if (one_in(seed, 2)) {
            grid->mask_row_stride = 1;
            grid->mask_col_stride = (ptrdiff_t)r.rows;
        }
    }
}

static void choose_rules(sample *s, int64_t span, uint64_t *seed) {
    dungeon_options *o = &s->options;
    const int64_t last_row = (int64_t)s->grid.rows - 1, last_col = (int64_t)s->grid.cols - 1;
    if (one_in(seed, 2))
        o->floor = one_in(seed, 4) ? dg_random_in(seed, -DUNGEON_MAX_CELL, DUNGEON_MAX_CELL)
                                   : dg_random_in(seed, -5, 5);
    if (one_in(seed, 2))
        o->cap =
            o->floor +
            dg_random_in(seed, 0, (span + 1) << dg_random_in(seed, 0, one_in(seed, 4) ? 29 : 7));
    if (one_in(seed, 3)) {
        const bool up = one_in(seed, 2), left = one_in(seed, 2), inset = one_in(seed, 2);
        const int64_t near_row = inset ? dg_random_in(seed, 0, last_row) : 0,
                      near_col = inset ? dg_random_in(seed, 0, last_col / 2) : 0;
        *(up ? &o->to_row : &o->from_row) = (size_t)near_row;
        *(up ? &o->from_row : &o->to_row) = (size_t)last_row;
        *(left ? &o->to_col : &o->from_col) = (size_t)near_col;
        *(left ? &o->from_col : &o->to_col) =
            (size_t)dg_random_in(seed, inset ? near_col : last_col, last_col);
    }
}

/* A cap at random is mostly far too low or never felt. The least that will do leaves one narrow way
 * between dead cells. */
static void tighten_cap(sample *s, uint64_t *seed) {
    dungeon_options by_row = s->options;
    by_row.method = DUNGEON_ROW;
    by_row.cap = by_row.floor;
    dungeon_obstacle obstacle;
    int64_t least_cap;
    const dungeon_status status = dungeon_diagnose(&s->grid, &by_row, &obstacle, &least_cap, NULL);
    if (status == DUNGEON_OK || (!dg_failed(status) && obstacle == DUNGEON_CAP_TOO_LOW))
        s->options.cap = (status == DUNGEON_OK ? by_row.floor : least_cap) + one_in(seed, 3);
}

sample make_sample(recipe r, uint64_t *seed) {
    static const int64_t highest[] = {0,         127,  32767,           INT32_MAX,
                                      INT32_MAX, 255,  65535,           INT32_MAX,
                                      INT32_MAX, 2047, INT32_MAX - 127, INT32_MAX};
    const bool is_unsigned = r.type >= DUNGEON_UINT8 && r.type <= DUNGEON_UINT64;
    const int64_t least = DG_MAX(r.least, is_unsigned ? 0 : -highest[r.type]);
    const int64_t most = DG_MAX(DG_MIN(r.most, highest[r.type]), least);
    sample s = {.options = dungeon_defaults()};
    s.options.to_row = r.rows - 1;
    s.options.to_col = r.cols - 1;
    lay_out(&s, r, seed);
    double wall = NAN;
    if (r.wall_percent && !s.mask && (r.type < DUNGEON_FLOAT16 || one_in(seed, 2))) {
        const int64_t lowest = r.type == DUNGEON_FLOAT32 ? INT32_MIN : -highest[r.type] - 1;
        wall = s.grid.wall = (double)(one_in(seed, 2) ? highest[r.type]
                                      : is_unsigned   ? 77
                                                      : lowest);
        s.grid.flags |= DUNGEON_HAS_WALL;
    }
    /* Up to its first wall, a tile may be solved as if there were none. */
    const int64_t chances = r.any_layout && r.wall_percent == 1 && one_in(seed, 2) ? 5000 : 100;
    for (size_t i = 0; i < r.rows * r.cols; i++) {
        const bool is_wall = r.wall_percent && dg_random_in(seed, 0, chances - 1) < r.wall_percent;
        if (s.mask)
            s.mask[dg_mask_address(&s.grid, i / r.cols, i % r.cols) - s.mask] = is_wall ? 200 : 0;
        store(&s.grid, i / r.cols, i % r.cols,
              is_wall ? wall : (double)dg_random_in(seed, least, most));
    }
    if (r.any_rules)
        choose_rules(&s, most - least, seed);
    if (r.any_rules && one_in(seed, 4))
        tighten_cap(&s, seed);
    return s;
}

void free_sample(sample *s) {
    unmap_with_guards(s->mapping, s->mapped);
    free(s->mask);
}

dg_tuning small_tuning(size_t tile) {
    return (dg_tuning){
        .least_tile_rows = tile,
        .most_tile_rows = tile,
        .most_tile_cols = tile,
        .band_cols = 1,
        .thread_cells = 1,
        .route_tile_rows = tile,
        .turn_cells = 8 * tile + 64,
        .shortcut = {.corner = DG_MIN(tile, (size_t)DG_MOST_CORNER), .narrow = 1, .share = 1}};
}

/* The health after entering a cell, or INT64_MIN. */
static int64_t enter(const sample *s, size_t row, size_t col, int64_t health) {
    const int64_t cell = dg_decode(&s->grid, row, col);
    if (health < s->options.floor || health > s->options.cap || cell == DUNGEON_WALL ||
        health + cell < s->options.floor)
        return INT64_MIN;
    return DG_MIN(health + cell, s->options.cap);
}

bool route_survives(const sample *s, const char *moves, int64_t health) {
    const dungeon_options *o = &s->options;
    size_t row = o->from_row, col = o->from_col;
    for (health = enter(s, row, col, health); *moves; moves++) {
        if (*moves == (col < o->to_col ? 'R' : 'L') && col != o->to_col)
            col < o->to_col ? col++ : col--;
        else if (*moves == (row < o->to_row ? 'D' : 'U') && row != o->to_row)
            row < o->to_row ? row++ : row--;
        else
            return false;
        health = enter(s, row, col, health);
    }
    return health != INT64_MIN && row == o->to_row && col == o->to_col;
}

bool some_route_survives(const sample *s, int64_t health) {
    const dungeon_options *o = &s->options;
    int64_t *above = malloc(s->grid.cols * sizeof *above), best;
    for (size_t row = o->from_row;; row < o->to_row ? row++ : row--) {
        best = row == o->from_row ? health : INT64_MIN;
        for (size_t col = o->from_col;; col < o->to_col ? col++ : col--) {
            best = above[col] =
                enter(s, row, col, row == o->from_row ? best : DG_MAX(best, above[col]));
            if (col == o->to_col)
                break;
        }
        if (row == o->to_row)
            break;
    }
    free(above);
    return best != INT64_MIN;
}

dungeon_solution *solve_whole(const dungeon_grid *grid, const dungeon_options *options) {
    dungeon_solution *solution;
    if (dg_failed(dungeon_solve(grid, options, DUNGEON_WITH_REASON | DUNGEON_WITH_STOPS, &solution,
                                NULL)))
        abort();
    return solution;
}

dungeon_status solve_moving(const dungeon_grid *grid, const dungeon_options *options,
                            const dungeon_movement *movement, dungeon_solution **solution,
                            dungeon_error *error) {
    const dungeon_movement usual = dungeon_movement_defaults();
    dungeon_options moving = options ? *options : dungeon_defaults();
    moving.movement = movement ? movement : &usual;
    return dungeon_solve(grid, &moving, DUNGEON_WITH_ROUTE | DUNGEON_WITH_REASON, solution, error);
}
