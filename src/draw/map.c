/* Chooses the route to draw, averages every cell into its bin, and marks what he does there. */
#include "draw/map.h"

#include <stdlib.h>

enum { MOST_NUMBERED = 32 /* stages */, MOST_LABELLED = 1 << 14 /* cells */ };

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

static uint8_t shade_of(const dg_map *map, double value) {
    const double least = (double)map->least, most = (double)map->most;
    const double size = value < 0 ? -value : value, far = DG_MAX(-least, most);
    /* If all values have one sign, the one nearest to 0 gets the palest shade. */
    const double near = DG_MAX(DG_MAX(least, -most), 0);
    double share = far > near ? (size - near) / (far - near) : 0.5;
    if (map->showing.needs)
        share = most > least ? (value - least) / (most - least) : 0;
    if (!map->showing.needs && least < 0 && most > 0)
        share *= 2 - share; /* so that small values show beside a large one */
    const int steps =
        value == 0 && !map->showing.needs ? 0 : 2 + (int)(share * (DG_ZERO_SHADE - 2) + 0.5);
    return (uint8_t)(DG_ZERO_SHADE + (value < 0 || map->showing.needs ? -steps : steps));
}

uint8_t dg_shade_on_scale(const dg_map *map, int index, int count) {
    const double least = (double)map->least, most = (double)map->most;
    return shade_of(map, least + (most - least) * index / (count - 1));
}

/* Adds a row of the grid to the sums of its bins. `needs` is NULL unless they are shown. */
static dungeon_status add_row(void *context, size_t row, const int64_t *needs) {
    const dg_map *map = context;
    const size_t cols = map->level->grid.cols;
    const dg_cells cells = dg_cells_of(&map->level->grid);
    dg_bin *at = map->bins + dg_bin_of(map, row, 0);
    for (size_t col = 0; col < cols; at++) {
        dg_bin bin = *at;
        for (const size_t end = DG_MIN(col + map->bin_cols, cols); col < end; col++) {
            const int64_t cell = dg_cell(cells, row, col), value = needs ? needs[col] : cell;
            bin.walls += cell == DUNGEON_WALL;
            bin.bad += cell == DG_BAD_CELL; /* which can be outside the window */
            if (value != DUNGEON_WALL && value != DG_BAD_CELL && value != DUNGEON_INFINITE)
                bin.sum += (double)value;
            if (needs)
                bin.reachable += value != DUNGEON_INFINITE;
            else if (map->reach.cells)
                bin.reachable += map->reach.cells[row * cols + col];
            else
                bin.reachable += dg_is_in_window(map->level, row, col);
        }
        *at = bin;
    }
    return DUNGEON_OK;
}

/* Sets a bin's value, and its shade if that does not follow from the value. */
static void settle_bin(dg_map *map, size_t i) {
    const dungeon_grid *grid = &map->level->grid;
    dg_bin *b = &map->bins[i];
    const size_t rows = DG_MIN(map->bin_rows, grid->rows - i / map->cols * map->bin_rows),
                 cols = DG_MIN(map->bin_cols, grid->cols - i % map->cols * map->bin_cols);
    const uint64_t open = (uint64_t)rows * cols - b->walls - b->bad;
    const bool is_wall = b->walls > open, is_bad = b->bad > open + b->walls;
    const bool is_faded = is_bad || 2 * b->reachable < open;
    const double mean = b->sum / (double)DG_MAX(map->showing.needs ? b->reachable : open, 1);
    if (is_bad || is_wall) {
        b->value = is_bad ? DG_BAD_CELL : DUNGEON_WALL;
    } else if (is_faded && map->showing.needs) {
        b->value = DUNGEON_INFINITE;
    } else {
        b->value = (int64_t)(mean + (mean < 0 ? -0.5 : 0.5));
        map->least = DG_MIN(map->least, b->value);
        map->most = DG_MAX(map->most, b->value);
    }
    map->shades[i] = b->value == DUNGEON_WALL ? DG_WALL_SHADE : is_faded ? DG_FADED_SHADE : 0;
    map->has_wall |= map->shades[i] == DG_WALL_SHADE;
    map->has_faded |= map->shades[i] == DG_FADED_SHADE;
    if (!dg_is_reduced(map) && map->rows * map->cols <= MOST_LABELLED)
        map->longest = DG_MAX(map->longest, (int)strlen(dg_value_words(b->value).text));
}

