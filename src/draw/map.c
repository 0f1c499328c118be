/* Averages every cell into its bin, and marks what the route does there. */
#include "draw/map.h"

#include <stdlib.h>

enum { MOST_NUMBERED = 32 /* stages */, MOST_LABELLED = 1 << 14 /* cells */ };

typedef struct bin {
    double cells, needs; /* sums */
    uint64_t walls, bad, reachable;
} bin;

typedef struct binning {
    const dg_map *map;
    size_t cols; /* of the grid */
    bin *bins;
} binning;

uint32_t dg_shade_colour(int shade) {
    static const uint32_t stops[] = {0xd4553f, 0xf6b294, 0xf7f5f2, 0xa0cde3, 0x3f8cc4};
    const int span = DG_ZERO_SHADE / 2, low = DG_MIN(shade / span, 3), part = shade - low * span;
    if (shade >= DG_WALL_SHADE)
        return shade == DG_WALL_SHADE ? 0x33363b : 0xc4c7cc;
    uint32_t colour = 0;
    for (int bits = 0; bits < 24; bits += 8)
        colour |= (uint32_t)(((int)(stops[low] >> bits & 255) * (span - part) +
                              (int)(stops[low + 1] >> bits & 255) * part) /
                             span)
                  << bits;
    return colour;
}

int dg_shade_of(const dg_map *map, double value) {
    const double least = (double)map->least, most = (double)map->most;
    const double size = value < 0 ? -value : value, far = DG_MAX(-least, most);
    /* If all values have one sign, the one nearest to 0 gets the palest shade. */
    const double near = DG_MAX(DG_MAX(least, -most), 0);
    double share = far > near ? (size - near) / (far - near) : 0.5;
    if (map->shows_needs)
        share = most > least ? (value - least) / (most - least) : 0;
    if (!map->shows_needs && least < 0 && most > 0)
        share *= 2 - share; /* so that small values show beside a large one */
    const int steps =
        value == 0 && !map->shows_needs ? 0 : 2 + (int)(share * (DG_ZERO_SHADE - 2) + 0.5);
    return DG_ZERO_SHADE + (value < 0 || map->shows_needs ? -steps : steps);
}

static void add_cells(const dg_map *map, const dg_level *level, bin *bins) {
    const dg_cells cells = dg_cells_of(&level->grid);
    for (size_t row = 0; row < level->grid.rows; row++) {
        bin *at = bins + dg_bin_of(map, row, 0);
        for (size_t col = 0; col < level->grid.cols; at++) {
            bin sums = *at;
            for (const size_t end = DG_MIN(col + map->bin_cols, level->grid.cols); col < end;
                 col++) {
                const int64_t cell = dg_cell(cells, row, col);
                sums.walls += cell == DUNGEON_WALL;
                sums.bad += cell == DG_BAD_CELL; /* which can be outside the window */
                sums.cells += cell == DUNGEON_WALL || cell == DG_BAD_CELL ? 0 : (double)cell;
                if (map->reach.cells)
                    sums.reachable += map->reach.cells[row * level->grid.cols + col];
                else if (!map->shows_needs)
                    sums.reachable += dg_is_in_window(level, row, col);
            }
            *at = sums;
        }
    }
}

static dungeon_status add_needs(void *context, size_t row, const int64_t *needs) {
    const binning *b = context;
    bin *at = b->bins + dg_bin_of(b->map, row, 0);
    for (size_t col = 0; col < b->cols; at++) {
        for (const size_t end = DG_MIN(col + b->map->bin_cols, b->cols); col < end; col++) {
            at->reachable += needs[col] != DUNGEON_INFINITE;
            at->needs += needs[col] != DUNGEON_INFINITE ? (double)needs[col] : 0;
        }
    }
    return DUNGEON_OK;
}

/* Sets a bin's value, and its shade if that does not follow from the value. */
static void settle_bin(dg_map *map, const dungeon_grid *grid, const bin *b, size_t i) {
    const size_t rows = DG_MIN(map->bin_rows, grid->rows - i / map->cols * map->bin_rows),
                 cols = DG_MIN(map->bin_cols, grid->cols - i % map->cols * map->bin_cols);
    const uint64_t open = (uint64_t)rows * cols - b->walls - b->bad;
    const bool is_wall = b->walls > open, is_bad = b->bad > open + b->walls;
    const bool is_faded = is_bad || 2 * b->reachable < open;
    const double mean = map->shows_needs ? b->needs / (double)DG_MAX(b->reachable, 1)
                                         : b->cells / (double)DG_MAX(open, 1);
    if (is_bad || is_wall) {
        map->values[i] = is_bad ? DG_BAD_CELL : DUNGEON_WALL;
    } else if (is_faded && map->shows_needs) {
        map->values[i] = DUNGEON_INFINITE;
    } else {
        map->values[i] = (int64_t)(mean + (mean < 0 ? -0.5 : 0.5));
        map->least = DG_MIN(map->least, map->values[i]);
        map->most = DG_MAX(map->most, map->values[i]);
    }
    map->shades[i] = map->values[i] == DUNGEON_WALL ? DG_WALL_SHADE : is_faded ? DG_FADED_SHADE : 0;
    map->has_wall |= map->shades[i] == DG_WALL_SHADE;
    map->has_faded |= map->shades[i] == DG_FADED_SHADE;
    if (!dg_is_reduced(map) && map->rows * map->cols <= MOST_LABELLED)
        map->longest = DG_MAX(map->longest, (int)strlen(dg_value_words(map->values[i]).text));
}

static dg_bin_marks *marks_at(const dg_map *map, dungeon_place place) {
    return &map->marks[dg_bin_of(map, place.row, place.col)];
}

