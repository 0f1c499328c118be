/* Runs every kernel against the row method, on seeded grids of every type, layout, ragged size and
 * mix of rules. It does without cmocka, so that it can be cross-built. `kernels_agree ROUNDS`. */
#include <stdio.h>
#include <stdlib.h>

#include "solve/sweep/kernels/kernel.h"
#include "solve/sweep/sweep.h"
#include "support/samples.h"

extern const dg_kernel sixteen_lanes;

static unsigned passed, failed, proved;
static uint64_t case_seed;

static void expect(bool holds, const char *what, const char *kernel, const sample *s) {
    holds ? passed++ : failed++;
    if (!holds && failed < 20)
        printf("%s differs under %s: %zux%zu, type %d, seed %llu\n", what, kernel, s->grid.rows,
               s->grid.cols, (int)s->grid.type, (unsigned long long)case_seed);
}

typedef struct truth {
    int64_t health, *needs;
    char *moves;
    size_t cols, rows_matched;
} truth;

static dungeon_status match_row(void *context, size_t row, const int64_t *needs) {
    truth *t = context;
    t->rows_matched +=
        row == t->rows_matched && !memcmp(needs, t->needs + row * t->cols, t->cols * 8);
    return DUNGEON_OK;
}

static void compare(const sample *s, truth *t, dg_level level, const char *name, bool tables) {
    const size_t rows = s->grid.rows, cols = s->grid.cols;
    dg_answer answer = {0};
    expect(dg_sweep(&level, &answer) == DUNGEON_OK && answer.health == t->health, "health", name,
           s);
    answer = (dg_answer){.moves = calloc(rows + cols, 1)};
    expect(dg_sweep(&level, &answer) == DUNGEON_OK && answer.health == t->health &&
               (t->health == DUNGEON_INFINITE || !strcmp(answer.moves, t->moves)),
           "route", name, s);
    if (dg_shortcut(&level, &answer)) {
        proved++;
        expect(answer.health == t->health &&
                   (t->health == DUNGEON_INFINITE || route_survives(s, answer.moves, t->health)),
               "proof", name, s);
    }
    free(answer.moves);
    if (!tables)
        return;
    int64_t *needs = malloc(rows * cols * 8);
    answer = (dg_answer){.needs = dg_place_window(&level, needs)};
    expect(dg_sweep(&level, &answer) == DUNGEON_OK && answer.health == t->health &&
               !memcmp(needs, t->needs, rows * cols * 8),
           "table", name, s);
    t->rows_matched = 0;
    expect(dg_classic_solver.stream_table(&level, match_row, t, &answer.health) == DUNGEON_OK &&
               answer.health == t->health && t->rows_matched == rows,
           "streamed table", name, s);
    free(needs);
}

static void try_recipe(recipe r, uint64_t *seed, size_t tile, bool tables) {
    case_seed = *seed;
    sample s = make_sample(r, seed);
    truth t = {0, malloc(r.rows * r.cols * 8), malloc(r.rows + r.cols), r.cols};
    dungeon_options options = s.options;
    options.method = DUNGEON_ROW;
    expect(
        !dg_failed(dungeon_route(&s.grid, &options, &t.health, t.moves, r.rows + r.cols, NULL)) &&
            !dg_failed(dungeon_table(&s.grid, &options, t.needs, NULL)),
        "status", "row", &s);
    int64_t health;
    if (dg_solve_tiny(&s.grid, r.any_rules ? &s.options : NULL, &health))
        expect(health == t.health, "tiny health", "any", &s);
    dg_level level;
    s.options.threads = tile ? (unsigned)dg_random_in(seed, 1, 5) : 1;
    dg_make_level(&level, &s.grid, &s.options, NULL);
    dg_tuning tuning = tile ? small_tuning(tile) : dg_usual_tuning;
    tuning.small_side *= dg_random(seed) % 2; /* or few grids would take ragged steps */
    level.tuning = &tuning;
    for (int isa = 0; isa <= DG_ISA_COUNT; isa++) {
        const bool real = isa < DG_ISA_COUNT;
        if (real ? !dg_cpu_has((dg_isa)isa) : r.rows * r.cols > 20000 || dg_random(seed) % 4)
            continue;
        tuning.kernel = real ? dg_kernel_for((dg_isa)isa) : &sixteen_lanes;
        compare(&s, &t, level, real ? dg_isa_name((dg_isa)isa) : "sixteen lanes", tables);
    }
    free(t.needs);
    free(t.moves);
    free_sample(&s);
}

