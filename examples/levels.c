/* A level generator. It scatters walls, monsters, keys and doors until a level takes a key and 20
 * to 30 health, and cannot be spoilt by wasting a key. It prints that as a level file.
 *
 *     levels [SEED]
 */
#include <dungeon.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 8, COLS = 12, WALL = -128, EASIEST = 20, HARDEST = 30 };
enum { GROUND, ROCK, MONSTER, KEY, DOOR, KIND_COUNT };

static const int8_t values[KIND_COUNT] = {[ROCK] = WALL, [MONSTER] = -7};
static const dungeon_kind kinds[KIND_COUNT] = {[GROUND] = {.symbol = '.'},
                                               [ROCK] = {.symbol = '#'},
                                               [MONSTER] = {.symbol = 'M'},
                                               [KEY] = {.symbol = 'k', .flags = DUNGEON_KEY},
                                               [DOOR] = {.symbol = 'D', .flags = DUNGEON_DOOR}};

/* The start and the goal, which are the first and the last cell, stay plain ground. */
static void scatter(uint64_t *state, uint16_t *kind_of, int8_t *cells) {
    for (int i = 1; i < ROWS * COLS - 1; i++) {
        *state = *state * 6364136223846793005U + 1442695040888963407U;
        const unsigned roll = (unsigned)(*state >> 33) % 100;
        kind_of[i] = roll < 30   ? ROCK
                     : roll < 45 ? MONSTER
                     : roll < 48 ? KEY
                     : roll < 51 ? DOOR
                                 : GROUND;
        cells[i] = values[kind_of[i]];
    }
}

static int is_wanted(const dungeon_solution *found, const uint16_t *kind_of) {
    int opens_door = 0;
    for (size_t i = 0; i < found->stop_count; i++)
        opens_door |= kind_of[found->stops[i].row * COLS + found->stops[i].col] == DOOR;
    return opens_door && found->at_least >= EASIEST && found->at_most <= HARDEST &&
           found->has_soft_lock == DUNGEON_NO;
}

static void print_level(const dungeon_solution *found, const uint16_t *kind_of) {
    printf("dungeon level 2\n# It needs %d health, by %s\nlegend M=%d k=key D=door\nmap\nS",
           (int)found->at_most, found->moves, values[MONSTER]);
    for (int i = 1; i < ROWS * COLS - 1; i++)
        printf("%s%c", i % COLS ? "" : "\n", (char)kinds[kind_of[i]].symbol);
    puts("G");
}

int main(int argc, char **argv) {
    uint64_t state = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    int8_t cells[ROWS * COLS] = {0};
    uint16_t kind_of[ROWS * COLS] = {0};

    /* These are only views, so they are set up once while the map changes under them. */
    dungeon_grid grid = dungeon_grid_of(cells, DUNGEON_INT8, ROWS, COLS);
    grid.flags = DUNGEON_HAS_WALL;
    grid.wall = WALL;
    dungeon_movement movement = dungeon_movement_defaults();
    movement.kinds = kinds;
    movement.kind_count = KIND_COUNT;
    movement.kind_of = kind_of;
    dungeon_options options = dungeon_defaults();
    options.movement = &movement;

    for (int is_done = 0; !is_done;) {
        dungeon_solution *found;
        dungeon_error error;
        scatter(&state, kind_of, cells);
        const dungeon_status status = dungeon_solve(
            &grid, &options, DUNGEON_WITH_STOPS | DUNGEON_WITH_SOFT_LOCK, &found, &error);
        if (!found) {
            fprintf(stderr, "levels: %s\n", error.message);
            return 1;
        }
        is_done = status == DUNGEON_OK && is_wanted(found, kind_of);
        if (is_done)
            print_level(found, kind_of);
        dungeon_solution_free(found);
    }
    return 0;
}
