/* dungeon gen */
#include <inttypes.h>
#include <stdlib.h>

#include "commands/job.h"

enum {
    PIECE = 4096, /* cells that are written at a time */
    BATCH_CELLS = 1 << 16,
    PATIENCE = 400000000 /* cells without a find, which is a few seconds; a count, so that a seed
                            gives one result */
};

typedef struct recipe {
    size_t rows, cols;
    int64_t least, most, count;
    int64_t needs[2];
    double walls;
    dg_problem rules; /* it has no grid */
    size_t ends[2];   /* by dg_end: the index of its cell */
    uint64_t seed;
} recipe;

static void get_shape(const char *operand, recipe *r) {
    if (!operand)
        die("gen needs a size, as in `dungeon gen 3x4`");
    const char *times = strpbrk(operand, "xX");
    if (!times || !dg_parse_side((dg_text){operand, times}, &r->rows) ||
        !dg_parse_side(dg_text_of(times + 1), &r->cols))
        die("the size is `%s`, but must be ROWSxCOLS, each from 1 to %d, such as 3x4",
            quoted(operand), DUNGEON_MAX_SIDE);
}

static double get_share(const char *text) {
    char *end;
    double share = strtod(text, &end);
    share /= *end == '%' ? 100 : 1;
    if (end == text || end[*end == '%'] || !(share >= 0 && share < 1))
        die("--walls is `%s`, but must be a share below 1, such as 0.1 or 10%%", quoted(text));
    return share;
}

static void find_ends(recipe *r) {
    const dungeon_grid shape = {.rows = r->rows, .cols = r->cols};
    const dungeon_options *o = &r->rules.options;
    const dungeon_place ends[] = {{o->from_row, o->from_col}, {o->to_row, o->to_col}};
    for (dg_end end = DG_START; end <= DG_GOAL; end++) {
        const dungeon_place place = dg_without_last(&shape, ends[end]);
        const dg_words note = dg_note_on_end(&r->rules, end);
        r->ends[end] = place.row * r->cols + place.col;
        if (*note.text)
            remark("dungeon", "note: %s", note.text);
    }
}

static void get_recipe(const arguments *parsed, recipe *r) {
    const char *need = given(parsed, "need"), *walls = given(parsed, "walls");
    dungeon_error error;
    *r = (recipe){.least = get_integer(parsed, "min", -DUNGEON_MAX_CELL, DUNGEON_MAX_CELL, -1000),
                  .most = get_integer(parsed, "max", -DUNGEON_MAX_CELL, DUNGEON_MAX_CELL, 1000),
                  .count = get_integer(parsed, "count", 1, DUNGEON_MAX_SIDE, 1),
                  .needs = {INT64_MIN, DUNGEON_INFINITE - 1},
                  .walls = walls ? get_share(walls) : 0,
                  .rules.options = dungeon_defaults(),
                  .seed = (uint64_t)get_integer(parsed, "seed", INT64_MIN, INT64_MAX, 1)};
    get_shape(parsed->operand, r);
    if (dg_pose(&r->rules, get_settings(parsed), NULL, 0, &error) != DUNGEON_OK)
        die_of(NULL, &error);
    find_ends(r);
    if (need && !dg_parse_range(dg_text_of(need), r->needs))
        die("--need is `%s`, but must be a number or a range from low to high, such as 20..30",
            quoted(need));
    if (r->least > r->most)
        die("--min, %" PRId64 ", is above --max, %" PRId64, r->least, r->most);
}

static void write_at_random(grid_writer *writer, recipe *r) {
    const __uint128_t total = (__uint128_t)r->rows * r->cols * (uint64_t)r->count;
    int64_t cells[PIECE];
    for (__uint128_t done = 0; done < total; done += PIECE) {
        const size_t count = (size_t)DG_MIN(total - done, PIECE);
        show_progress((double)done / (double)total);
        for (size_t i = 0; i < count; i++)
            cells[i] = dg_random_in(&r->seed, r->least, r->most);
        write_numbers(writer, cells, count);
    }
}