/* A tall sample is cut into a stack, so that its last grid ends where the sample does. */
static void try_stack(recipe r, size_t count, uint64_t *seed) {
    const size_t rows = r.rows;
    case_seed = *seed;
    const bool has_rules = r.any_rules;
    r.rows *= count;
    sample s = make_sample(r, seed);
    const dg_stack stack = {count, s.grid.row_stride * (ptrdiff_t)rows,
                            s.grid.mask_row_stride * (ptrdiff_t)rows};
    int64_t *expected = calloc(2 * count, sizeof *expected), *found = expected + count;
    s.grid.rows = rows;
    s.options.from_row %= rows;
    s.options.to_row = has_rules ? s.options.to_row % rows : rows - 1;
    dungeon_options by_row = s.options;
    by_row.method = DUNGEON_ROW;
    dungeon_grid grid = s.grid;
    for (size_t i = 0; i < count; i++) {
        grid.cells = dg_address(&s.grid, i * rows, 0);
        grid.mask = s.mask ? dg_mask_address(&s.grid, i * rows, 0) : NULL;
        dungeon_health(&grid, &by_row, &expected[i], NULL);
    }
    dg_level level;
    dg_tuning tuning = dg_usual_tuning;
    tuning.thread_cells = dg_random(seed) % 8 ? tuning.thread_cells : 1;
    s.options.threads = 3;
    dg_make_level(&level, &s.grid, &s.options, NULL);
    level.tuning = &tuning;
    for (int isa = 0; isa <= DG_ISA_COUNT; isa++) {
        const bool real = isa < DG_ISA_COUNT;
        if (real ? !dg_cpu_has((dg_isa)isa) : dg_random(seed) % 4)
            continue;
        tuning.kernel = real ? dg_kernel_for((dg_isa)isa) : &sixteen_lanes;
        memset(found, 0x55, count * sizeof *found);
        expect(dg_solve_stack(&level, stack, found) == DUNGEON_OK &&
                   !memcmp(found, expected, count * sizeof *found),
               "stack", real ? dg_isa_name((dg_isa)isa) : "sixteen lanes", &s);
    }
    free(expected);
    free_sample(&s);
}

/* From cells that fit any lane, through needs that drift past 32 bits, to cells that overflow. */
static recipe random_recipe(uint64_t *seed, size_t rows, size_t cols) {
    static const int64_t ranges[][2] = {{-3, 2},
                                        {-9, 9},
                                        {-1000, 300},
                                        {-1000, 1000},
                                        {-9, -1},
                                        {-16000000, 4000000}, /* which the scan just takes */
                                        {-16000000, 16000000},
                                        {-20000000, 1000000},
                                        {-20000000, 20000000},
                                        {-(1 << 29), 1 << 29},
                                        {-INT32_MAX, INT32_MAX},
                                        {-INT32_MAX, -INT32_MAX + 9},
                                        {-100, INT32_MAX}};
    static const int walls[] = {0, 0, 0, 1, 1, 5, 25};
    const int64_t *range = ranges[dg_random(seed) % DG_COUNT(ranges)];
    const int64_t type = dg_random(seed) % 2
                             ? DUNGEON_INT32
                             : dg_random_in(seed, 1, dg_random(seed) % 2 ? 4 : DUNGEON_FLOAT64);
    return (recipe){rows,     cols,     (dungeon_type)type,
                    range[0], range[1], walls[dg_random(seed) % DG_COUNT(walls)],
                    true,     true};
}

int main(int argc, char **argv) {
    const long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 1500;
    uint64_t seed = 174;
    for (size_t rows = 1; rows <= 73; rows += rounds < 1000 ? 8 : 1)
        for (size_t cols = 1; cols <= 100; cols++) {
            const int64_t type = dg_random_in(&seed, 0, 4);
            recipe r = {rows,     cols, type ? (dungeon_type)type : DUNGEON_FLOAT64, -100, 40, 0,
                        cols % 2, false};
            try_recipe(r, &seed, 0, cols % 4 == rows % 4);
        }
    for (long i = 0; i < rounds; i++) {
        const size_t a = (size_t)dg_random_in(&seed, 1, 140),
                     b = (size_t)dg_random_in(&seed, 1, i % 8 ? 200 : 700);
        const size_t tile = i % 3 ? 0 : (size_t)dg_random_in(&seed, 5, 90);
        try_recipe(random_recipe(&seed, i % 4 ? a : b, i % 4 ? b : a), &seed, tile, true);
    }
    for (long i = 0; i < rounds; i++) { /* under a low cap, dead slack falls as far as it can */
        const size_t rows = (size_t)dg_random_in(&seed, 5, 36),
                     cols = (size_t)dg_random_in(&seed, 40, 200);
        const recipe r = {rows, cols, DUNGEON_INT32, i % 2 ? -9 : 0, 9, i % 2 ? 0 : 5, true, true};
        try_recipe(r, &seed, 0, false);
    }
    for (long i = 0; i < rounds / 50; i++) { /* past the real tiles' sides */
        const size_t a = (size_t)dg_random_in(&seed, 1, 70),
                     b = (size_t)dg_random_in(&seed, 2000, 4500);
        try_recipe(random_recipe(&seed, i % 2 ? a : b, i % 2 ? b : a), &seed, 0, true);
    }
    for (size_t count = 1; count <= 35; count++) {
        for (size_t cols = 1; cols <= 34; cols += rounds < 1000 && cols > 8 ? 5 : 1) {
            const size_t rows = (size_t)dg_random_in(&seed, 1, count % 2 ? 4 : 31);
            try_stack((recipe){rows, cols, count % 3 ? DUNGEON_INT32 : DUNGEON_INT64, -100, 40},
                      count, &seed);
            try_stack(random_recipe(&seed, rows, cols), count, &seed);
            try_stack(random_recipe(&seed, rows, cols % 5 + 1), count * 9, &seed);
            recipe tiny = random_recipe(&seed, rows, cols);
            tiny.any_rules = tiny.any_layout = false;
            tiny.wall_percent = 0;
            tiny.type = count % 2 ? DUNGEON_INT64 : tiny.type;
            try_recipe(tiny, &seed, 0, false);
        }
    }
    for (size_t side = 60; side < 300; side += 50) /* around the largest that get a lane each */
        try_stack(random_recipe(&seed, side % 3 ? side : 3, side), 19, &seed);
    printf("the shortcut proved %u\n%u passed, %u failed\n", proved, passed, failed);
    return failed || !proved;
}
