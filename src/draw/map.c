/* Averages every cell into its bin, and marks what the route does there. */
#include "draw/map.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "solve/sweep/kernels/kernel.h"
#include "solve/sweep/sweep.h"
#include "solve/sweep/view.h"

enum { MOST_NUMBERED = 32 }; /* stages */

typedef struct bin {
    double cells, needs; /* sums */
    uint64_t walls, bad, reachable;
} bin;

typedef struct binning {
    const dg_map *map;
    dg_view view; /* of the whole grid, as the caller has it, for the kernel's fast reading */
    bin *bins;
    atomic_size_t claimed; /* rows of bins */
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
    /* Values of one sign spread over that sign's shades. */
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

/* Adds up to DG_STAGE_COLS columns of some rows into a row of bins. */
static void add_cells(const binning *b, dg_rect rect, bin *bins) {
    enum { ROWS = 8 };
    const dg_view *view = &b->view;
    /* Where cells are read in place, the lowest int32 is a loss like any other. */
    const bool has_walls = !dg_is_native(&view->grid) || (view->grid.flags & DUNGEON_HAS_WALL);
    const int32_t wall = (int32_t)DG_MAX(view->wall, INT32_MIN);
    int32_t cells[ROWS][DG_STAGE_COLS], walls[DG_STAGE_COLS] = {0};
    double sums[DG_STAGE_COLS] = {0};
    for (size_t r = 0; r < rect.rows; r += ROWS) {
        const dg_patch patch = {.rect = {.row = rect.row + r,
                                         .col = rect.col,
                                         .rows = DG_MIN(rect.rows - r, (size_t)ROWS),
                                         .cols = rect.cols},
                                .pitch = DG_STAGE_COLS,
                                .out = cells[0]};
        const bool staged = view->kernel->stage(view, &patch);
        for (size_t q = 0; q < patch.rect.rows; q++) {
            for (size_t c = 0; staged && c < rect.cols; c++) {
                const int32_t is_wall = has_walls & (cells[q][c] == wall);
                walls[c] += is_wall;
                sums[c] += is_wall ? 0 : cells[q][c];
            }
            for (size_t c = 0; !staged && c < rect.cols; c++) { /* a bad cell, outside the window */
                const int64_t cell = dg_decode(&view->grid, patch.rect.row + q, rect.col + c);
                walls[c] += cell == DUNGEON_WALL;
                bins[(rect.col + c) / b->map->bin_cols].bad += cell == DG_BAD_CELL;
                sums[c] += cell == DUNGEON_WALL || cell == DG_BAD_CELL ? 0 : (double)cell;
            }
        }
    }
    for (size_t c = 0, i = rect.col / b->map->bin_cols, next = (i + 1) * b->map->bin_cols;
         c < rect.cols; c++) {
        if (rect.col + c == next) {
            i++;
            next += b->map->bin_cols;
        }
        bins[i].cells += sums[c];
        bins[i].walls += (uint64_t)walls[c];
    }
}

static void add_rows_of_bins(void *shared, bool is_caller) {
    binning *b = shared;
    const size_t rows = b->view.grid.rows, cols = b->view.grid.cols, height = b->map->bin_rows;
    (void)is_caller;
    for (size_t i; (i = b->claimed++) < b->map->rows;)
        for (size_t c = 0; c < cols; c += DG_STAGE_COLS)
            add_cells(b,
                      (dg_rect){.row = i * height,
                                .col = c,
                                .rows = DG_MIN(rows - i * height, height),
                                .cols = DG_MIN(cols - c, (size_t)DG_STAGE_COLS)},
                      b->bins + i * b->map->cols);
}

static dungeon_status add_needs(void *context, size_t row, const int64_t *needs) {
    const binning *b = context;
    bin *at = b->bins + row / b->map->bin_rows * b->map->cols;
    for (size_t c = 0, cols = b->view.grid.cols; c < cols; at++) {
        for (const size_t end = DG_MIN(c + b->map->bin_cols, cols); c < end; c++) {
            at->reachable += needs[c] != DUNGEON_INFINITE;
            at->needs += needs[c] != DUNGEON_INFINITE ? (double)needs[c] : 0;
        }
    }
    return DUNGEON_OK;
}

static bool overlaps(size_t first, size_t count, size_t a, size_t b) {
    return first <= DG_MAX(a, b) && first + count > DG_MIN(a, b);
}

/* Under the classic rule an impossible level is shown by its table of needs. */
static bool fades_dead_ends(const dg_map *map, const dungeon_solution *solution) {
    return map->shows_needs || (solution->obstacle && !dg_roams(solution->level));
}

static dungeon_status add_reach(dg_map *map, const dungeon_solution *shown, bin *bins) {
    const dg_level *level = shown->level;
    const dungeon_status status = dg_find_dead_end(shown, &map->reach, &map->shows_reach);
    for (size_t row = 0; map->shows_reach && row < level->grid.rows; row++)
        for (size_t col = 0; col < level->grid.cols; col++)
            bins[dg_bin_of(map, row, col)].reachable +=
                map->reach.cells[row * level->grid.cols + col];
    if (map->shows_reach)
        map->faded = dg_reach_words(level, false);
    free(map->reach.cells);
    return status;
}

static bool is_in_window(const dg_level *level, size_t row, size_t col, size_t rows, size_t cols) {
    const dungeon_place from = level->ends[DG_START].last, to = level->ends[DG_GOAL].last;
    return dg_roams(level) ||
           (overlaps(row, rows, from.row, to.row) && overlaps(col, cols, from.col, to.col));
}

static void settle_bin(dg_map *map, const dungeon_solution *solution, const bin *b, size_t i) {
    const size_t row = i / map->cols * map->bin_rows, col = i % map->cols * map->bin_cols;
    const size_t rows = DG_MIN(map->bin_rows, solution->level->grid.rows - row),
                 cols = DG_MIN(map->bin_cols, solution->level->grid.cols - col);
    const uint64_t open = (uint64_t)rows * cols - b->walls - b->bad;
    const bool faded = fades_dead_ends(map, solution) || map->shows_reach
                           ? 2 * b->reachable < open
                           : !is_in_window(solution->level, row, col, rows, cols);
    const double mean = map->shows_needs ? b->needs / (double)DG_MAX(b->reachable, 1)
                                         : b->cells / (double)DG_MAX(open, 1);
    map->values[i] =
        faded && map->shows_needs ? DUNGEON_INFINITE : (int64_t)(mean + (mean < 0 ? -0.5 : 0.5));
    map->shades[i] = faded ? DG_FADED_SHADE : 0;
    if (b->walls > open) {
        map->values[i] = DUNGEON_WALL;
        map->shades[i] = DG_WALL_SHADE;
    }
    if (b->bad > open + b->walls) {
        map->values[i] = DG_BAD_CELL;
        map->shades[i] = DG_FADED_SHADE;
    }
    map->has_wall |= map->shades[i] == DG_WALL_SHADE;
    map->has_faded |= map->shades[i] == DG_FADED_SHADE;
    if (!dg_is_reduced(map) && map->rows * map->cols <= 1 << 14)
        map->longest = DG_MAX(map->longest, (int)strlen(dg_value_words(map->values[i]).text));
    if (map->values[i] != DUNGEON_WALL && map->values[i] != DUNGEON_INFINITE &&
        map->values[i] != DG_BAD_CELL) {
        map->least = DG_MIN(map->least, map->values[i]);
        map->most = DG_MAX(map->most, map->values[i]);
    }
}

static dg_bin_marks *marks_at(const dg_map *map, dungeon_place place) {
    return &map->marks[dg_bin_of(map, place.row, place.col)];
}

static void mark_route(dg_map *map, const dungeon_solution *walk) {
    for (size_t i = 0; i < walk->stop_count; i++) {
        const dungeon_stop *stop = &walk->stops[i];
        dg_bin_marks *marks = marks_at(map, dg_place_of_stop(stop));
        const bool is_used =
            stop->uses_up && stop->cell && !dg_is_ground(walk->level, stop->row, stop->col);
        marks->flags |=
            DG_ON_ROUTE | (is_used ? DG_USED_UP : 0) | (dg_first_entry_at(walk, i) ? DG_SPENT : 0);
        map->has_used |= is_used;
        if (i + 1 < walk->stop_count)
            marks->exits |= (uint8_t)(1U << stop[1].direction);
    }
    map->stages = dg_numbered_stages(walk);
    for (dg_stage stage = {0}; stage.number + 1 < map->stages && dg_next_stage(walk, &stage);) {
        dg_bin_marks *marks = marks_at(map, dg_place_of_stop(&walk->stops[stage.last]));
        marks->stage = marks->stage ? marks->stage : (uint8_t)stage.number;
    }
    for (dg_end end = DG_START; end <= DG_GOAL; end++)
        for (size_t i = 0; i < dg_end_count(walk->level, end); i++)
            marks_at(map, dg_end_at(walk->level, end, i))->flags |= DG_AT_START << end;
    if (walk->stop_count && walk->tightest != DUNGEON_NOWHERE) {
        map->alert = walk->tightest == walk->death ? "he dies here" : "tightest";
        map->alerted = dg_place_of_stop(&walk->stops[walk->tightest]);
    } else if (map->shows_reach && map->reach.has_barrier) {
        map->alert = "he has no key for it";
        map->alerted = map->reach.barrier;
    }
    marks_at(map, map->alerted)->flags |= map->alert ? DG_ALERTED : 0;
}

size_t dg_numbered_stages(const dungeon_solution *walk) {
    const size_t count = dg_stage_numbered(walk, MOST_NUMBERED + 1).number;
    return count > 1 && count <= MOST_NUMBERED ? count : 0;
}

static dungeon_status fill_map(dg_map *map, const dungeon_solution *solution, dg_showing showing,
                               bin *bins) {
    binning b = {.map = map, .bins = bins};
    dg_level turned = *solution->level; /* as a view counts from the goal */
    turned.window = solution->level->grid;
    dg_reorient(&turned.window, turned.window.rows - 1, turned.window.cols - 1, -1, -1);
    dg_view_init(&b.view, &turned, false);
    b.view.direction = 1;
    dg_run_team(dg_choose_threads(&turned, (uint64_t)b.view.grid.rows * b.view.grid.cols),
                add_rows_of_bins, &b);
    if (fades_dead_ends(map, solution))
        DG_TRY(dg_solver_for(solution->level)
                   ->stream_table(solution->level, add_needs, &b, &(int64_t){0}));
    else if (!showing.hides_answer)
        DG_TRY(add_reach(map, solution, bins));
    for (size_t i = 0; i < map->rows * map->cols; i++)
        settle_bin(map, solution, &bins[i], i);
    if (map->least > map->most)
        map->least = map->most = 0;
    for (size_t i = 0; i < map->rows * map->cols; i++)
        if (!map->shades[i])
            map->shades[i] = (uint8_t)dg_shade_of(map, (double)map->values[i]);
    mark_route(map, solution);
    return DUNGEON_OK;
}

dungeon_status dg_make_map(dg_map *map, const dungeon_solution *solution, dg_showing showing,
                           size_t most_rows, size_t most_cols) {
    const size_t rows = solution->level->grid.rows, cols = solution->level->grid.cols;
    const size_t side = DG_MAX(dg_ceil_div(rows, most_rows), dg_ceil_div(cols, most_cols));
    *map = (dg_map){.shows_needs = showing.needs,
                    .faded = "cannot reach the goal",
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
}