static dg_bin *bin_at(const dg_map *map, dungeon_place place) {
    return &map->bins[dg_bin_of(map, place.row, place.col)];
}

/* What he has used up, whole things at a time. The map must have a bin for each cell. */
static dungeon_status mark_things(dg_map *map) {
    const dg_level *level = map->level;
    DG_OWNED(dg_close_knight) dg_knight knight = {0};
    DG_TRY(dg_knight_after(&map->walk, &knight));
    for (size_t i = 0; i < map->rows * map->cols; i++) {
        const dungeon_place at = dg_cell_place(level, i);
        map->bins[i].flags |= dg_thing_of(&knight.links, i) != i ? DG_REST_OF_THING : 0;
        if (!dg_has_used(level, &knight, at))
            continue;
        const dungeon_kind kind = dg_kind_of(level, i);
        const bool is_used =
            !dg_is_ground(kind) &&
            dg_acts_once(&level->rules, dg_decode(&level->grid, at.row, at.col), kind);
        map->bins[i].flags |=
            (is_used ? DG_USED_UP : 0) | (kind.flags & DG_FIRST_ENTRY ? DG_SPENT : 0);
        map->has_used |= is_used;
    }
    return DUNGEON_OK;
}

static void mark_route(dg_map *map, const dungeon_solution *walk) {
    for (size_t i = 0; i < walk->stop_count; i++) {
        dg_bin *bin = bin_at(map, dg_place_of_stop(&walk->stops[i]));
        bin->flags |= DG_ON_ROUTE;
        if (i + 1 < walk->stop_count)
            bin->exits |= (uint8_t)(1U << walk->stops[i + 1].direction);
        if (dg_jumps_to(walk, i))
            bin_at(map, dg_cell_entered(walk, i))->flags |= DG_ON_ROUTE | DG_JUMPED_FROM;
        map->has_jump |= dg_jumps_to(walk, i);
    }
    const size_t stages = dg_stage_numbered(walk, MOST_NUMBERED + 1).number;
    map->stages = stages > 1 && stages <= MOST_NUMBERED ? stages : 0;
    for (dg_stage stage = {0}; stage.number + 1 < map->stages && dg_next_stage(walk, &stage);) {
        dg_bin *bin = bin_at(map, dg_place_of_stop(&walk->stops[stage.last]));
        bin->stage = bin->stage ? bin->stage : (uint8_t)stage.number;
    }
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        for (size_t i = 0; i < dg_end_count(walk->level, end); i++)
            bin_at(map, dg_end_at(walk->level, end, i))->flags |=
                end == DG_START ? DG_AT_START : DG_AT_GOAL;
    if (walk->stop_count && walk->tightest != DUNGEON_NOWHERE) {
        map->alert = walk->tightest == walk->death ? "he dies here" : "tightest";
        map->alerted = dg_place_of_stop(&walk->stops[walk->tightest]);
    } else if (map->reach.has_barrier) {
        map->alert = "he lacks a key for it";
        map->alerted = map->reach.barrier;
    }
    bin_at(map, map->alerted)->flags |= map->alert ? DG_ALERTED : 0;
}

/* Only the best route and the attempt come with the solution's obstacle, as the map would otherwise
 * give that away by fading cells. */
