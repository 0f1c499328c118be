/* A level generator: makes walled maps until one needs 40 to 50 health under a cap of 100.
 *
 *     levels [SEED]
 */
#include <dungeon.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 8, COLS = 12, WALL = -128, CAP = 100, EASIEST = 40, HARDEST = 50 };

static int roll(uint64_t *state, unsigned sides) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 33) % sides);
}

static void print_map(int8_t map[ROWS][COLS]) {
    for (int r = 0; r < ROWS; r++) {
        for (int c = 0; c < COLS; c++)
            map[r][c] == WALL ? printf("%4s", "X") : printf("%4d", map[r][c]);
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    uint64_t state = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    int8_t map[ROWS][COLS] = {{0}};

    /* The grid is only a view, so it is set up once while the map changes under it. */
    dungeon_grid grid = dungeon_grid_of(map, DUNGEON_INT8, ROWS, COLS);
    grid.flags = DUNGEON_HAS_WALL;
    grid.wall = WALL;
    dungeon_options rules = dungeon_defaults();
    rules.cap = CAP;

    for (int tries = 1;; tries++) {
        for (int r = 0; r < ROWS; r++)
            for (int c = 0; c < COLS; c++)
                map[r][c] = (int8_t)(roll(&state, 5) == 0 ? WALL : roll(&state, 46) - 25);

        int64_t health;
        char route[ROWS + COLS];
        dungeon_error error;
        dungeon_status status = dungeon_route(&grid, &rules, &health, route, sizeof route, &error);
        if (status != DUNGEON_OK && status != DUNGEON_IMPOSSIBLE) {
            fprintf(stderr, "levels: %s\n", error.message);
            return 1;
        }
        if (status == DUNGEON_OK && health >= EASIEST && health <= HARDEST) {
            printf("# map %d needs %d health, by %s\n", tries, (int)health, route);
            print_map(map);
            return 0;
        }
    }
}
