/* dungeon gen */
#include <inttypes.h>
#include <stdlib.h>

#include "commands/job.h"

enum {
    BATCH_CELLS = 1 << 16,
    PATIENCE = 400000000 /* cells without a find, which is a few seconds; a count, so that a seed
                            gives one result */
};

typedef struct recipe {
    size_t rows, cols;
    int64_t least, most, count;
    int64_t needs[2];
    double walls;
    dg_settings settings;
    dg_problem rules; /* it has no grid */
    size_t ends[2];   /* by dg_end: the index of its cell */
    uint64_t seed;
} recipe;

static bool get_shape(const char *operand, size_t *rows, size_t *cols) {
    if (!operand)
        return complain("gen needs a size, as in `dungeon gen 3x4`");
    const char *times = strpbrk(operand, "xX");
    if (times && dg_parse_side((dg_text){operand, times}, rows) &&
        dg_parse_side(dg_text_of(times + 1), cols))
        return true;
    return complain("the size is `%s`, but must be ROWSxCOLS, each from 1 to %d, such as 3x4",
                    dg_quoted(dg_text_of(operand)).text, DUNGEON_MAX_SIDE);
}

static bool get_share(const char *text, double *share) {
    char *end;
    *share = strtod(text, &end);
    *share /= *end == '%' ? 100 : 1;
    return (end > text && !end[*end == '%'] && *share >= 0 && *share < 1) ||
           complain("--walls is `%s`, but must be a share below 1, such as 0.1 or 10%%",
                    dg_quoted(dg_text_of(text)).text);
}

static bool get_rules(const arguments *parsed, recipe *r) {
    const dungeon_grid shape = {.rows = r->rows, .cols = r->cols};
    const dungeon_options *o = &r->rules.options;
    dungeon_error error;
    if (!get_settings(parsed, &r->settings) || !get_work(parsed, &r->rules.options))
        return false;
    if (dg_pose(&r->rules, &r->settings, NULL, 0, &error) != DUNGEON_OK)
        return report_error(NULL, &error);
    const dungeon_place ends[] = {{o->from_row, o->from_col}, {o->to_row, o->to_col}};
    for (dg_end end = DG_START; end <= DG_GOAL; end++) {
        const dungeon_place place = dg_without_last(&shape, ends[end]);
        const dg_words note = dg_note_on_end(&r->rules, end);
        r->ends[end] = place.row * r->cols + place.col;
        if (*note.text)
            complain("note: %s", note.text);
    }
    return true;
}

static bool get_recipe(const arguments *parsed, recipe *r) {
    const char *need = parsed->values[OPT_NEED], *walls = parsed->values[OPT_WALLS];
    int64_t seed = 1;
    *r = (recipe){
        .least = -1000, .most = 1000, .count = 1, .needs = {INT64_MIN, DUNGEON_INFINITE - 1}};
    if (!get_shape(parsed->operand, &r->rows, &r->cols) || !get_rules(parsed, r) ||
        !get_integer(parsed, OPT_SEED, INT64_MIN, INT64_MAX, &seed) ||
        !get_integer(parsed, OPT_COUNT, 1, DUNGEON_MAX_SIDE, &r->count) ||
        !get_integer(parsed, OPT_MIN, -DUNGEON_MAX_CELL, DUNGEON_MAX_CELL, &r->least) ||
        !get_integer(parsed, OPT_MAX, -DUNGEON_MAX_CELL, DUNGEON_MAX_CELL, &r->most) ||
        (walls && !get_share(walls, &r->walls)))
        return false;
    r->seed = (uint64_t)seed;
    if (need && !dg_parse_range(dg_text_of(need), r->needs))
        return complain(
            "--need is `%s`, but must be a number or a range from low to high, such as 20..30",
            dg_quoted(dg_text_of(need)).text);
    return r->least <= r->most ||
           complain("--min, %" PRId64 ", is above --max, %" PRId64, r->least, r->most);
}