static dungeon_solution walk_to_show(const dungeon_solution *solution, dg_showing showing) {
    dungeon_solution walk = *solution;
    if (showing.walk || showing.hides_answer) {
        walk = showing.walk ? *showing.walk : dg_blank_solution(solution->level);
    } else if (showing.attempt) {
        walk = *showing.attempt;
        walk.obstacle = solution->obstacle;
        walk.stop_count = walk.death + 1;
        walk.has_arrived = false;
    }
    if (showing.hides_answer)
        walk.death = DUNGEON_NOWHERE;
    if (showing.hides_answer || walk.death != DUNGEON_NOWHERE || !walk.has_arrived)
        walk.tightest = walk.death;
    return walk;
}

static dg_words headline(const dungeon_solution *solution, dg_showing showing) {
    const dungeon_solution *walk = showing.walk;
    if (showing.hides_answer)
        return dg_words_of(walk ? "What does this route need?"
                                : "What is the least starting health?");
    if (walk && !walk->has_arrived)
        return dg_words_of("This route stops short");
    if (walk && walk->stops[0].need == DUNGEON_INFINITE)
        return dg_words_of("No health %ssurvives this route",
                           solution->level->rules.cap != DUNGEON_INFINITE ? "within the cap " : "");
    if (walk)
        return dg_words_of("This route needs %s", dg_value_words(walk->stops[0].need).text);
    return dg_heading(solution);
}

static dungeon_status fill_bins(dg_map *map) {
    const dg_level *level = map->level;
    const size_t count = map->rows * map->cols;
    DG_TRY(DG_NEW(map->bins, count, level->error));
    DG_TRY(DG_NEW(map->shades, count, level->error));
    if (map->showing.needs)
        DG_TRY(dg_solver_for(level)->stream_table(level, add_row, map, &(int64_t){0}));
    for (size_t row = 0; !map->showing.needs && row < level->grid.rows; row++)
        add_row(map, row, NULL);
    for (size_t i = 0; i < count; i++)
        settle_bin(map, i);
    if (map->least > map->most)
        map->least = map->most = 0;
    for (size_t i = 0; i < count; i++)
        if (!map->shades[i])
            map->shades[i] = shade_of(map, (double)map->bins[i].value);
    mark_route(map, &map->walk);
    return dg_is_reduced(map) ? DUNGEON_OK : mark_things(map);
}

dungeon_status dg_make_map(dg_map *map, const dungeon_solution *solution, dg_showing showing,
                           size_t most_rows, size_t most_cols) {
    const size_t rows = solution->level->grid.rows, cols = solution->level->grid.cols;
    const size_t side = DG_MAX(dg_ceil_div(rows, most_rows), dg_ceil_div(cols, most_cols));
    *map = (dg_map){.level = solution->level,
                    .showing = showing,
                    .walk = walk_to_show(solution, showing),
                    .headline = headline(solution, showing),
                    .faded = showing.needs ? "cannot reach the goal" : "out of his reach",
                    .least = INT64_MAX,
                    .most = INT64_MIN};
    /* Bins are square, unless that would leave a thin grid only a few across. */
    map->bin_rows = DG_MIN(side, dg_ceil_div(rows, DG_MIN(most_rows, 12)));
    map->bin_cols = DG_MIN(side, dg_ceil_div(cols, DG_MIN(most_cols, 12)));
    map->rows = dg_ceil_div(rows, map->bin_rows);
    map->cols = dg_ceil_div(cols, map->bin_cols);
    if (!showing.needs && !showing.hides_answer)
        DG_TRY(dg_find_dead_end(&map->walk, &map->reach));
    if (map->walk.death != DUNGEON_NOWHERE)
        map->failure =
            dg_shortfall_words(showing.walk ? "This route" : "His best attempt", &map->walk);
    else if (showing.walk && map->reach.cells)
        map->failure = dg_stuck_words(solution, &map->reach);
    return fill_bins(map);
}

void dg_free_map(dg_map *map) {
    free(map->bins);
    free(map->shades);
    free(map->reach.cells);
}
