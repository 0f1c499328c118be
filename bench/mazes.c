/* Seeded mazes with loops, monsters and potions. */
#include <stdlib.h>

#include "bench.h"

/* A depth-first walk over the cells whose row and column are odd. */
static void carve(int32_t *cells, size_t side, int32_t ground, uint64_t *seed) {
    const size_t steps[] = {1, side, (size_t)-1, -side};
    size_t *trail = dg_allocate(side * side, sizeof *trail), depth = 0;
    if (!trail)
        abort();
    cells[trail[depth++] = side + 1] = ground;
    while (depth) {
        const size_t at = trail[depth - 1];
        size_t ways[4], count = 0;
        for (size_t i = 0; i < 4; i++) {
            const size_t next = at + 2 * steps[i];
            if (next < side * side && next % side % 2 && next / side % 2 &&
                cells[next] == DG_INT32_WALL)
                ways[count++] = steps[i];
        }
        if (!count) {
            depth--;
            continue;
        }
        const size_t step = ways[dg_random(seed) % count];
        cells[at + step] = cells[trail[depth++] = at + 2 * step] = ground;
    }
    free(trail);
}

static void scatter(int32_t *cells, const maze_recipe *r, maze_things things, uint64_t *seed) {
    while (things.count) {
        const size_t at = r->side + 2 + dg_random(seed) % (r->side * (r->side - 2) - 4);
        if (cells[at] != r->ground)
            continue;
        cells[at] = (int32_t)dg_random_in(seed, things.least, things.most);
        things.count--;
    }
}

void make_maze(int32_t *cells, const maze_recipe *r, uint64_t seed) {
    const size_t side = r->side;
    for (size_t i = 0; i < side * side; i++)
        cells[i] = DG_INT32_WALL;
    carve(cells, side, r->ground, &seed);
    for (size_t row = 1; row + 1 < side; row++)
        for (size_t col = 1 + row % 2; col + 1 < side; col += 2)
            if (dg_random(&seed) % 100 < r->loop_percent)
                cells[row * side + col] = r->ground;
    scatter(cells, r, r->monsters, &seed);
    scatter(cells, r, r->potions, &seed);
}
