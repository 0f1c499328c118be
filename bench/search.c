/* Free movement: the search, on seeded mazes. */
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"

enum { MAZES = 200, VAULTS = 21 };

static maze level;

/* The bounds and the seconds that they took, with a route. */
typedef struct timed {
    int64_t at_least, at_most;
    double seconds;
} timed;

static timed solve_level(void) {
    dungeon_solution *solution;
    level.movement.effort = 2000000; /* about a second's worth */
    const double start = dg_seconds();
    dungeon_solve(&level.grid, &level.options, DUNGEON_WITH_ROUTE, &solution, NULL);
    const double seconds = dg_seconds() - start;
    if (!solution)
        abort();
    const timed found = {
        .at_least = solution->at_least, .at_most = solution->at_most, .seconds = seconds};
    dungeon_solution_free(solution);
    return found;
}

static bool counts(timed found) {
    return found.at_least == found.at_most && found.seconds <= 1;
}

static void bench_mazes(const char *name, const maze_recipe *recipe, int64_t cap,
                        const char *target) {
    int proved = 0, impossible = 0;
    double slowest = 0;
    for (uint64_t seed = 0; seed < MAZES; seed++) {
        make_maze(&level, recipe, seed);
        level.options.cap = cap;
        const timed found = solve_level();
        proved += counts(found);
        impossible += counts(found) && found.at_most == DUNGEON_INFINITE;
        slowest = counts(found) ? DG_MAX(slowest, found.seconds) : slowest;
    }
    printf("| %s | %d of %d proved (%d impossible), the slowest in %.0f ms | | | %s |\n", name,
           proved, MAZES, impossible, slowest * 1000, target);
    fflush(stdout);
}

/* As Advent of Code draws one, but on one line. */
static void write_vault(const char *path) {
    const size_t side = level.grid.rows;
    FILE *file = fopen(path, "w");
    for (size_t i = 0; file && i < side * side; i++) {
        const int kind = level.kind_of[i], letter = (kind % 2 ? 'a' : 'A') + (kind - 1) / 2;
        fputc(level.cells[i] ? '#' : kind ? letter : i == side * side / 2 ? '@' : '.', file);
    }
    if (!file || fclose(file))
        abort();
}

static void bench_vaults(void) {
    maze_recipe recipe = {.side = 81, .is_vault = true, .step = 1};
    double ratios[VAULTS], slowest = 0;
    int proved = 0;
    for (size_t name = 0; name < MOST_MAZE_NAMES; name++)
        recipe.names[name] = (maze_keys){.keys = 1, .gates = 1, .gate_flag = DUNGEON_LOCK};
    for (uint64_t seed = 0; seed < VAULTS; seed++) {
        make_maze(&level, &recipe, seed);
        const timed found = solve_level();
        proved += counts(found);
        slowest = DG_MAX(slowest, found.seconds);
        if (!have_peers())
            continue;
        write_vault("vault.txt");
        const double start = dg_seconds();
        if (run_peer(&(entry){.command = "vault.txt"}) != found.at_most && counts(found))
            abort();
        ratios[seed] = (dg_seconds() - start) / found.seconds;
    }
    printf("| 81 × 81, 26 required keys, their locks, a step of 1 | %d of %d proved, the slowest "
           "in %.0f ms |",
           proved, VAULTS, slowest * 1000);
    if (have_peers()) {
        print_spread(ratios, VAULTS, "×");
        printf(" Dijkstra in Python");
    }
    puts(" | | all proved, 20× the peer |");
}

void bench_search(void) {
    const maze_recipe large = {.side = 101,
                               .loop_percent = 10,
                               .monsters = {.count = 400, .least = -20, .most = -1},
                               .potions = {.count = 160, .least = 1, .most = 20}},
                      hungry = {.side = 41,
                                .loop_percent = 10,
                                .potions = {.count = 20, .least = 5, .most = 15},
                                .step = 1},
                      keyed = {.side = 41,
                               .loop_percent = 2,
                               .monsters = {.count = 50, .least = -20, .most = -1},
                               .potions = {.count = 20, .least = 1, .most = 20},
                               .names = {{.keys = 5, .gates = 6, .gate_flag = DUNGEON_DOOR},
                                         {.keys = 5, .gates = 6, .gate_flag = DUNGEON_DOOR},
                                         {.keys = 1, .gates = 4, .gate_flag = DUNGEON_LOCK}}};
    maze_recipe few_loops = large, with_passages = keyed;
    with_passages.portals = 3;
    with_passages.ledges = 8;
    few_loops.loop_percent = 2;
    puts("| **Free movement, seeded mazes** | | | | |");
    bench_mazes("101 × 101, monsters and potions", &large, DUNGEON_INFINITE, "99%");
    bench_mazes("with a cap of 50", &large, 50, "99%");
    bench_mazes("with 2% of the walls out, not 10%", &few_loops, DUNGEON_INFINITE, "");
    bench_mazes("41 × 41, rations and a step of 1", &hungry, DUNGEON_INFINITE, "90%");
    bench_mazes("41 × 41, keys, doors, locks, monsters and potions", &keyed, DUNGEON_INFINITE,
                "90%");
    bench_mazes("with a cap of 100", &keyed, 100, "90%");
    bench_mazes("without the cap, with 3 pairs of portals and 8 ledges", &with_passages,
                DUNGEON_INFINITE, "90%");
    bench_mazes("with those and the cap", &with_passages, 100, "90%");
    bench_vaults();
}