static bool write_at_random(grid_writer *writer, recipe *r) {
    const double total = (double)r->rows * (double)r->cols * (double)r->count;
    int64_t cells[4096];
    for (__uint128_t left = (__uint128_t)r->rows * r->cols * (uint64_t)r->count; left;) {
        const size_t count = (size_t)DG_MIN(left, (__uint128_t)DG_COUNT(cells));
        for (size_t i = 0; i < count; i++)
            cells[i] = dg_random_in(&r->seed, r->least, r->most);
        if (!write_numbers(writer, cells, count))
            return false;
        left -= count;
        show_progress(1 - (double)left / total);
    }
    return true;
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

static bool write_grid(grid_writer *writer, const int32_t *cells) {
    for (size_t i = 0; i < writer->rows * writer->cols; i++)
        if (!write_numbers(writer,
                           &(int64_t){cells[i] == DG_INT32_WALL ? DUNGEON_INFINITE : cells[i]}, 1))
            return false;
    return true;
}

static bool give_up(const recipe *r, uint64_t tried, const int64_t seen[2]) {
    if (seen[0] > seen[1])
        return complain("none of %" PRIu64
                        " random grids could be crossed; try fewer --walls, or a higher --cap",
                        tried);
    return complain("the need is out of reach: %" PRIu64 " random grids needed %" PRId64
                    " to %" PRId64 ", and none fitted; %s",
                    tried, seen[0], seen[1],
                    seen[1] < r->needs[0]   ? "lower --min or --max"
                    : seen[0] > r->needs[1] ? "raise --min or --max"
                                            : "widen --need");
}

/* Draws a batch of grids at a time, and keeps those that can be crossed with a need in the range.
 */
static bool write_chosen(grid_writer *writer, recipe *r, int32_t *cells, int64_t *healths,
                         size_t batch) {
    const size_t size = r->rows * r->cols;
    const dungeon_grid first = dg_int32_grid(cells, r->rows, r->cols, r->walls > 0);
    int64_t seen[2] = {INT64_MAX, INT64_MIN}, found = 0;
    dungeon_error error;
    for (uint64_t tried = 0; found < r->count;) {
        if (tried * (size + 4) > PATIENCE)
            return give_up(r, tried, seen);
        for (size_t i = 0; i < batch; i++)
            draw_grid(r, cells + i * size);
        if (dungeon_health_many(&first, batch, (ptrdiff_t)(size * sizeof *cells), 0,
                                &r->rules.options, healths, &error) != DUNGEON_OK)
            return report_error(NULL, &error);
        for (size_t i = 0; i < batch && found < r->count; i++, tried++) {
            if (healths[i] != DUNGEON_INFINITE) {
                seen[0] = DG_MIN(seen[0], healths[i]);
                seen[1] = DG_MAX(seen[1], healths[i]);
            }
            if (healths[i] < r->needs[0] || healths[i] > r->needs[1])
                continue;
            if (!write_grid(writer, cells + i * size))
                return false;
            found++;
            tried = 0;
        }
        show_progress((double)found / (double)r->count);
    }
    return true;
}

static bool write_grids(grid_writer *writer, recipe *r, bool chooses) {
    if (!chooses)
        return write_at_random(writer, r);
    const size_t batch = dg_ceil_div(BATCH_CELLS, r->rows * r->cols);
    int32_t *cells = dg_allocate(batch * r->rows, r->cols * sizeof *cells);
    int64_t *healths = dg_allocate(batch, sizeof *healths);
    const bool written =
        cells && healths ? write_chosen(writer, r, cells, healths, batch)
                         : complain("out of memory: choosing a grid takes 4 bytes for each cell");
    free(cells);
    free(healths);
    return written;
}

static int write_recipe(const arguments *parsed, recipe *r) {
    const char *const *given = parsed->values;
    size_t form = AS_CSV;
    output out;
    if (!choose_ending(given[OPT_OUTPUT], GRID_ENDINGS, &form) ||
        !open_output(&out, given[OPT_OUTPUT]))
        return EXIT_TROUBLE;
    grid_writer writer = {.out = &out,
                          .form = (grid_form)form,
                          .type = r->walls > 0 ? DUNGEON_FLOAT64 : DUNGEON_INT32,
                          .rows = r->rows,
                          .cols = r->cols,
                          .count = given[OPT_COUNT] ? (size_t)r->count : 0};
    const bool chooses = given[OPT_NEED] || r->walls > 0 || dg_is_given(&r->settings, DG_SET_CAP);
    return close_output(&out, write_grids(&writer, r, chooses)) ? EXIT_ANSWERED : EXIT_TROUBLE;
}

int run_gen(const arguments *parsed) {
    recipe r;
    const int exit_status = get_recipe(parsed, &r) ? write_recipe(parsed, &r) : EXIT_TROUBLE;
    dg_free_settings(&r.settings);
    return exit_status;
}