/* The start and the goal are never walls. */
static void draw_grid(recipe *r, int32_t *cells) {
    const size_t start = r->ends[DG_START], goal = r->ends[DG_GOAL];
    const uint64_t threshold = (uint64_t)(r->walls * 0x1p64);
    uint64_t seed = r->seed;
    for (size_t i = 0, count = r->rows * r->cols; i < count; i++) {
        const int32_t cell = (int32_t)dg_random_in(&seed, r->least, r->most);
        cells[i] = threshold && ((dg_random(&seed) < threshold) & (i != start) & (i != goal))
                       ? DG_INT32_WALL
                       : cell;
    }
    r->seed = seed;
}

static void write_grid(grid_writer *writer, const int32_t *cells, size_t count) {
    int64_t numbers[PIECE];
    for (size_t i = 0; i < count; i++) {
        numbers[i % PIECE] = cells[i] == DG_INT32_WALL ? DUNGEON_INFINITE : cells[i];
        if ((i + 1) % PIECE == 0 || i + 1 == count)
            write_numbers(writer, numbers, i % PIECE + 1);
    }
}

/* `seen` is the least and the greatest need of the grids that could be crossed. */
static _Noreturn void give_up(const recipe *r, uint64_t tried, const int64_t seen[2]) {
    if (seen[0] > seen[1])
        die("none of %" PRIu64
            " random grids could be crossed; try fewer --walls, or a higher --cap",
            tried);
    die("the need is out of reach: %" PRIu64 " random grids needed %" PRId64 " to %" PRId64
        ", and none fitted; %s",
        tried, seen[0], seen[1],
        seen[1] < r->needs[0]   ? "lower --min or --max"
        : seen[0] > r->needs[1] ? "raise --min or --max"
                                : "widen --need");
}

/* Draws a batch of grids at a time, and keeps those that can be crossed with a need in range. */
static void write_chosen(grid_writer *writer, recipe *r) {
    const size_t size = r->rows * r->cols, batch = dg_ceil_div(BATCH_CELLS, size);
    int64_t *healths = keep_memory(batch * sizeof *healths);
    DG_FREED int32_t *cells = dg_allocate(batch * size, sizeof *cells);
    if (!cells)
        die("out of memory: choosing a grid takes 4 bytes for each cell");
    const dungeon_grid first = dg_int32_grid(cells, r->rows, r->cols, r->walls > 0);
    int64_t seen[2] = {INT64_MAX, INT64_MIN}, found = 0;
    dungeon_error error;
    for (uint64_t tried = 0; found < r->count;) {
        if (tried * (size + 4) > PATIENCE)
            give_up(r, tried, seen);
        for (size_t i = 0; i < batch; i++)
            draw_grid(r, cells + i * size);
        if (dungeon_health_many(&first, batch, (ptrdiff_t)(size * sizeof *cells), 0,
                                &r->rules.options, healths, &error) != DUNGEON_OK)
            die_of(NULL, &error);
        for (size_t i = 0; i < batch && found < r->count; i++, tried++) {
            if (healths[i] != DUNGEON_INFINITE) {
                seen[0] = DG_MIN(seen[0], healths[i]);
                seen[1] = DG_MAX(seen[1], healths[i]);
            }
            if (healths[i] < r->needs[0] || healths[i] > r->needs[1])
                continue;
            write_grid(writer, cells + i * size, size);
            found++;
            tried = 0;
        }
        show_progress((double)found / (double)r->count);
    }
}

int run_gen(const arguments *parsed) {
    recipe r;
    get_recipe(parsed, &r);
    const grid_form form = (grid_form)choose_ending(given(parsed, "output"), GRID_ENDINGS, AS_CSV);
    grid_writer writer = {.out = open_output(given(parsed, "output")),
                          .form = form,
                          .type = r.walls > 0 ? DUNGEON_FLOAT64 : DUNGEON_INT32,
                          .rows = r.rows,
                          .cols = r.cols,
                          .count = given(parsed, "count") ? (size_t)r.count : 0};
    if (given(parsed, "need") || r.walls > 0 || given(parsed, "cap"))
        write_chosen(&writer, &r);
    else
        write_at_random(&writer, &r);
    close_output(writer.out);
    return EXIT_ANSWERED;
}