/* What he has used up, whole things at a time. */
static dungeon_status mark_things(dg_map *map, const dungeon_solution *walk) {
    const dg_level *level = walk->level;
    dg_knight knight;
    const dungeon_status status = dg_knight_after(walk, &knight);
    for (size_t i = 0; status == DUNGEON_OK && i < level->grid.rows * level->grid.cols; i++) {
        const dungeon_place at = dg_cell_place(level, i);
        map->marks[i].flags |= dg_thing_of(&knight.links, i) != i ? DG_REST_OF_THING : 0;
        if (!dg_has_used(level, &knight, at))
            continue;
        const dungeon_kind kind = dg_kind_of(level, i);
        const bool is_used =
            !dg_is_ground(kind) &&
            dg_acts_once(&level->rules, dg_decode(&level->grid, at.row, at.col), kind);
        map->marks[i].flags |=
            (is_used ? DG_USED_UP : 0) | (kind.flags & DG_FIRST_ENTRY ? DG_SPENT : 0);
        map->has_used |= is_used;
    }
    dg_close_knight(&knight);
    return status;
}

static void mark_route(dg_map *map, const dungeon_solution *walk) {
    for (size_t i = 0; i < walk->stop_count; i++) {
        dg_bin_marks *marks = marks_at(map, dg_place_of_stop(&walk->stops[i]));
        marks->flags |= DG_ON_ROUTE;
        if (i + 1 < walk->stop_count)
            marks->exits |= (uint8_t)(1U << walk->stops[i + 1].direction);
        if (dg_jumps_to(walk, i))
            marks_at(map, dg_cell_entered(walk, i))->flags |= DG_ON_ROUTE | DG_JUMPED_FROM;
        map->has_jump |= dg_jumps_to(walk, i);
    }
    const size_t stages = dg_stage_numbered(walk, MOST_NUMBERED + 1).number;
    map->stages = stages > 1 && stages <= MOST_NUMBERED ? stages : 0;
    for (dg_stage stage = {0}; stage.number + 1 < map->stages && dg_next_stage(walk, &stage);) {
        dg_bin_marks *marks = marks_at(map, dg_place_of_stop(&walk->stops[stage.last]));
        marks->stage = marks->stage ? marks->stage : (uint8_t)stage.number;
    }
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        for (size_t i = 0; i < dg_end_count(walk->level, end); i++)
            marks_at(map, dg_end_at(walk->level, end, i))->flags |=
                end == DG_START ? DG_AT_START : DG_AT_GOAL;
    if (walk->stop_count && walk->tightest != DUNGEON_NOWHERE) {
        map->alert = walk->tightest == walk->death ? "he dies here" : "tightest";
        map->alerted = dg_place_of_stop(&walk->stops[walk->tightest]);
    } else if (map->reach.has_barrier) {
        map->alert = "he lacks a key for it";
        map->alerted = map->reach.barrier;
    }
    marks_at(map, map->alerted)->flags |= map->alert ? DG_ALERTED : 0;
}

static dungeon_status fill_map(dg_map *map, const dungeon_solution *solution, dg_showing showing,
                               bin *bins) {
    const dg_level *level = solution->level;
    binning b = {.map = map, .cols = level->grid.cols, .bins = bins};
    if (map->shows_needs)
        DG_TRY(dg_solver_for(level)->stream_table(level, add_needs, &b, &(int64_t){0}));
    else if (!showing.hides_answer)
        DG_TRY(dg_find_dead_end(solution, &map->reach));
    add_cells(map, level, bins);
    for (size_t i = 0; i < map->rows * map->cols; i++)
        settle_bin(map, &level->grid, &bins[i], i);
    if (map->least > map->most)
        map->least = map->most = 0;
    for (size_t i = 0; i < map->rows * map->cols; i++)
        if (!map->shades[i])
            map->shades[i] = (uint8_t)dg_shade_of(map, (double)map->values[i]);
    mark_route(map, solution);
    return dg_is_reduced(map) ? DUNGEON_OK : mark_things(map, solution);
}

dungeon_status dg_make_map(dg_map *map, const dungeon_solution *solution, dg_showing showing,
                           size_t most_rows, size_t most_cols) {
    const size_t rows = solution->level->grid.rows, cols = solution->level->grid.cols;
    const size_t side = DG_MAX(dg_ceil_div(rows, most_rows), dg_ceil_div(cols, most_cols));
    *map = (dg_map){.shows_needs = showing.needs,
                    .faded = showing.needs ? "cannot reach the goal" : "out of his reach",
                    .least = INT64_MAX,
                    .most = INT64_MIN};
    /* Bins are square, unless that would leave a thin grid only a few across. */
    map->bin_rows = DG_MIN(side, dg_ceil_div(rows, DG_MIN(most_rows, 12)));
    map->bin_cols = DG_MIN(side, dg_ceil_div(cols, DG_MIN(most_cols, 12)));
    map->rows = dg_ceil_div(rows, map->bin_rows);
    map->cols = dg_ceil_div(cols, map->bin_cols);
    map->values = dg_allocate(map->rows * map->cols, sizeof *map->values);
    map->shades = malloc(map->rows * map->cols);
    map->marks = calloc(map->rows * map->cols, sizeof *map->marks);
    bin *bins = calloc(map->rows * map->cols, sizeof *bins);
    const dungeon_status status = bins && map->values && map->shades && map->marks
                                      ? fill_map(map, solution, showing, bins)
                                      : DG_NO_MEMORY(solution->level->error);
    free(bins);
    return status;
}

void dg_free_map(dg_map *map) {
    free(map->values);
    free(map->shades);
    free(map->marks);
    free(map->reach.cells);
}
