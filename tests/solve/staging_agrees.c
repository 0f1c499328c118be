/* Runs every kernel's staging against dg_decode, on cells that lie at the edges of its rules. It
 * does without cmocka, so that it can be cross-built. `staging_agrees ROUNDS`. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "solve/sweep/kernels/kernel.h"
#include "support/samples.h"

enum { ROWS = 5, COLS = 40, UNTOUCHED = 0x55555555 };

static int64_t some_integer(uint64_t *seed) {
    const int64_t power = (int64_t)(1ULL << dg_random_in(seed, 0, dg_random(seed) % 4 ? 33 : 62));
    const int64_t size =
        dg_random(seed) % 2 ? power + dg_random_in(seed, -2, 2) : dg_random_in(seed, 0, power);
    return dg_random(seed) % 2 ? size : -size;
}

/* One that scales to a whole number or to a half, give or take its last bits. */
static uint64_t some_bits(const dungeon_grid *grid, uint64_t *seed) {
    static const double odd[] = {NAN, INFINITY, -INFINITY, -0.0, 1e-320, -1e-320, -1e-42, 1e30};
    if (grid->type == DUNGEON_FLOAT16 || dg_random(seed) % 16 == 0)
        return dg_random(seed) % 4 ? dg_random(seed) : UINT64_MAX >> dg_random(seed) % 2;
    const int64_t whole = some_integer(seed);
    if (grid->type < DUNGEON_FLOAT16)
        return (uint64_t)(grid->scale && grid->divisor == 1 ? whole / grid->scale : whole);
    double wide = (double)whole + (dg_random(seed) % 8 ? 0 : 0.5);
    if (grid->scale)
        wide = wide * (double)grid->divisor / (double)grid->scale;
    if (dg_random(seed) % 16 == 0)
        wide = odd[dg_random(seed) % DG_COUNT(odd)];
    const float single = (float)wide;
    uint64_t bits = 0;
    memcpy(&bits, grid->type == DUNGEON_FLOAT32 ? (const void *)&single : &wide,
           dungeon_type_size(grid->type));
    return bits + (uint64_t)(dg_random(seed) % 2 ? 0 : dg_random_in(seed, -2, 2));
}

static void choose_encoding(dungeon_grid *grid, uint64_t *seed) {
    static const int64_t ratios[][2] = {{0, 1},       {0, 1},         {100, 1},      {-10, 1},
                                        {3, 1},       {300, 1},       {20, 1},       {256, 1},
                                        {3, 1000},    {25, 10},       {1, 10},       {-7, 3},
                                        {1 << 21, 1}, {1, 1LL << 40}, {1LL << 40, 9}};
    static const double walls[] = {0,      -1,      1,      0.5,    255,   -0x1p31, 0x1p32 - 1,
                                   0x1p32, -0x1p63, 0x1p63, 0x1p64, 1e300, NAN};
    const int64_t *ratio = ratios[dg_random(seed) % DG_COUNT(ratios)];
    grid->scale = ratio[0];
    grid->divisor = ratio[1];
    grid->wall = walls[dg_random(seed) % DG_COUNT(walls)];
    grid->flags = (grid->flags & DUNGEON_SWAPPED) | (dg_random(seed) % 2 ? DUNGEON_HAS_WALL : 0);
}

/* Only one cell may be bad, since the first makes the others go the slow way. */
static void fill(const dungeon_grid *grid, uint64_t *seed) {
    const size_t size = dungeon_type_size(grid->type), count = grid->rows * grid->cols;
    const size_t may_be_bad = dg_random(seed) % (2 * count);
    for (size_t i = 0; i < count; i++) {
        const size_t r = i / grid->cols, c = i % grid->cols;
        do {
            uint64_t bits = some_bits(grid, seed);
            if (grid->flags & DUNGEON_SWAPPED)
                bits = __builtin_bswap64(bits) >> (64 - 8 * size);
            memcpy((char *)dg_address(grid, r, c), &bits, size);
        } while (i != may_be_bad && dg_decode(grid, r, c) == DG_BAD_CELL);
    }
}

static bool agrees(const dg_view *view, size_t pitch) {
    const dungeon_grid *grid = &view->grid;
    int32_t copy[ROWS * (COLS + 1)], expected[DG_COUNT(copy)];
    const size_t first = DG_COUNT(copy) - 1;
    bool is_good = true, has_walls = false;
    for (size_t i = 0; i < DG_COUNT(copy); i++)
        copy[i] = expected[i] = UNTOUCHED;
    for (size_t r = 0; r < grid->rows; r++) {
        for (size_t c = 0; c < grid->cols; c++) {
            const int64_t cell = dg_decode(grid, r, c);
            has_walls |= cell == DUNGEON_WALL;
            is_good &= cell != DG_BAD_CELL;
            expected[first - (r * pitch + c)] = (int32_t)(cell == DUNGEON_WALL ? view->wall : cell);
        }
    }
    const dg_patch patch = {
        .rect = {.rows = grid->rows, .cols = grid->cols}, .pitch = pitch, .out = copy + first};
    const dg_staged staged = view->kernel->stage(view, &patch);
    if (!is_good || staged == DG_HAS_BAD_CELL)
        return !is_good && staged == DG_HAS_BAD_CELL;
    return !memcmp(copy, expected, sizeof copy) && (!has_walls || staged == DG_MAY_HAVE_WALLS);
}

int main(int argc, char **argv) {
    const long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 20000;
    uint64_t seed = 174;
    unsigned passed = 0, failed = 0;
    for (long i = 0; i < rounds; i++) {
        const recipe r = {.rows = (size_t)dg_random_in(&seed, 1, i % 2 ? 1 : ROWS),
                          .cols = (size_t)dg_random_in(&seed, 1, i % 3 ? 10 : COLS),
                          .type = (dungeon_type)dg_random_in(&seed, 1, DUNGEON_FLOAT64),
                          .wall_percent = 10,
                          .any_layout = true};
        sample s = make_sample(r, &seed);
        dg_level level;
        dg_view view;
        choose_encoding(&s.grid, &seed);
        dg_make_level(&level, &s.grid, NULL, NULL);
        dg_view_init(&view, &level, false);
        fill(&view.grid, &seed);
        for (dg_isa isa = 0; isa < DG_ISA_COUNT; isa++) {
            if (!dg_cpu_has(isa))
                continue;
            view.kernel = dg_kernel_for(isa);
            if (agrees(&view, r.cols + dg_random(&seed) % 2))
                passed++;
            else if (failed++ < 20)
                printf("round %ld differs under %s: type %d, scale %lld/%lld\n", i,
                       dg_isa_name(isa), (int)r.type, (long long)s.grid.scale,
                       (long long)s.grid.divisor);
        }
        free_sample(&s);
    }
    printf("%u passed, %u failed\n", passed, failed);
    return failed || !passed;
}
